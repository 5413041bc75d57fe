"""Which decision kind instinct practises next."""

from citysim_app.minds.learning.fitting import FEWEST_LESSONS, Learner
from citysim_app.minds.running import scope
from citysim_app.world.decisions import questions
from citysim_app.world.residents import field_levels
from citysim_app.world.state.world import World

COMMONEST_KINDS = ("next_activity", "plan")
LESSONS_PER_OPTION, LEAST_LESSONS, LEAST_IF_RARE = 8, 40, 16
# Pairs of facets only pay from about this many.
LEAST_WITH_PAIRS = 90
# A story can bring any choice close, however clear it is for the ordinary news of practice.
LEAST_WITH_STORIES = 90
LESSONS_PER_FIELD_LEVEL = 2
# Beyond the least: ten lessons for each percent of first choices missed. More than this adds nothing.
LESSONS_PER_DOUBT, MOST_LESSONS = 1000, 200


class Syllabus:
    """First enough for a policy of every kind, then the least for each, then more where instinct errs."""

    def __init__(self, learner: Learner) -> None:
        self._learner = learner
        self._begun: dict[str, int] = {}

    def _count(self, name: str) -> int:
        return max(len(self._learner.lessons[name]), self._begun.get(name, 0))

    def has_untaught(self, world: World) -> bool:
        return any(self._count(name) < FEWEST_LESSONS for name in scope.kinds(world))

    def _place_in_line(self, world: World, name: str, basics_only: bool) -> tuple[int, float] | None:
        kind, count = questions.KINDS[name], self._count(name)
        options = len(kind.wording(world))
        if count < FEWEST_LESSONS:
            return kind.rare - (name in COMMONEST_KINDS) - 1, count
        if count < options:
            return 1, count / options
        if basics_only:
            return None
        least = LEAST_IF_RARE if kind.rare else max(LESSONS_PER_OPTION * options, LEAST_LESSONS)
        least = max(least, LEAST_WITH_PAIRS * any(facet.pairs for facet in kind.facets))
        least = max(least, LEAST_WITH_STORIES * bool(kind.hunch))
        if kind.options_of:
            # A lesson is of one situation and its few options, so each must have had its turn.
            least = max(len(facet.words(world)) for facet in kind.facets)
        least += min(field_levels.feature_count(world) * LESSONS_PER_FIELD_LEVEL, MOST_LESSONS)
        if count < least:
            return 2, count / least
        doubt = self._learner.doubt(world, name)
        # Squared, so that the weakest kinds are brought up before the fair ones are polished.
        return (3, count / doubt**2) if count < min(LESSONS_PER_DOUBT * doubt, MOST_LESSONS) else None

    def next_lesson(self, world: World, basics_only: bool) -> tuple[str, int] | None:
        """A kind, and the lesson's number in it. None once there is nothing left to practise."""
        places = [(self._place_in_line(world, name, basics_only), name) for name in scope.kinds(world)]
        if not (waiting := [(place, name) for place, name in places if place]):
            return None
        name = min(waiting)[1]
        self._begun[name] = self._count(name) + 1
        return name, self._begun[name]
