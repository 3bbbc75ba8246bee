"""Lines that a program wrote. A timeline also starts its lines with times, but a person wrote the rest."""

import re
from collections.abc import Sequence

_LEVEL = "(?:TRACE|DEBUG|INFO|NOTICE|WARN(?:ING)?|ERROR|ERR|SEVERE|CRIT(?:ICAL)?|FATAL|PANIC|LOG|DETAIL|INF|WRN|DBG)"
_DAY = (
    r"(?:\d{2,4}[-/.]\d\d[-/.]\d{2,4}[ T,]+|(?:[A-Z][a-z]{2} ){1,2} ?\d\d? (?:\d{4} )?"
    r"|\d\d?[ /-][A-Z][a-z]{2}[ /-]\d{4}[ :])"
)
_CLOCK = r"\d\d:\d\d:\d\d"
_ZONE = r"(?:Z| ?[+-]\d\d:?\d\d)?(?: [A-Z]{1,3}T| UTC| [AP]M)?(?: \d{4})?\]?"
# With the name of a container or a pod before it, if there is one.
_STAMP = rf"(?:[\w.-]{{1,60}} +\| +|\[[\w./-]{{1,80}}\] )?\[?{_DAY}?{_CLOCK}(?:[.,]\d{{1,9}})?{_ZONE}"
# A host, a thread or a logger, which no one would take for a word.
_FIELD = r"(?:\[[^\]]{1,60}\]|(?=[a-z]{0,30}[-._\d/])[\w./:@-]{1,80}|[a-z]{1,20}|[|-])"
_AFTER_STAMP = (
    rf"\[ ?(?i:{_LEVEL}) *\]",
    rf"[\w.:]{{0,30}}{_LEVEL}(?:[:|]|[ \t]++(?![a-z]+ [a-z]))",
    r"(?:info|warn|error|debug|kernel|systemd|sudo):|[\w./()-]{1,60}\[\d+\]:|std(?:out|err) [FP] ",
    r'\w+=\S+ \w+=\S|\{"|"?(?:GET|POST|PUT|PATCH|DELETE|HEAD) /\S* (?:HTTP|\d{3})',
)
_ENTRIES = (
    rf"{_STAMP}:?(?:[ \t]*+{_FIELD}(?=[ \t\[])){{0,3}}[ \t]*+(?:{'|'.join(_AFTER_STAMP)})",
    rf"\[?{_LEVEL} ?\]?:? {{0,3}}(?:\[[^\]]{{1,60}}\] )?{_STAMP}",
    # Kubernetes, a web server, logfmt, JSON and the kernel.
    rf"[IWEF]\d{{4}} {_CLOCK}",
    rf'\S++ \S++ \S++ {_STAMP} "[A-Z]{{3,7}} /',
    r'(?:[\w.]++=(?:"[^"]*+"|\S++) ){2}[\w.]++=',
    r'\{ ?"[@\w.]+":.*\},?$',
    r"\[ *\d+\.\d{6}\] ",
    # A terminal, and seconds since 1970.
    r"npm (?:ERR!|WARN) |(?:[\w.-]++@[\w.-]++:\S*)?\$ [a-z./][\w./-]*+ \S",
    rf"\[?1\d{{9}}(?:\d{{3}}|\.\d++)?\]? (?i:{_LEVEL})\b",
    # Stack traces.
    r'Traceback \(most recent|File "[^"]+", line \d|at [\w$.<>/]+ ?\(\S+:\d+\)$|goroutine \d+ \[',
    r"(?:Caused by: |Exception in thread \S+ )?(?:[a-z]\w*+\.){2,}\w+(?:Exception|Error)(?::|$)",
)
_PLAINLY = re.compile("|".join(_ENTRIES))
# "09:14:02 ERROR rate doubled" may be either. It takes two such lines in a row, and no full stop; or three with
# their dates, which a writer would not repeat to the second.
_PERHAPS = re.compile(
    rf"{_STAMP}[ \t]+(?:{_FIELD}[ \t]+){{0,3}}{_LEVEL}\b"
    rf"|\[?{_DAY}?{_CLOCK}[.,]\d{{3,9}}{_ZONE}[ \t]+[a-z\[]|\d{{4}}/\d\d/\d\d {_CLOCK} [a-z]"
    rf"|\[{_LEVEL}\] |{_LEVEL}:\w+:|{_LEVEL}: ++[a-z]|LINE \d+: "
)
_BY_A_PERSON = re.compile(
    r"[\"“]?[A-Z][a-z']*,? .*[.!?:][\"”)]?$|[A-Z][a-z']*(?: [a-z']+){3}|\W{0,2}\d\d?:\d\d\W+[A-Z]"
)
_DATED = re.compile(rf"\[?{_DAY}{_CLOCK}")
_SAMPLE, _FEWEST_DATED = 400, 3


def log_lines(lines: Sequence[str]) -> list[bool]:
    """For each of a paragraph's lines, whether it is of a log. What runs on below an entry is part of it."""
    lines = [line.lstrip("> \t")[:_SAMPLE].rstrip() if len(line) < _SAMPLE else _ends(line) for line in lines]
    is_dated = sum(bool(_PERHAPS.match(line) and _DATED.match(line)) for line in lines) >= _FEWEST_DATED
    perhaps = [bool(_PERHAPS.match(line)) and (is_dated or not line.endswith(".")) for line in lines]
    plainly = [_PLAINLY.match(line) is not None for line in lines]
    found: list[bool] = []
    for index, line in enumerate(lines):
        is_below = any(found[-1:])
        is_in_run = perhaps[index] and (
            is_below or any(perhaps[index + 1 : index + 2] + plainly[index + 1 : index + 2])
        )
        found.append(plainly[index] or is_in_run or (is_below and not _BY_A_PERSON.match(line)))
    return found


def _ends(line: str) -> str:
    return line[: _SAMPLE // 2].lstrip("> \t") + line[-_SAMPLE // 2 :].rstrip()
