"""Hypothesis strategies for stories in Markdown, as writers lay them out."""

import textwrap

from hypothesis import strategies as st

SENTENCES = (
    "Acme runs forty warehouses across Europe.",
    "The company has sold freight services since 1991.",
    "Nightly jobs failed twice a week and nobody knew why.",
    "Customers waited three days for an answer.",
    "We moved the billing service to Kubernetes.",
    "Our architect rewrote the scheduler in Python.",
    "Costs fell by 40% within a year.",
    "Releases now take ten minutes instead of a day.",
    "The café 🔥 team didn’t lose a single order.",
    "All zones (incl. eu-west) failed at 3 a.m. on Monday.",
    "Why did the queue stall?",
    '"We were stuck. Nothing shipped," says Dr. Rao.',
)
_WRAPPERS = ("**{}**", "_{}_", "[{}](https://x.test/a_b)", "<em>{}</em>", "“{}”")
SOUP = (
    *(
        "# ",
        "## ",
        "- ",
        "* ",
        "1. ",
        "> ",
        "• ",
        "o\t",
        "    ",
        "\t",
        "---",
        "+++",
        "===",
        "```",
        "|",
        "|-|-|",
        "[ ] ",
    ),
    *("*", "**", "_", "`", "~~", "$", "\\", "[", "]", "](u)", "![", "[^1]", "[^1]: ", "[a]: b", '"', "'", "(", ")"),
    *(
        "<b>",
        "</b>",
        "<div>",
        "</div>",
        "<br>",
        "<h2>",
        "<!--",
        "-->",
        "&amp;",
        "&#10;",
        "&nbsp;",
        "{{< q >}}",
        "{% x %}",
    ),
    *(
        "[TODO: ",
        "TBD",
        "??",
        "Results",
        "Challenge: ",
        "summary: ",
        "We fixed it.",
        "It broke.",
        "word",
        "https://x.test",
    ),
    *("\n", "\n", "\n\n", "\n\n", "\r\n", "\r", " ", " ", "  ", ". ", ":", "…"),
    *("\x00", "\ud800", "\ufeff", "\u200b", "\u00a0", "\u2028", "\x0c", "\x85", "e\u0301", "🔥", "。"),
)


@st.composite
def _passages(draw):
    """A sentence or two, with markup around a word, around all of it, or nowhere."""
    text = " ".join(draw(st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=2)))
    style = draw(st.sampled_from(["plain", "plain", "plain", "word", "all"]))
    if style == "plain" or '"' in text:
        return text
    if style == "all":
        return draw(st.sampled_from(_WRAPPERS)).format(text)
    first, second, rest = text.split(" ", 2)
    return f"{first} {draw(st.sampled_from([*_WRAPPERS, '`{}`', '{}[^1]'])).format(second)} {rest}"


@st.composite
def _blocks(draw, width):
    def lines(prefix, indent):
        passages = draw(st.lists(_passages(), min_size=1, max_size=2))
        if width == "sentence":
            return prefix + f"\n{indent}".join(passages)
        options = {"break_long_words": False, "break_on_hyphens": False}
        return textwrap.fill(
            " ".join(passages), width or 10_000, initial_indent=prefix, subsequent_indent=indent, **options
        )

    kind = draw(st.sampled_from(["paragraph"] * 4 + ["bullets", "numbers", "quote", "heading", "table", "code"]))
    if kind == "heading":
        return f"## {draw(st.sampled_from(['Challenge', 'What we built', 'Results']))}\n\n{lines('', '')}"
    if kind == "bullets":
        return "\n".join(lines("- ", "  ") for _ in range(draw(st.integers(1, 3))))
    if kind == "numbers":
        return "\n".join(lines(f"{number + 1}. ", "   ") for number in range(draw(st.integers(1, 3))))
    if kind == "table":
        return f"| Time | Event |\n| --- | --- |\n| 09:00 | {draw(st.sampled_from(SENTENCES))} |"
    if kind == "code":
        return "```\nkubectl get pods. Then wait.\n```"
    return lines("> ", "> ") if kind == "quote" else lines("", "")


@st.composite
def stories(draw, min_blocks=2, max_blocks=6):
    """Well-formed Markdown: unwrapped, hard-wrapped or a sentence a line, with LF or CRLF."""
    width = draw(st.sampled_from([None, None, 40, 72, "sentence"]))
    start = draw(st.sampled_from(["", "# A story\n\n", "---\ntitle: A story\n---\n\n"]))
    body = "\n\n".join(draw(st.lists(_blocks(width), min_size=min_blocks, max_size=max_blocks)))
    return (start + body + draw(st.sampled_from(["\n", ""]))).replace("\n", draw(st.sampled_from(["\n", "\r\n"])))


def soups():
    """Scraps of markup and arbitrary Unicode, in any order."""
    return st.lists(st.sampled_from(SOUP) | st.sampled_from(SOUP[::-1]) | st.characters(), max_size=40).map("".join)
