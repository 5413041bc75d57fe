"""Deals the lines of `benchmarks.minds.talk` out for blind matching, and scores the guesses.

    python -m benchmarks.minds.manners SAMPLES.jsonl            prints each line with four manners
    python -m benchmarks.minds.manners SAMPLES.jsonl GUESSES    GUESSES has a letter for each, such as BDAC...

Names are removed. The three wrong manners are other speakers', of the same age group if there are enough.
"""

import json
import random
import re
import sys
from pathlib import Path
from typing import Any

from citysim_app.world.residents.looks import GROWN_AT

LETTERS, MOST_LINES = "ABCD", 50


def dealt(path: Path) -> list[tuple[str, list[str], int]]:
    chats = [json.loads(row)["lines"] for row in path.read_text(encoding="utf-8").splitlines()]
    lines: list[dict[str, Any]] = [line for chat in chats for line in chat]
    names, dice, found = "|".join({re.escape(line["speaker"]) for line in lines}), random.Random(0), []
    for line in dice.sample(lines, min(len(lines), MOST_LINES)):
        others = [each for each in lines if each["manner"] != line["manner"]]
        peers = {each["manner"] for each in others if (each["age"] < GROWN_AT) == (line["age"] < GROWN_AT)}
        wrong = sorted(peers if len(peers) >= 3 else {each["manner"] for each in others})
        manners = dice.sample([line["manner"], *dice.sample(wrong, 3)], 4)
        found.append((re.sub(rf"\b({names})\b", "X", line["text"]), manners, manners.index(line["manner"])))
    return found


def main(path: str, guesses: str = "") -> None:
    items = dealt(Path(path))
    if guesses:
        right = sum(LETTERS[item[2]] == guess for item, guess in zip(items, guesses, strict=True))
        print(f"{right} of {len(items)} lines matched")
        return
    for number, (text, manners, _) in enumerate(items, 1):
        print(
            number,
            text,
            *(f"\n   {letter} {manner}" for letter, manner in zip(LETTERS, manners, strict=True)),
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
