"""The kernel's tally, as labelled integers that add up across batches of games."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from balance.compiled.sums import totals_of
from balance.core.cells import LOST, WON, Counts
from balance.resident_evil.content.schema import Card
from balance.resident_evil.engine.limits import MAX_PLAYERS
from balance.resident_evil.engine.vocabulary import Ending, Mode
from balance.resident_evil.simulator.kernel import Job

_PLACES = [str(seat + 1) for seat in range(MAX_PLAYERS)]


def read_counts(job: Job, cards: Sequence[Card]) -> Counts:
    tally: Any = job.tally
    rules = job.game.tables.rules
    ids = ["", *(card.id for card in cards)]
    totals = {name: int(tally[name]) for name in ("turns", "explores", "kills", "capped")}
    for name in ("rounds", "falls", "eliminations", "winning_score", "attacks", "lead_changes"):
        totals |= totals_of(name, tally[name])
    for name in ("halfway_share", "margin", "first_out", "boss_ready"):
        totals |= totals_of(name, tally[name]) | {f"{name}_games": int(tally[name].count)}
    counts = {
        "totals": {"games": int(tally.rounds.count), **totals},
        "character_games": _labelled(ids, tally.character_shares["count"]),
        **_table("bought", ids, tally.bought),
        "bought_in_wins": _labelled(ids, tally.bought_in_wins),
        "bought_rounds": _labelled(ids, tally.bought_rounds),
        **_table("used", ids, tally.used),
        **_table("felled_by", ids, tally.felled_by),
        **_endings(tally),
        **_by_round(tally),
        **_tables(tally, _PLACES, "seat_share", "player_share", "player_score"),
        **_tables(tally, ids, "character_share"),
    }
    if rules.has_boss and not job.bot.cooperative:
        counts["totals"] |= {"stalled_games": int(tally.stalled_games)}
        counts["totals"] |= totals_of("stalls", tally.stalls)
    if not rules.has_boss or (rules.players > 1 and not job.bot.cooperative):
        counts[WON], counts[LOST] = _by_number(tally.won.games), _by_number(tally.lost.games)
    if rules.mode == Mode.MERCENARY:
        counts |= _tables(tally, _PLACES, "team_share", "team_score")
        counts["combo_length"] = _by_number(tally.combo_lengths)
        counts["totals"] |= totals_of("combos", tally.combos)
        counts["totals"] |= _pair("combo_kills", "combo_cross", tally.combo_kills)
    if rules.infection_limit:
        counts["turned_round"] = _by_number(tally.turned_by_round.games)
        counts["totals"] |= totals_of("turned", tally.turned)
        counts["totals"] |= _pair("turned_share", "turned_cross", tally.turned_share)
        counts["totals"] |= _pair("turned_rounds", "turned_rounds_cross", tally.turned_rounds)
    if rules.partners:
        counts["totals"] |= totals_of("partners_lost", tally.partners_lost)
    if rules.skills:
        counts |= _tables(tally, ids, "skill_share")
        counts["skill_games"] = _labelled(ids, tally.skill_shares["count"])
        counts["skill_trained"] = _labelled(ids, tally.skills_trained)
    return counts


def _pair(name: str, cross: str, pair: Any) -> dict[str, int]:
    return {**totals_of(name, pair.top), cross: int(pair.cross)}


def _endings(tally: Any) -> Counts:
    counts: Counts = {"ending": {}}
    for ending in Ending:
        if ending == Ending.NOT_YET:
            continue
        games = tally.lengths[ending].games
        counts["ending"][ending.name.lower()] = int(games.sum())
        counts[f"length/{ending.name.lower()}"] = _by_number(games)
    return counts


def _by_round(tally: Any) -> Counts:
    counts = {"round_games": _by_number(tally["round_gold"]["count"])}
    for name in ("round_gold", "round_damage", "round_health"):
        counts[name] = _by_number(tally[name]["total"])
        counts[f"{name}_squared"] = _by_number(tally[name]["squares"])
    return counts


def _tables(tally: Any, labels: Sequence[str], *names: str) -> Counts:
    counts: Counts = {}
    for name in names:
        counts |= _table(name, labels, tally[f"{name}s"])
    return counts


def _table(name: str, labels: Sequence[str], sums: Any) -> Counts:
    totals, squares = _labelled(labels, sums["total"]), _labelled(labels, sums["squares"])
    return {name: totals, f"{name}_squared": squares}


def _by_number(values: Sequence[int]) -> dict[str, int]:
    return _labelled(range(len(values)), values)


def _labelled(labels: Sequence[object], values: Iterable[int]) -> dict[str, int]:
    array = np.asarray(values)
    return {str(labels[index]): int(array[index]) for index in np.flatnonzero(array).tolist()}
