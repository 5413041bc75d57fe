import pytest

from citysim_app.llm import WriteJob
from citysim_app.minds.tasks.retelling import Notes, keeps_to, retell
from tests.minds.prompts.test_prompts import only, play

CAST = ("Leila", True), ("Mina", True), ("Paul", False), ("Milo", False)
NOTES = Notes(
    (
        "Leila asked Mina for $300, and she lent it.",
        "Mina took Leila her purse, and said nothing of it to Paul.",
        "Milo went to the clinic. The doctor listened to his heart for a long time, and did not smile.",
        "Leila meant to be calm with Paul.",
        "Leila took Paul before the town hall, and lost.",
    ),
    4,
    CAST,
)
END = "Leila took Paul before the town hall, but lost."


@pytest.mark.parametrize(
    "text",
    [
        f"When Leila asked Mina for $300, she lent it. {END}",
        f"Milo went to the clinic, and the doctor listened for a long time without smiling. {END}",
        "Leila meant to be calm with Paul. Eventually she took him before the town hall and lost.",
    ],
)
def test_a_retelling_may_join_and_shorten_the_beats(text):
    assert keeps_to(NOTES, text)


@pytest.mark.parametrize(
    "text",
    [
        "Leila took Paul before the town hall, and won.",
        "Leila took Paul before the town hall, and he lost.",
        "Leila took Paul before the town hall, and did not lose.",
        "Leila took Paul before the town hall.",
        "Paul took Leila before the town hall, and lost.",
        "Leila took Milo before the town hall, and lost.",
        "Leila was taken before the town hall, and lost.",
        f"{END} Leila asked Mina for $300.",
        *(
            f"{slip} {END}"
            for slip in (
                "Leila asked Mina for $30.",
                "Leila asked Mina for $300, and lent it.",
                "Leila asked Mina for $300, but she didn't lend it.",
                "Paul and Mina lent it.",
                "Mina took her purse.",
                "Mina said it to Paul.",
                "Milo listened for a long time.",
                "Milo went to the clinic, and did not smile.",
                "The doctor listened, and smiled.",
                "Leila was calm with Paul.",
            )
        ),
    ],
)
def test_a_retelling_reverses_no_role_or_outcome(text):
    assert not keeps_to(NOTES, text)


def test_a_voice_that_strays_is_stopped_and_goes_on_from_there(context):
    opening = "When Leila asked Mina for $300, she lent it."
    steps, tale = play(retell(context, NOTES), f"{opening} Paul won.", "Mina told Paul.", END)
    assert tale == f"{opening} {END}"
    assert [job.prompt.count("\n- ") for job in only(WriteJob, steps)] == [5, 4, 1]
    assert play(retell(context, NOTES), opening, "Leila won.", "Leila won.")[1] is None


def test_a_clause_that_points_back_needs_the_one_before():
    notes = Notes(("Leila told Paul of it. Paul had been through the same, and said so.",), 0, CAST)
    assert keeps_to(notes, notes.beats[0])
    assert not keeps_to(notes, "Leila told Paul of it, and he said so.")
