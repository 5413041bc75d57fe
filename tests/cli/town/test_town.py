import numpy as np
import pytest

from citysim_app.engine.city import City
from citysim_app.engine.thinking import run
from citysim_app.world.life import departures
from tests.cli.csv_files import rows


def test_constants_are_set_at_founding_and_later(citysim, printed):
    citysim("new", "x.city", "--residents", 5, "--set", "memory_slots=16", "--days-per-year", 8)
    citysim("configure", "x.city", "--set", "need-drain-per-hour=4,9,4,4", "--storyteller", "calm")
    expected = {"memory_slots": 16, "days_per_year": 8, "storyteller": "calm"}
    assert citysim("configure", "x.city")["constants"].items() >= expected.items()
    assert "need_drain_per_hour: 4,9,4,4 (usually" in printed("configure", "x.city")


def test_a_policy_is_set_and_handed_back(citysim, printed):
    def lever(key, *value):
        policies = citysim("policy", "w.city", key, *value)["policies"]
        return next((one["value"], one["pinned"]) for one in policies if one["key"] == key)

    assert lever("tax", 35) == (35, True)
    assert lever("tax", "mayor") == (35, False)
    assert lever("schools_closed", "on") == (1, True)
    assert citysim("place", "w.city", "school")["status"] == "shut by order"
    assert "schools_closed: on (set by you)" in printed("town", "w.city")
    assert lever("schools_closed", "off") == (0, True)


def test_building_and_demolishing_cost_the_town_and_rewind_exactly(citysim, printed, tmp_path):
    before, treasury = citysim("info", "w.city"), citysim("town", "w.city")["treasury_cents"]
    cafe = citysim("place", "w.city", "cafe")
    corner = f"{cafe['x']},{cafe['y']}"
    assert cafe["firm"]["good"] in printed("place", "w.city", "cafe")
    road_cents = citysim("build", "w.city", "road", "0,0", "--size", "2x1")["cost_cents"]
    assert citysim("town", "w.city")["treasury_cents"] == treasury - road_cents < treasury
    assert citysim("demolish", "w.city", cafe["name"])["displaced"] == cafe["members"]
    assert citysim("place", "w.city", cafe["id"])["demolished"]
    built = citysim("build", "w.city", "home", corner, "--size", "6x5", "--name", "=Rose {place}")
    home = citysim("place", "w.city", "=rose")
    assert (home["id"], home["width"], home["height"], home["beds"] > 0) == (built["place"], 6, 5, True)
    citysim("export", "w.city", "out")
    places = rows(tmp_path / "out" / "places.csv")
    assert [place["name"] for place in places if place["demolished"] == "True"] == [cafe["name"]]
    assert (places[-1]["name"], float(places[-1]["rent"])) == ("'=Rose {place}", home["rent_cents"] / 100)
    assert citysim("run", "w.city", "--for", "1h", "--model", "none")["money_total"] == before["money_total"]
    assert citysim("verify", "w.city")["ticks_replayed"] == 60
    assert citysim("rewind", "w.city", "--to", 0)["state_hash"] == before["state_hash"]


def test_exports_agree_with_the_commands_after_an_eventful_day(citysim, printed, refused, tmp_path):
    with City.open("w.city") as city:
        founder, gone = city.world.adults[[0, -1]].tolist()
        run(city, 10)
        departures.die(city.world, np.array([gone]))
        run(city, 1)
    way = citysim("coin", "w.city", founder, "@hoy")["way"]
    for resident in range(10):
        citysim("custom", "w.city", resident, "stroll", "tue", "--hour", 6 + resident)
    citysim("event", "w.city", "windfall")
    citysim("event", "w.city", "epidemic")
    citysim("run", "w.city", "--for", "1d10h", "--model", "none")
    files = {
        path.stem: rows(path) for path in map(tmp_path.joinpath, citysim("export", "w.city", "out")["files"])
    }
    town, who = citysim("town", "w.city"), citysim("resident", "w.city", founder)

    living = {row["id"]: row for row in files["residents"]}
    assert len(living) == town["residents"] == sum(int(row["size"]) for row in files["households"])
    assert {row["resident"] for row in files["opinions"]} == living.keys()
    assert {row[end] for row in files["ties"] for end in "ab"} <= living.keys()
    assert [(row["id"], row["left_tick"], row["fate"]) for row in files["former_residents"]] == [
        (str(gone), "10", "died")
    ]
    assert max(int(row["end"]) for row in files["activities"] if row["resident"] == str(gone)) <= 11
    assert "died on day 1" in printed("resident", "w.city", gone)
    assert "has died" in refused("ask", "w.city", gone, "Why?", "--model", "none")

    row, money = living[str(founder)], who["money"]
    heads = money["household_size"]
    assert float(row["income"]) == pytest.approx(money["income_cents"] * 3.65 / heads, abs=0.01)
    assert float(row["wealth"]) == pytest.approx(money["wealth_cents"] / 100 / heads, abs=0.01)
    assert float(row["wage"]) == pytest.approx(money["wage_cents"] * 3.65)
    (day,) = files["days"]
    assert (day["day"], float(day["output"])) == ("1", town["last_day"]["output_cents"] / 100)
    assert float(day["unemployment"]) == round(int(day["unemployed"]) / int(day["working_age"]), 4)
    assert sum(float(row["takings"]) for row in files["prices"]) == pytest.approx(float(day["shop_takings"]))
    firm = citysim("place", "w.city", files["firms"][0]["place"])["firm"]
    assert float(files["firms"][0]["price"]) == firm["price_cents"] / 100
    assert "The last day's accounts" in printed("town", "w.city")

    assert [row["kind"] for row in files["events"]][:2] == ["windfall", "epidemic"]
    assert len([row for row in files["infections"] if row["tick"] == "11"]) == 3
    assert any("$1,000" in row["text"] for row in files["experiences"] if row["kind"] == "windfall")
    assert files["chronicle"][-1]["text"] == town["chronicle"][0]["text"]
    assert (files["ways"][way]["text"], files["ways"][way + 1]["weekday"]) == ("'@hoy", "Tuesday")
    assert str(way) in row["ways"].split()
    assert any("@hoy" in row["text"] for row in files["utterances"])
    assert any(row["kept"] == "True" for row in files["customs"])
