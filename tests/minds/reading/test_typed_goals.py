from citysim_app.world.commands import Newcomer
from citysim_app.world.views.story import Story


def test_a_real_model_turns_a_typed_goal_into_a_long_one(city, tiny):
    (who,) = map(city.resident, city.move_in([Newcomer(name="Ana", age=30, goal="open a bakery")]))
    while not (Story(city.world, who.goal_story).appraised and tiny.idle):
        tiny.attend_to_news(city)
        tiny.collect(city, wait_seconds=0.2)
    assert any(each.text.startswith("Wants to run a bakery") for each in who.concerns)
