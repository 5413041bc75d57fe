"""What an audit reports."""

from dataclasses import dataclass
from enum import StrEnum

from citysim_app.world.commands.model import Reflect, Say, Think

Words = Think | Say | Reflect


class Kind(StrEnum):
    BROKEN_INVARIANT = "broken_invariant"
    STUCK = "stuck"
    LOOPING = "looping"
    NEGLECTED_NEED = "neglected_need"
    BROKEN_PLAN = "broken_plan"
    BASELESS_CLAIM = "baseless_claim"
    REPETITION = "repetition"
    OUT_OF_CHARACTER = "out_of_character"

    @property
    def label(self) -> str:
        return self.replace("_", " ").capitalize()


@dataclass(frozen=True)
class Finding:
    tick: int  # when it could first be told
    resident: int | None  # None for the ledger or a place
    kind: Kind
    text: str
    # Certainly wrong, and not a matter of degree. The automatic mode rolls these back.
    hard: bool = False
    # The command at fault, given at `tick`.
    words: Words | None = None
    # For conduct: when the resident last chose what to do, before it came to this.
    decision_tick: int | None = None
    # How far back it goes, where it built up over time.
    since_tick: int | None = None
    # Findings of one resident and kind with the same subject are one error that goes on.
    subject: str = ""

    @property
    def rewind_tick(self) -> int:
        """Just before it: the words are not yet spoken, or the choice not yet made."""
        if self.words:
            return self.tick
        earliest = self.tick if self.since_tick is None else self.since_tick
        return max((earliest if self.decision_tick is None else self.decision_tick) - 1, 0)


def speaker_of(words: Words) -> int:
    return words.speaker if isinstance(words, Say) else words.resident
