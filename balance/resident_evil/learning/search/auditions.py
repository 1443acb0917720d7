"""Tries whole lines of a buy list, before a search nudges it.

Small steps seldom take up a card that the start passed over: its copies, its place in the list and
the setting that forbids it all have to change at once.
"""

from collections.abc import Iterator, Mapping, Sequence, Set

from balance.core.pool import Pool
from balance.resident_evil.bots.policy.book import Precedent, market_as_played, market_of
from balance.resident_evil.bots.policy.strategy import BuyLine, Strategy
from balance.resident_evil.content.catalog import load_catalog
from balance.resident_evil.content.schema import Card
from balance.resident_evil.content.setup import Setup
from balance.resident_evil.engine.limits import MAX_BUY_RULES
from balance.resident_evil.learning.search.arena import Arena, Problem
from balance.resident_evil.learning.search.evolution import OnProgress, evolve
from balance.resident_evil.learning.search.playoffs import FIRST_GAME, best_of

# The most of a search's games that auditions take.
_PART_OF_BUDGET = 0.6
# With fewer games, luck would pick the winner.
_LEAST_GAMES, _MOST_GAMES = 600, 6_000
_COPIES = (2, 5)

Market = Mapping[str, Card]


def newcomers_to(start: Precedent, setup: Setup) -> list[str]:
    """The cards on sale that a printed market's strategy never met, or met with other numbers."""
    printed = load_catalog().cards
    market = market_as_played(setup.catalog, setup.scenario)
    changed = [key for key, card in market.items() if card != printed.get(key)]
    return list(dict.fromkeys([*changed, *(key for key in market if key not in start.market)]))


def adapt(
    problem: Problem,
    start: Precedent,
    newcomers: Sequence[str],
    games: int,
    seed: int,
    pool: Pool,
    on_progress: OnProgress = lambda _: None,
) -> Strategy:
    """Auditions for the newcomers and for the places of barred cards, and then a search."""
    listed = {wish.card for wish in start.strategy.buy}
    waiting = [card for card in newcomers if card not in problem.barred]
    # In the catalog's order, since a new card's id comes from its name.
    waiting += [card for card in problem.setups[0].catalog.cards if card in problem.barred & listed]
    heard = waiting[: int(_PART_OF_BUDGET * games) // _LEAST_GAMES]
    each = min(_MOST_GAMES, int(_PART_OF_BUDGET * games) // max(1, len(heard)))
    strategy = _audition(problem, start.strategy, heard, each, seed, pool)
    # The search makes its own guess at a newcomer that there were no games for.
    judged = (set(start.market) - set(newcomers)) | set(heard)
    spent = each * len(heard)
    return evolve(
        problem, Precedent(strategy, judged), games - spent, seed, pool,
        lambda done: on_progress(spent + done),
    )  # fmt: skip


def _audition(
    problem: Problem, strategy: Strategy, cards: Sequence[str], games: int, seed: int, pool: Pool
) -> Strategy:
    if not cards:
        return strategy
    setup = problem.setups[0]
    market = market_of(setup.catalog, setup.scenario)
    allowed = {key: card for key, card in market.items() if key not in problem.barred}
    arena = Arena(problem, seed, pool)
    for number, card in enumerate(cards, start=1):
        if card in problem.barred:
            ideas = [strategy, *stand_ins(strategy, market[card], allowed)]
        else:
            ideas = [strategy, without(strategy, {card}), *openings(strategy, card, market)]
        legal = {without(idea, problem.barred): idea for idea in reversed(ideas)}
        # Other barred cards keep their lines until their own turn comes.
        strategy = legal[best_of(arena, list(legal)[::-1], games, number * FIRST_GAME)]
    return strategy


def without(strategy: Strategy, cards: Set[str]) -> Strategy:
    kept = [wish for wish in strategy.buy if wish.card not in cards]
    # An empty list would ask for one to be drawn up, from the whole market.
    return _buying(
        strategy, kept or [BuyLine(card=wish.card, copies=0) for wish in strategy.buy[:1]]
    )


def openings(strategy: Strategy, card: str, market: Market) -> Iterator[Strategy]:
    """With the card first in the list, before all that cost no more, or after all dearer ones."""
    others = [wish for wish in strategy.buy if wish.card != card and wish.card in market]
    costs = [market[wish.card].cost for wish in others]
    last_dearer = max(
        (n + 1 for n, cost in enumerate(costs) if cost > market[card].cost), default=0
    )
    first_cheaper = next(
        (n for n, cost in enumerate(costs) if cost <= market[card].cost), len(costs)
    )
    for place in dict.fromkeys((0, first_cheaper, last_dearer)):
        for copies in _COPIES:
            lines = [*others[:place], BuyLine(card=card, copies=copies), *others[place:]]
            yield from _with_room_for(market[card], _buying(strategy, lines))


def stand_ins(strategy: Strategy, card: Card, market: Market) -> Iterator[Strategy]:
    """With each unlisted card of its kind in this card's line."""
    listed = {wish.card for wish in strategy.buy}
    for other in market.values():
        if other.kind == card.kind and other.id not in listed:
            swap = {"card": other.id}
            lines = [w.model_copy(update=swap) if w.card == card.id else w for w in strategy.buy]
            yield _buying(strategy, lines)


def _with_room_for(card: Card, strategy: Strategy) -> Iterator[Strategy]:
    """Also with the limit eased that could keep this card from ever being bought."""
    yield strategy
    if card.kind == "weapon" and card.ammo:
        yield strategy.model_copy(update={"ammo_cover": strategy.ammo_cover // 2})
    elif card.kind == "action" and not card.icons.actions:
        yield strategy.model_copy(update={"cards_per_action": -(-strategy.cards_per_action // 2)})


def _buying(strategy: Strategy, lines: Sequence[BuyLine]) -> Strategy:
    return strategy.model_copy(update={"buy": tuple(lines[:MAX_BUY_RULES])})
