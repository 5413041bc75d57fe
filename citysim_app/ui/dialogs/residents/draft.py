"""A newcomer, as far as the player has described them."""

from citysim_app.errors import CitySimError
from citysim_app.ui.dialogs.residents.persona_forms import manner_field
from citysim_app.ui.drawing.canvas import Action
from citysim_app.ui.widgets.text_field import TextField
from citysim_app.world.commands import Newcomer, Tie
from citysim_app.world.commands.people import LONGEST_NAME
from citysim_app.world.founding.roster import OLDEST_AGE
from citysim_app.world.rules.catalogue import ADULT_AGE, RETIREMENT_AGE
from citysim_app.world.state.world import World
from citysim_app.world.views.newcomers import suggested_looks

USUAL_AGE = 30


class Draft:
    """What is not touched is left to chance."""

    def __init__(self, submit: Action) -> None:
        self.name = TextField("name", "Given name and family name", submit, longest=LONGEST_NAME)
        self.age = TextField("age", str(USUAL_AGE), submit, longest=3)
        self.goal = TextField("goal", "In your own words. Or choose one under Goal", submit)
        self.backstory = TextField("backstory", "Private. Such as: I was a ship's cook for ten years", submit)
        self.fields = self.name, self.age, self.goal, self.backstory
        self.manner = manner_field(submit)
        self.female: bool | None = None
        self.traits: dict[str, int] = {}
        self.looks: dict[str, str] = {}
        self.long_goal = "", ""  # and its detail
        self.job = ""
        self.workplace: int | None = None
        self.ties: list[Tie] = []

    @property
    def years(self) -> int | None:
        text = self.age.text.strip() or self.age.hint
        return int(text) if text.isdecimal() and int(text) <= OLDEST_AGE else None

    @property
    def shown_age(self) -> int:
        return USUAL_AGE if self.years is None else self.years

    @property
    def can_work(self) -> bool:
        return ADULT_AGE <= self.shown_age < RETIREMENT_AGE

    def choose_goal(self, goal: str, detail: str) -> None:
        """A second click leaves it out again."""
        self.long_goal = ("", "") if self.long_goal == (goal, detail) else (goal, detail)

    def shown_looks(self, world: World, turn: int) -> dict[str, str]:
        return suggested_looks(world, turn, self.name.text.strip(), self.shown_age, self.female) | self.looks

    def newcomer(self, world: World, turn: int) -> Newcomer:
        if not (name := self.name.text.strip()):
            raise CitySimError("This person has no name. Type one, or remove them.")
        if self.years is None:
            raise CitySimError(f"{name} cannot be {self.age.text!r}. Give an age from 0 to {OLDEST_AGE}.")
        return Newcomer(
            name=name,
            age=self.years,
            female=self.female,
            traits=self.traits,
            goal=self.goal.text,
            long_goal=self.long_goal[0],
            goal_detail=self.long_goal[1],
            backstory=self.backstory.text,
            # The rest comes out as shown by itself, and can change with age.
            looks={"skin": self.shown_looks(world, turn)["skin"]} | self.looks,
            manner=self.manner.text,
            job=self.job if self.can_work else "",
            workplace=self.workplace if self.can_work else None,
            ties=tuple(self.ties),
        )
