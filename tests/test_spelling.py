import pytest
from spellchecker import SpellChecker

from storylint.checker import check_text
from storylint.document import parse
from storylint.spelling import misspellings, suggestions
from storylint.spelling.dictionary import corrections, frequency, words_beginning
from storylint.spelling.forms import is_listed


def misspelt(text, accepted=()):
    document = parse(text, "markdown")
    found = misspellings((*document.headings, *document.sentences), frozenset(accepted))
    return [text[slip.span.start : slip.span.end] for slip in found]


def findings(text):
    return [finding for finding in check_text(text).findings if finding.rule == "spelling"]


def test_the_word_list_reads_as_pyspellchecker_reads_it():
    """We search its file unparsed, so a release that moves, reorders or reformats the file must fail here."""
    listed = dict(SpellChecker().word_frequency.items())
    words = list(listed)
    assert words == sorted(words, key=str.encode), "pyspellchecker's list is no longer in the order of its bytes"
    assert listed.keys() - words_beginning("") == set(), "pyspellchecker's list is no longer a word a line, in UTF-8"
    assert [word for word in words[::23] + words[-3:] if frequency(word) < listed[word]] == []
    assert [word for word in ("aaaa", "zzzz", "receiv", "qx", "éé") if frequency(word)] == []


def test_every_correction_is_itself_spelt_right():
    assert [word for words in corrections().values() for word in words.split() if not is_listed(word)] == []


@pytest.mark.parametrize(
    ("typo", "right"),
    [
        ("recieve", "receive"),
        ("teh", "the"),
        ("occured", "occurred"),
        ("seperate", "separate"),
        ("definately", "definitely"),
        ("managment", "management"),
        ("truely", "truly"),
        ("inital", "initial"),
        ("availabilty", "availability"),
        ("organistaion", "organisation"),
        ("behavoiur", "behaviour"),
        ("didnt", "didn't"),
        ("alot", "a lot"),
        ("dependancy", "dependency"),
        ("builded", "built"),
    ],
)
def test_a_typo_is_found_and_its_correction_comes_first(typo, right):
    assert misspelt(f"We saw {typo} there.") == [typo]
    assert suggestions(typo)[0] == right


@pytest.mark.parametrize(
    "words",
    [
        "didn’t, we’ve, the team’s, engineers’",
        "colour, organisation, centres, analysed, labelled, programme, neighbouring, prioritising",
        "runbook, failover, backend, observability, idempotent, kubectl, pharmacovigilance",
        "unpatched, resharding, rerouted, preconfigured, misrouted, containerised, auditable",
        "shopfloor, loadtest, non-blocking, pre-warmed, read/write",
        "Okonkwo, Srinivasan, Zürich, Nguyen's, van der Meulen",
        "HPAs, PGBNCR, camelCaes, iPhnoe, snake_caes, k8s, 3rd",
        "confg.yaml, exmaple.org, @jdoe, #incdent, jdoe@exmaple.org, /usr/lcoal/bin, --dry-rnu, fooo()",
        "`teh recieve`, https://x.test/teh",
        "sign-ups, opt-ins, add-ons, gcp-pd-csi-driver, external-dns",
        "a pvc, two crds, an hpa, vpcs and asgs",
        "rclone, conntrack, dnsmasq, talosctl, seaweedfs, kubeseal",
        "discolouring, haemophiliac, defenceless, pluralistic, part xiv",
        "a naïve café, a cafe\u0301, 数据",
    ],
)
def test_these_are_not_misspelt(words):
    assert misspelt(f"We saw {words} there.") == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Teh cache failed.", ["Teh"]),
        ('She said: "Becuase it failed."', ["Becuase"]),
        ("Okonkwo led the work.", []),
        ("Shoud it fail, we wait. Thier pods ran. Coud we? Whcih one?", ["Shoud", "Thier", "Coud", "Whcih"]),
        ("Thuy led it. Somer helped. Emery agreed.", []),
        ("A long-runing job hit the libary.", ["runing", "libary"]),
        ("# Improving Perfomance at Zalandia\n\nIt worked.", ["Perfomance"]),
        ("We moved to Kuberentes in May.", ["Kuberentes"]),
        ("We asked Mrs Teh. Teh agreed.", []),
        ("We asked Mrs Teh about teh cause.", ["teh"]),
        ("---\ntitle: teh\n---\n\nIt was the cause.", []),
        ("[log](https://x.test/teh) has teh cause.", ["teh"]),
        ("🔥🔥 We recieve alerts.", ["recieve"]),
        ("A well-knwon fault—teh cache.", ["knwon", "teh"]),
        ("We ran zorblax once.", ["zorblax"]),
        ("We ran zorblax once. Then zorblax failed.", []),
        ("We recieve alerts. They recieve none.", ["recieve", "recieve"]),
        ("Wir haben unsere Anwendung gestern erfolgreich umgezogen.", []),
    ],
)
def test_a_word_is_judged_in_its_place(text, expected):
    assert misspelt(text) == expected


def test_the_writers_own_words_are_known():
    text = "We ran zorblax and two quuxers on teh grid."
    assert misspelt(text, ["Zorblax Pro", "quuxer"]) == ["teh"]


def test_a_finding_names_its_word_and_its_fix_keeps_the_capital():
    (finding,) = findings("Teh cache failed.")
    assert (finding.severity, finding.subject, finding.start, finding.end) == ("info", "Teh", 0, 3)
    (edit,) = finding.fixes()[0].edits
    assert (edit.start, edit.end, edit.text) == (0, 3, "The")


def test_a_fix_uses_the_drafts_own_apostrophe():
    (finding,) = findings("We’re sure that it didnt fail.")
    assert finding.fixes()[0].edits[0].text == "didn’t"


def test_no_fix_cuts_through_markup():
    (finding,) = findings("We **rec**ieve alerts.")
    assert (finding.subject, finding.fixes()) == ("recieve", [])


def test_words_in_the_settings_are_known():
    text = "---\nstorylint:\n  words: [zorblax]\n  skills: [quuxing]\n---\n\nWe ran zorblax for quuxing teh grid."
    assert [finding.subject for finding in findings(text)] == ["teh"]
