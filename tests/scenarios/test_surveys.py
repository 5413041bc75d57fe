from dataclasses import replace

from citysim_app import Scenario
from citysim_app.llm import Scores
from citysim_app.minds.learning.fitting import Learner, Lesson
from citysim_app.minds.prompts import templates
from citysim_app.minds.running.context import PLAIN, Context
from citysim_app.minds.tasks import deliberation

POLL = """
residents = 20
fields.party.values = ["Republican"]

[surveys.poll]
at = "10m"
question = "Who gets your vote?"
options = ["Trump", "Biden"]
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
        assert first.neutral_prompt is None and lesson.log_odds == (75, -75)

        # What a model taught under the first release's scoring may be back to front.
        for taught in (lesson, Lesson("poll", lesson.facets, lesson.actions, (-300, 300))):
            city.take_in(taught, "teacher")
        assert city.lessons("teacher") == [lesson]
