"""How well typed goals are read as the catalogue's long goals."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.common import case_files
from benchmarks.common.figures import Figure
from citysim_app.engine.city import City
from citysim_app.engine.settings import Settings
from citysim_app.engine.thinking import Thinking
from citysim_app.world.views.story import Story


def _read(city: City, thinking: Thinking, text: str) -> Story:
    story = city.whisper(0, text, goal=True)
    while not (Story(city.world, story).appraised and thinking.idle):
        thinking.attend_to_news(city)
        thinking.collect(city, wait_seconds=0.2)
    return Story(city.world, story)


def measure(folder: Path) -> Iterator[Figure]:
    cases, right = case_files.read("goals"), 0
    with City.create(folder / "goals.city", residents=25) as city, Thinking("small", Settings()) as thinking:
        thinking.wait_until_settled()
        for case in cases:
            story = _read(city, thinking, case["text"])
            if (story.goal or "") == case["goal"] and case.get("detail") in (None, story.goal_detail):
                right += 1
            else:
                yield Figure(f"  {case['text']!r}, misread as {story.goal} ({story.goal_detail})", 1)
    yield Figure(f"Of {len(cases)} typed goals, those read rightly", right, least=len(cases) * 2 // 3)
