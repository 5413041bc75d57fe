"""Which lines of a chat are kept, with canned words in place of a model."""

import re

import pytest

from citysim_app.minds.tasks import speech
from citysim_app.world.commands import CoinExpression
from citysim_app.world.commands.model import Say
from citysim_app.world.views.resident import Resident
from tests.minds.prompts.test_prompts import only, play

NEWS = {"news": "The bakery is giving away free buns today."}
TOLD = "Have you heard? The bakery is giving away free buns today."
TASK, ASKED = {"task": "move some furniture"}, "Could you help me move some furniture, {other}?"
WON = {"news": "The bakers won against the teachers."}
SAFE = {"news": "The well water is not safe."}
PARK = {"topic": "the park"}


@pytest.mark.parametrize(
    ("scene", "facts", "opening", "reply", "kept"),
    [
        ("news", NEWS, TOLD, "I had no idea.", 2),
        ("news", NEWS, "And today the bakery is giving away free buns.", "I had no idea.", 0),
        ("news", NEWS, "News for {other}: the bakery is giving away free buns today.", "Oh really?", 0),
        ("news", NEWS, TOLD, "Good news! The bakery is giving away free buns today.", 1),
        ("news", NEWS, TOLD, "I know! I heard about it.", 1),
        ("news", WON, "I hear that the bakers won against the teachers.", "The bakers won? Really!", 2),
        ("news", WON, "I hear that the teachers won against the bakers.", "Really, thanks!", 0),
        ("news", WON, "I hear that the bakers lost against the teachers.", "Really, thanks!", 0),
        ("news", WON, "I hear the bakers never won against the teachers.", "Really, thanks!", 0),
        ("news", WON, "I hear that the bakers won against the teachers.", "The teachers won? Really!", 1),
        ("news", SAFE, "Have you heard? The well water is safe.", "Really, thanks!", 0),
        ("news", SAFE, "Listen, the well water isn't safe.", "The water is safe? Really!", 1),
        ("refuses", TASK, ASKED, "Sorry, I cannot.", 2),
        ("refuses", TASK, ASKED, "I will help you.", 1),
        ("refuses", TASK, "I will help move some furniture.", "Sorry, I cannot.", 0),
        ("bargains", TASK, ASKED, "I will help you.", 1),
        ("only_opener_likes", PARK, "I like the park.", "I do not like the park.", 2),
        ("only_opener_likes", PARK, "I like the park.", "You do not like the park.", 1),
        ("only_opener_dislikes", PARK, "I dislike the park.", "So true. The park is lovely.", 1),
        ("both_like", PARK, "I like the park. It is so green.", "I agree.", 2),
        ("both_like", PARK, "I like the park. My uncle built tall swings and red slides.", "I agree.", 0),
        ("only_opener_likes", PARK, "I like the park.", "I do not. It is too noisy.", 2),
    ],
)
def test_a_line_that_does_not_fit_its_scene_is_dropped(context, scene, facts, opening, reply, kept):
    one, other = Resident(context.world, 0), Resident(context.world, 1)
    lines = [opening.format(other=other.given_name), reply]
    work = speech.as_agents(context, 0, [speech.Exchange(one, other, scene, scene, facts)])
    texts = [lines[0]] * 3 if kept == 0 else lines
    assert [said.text for said in only(Say, play(work, *texts)[0])] == lines[:kept]


def test_every_example_passes_the_checks_of_its_scene(context):
    talk = context.frames.talk
    for scene in talk.scenes.values():
        for number, line in enumerate(re.findall(r': "(.+)"', scene.examples)):
            check = talk.checks.get(scene.reply if number % 2 else scene.opening)
            assert check is None or check.passes(re.findall(r"\w+", line.lower())), line


@pytest.mark.parametrize("write", [speech.as_agents, speech.as_script])
def test_each_speaker_begins_with_their_own_expression(context, write):
    one, other = Resident(context.world, 0), Resident(context.world, 1)
    CoinExpression(resident=0, text="zando").apply(context.world)
    CoinExpression(resident=1, text="brezzle", use="exclamation").apply(context.world)
    script = [f'{TOLD}"\n{other.given_name}: "I had no idea."']
    texts = script if write is speech.as_script else [TOLD, "I had no idea."]
    results = play(write(context, 0, [speech.Exchange(one, other, "news", "news", NEWS)]), *texts)[0]
    assert [said.text for said in only(Say, results)] == [f"Zando! {TOLD}", "Brezzle! I had no idea."]
