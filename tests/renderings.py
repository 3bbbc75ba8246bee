"""Writes simple Markdown in each other format, as that format's own tools would."""

import io
import re
import textwrap
from html import escape
from itertools import count

_MARK = re.compile(r"\*\*(?P<bold>.+?)\*\*|`(?P<code>.+?)`|\[(?P<link>[^\]]+)\]\((?P<address>[^)]+)\)")
_ITEM = re.compile(r"( *)(-|\d+\.) (.*)")


def blocks_of(markdown):
    """The kind of each, and what it holds."""
    for block in markdown.strip().split("\n\n"):
        lines = block.split("\n")
        if found := re.fullmatch(r"(#+) (.*)", block):
            yield "heading", (len(found[1]), found[2])
        elif all(map(_ITEM.fullmatch, lines)):
            yield "list", [(bool(f[1]), f[2] != "-", f[3]) for f in map(_ITEM.fullmatch, lines)]
        elif block.startswith("|"):
            yield "table", [line.strip("| ").split(" | ") for line in lines if "---" not in line]
        else:
            yield ("quote", block[2:]) if block.startswith("> ") else ("paragraph", " ".join(lines))


def _phrase(text, plain="{}", quote=str, **forms):
    parts, done = [], 0
    for found in _MARK.finditer(text):
        kind = "link" if found["link"] else found.lastgroup
        parts += [
            plain.format(quote(text[done : found.start()])),
            forms[kind].format(quote(found[kind]), found["address"]),
        ]
        done = found.end()
    return "".join(parts) + plain.format(quote(text[done:]))


class Text:
    apart, opening, closing = "\n\n", "", "\n"

    def __call__(self, markdown):
        blocks = (getattr(self, kind)(content) for kind, content in blocks_of(markdown))
        return self.opening + self.apart.join(blocks) + self.closing

    def phrase(self, text):
        return text

    def heading(self, content):
        return content[1]

    def paragraph(self, text):
        return self.phrase(text)

    def quote(self, text):
        return f"> {text}"

    def list(self, items):
        numbers = count(1)
        return "\n".join(
            f"{'  ' * deep}{f'{next(numbers)}.' if counted else '•'} {text}" for deep, counted, text in items
        )

    def table(self, rows):
        return "\n".join("\t".join(row) for row in rows)


class Rst(Text):
    def phrase(self, text):
        return _phrase(text, bold="**{}**", code="``{}``", link="`{} <{}>`_")

    def _wrapped(self, text, first="", rest=""):
        options = {"break_long_words": False, "break_on_hyphens": False}
        return textwrap.fill(self.phrase(text), 72, initial_indent=first, subsequent_indent=rest, **options)

    def heading(self, content):
        level, title = content
        rule = "=-~^+*"[level - 1] * len(title)
        return f"{rule}\n" * (level == 1) + f"{title}\n{rule}"

    def paragraph(self, text):
        return self._wrapped(text)

    def quote(self, text):
        return "..\n\n" + self._wrapped(text, "   ", "   ")

    def list(self, items):
        numbers = count(1)
        markers = ["  " * deep + (f"{next(numbers)}. " if counted else "* ") for deep, counted, _ in items]
        apart = "\n\n" if any(deep for deep, _, _ in items) else "\n"
        return apart.join(self._wrapped(item[2], own, " " * len(own)) for own, item in zip(markers, items, strict=True))

    def table(self, rows):
        rows = [[self.phrase(cell) for cell in row] for row in rows]
        widths = [max(map(len, column)) + 2 for column in zip(*rows, strict=False)]
        border = "+" + "".join("-" * (width + 2) + "+" for width in widths)
        lines = ["|" + "".join(f" {cell:{w}} |" for cell, w in zip(row, widths, strict=False)) for row in rows]
        return "\n".join([border, lines[0], border.replace("-", "="), *(f"{line}\n{border}" for line in lines[1:])])


class Sphinx(Rst):
    opening = ":orphan:\n\n.. _the-report:\n\n"

    def table(self, rows):
        cells = (f"   {'*' if not at else ' '} - {self.phrase(cell)}" for row in rows for at, cell in enumerate(row))
        return ".. list-table::\n   :header-rows: 1\n\n" + "\n".join(cells)

    def quote(self, text):
        return ".. epigraph::\n\n" + self._wrapped(text, "   ", "   ")


class AsciiDoc(Text):
    def phrase(self, text):
        return _phrase(text, bold="*{}*", code="`{}`", link="{1}[{0}]")

    def heading(self, content):
        level, title = content
        return f"{'=' * level} {title}" + "\nSam Writer <sam@example.org>\n:toc: left" * (level == 1)

    def paragraph(self, text):
        return self.phrase(text).replace(". ", ".\n")

    def quote(self, text):
        return f"____\n{self.phrase(text)}\n____"

    def list(self, items):
        return "\n".join(f"{'*.'[counted] * (1 + deep)} {self.phrase(text)}" for deep, counted, text in items)

    def table(self, rows):
        header, *body = ([f"|{self.phrase(cell)}" for cell in row] for row in rows)
        return "|===\n" + "\n\n".join([" ".join(header), *map("\n".join, body)]) + "\n|==="


def _entities(text):
    return escape(text).encode("ascii", "xmlcharrefreplace").decode()


class Html(Text):
    apart = "\n"
    opening, closing = (
        "<!DOCTYPE html>\n<html>\n<head>\n<title>A page</title>\n</head>\n<body>\n",
        "\n</body>\n</html>\n",
    )

    def phrase(self, text):
        return _phrase(
            text, quote=_entities, bold="<strong>{}</strong>", code="<code>{}</code>", link='<a href="{1}">{0}</a>'
        )

    def heading(self, content):
        return f"<h{content[0]}>{self.phrase(content[1])}</h{content[0]}>"

    def paragraph(self, text):
        return f"<p>{self.phrase(text)}</p>"

    def quote(self, text):
        return f"<blockquote>{self.paragraph(text)}</blockquote>"

    def list(self, items):
        tag = "ol" if items[0][1] else "ul"
        own = (
            f"<ul><li>{self.phrase(text)}</li></ul></li>" if deep else f"<li>{self.phrase(text)}</li>"
            for deep, _, text in items
        )
        return f"<{tag}>\n" + "\n".join(own).replace("</li>\n<ul>", "<ul>") + f"\n</{tag}>"

    def table(self, rows):
        tags = ["th", *["td"] * len(rows)]
        lines = (
            "".join(f"<{tag}>{self.paragraph(cell)}</{tag}>" for cell in row)
            for tag, row in zip(tags, rows, strict=False)
        )
        return "<table><tbody>" + "".join(f"<tr>{line}</tr>" for line in lines) + "</tbody></table>"


class Confluence(Html):
    apart = ""
    opening = """<!DOCTYPE html>
<html>
    <head>
        <title>Operations : A page</title>
        <link rel="stylesheet" href="styles/site.css" type="text/css" />
        <META http-equiv="Content-Type" content="text/html; charset=UTF-8">
    </head>
    <body class="theme-default aui-theme-default">
        <div id="page"><div id="main" class="aui-page-panel">
            <div id="main-header">
                <div id="breadcrumb-section"><ol id="breadcrumbs">
                    <li class="first"><span><a href="index.html">Operations</a></span></li>
                    <li><span><a href="Reports_1.html">All teh reports</a></span></li>
                </ol></div>"""
    closing = """
                </div>
                <div class="pageSection group">
                    <div class="pageSectionHeader"><h2 id="attachments" class="pageSectionTitle">Attachments:</h2></div>
                    <div class="greybox"><a href="attachments/1/2.png">graph.png</a> (image/png)<br/></div>
                </div>
            </div></div>
            <div id="footer" role="contentinfo"><section class="footer-body">
                <p>Document generated by Confluence on Jun 09, 2026 10:15</p>
                <div id="footer-logo"><a href="http://www.atlassian.com/">Atlassian</a></div>
            </section></div>
        </div>
    </body>
</html>
"""

    def heading(self, content):
        level, title = content
        if level > 1:
            return f'<h{level - 1} id="Page-{len(title)}">{self.phrase(title)}</h{level - 1}>'
        return f"""
                <h1 id="title-heading" class="pagetitle"><span id="title-text">
                    Operations : {self.phrase(title)}
                </span></h1>
            </div>
            <div id="content" class="view">
                <div class="page-metadata">Created by <span class='author'>Sam Writer</span> on Jun 08, 2026</div>
                <div id="main-content" class="wiki-content group">
                <div class="toc-macro rbtoc1"><ul class="toc-indentation"><li><a href="#a">Impact</a></li></ul></div>"""

    def table(self, rows):
        return f'<div class="table-wrap">{super().table(rows)}</div><p>&nbsp;</p>'


class GoogleDocs(Html):
    """All on one line, with every word in a span."""

    apart = '<p class="c2 c9"><span class="c0"></span></p>'
    opening = (
        '<html><head><meta content="text/html; charset=UTF-8" http-equiv="content-type"><style type="text/css">'
        'ul.lst-kix_a1-0{list-style-type:none}.c0{color:#000000;font-weight:400;font-family:"Arial"}.c3{font-weight:700}'
        '.c4{font-family:"Courier New"}.c2{padding-top:0pt}</style></head><body class="c7 doc-content">'
    )
    closing = (
        '<div class="c8"><p class="c2"><a href="#cmnt_ref1" id="cmnt1">[a]</a>'
        '<span class="c0">Priya, can you check teh figures before this goes out?</span></p></div></body></html>'
    )

    def phrase(self, text):
        span = '<span class="c{}">{{}}</span>'.format
        link = '<span class="c5"><a class="c6" href="https://www.google.com/url?q={1}&amp;sa=D">{0}</a></span>'
        return _phrase(text, span(0), _entities, bold=span(3), code=span(4), link=link).replace(span(0).format(""), "")

    def heading(self, content):
        if content[0] > 1:
            return super().heading((content[0] - 1, content[1]))
        return f'<p class="c2 title" id="h.1">{self.phrase(content[1])}<sup><a href="#cmnt1">[a]</a></sup></p>'

    def list(self, items):
        tag = "ol" if items[0][1] else "ul"
        opened = [f'<{tag} class="c1 lst-kix_a1-{deep:d}">' for deep, _, _ in items]
        own = [f'<li class="c2 li-bullet-0">{self.phrase(text)}</li>' for _, _, text in items]
        seams = (f"</{tag}>{new}" * (old != new) for old, new in zip([opened[0], *opened], opened, strict=False))
        return opened[0] + "".join(seam + item for seam, item in zip(seams, own, strict=True)) + f"</{tag}>"

    def table(self, rows):
        cells = ("".join(f'<td colspan="1" rowspan="1">{self.paragraph(cell)}</td>' for cell in row) for row in rows)
        return "<table>" + "".join(f"<tr>{row}</tr>" for row in cells) + "</table>"


def word(markdown):
    import docx

    document = docx.Document()
    for kind, content in blocks_of(markdown):
        if kind == "heading":
            document.add_heading(content[1], content[0])
        elif kind == "table":
            table = document.add_table(len(content), len(content[0]))
            for row, texts in zip(table.rows, content, strict=True):
                for cell, text in zip(row.cells, texts, strict=True):
                    cell.text = text
        else:
            for deep, counted, text in content if kind == "list" else [(False, None, content)]:
                style = {None: "Quote" if kind == "quote" else "Normal", True: "List Number", False: "List Bullet"}
                words = _phrase(text, bold="{}", code="{}", link="{} ({})")
                document.add_paragraph(words, style[counted] + " 2" * deep)
    document.save(saved := io.BytesIO())
    return saved.getvalue()


# Each with its syntax.
WRITERS = {
    "rst": (Rst(), "rst"),
    "sphinx": (Sphinx(), "rst"),
    "asciidoc": (AsciiDoc(), "asciidoc"),
    "html": (Html(), "html"),
    "confluence": (Confluence(), "html"),
    "google-docs": (GoogleDocs(), "html"),
}
