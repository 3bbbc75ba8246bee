"""Word files built from their XML, so that a test shows exactly what a file holds."""

import zipfile
from io import BytesIO
from xml.sax.saxutils import escape

W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
R = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
STRICT = {
    W: "http://purl.oclc.org/ooxml/wordprocessingml/main",
    R: "http://purl.oclc.org/ooxml/officeDocument/relationships",
}
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"
NAMESPACES = (
    f'xmlns:w="{W}" xmlns:r="{R}" xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" '
    'xmlns:v="urn:schemas-microsoft-com:vml" xmlns:w14="http://schemas.microsoft.com/office/word/2010/wordml"'
)
UP, DOWN = '<w:vertAlign w:val="superscript"/>', '<w:vertAlign w:val="subscript"/>'
BY_ANN = 'w:author="Ann" w:date="2024-05-04T09:00:00Z"'
PICTURE = "<w:r><w:pict><v:shape><v:imagedata/></v:shape></w:pict></w:r>"


def tag(name, content="", attributes=""):
    return f"<w:{name} {attributes}>{content}</w:{name}>"


def val(name, value):
    return f'<w:{name} w:val="{value}"/>'


def r(text, properties=""):
    return tag("r", (properties and tag("rPr", properties)) + tag("t", escape(text), 'xml:space="preserve"'))


def p(*runs, style="", properties=""):
    """A run that is not XML is plain text."""
    own = tag("pPr", (style and val("pStyle", style)) + properties)
    return tag("p", own + "".join(run if run.startswith("<") else r(run) for run in runs))


def cell(*blocks, properties=""):
    return tag("tc", tag("tcPr", properties) + "".join(own if own.startswith("<") else p(own) for own in blocks))


def table(*rows):
    """A row is XML or a list of cells, and a cell is XML or what it holds."""
    rows = (
        row
        if isinstance(row, str)
        else tag("tr", "".join(own if own.startswith("<w:tc") else cell(own) for own in row))
        for row in rows
    )
    return tag("tbl", "".join(rows))


def style(key, name, based_on="", paragraph="", run=""):
    own = val("name", name) + (based_on and val("basedOn", based_on)) + tag("pPr", paragraph) + tag("rPr", run)
    return tag("style", own, f'w:styleId="{key}"')


def control(content, properties=""):
    return tag("sdt", tag("sdtPr", properties) + tag("sdtContent", content))


def field_mark(kind):
    return tag("r", f'<w:fldChar w:fldCharType="{kind}"/>')


def field(instruction, result):
    opening = field_mark("begin") + tag("r", tag("instrText", instruction))
    return opening + field_mark("separate") + result + field_mark("end")


def text_box(*blocks):
    """Twice over, as Word saves one."""
    box = tag("txbxContent", "".join(blocks))
    old = tag("pict", f"<v:shape><v:textbox>{box}</v:textbox></v:shape>")
    both = f'<mc:Choice Requires="w14">{tag("drawing", box)}</mc:Choice><mc:Fallback>{old}</mc:Fallback>'
    return tag("r", f"<mc:AlternateContent>{both}</mc:AlternateContent>")


def word_file(*blocks, is_strict=False, main="document", **parts):
    """Each further part is given by its kind and the XML inside its root. The link `rIdLink` is always there."""

    def links(*targets):
        each = (f'<Relationship Id="rId{key}" Type="{R}/{kind}" Target={rest}/>' for key, kind, rest in targets)
        return f'<Relationships xmlns="{PACKAGE}/relationships">{"".join(each)}</Relationships>'

    kinds = {main: "document.main"} | {kind: kind for kind in parts}
    types = "".join(
        f'<Override PartName="/word/{n}.xml" ContentType="{TYPE}.{kind}+xml"/>' for n, kind in kinds.items()
    )
    types += '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    link = ("Link", "hyperlink", '"https://x.test/issues/7 (a)" TargetMode="External"')
    files = {
        "[Content_Types].xml": f'<Types xmlns="{PACKAGE}/content-types">{types}</Types>',
        "_rels/.rels": links((1, "officeDocument", f'"/word/{main}.xml"')),
        f"word/_rels/{main}.xml.rels": links(link, *((n, kind, f'"{kind}.xml"') for n, kind in enumerate(parts, 1))),
        f"word/{main}.xml": tag("document", tag("body", "".join(blocks)), NAMESPACES),
    } | {f"word/{kind}.xml": tag(kind, xml, NAMESPACES) for kind, xml in parts.items()}
    data = BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, xml in files.items():
            archive.writestr(name, xml.replace(W, STRICT[W]).replace(R, STRICT[R]) if is_strict else xml)
    return data.getvalue()


def blocks_of(markdown, runs=lambda text: [text]):
    """Of a draft that has only headings, one-line paragraphs and bullets."""
    for line in filter(None, markdown.splitlines()):
        mark, _, rest = line.partition(" ")
        named = {"#": "Title", "##": "Heading1", "-": "ListBullet"}.get(mark)
        yield p(*runs(rest), style=named) if named else p(*runs(line))
