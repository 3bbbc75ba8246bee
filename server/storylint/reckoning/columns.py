"""The sums in a table: a row of totals, and a column of changes or of shares."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations

from storylint.document.tables import Row, Table
from storylint.facts.ledger import Ledger
from storylint.facts.lines import Cited
from storylint.reckoning.changes import Pair, fits, wrong_change
from storylint.reckoning.lists import amount_in
from storylint.reckoning.totals import total_of, wrong_total
from storylint.reckoning.wrong import WrongFigure, sources

_TOTAL = re.compile(r"(?:grand |overall )?totals?\b|sum\b|all\b.{0,16}$|(?:\w+ ){1,2}total$", re.IGNORECASE)
_SUBTOTAL = re.compile(r"sub-?total|of which|less\b|minus\b", re.IGNORECASE)
_NOT_ADDED = re.compile(
    r"average|avg|mean|median|\brate\b|\bper\b|ratio|max|min\b|peak|price|score|unique|distinct|p\d\d", re.IGNORECASE
)
_CHANGE = re.compile(
    r"change|differen|improve|saving|saved|reduction|increase|decrease|delta|Δ|gain|growth|variance|\bcut|\+/[-−]",
    re.IGNORECASE,
)
_SAVED = re.compile(r"^[^%]*\bsav(?:ed|ings?)\b[^%]*$", re.IGNORECASE)
_SHARE = re.compile(r"%|share|percent|\brate\b|proportion", re.IGNORECASE)
_BEFORE = re.compile(
    r"before|baseline|\bold\b|previous|prior|\bwas\b|\bthen\b|start|\bpre\b|legacy|last year|budget|plan", re.IGNORECASE
)
_AFTER = re.compile(r"after|\bnow\b|\bnew\b|current|today|\bpost\b|actual|this year|result|\bwith\b", re.IGNORECASE)
_PERIOD_OF_TIME = re.compile(r"(?:19|20)\d\d|\bFY ?\d\d|\b[QH][1-4]\b")
_MOST_COLUMNS = 12


def _heads(ledger: Ledger, table: Table) -> dict[int, str]:
    return {column: ledger.text_of(block) for column, block in table.header.items() if column < _MOST_COLUMNS}


def compared_columns(ledger: Ledger, table: Table) -> tuple[int, int] | None:
    """The columns of the before and of the after."""
    heads = {column: head for column, head in _heads(ledger, table).items() if column}
    plain = {
        c: head for c, head in heads.items() if not _CHANGE.search(head) or _BEFORE.match(head) or _AFTER.match(head)
    }
    befores = [column for column, head in plain.items() if _BEFORE.search(head)]
    afters = [column for column, head in plain.items() if _AFTER.search(head) and column not in befores]
    if len(befores) == len(afters) == 1:
        return befores[0], afters[0]
    dated = sorted((found[0], column) for column, head in plain.items() if (found := _PERIOD_OF_TIME.search(head)))
    if len(dated) == 2:
        return dated[0][1], dated[1][1]
    return (min(plain), max(plain)) if len(plain) == 2 and len(heads) > 2 else None


def compared_rows(ledger: Ledger, table: Table) -> Iterator[tuple[Row, Pair]]:
    columns = compared_columns(ledger, table)
    for row in table.rows if columns else ():
        before, after = (amount_in(ledger, row, column) for column in columns or ())
        if before and after and before.figure.unit == after.figure.unit:
            yield row, Pair(before, after)


def _wrong_changes(ledger: Ledger, table: Table) -> Iterator[WrongFigure]:
    heads, compared = _heads(ledger, table), compared_columns(ledger, table) or ()
    columns = [column for column, head in heads.items() if _CHANGE.search(head) and column and column not in compared]
    for row, pair in compared_rows(ledger, table) if columns else ():
        old, new = pair.before.figure, pair.after.figure
        for column in columns if old.value else ():
            if not (cell := amount_in(ledger, row, column)):
                continue
            claim = replace(cell.amount, role="change")
            if not claim.figure.unit and "%" in heads[column]:
                claim.figure = replace(claim.figure, unit="%")
            is_about = claim.figure.unit in ("%", old.unit) or (claim.figure.unit == "times" and new.value)
            is_scaled = (
                re.search(r"year|annual|month|week|total", heads[column], re.IGNORECASE) and claim.figure.unit != "%"
            )
            if is_about and not is_scaled and not fits(claim, old, new):
                yield wrong_change(Cited(cell.line, claim), pair)


def _is_total(ledger: Ledger, row: Row) -> bool:
    return bool(_TOTAL.match(ledger.text_of(row[min(row)])))


def _wrong_total(total: Cited | None, cells: list[Cited | None]) -> Iterator[WrongFigure]:
    parts = [cell for cell in cells if cell]
    if not total or len(parts) < max(len(cells), 2) or any(part.figure.unit != total.figure.unit for part in parts):
        return
    found, value = sum(part.figure.value for part in parts), total.figure.value
    # A total that lies among its parts is their average.
    is_sum = value > max(part.figure.value for part in parts) and 0.5 < value / (found or 1) < 2
    is_exact = all(part.figure.precision > part.figure.size for part in parts) and not total.figure.hedge
    fair = total_of(parts) if not is_exact else type(total.figure.stated)(found, found)
    if is_sum and not total.figure.stated.meets(fair) and not total.figure.stated.meets(total_of([*parts[:-1]])):
        yield wrong_total(total, parts)


def _wrong_totals(ledger: Ledger, table: Table) -> Iterator[WrongFigure]:
    heads, rows = _heads(ledger, table), table.rows
    totals = [index for index, row in enumerate(rows) if _is_total(ledger, row)]
    if len(totals) == 1 and not any(_SUBTOTAL.match(ledger.text_of(row[min(row)])) for row in rows):
        parts = rows[: totals[0]] or rows[1:]
        for column in rows[totals[0]]:
            head = heads.get(column, "")
            # Changes may have either sign, but savings add up.
            if not _NOT_ADDED.search(head) and (not _CHANGE.search(head) or _SAVED.search(head)):
                cells = [amount_in(ledger, row, column) for row in parts if column in row]
                yield from _wrong_total(amount_in(ledger, rows[totals[0]], column), cells)
    last = max(heads, default=0)
    for row in rows if last > 2 and heads[last].lower() == "total" else ():
        yield from _wrong_total(amount_in(ledger, row, last), [amount_in(ledger, row, c) for c in range(1, last)])


def _wrong_shares(ledger: Ledger, table: Table) -> Iterator[WrongFigure]:
    """A column's sum is known by the rows that it fits: all but one or two of them."""
    heads = _heads(ledger, table)
    for column in (column for column, head in heads.items() if _SHARE.search(head) and not _CHANGE.search(head)):
        rows = [{c: amount_in(ledger, row, c) for c in heads} for row in table.rows]
        last = rows[-1] if rows and _is_total(ledger, table.rows[-1]) else {}
        counts = [c for c in heads if c != column and all((cell := row[c]) and cell.figure.unit != "%" for row in rows)]
        ways = [[(row[part], row[whole]) for row in rows] for part, whole in permutations(counts[:5], 2)]
        ways += [[(row[part], last[part]) for row in rows] for part in counts if last]
        wrongs = []
        for way in ways:
            terms = [
                (s, p, w)
                for row, (p, w) in zip(rows, way, strict=True)
                if (s := row[column]) and p and w and w.figure.value
            ]
            wrong = [
                (s, p, w)
                for s, p, w in terms
                if not s.figure.stated.meets(p.figure.given.over(w.figure.given).times(100))
            ]
            if len(terms) - len(wrong) >= max(2, 2 * len(wrong)):
                wrongs.append(wrong)
        for share, part, whole in min(wrongs, key=len, default=[]):
            right = 100 * part.figure.value / whole.figure.value
            yield WrongFigure(share, right, f"{part.text} of {whole.text} is", sources(part, whole))


def wrong_cells(ledger: Ledger) -> Iterator[WrongFigure]:
    for table in ledger.tables:
        yield from _wrong_totals(ledger, table)
        yield from _wrong_changes(ledger, table)
        yield from _wrong_shares(ledger, table)
