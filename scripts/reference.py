"""`dev.py rules`: writes what derives from the rules' declarations. It runs in the checkout's environment."""

import re
from pathlib import Path
from textwrap import shorten

from scripts.shell import CLIENT, ROOT
from storylint import Finding, check_text
from storylint.profile.guide import load_guide
from storylint.rules import DECLARED
from storylint.rules.rule import Rule
from storylint.settings.layer import FAMILIES

PAGE, SCHEMA = ROOT / "docs" / "rules.md", CLIENT / "schemas" / "storylint.schema.json"
# The wheel and the extension ship this page alone, so it says for itself how to overrule a rule.
OPENING = """\
<!-- `python3 dev.py rules` writes this page from the files in server/storylint/rules/. -->

# Rules

Look up a finding here by the name that Storylint shows beside it. Each rule has an example, with the message that
Storylint gives for it.

A **warning** should be mended before you publish: the draft is not ready until it is, and `storylint check` fails. An
**info** is worth a look, and a **hint** is a suggestion. The table gives each rule's highest severity.

If you disagree with one finding, choose **Ignore this** among its fixes. To soften a rule or turn it off, name it in
`storylint.toml` ([Settings](settings.md) has more):

```toml
[severity]
"reader/acronym" = "hint"
readability = "off"
```

| rule | severity | in | marks |
| --- | --- | --- | --- |
"""
TEXTS = {
    "prose": "any prose",
    "profile": "any story",
    "telling": "any story",
    "plot": "any story",
    "success": "case studies",
    "repair": "incident reports",
}


def findings(rule: Rule, draft: str) -> list[Finding]:
    """What the rule says of a draft, under the first bundled profile that it suits."""
    report = check_text(draft, profile=load_guide("incident" if rule.suits == "repair" else "story").profile)
    if report.notices:
        raise RuntimeError(f"An example of {rule.name} was not checked in full: {report.notices}")
    return [finding for finding in report.findings if f"{finding.rule}/".startswith(f"{rule.name}/")]


def _fenced(draft: str) -> str:
    return f"```markdown\n{draft.strip()}\n```"


def _quoted(finding: Finding, draft: str) -> str:
    marked = draft[finding.start : finding.end]
    place = "" if marked == draft.strip() else f" on “{shorten(marked, 48, placeholder='…')}”"
    fixes = [f"Fix: {fix.title}" for fix in finding.fixes()]
    lines = [f"**{finding.severity.capitalize()}**{place} (`{finding.rule}`)", finding.message, *fixes]
    return "\\\n".join(f"> {line}" for line in lines)


def _section(rule: Rule) -> str:
    said = (_quoted(finding, rule.failing) for finding in findings(rule, rule.failing))
    example = (_fenced(rule.failing), *said, "It leaves this alone:", _fenced(rule.passing))
    return "\n" + "\n\n".join((f"## {rule.name}", rule.line, *example, rule.about.strip())) + "\n"


def _row(rule: Rule) -> str:
    return f"| [`{rule.name}`](#{rule.anchor}) | {rule.severity} | {TEXTS[rule.suits]} | {rule.line} |\n"


def derived() -> dict[Path, str]:
    families = [rule.family for rule in DECLARED.values()]
    rules = sorted(DECLARED.values(), key=lambda rule: families.index(rule.family))
    schema = re.sub(r'(?<="pattern": "\^\()[^)]*', "|".join(FAMILIES), SCHEMA.read_text("utf-8"))
    return {PAGE: OPENING + "".join(map(_row, rules)) + "".join(map(_section, rules)), SCHEMA: schema}


if __name__ == "__main__":
    for path, text in derived().items():
        path.write_text(text, "utf-8", newline="\n")
