"""A stated number of things, set against the list of them: "four changes" over a list of three."""

import re

from storylint.document import Heading
from storylint.document.tables import Row, Table
from storylint.facts.amounts import Amount
from storylint.facts.ledger import Ledger
from storylint.facts.lines import Cited, Line
from storylint.facts.statement import Statement, once_a_statement
from storylint.facts.words import content_stems, stem
from storylint.reckoning.wrong import Source, WrongFigure

# Things that a writer counts in order to list them.
_LISTED = frozenset(
    map(
        stem,
        """change thing step reason cause factor lesson action problem goal aim objective phase stage part way area
        measure improvement option finding point recommendation priority principle rule requirement benefit result
        outcome accomplishment achievement fix issue challenge question condition safeguard takeaway theme element
        component feature mistake failure gap commitment decision ground strand workstream criteria pillar example
        site location partner contribution initiative
        intervention adjustment modification weakness item task follow-up ups""".split(),
    )
)
_NOT_ALL = re.compile(
    r"\b(?:includ\w+|such as|among\w*|e\.g|for (?:example|instance)|notably|mainly|chiefly|etc|of (?:the|these|those"
    r"|which|them)"
    r"|another|other|more|further|first|last|top|each|every|per|at least|up to)\b"
)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_ORDINAL_OPENS = re.compile(
    rf"(?:the |and,? )?({'|'.join(_ORDINALS)}|finally|lastly|last|final)(?:ly)?\b", re.IGNORECASE
)
_MARKER = re.compile(r"[\s>]*(\d+[.)]|\(?[a-z]\)|\S)")
_ASIDE = re.compile(r"\([^()]*\)|\"[^\"]*\"")
_AND = re.compile(r"\b(?:and|or|plus|then)\b")
_MOST = 12


def _margin(ledger: Ledger, index: int) -> str:
    markdown = ledger.document.as_markdown
    return markdown.text[markdown.blocks[index].line : markdown.blocks[index].start]


def _indent(ledger: Ledger, index: int) -> int:
    margin = _margin(ledger, index)
    return len(margin) - len(margin.lstrip(" \t>"))


def _is_marked(ledger: Ledger, index: int) -> bool:
    """Is it an item's first paragraph?"""
    return ledger.document.blocks[index].kind == "item" and bool(_margin(ledger, index).strip(" \t>"))


def items_below(ledger: Ledger, line: Line) -> list[int]:
    """The blocks of the list that a line leads into, without their sub-items."""
    blocks, first = ledger.document.blocks, line.block + 1
    is_last = line.index + 1 == len(ledger.lines) or ledger.lines[line.index + 1].block != line.block
    if not (0 < first < len(blocks) and is_last and _is_marked(ledger, first)):
        return []
    depth = _indent(ledger, first)
    if blocks[line.block].kind == "item" and depth <= _indent(ledger, line.block):
        return []
    items = []
    for index in range(first, len(blocks)):
        if _is_marked(ledger, index) and _indent(ledger, index) == depth:
            items.append(index)
        elif _indent(ledger, index) <= depth:
            # A numbered list may go on after a paragraph or some code.
            is_broken = blocks[index].kind != "heading" and any(
                _is_marked(ledger, later) and re.match(rf"\s*{len(items) + 1}[.)]", _margin(ledger, later))
                for later in range(index, min(index + 6, len(blocks)))
            )
            return [] if is_broken or blocks[index].kind == "other" else items
    return items


def amount_in(ledger: Ledger, row: Row, column: int) -> Cited | None:
    """The figure that a cell gives, if it gives little else."""
    lines = ledger.by_block.get(row.get(column, -2), ())
    amounts = [amount for line in lines if len(lines) == 1 for amount in line.statement.amounts]
    plain = [a for a in amounts if len(a.lead) < 12 and len(a.tail) < 30 and not a.figure.is_unsure]
    return next((Cited(line, amount) for line in lines for amount in plain if len(amounts) == 1), None)


def table_below(ledger: Ledger, line: Line) -> Table | None:
    """The table that a line leads into."""
    is_last = line.index + 1 < len(ledger.lines) and ledger.lines[line.index + 1].block != line.block
    found = ledger.cells.get(ledger.lines[line.index + 1].block) if is_last and line.block not in ledger.cells else None
    return found[0] if found else None


def _inline_counts(listed: str) -> range:
    """How many items it could be read as. Commas and "and" also stand within items."""
    listed = _ASIDE.sub("", listed).strip(" .")
    if ";" in listed:
        pieces = listed.split(";")
        return range(len(pieces), len(pieces) + 1 + (", and " in pieces[-1] and not pieces[-1].startswith(" and")))
    pieces = listed.split(", ")
    is_plain = all(
        len(piece.split()) <= 9 and not re.match(r"(?:which|who|so|with|but|where|all|each|both|\w+ing)\b", piece)
        for piece in pieces
    )
    if len(pieces) < 2 or not is_plain or not _AND.search(pieces[-1]):
        return range(0)
    ands = len(_AND.findall(listed))
    least = len(pieces) + (not _AND.match(pieces[-1]))
    return range(least - (ands > 1), least + ands)


@once_a_statement
def _announced(statement: Statement) -> Amount | None:
    """The count that a sentence may be about to list."""
    text = statement.terms.text
    counts = [a for a in statement.amounts if a.figure.end < (text.find(": ") % (len(text) + 1))]
    count = counts[-1] if counts else None
    if not count or count.figure.unit or count.figure.hedge or not count.noun or not 2 <= count.figure.value <= _MOST:
        return None
    rest = count.rest.partition(":")[0]
    is_listed = count.noun in _LISTED or (count.rest.startswith(":") and len(counts) == 1)
    is_whole = (
        not _NOT_ALL.search(f"{count.lead[-14:]} {rest}")
        and not re.search(r"\b(?:of|in|on|by|for|across|at|to) (?:the |our |all )?$", count.lead)
    ) or (count.noun in _LISTED and not _NOT_ALL.search(f"{count.lead[-14:]} {rest}"))
    return count if is_listed and is_whole and len(rest) < 70 and not re.search(r",| and ", rest) else None


def _enumerated(ledger: Ledger, line: Line) -> list[Line]:
    """The sentences that go on "First, …", "Second, …", if the last says that it is the last or the section ends."""
    found: list[Line] = []
    for other in ledger.lines[line.index + 1 : line.index + 30]:
        if isinstance(other.prose, Heading):
            break
        word = (opening := _ORDINAL_OPENS.match(other.prose.text)) and opening[1].lower()
        if word and (word == _ORDINALS[min(len(found), 5)] or (word not in _ORDINALS and len(found) > 1)):
            found.append(other)
        elif not found or word:
            break
    return found if len(found) > 2 else []


def may_state_count(statement: Statement) -> bool:
    return bool(_announced(statement))


def wrong_count(line: Line, ledger: Ledger) -> WrongFigure | None:
    if not (count := _announced(line.statement)):
        return None
    text, prose, stated = line.statement.terms.text, line.prose, count.figure.value
    colon = text.find(": ", count.figure.end)
    if colon >= 0:
        counts = range(0) if _NOT_ALL.match(text[colon + 2 :].lower()) else _inline_counts(text[colon + 2 :])
        following = ledger.lines[line.index + 1 : line.index + 2]
        goes_on = stated > len(counts) and any(
            re.match(r"(?:And|Also|Finally|Lastly|The (?:last|other|\w+th|third))\b|We also", o.prose.text)
            for o in following
        )
        if not counts or stated in counts or goes_on or (count.noun not in _LISTED and len(counts) > 1):
            return None
        right, places = counts[0], [Source(prose.source_span(colon + 2, len(text)), "The list")]
    elif items := items_below(ledger, line):
        is_close = text.endswith(":") or len(count.rest) < 32
        firsts = [ledger.by_block[item][0].prose for item in items if item in ledger.by_block]
        right, places = (
            len(items) if is_close else 0,
            [Source(p.source_span(0, len(p.text)), f"Item {n}") for n, p in enumerate(firsts, 1)],
        )
    elif table := table_below(ledger, line):
        head = content_stems(ledger.text_of(min(table.header.values(), default=None)))
        right, places = len(table.rows) * (count.noun in head or text.endswith(":")), []
    else:
        told = _enumerated(ledger, line)
        right, places = (
            len(told),
            [Source(o.prose.source_span(0, len(o.prose.text)), f"Item {n}") for n, o in enumerate(told, 1)],
        )
    if right < 2 or right == stated or abs(right - stated) > 2:
        return None
    return WrongFigure(Cited(line, count), right, "The list that follows has", tuple(places), "the number, or the list")
