import pytest

from storylint.document import parse
from storylint.story.prose import why_not_prose

LOGS = [
    "2024-01-01T10:00:00Z ERROR upstream timed out\n2024-01-01T10:00:01Z WARN Retrying now.",
    "\n".join(f"2024-03-03 09:14:0{second} ERROR worker failed to connect, retrying." for second in range(3)),
    "Mar  3 09:14:02 web01 sshd[123]: Failed password for root",
    "[2024-03-03 09:14:02,123] WARN Connection failed. Broker may not be available. (org.apache.kafka.Client)",
    "2024/03/03 09:14:02 [error] 12#12: *1 upstream timed out while reading",
    '10.0.0.1 - - [03/Mar/2024:09:14:02 +0000] "GET /cart HTTP/1.1" 503 12',
    'time="2024-03-03T09:14:02Z" level=error msg="The pool is empty."',
    '{"level": "error", "msg": "The pool is empty."}',
    "E0303 09:14:02.123456 1 reflector.go:138] Failed to watch pods",
    "1709457242.123 error dial tcp 10.0.0.1:5432: i/o timeout",
    'Traceback (most recent call last):\n  File "a.py", line 3, in main\n    total()\nKeyError: price',
    "java.lang.NullPointerException: price\n\tat com.acme.Cart.total(Cart.java:42)\n\t... 12 more",
    'ERROR: relation "price" does not exist\nLINE 1: select a from price',
    "$ kubectl get pods\nNAME    READY   STATUS\nweb-1   0/1     Pending",
]


def texts(text, syntax="markdown"):
    return [sentence.text for sentence in parse(text, syntax).sentences]


def verdict(text):
    return why_not_prose(text, parse(text, "markdown").sentences)


@pytest.mark.parametrize("syntax", ["markdown", "plaintext"])
@pytest.mark.parametrize("gap", ["\n", "\n\n", "\r\n"])
@pytest.mark.parametrize("log", LOGS)
def test_a_pasted_log_is_not_prose(log, gap, syntax):
    text = gap.join(["We saw this:", log, "We then restarted it."])
    assert texts(text, syntax) == ["We saw this:", "We then restarted it."]


@pytest.mark.parametrize(
    "lines",
    [
        ["09:14:02 We were paged.", "09:15:00 Ann joined the call."],
        ["2024-03-03 09:14 UTC Alert fires", "2024-03-03 09:20 UTC Ann rolls back"],
        ["09:14:02 ERROR rate doubled."],
    ],
)
def test_a_timeline_is_not_a_log(lines):
    assert texts("\n".join(lines)) == lines


@pytest.mark.parametrize("wrapping", ["```text\n{}```", "~~~\n{}~~~", "{}", "<pre>\n{}</pre>"])
def test_a_report_that_quotes_a_long_log_is_still_a_report(wrapping, incident_report):
    text = f"{incident_report}\n\n## Logs\n\n" + wrapping.format(f"{LOGS[0]}\n" * 200)
    assert verdict(text) is None
    assert texts(text) == texts(incident_report)


def test_a_log_alone_is_skipped():
    assert verdict("\n".join(LOGS[:5] * 3)) == "This looks like a log file, not prose."
