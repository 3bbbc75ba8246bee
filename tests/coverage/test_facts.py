import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from storylint.coverage.facts import match_facts, shared_parts


def rows(table):
    return [tuple(cell.strip() for cell in line.split("|")) for line in table.strip().splitlines()]


KEPT = """
12-03-2019 | It began on 12 March 2019.
12-03-2019 | It began on March 12th, 2019.
12-03-2019 | It began in March 2019.
2019-03-12 | It began on the twelfth of March.
03/12/2019 | It began on Mar. 12, 2019.
Q3 2021 | It shipped in the third quarter of 2021.
March 2019 | It shipped in March.
2018 | It shipped on 2018-06-01T10:00Z.
spring 2020 | It shipped in the spring of 2020.
14:30 UTC | Alerts fired at 2:30 p.m. UTC.
40% faster | Builds are forty per cent faster.
40% faster | They cut build time by 40 percent.
48% | Nearly half of the orders failed.
66% | Two-thirds of the orders failed.
50% cost reduction | Costs were halved.
$5 million | It saved five million dollars.
$5 million a year | It saves $5M annually.
£1,200,000 | It cost £1.2m.
$1,234,567 | It cost $1.2 million.
90 minutes | It was down for an hour and a half.
90 minutes | It was down for 1h30m.
two weeks | It took 14 days.
six months | The six-month project is over.
1,180 stores | More than 1,000 stores took part.
205 nodes | They run two hundred and five nodes.
3x throughput | Throughput tripled.
2 TB | They moved 2,000 gigabytes.
12 minutes | Builds fell from 40 to 12 minutes.
40 minutes | Builds fell from 40 to 12 minutes.
Barack Obama | Obama spoke first.
Barack Obama | Yesterday Obama spoke.
John Smith | The police held J. Smith.
John Smith | The police held John S. overnight.
John Smith | The police held Mr Smith.
Dr. Priya Raman | Priya led the work.
Christopher Lee | Chris Lee led the work.
Edgaras Apšega | It was Apsega's idea.
Mary O’Brien | O'Brien agreed.
Northwind Traders Ltd | Northwind moved first.
Harbor Bank | harbor bank moved first .
United States | It opened in the U.S. last year.
US | It opened in the United States.
UK | It opened in Britain.
Amazon Web Services | They moved to AWS.
NHS | The National Health Service bought it.
Bank of England | The BoE objected.
Leeds, England | It happened in Leeds.
Netherlands | A Dutch court agreed.
PostgreSQL | They chose Postgres.
Apache Kafka | They chose Kafka.
eu-west-1 | Only eu-west-1 failed.
stabbing | He was stabbed twice.
Stabbing | He stabbed her.
shooting | She was shot.
theft | He stole the van.
kitchen knife | He had a knife.
legacy billing system | The old billing platform was slow.
expired TLS certificate | A certificate had expired.
data centre | The datacenter flooded.
failover | The fail-over worked.
query optimisation | They optimized the queries.
reduce costs | The aim was to cut costs.
no data loss | No data was lost.
no downtime | They moved with zero downtime.
memory leak | The service was leaking memory.
first-degree murder | He was convicted of murder in the first degree.
"""
CHANGED = """
2018 | It shipped in 2019.
12-03-2019 | It began on 3 December 2019.
12-03-2019 | In 2019 it began, on 14 March 2019.
March 2019 | It shipped in May 2019.
Q3 2021 | It shipped in Q1 2021.
14:30 | Alerts fired at 4:30 pm.
40% faster | Builds are 70% faster.
40% faster | Builds are 42% faster.
40% faster | Builds are 40% slower.
40% faster | Builds are 70% faster and hosting is 40% cheaper.
48% | More than half of the orders failed.
$5 million | It saved $5 billion.
$5 million | It saved €5 million.
six months | It took six weeks.
12 engineers | It took 21 engineers.
John Smith | Joan Smith was held. Smith denied it.
John Smith | The police held John Baker.
John Smith | The police held K. Smith.
Daniel Ortiz | Daniela Ortiz led it.
Harbor Bank | Summit Bank moved first.
Austria | It opened in Australia.
South Korea | It opened in North Korea.
York | It opened in New York.
eu-west-1 | Only eu-west-2 failed.
PostgreSQL 14 | They chose PostgreSQL 12.
version 1.2.3 | They shipped version 1.2.4.
memory leak | It was a data leak.
first-degree murder | It was second-degree murder.
reduce costs | Costs rose.
data loss | There was no data loss.
no data loss | Some data was lost.
Kafka | They did not use Kafka.
"""
MISSING = """
2018 | It shipped late.
40% faster | Builds are faster.
cut costs by 40% | 40% of users agreed.
12 engineers | It took 12 months.
12 engineers | It has 12 stores.
US | They told us.
Go | They had to go.
Harbor Bank | The bank moved first.
Leeds City Council | It happened in Leeds.
New York | It opened in York.
Kafka upgrade | The upgrade went well.
manual data entry | The data was fine.
billing system | The system was slow.
stabbing | The stable was empty.
Leeds |
"""


@pytest.mark.parametrize(
    ("label", "text", "status"),
    [
        (*row, status)
        for status, table in {"kept": KEPT, "changed": CHANGED, "missing": MISSING}.items()
        for row in rows(table)
    ],
)
def test_status(label, text, status):
    match = match_facts(label, text)
    assert (match.status, match.score) == (status, 100 * (status == "kept"))


def test_a_match_quotes_the_words_that_keep_or_change_the_label():
    assert match_facts("12-03-2019", "It began on 12 March 2019, late.").text == "12 March 2019"
    assert match_facts("John Smith", "They held Joan Smith there.").text == "Joan Smith"


def test_a_statement_is_not_kept_by_what_it_shares_with_the_others():
    labels = ["The Leeds depot flooded.", "The Leeds depot reopened.", "The Leeds depot employs drivers."]
    shared = shared_parts(labels)
    statuses = [match_facts(label, "Floods hit the depot in Leeds.", shared).status for label in labels]
    assert statuses == ["kept", "missing", "missing"]


PIECES = "1 12 2019 0 , . : - / % $ m May half an hour and a to one third not İ ſ ß K ² ٣ é J. US pm v 1st hundred"
TEXTS = st.lists(st.sampled_from([*PIECES.split(), *"     "]), max_size=12).map("".join) | st.text(max_size=20)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(TEXTS, TEXTS)
def test_any_text_can_be_matched(label, text):
    match = match_facts(label, text)
    assert (0 < match.score <= 100) == (match.status == "kept")
