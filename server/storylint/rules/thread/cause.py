"""`thread/cause`: the cause, when no action would stop it happening again."""

from collections.abc import Iterator

from storylint.rules.finding import Finding
from storylint.rules.loose_ends import loose_end
from storylint.rules.rule import Rule
from storylint.story.analysis import Analysis

NAME = "thread/cause"
_MESSAGE = (
    "No action seems to stop this cause from doing it again. Add one that would, or say that you accept the risk."
)


def check(analysis: Analysis) -> Iterator[Finding]:
    yield from loose_end(analysis, NAME, _MESSAGE, "This action is about something else.", "what will prevent")


RULE = Rule(
    name=NAME,
    severity="warning",
    line="No action would stop the cause from happening again.",
    about="""\
The finding marks the cause, and links to the actions that the report does offer. It is a warning if none of them comes
near the cause, and otherwise an info. The fix adds a prompt among the actions that names the cause.

A cause is left alone if the resolution mends it for good, or if you say that you accept the risk.
""",
    failing="""\
Checkout failed for 3,200 customers for 47 minutes.
The cause was a certificate that expired, because nothing renews it.
We installed a new one by hand, and payments recovered.
We will write a template for status page updates by 12 May.
Ana will build a tool for bulk refunds by 19 May.
""",
    passing="""\
Checkout failed for 3,200 customers for 47 minutes.
The cause was a certificate that expired, because nothing renews it.
We installed a new one by hand, and payments recovered.
We will write a template for status page updates by 12 May.
Ana will make the certificate renew automatically by 19 May.
""",
    check=check,
    suits="repair",
    priority=21,
    needs_heads=True,
    yields_to=("blame/human-error", "blame/person"),
)
