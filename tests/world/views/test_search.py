import pytest

from citysim_app.errors import CitySimError
from citysim_app.world.commands import EditProfile, MoveIn, Newcomer, News, SetField
from citysim_app.world.views.resident import Resident
from citysim_app.world.views.search import search
from tests.helpers import everyone


def rename(world, resident, name):
    EditProfile(resident=resident, field="name", value=name).apply(world)


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("brandle", 0),
        ("zoe\u0308 bra", 0),
        ("jose ibanez", 1),
        ("IBÁÑEZ", 1),
        ("soren lukasik", 2),
        ("łukasik", 2),
    ],
)
def test_accents_and_case_are_ignored(town, query, found):
    for number, name in enumerate(["Zoë Brändle", "José Ibáñez", "Søren Łukasik"]):
        rename(town, number, name)
    assert search(town, query) == [found]


def test_a_name_ranks_above_a_part_of_one_and_that_above_a_mention(town):
    rename(town, 50, "Quillon Ash")
    rename(town, 70, "Quill Ash")
    News(text="Quill has won a prize.", to=[3]).apply(town)
    assert search(town, "quill") == [70, 50, 3]


def test_numbers_are_compared(town):
    old = [who.id for who in everyone(town) if who.age > 60]
    assert search(town, "age > 60") == search(town, "age>=61") == search(town, "Age:>60") == old != []
    assert search(town, "age > 60 and age < 70") == [who for who in old if Resident(town, who).age < 70]
    SetField(field="pets", values=["2", "0.5", "many"], residents=[4, 5, 6]).apply(town)
    assert (search(town, "pets >= 0.5"), search(town, "pets != 2")) == ([4, 5], [5])


@pytest.mark.parametrize(
    "query", ["age >", "age > sixty", "height > 2", "job == 'nurse'", "age > 60 or age < 5"]
)
def test_what_cannot_be_answered_is_an_error_and_not_nobody(town, query):
    with pytest.raises(CitySimError, match=r"age > 60|Compare age"):
        search(town, query)


def test_a_name_in_a_script_without_spaces_is_whole(town):
    family = Resident(town, 6).name.split()[1]
    MoveIn(
        people=[
            Newcomer(name="林小舟", age=34),
            Newcomer(name="Ana Lee", age=30),
            Newcomer(name="Kit", age=3),
        ]
    ).apply(town)
    rename(town, 5, "赵远山")
    rename(town, 6, "Bob")
    assert [Resident(town, who).name for who in (100, 102, 5, 6)] == [
        "林小舟",
        "Kit Lee",
        "赵远山",
        f"Bob {family}",
    ]
