"""What the player is after with a line."""

from citysim_app.minds.conversation import sorting
from citysim_app.minds.running.work import Work

# A question about something in particular, which may never have happened.
EVENT = "event"
# Taking another question for one costs less than making up an answer to one.
LEAST_SHARE_OF_AN_EVENT = 0.3
LEAST_SHARE = 0.15


def _likeliest(shares: dict[str, float]) -> list[str]:
    if shares[EVENT] >= LEAST_SHARE_OF_AN_EVENT:
        shares[EVENT] += 1
    first, *others = sorted(shares, key=lambda label: -shares[label])
    return [first, *(label for label in others if shares[label] >= LEAST_SHARE)]


def of(*texts: str) -> Work[list[list[str]]]:
    """For each, the likeliest and any that come close."""
    return [_likeliest(each) for each in (yield from sorting.shares(sorting.INTENTS, texts))]
