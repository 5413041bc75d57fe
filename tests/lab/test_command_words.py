from citysim_app.lab.command_words import in_words
from citysim_app.lab.comparison import compare
from citysim_app.world import commands as c


def test_every_command_that_a_user_can_give_has_plain_words(city):
    school, name = city.place("Hillside School"), city.resident(0).name
    tile = tuple(city.world.places.bounds[school.id, :2].tolist())
    city.do(c.News(text="Cake today."))
    expected = [
        (c.StartEvent(kind="fire", tile=tile), "Fire at Hillside School"),
        (
            c.ScheduleEvent(kind="fire", place=school.id, tick=60, minutes=120, strength=50),
            "Fire at Hillside School, at 50% strength, for 2 hours",
        ),
        (c.CancelEvent(id=2), "event 2 is cancelled"),
        (c.DefineEvents(events=city.world.rules.events[:1]), city.world.rules.events[0].label),
        (c.News(text="Hello", to=[0]), f'News for {name}: "Hello"'),
        (c.Happen(text="Snow", effects=[c.Effect(kind="stay_home")]), 'It happens: "Snow" (Stay home)'),
        (c.Tell(story=0, residents=range(9)), 'Told to 9 residents: "Cake today."'),
        (c.Whisper(resident=0, text="Run", goal=True), f'A new goal for {name}: "Run"'),
        (c.Remember(residents=[0], text="Rain"), f'A memory for {name}: "Rain"'),
        (c.Converse(topic="tax", residents=range(4), groups=[0] * 4), 'among 4 residents about "tax"'),
        (c.SetPolicy(lever="tax", value=30), ": 30%"),
        (c.SetPolicy(lever="tax", value=None), "handed back to the mayor"),
        (c.Pay(residents=[0], cents=[-500], payer="treasury"), f"$5 from {name} to the treasury"),
        (c.Build(kind="office", x=1, y=2), "An office is built at tile 1,2"),
        (c.ChangeGround(x=1, y=2, ground="road"), "A road is laid at tile 1,2"),
        (c.Demolish(place=school.id), "Hillside School is demolished"),
        (c.MoveIn(people=[c.Newcomer(name="Ana Lee", age=34)]), "New in town: Ana Lee (34)"),
        (c.EditProfile(resident=0, field="age", value="9"), f'{name}\'s age is set to "9"'),
        (c.SetField(field="diet", values=[""]), "diet is removed for everyone"),
        (c.EditMemory(resident=0, memory=1), f"{name}'s is forgotten"),
        (c.Overrule(resident=0, kind="free_time", action=1, target=2, until_tick=3), "is overruled"),
        (c.CoinExpression(resident=0, text="hoy"), 'coins the greeting "hoy"'),
        (c.BeginCustom(resident=0, pastime="stroll", weekday=1, hour=6), "stroll on Tuesdays at 06:00"),
        (c.Configure(always_deliberate=True), "always deliberate is yes"),
        (c.GoTo(resident=0, place=school.id), f"{name} is sent to Hillside School"),
        (c.TalkTo(resident=1, other=0), f"is sent to talk to {name}"),
        (c.MakeMove(resident=1, move="ask_out", other=0), f"ask out, with {name}"),
        (c.ChooseReply(resident=0, reply="say yes"), f"The reply to {name} is to say yes"),
        (c.LeaveWork(resident=0), "leave work"),
        (c.CallOff(resident=0), "order is called off"),
        (c.SetGoal(resident=0, goal="shop", detail="a pub"), f"A long goal for {name}: shop (a pub)"),
        (c.Reseed(luck=4), "Other luck"),
    ]
    for command, words in expected:
        assert words in in_words(city.world, 0, command)
    offered = {one for one in vars(c).values() if isinstance(one, type) and issubclass(one, c.Command)}
    assert {type(command) for command, _ in expected} == offered - {c.Command}


def test_commands_that_read_alike_are_still_told_apart(city):
    city.do(c.Pay(residents=range(5), cents=[100]))
    city.rewind(0, "other")
    city.do(c.Pay(residents=range(5, 10), cents=[100]))
    paid = [(0, "$1 each from outside the town to 5 residents")]
    assert compare(city, "main", "other").interventions == (paid, paid)


def test_a_happening_is_told_with_its_effects(world):
    command = c.Happen(text="Prices soar", effects=(c.Effect(kind="price", amount=50),))
    command.apply(world)
    words = 'It happens: "Prices soar" (Prices at every shop rise by 50% for 5 days)'
    assert in_words(world, world.tick, command) == words


def test_branches_compare_when_one_has_made_room_for_more_stories(city):
    for number in range(20):
        city.do(c.News(text=f"Cake number {number} is ready.", to=[0]))
    widened = city.world.knowledge.story.shape[1]
    city.rewind(0, "other")
    assert city.world.knowledge.story.shape[1] < widened
    assert compare(city, "main", "other").by_aspect["News"] == 1
