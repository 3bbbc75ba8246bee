"""Sentence boundaries, and the quotations and brackets that span them.

The rules are our own because no library will do. sentencex has no wheel for Windows on Arm, and those in pure Python
(syntok, yasbd, pysbd) take from 9 to 50 times as long as this module.
"""

import re
from collections.abc import Iterator

# The mark of a note: `[4]`, `[2, 7]`, `[a]`, a raised figure, a dagger, or a figure that a paste has lowered.
_NOTE = (
    r" ?(?:\[(?:\d{1,3}(?:[,–-] ?\d{1,3})*+|[a-z]|note \d+|citation needed|[A-Z][a-z]++,? \d{4})\])++"
    r"|\(\d\d?\)|[⁰¹²³⁴-⁹†‡*]++|(?<=[a-z]{3}\.)(?<!\b(?:fig|vol|ver|rev|sec|ref)\.)\d\d?"
)
_STOP = re.compile(
    rf"[.!?](?<![.!?]{{2}})[.!?]*+([\"')\]»]*+(?:(?:{_NOTE})(?= [\"'(]?[A-Z\x00]))?) |[。！？]+[」』）]* ?"
)
_ABBREVIATION = re.compile(
    r"\b(?:e\.g|i\.e|vs|cf|approx|incl|excl|esp|Mr|Mrs|Ms|Dr|Prof|Sr|St|Lt|Col|Gen|Sgt|Capt|Maj|Sen|Rep|Gov|Mt|Pty|Pvt)\.$"
)
_BEFORE_NUMBER = re.compile(
    r"(?i)\b(?:nos?|figs?|vol|pp?|ca|est|avg|max|min|ver|rev|sect?|ref|eqs?|ch|chap|art|para|tbl|bldg|rm|ext|tel)\.$"
)
_WEEKDAY = re.compile(r"\b(?:Mon|Tues?|Wed|Thu(?:rs?)?|Fri|Sat|Sun)\.$")
_DAY_AND_MONTH = re.compile(r"(?:\d\d? )?(?:Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.? \d")
# These do not end a sentence before a word in lower case.
_CLIPPED = re.compile(
    r"(?i)\b(?:depts?|eng|ops|mgmt|mgr|govt|univ|assn|assoc|intl|natl|admin|acct|misc|bros|ave|blvd|rd|asst|dir|exec"
    r"|hrs?|mins?|secs?|yrs?|mos?|wks?|qty|amt|pct|avg|max|est|req|resp|env|sq|ft|lbs?|oz|viz|ibid|ext|tel|pts?|mfg|dist|bldg"
    r"|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec|mon|tues?|wed|thu(?:rs?)?|fri|sat|sun)\.$"
)
# After one of these, or a lone letter, only a plain capital opens a sentence: "Oct. 9", "v. 2.2", "Calif. where".
_MAY_BE_SHORT = re.compile(
    r"(?:\b(?i:eg|ie|cf|vs|viz|wrt|etc|esp|ibid|cit|nb|figs?|nos?|pp|ref|rev|ver|sec|min|hr|mo|ft|yd|sq|lb|oz|mph|pt"
    r"|jan|feb|apr|jun|jul|aug|sept?|oct|nov|dec|inc|ltd|corp|co|bros|dept|univ|hosp|gov|st|rd|ave|blvd|hwy"
    r"|mrs?|drs?|prof|jr|sr|esq|hon|phd|[bm]sc|mba)"
    r"|\b(?:Mar|May|Ms|Ala|Ariz|Ark|Calif|Colo|Conn|Del|Fla|Ga|Ill|Ind|Kans?|Ky|La|Md|Mass|Mich|Minn|Miss|Mont|Nebr?"
    r"|Nev|Okla|Ont|Ore|Pa|Penn|Que|Tenn|Tex|Va|Vt|Wash|Wisc?|Wyo)"
    r"|\bet al|(?<![\w\x00'&/-])(?<!\d\.)[A-Za-z])\.$|\bYahoo!$"
)
# A thought trails off and resumes, unless a capital follows. "I" has one either way.
_ELLIPSIS = ("...", ". . .")
_AFTER_ELLIPSIS = re.compile(r"[\"'(\[«*]*+(?!I\b)([^\W\d_]|\x00)")
_GOES_ON = re.compile(r"[&,;/+=]|(?:and|or|of|to|was|were|is|are|has|had|have|than|per)\b(?![-_.]\w)")
# A capital that names a thing is no one's initial: "zone B", "written in C", "from A to B".
_LETTERED = re.compile(
    r"(?:\b(?i:zone|plan|site|option|tier|region|cluster|team|series|phase|type|model|version|rack|node|building|hall"
    r"|replica|server|host|shard|cell|group|class|grade|level|stage|step|part|section|appendix|annex|exhibit|table"
    r"|figure|variant|service|system|cent(?:er|re)|datacenter|feed|side|path|link|line|drive|disk|pool|queue|database"
    r"|provider|vendor|supplier|customer|client|company|tenant|vitamin|block|wing|ward|floor|room|gate|terminal|unit"
    r"|category|scenario|case|track|route|switch|router|instance|partition|column|row|point|AZ|DC)s?"
    r"|\b[A-Z],? (?:to|and|or)) [A-Z]\.$|\b(?:in|using|on) [CRX]\.$"
)
_COMMON_NOUN = re.compile(
    r"(?:Traffic|Latency|Revenue|Demand|Staff|People|Users|Customers|Clients|Engineers|Requests|Errors|Costs|Alerts"
    r"|Performance|Data|Service|Recovery|Failover|Monitoring|Writes|Reads|Jobs|Orders|Payments|Two|Three|One|No|None"
    r"|Neither|Only|Later|Meanwhile|Instead|Finally|Next|Eventually|[A-Z][a-z]{3,}(?:tion|ment|ity)s?)[ ,]"
)
_SHORT_FORM = re.compile(r"(?:\b(?:[A-Za-z]\.){2,}|\b(?:etc|Inc|Ltd|Corp|Co|Jr|al)|(?<![\w&/-])[A-Z])\.?$")
_OPENER = re.compile(
    r"\"?(?:The|This|That|These|Those|There|It|Its|We|Our|They|Their|He|She|I|You|An?|In|On|At|As|But|And|So|If|When"
    r"|After|Before|By|For|With|Also|However|Then|Now|Today|All|Each|Most|Some|To|While|Since|Because"
    r"|Nobody|Nothing|Everyone|Everything|Many|Both|Every|Although|Once|Without|Within|During|What|Why|How)[ ,']"
)
# A place, a time or a firm can end a sentence, which a person's initials hardly do.
_ENDS_PHRASE = re.compile(r"\b(?:U\.S\.A|U\.[SKN]|E\.U|D\.C|[ap]\.m|Inc|Ltd|Corp)\.$")
# "Costs fell" opens a sentence after "the U.S."; "Army built" and "Marines built" go on with a name.
_SUBJECT_AND_VERB = re.compile(
    r"(?!(?:Marine|Corp|State|Force|Marshal|Custom|Airway|Holding)s )"
    r"(?:[A-Z][a-z]+[^\Wsu]s|Revenue|Traffic|Latency|Demand|Growth|Staff|People|Work) "
    r"(?:[a-z]+ed|are|is|was|were|ha(?:ve|d|s)|did|could|would|will|can|now|then|soon|also"
    r"|fell|rose|grew|went|came|took|saw|ran|began|became|got|made|lost|left|found)\b"
)
_WORD_END = re.compile(r"(?:[a-z]{2}|\d ?[a-zA-Z]{0,2}|[A-Z&/-][A-Z]|[%\x00\"')\]}])\.$")
_MARK = re.compile(r"[\"()\[\]«»]|'(?<!\w')(?=\w)|'(?!\w)")
_PAIRS = {")": "(", "]": "[", "»": "«"}


def enclosures(mask: str) -> list[tuple[int, int]]:
    """Quotations and brackets. A double quote that is never closed runs past the end."""
    spans = []
    opened: dict[str, list[int]] = {mark: [] for mark in "\"'([«"}
    for found in _MARK.finditer(mask):
        mark, at = found[0], found.start()
        before, after = mask[at - 1 : at], mask[at + 1 : at + 2]
        if mark in "\"'":
            is_between_words = before in "—–-:/" and after.isalnum()
            opens = is_between_words or (before in " ([\"'" and after not in " ")
        else:
            opens = mark in opened
        stack = opened[_PAIRS.get(mark, mark)]
        if opens:
            stack.append(at)
        elif stack:
            spans.append((stack.pop(), at + 1))
    return spans + [(at, len(mask) + 1) for at in opened['"'][:1]]


def _is_sure_stop(before: str, after: str) -> bool:
    if before.endswith(_ELLIPSIS) or (before.endswith(" .") and after.startswith(". ")):
        opening = _AFTER_ELLIPSIS.match(after)
        return opening is not None and not opening[1].islower()
    return not _MAY_BE_SHORT.search(before)


def _is_boundary(before: str, closers: str, after: str) -> bool:
    if not before.endswith((".", "!", "?")):
        return True
    if not closers and (_ABBREVIATION.search(before) or (after[0].isdigit() and _BEFORE_NUMBER.search(before))):
        return False
    if _GOES_ON.match(after) or (after.lstrip("(")[:1].islower() and _CLIPPED.search(before)):
        return False
    if _DAY_AND_MONTH.match(after) and _WEEKDAY.search(before):
        return False
    if after.lstrip("(")[:1].islower():
        ends_word = not closers and _WORD_END.search(before) is not None
        return ends_word and not _SHORT_FORM.search(before) and _is_sure_stop(before, after)
    if not closers and _SHORT_FORM.search(before):
        is_new_clause = _OPENER.match(after) or (_ENDS_PHRASE.search(before) and _SUBJECT_AND_VERB.match(after))
        is_letter = _LETTERED.search(before) and after[1:2] != "."
        is_no_surname = before[-3:-2] == " " and _COMMON_NOUN.match(after)
        return bool(is_new_clause or is_letter or is_no_surname) or (before.endswith("etc.") and after[0].isupper())
    is_plain = after.lstrip("\"'(")[:1].isupper() and (bool(closers) or _WORD_END.search(before) is not None)
    return is_plain or _is_sure_stop(before, after)


def split(mask: str) -> Iterator[tuple[int, int]]:
    """The start and end of each sentence of one line of single-spaced text."""
    start = 0
    if _STOP.search(mask):
        asides = sorted((span for span in enclosures(mask) if mask[span[0]] in "(["), reverse=True)
        aside_end = 0
        for stop in _STOP.finditer(mask):
            closers = stop[1] or ""
            end = stop.start() + len(stop[0].rstrip())
            while asides and asides[-1][0] < end:
                opened, closed = asides.pop()
                # Brackets that open in mid-sentence belong to that sentence, whatever they hold.
                aside_end = max(aside_end, closed if opened > start else 0)
            at = end - len(closers)
            before, after = mask[max(start, at - 16) : at], mask[stop.end() : stop.end() + 30]
            is_number = at - start <= 3 and before[:-1].isdigit()
            if after and end >= aside_end and not is_number and _is_boundary(before, closers, after):
                yield start, end
                start = stop.end()
    yield start, len(mask)
