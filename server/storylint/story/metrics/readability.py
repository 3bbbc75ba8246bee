"""Flesch reading ease (FRES), and the counts that it is made of."""

import re
from collections.abc import Iterable

from storylint.batches import by_batch
from storylint.memory import by_word, remembered

# A figure such as 1,200.50 is one word; a hyphen or a slash parts two.
WORD = re.compile(r"[^\W_]+(?:(?:['’]|(?<=\d)[.,:](?=\d))[^\W_]+)*")

# A syllable is a run of vowels, give or take the two kinds of exception below. The libraries that count
# more exactly are under the GPL and load a pronouncing dictionary.
_VOWELS = re.compile(r"[aeiouyà-åè-ïò-öù-ü]+")
_SILENT_E = re.compile(
    r"""[aeiouy](?:[^aeiouy]*(?:[^aeiouyl]|[gq]u)|[lrw]?l)e(?:ly|ments?|ful|less|ness)?$  # scale, likely
      | [aeiouy](?:[^aeiouy]*(?:[^aeiouytdlr]|[gq]u)|[lrw]?l|r?r)ed$                       # failed, not added
      | [aeiouy](?:[^aeiouy]*(?:[^aeiouycghlsxz]|th|[gq]u)|[lrw]?l)es$                     # nodes, not pages
      | ^(?:some|time|life|frame|pipe|base|there|where|ware|safe|stake|guide|home|code|note|fore|house)(?=[^aeiouydrs].)
      | (?<=ic)a(?=lly$)|(?<=^bus)i(?=ness)|(?<=^ev)e(?=ry)
    """,
    re.VERBOSE,
)
_SOUNDED_APART = re.compile(
    r"""(?<![cst])i(?=a)|(?<=[ct])i(?=at)|(?<![cghlnstx])i(?=o)|i(?=u)  # media, initiate, prior, medium
      | (?<![gq])u(?=[ao])|(?<![pg])e(?=o)|(?<=[aeiouy][dr])e(?=as?$)   # actual, video, area
      | (?<=[^cfrt])i(?=en[ct])|(?<=[cr])i(?=en[ct]e)(?<!ici)|i(?=et)   # client, experience, quiet
      | (?<=\w\w)i(?=e(?:r|st)s?$)|[aeiouy](?=ing)(?<![gq]u)            # easier, going
      | (?<=[aeo])y(?=[aio]|er|ee)(?!ing)|(?<=cr)e(?=at)                # layer, create
      | ^re(?=al[il]|act|us|in[stv]|o|arch|as[s])|s(?=ms?$)|[ds](?=n['’]t$)  # reuse, mechanism, didn't
    """,
    re.VERBOSE,
)


@by_word(8192)
def syllables(word: str) -> int:
    """An estimate from the spelling; at least 1, even for a figure."""
    word = word.lower().removesuffix("'s").removesuffix("’s")
    return max(1, len(_VOWELS.findall(word)) - len(_SILENT_E.findall(word)) + len(_SOUNDED_APART.findall(word)))


@remembered
def counts(sentence_text: str) -> tuple[int, int]:
    """The number of words and of syllables."""
    words = WORD.findall(sentence_text)
    return len(words), sum(map(syllables, words))


@by_batch
def _totals(sentence_texts: tuple[str, ...]) -> tuple[int, int, int]:
    """Of the sentences that have words, of their words, and of their syllables."""
    counted = [count for count in map(counts, sentence_texts) if count[0]]
    return len(counted), sum(count[0] for count in counted), sum(count[1] for count in counted)


def fres(sentence_texts: Iterable[str]) -> float | None:
    """Higher is easier to read. None when there are no words."""
    sentence_count, word_count, syllable_count = map(sum, zip(*_totals(list(sentence_texts)), strict=True))
    if not sentence_count:
        return None
    return float(206.835 - 1.015 * word_count / sentence_count - 84.6 * syllable_count / word_count)
