"""Small grant applications, each on its own topic and in three parts. Model-written."""

from random import Random

from storylint.model.encoder import load_model

CLASSES = ("Need", "Plan", "Budget")
TOPICS = [
    ("pensioners", "hot meals"),
    ("teenagers", "music lessons"),
    ("farmers", "flood warnings"),
    ("refugees", "legal advice"),
    ("carers", "respite breaks"),
    ("veterans", "job coaching"),
    ("toddlers", "picture books"),
    ("tenants", "damp surveys"),
    ("cyclists", "safe parking"),
    ("patients", "hospital transport"),
    ("students", "laptop loans"),
    ("fishermen", "safety training"),
    ("widows", "grief counselling"),
    ("prisoners", "reading classes"),
]
PARTS = [
    [
        "Too many {0} in our town go without {1}.",
        "The shortage of {1} has grown worse since the last centre closed.",
        "Local {0} told us that they feel forgotten.",
        "At present {0} wait for months, and many give up.",
        "Nobody else offers {1} within an hour's travel.",
        "The lack of {1} leaves {0} isolated and at risk.",
    ],
    [
        "We will recruit volunteers to bring {1} to {0}.",
        "Our team will run weekly sessions in the village hall.",
        "In the spring we will pilot {1} with a small group.",
        "A coordinator will visit {0} and arrange each booking.",
        "We will then extend the scheme to the nearby estates.",
        "Partners will refer {0} to us through a simple form.",
    ],
    [
        "We ask for £12,000 to pay for {1}.",
        "Salaries account for £7,500 of the total cost.",
        "Rent and insurance come to £2,000 a year.",
        "The cost for each of the {0} is about £40.",
        "The council has pledged £3,000 in matching funds.",
        "The rest of the budget, £900, covers equipment.",
    ],
]


def read(texts):
    return load_model(None).read_all(texts)


def model_id():
    return load_model(None).manifest.id


def applications():
    """Each one's readings and labels. The parts differ in length, so position alone does not give them away."""
    random, made = Random(1), []
    for topic in TOPICS:
        chosen = [random.sample(part, random.randint(2, 5)) for part in PARTS]
        labels = [label for label, part in enumerate(chosen) for _ in part]
        made.append((read([text.format(*topic) for part in chosen for text in part]), labels))
    return made
