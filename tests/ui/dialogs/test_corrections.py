from citysim_app.engine.city import verify
from citysim_app.engine.thinking import run
from citysim_app.ui.playing import world_keeping
from citysim_app.world.commands.model import Think


def with_a_model_day(start, first_day):
    first_day.close()
    player = start()
    world_keeping.load(player.play, first_day.path)
    player.frames(2)
    return player, player.play.city


def test_fix_a_thought_a_choice_and_a_memory_then_compare_and_tidy_the_branches(start, first_day):
    player, city = with_a_model_day(start, first_day)
    player.play.select(3)
    player.frames(2)
    player.press("Why")
    decision = city.why(3, count=1)[0]
    player.press(decision.choice[0].upper() + decision.choice[1:])
    player.press("Fix this")
    number, other = next((n, option) for n, option in enumerate(decision.options, 1) if not option.chosen)
    player.press(f"option {number}")
    assert (city.branch.name, city.why(3)[0].choice) == ("branch-2", other.text)

    player.press("Mind")
    thought = city.resident(3).thoughts[-1]
    player.press(thought.text)
    player.do("key", "ctrl+u")
    player.type("I miss the sea.\n")
    assert (city.tick, "Rewritten by you" in player.words) == (thought.tick, True)

    player.press("Memories")
    player.press(f"memory {city.resident(3).memories[-1].id}")
    player.do("key", "ctrl+u")
    player.type("I sailed.\n")
    assert "I sailed. (rewritten by you)" in player.words

    player.do("key", "b")
    player.type("mended\n")
    player.press("rename branch-3")
    player.do("key", "ctrl+u")
    player.type("sea\n")
    player.press("delete branch-2")
    assert len(city.branches) == 3
    player.press("delete branch-2")
    assert [branch.name for branch in city.branches] == ["main", "sea"]
    player.press("compare main")
    player.press("compare sea")
    assert "1 of 100 residents differ" in player.words
    player.do("key", "Escape")
    mended = city.state_hash
    run(city, 30)
    player.frames(2)
    player.press("Go to mended")
    assert (city.state_hash, verify(city.path).ok) == (mended, True)


def test_review_by_keyboard_and_move_the_labels(start, first_day, home):
    player, city = with_a_model_day(start, first_day)
    player.do("key", "k")
    player.do("key", "Tab")
    player.do("key", "Right", "5", "space", "space", "1", "Return", "2", "Right", "Return")
    player.do("key", "ctrl+u")
    player.type("Better words\n")
    good, bad, also_bad, choice, words = city.answers.labels
    assert (good.score, bad.score, also_bad.score) == (5, 1, 1)
    assert (choice.revision, words.revision, words.by) == (choice.options[1], "Better words", "person")
    player.do("key", "j")
    assert "Judging needs a model" in player.words
    player.do("key", "Tab")
    player.press("Export labels")
    assert (home / "first-day labels.jsonl").read_text().count('"by": "person"') == 5
    player.press("Learn the revisions (SFT)")
    assert "no model to tune" in player.words


def test_a_finding_leads_to_its_fix(start):
    player = start()
    play, city = player.play, player.play.city
    player.press("Pause")
    run(city, 30)
    claim = "I saw the fire at Copper Kettle Cafe this morning."
    city.do(Think(resident=7, text=claim))
    city.archive.autosave_seconds = 1
    player.press("60x")
    player.until(lambda: play.corrections.findings, rest=0)
    player.press("Correct")
    assert "Baseless claim" in player.words
    player.press("Fix")
    player.press("Strike out")
    assert (city.tick, city.resident(7).thoughts, list(play.corrections.findings)) == (30, [], [])


def test_findings_stay_under_the_pointer_while_the_audit_reads_on(start, monkeypatch):
    player = start()
    play, city = player.play, player.play.city

    def claim(resident, minutes_after):
        city.do(Think(resident=resident, text="I saw the fire at Copper Kettle Cafe this morning."))
        run(city, minutes_after)
        city.save()

    def links():
        return [hotspot.box for hotspot in player.window.canvas.hotspots if hotspot.name == "Fix"]

    player.press("Pause")
    claim(7, 5)
    player.until(lambda: play.corrections.findings, rest=0)
    with monkeypatch.context() as held:
        held.setattr(play.corrections, "update", lambda: None)
        claim(8, 180)
        player.press("Correct")
        assert "Still reading the past" in player.words
        [aimed_at] = links()
        player.move(aimed_at.x + 4, aimed_at.y + 4)
    player.until(lambda: len(play.corrections.findings) == 2 and not play.corrections.unread, rest=0)
    assert (links(), "1 more found" in player.words) == ([aimed_at], True)
    player.move(2, 2)
    assert (len(links()), "more found" in player.words) == (2, False)
    assert links()[0] == aimed_at


def test_no_clean_bill_for_a_past_that_has_not_been_read(start, monkeypatch):
    player = start()
    play, city = player.play, player.play.city
    player.press("Pause")
    player.press("Correct")
    assert "Nothing found on this branch" in player.words
    with monkeypatch.context() as held:
        held.setattr(play.corrections, "update", lambda: None)
        run(city, 180)
        city.save()
        player.frames(2)
        assert "Still reading the past: 0%" in player.words
        city.store([("UPDATE journal SET content = x'00' WHERE kind = 'activity'", ())])
    player.until(lambda: "cannot be read" in player.words, rest=0)
    assert "Nothing found on this branch" not in player.words
