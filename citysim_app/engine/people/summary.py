"""What was read from a people file, and as what."""

from dataclasses import dataclass

from citysim_app.world.founding.roster import Roster

_REACHES = {
    "results": "results only",
    "prompts": "prompts and results",
    "instinct": "instinct, prompts and results",
}


@dataclass(frozen=True)
class ColumnSummary:
    column: str
    profile: str | None  # the part of the profile that it fills
    field: str | None  # the custom field that keeps it
    reach: str | None
    private: bool
    missing: int
    distinct: int
    values: str  # their range, or the commonest

    def __str__(self) -> str:
        uses = [self.profile.replace("_", " ")] if self.profile else []
        if self.field and self.reach:
            uses.append(f"{'private ' * self.private}field {self.field} for {_REACHES[self.reach]}")
        missing = f"; {self.missing:,} missing" if self.missing else ""
        read_as = f"{', and '.join(uses)}. {self.values}{missing}" if uses else "not used"
        return f"{self.column or '(no name)'}: {read_as}"


@dataclass(frozen=True)
class PeopleFile:
    roster: Roster
    format: str
    header_line: int  # 0 where there is none
    columns: list[ColumnSummary]
    generated: list[str]  # the parts of the profile that no column fills
    notices: list[str]

    @property
    def summary(self) -> list[str]:
        """As lines of text, without the notices."""
        people = f"{self.roster.count:,} {'person' if self.roster.count == 1 else 'people'}"
        return [
            f"{people}. {self.format}{f'; header on line {self.header_line}' * bool(self.header_line)}.",
            *(f"  {column}" for column in self.columns),
            *[f"Generated: {', '.join(self.generated)}."] * bool(self.generated),
        ]
