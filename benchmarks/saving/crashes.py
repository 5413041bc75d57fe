"""`kill -9` at random moments of running, saving, rewinding, copying and founding. It needs `fork`."""

import json
import os
import random
import shutil
import signal
import sys
import time
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.common.figures import Figure
from citysim_app.engine.city import City, verify
from citysim_app.engine.thinking import run
from citysim_app.errors import CitySimError

# A busy victim does nothing but write; a playing one leaves the saving to autosave, as a player does.
LONGEST_LIFE_SECONDS = {"busy": 0.8, "playing": 12.0}
CHANCES: dict[str, dict[str, float]] = {
    "busy": {"step": 60, "event": 6, "save": 8, "rewind": 6, "switch": 3,
             "state": 4, "prune": 4, "copy": 2, "new": 0.5},
    "playing": {"step": 200, "event": 4, "rewind": 1},
}  # fmt: skip
SECONDS_A_TICK, PLAYING_AT_ONCE = 0.1, 20


class Outcome(NamedTuple):
    problems: list[str]
    seconds_lost: float
    in_a_transaction: bool
    doing: str


def _act(city: City, action: str, dice: random.Random) -> None:
    other, name = dice.choice(city.branches).name, f"{dice.random():.9f}"
    match action:
        case "step":
            city.step()
        case "event":
            city.start_event(dice.choice(["fire", "storm", "road_closure", "festival"]))
        case "save":
            city.save()
        case "rewind":
            city.rewind(dice.randint(0, city.tick))
        case "switch":
            city.switch_branch(other)
        case "state" if city.save_states and dice.random() < 0.5:
            city.go_to_state(dice.choice(city.save_states).name)
        case "state":
            city.name_state(name)
        case "prune":
            city.delete_branch(other)
        case "copy":
            city.save_copy(city.path.with_name(f"{name}.city"))
        case "new":
            City.create(city.path.with_name(f"{name}.city"), residents=10).close()


def _live(folder: Path, manner: str, dice: random.Random, ready: int) -> None:
    """Before each action, a line in the diary: the time, the state so far, and what comes next."""
    with City.open(folder / "w.city") as city, (folder / "diary").open("w", buffering=1) as diary:
        while True:
            (action,) = dice.choices(list(CHANCES[manner]), list(CHANCES[manner].values()))
            first = diary.tell() == 0
            print(json.dumps([time.time(), city.branch.id, city.tick, city.state_hash, action]), file=diary)
            if first:
                os.close(ready)
            if manner == "playing":
                time.sleep(SECONDS_A_TICK)
            try:
                _act(city, action, dice)
            except CitySimError:
                if action not in ("event", "prune"):  # those may be refused
                    raise


def _start(folder: Path, manner: str, seed: int) -> int:
    waiting, ready = os.pipe()
    if (child := os.fork()) == 0:
        try:
            _live(folder, manner, random.Random(seed), ready)
        except BaseException:  # noqa: BLE001
            traceback.print_exc()
        os._exit(1)
    os.close(ready)
    os.read(waiting, 1)
    os.close(waiting)
    return child


def _examine(folder: Path, killed_at: float, status: int) -> Outcome:
    in_a_transaction = any(folder.glob("*-journal"))
    diary = [json.loads(line) for line in (folder / "diary").read_text().split("\n")[:-1]]
    problems = [] if os.WIFSIGNALED(status) else ["it failed before it was killed"]
    try:
        with City.open(folder / "w.city") as city:
            found = [city.branch.id, city.tick, city.state_hash]
            city.step()
        problems += [problem for path in folder.glob("*.city") for problem in verify(path).problems]
    except CitySimError as error:
        return Outcome([str(error)], 0, in_a_transaction, diary[-1][4])
    matches = [number for number, line in enumerate(diary) if line[1:4] == found]
    # Otherwise it is the result of the last action, which was stored before the diary had it.
    is_latest = found[1] - diary[-1][2] in (0, 1) or found[2] in (line[3] for line in diary)
    if not matches and not (is_latest or diary[-1][4] == "rewind"):
        problems.append("it opens in a state that it never had")
    lost = diary[matches[-1] + 1 :] if matches else []
    return Outcome(problems, killed_at - lost[0][0] if lost else 0, in_a_transaction, diary[-1][4])


def kill_some(template: Path, manner: str, seeds: range) -> list[Outcome]:
    """They live side by side."""
    victims, dead = [], []
    for seed in seeds:
        (folder := template.with_name(f"{manner}-{seed}")).mkdir()
        shutil.copy(template, folder / "w.city")
        child = _start(folder, manner, seed)
        life = random.Random(f"life {seed}").uniform(0, LONGEST_LIFE_SECONDS[manner])
        victims.append((time.time() + life, child, folder))
    for moment, child, folder in sorted(victims):
        time.sleep(max(moment - time.time(), 0))
        os.kill(child, signal.SIGKILL)
        dead.append((folder, time.time(), os.waitpid(child, 0)[1]))
    return [_examine(*each) for each in dead]


def make_template(folder: Path, residents: int = 100) -> Path:
    """Shortly before an hourly checkpoint."""
    with City.create(folder / "template.city", residents=residents) as city:
        city.start_event("fire")
        run(city, 45)
    return city.path


def measure(folder: Path) -> Iterator[Figure]:
    template, outcomes = make_template(folder), list[Outcome]()
    for seed in range(100):
        outcomes += kill_some(template, "busy", range(seed, seed + 1))
    for seed in range(100, 200, PLAYING_AT_ONCE):
        outcomes += kill_some(template, "playing", range(seed, seed + PLAYING_AT_ONCE))
    for problem in (problem for outcome in outcomes for problem in outcome.problems):
        print(problem, file=sys.stderr)
    sound = sum(not outcome.problems for outcome in outcomes)
    yield Figure(f"Of {len(outcomes)} killed, worlds that open, go on and verify", sound, least=len(outcomes))
    yield Figure("Most play lost", max(outcome.seconds_lost for outcome in outcomes), "s", most=5)
    yield Figure("Killed inside a transaction", sum(outcome.in_a_transaction for outcome in outcomes))
    for action in CHANCES["busy"]:
        yield Figure(f"Killed during: {action}", sum(outcome.doing == action for outcome in outcomes))
