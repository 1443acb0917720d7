"""A strategy in plain English, for a person to follow at the table."""

from collections.abc import Iterator
from statistics import fmean

from balance.inputs.names import listed
from balance.resident_evil.bots.policy.compile import design_numbers
from balance.resident_evil.bots.policy.strategy import ANY_NUMBER, BuyLine, Risk, Strategy
from balance.resident_evil.bots.records import HEALTH_UNIT
from balance.resident_evil.bots.scratch import DAMAGE_STEP
from balance.resident_evil.content.lookup import STANDARD
from balance.resident_evil.engine.limits import MAX_ROUNDS
from balance.resident_evil.engine.tables import Design
from balance.resident_evil.engine.vocabulary import Kind
from balance.resident_evil.simulator.simulate import Prepared

# In Mercenary Mode, about what a decoration comes to once its combo is scored.
_USUAL_COMBO = 6


def summarise(strategy: Strategy, prepared: Prepared) -> list[str]:
    """Paragraphs, and the lines of the buy list."""
    designs = prepared.job.game.tables.designs
    on_sale = {
        c: designs[n] for c, n in design_numbers(prepared.cards).items() if designs[n].in_market
    }
    names = {card.id: card.name for card in prepared.cards}
    buy_list = [line for line in strategy.buy if line.copies and line.card in on_sale]
    expendable = {names[card]: on_sale[card] for card in _expendable(buy_list, prepared)}
    return [
        "Buy the first card on this list that you can afford and still want:",
        *(
            f"{number:>4}. {names[line.card]} ({on_sale[line.card].cost} gold): {_limits(line)}"
            for number, line in enumerate(buy_list, start=1)
        ),
        *_exceptions(strategy, [on_sale[line.card] for line in buy_list]),
        _trashing(strategy, expendable, {names[line.card] for line in buy_list}),
        *_exploring(strategy, prepared),
    ]


def _limits(line: BuyLine) -> str:
    parts = ["any number" if line.copies == ANY_NUMBER else f"until you own {line.copies}"]
    if line.from_round > 1:
        parts.append(f"from round {line.from_round}")
    if line.until_round < MAX_ROUNDS:
        parts.append(f"not after round {line.until_round}")
    return ", ".join(parts)


def _exceptions(strategy: Strategy, wanted: list[Design]) -> Iterator[str]:
    if strategy.ammo_cover and any(design.ammo for design in wanted):
        yield (
            f"Pass over a weapon unless your whole deck makes at least {strategy.ammo_cover} ammo "
            "for every 100 that its weapons would then need."
        )
    spends = any(design.kind == Kind.ACTION and not design.gives.actions for design in wanted)
    if spends and strategy.cards_per_action > 1:
        yield (
            "Of actions that give no action back, own one for every "
            f"{strategy.cards_per_action} cards, and one more for each spare action in your deck."
        )


def _expendable(buy_list: list[BuyLine], prepared: Prepared) -> list[str]:
    """The starting cards that the list doesn't ask for, and any Ammo that it does."""
    catalog, wanted = prepared.setup.catalog, [line.card for line in buy_list]
    standard = prepared.setup.players[0].inventory == STANDARD
    starting = catalog.basics[prepared.setup.scenario.basics].inventory if standard else ()
    ammo = [card for card in wanted if catalog.cards[card].kind == "ammo"]
    return [card for card in starting if card not in wanted] + ammo


def _trashing(strategy: Strategy, expendable: dict[str, Design], bought: set[str]) -> str:
    if not strategy.trashes:
        return "Trash nothing unless you must."
    weak = [name for name, design in expendable.items() if design.power < strategy.standard]
    junk = f"{listed(weak, 'and')}, and " if weak else ""
    floors = [(strategy.keep_gold, "gold"), (strategy.keep_damage, "weapon damage")]
    kept = [f"{amount} {what}" for amount, what in floors if amount]
    keep = f" Keep at least {listed(kept, 'and')} in your deck." if kept else ""
    others = "any card below your deck's average that the list doesn't want"
    why = " That goes even for Ammo that you bought." if bought & set(weak) else ""
    return f"When you can trash, shed {junk}{others}.{why}{keep}"


def _exploring(strategy: Strategy, prepared: Prepared) -> Iterator[str]:
    setup, tables = prepared.setup, prepared.job.game.tables
    if strategy.explore_from:
        yield f"Explore whenever you can deal {strategy.explore_from} damage."
        return
    if setup.mode == "versus":
        yield "Attack when you can fell someone, or hurt them more than they would hurt you back."
        return
    designs = tables.designs[: tables.design_count]
    infected = [
        design
        for design in designs
        if design.kind == Kind.INFECTED
        for _ in range(design.in_mansion)
    ]
    in_combos = setup.mode == "mercenary"
    safe, hurt = (
        _least_damage(infected, strategy.risk, in_combos, frail) for frail in (False, True)
    )
    usually = f"about {safe} damage or more" if safe else "any hand"
    if hurt != safe:
        usually += f"; with {hurt or 'any'} if one hit could fell you"
    yield (
        f"In the full Mansion, explore with {usually}. Adjust as you see which Infected are gone."
    )
    if setup.tracks_infection:
        yield "Explore with less as your Infection nears its limit."
    if setup.has_boss and not setup.is_to_clear and strategy.stalls:
        yield (
            f"Until round {strategy.risk.patience}, don't deal enough to kill the boss unless "
            "that would win you the game."
        )


def _least_damage(infected: list[Design], risk: Risk, in_combos: bool, frail: bool) -> int:
    """Where an Explore breaks even, leaving out the Infected's own text."""
    fall_cost = risk.fall_cost if frail else 0

    def worth(enemy: Design, damage: int) -> float:
        if damage < enemy.health:
            return -enemy.damage * risk.health_worth / HEALTH_UNIT - fall_cost
        trophy = risk.decoration_worth * enemy.decorations
        return _USUAL_COMBO * trophy if in_combos else risk.kill_worth + trophy

    toughest = max((int(enemy.health) for enemy in infected), default=0)
    for damage in range(0, toughest, DAMAGE_STEP):
        if fmean(worth(enemy, damage) for enemy in infected) + risk.progress_worth > 0:
            return damage
    return toughest
