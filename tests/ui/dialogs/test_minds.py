import select
import socket

import numpy as np
import pytest

from citysim_app.engine.settings import load_settings
from citysim_app.engine.thinking import run
from citysim_app.errors import CitySimError
from citysim_app.llm import ModelSpec
from citysim_app.minds.prompts import templates
from citysim_app.ui.panels import bubbles
from citysim_app.world.commands.model import Appraise, Reflect, Say
from citysim_app.world.views.story import Story
from tests.helpers import pulling
from tests.llm.mock_server import serving


def paused_with(start, resident=None):
    player = start(residents=25)
    player.play.paused = True
    player.play.select(resident)
    player.frames(2)
    return player


def test_news_is_typed_sent_appraised_and_refuted(start):
    player = paused_with(start, 3)
    play = player.play
    player.do("key", "n")
    player.do("key", "Return")
    assert "The text is empty" in player.words
    player.type("Free cke 4 all")
    player.do("key", *["Left"] * 8, "a", "End", "period", "Return")
    story = Story(play.world, 0)
    assert (story.text, story.known_by, play.paused, play.roofs) == ("Free cake 4 all.", 25, True, "auto")
    play.city.do(Appraise(story=0, effects=[pulling(80, place=0)]))
    player.frames(1)
    assert "The model has read it. Believers are drawn to" in player.words

    player.press("News")
    assert "Known by 25" in player.words
    player.press("Refute this")
    player.press(f"Only to {play.city.resident(3).name}")
    player.window.set_clipboard_text("There is\nno cake. " * 40)
    player.do("key", "ctrl+v")
    player.press("Send")
    story = Story(play.world, 1)
    assert (story.text[:20], story.refutes, story.source, story.known_by) == ("There is no cake. Th", 0, 3, 1)


def test_a_resident_is_whispered_to_talked_with_edited_and_found(start):
    player = paused_with(start, 3)
    play = player.play
    player.press("Whisper")
    player.type("I saw a heron.\n")
    assert "I saw a heron." in player.words
    player.press("Chat")
    player.type("Where do you live?\nWho won the election?\n")
    player.until(lambda: "From this memory" in player.words and "I don't know." in player.words)
    assert "The plain fact" in player.words
    assert "“" not in player.words
    player.do("key", "Escape")

    player.press("Edit")
    player.do("key", "ctrl+u")
    player.type("Zed Quill\t999\n")
    assert "will not do for age" in player.words
    player.do("key", *["BackSpace"] * 3)
    player.press("new field")
    player.type("pet\tnewt")
    player.press("new text privacy")
    player.press("Save profile")
    who = play.city.resident(3)
    assert (who.name, who.fields(private=True)) == ("Zed Quill", {"pet": "newt"})

    player.do("key", "Escape", "ctrl+f")
    player.type("x:")
    assert "cannot be searched" in player.words
    player.do("key", "ctrl+u")
    player.type("newt")
    assert "1 FOUND" in player.words
    player.press("Zed Quill")
    assert (play.selected, player.window.dialog) == (3, None)


def test_talk_shows_as_a_summary_until_it_has_words_and_decisions_are_explained(start, monkeypatch):
    player = paused_with(start)
    play, chats = player.play, player.play.world.chats
    run(play.city, 300)
    while not (chats.until_tick > play.city.tick).any():
        play.city.step()
    one = int(np.flatnonzero(chats.until_tick > play.city.tick)[0])
    other, number = int(chats.partner[one]), int(chats.conversation[one])
    play.select(one)
    player.window.scene.look_at(one)
    player.frames(2)
    summary = bubbles.chat_summary(play.world, one)
    assert summary in player.words
    assert "“" not in player.words

    monkeypatch.setattr(bubbles, "reading_seconds", lambda text: 0.001)
    play.do(Say(conversation=number, speaker=one, listener=other, text="Hello."))
    play.do(Say(conversation=number, speaker=other, listener=one, text="Goodbye."))
    play.do(Reflect(resident=one, text="I like it here.", cites=(0,)))
    spoken = []
    for _ in range(4):
        player.frames(1)
        spoken += [line for line in player.window.canvas.lines if line.startswith("“")]
    assert spoken == ["“Hello.”", "“Goodbye.”"]
    assert summary not in player.words
    player.press("Memories")
    assert f"{play.city.resident(other).given_name}: “Goodbye.”" in player.words
    assert "Rests on:" in player.words

    for tab, expected in (("Now", "MOOD"), ("Talk", "“Goodbye.”"), ("Mind", "OPINIONS"), ("Why", "habit")):
        player.press(tab)
        assert expected in player.words
    choice = play.city.why(one)[0].choice
    player.press(choice[0].upper() + choice[1:])
    assert f"Chosen: {choice}"[:24] in player.words


def test_the_model_and_the_modes_change_while_the_world_is_open(start, monkeypatch):
    player = paused_with(start)
    play, first = player.play, player.play.thinking
    player.press("model status")
    player.press("Script")
    assert play.world.rules.constants.talk_mode == "script"
    player.type("nope\n")
    assert "There is no model called" in player.words
    player.do("key", "ctrl+u")
    with socket.create_server(("127.0.0.1", 0)) as server, monkeypatch.context() as patch:
        patch.setattr(ModelSpec, "remote_host", "elsewhere")
        player.type(f"http://127.0.0.1:{server.getsockname()[1]}\n\n")
        assert "Prompts will leave this machine" in player.words
        player.press("Cancel")
        assert play.thinking is first
        assert not select.select([server], [], [], 0)[0]
        player.press("Use")
        player.press("Send prompts there")
        assert play.thinking.spec.server
        player.press("none")

    player.press("tiny")
    tiny = play.thinking
    assert (tiny.name, load_settings().model) == ("tiny", "tiny")
    player.press("none")
    assert (play.thinking.service, tiny.ready, load_settings().model) == (None, False, "none")


def test_a_warning_at_launch_pauses_and_bad_prompts_are_reported(start, monkeypatch):
    player = start(residents=25)
    play = player.play
    monkeypatch.setattr(type(play.thinking), "warning", "Prompts will be sent elsewhere.")
    play.greet("Welcome")
    player.frames(1)
    assert (play.paused, "sent elsewhere" in player.words) == (True, True)
    player.do("key", "space")
    assert (play.paused, play.notice) == (False, None)

    def refuse(overrides=""):
        raise CitySimError("The prompts are not valid TOML.")

    play.city.set_prompts("# changed")
    monkeypatch.setattr(templates, "load", refuse)
    play.select(0)
    player.frames(1)
    player.press("Why")
    assert (play.paused, player.words.count("not valid TOML")) == (True, 2)


def test_a_model_that_ollama_forwards_gets_nothing_before_the_player_accepts(start):
    player = paused_with(start)
    play = player.play
    with serving() as ollama:
        ollama.kind, ollama.models = "ollama", {"helper:latest": {"remote_host": "https://far.example:443"}}
        play.swap_model(model := f"{ollama.url}#helper")
        player.frames(2)
        assert "will be sent to far.example" in player.words
        with pytest.raises(CitySimError, match="press Space first"):
            play.thinking.begin_interview(play.city, 0, "Why?")
        assert (play.thinking.status.message, ollama.prompts) == ("helper waits until you go on", [])
        player.press("model status")
        player.type(f"{model}\n")
        assert "Prompts will leave this machine" in player.words
        player.press("Send prompts there")
        assert not play.thinking.is_withheld
        play.swap_model("none")


def test_large_is_offered_once_and_a_distant_voice_needs_consent(start, borrowed_models, monkeypatch):
    monkeypatch.setattr("citysim_app.engine.readers.memory_bytes", lambda: 8_000_000_000)
    player = start("tiny", residents=25)
    play = player.play
    play.in_dialog = play.paused = True
    play.thinking.change_voice("auto")
    player.until(lambda: "1.9 GB" in player.words)
    player.press("No thanks")
    assert ("1.9 GB" in player.words, load_settings().voice_offered) == (False, True)

    player.press("model status")
    with serving() as ollama:
        ollama.kind, ollama.models = "ollama", {"helper:latest": {"remote_host": "https://far.example:443"}}
        player.press("voice text")
        player.type(f"{ollama.url}#helper\n")
        assert "will be sent to far.example" in player.words
        player.press("Cancel")
        play.swap_voice(f"{ollama.url}#helper")
        player.frames(2)
        assert (play.thinking.is_withheld, play.thinking.voice.service.status, ollama.prompts) == (
            True,
            None,
            [],
        )
        player.press("voice none")
    assert (play.thinking.is_withheld, play.thinking.voice, load_settings().voice) == (False, None, "none")
