"""The people in a story, so that a sentence can name whom it calls "she" or by a surname."""

import re
from itertools import takewhile

from storylint.document import Edit, Span, overlaps
from storylint.facts.lexicon import OPENERS, STOP_WORDS
from storylint.facts.statement import statement_of
from storylint.spelling.dictionary import frequency
from storylint.story.analysis import Analysis
from storylint.story.sections import title_of

_FULL_NAME = r"[A-ZÀ-Þ][a-zß-ÿ]+(?:-[A-Z][a-z]+)?(?: (?:(?:van|von|de|der) )*[A-ZÀ-Þ][\w'-]*[a-zß-ÿ])"
_ROLE = (
    r"(?i:engineer|manager|director|architect|lead|founder|head|officer|president|developer|consultant|analyst"
    r"|scientist|administrator|designer|specialist|cto|ceo|cio|vp|sre)"
)
_PERSON = re.compile(
    rf"\b(?:says|said|explains|according to|{_ROLE},?) (?!{_ROLE})(?:[A-Z]\w+ )*?({_FULL_NAME})\b(?! [A-Z])"
    rf"|({_FULL_NAME})(?:, (?:[\w'-]+ ){{0,4}}{_ROLE}\b| (?:says|said|explains)\b)"
)
_PRONOUN = re.compile(r"\b(?:she|her|he|him|his)\b", re.IGNORECASE)
_SHE, _HE = (re.compile(rf"\b(?:{words})\b", re.IGNORECASE) for words in ("she|her", "he|him|his"))
_OBJECT = re.compile(r"\bhim\b|\bher(?=[.,;]| (?:to|the|an?|in|on|with|for|at|and|about|that)\b)")
_SOMEONE = re.compile(rf"\b(?:[Aa]n?|[Oo]ne|[Ee]ach) (?:\w+ )?(?:{_ROLE}|clerk|nurse|driver|customer|user)\b")
_WORKER = re.compile(
    rf"^(?:An?|The|Our) (?:[\w-]+ ){{0,2}}(?:{_ROLE}|technician|operator|electrician|fitter)\b"
    rf"|\b(?:{_ROLE}) on (?:duty|call)\b"
)
_NAME = re.compile(rf"(?<![\w'-])(?:{_FULL_NAME}|[A-ZÀ-Þ][a-zß-ÿ]+)(?![\w-]| [A-Z\d])")
# What comes before the name of a place or a thing.
_NO_PERSON = re.compile(r"(?:\b(?:[Tt]he|[Aa]n?|[Ii]n|[Aa]t|[Oo]n|of|from|into|across|through|near)|[A-Z]\w*) $")
# How many sentences back a pronoun's name is looked for.
_REACH = 8
# The dictionary knows first names too, but as rare words.
_RARE = 7000


def is_pronoun(word: str) -> bool:
    return bool(_PRONOUN.fullmatch(word))


def has_personal_pronoun(text: str) -> bool:
    return bool(_PRONOUN.search(text))


def _is_common(word: str) -> bool:
    return frequency(word) > _RARE or (word.endswith("s") and frequency(word[:-1]) > 0)


class People:
    def __init__(self, analysis: Analysis, client: str | None) -> None:
        self.analysis = analysis
        self.firm = set(client.split() if client else ())
        found = (name for sentence in analysis.document.sentences for name in _PERSON.finditer(sentence.text))
        # Full names that come with a job title or with speech.
        self.known = sorted({name for one in found if self.firm.isdisjoint((name := one[1] or one[2]).split())})

    def _in_full(self, name: str) -> str:
        full = [known for known in self.known if name in (known.split()[0], known.split()[-1])]
        # "Okafor" may as well be short for Okafor Freight as for its director.
        is_firm_too = len(full) == 1 and any(
            found[0] != full[0] for found in re.finditer(rf"\b{re.escape(name)} [A-Z&]\w*", self.analysis.document.text)
        )
        return full[0] if len(full) == 1 and not is_firm_too else name

    def _named_in(self, index: int) -> set[str]:
        """Whatever may be a person's name. One too many only leaves a pronoun unresolved."""
        text = self.analysis.document.sentences[index].text
        others = [Span(m.start, m.end) for m in self.analysis.labels[index].markers if m.kind == "Skill"]
        others += [Span(stamp.start, stamp.end) for stamp in statement_of(text).stamps]
        names = set()
        for found in _NAME.finditer(text):
            name, span = found[0], Span(*found.span())
            first = name.split()[0].lower()
            is_other = any(overlaps(span, other) for other in others)
            if is_other or first in OPENERS or first in STOP_WORDS or _NO_PERSON.search(text, 0, span.start):
                continue
            is_word = not span.start and " " not in name and _is_common(first)
            if self.firm.isdisjoint(name.split()) and not is_word:
                names.add(self._in_full(name))
        return names

    def _is_first_named(self, name: str, pronouns: re.Pattern[str]) -> bool:
        """A pronoun used before the name ever is belongs to somebody else."""
        for sentence in self.analysis.document.sentences:
            before, named, _ = sentence.text.partition(name.split()[0])
            if pronouns.search(before):
                return False
            if named:
                break
        return True

    def _meant(self, index: int, pronoun: str) -> str | None:
        """The one person named where the pronouns began. With two, there is no telling."""
        sentences = self.analysis.document.sentences
        pronouns = _SHE if _SHE.match(pronoun) else _HE
        for earlier in range(index - 1, max(index - _REACH, 0) - 1, -1):
            text, names = sentences[earlier].text, self._named_in(earlier)
            if not names or (pronouns.match(text) and names.isdisjoint(self.known)):
                continue
            if earlier and sentences[earlier - 1].block == sentences[earlier].block:
                names |= self._named_in(earlier - 1)
            is_bridged = any(pronouns.search(sentences[near].text) for near in (earlier, earlier + 1))
            name = names.pop()
            is_sure = is_bridged and not names and not _OBJECT.search(text) and self._is_first_named(name, pronouns)
            return name if is_sure else None
        return None

    def _hero(self, index: int, pronoun: str) -> str | None:
        """The person in the title, if the pronouns began with them and nobody else has been brought in since."""
        document, pronouns = self.analysis.document, _SHE if _SHE.match(pronoun) else _HE
        title, texts = title_of(document), [sentence.text for sentence in document.sentences[: index + 1]]
        first = next(place for place, text in enumerate(texts) if pronouns.search(text))
        openings = (
            _NAME.match(text.replace("'s ", " ")) for text in reversed(texts[max(first - _REACH, 0) : first + 1])
        )
        words = set(re.findall(r"[\w-]+", title.text)) - self.firm if title else set()
        name = next(
            (one[0] for one in openings if one and one[0].split()[0] in words and not _is_common(one[0].lower())), None
        )
        if name is None:
            return None
        since = " ".join(takewhile(lambda text: name.split()[0] not in text, reversed(texts)))
        return None if _PERSON.search(since) or _SOMEONE.search(since) else name

    def is_about_somebody(self, index: int) -> bool:
        text = self.analysis.document.sentences[index].text
        return bool(self._named_in(index) or _PRONOUN.search(text) or _WORKER.search(text))

    def naming(self, index: int, start: int, end: int) -> list[Edit] | None:
        """What makes a sentence, between two offsets, say whom it means. None if nothing safely can."""
        text = self.analysis.document.sentences[index].text
        pronoun = _PRONOUN.search(text, start, end)
        names = [found for found in _NAME.finditer(text, start, end) if not pronoun or found.start() < pronoun.start()]
        for found in names:
            if (full := self._in_full(found[0])) not in text:
                return [Edit(*found.span(), full)]
        if not pronoun or any(found[0] in self._named_in(index) for found in names):
            return []
        # In "A clerk keeps it on her desk", the owner is the sentence's own subject.
        if (
            pronoun[0] in ("her", "his")
            and not _OBJECT.match(text, pronoun.start())
            and _SOMEONE.search(text, start, pronoun.start())
        ):
            return []
        # Anywhere but at the opening, "her" may be an object.
        is_owner = pronoun.start() == start and pronoun[0].lower() in ("her", "his")
        if not (is_owner or pronoun[0].lower() in ("she", "he")):
            return None
        if not (name := self._meant(index, pronoun[0]) or self._hero(index, pronoun[0])):
            return None
        return [Edit(*pronoun.span(), f"{name}'s" if is_owner else name)]
