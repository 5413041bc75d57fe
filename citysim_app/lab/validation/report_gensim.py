"""The sections of the validation report that repeat GenSim's experiments."""

import numpy as np
from markupsafe import Markup

from citysim_app.lab.intervals import number
from citysim_app.lab.report import page, plots
from citysim_app.lab.validation import ratings, speed
from citysim_app.lab.validation.findings import Findings

BUSY_PERCENT = 25


def _curves(found: Findings) -> list[Markup]:
    fluctuations, distances, rows = [], [], []
    for arm in found.arms:
        repeats = np.array(list(arm.shares.values()))
        sizes, name = found.scale.samples[: repeats.shape[1]], f"Model {arm.name}"
        spread, away = ratings.fluctuation(repeats).tolist(), ratings.distance(repeats)
        noise = [ratings.sampling_noise(repeats[:, -1].mean(axis=0), size) for size in sizes]
        mean, low, high = (summed(away, axis=0).tolist() for summed in (np.mean, np.min, np.max))
        fluctuations.append(plots.Line(name, sizes, spread))
        distances.append(plots.Line(name, sizes, mean, low, high))
        for size, *figures, distance in zip(sizes, spread, noise, mean, strict=True):
            theirs = ratings.GENSIM_FLUCTUATION.get(size)
            rows.append([name, f"{size:,}", *map(number, figures), theirs, number(distance)])
    known = ratings.GENSIM_FLUCTUATION
    fluctuations.append(plots.Line("GenSim", list(known), list(known.values()), colour=2, dashed=True))
    return [
        page.side_by_side(
            plots.lines(
                fluctuations,
                "Fluctuation: the standard deviations of the five shares over the repeats, summed.",
                x="Ratings in the sample",
                y="Fluctuation",
                log=True,
            ),
            plots.lines(
                distances,
                "Distance from the real shares: 0 is the same, and 100 no overlap.",
                x="Ratings in the sample",
                y="Distance, points",
                log=True,
            ),
        ),
        page.table(["Runs", "Ratings", "Fluctuation", "Of independent draws", "GenSim's", "Distance"], rows),
    ]


def _retaught(found: Findings) -> list[Markup]:
    if len(found.retaught) < 2:
        return []
    shares = np.array(found.retaught)
    spread = number(float(ratings.fluctuation(shares)))
    away = ", ".join(map(number, ratings.distance(shares).tolist()))
    return [
        page.callout(
            "The repeats share one instinct, so their fluctuation leaves out the chance in which residents "
            f"the model answered for. With {len(shares)} instincts, each fitted to other answers, the same "
            f"{found.scale.raters:,} users give a fluctuation of {spread} "
            f"and distances of {away}. Only more answers would make that smaller."
        )
    ]


def stability(found: Findings) -> list[Markup]:
    names = [f"{stars} of 5" for stars in ratings.STARS]
    bars = {"MovieLens 100K": ratings.REAL_SHARES} | {
        f"Model {arm.name}": np.mean([shares[-1] for shares in arm.shares.values()], axis=0)
        for arm in found.arms
    }
    return [
        page.paragraph(
            f"In the built-in recommender, {found.scale.raters:,} users rate films that come to them by "
            f"lot or by a friend's tip. That is repeated with {found.scale.repeats} seeds, and samples are "
            "drawn from each repeat's ratings. Any independent draws fluctuate less as they grow more "
            "numerous, so a steady result need not be a true one. The distance shows whether it is."
        ),
        *_curves(found),
        *_retaught(found),
        plots.shares(
            {name: dict(zip(names, shares.tolist(), strict=True)) for name, shares in bars.items()},
            "The shares of 1 to 5 stars.",
        ),
        page.note(
            "The films are generated, and their mix of qualities is an assumption that moves the shares. "
            "MovieLens users chose their own films. GenSim's figures are from a chart in arXiv 2410.04360."
        ),
    ]


def time_taken(found: Findings) -> list[Markup]:
    by_kind: dict[str, list[speed.Round]] = {}
    for one in found.rounds:
        switch = "off" if one.model == "none" else "on"
        by_kind.setdefault(f"{one.scenario.replace('-', ' ').capitalize()}, model {switch}", []).append(one)
    agents, batch = found.scale.agents, found.batch_seconds
    rounds = [plots.Line(name, agents, [one.seconds for one in ones]) for name, ones in by_kind.items()]
    measured = plots.Line("Measured", list(batch), list(batch.values()), colour=1)
    ideal = plots.Line(
        "Perfect sharing", list(batch), [batch[1] / count for count in batch], colour=0, dashed=True
    )
    busy = f"The processors were {found.busy_percent:.0f}% busy with other work, so these times are too long."
    return [
        *[page.callout(busy)] * (found.busy_percent > BUSY_PERCENT),
        page.side_by_side(
            plots.lines(rounds, "One round, timed once.", x="Residents", y="Seconds", log=True),
            plots.lines(
                [measured, ideal],
                f"The same {max(batch)} runs, timed once.",
                x="Workers",
                y="Seconds",
                log=True,
            ),
        ),
        page.table(
            ["Seconds for a round, by residents", *(f"{count:,}" for count in agents)],
            [[line.name, *map(number, line.y)] for line in rounds],
        ),
        page.table(
            ["Workers", "Seconds", "Speed-up"],
            [[count, number(seconds), number(batch[1] / seconds)] for count, seconds in batch.items()],
        ),
        page.paragraph(
            "A round includes the model's answers and saving, but not making the town or loading the model. "
            "The model answers for a sample of fixed size, and instinct for the rest. GenSim asks its model "
            "for every agent, and takes 15,492 s for a round of its job market and 3,024 s for one of its "
            "recommender, at 100,000 agents on a GPU server. That is different work, and no race."
        ),
        page.paragraph(
            "One town runs on one thread, so workers share out whole runs. Here each run is a round of the "
            f"recommender with {agents[0]:,} users and the model {found.model.name} on one thread. Starting "
            "the workers and loading the model are included."
        ),
    ]
