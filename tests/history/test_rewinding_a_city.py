"""Rewinding across births, deaths, building, money and politics."""

from citysim_app.engine.city import City
from citysim_app.world import commands
from citysim_app.world.core import clock
from citysim_app.world.space import places


def test_a_year_of_upheaval_rewinds_and_replays_exactly(tmp_path):
    path, hashes = tmp_path / "w.city", {}
    with City.create(path, residents=40, seed=3) as city:
        world, gym = city.world, places.find(city.world, "gym")
        x, y = world.places.bounds[gym, :2].tolist()
        constants = {"days_per_year": 1, "beat_minutes": 15, "deaths_per_million_at_thirty": 20_000}
        script = {
            1: commands.Configure(constants=constants),
            30: commands.StartEvent(kind="election", minutes=600),
            60: commands.Demolish(place=gym),
            90: commands.Build(kind="home", x=x, y=y, width=5, height=5),
            120: commands.ScheduleEvent(kind="newcomers", tick=200, every_minutes=600),
            150: commands.SetPolicy(lever="basic_income", value=20),
            180: commands.CoinExpression(resident=0, text="Wotcher"),
            210: commands.StartEvent(kind="layoffs"),
        }
        for tick in range(1, 22 * clock.HOUR):
            city.step()
            if tick in (59, 91, 199, 631, 21 * clock.HOUR - 1, 21 * clock.HOUR):
                hashes[tick] = city.state_hash
            if tick in script:
                city.do(script[tick])
        assert world.kin.died.any()
        assert world.population > 40
        assert city.town.year == 2
        latest, trunk = city.state_hash, city.branch.name
        for tick in reversed(hashes):
            city.rewind(tick)
            assert city.state_hash == hashes[tick]
        assert len(city.world.living) == 40
        assert city.world.places.standing[gym]
        city.switch_branch(trunk)
        assert city.state_hash == latest
