"""Shared by the tests of figures and times."""

import storylint

FAMILIES = ("figures/", "time/")


def slips(text, profile="case-study", syntax="markdown"):
    report = storylint.check_text(text, syntax, profile=profile)
    assert report.notices == ()
    return [f for f in report.findings if f.rule.startswith(FAMILIES) and f.rule != "figures/baseline"]


def marked(text, **options):
    return [(finding.rule, text[finding.start : finding.end]) for finding in slips(text, **options)]


def mended(text, **options):
    """The text after each fix of its one finding. Every fix must leave it with none."""
    [finding] = slips(text, **options)
    results = [storylint.apply_edits(text, fix.edits) for fix in finding.fixes() if not fix.prompt]
    for result in results:
        assert marked(result, **options) == []
    return results
