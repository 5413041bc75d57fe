"""Log-probabilities for all options, from the one that a model generated."""

import math
from collections.abc import Sequence
from typing import Any

# What the other options share when the server gives no probabilities.
LOSERS_SHARE = 0.02
LEAST_SHARE = 1e-9


def clear_win(count: int, chosen: int) -> list[float]:
    return [math.log(1 - LOSERS_SHARE if n == chosen else LOSERS_SHARE / (count - 1)) for n in range(count)]


def from_token_odds(candidates: Sequence[str], steps: Sequence[dict[str, Any]]) -> list[float] | None:
    """`candidates` are the distinct texts that could have been generated; `steps`, OpenAI's token list.

    At each token, the candidates that leave the generated path take their share of the probability
    with them. None if the tokens do not tell the candidates apart.
    """
    shares = [0.0] * len(candidates)
    on_path = dict(enumerate(candidates))  # What is left of each.
    path_share = 1.0
    for step in steps:
        following = _going_on_with(step["token"], on_path)
        if len(on_path) == 1 or not following or not step.get("top_logprobs"):
            break
        if len(following) < len(on_path):
            leaving = {index: rest for index, rest in on_path.items() if index not in following}
            odds = _odds_of_leaving(leaving, step["top_logprobs"])
            staying = max(math.exp(step["logprob"]), LEAST_SHARE)
            total = staying + sum(odds.values())
            for index, odd in odds.items():
                shares[index] = path_share * odd / total
            path_share *= staying / total
        on_path = following
    if len(on_path) > 1:
        return None
    shares[next(iter(on_path))] = path_share
    return [math.log(max(share, LEAST_SHARE)) for share in shares]


def _odds_of_leaving(leaving: dict[int, str], likeliest: Sequence[dict[str, Any]]) -> dict[int, float]:
    odds = dict.fromkeys(leaving, 0.0)
    for entry in likeliest:
        members = _going_on_with(entry["token"], leaving) if entry["token"].strip() else {}
        for index in members:
            odds[index] += math.exp(entry["logprob"]) / len(members)
    # A token that is not listed is less likely than the last that is.
    unlisted = math.exp(min(entry["logprob"] for entry in likeliest)) / 2
    return {index: odd or unlisted for index, odd in odds.items()}


def _going_on_with(token: str, texts: dict[int, str]) -> dict[int, str]:
    return {index: text[len(token) :] for index, text in texts.items() if text.startswith(token)}
