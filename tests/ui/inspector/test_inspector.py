import numpy as np
import pytest

from citysim_app.engine.diary import Diary, chats_of, read_diary
from citysim_app.engine.favourites import favourites
from citysim_app.engine.thinking import run
from citysim_app.errors import CitySimError
from citysim_app.ui.panels import tour_stops
from citysim_app.world.commands import EditProfile
from citysim_app.world.commands.conversation import Exchange
from citysim_app.world.commands.model import Reflect
from citysim_app.world.core import clock
from citysim_app.world.views import outlook
from citysim_app.world.views.lives import visits


def hotspots(player):
    return {spot.name: spot for spot in player.window.canvas.hotspots}


def test_a_resident_at_a_glance_and_every_way_from_there(start):
    player = start()
    play, city, world = player.play, player.play.city, player.play.world
    play.paused = True
    watched = city.worth_watching()[0]
    assert watched.reason in hotspots(player)[f"watch {watched.resident}"].tip
    player.press(f"watch {watched.resident}")
    assert play.selected == watched.resident
    who = next(
        each
        for each in map(city.resident, range(100))
        if each.intrigues and each.intrigues[0].other in each.friends
    )
    player.window.game.visit(who.id)
    player.frames(1)
    concern = next(each for each in who.concerns if each.other is not None)
    other = city.resident(concern.other)
    assert f"Feels {concern.feeling}" in player.words
    assert f"Food: {who.needs['food']} of 100" in hotspots(player)["food need"].tip
    player.press(other.name)
    assert play.selected == other.id
    player.do("key", "BackSpace", "v")
    assert (play.selected, favourites(city)) == (who.id, [who.id])

    player.press("Ties")
    assert concern.text in [spot.tip for spot in player.window.canvas.hotspots]
    player.press(f"tie {other.id}")
    assert play.selected == other.id
    player.press("Life")
    home = city.place(other.home)
    player.press(home.name)
    assert play.selected_place == home.id
    city.start_event("fire", place=home.id)
    player.press("History")
    assert "A fire broke out at" in player.words
    player.press("Who")
    player.press(other.name)

    run(city, 300)
    city.flush()
    player.press("Now")
    # The fire has given them more to think of, above the day.
    player.do("click", "--repeat", 6, 5)
    first = read_diary(city.archive, city.branch, other.id, 0, city.tick).stints[0]
    begins = clock.clock_text(clock.minute_of_day(first.start_tick))
    player.until(lambda: any(name.startswith(f"{begins} to") for name in hotspots(player)))

    chooser = next(each for each in map(city.resident, world.living.tolist()) if each.activity == "leisure")
    play.select(chooser.id)
    player.frames(1)
    player.press("Why?")
    assert f"Why did {chooser.given_name} choose this?" in player.words
    player.do("key", "Escape")
    city.rewind(10)
    player.do("key", "p")
    player.press(f"star {who.id}")
    assert favourites(city) == []


def test_memories_are_searched_and_reflections_lead_to_their_evidence(start):
    player = start(residents=25)
    play, city = player.play, player.play.city
    play.paused = True
    city.whisper(3, "A heron stole my wasabi.")
    heron = city.resident(3).memories[-1]
    for number in range(12):
        city.whisper(3, f"I counted {number} boats.")
    city.do(Reflect(resident=3, text="Birds are thieves.", cites=(heron.id,)))
    play.select(3)
    player.frames(1)
    player.press("Memories")
    player.press("search memories")
    camera = player.window.scene.camera
    before = camera.x, camera.y
    player.type("WASABI heron")
    assert f"1 of {len(city.resident(3).memories)} memories" in player.words
    assert (player.window.dialog, play.paused, (camera.x, camera.y)) == (None, True, before)
    player.do("key", "Escape")
    player.press("Led to a diary entry")
    assert ("Birds are thieves." in player.words, f"memory {heron.id}" in hotspots(player)) == (True, False)
    player.press(f"evidence {heron.id}")
    assert (f"memory {heron.id}" in hotspots(player), "Birds are" in player.words) == (True, False)

    player.press("Now")
    player.press("Chat")
    player.type("Where do you live?\n")
    player.until(lambda: "From this memory" in player.words)
    player.press("From this memory")
    assert (play.conversing, "I have made my home" in player.words) == (None, True)


def test_a_name_is_a_link_only_where_it_can_be_told_whose_it_is(screen, first_day):
    from citysim_app.ui.host.mentions import Mentions

    for resident, name in enumerate(("Zoë Quill", "Zoë Quill", "Yann O'Quill", "Yann Other")):
        first_day.do(EditProfile(resident=resident, field="name", value=name))
    cafe = first_day.place("cafe")

    def linked(text, *known):
        mentions = Mentions(first_day.world, lambda who: who, lambda place: f"place {place}", known)
        return {text[link.start : link.end]: link.action() for link in mentions.within(text)}

    assert linked(f"Zoë Quill met Yann Other at {cafe.name}.") == {
        "Yann Other": 3,
        cafe.name: f"place {cafe.id}",
    }
    assert linked("Zoë Quill's friend Yann waved.", 1, 2) == {"Zoë Quill": 1, "Yann": 2}
    assert linked("Yann O'Quill and Yann Quill", 2) == {"Yann O'Quill": 2}


@pytest.mark.parametrize("tick", [3, 700, 1100])
def test_a_day_never_overlaps_and_chats_are_on_both_sides(first_day, tick):
    world = first_day.past(tick)
    for resident in np.random.default_rng(tick).choice(world.living, 6).tolist():
        diary = read_diary(first_day.archive, first_day.branch, resident, 0, first_day.tick)
        day = outlook.day(world, resident, diary.stints, tick + clock.DAY)
        edges = [edge for stint in day for edge in (stint.start_tick, stint.end_tick)]
        assert edges == sorted(edges)
        assert any(stint.start_tick <= tick <= stint.end_tick for stint in day)
        remembered = {(chat.tick, chat.partner) for chat in chats_of(world, resident, Diary())}
        assert remembered <= {(chat.tick, chat.partner) for chat in chats_of(world, resident, diary)}
        for when, partner in remembered:
            theirs = read_diary(first_day.archive, first_day.branch, partner, 0, tick)
            assert any(turn.tick == when and turn.listener == resident for turn in theirs.turns)


def test_a_turn_that_the_world_refuses_says_why_and_keeps_what_was_typed(start, monkeypatch):
    def refuse(command, world):
        raise CitySimError("Too much is under way already.")

    player = start(residents=25)
    player.play.select(3)
    player.play.talk_with(3)
    player.frames(1)
    with monkeypatch.context() as patch:
        patch.setattr(Exchange, "apply", refuse)
        player.type("Where do you live?\n")
        player.until(lambda: "Too much is under way already." in player.words)
    assert player.window.canvas.focus.text == "Where do you live?"
    player.type("\n")
    player.until(lambda: "From this memory" in player.words)
    assert "Too much" not in player.words


def test_each_line_of_a_chat_can_be_undone_and_none_is_the_tour_s_headline(start):
    player = start(residents=25)
    play = player.play
    play.select(3)
    play.talk_with(3)
    player.frames(1)
    for count, line in enumerate(("Where do you live?", "The cafe is giving away cake."), 1):
        player.type(f"{line}\n")
        player.until(lambda count=count: play.conversing.answers == count)
    assert visits.stories(play.world) and tour_stops.latest_story(play) is None
    play.undo()
    player.until(lambda: not play.busy)
    assert [turn.said for turn in visits.turns(play.world, 3)] == ["Where do you live?"]
