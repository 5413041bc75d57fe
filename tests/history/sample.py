"""A small world with something in every table. No model is involved: its calls and words are written here."""

import json

from citysim_app.engine.city import City
from citysim_app.engine.thinking import run
from citysim_app.minds.learning.fitting import Lesson
from citysim_app.minds.running.work import ModelCall
from citysim_app.world.commands.model import Think
from citysim_app.world.decisions import questions

SCORES = json.dumps([[" go to the park", -2.0, -4.0], [" stay at home", -3.0, -3.5]])


def make(path):
    facets = (0,) * len(questions.KINDS["believe"].facets)
    with City.create(path, residents=12, seed=5) as city:
        run(city, 20)
        city.start_event("fire")
        city.tell_news("The café gives away cake.", to=[0, 1])
        for result in (
            ModelCall(0, "decision", 3, "sample", "A story.\n", "So Ana decides to", SCORES, 0.2, "key", {}),
            ModelCall(1, "thought", None, "sample", "A story.\n", "Ben thinks:", "Cake!", 0.5, None, {}),
            Think(resident=1, text="Cake!"),
            Lesson("believe", facets, (0, 1), (40, -40), True, False),
        ):
            city.take_in(result, "sample")
        city.name_state("the fire")
        choice, thought = city.answers.calls()
        city.answers.add_labels([choice.labelled(2, "stay at home", "rule"), thought.labelled(5, by="rule")])
        run(city, 45)
        city.rewind(30, "stormy")
        city.start_event("storm")
        run(city, 35)
    return path
