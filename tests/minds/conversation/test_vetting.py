"""With the real encoder and checker."""

import pytest

from citysim_app.llm import CheckJob, EmbedJob
from citysim_app.minds.conversation import vetting
from citysim_app.minds.conversation.knowledge.own_life import Knowledge
from citysim_app.minds.running.context import RICH
from citysim_app.minds.running.work import Encode

FIRE = "I saw Copper Kettle Cafe on fire."


@pytest.fixture
def checked(tiny):
    def run(work):
        answer = None
        try:
            while True:
                job = work.send(answer)
                assert isinstance(job, CheckJob | Encode)
                service = tiny._checker() if isinstance(job, CheckJob) else tiny._encoder()
                answer = service.submit(job if isinstance(job, CheckJob) else EmbedJob(job.texts), 0).result(
                    1800
                )
        except StopIteration as finished:
            return finished.value

    return run


@pytest.mark.parametrize(
    ("said", "way", "facts", "text", "kept"),
    [
        ("How did you hear?", "facts", FIRE, "I saw it on the news.", ""),
        ("What happened?", "facts", FIRE, "I saw the cafe on fire. It was a terrible shame.", None),
        (
            "What happened?",
            "facts",
            FIRE,
            "I saw the cafe on fire. My aunt works there.",
            "I saw the cafe on fire.",
        ),
        ("What happened?", "facts", FIRE, "I don't know anything about that.", ""),
        (
            "Who is Ida?",
            "facts",
            "I do not know Ida.",
            "I don't know Ida, but she is a regular at the gym.",
            "I don't know Ida.",
        ),
        ("Favourite food?", "facts", "My favourite food is stew.", "Stew, huh? That sounds delicious.", ""),
        ("Anyone hurt?", "cannot_say", "", "Two people were treated for burns.", ""),
        ("Did they catch the thief?", "unknown", "", "No, sir.", ""),
        ("Any luck?", "facts", "Maria gave me $20.", "I gave Maria $20.", ""),
        ("More?", "no_more", "", "The library is holding a book fair soon.", ""),
        ("Ida is in debt.", "telling_taken", "", "Really? I didn't know that. That's a shock.", None),
        ("Ida is in debt.", "telling_taken", "", "That can't be true.", ""),
        ("Hello.", "greeting", "", "No worries, {name}.", ""),
    ],
)
def test_a_capable_voice_may_add_a_feeling_but_no_fact(checked, context, said, way, facts, text, kept):
    context.richness, known = RICH, Knowledge(context.world, int(context.world.adults[0]))
    text = text.format(name=known.who.given_name)
    assert checked(vetting.sound_part(context, known, said, way, facts, text)) == (
        text if kept is None else kept
    )


def test_an_answer_in_other_words_must_still_share_the_view(checked):
    assert checked(vetting.shares_the_view("It suits me just fine.", "I think the gym does a person good."))
    assert not checked(vetting.shares_the_view("I love it.", "I think the market is a poor place to shop."))
