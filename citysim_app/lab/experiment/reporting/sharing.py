"""The copy of an experiment that can be sent to others: the same tables and report, made from less."""

import io
import re
import tomllib
import zipfile
from collections.abc import Iterator, Mapping
from dataclasses import replace

from citysim_app.lab.experiment.outcome import Outcome, Reading
from citysim_app.lab.experiment.study import Study

MASK = "[private]"
# Such a value says nothing by itself, and masking it would spoil every count in a file.
_SMALL_NUMBER = re.compile(r"-?[0-9]{1,3}(\.[0-9]+)?")


def _texts_in(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        for item in value:
            yield from _texts_in(item)
    else:
        yield str(value)


class _Masker:
    def __init__(self, values: set[str]) -> None:
        spoken = {value.rstrip(".") for value in values if not _SMALL_NUMBER.fullmatch(value)} - {""}
        self._values = sorted(spoken, key=lambda value: (-len(value), value))

    def __call__(self, text: str) -> str:
        lower = " ".join(text.lower().split())
        found = [
            r"\s+".join(map(re.escape, value.split())) for value in self._values if value.lower() in lower
        ]
        return re.sub(rf"(?<!\w)(?:{'|'.join(found)})(?!\w)", MASK, text, flags=re.I) if found else text

    def document(self, text: str) -> str | None:
        """None if a value may still be in it, written with escapes or put together by code."""
        masked = self(text)
        try:
            parts = list(_texts_in(tomllib.loads(masked)))
        except tomllib.TOMLDecodeError:
            return None
        return masked if all(self(part) == part for part in parts if MASK not in part) else None


def _reads(formula: str, fields: set[str]) -> bool:
    """A formula writes a field's spaces as underscores."""
    names = {formula, *re.findall(r"\w+", formula)}
    return any(field in names or field.replace(" ", "_") in names for field in fields)


def _reading_to_share(reading: Reading, fields: set[str], mask: _Masker) -> Reading:
    """A small group's mean of a private field would give its members away."""
    is_private = not reading.of_the_town and _reads(reading.about, fields)

    def public(splits: Mapping[str, object]) -> dict[str, object]:
        return {by: groups for by, groups in splits.items() if not (is_private or _reads(by, fields))}

    splits = {"groups": public(reading.groups), "group_series": public(reading.group_series)}
    return reading.model_copy(update={"about": mask(reading.about), **splits})


def _without_secrets(outcome: Outcome, fields: set[str], mask: _Masker) -> Outcome:
    readings = {
        name: _reading_to_share(reading, fields, mask)
        for name, reading in outcome.readings.items()
        if not _reads(reading.split_by, fields)
    }
    # A model can put a private fact in other words, and its hearers repeat it. No filter finds all that.
    words = {"quotes": [], "calls": [], "prefixes": list(map(mask, outcome.prefixes))}
    secrets = outcome.secrets.model_copy(update={"values": []})
    return outcome.model_copy(update={"readings": readings, "secrets": secrets, **words})


def for_sharing(study: Study) -> Study:
    secrets = [outcome.secrets for outcome in study.outcomes]
    if not (fields := {field for one in secrets for field in one.fields}):
        return study
    design, mask = study.design, _Masker({value for one in secrets for value in one.values})
    runs = {
        arm: {seed: _without_secrets(outcome, fields, mask) for seed, outcome in seeds.items()}
        for arm, seeds in study.runs.items()
    }
    kept = {name for seeds in runs.values() for outcome in seeds.values() for name in outcome.readings}
    documents = {name: mask.document(text) for name, text in design.documents.items()}
    left_out = [
        f"the private fields ({', '.join(sorted(fields))}) and results split by them",
        *["quotes, and prompts beyond their openings, which can give those away"]
        * any(outcome.model_calls for outcome in study.outcomes),
        *(f"{name}, which holds their values" for name, text in documents.items() if text is None),
    ]
    design = replace(
        design,
        question=mask(design.question),
        changes={name: list(map(mask, lines)) for name, lines in design.changes.items()},
        subgroups=[field for field in design.subgroups if field not in fields],
        humans=[human for human in design.humans if human.measure in kept],
        documents={name: text for name, text in documents.items() if text is not None},
    )
    return Study(design, runs, study.folders, left_out)


def zipped(files: Mapping[str, str | bytes]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as bundle:
        for name, text in files.items():
            # Undated, so that the same results give the same file.
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            bundle.writestr(entry, text, zipfile.ZIP_DEFLATED)
    return content.getvalue()
