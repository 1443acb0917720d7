"""What `cards` and `price` share: one set-up, where a card sets player 1 apart from the rivals."""

from dataclasses import replace

from balance.commands.shared.market_learner import MarketLearner
from balance.commands.shared.one_setup import check_has_rivals, one_setup
from balance.commands.shared.options import MarketOptions
from balance.core.scorecard import Panel
from balance.resident_evil.cell_setup import BuyLimits, DeckCell, with_setup
from balance.resident_evil.game import GAME
from balance.resident_evil.grid.layout import Defaults
from balance.runs.plan import Plan, make_plan

SHARE = "player_1_share"
# The axis that tells the variants apart, and the variant that the others are measured against.
TRIAL, BASELINE = "trial", "baseline"


def plan_one_cell(options: MarketOptions) -> tuple[Plan, DeckCell]:
    grid, cell = one_setup(options.without("budget"), Defaults(goal="compete"))
    check_has_rivals(cell, options)
    # The command's own plot answers its question, and the usual charts would only bury that.
    shares = Panel("Win shares (%)", (SHARE,), fair="fair_share")
    panels = (shares, *cell.scorecard.panels[1:])
    scorecard = replace(cell.scorecard, panels=panels, charts=(), asides=())
    legend = replace(grid.legend, unremarkable=grid.legend.unremarkable | {TRIAL: BASELINE})
    plan = make_plan(GAME, options, replace(grid, legend=legend))
    return replace(plan, learner=MarketLearner()), replace(cell, scorecard=scorecard)


def variant(cell: DeckCell, name: str, limits: BuyLimits | None = None) -> DeckCell:
    return with_setup(cell, buy_limits=limits or BuyLimits()).labelled({TRIAL: name})
