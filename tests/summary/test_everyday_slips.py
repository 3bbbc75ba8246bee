import pytest

from storylint.checker import check_text

TITLE = "How Acme Logistics fixed late deliveries"
BODY = """## Background

Acme Logistics is a freight company based in Leeds. It employs 450 people and delivers 8,200 parcels a day. By 2017 its
dispatch system was failing. Some 48% of deliveries missed their slot, and refunds were costing $5 million a year.
"We were losing customers every week," says John Smith, head of operations at Acme.

## What we did

We started work in May 2018. Our team replaced the old scheduler with a service built on Kafka and PostgreSQL.
Maria Lopez, our lead engineer, trained 35 dispatchers. The switch itself took three days, and finished on Tuesday
14 August 2018.

## Results

Late deliveries fell by 40%. Throughput at the Leeds depot tripled. Acme now saves £370,000 a year on overtime.
Planning a route takes 5 minutes instead of two hours. Customer satisfaction rose from 61% to 89%.
"""
LAYOUTS = [
    "---\nstorylint: case-study\n---\n# {title}\n\n## Summary\n\n{summary}\n\n{body}",
    "---\nstorylint: case-study\n---\n# {title}\n\n## TL;DR\n\n- {summary}\n\n{body}",
    "---\nstorylint: case-study\ntitle: {title}\ndescription: >\n  {summary}\n---\n{body}",
]


def warnings(layout, summary):
    text = layout.format(title=TITLE, summary=summary, body=BODY)
    found = [f for f in check_text(text).findings if f.rule.startswith("coverage/") and f.severity == "warning"]
    return [(text[f.start : f.end], f.fixes()[0].edits[0].text) for f in found]


@pytest.mark.parametrize(
    ("summary", "wrong", "right"),
    [
        ("Acme saw a 70% drop in late deliveries.", "70%", "40%"),
        ("Acme was losing $5 billion a year.", "$5 billion", "$5 million"),
        ("The firm saves $370,000 a year.", "$370,000", "£370,000"),
        ("Acme has 540 staff.", "540", "450"),
        ("Throughput doubled.", "doubled", "tripled"),
        ("We moved them over in just three weeks.", "three weeks", "three days"),
        ("In 2019 we rebuilt dispatch for Acme Logistics.", "2019", "2018"),
        ("The project began in March.", "March", "May"),
        ("It went live on Thursday 14 August.", "Thursday", "Tuesday"),
        ("Northwind Traders had a failing dispatch system.", "Northwind Traders", "Acme Logistics"),
        ("Acne Logistics cut late deliveries by 40%.", "Acne Logistics", "Acme Logistics"),
        ("We helped Acme Logistics in Manchester to deliver on time.", "Manchester", "Leeds"),
        ("Acme Logistics, a Bristol freight firm, cut late deliveries.", "Bristol", "Leeds"),
        ("Joan Smith called it a success.", "Joan Smith", "John Smith"),
        ('"It changed everything," says Peter Jones.', "Peter Jones", "John Smith"),
        ("The new system runs on Kafka and MySQL.", "MySQL", "PostgreSQL"),
    ],
)
def test_a_slip_is_caught_wherever_the_summary_stands(summary, wrong, right):
    for layout in LAYOUTS:
        assert warnings(layout, summary) == [(wrong, right)]


@pytest.mark.parametrize("client", ["Globex", "Acne"])
def test_a_wrong_client_is_caught_where_it_opens_the_sentence(client):
    for layout in LAYOUTS:
        [(wrong, right)] = warnings(layout, f"{client} cut late deliveries by 40%.")
        assert (wrong, right.removesuffix(" Logistics")) == (client, "Acme")


@pytest.mark.parametrize(
    "summary",
    [
        "Nearly half of deliveries were late.",
        "Acme saves over £350,000 a year.",
        "Acme delivers about 8,000 parcels a day.",
        "Throughput more than doubled.",
        "Throughput rose by 200%.",
        "Satisfaction rose by 28 percentage points.",
        "Planning a route takes 96% less time.",
        "Route planning takes under ten minutes.",
        "The project took three months.",
        "Founded in 2015, Acme Logistics delivers parcels.",
        "We helped Acme, a Yorkshire freight firm.",
        "Acme, one of the largest carriers in England, cut late deliveries.",
        "Brightside Consulting helped Acme cut late deliveries by 40%.",
        "We used Kafka, PostgreSQL and Grafana.",
        "Overtime fell sharply. Technology helped.",
    ],
)
def test_rounding_bounds_sums_and_new_facts_are_no_slip(summary):
    for layout in LAYOUTS:
        assert not warnings(layout, summary)


def test_a_share_beside_a_verb_of_change_does_not_excuse_another_sum(finished_story):
    """£600,000 before a fall of "one in six" would be £720,000."""
    findings = check_text(finished_story.replace("losing £600,000", "losing £700,000")).findings
    assert [(f.family, f.fixes()[0].edits[0].text) for f in findings] == [("coverage", "£600,000")]
