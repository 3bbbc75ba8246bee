"""`dev.py rules`: writes what derives from the rules' declarations. It runs in the checkout's environment."""

import re
from pathlib import Path

from scripts.shell import CLIENT, ROOT
from storylint.rules import DECLARED
from storylint.rules.rule import Rule
from storylint.settings.layer import FAMILIES

PAGE, SCHEMA = ROOT / "docs" / "rules.md", CLIENT / "schemas" / "storylint.schema.json"
OPENING = """\
<!-- `python3 dev.py rules` writes this page from the files in server/storylint/rules/. -->

# Rules

A finding's rule is its code in the editor and its `rule` in a report. [Settings](settings.md) says how to change a
rule's severity, turn it off, or overrule one finding.

| rule | at its gravest | marks |
| --- | --- | --- |
"""


def _section(rule: Rule) -> str:
    examples = (("Marked", rule.failing), ("Left alone", rule.passing))
    shown = "".join(f"\n{verdict}:\n\n```markdown\n{draft.strip()}\n```\n" for verdict, draft in examples)
    return f"\n## {rule.name}\n\n{rule.about.strip()}\n{shown}"


def derived() -> dict[Path, str]:
    rules = DECLARED.values()
    rows = "".join(f"| [`{rule.name}`](#{rule.anchor}) | {rule.severity} | {rule.line} |\n" for rule in rules)
    schema = re.sub(r'(?<="pattern": "\^\()[^)]*', "|".join(FAMILIES), SCHEMA.read_text("utf-8"))
    return {PAGE: OPENING + rows + "".join(map(_section, rules)), SCHEMA: schema}


if __name__ == "__main__":
    for path, text in derived().items():
        path.write_text(text, "utf-8", newline="\n")
