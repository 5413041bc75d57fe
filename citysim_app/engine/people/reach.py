"""How far each field of a people file reaches, and what its owner should be told of that."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from citysim_app.engine.people import meanings
from citysim_app.engine.people.columns import Column
from citysim_app.world.founding.roster import CustomField
from citysim_app.world.residents import contact_details, field_levels, fields, own_rows

LONGEST_LEVEL = 60
_PARTS = ("age", "sex", "married", "job", "employment")


@dataclass
class Remarks:
    drawn: set[str]  # of age and sex: those that no column fills
    passed_over: list[tuple[Column, str]] = field(default_factory=list)
    contacts: list[str] = field(default_factory=list)
    masked: list[str] = field(default_factory=list)

    def notices(self) -> Iterator[str]:
        for column, part in self.passed_over:
            advice = f'If it does, give it means = "{part}" in a codebook, with labels for any codes.'
            yield f"{part.capitalize()} is drawn, though {column.header!r} looks as if it held it. " + (
                "A private column fills no profile." if column.entry.private else advice
            )
        unless = "unless a codebook gives them a reach"
        if self.contacts:
            listed = ", ".join(map(repr, self.contacts))
            yield f"Contact details, ids and times reach results only, {unless}: {listed}."
        if self.masked:
            listed = ", ".join(map(repr, self.masked))
            yield f"Contact details within these answers are kept from prompts, {unless}: {listed}."


def _part(column: Column, texts: list[str], remarks: Remarks) -> str:
    """The part of the profile that it says something of, though it may not have filled it."""
    if column.meaning in _PARTS:
        part = column.meaning
    else:
        part = meanings.meaning_of(column.question) or meanings.meaning_of(column.header) or ""
    if (hint := part if part in _PARTS else meanings.hinted(column.question, texts)) in remarks.drawn:
        remarks.passed_over.append((column, hint))
        return "" if own_rows.is_about_others(column.question) else hint
    return part if part in _PARTS else ""


def settled(
    custom: CustomField, column: Column, counts: Counter[str], is_used_up: bool, remarks: Remarks
) -> CustomField:
    texts = [*dict.fromkeys(filter(None, custom.values))]
    part = _part(column, texts, remarks)
    can_teach = field_levels.can_teach(np.array([*counts], object), np.array([*counts.values()]))
    if column.entry.reach == "instinct" and not can_teach:
        raise column.refusal(
            next(iter(counts)), 'is free text, which instinct cannot read. Use reach = "prompts".'
        )
    if column.entry.reach:
        return replace(custom, reach=column.entry.reach, asked_for=True, part=part)

    is_kept_apart = is_used_up or column.meaning.endswith("name") or not column.key
    wordings = {column.question, column.key}
    if not is_kept_apart and any(contact_details.fill(wording, texts) for wording in wordings):
        remarks.contacts.append(column.header)
        return replace(custom, reach="results")
    # The profile has an age, which grows, and "Married: 1" may be said of someone who is single in town.
    if is_kept_apart or part == "age" or (part and column.is_numeric) or column.key.endswith("_id"):
        return replace(custom, reach="results")
    if any(contact_details.masked(text) != text for text in texts):
        remarks.masked.append(column.header)
    is_shared = column.is_numeric or (
        2 * len(counts) <= counts.total() and max(map(len, counts)) <= LONGEST_LEVEL
    )
    differs = len(counts) > 1 or counts.total() < len(custom.values)
    # Practice deals fields at random, and would make a girl a retired man.
    return replace(
        custom, reach="instinct" if can_teach and is_shared and differs and not part else "prompts", part=part
    )


def overflow(customs: list[CustomField]) -> Iterator[str]:
    said = [each for each in customs if each.reach != "results" and not each.asked_for]
    sizes = {text: len(text.encode()) for each in said for text in set(each.values)}
    # A mask may be longer than what it hides.
    totals = sum(
        np.array([*map(sizes.__getitem__, each.values)]) + len(each.label.encode()) + 4 for each in said
    )
    people, names = 0, dict[str, None]()
    for row in np.flatnonzero(np.asarray(totals) > fields.PROMPT_BYTES * 3 // 4).tolist():
        entries = (
            fields.Entry(each.name, each.label, each.values[row], each.private, each.reach, part=each.part)
            for each in said
            if each.values[row]
        )
        left_out = fields.for_prompts(entries)[1]
        people, names = people + bool(left_out), names | dict.fromkeys(left_out)
    if people:
        yield (
            f"Prompts have room for {fields.PROMPT_BYTES:,} bytes of fields. For {people:,} people these are "
            f'left out: {", ".join(names)}. One with reach = "prompts" in a codebook never is.'
        )
