"""An outcome's sentences, for the window and the command line alike."""

from citysim_app.engine.outcome.inquiry import Outcome, Response
from citysim_app.engine.outcome.sifting import Figure
from citysim_app.world.core import clock

NOTHING_MOVED = "No figure moved by more than chance."


def reach(outcome: Outcome) -> str:
    if outcome.kind in ("whisper", "goal"):
        return "Nobody else heard it."
    knew = "knew of it" if outcome.kind == "event" else "heard it"
    believed = "all" if outcome.believed == outcome.heard > 1 else f"{outcome.believed:,}"
    text = f"{outcome.heard:,} of {outcome.residents:,} {knew}, and {believed} believed it."
    lost = outcome.believed - outcome.believe_still
    return text + f" {lost:,} of them no longer did by the end." * (lost > 0)


def response(effect: Response) -> str:
    """Empty for an effect on the world."""
    return (
        f"{effect.count:,} {effect.done}"
        if effect.count and effect.done
        else "Nobody did" * bool(effect.done)
    )


def title(figure: Figure, outcome: Outcome) -> str:
    is_earlier = figure.tick is not None and figure.tick < outcome.end_tick
    return figure.title + (f", {clock.time_text(figure.tick or 0)}" if is_earlier else "")
