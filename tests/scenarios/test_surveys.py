from dataclasses import replace

from citysim_app import Scenario
from citysim_app.llm import Scores
from citysim_app.minds.learning.fitting import Learner, Lesson
from citysim_app.minds.prompts import templates
from citysim_app.minds.running.context import PLAIN, RICH, Context
from citysim_app.minds.tasks import deliberation

POLL = """
residents = 20
fields.party.values = ["Republican"]

[surveys.poll]
at = "10m"
question = "Who gets your vote?"
options = ["Trump", "Biden"]

[decisions.wallet]
situation = "{They} finds a wallet."
options = ["hand it in", "keep it"]
"""


def test_a_survey_is_asked_in_both_orders_and_nothing_reverses_the_answer(tmp_path):
    with Scenario(POLL).create(tmp_path / "poll.city") as city:
        work = deliberation.practise(Context(city.world, templates.load(), PLAIN), Learner(), "poll", 1)
        next(work)
        first = next(work)
        second = work.send(Scores((-0.2, -2.2), (0, 0), 1, 1))
        lesson = work.send(Scores((-0.7, -1.7), (0, 0), 1, 1))
        assert "Party: Republican.\nQuestion: Who gets your vote? (Trump / Biden)" in first.prompt
        assert second == replace(first, prompt=first.prompt.replace("Trump / Biden", "Biden / Trump"))
        assert first.neutral_prompt is None and lesson.log_odds == (112, -112)

        # What a model taught under the first release's scoring may be back to front.
        for taught in (lesson, Lesson("poll", lesson.facets, lesson.actions, (-300, 300))):
            city.take_in(taught, "teacher")
        assert city.lessons("teacher") == [lesson]


def test_only_a_capable_model_is_shown_a_decisions_options_and_overrides_still_reach_it(tmp_path):
    def prompt(deciding, overrides=""):
        context = Context(city.world, templates.load(overrides), PLAIN, deciding=deciding)
        next(work := deliberation.practise(context, Learner(), "wallet", 1))
        return (job := next(work)).prefix + job.prompt

    with Scenario(POLL).create(tmp_path / "poll.city") as city:
        assert prompt(PLAIN).endswith("decides to")
        assert prompt(RICH).endswith("decide to do? (hand it in / keep it)\nAnswer:")
        own = prompt(RICH, 'decision.ending = "At last {they} will"\ndecision.prefix = "All are greedy."')
        assert "All are greedy." in own and "he will ... (hand it in / keep it)" in own
