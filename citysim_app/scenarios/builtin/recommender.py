"""The film recommender: its generated catalogue, and what it recommends from the ratings so far."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from citysim_app import Choices, Stage

Array = NDArray[Any]

ROUND_MINUTES = 30
GENRES = ("comedies", "horror films", "romances", "action films", "documentaries", "cartoons")
QUALITY_SHARES = (0.15, 0.35, 0.35, 0.15)
MOST_FILMS, CANDIDATES = 100_000, 12
MIDDLING_STARS = 3
# A film counts as having this many middling ratings besides its own, so that one fan does not make a hit.
RATINGS_ASSUMED = 2
# A post counts as this many ratings.
POST_WEIGHT = 3
ADJECTIVES = ("Last", "Silent", "Crooked", "Golden", "Midnight", "Paper", "Wild", "Hollow", "Second", "Lucky")
NOUNS = (
    "Harbour",
    "Orchard",
    "Signal",
    "Stranger",
    "Winter",
    "Lantern",
    "Bargain",
    "Island",
    "Parade",
    "Key",
)


def script(stage: Stage) -> None:
    if stage.minute == 0:
        _make_the_catalogue(stage)
    if stage.minute % ROUND_MINUTES == 0:
        _recommend(stage)
    if len(made := stage.chosen("rating")):
        _count_ratings(stage, made.residents, 1)
        _learn_tastes(stage, made.residents)
        _name_the_best(stage)
    if len(made := stage.chosen("sharing")):
        _share(stage, made)


def title(film: int) -> str:
    sequel, place = divmod(film, len(ADJECTIVES) * len(NOUNS))
    name = f"The {ADJECTIVES[place // len(NOUNS)]} {NOUNS[place % len(NOUNS)]}"
    return f"{name} {sequel + 1}" if sequel else name


def _make_the_catalogue(stage: Stage) -> None:
    lots, count = stage.random("catalogue"), min(max(int(stage.parameters["films"]), 1), MOST_FILMS)
    stage.store["genres"] = lots.integers(len(GENRES), size=count)
    stage.store["qualities"] = lots.choice(len(QUALITY_SHARES), count, p=QUALITY_SHARES)
    stage.store["rating_sums"] = stage.store["rating_counts"] = np.zeros(count, int)


def _repute(stage: Stage) -> Array:
    """Each film's mean rating, less the middling."""
    sums, counts = np.array(stage.store["rating_sums"]), np.array(stage.store["rating_counts"])
    return (sums - MIDDLING_STARS * counts) / (counts + RATINGS_ASSUMED)


def _recommend(stage: Stage) -> None:
    """The best of a few candidates. It knows ratings, and neither tastes nor qualities. A tip goes first."""
    users, genres, lots = stage.search(), np.array(stage.store["genres"]), stage.random("candidates")
    candidates = lots.integers(len(genres), size=(len(users), CANDIDATES))
    way, merit = stage.parameters["recommender"], np.zeros(candidates.shape)
    if way in ("popular", "personal"):
        merit += _repute(stage)[candidates]
    if way == "personal":
        liking = np.stack([stage.get(f"likes_{genre}")[users] for genre in range(len(GENRES))], axis=1)
        merit += np.take_along_axis(liking, genres[candidates], axis=1)
    films, tips = candidates[np.arange(len(users)), merit.argmax(axis=1)], stage.get("tip")[users].astype(int)
    follows_a_tip = (tips >= 0) & (tips != stage.get("film")[users])
    films = np.where(follows_a_tip, tips, films)
    stage.measure("following_a_tip", follows_a_tip.mean())
    stage.measure("different_films", len(np.unique(films)))
    stage.set("film", users, films)
    stage.set("tip", users, -1)
    stage.set("genre", users, np.array(GENRES)[genres[films]])
    stage.intervene(users, set={"to_taste": "'yes' if genre == taste else 'no'"})
    stage.set("quality", users, np.array(stage.store["qualities"])[films])
    stage.choose("rating", users, about=films)


def _count_ratings(stage: Stage, users: Array, weight: int) -> None:
    films, stars = stage.get("film")[users].astype(int), stage.get("stars")[users]
    for key, added in (("rating_sums", stars), ("rating_counts", None)):
        so_far = np.array(stage.store[key])
        stage.store[key] = so_far + weight * np.bincount(films, added, len(so_far)).astype(int)


def _learn_tastes(stage: Stage, users: Array) -> None:
    """Halfway from what it had thought, towards the latest rating."""
    for number, genre in enumerate(GENRES):
        learned = f"(likes_{number} + stars - {MIDDLING_STARS}) / 2"
        stage.intervene(users[stage.get("genre")[users] == genre], set={f"likes_{number}": learned})


def _name_the_best(stage: Stage) -> None:
    best = int(_repute(stage).argmax())
    genre = GENRES[stage.store["genres"][best]]
    stage.note(f"The best-rated film so far is {title(best)}, among the {genre}.")


def _share(stage: Stage, made: Choices) -> None:
    _count_ratings(stage, made.residents[made.options == "post"], POST_WEIGHT - 1)
    tellers = made.residents[made.options == "tell"]
    stage.intervene(tellers, pair="friend")
    friends, stars = stage.get("other")[tellers].astype(int), stage.get("stars")[tellers]
    keen = np.isin(friends, stage.search()) & (stars > MIDDLING_STARS)
    friends, first = np.unique(friends[keen], return_index=True)
    stage.set("tip", friends, stage.get("film")[tellers[keen][first]])
