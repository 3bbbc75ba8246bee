const escape = (text: string) => text.replace(/[$}\\]/g, "\\$&");

/** A template as a snippet: each `[TODO …]` prompt is a tab stop, and the rest is plain text. */
export function promptsAsTabStops(template: string): string {
  return template
    .split(/(\[TODO\b[^\]]*\])/)
    .map((part, index) => (index % 2 ? `\${${(index + 1) / 2}:${escape(part)}}` : escape(part)))
    .join("");
}
