"""`storylint compare` on two files: what a revision improved."""

from collections import Counter

from storylint.checker import Report
from storylint.cli.output import print_json, print_table, printable
from storylint.views.figures import FIGURES, all_figures
from storylint.views.wording import split_message


def _change(name: str, initial: float | None, final: float | None) -> str | None:
    if initial is None or final is None:
        return None
    if round(initial, 2) == round(final, 2):
        return "same"
    if name not in FIGURES:
        return "more" if final > initial else "less"
    return "better" if (final > initial) == FIGURES[name].is_higher_better else "worse"


def write_revision(initial: Report, final: Report, form: str) -> None:
    before, after = (all_figures(report.analysis) if report.analysis else {} for report in (initial, final))
    rows = [(name, before[name], after[name], _change(name, before[name], after[name])) for name in after]
    was, now = (Counter((f.rule, f.message) for f in report.findings) for report in (initial, final))
    findings = {
        "resolved": [*(was - now).elements()],
        "remaining": [*(was & now).elements()],
        "new": [*(now - was).elements()],
    }
    if form == "json":
        metrics = [dict(zip(("metric", "initial", "final", "change"), row, strict=True)) for row in rows]
        listed = {key: [{"rule": rule, "message": text} for rule, text in found] for key, found in findings.items()}
        print_json({"version": 1, "profile": final.profile_name, "metrics": metrics, **listed})
        return
    print(printable(f"Both are judged as {final.profile_name}."), end="\n\n")
    named = ([FIGURES[name].name if name in FIGURES else name, *cells] for name, *cells in rows)
    print_table(["Metric", "Initial", "Final", "Change"], named)
    for key, found in findings.items():
        if found:
            print(
                f"\n{key.capitalize()}:",
                *(printable(f"{rule}: {split_message(text)[0]}") for rule, text in found),
                sep="\n  ",
            )
