import argparse
import os
import platform
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from benchmarks.city import (
    ageing,
    big_city,
    city_year,
    five_years,
    friendships,
    generations,
    memories,
    people,
    shocks,
    speed,
    stories,
    town_life,
)
from benchmarks.common.figures import Figure
from benchmarks.correction import audit, judging, tuning
from benchmarks.minds import choosing, first_day, goals, minds, reading, thoughts, throughput
from benchmarks.saving import crashes, growth, old_town
from benchmarks.studies import big_scenarios, cluster, surveys
from benchmarks.window import big_window, first_minute, long_play, monkey, resting, two_models, window
from citysim_app import paths

BY_NAME: dict[str, Callable[[Path], Iterable[Figure]]] = {
    "big_city": big_city.measure,
    "big_window": big_window.measure,
    "million_window": big_window.million,
    "speed_towns": speed.towns,
    "speed_city": speed.city,
    "speed_million": speed.million,
    "ageing": ageing.measure,
    "growth": growth.measure,
    "first_minute": first_minute.measure,
    "frames": window.against_release,
    "town_life": town_life.measure,
    "friendships": friendships.measure,
    "memories": memories.measure,
    "stories": stories.measure,
    "window": window.measure,
    "two_models": two_models.measure,
    "choosing": choosing.measure,
    "minds": minds.measure,
    "first_day": first_day.measure,
    "throughput": throughput.measure,
    "goals": goals.measure,
    "thoughts": thoughts.with_small,
    "thoughts_large": thoughts.with_large,
    "reading": reading.with_small,
    "reading_large": reading.with_large,
    "city_year": city_year.measure,
    "five_years": five_years.measure,
    "shocks": shocks.measure,
    "generations": generations.measure,
    "audit": audit.measure,
    "judging": judging.measure,
    "old_town": old_town.measure,
    "crashes": crashes.measure,
    "tuning": tuning.measure,
    "big_scenarios": big_scenarios.measure,
    "surveys": surveys.with_small,
    "surveys_large": surveys.with_large,
    "people": people.measure,
    "cluster": cluster.measure,
    "resting": resting.measure,
    "monkey": monkey.measure,
    "long_play": long_play.measure,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="run.py benchmarks", description="Run these on an idle machine.")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(BY_NAME)} (default: all)")
    names = parser.parse_args().names or list(BY_NAME)
    if unknown := set(names) - BY_NAME.keys():
        parser.error(f"no benchmark called {', '.join(sorted(unknown))}")
    if len(names) > 1:
        # A process each, or one would count the memory that another left behind.
        codes = [subprocess.call([sys.executable, "-m", "benchmarks", name]) for name in names]
        sys.exit(any(codes))
    print(f"\n{names[0]} ({platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()})")
    # The user's models are used, but their worlds and settings are left alone.
    os.environ["CITYSIM_MODELS"] = str(paths.models_folder())
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CITYSIM_HOME"] = folder
        for figure in BY_NAME[names[0]](Path(folder)):
            print(f"  {figure}", flush=True)


if __name__ == "__main__":
    main()
