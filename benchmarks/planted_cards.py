"""Whether `cards` and `price` find faults that were planted in Neophyte's market."""

import tempfile

import balance
from balance.resident_evil.bots.defaults import LEAST_BUDGET
from benchmarks.figures import Figure

RIFLE = "Custom Bolt-Action Rifle"
# The printed rifle's 50 ammo holds it back at any cost. With none, only its cost does.
_NO_AMMO = {f"{RIFLE}.ammo": 0}


def measure(scale):
    sizes = {"games": max(scale(2_500), 25), "budget": max(scale(1_000), LEAST_BUDGET)}
    yield _flag("the rifle", {}, 20, "must-buy", sizes)
    yield _flag("the rifle", {}, 200, "dead", sizes)
    yield _flag("a rifle that needs no ammo", _NO_AMMO, 20, "must-buy", sizes)
    yield _range("the rifle", {}, "0..60", sizes)
    yield _range("a rifle that needs no ammo", _NO_AMMO, "20..120", sizes)


def _run(command, *arguments, changes, cost, **options):
    with tempfile.TemporaryDirectory() as out:
        changes = changes | {f"{RIFLE}.cost": cost}
        options |= {"scenario": "neophyte", "set": changes, "no_report": True, "quiet": True}
        return command(*arguments, out=out, **options)


def _flag(name, changes, cost, wanted, sizes):
    found = _run(balance.cards, changes=changes, cost=cost, **sizes)
    row = found.results.set_index("name").loc[RIFLE]
    note = "; ".join(
        f"{test} {row[test]:+.1%} [{row[f'{test}_low']:+.1%}, {row[f'{test}_high']:+.1%}]"
        for test in ("barred_loss", "free_gain")
    )
    flag = row["flag"] or "not flagged"
    return Figure(f"{name} at cost {cost}", flag, wanted, flag == wanted, note)


def _range(name, changes, costs, sizes):
    cheap, dear = (
        _run(balance.price, RIFLE, changes=changes, cost=cost, costs=costs, **sizes)
        for cost in (20, 200)
    )
    edges = zip(cheap.results["cost"], cheap.results["edge"], strict=True)
    return Figure(
        f"the fair price of {name}, from cost 20 and from 200",
        f"{_in_words(cheap.fair_range)} and {_in_words(dear.fair_range)}",
        "one range, which holds neither",
        cheap.fair_range == dear.fair_range and bool(cheap.fair_range and cheap.fair_range[0] > 20),
        "edge by cost: " + ", ".join(f"{cost}: {edge:+.1%}" for cost, edge in edges),
    )


def _in_words(fair):
    return "{} to {}".format(*fair) if fair else "none"
