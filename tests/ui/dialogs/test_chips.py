from types import SimpleNamespace

import pytest

from citysim_app.engine.city import City
from citysim_app.engine.settings import Settings
from citysim_app.engine.thinking import Thinking
from citysim_app.errors import CitySimError
from citysim_app.ui.dialogs.chips import draft as drafts
from citysim_app.ui.dialogs.chips.draft import Draft
from citysim_app.ui.dialogs.chips.parts import Parts
from citysim_app.ui.playing.play import Play
from citysim_app.ui.widgets.text_field import TextField
from citysim_app.world.rules.effect import Effect
from citysim_app.world.views import effects
from citysim_app.world.views.story import Story

FLEE, HIDE = Effect(kind="leave_town"), Effect(kind="stay_home")


class Typist:
    """With a reader that answers when it is told to."""

    def __init__(self, play):
        self.play, self.field, self.sent, self.tasks = play, TextField("", "", print), [], []
        play.thinking = SimpleNamespace(can_read=True, begin_reading=self._begin)
        self.draft = Draft(play, self.field, "news", self.sent.append)

    def _begin(self, city, text, verb, hearer):
        self.tasks.append(SimpleNamespace(done=False, error=None, asked=(text, verb)))
        return self.tasks[-1]

    def type(self, text):
        self.field.set(text)
        self.draft.update()

    def answer(self, *found, task=-1):
        self.tasks[task].value = tuple(effects.completed(self.play.world, each) for each in found)
        self.tasks[task].done = True
        self.draft.update()

    @property
    def kinds(self):
        return [chip.effect.kind for chip in self.draft.chips]


@pytest.fixture
def play(tmp_path, monkeypatch):
    monkeypatch.setattr(drafts, "PAUSE_SECONDS", 0)
    monkeypatch.setattr(drafts, "SHOWN_SECONDS", 0)
    with City.create(tmp_path / "town.city", residents=25) as city:
        yield Play(city, Thinking("none"), Settings())


def test_an_early_enter_waits_for_the_reading_of_these_words_and_this_verb(play):
    typist = Typist(play)
    typist.type("Run")
    typist.draft.submit()
    typist.type("Stay in")
    typist.answer(FLEE, task=0)
    assert (typist.kinds, typist.draft.will_send) == ([], False)
    typist.answer(FLEE)
    typist.draft.verb = "happen"
    typist.draft.submit()
    typist.draft.update()
    assert (typist.kinds, typist.tasks[-1].asked) == ([], ("Stay in", "happen"))
    typist.answer(HIDE)
    assert (typist.kinds, typist.sent) == (["stay_home"], [])
    typist.draft.update()
    assert [each.kind for each in typist.sent[0].effects] == ["stay_home"]
    assert not play.city.answers.labels


def test_edits_outlast_a_new_reading_and_become_a_label(play):
    typist = Typist(play)
    typist.type("Run")
    typist.answer(FLEE)
    typist.draft.put(0, HIDE)
    typist.type("Run on the bank")
    typist.draft.submit()
    typist.answer(Effect(kind="withdraw"))
    typist.draft.update()
    assert (typist.kinds, typist.draft.rival.effects[0].kind, typist.sent) == (["stay_home"], "withdraw", [])
    typist.draft.submit()
    (label,) = play.city.answers.labels
    assert label.prompt == "news: Run on the bank"
    assert "withdraw" in label.answer and "stay_home" in label.revision


def test_a_failed_reading_sends_nothing_by_itself(play):
    typist = Typist(play)
    typist.type("Run")
    typist.draft.submit()
    typist.tasks[0].error = CitySimError("It broke.")
    typist.draft.update()
    typist.draft.update()
    assert (typist.draft.failure, typist.sent) == ("It broke.", [])


@pytest.mark.parametrize("verb", ["happen", "whisper"])
def test_every_kind_can_be_made_from_the_choices_on_offer(play, verb):
    play.city.tell_news("Bread is free.", effects=[])
    for kind in effects.offered(play.world, verb):
        effect = Effect(kind=kind.kind)
        for name in [part.name for part in Parts(play, kind, effect, effect, "").listed()]:
            (part,) = (each for each in Parts(play, kind, effect, effect, "").listed() if each.name == name)
            choices = [Effect.model_validate(choice.effect.model_dump()) for choice in part.choices("")]
            if part.is_missing or (kind.kind, name) == ("shut", "place"):
                effect = choices[1 if name in ("other", "place") else 0]
        assert effects.completed(play.world, effect, verb).text


def test_with_no_model_a_player_makes_it_happen_and_finds_it_on_the_map(start):
    player = start(residents=25)
    play = player.play
    play.paused = True
    player.do("key", "n")
    player.press("It happens")
    player.type("Coffee costs a fortune\n")
    assert "Add an effect first" in player.words
    for name, typed in (("Add an effect", "prices"), ("place 0", "park")):
        player.press(name)
        player.type(f"{typed}\n")
    player.do("key", "Return")
    assert "charges nothing" in player.words and not len(play.world.stories)
    for name, typed in (("place 0", "every cafe"), ("amount 0", "300"), ("length 0", "6h")):
        player.press(name)
        player.type(f"{typed}\n")
    player.do("key", "Return")
    assert Story(play.world, 0).effects[0].text == "Prices at every cafe rise by 300% for 6 hours"
    play.notice = None
    player.frames(1)
    assert "6 hours left" in player.words
    player.press("marker of story 0")
    assert "Known by" in player.words
    player.do("key", "Escape", "ctrl+z")
    assert "6 hours left" not in player.words
