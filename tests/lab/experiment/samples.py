import csv

GIFT = """
residents = 12
for = "6m"
seeds = 2
outcomes = ["cash"]
measures.cash = { value = "mean(savings)", every = "3m" }

[[conditions]]
name = "nothing"

[[conditions]]
name = "gift"
events = [{ at = "1m", who = "head", pay = 100 }]
"""


def rows(path, **wanted):
    with open(path, encoding="utf-8", newline="") as file:  # noqa: PTH123
        return [row for row in csv.DictReader(file) if wanted.items() <= row.items()]
