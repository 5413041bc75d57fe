"""The files about residents' stories: what happened in them, and the errands that led to it."""

from citysim_app.engine.city import City
from citysim_app.lab.export.rows import Rows, journal_rows, or_empty
from citysim_app.world.lives.errands import CARRIED_OUT
from citysim_app.world.residents.telling import Obstacle
from citysim_app.world.views.lives import chosen_arcs


def beats(city: City) -> Rows:
    columns = "id", "tick", "cause", "arc", "kind", "concern", "text", "stakes", "public"
    yield *columns, "resident", "residents", "present", "place"
    for beat, arc, concern in chosen_arcs.every_beat(city.world):
        named, present = (" ".join(map(str, who)) for who in (beat.residents, beat.present))
        what = arc.id, arc.kind, concern, beat.text, beat.stakes, beat.is_public
        yield beat.id, beat.tick, beat.cause, *what, beat.residents[0], named, present, beat.place


def errands(city: City) -> Rows:
    yield "resident", "start", "end", "move", "other", "result"
    columns = "resident", "began", "tick", "move", "other", "obstacle"
    for resident, start, end, move, other, obstacle in journal_rows(city, "errand", *columns):
        result = "done" if obstacle == CARRIED_OUT else Obstacle(obstacle).name.lower()
        yield resident, start, end, city.world.rules.moves[move].key, or_empty(other), result
