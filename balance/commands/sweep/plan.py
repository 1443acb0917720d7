"""Plans `balance sweep`: every cell of the game's grid, with no experiment."""

from balance.commands.sweep.options import SweepOptions
from balance.runs.plan import Plan, make_plan


def plan_sweep(options: SweepOptions) -> Plan:
    game = options.chosen_game()
    return make_plan(game, options, game.grid(options))
