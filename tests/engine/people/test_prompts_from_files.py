"""What prompts hold of a person's own row: all of it, nothing against it, and no way to find them."""

import json

import numpy as np
import pytest

from citysim_app.history.upgrades import UPGRADES
from citysim_app.minds.prompts import templates
from citysim_app.minds.running.context import PLAIN, Context, fields_of, own_mind
from citysim_app.minds.tasks import deliberation
from citysim_app.world.decisions import facets, questions
from citysim_app.world.economy import jobs
from citysim_app.world.life import couples
from citysim_app.world.residents import contact_details, fields, own_rows
from citysim_app.world.saving import catching_up
from citysim_app.world.state import snapshot
from citysim_app.world.views.resident import Resident

FRAMES = templates.load()


def prompts(world, number):
    """A thought's and a decision's."""
    context, who = Context(world, FRAMES, PLAIN), Resident(world, number)
    kind = questions.kinds(world)["plan"]
    values = facets.measure(
        world, facets.with_fields(world, kind.facets), np.array([number]), 0, np.zeros(1, int)
    )
    job = deliberation.situation_job(
        world, FRAMES, "plan", tuple(values[0]), [*kind.wording(world)], own_mind(context, who)
    )
    return f"{FRAMES.write_job(FRAMES.thought, fields_of(context, who), 0).prompt}\n{job.prompt}"


def practice(world):
    actions = [*questions.kinds(world)["plan"].wording(world)]
    lessons = (deliberation.imagined(world, "plan", number) for number in range(12))
    return " ".join(
        deliberation.situation_job(world, FRAMES, "plan", each, actions, {}).prompt for each in lessons
    )


DETAILS = {
    "E-mail address": "ana@example.org",
    "IP": "2001:db8::1",
    "Mobile number": "5550111",
    "LocationLongitude": "-0.1278",
    "Where": "51.5074, -0.1278",
    "Home address": "The Old Mill, Harby",
    "ZIP": "02139",
    "PROLIFIC_PID": "5f3c2a9b8d7e6f5a4b3c2d1e",
    "Timestamp": "3/14/2025 9:10:00",
    "Date of birth": "1984-02-03",
    "RecipientLastName": "Lee",
}
LOOKS = [
    "ana@example.org", "192.0.2.11", "2001:db8::1", "(202) 555-0111", "+44 20 7946 0958", "20 12 34 56",
    "2025550111", "555-0111", "51.5074, -0.1278", "12 Mill Lane", "Hauptstraße 5", "SW1A 1AA", "R_1a2B3c4D",
    "A2XKQ9PLM3ZT7B", "2025-03-03 09:10:00", "https://example.org/ana", "@ana_lee",
    "ana(at)example.org", "123e4567-e89b-12d3-a456-426614174000",
]  # fmt: skip
ANSWERS = {
    "Phone": "Android",
    "Hours on the phone": "3",
    "How long have you lived here?": "12 years",
    "Income band": "50000-74999",
    "Savings": "1200000",
    "Years abroad": "2019-2023",
    "Debt": "$1,250,000.50",
    "Rises": "6:30 to 7:15",
    "Score": "0.7516234",
    "Favourite way to be contacted": "Email",
}


@pytest.mark.parametrize(("header", "text"), [*DETAILS.items(), *(("Q9", text) for text in LOOKS)])
def test_contact_details_are_known_by_header_or_by_look(read, header, text):
    people = read(f'Age,{header}\n30,"{text}"\n')
    assert people.roster.custom[0].reach == "results"
    assert any(repr(header) in notice for notice in people.notices)


@pytest.mark.parametrize("text", LOOKS)
def test_one_that_is_typed_into_an_answer_is_masked(text):
    assert contact_details.masked(f"Find me at {text} any day.") == "Find me at (withheld) any day."


@pytest.mark.parametrize(("header", "text"), ANSWERS.items())
def test_an_answer_is_not_taken_for_one(header, text):
    assert (contact_details.fill(header, [text]), contact_details.masked(text)) == (False, text)


def test_no_prompt_holds_one_unless_a_codebook_asks(town_from):
    story = "I keep bees and sell the honey, so ring 202-555-0111"
    persona = {"age": 30, "contact": {"emails": ["a@example.org"], "geo": {"lat": 1.234}}, "story": story}
    world = town_from(json.dumps([persona] * 4 + [{"age": 31}]))
    text = prompts(world, 0) + practice(world)
    assert "so ring (withheld)." in prompts(world, 0) and "(withheld)" in practice(world)
    assert not any(secret in text for secret in ("example.org", "1.234", "555"))
    assert fields.texts(world, "story")[0] == story
    book = "columns.story.reach = 'prompts'\ncolumns.contact_emails.reach = 'prompts'"
    text = prompts(town_from(json.dumps(persona), book), 0)
    assert "a@example.org" in text and story in text


def test_a_world_of_the_first_release_stops_sending_them(town_from):
    world = town_from("Age,Sex\n" + "30,female\n" * 4)
    old = {
        "email": ["a@example.org", "b@example.org"],
        "responder": ["1", "2"],
        "latitude": ["51.5074", "48.8566"],
        "age_range": ["65+", "18-24"],
        "gender_identity": ["Male", "Female"],
        "diet": ["vegan, says a@example.org to all", "anything"],
    }
    for name, values in old.items():
        fields.write(world, name, np.arange(4), values * 2, reach="instinct")
    state = {
        name: values
        for name, values in snapshot.take(world).items()
        if name not in ("fields.asked_for", "fields.part")
    }
    UPGRADES[1].state(state)
    world = catching_up.restore(state)
    assert [each.reach for each in fields.listed(world)] == ["results"] * 4 + ["prompts", "instinct"]
    assert fields.texts(world, "email")[0] == "a@example.org"
    assert not any(text in prompts(world, 0) + practice(world) for text in ("@", "Latitude", "65+"))
    assert "She" not in prompts(world, 0) and "Gender" not in practice(world)
    assert "Diet: vegan" in practice(world)


def test_no_prompt_contradicts_the_row(town_from):
    rows = ["Di,25-34,non-binary,astronaut,Married", "Ana,55-64,female,teacher,Never married"]
    rows += ["Bo,18-24,male,student,Never married"]
    world = town_from("\n".join(["Name,Age range,Gender,Occupation,Marital status", *rows * 2]))
    di, ana, bo = (prompts(world, number) for number in range(3))
    assert not {"she", "he", "her", "his", "woman", "man"} & set(di.lower().replace(".", " ").split())
    assert "30. Gender: non-binary. Occupation: astronaut. Marital status: Married. Post in this town" in di
    assert "So Di decides to" in di and "Gender: female." in ana and "young man" in bo
    assert not any(label in practice(world) for label in ("Age", "Gender", "Occupation", "Marital"))
    assert own_rows.seek_no_work(world).tolist() == [False, False, True] * 2
    assert not len(jobs.unemployed(world))
    assert not couples.could_pair(world, np.array(0), np.arange(6)).any()
    assert own_rows.married(world).tolist() == [True, False, False] * 2
    world.kin.partner[[1, 2]] = 2, 1
    assert "Never married" not in prompts(world, 1)


def test_fields_are_never_cut_and_any_without_room_are_named(read, town_from):
    answers = [f"{letter} is what I think about it, " * 12 + "really" for letter in "ABCDEFG"]
    text = "Age,a,b,c,d,e,f,g,Diet\n30," + ",".join(f'"{answer}"' for answer in answers) + ",vegan\n"
    assert any("For 1 people these are left out: f, g." in notice for notice in read(text).notices)
    prompt = prompts(town_from(text, "columns.g.reach = 'prompts'"), 0)
    assert [answer in prompt for answer in answers] == [True] * 5 + [False, True]
    assert "F is" not in prompt and "Diet: vegan." in prompt
