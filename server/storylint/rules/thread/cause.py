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
`thread/cause`, on the cause, with links to the actions that are offered: a warning where none comes near it, and
otherwise an info. The fix puts a prompt among them that names the cause. A cause that the resolution mends for good,
and a risk that is accepted in so many words, are left alone.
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
