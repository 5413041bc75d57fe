"""The start screen, the worlds, the settings, the keys and undoing."""

from citysim_app.engine import library
from citysim_app.engine.city import verify
from citysim_app.engine.settings import load_settings
from citysim_app.engine.thinking import run


def test_a_world_from_a_people_file_is_made_renamed_and_another_deleted(start, tmp_path, home):
    people = tmp_path / "people.csv"
    people.write_text("name,age\nZoë Müller,34\nЮлия Ли,51\n王小明,28\n", encoding="utf-8")
    player = start(residents=12)
    play = player.play
    player.window.game.run("start")
    player.do("key", "Down", "Return")
    player.press("seed")
    player.type("x\n")
    assert "'x' will not do for the seed" in player.words
    player.do("key", "ctrl+a", "7")
    player.press("People file")
    player.type(f"{tmp_path}\n")
    player.press("people.csv")
    player.press("Create the world")
    player.until(lambda: player.window.dialog is None)
    assert (play.city.path.stem, play.world.seed, play.city.resident(2).name) == ("Town 2", 7, "王小明")

    player.do("key", "ctrl+o")
    player.press("Rename Town 2")
    player.type("Town 1\n")
    assert "There is already a world called Town 1" in player.words
    player.do("key", "ctrl+a")
    player.type("Elm\n")
    player.press("Delete Town 1")
    player.press("Delete it")
    assert [path.name for path in (home / "worlds").glob("*.city")] == ["Elm.city"]
    assert load_settings().last_world == str(play.city.path) == str(home / "worlds" / "Elm.city")
    assert list((home / "thumbnails").iterdir()) == [library.thumbnail_of(play.city.path)]


def test_undo_takes_back_one_change_at_a_time_even_within_a_minute(start):
    player = start(residents=12)
    play, hashes = player.play, []
    player.press("Pause")
    for text in ("The well is dry.", "The well is full."):
        hashes.append(play.city.state_hash)
        player.do("key", "n")
        player.type(f"{text}\n")
        player.window.game.close_dialogs()
    run(play.city, 5)
    latest = play.city.state_hash
    for expected in reversed(hashes):
        player.do("key", "ctrl+z")
        assert play.city.state_hash == expected
    player.do("key", "ctrl+z")
    assert "nothing to undo" in player.words
    player.do("key", "ctrl+shift+z", "ctrl+shift+z")
    assert (play.city.state_hash, play.city.branch.name) == (latest, "main")

    player.window.game.jump_to_tick(2)
    player.frames(2)
    assert (play.world.tick, play.city.state_hash) == (2, latest)
    player.press("Rewind to here")
    assert play.city.tick == 2
    player.press("Undo")
    assert play.city.state_hash == latest
    play.city.save()
    assert verify(play.city.path).ok


def test_keys_and_scale_change_and_the_tour_can_be_skipped(start):
    player = start(residents=12)
    play, game = player.play, player.window.game
    usual = [entry.key for entry in game.entries.values() if entry.key]
    assert len(usual) == len(set(usual))
    game.run("tour")
    player.frames(1)
    player.press("Show me")
    assert play.selected is not None
    player.press("Skip the tour")
    assert load_settings().tour_seen

    player.do("key", "F1")
    player.press("Pause")
    player.do("key", "w")
    assert "W moves the view" in player.words
    player.do("key", "r", "Escape", "r")
    assert (play.paused, play.roofs, load_settings().keys) == (True, "auto", {"pause": "R"})

    player.press("Menu")
    player.press("Settings")
    player.press("Autosave A minute")
    player.press("UI scale 75%")
    assert (play.city.archive.autosave_seconds, player.window.canvas.width) == (60, 1707)
    close = next(hotspot.box for hotspot in reversed(game.canvas.hotspots) if hotspot.name == "Close")
    player.click((close.x + 9) * 0.75, (close.y + 9) * 0.75)
    assert player.window.dialog is None
    player.until(lambda: player.window.frame_rate.seconds == 1)
    player.do("key", "r")
    assert (play.paused, player.window.frame_rate.seconds) == (False, 1 / 60)


def test_text_in_any_script_is_pasted_wrapped_and_drawn(start):
    from citysim_app.ui.drawing import lettering, theme, typefaces

    player = start(residents=12)
    player.do("key", "n")
    player.window.set_clipboard_text("Cafe\u0301\n東京\u00a0שלם ქალაქი\n")
    player.do("key", "ctrl+v", "ctrl+shift+Left", "ctrl+x", "Home", "ctrl+v")
    assert player.window.canvas.focus.text == "ქალაქიCafé 東京 שלם "
    fonts = {piece: face.getname()[0] for piece, face in typefaces.runs("Жé ქა", theme.BODY)}
    assert fonts == {"Жé": "Liberation Sans", " ": "Liberation Sans", "ქა": "DejaVu Sans"}
    lines = lettering.wrapped("a " + "街" * 60, theme.BODY, 100)
    assert "".join(lines) == "a" + "街" * 60
    assert max(lettering.width_of(line, theme.BODY) for line in lines) <= 100
