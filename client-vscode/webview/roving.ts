/** A `data-roving` group is one tab stop, and the arrow keys move within it. */

export type Control = HTMLElement | SVGElement;

const groupOf = (control: Element) => [
  ...(control.closest("[data-roving]")?.querySelectorAll<Control>("[data-start]") ?? []),
];

export function makeTabStop(control: Element): void {
  for (const member of groupOf(control)) member.tabIndex = member === control ? 0 : -1;
}

/** Moves the focus as `key` asks, and returns the control that then has it. */
export function rove(control: Control, key: string): Control | undefined {
  const group = groupOf(control);
  const at = group.indexOf(control);
  const [before, after] = [Math.max(at - 1, 0), Math.min(at + 1, group.length - 1)];
  const places: Record<string, number> = {
    ArrowLeft: before,
    ArrowUp: before,
    ArrowRight: after,
    ArrowDown: after,
    Home: 0,
    End: group.length - 1,
  };
  const next = group[places[key] ?? -1];
  if (next) {
    makeTabStop(next);
    next.focus();
  }
  return next;
}
