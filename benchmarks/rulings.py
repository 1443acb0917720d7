"""The most that each ruling moves any printed scenario. These are findings, with no target."""

from functools import partial

import balance
from balance.resident_evil.content.modes import MODES
from balance.resident_evil.content.rulings import DESCRIPTIONS
from balance.resident_evil.game import GAME
from balance.resident_evil.learning.adapting import unadapted
from balance.resident_evil.learning.learner import with_strategies
from balance.stats.figures import PlayedCell
from benchmarks.figures import Figure
from benchmarks.tables import CHOOSING_SEED, SCORING_SEED, in_own_mode, on_all_cores
from tests.resident_evil.setups import CATALOG

# The options under which a ruling matters, and the figure that it moves, where not the leading one.
_TESTS = {
    "last-survivor": ({"difficulty": "professional"}, None),
    "tie-break": ({"goal": "compete"}, None),
    "weskers-secret": ({}, "boss_fell_rate"),
    "open-combo": ({}, "winning_score"),
    "combo-bonus": ({}, "winning_score"),
    "team-turns": ({"teams": "1v3"}, "team_1_share"),
    "empty-pile": ({"players": 4}, None),
}


def _sides(ruling, scenario, games, seed):
    """The figure under each reading, with the shipped model as it is, on matched seeds."""
    home, (options, column) = in_own_mode(scenario), _TESTS.get(ruling, ({}, None))
    usual = {"mode": home.mode, "scenario": scenario, "difficulty": "normal"}
    usual |= {"inventory": home.players[0].inventory, "ruling": {ruling: "all"}}
    usual |= {"mansion": home.mansion.slug} if home.mode != "versus" else {}
    usual |= {name: "on" for name in ("partner", "skills") if getattr(home, name)}
    found = []
    for cell in balance.sweep(**usual | options, dry_run=True).grid.cells:
        strategies = [unadapted(cell.setup.resolved())] * len(cell.setup.players)
        counts = GAME.simulator(with_strategies(cell, strategies).setup).play(seed, 0, games)
        name = column or ("win_rate" if cell.setup.goal == "clear" else "seat_1_share")
        figures = PlayedCell(0, cell, counts).columns([cell.scorecard.figure(name)])
        found.append((name, *figures.values()))
    return found


def _scenarios(ruling):
    modes = [name for name, mode in MODES.items() if ruling in mode.options]
    if ruling in ("last-survivor", "weskers-secret"):
        modes = [name for name in modes if MODES[name].has_boss]
    return [slug for slug, scenario in CATALOG.scenarios.items() if scenario.mode in modes]


def _change(scenario, ruling, games):
    usual, other = _sides(ruling, scenario, games, CHOOSING_SEED)
    return abs(other[1] - usual[1])


def measure(scale):
    for ruling in DESCRIPTIONS:
        scenarios = _scenarios(ruling)
        changes = on_all_cores(partial(_change, ruling=ruling, games=scale(500)), scenarios)
        most = max(changes, key=changes.get)
        sides = _sides(ruling, most, scale(10_000), SCORING_SEED)
        value = " to ".join(f"{v:.3f} [{low:.3f}, {high:.3f}]" for _, v, low, high in sides)
        name = f"{ruling}: {sides[0][0]} in {most}, the most of {len(scenarios)} scenarios"
        yield Figure(name, value, "none", True)
