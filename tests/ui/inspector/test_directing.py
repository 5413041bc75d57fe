from citysim_app.engine.thinking import run
from citysim_app.world.views.lives import orders


def test_the_player_decides_where_they_go_whom_they_see_and_what_they_aim_for(start):
    player = start(residents=30, constants={"intrigues": 0, "drama_percent": 0})
    play, city = player.play, player.play.city
    play.paused = True
    run(city, 180)
    adults = [each for each in map(city.resident, range(30)) if 21 <= each.age < 58 and not each.money.owns]
    who, other = [each for each in adults if each.activity == "work"][:2]
    play.select(who.id)
    player.frames(2)
    assert f"Nothing is troubling {who.given_name} just now." in player.words

    library = city.place("library")
    player.press("Go to…")
    player.click_tile(play.world.places.cell[library.id])
    player.press(f"Read at {library.name}")
    assert "Has to work first. Will set out" in player.words
    player.press("Leave work now")
    assert (play.selected, who.place) == (who.id, library.id)
    assert "Chosen by you" in player.words
    player.press("Why?")
    assert "You chose this for them" in player.words
    player.do("key", "Escape")

    player.press("Talk to…")
    player.click_tile(play.world.walks.cell[other.id])
    player.press(other.name)
    player.press(f"Give {other.given_name} a present")
    player.press("Refuse")
    assert orders.replies(play.world, who.id) == {"refuse": True, "thank them": False}
    player.press("Call it off")
    assert (orders.given(play.world, who.id), who.concerns, who.source) == (None, [], "habit")

    player.press("Goal…")
    player.press("A book of poems")
    assert "0 of 4 steps taken" in player.words
    player.press("Decide")
    player.press("Get on with the book of poems")
    assert who.concerns[0].ordered
    player.press("The story")
    assert player.window.game.panels.stories.is_open
