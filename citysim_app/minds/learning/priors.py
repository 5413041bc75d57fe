"""What instinct takes for granted before any lesson: which features are likely to count alike."""

import numpy as np

from citysim_app.world.core.arrays import Array
from citysim_app.world.decisions import facets, instinct
from citysim_app.world.state.world import World

RIDGE = 0.7
# Correlations. A trait is the same word whether it is someone's first or second.
SAME_TRAIT, SAME_SEX, SAME_AGE = 0.8, 0.45, 0.45
# Variances, where an ordinary feature's is 1. Feature 0 is all but free.
PAIR_VARIANCE, CONSTANT_VARIANCE = 0.3, 700


def penalty(world: World, own: tuple[facets.Facet, ...]) -> Array:
    """For a regression on the features of a kind with these facets."""
    listed = facets.with_fields(world, own)
    first = instinct.first_features(world, listed)
    spans = {facet: slice(start, end) for facet, start, end in zip(listed, first, first[1:], strict=False)}
    covariance = np.eye(first[-1])
    covariance[0, 0] = CONSTANT_VARIANCE
    for facet, span in spans.items():
        if facet.pairs:
            covariance[span, span] *= PAIR_VARIANCE
    if person := spans.get(facets.PERSON):
        age, sex = np.divmod(np.arange(person.stop - person.start), 2)
        covariance[person, person] *= 1 - SAME_SEX - SAME_AGE
        covariance[person, person] += SAME_SEX * (sex[:, None] == sex) + SAME_AGE * (age[:, None] == age)
    if (one := spans.get(facets.TRAIT)) and (other := spans.get(facets.SECOND_TRAIT)):
        covariance[one, other] = covariance[other, one] = SAME_TRAIT * covariance[one, one]
    return RIDGE * np.linalg.inv(covariance)
