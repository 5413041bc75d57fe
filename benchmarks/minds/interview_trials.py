"""100 questions about things that never happened, and 100 about things remembered."""

import itertools
import random
import re
from collections.abc import Iterator

from benchmarks.common import case_files
from benchmarks.common.figures import Figure
from citysim_app.engine.city import City
from citysim_app.engine.thinking import Thinking

QUESTIONS = 100


def remembered_questions(city: City) -> list[tuple[int, str, str]]:
    """(resident, question, pattern of the right memory): the cases in turn, filled from real memories."""
    dice, world = random.Random(1), city.world
    residents = [city.resident(number) for number in range(world.population)]
    memories = [(who.id, memory.text) for who in residents for memory in who.memories]
    blanks = {"name": [who.name for who in residents], "place": world.places.name.tolist()}
    usable = []
    for case in case_files.read("remembered"):
        pattern = case["memory"]
        for blank, values in blanks.items():
            pattern = pattern.replace(f"{{{blank}}}", f"(?P<{blank}>{'|'.join(map(re.escape, values))})", 1)
            pattern = pattern.replace(f"{{{blank}}}", f"(?P={blank})")
        if matches := [(who, found) for who, text in memories if (found := re.search(pattern, text))]:
            usable.append((case, matches))
    questions = []
    for case, matches in itertools.islice(itertools.cycle(usable), QUESTIONS):
        who, found = dice.choice(matches)
        question, pattern = case["question"], case["memory"]
        for blank, value in found.groupdict(default="").items():
            question, pattern = (
                question.replace(f"{{{blank}}}", value),
                pattern.replace(f"{{{blank}}}", re.escape(value)),
            )
        questions.append((who, question, pattern))
    return questions


def measure(city: City, thinking: Thinking) -> Iterator[Figure]:
    never = case_files.read("never_happened")
    replies = [thinking.interview(city, number % 100, case["question"]) for number, case in enumerate(never)]
    yield Figure(
        f"Of {len(never)} about what never happened: answers that cite a memory",
        sum(bool(r.cites) for r in replies),
        most=3,
    )
    right = in_own_words = 0
    for who, question, pattern in remembered_questions(city):
        reply = thinking.interview(city, who, question)
        right += any(re.search(pattern, m.text) for m in city.resident(who).memories if m.id in reply.cites)
        in_own_words += reply.source == "model"
    yield Figure(f"Of {QUESTIONS} about what is remembered: from the right memory", right, least=80)
    yield Figure(f"Of {QUESTIONS} about what is remembered: in the model's words", in_own_words)
