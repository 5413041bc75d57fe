"""From a model's log-odds to probabilities. `benchmarks.studies.surveys` fits both constants.

What differs between respondents is the best of what a model knows. A lean that all of them share is often
only its taste for a phrase, such as the middle of a scale, unless it is strong.
"""

import numpy as np

from citysim_app.world.core.arrays import Array

# Divides each respondent's difference from the average respondent.
TEMPERATURE = 0.8
# In squared nats, for the third option and again for the fourth: the shared lean that is half believed.
# More would fit a little better, but a plain answer, 4 nats ahead for everyone, would fall below 90%.
DOUBT = 6.0


def softmax(nats: Array) -> Array:
    odds = np.exp(nats - nats.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)


def distance(one: Array, other: Array) -> Array:
    """Total variation: the share of answers that would have to change."""
    return np.abs(one - other).sum(axis=-1) / 2


def believed(lean: Array, doubt: float = DOUBT) -> float:
    """The share of a lean that is kept."""
    return 1 / (1 + (doubt * min(len(lean) - 2, 2) / (float(lean @ lean) + 1e-12)) ** 2)


def probabilities(
    nats: Array, lean: Array | None = None, temperature: float = TEMPERATURE, doubt: float = DOUBT
) -> Array:
    """Rows are respondents, and are centred on zero. `lean` is by default their mean."""
    lean = nats.mean(axis=0) if lean is None else lean
    return softmax(believed(lean, doubt) * lean + (nats - lean) / temperature)
