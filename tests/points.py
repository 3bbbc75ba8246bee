"""Shared by the tests of an editor's points."""

import storylint


def points(text, rule, profile="case-study"):
    report = storylint.check_text(text, profile=profile)
    assert report.notices == ()
    return [finding for finding in report.findings if finding.rule.startswith(rule)]


def marked(text, rule, profile="case-study"):
    return [text[finding.start : finding.end] for finding in points(text, rule, profile)]


def fixed(text, rule, profile="case-study"):
    """After the fix of its one finding, which must clear it."""
    [finding] = points(text, rule, profile)
    [fix] = finding.fixes()
    result = storylint.apply_edits(text, fix.edits)
    assert marked(result, rule, profile) == []
    return result


def report(**sections):
    """A sound incident report, with some sections replaced."""
    sound = {
        "Impact": "For 47 minutes, about 3,200 customers could not pay for their orders.",
        "Detection": "An alert on the error rate paged the on-call engineer at 09:14 UTC.",
        "Cause": "A configuration change cut the database connection pool from 200 to 20. "
        "Nothing in the deploy pipeline checks the size of the pool.",
        "Resolution": "We rolled back the change, and payments recovered within five minutes.",
        "Actions": "- Make the deploy pipeline reject a pool of under 100 connections (Ana Reyes, 12 May).",
    }
    titles = {"Cause": "Root cause", "Actions": "Action items"}
    parts = (f"## {titles.get(name, name)}\n\n{text}\n" for name, text in (sound | sections).items())
    return "# Checkout outage on 4 May\n\n" + "\n".join(parts)
