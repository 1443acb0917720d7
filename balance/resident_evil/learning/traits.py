"""Describes cards and set-ups to the model, as named numbers of about 1.

A card is described by what it does. Its name plays no part, and nor does how its effect is spelt:
an icon for two cards is the same as `draw(2)`. The model ignores a trait that it never met.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean
from typing import Any

import numpy as np

from balance.compiled.masks import has, mask_of
from balance.compiled.records import Snapshots
from balance.resident_evil.bots.policy.effect_reader import USUAL_CHANCE, EffectReader
from balance.resident_evil.engine.effect_words import (
    CONTROL_STEPS,
    PASSIVE_AMOUNTS,
    PASSIVES,
    CardFact,
    GameFact,
    Hook,
    Operation,
    PlayerFact,
    Symbol,
    Variable,
)
from balance.resident_evil.engine.tables import Design, Step
from balance.resident_evil.engine.vocabulary import (
    OUT_OF_PLAY,
    Counter,
    Destination,
    Group,
    Kind,
    Mode,
    Place,
    WeaponType,
)
from balance.resident_evil.simulator.simulate import Prepared

Traits = dict[str, float]

_AT_ONCE = mask_of(Hook.PLAYED, Hook.USED)
_SILENT = CONTROL_STEPS | mask_of(
    Operation.MAY, Operation.CHOOSE_CARD, Operation.CHOOSE_PLAYER, Operation.NEW_BATCH,
    Operation.SPEND,
)  # fmt: skip
# These come in tens, as gold and health do. All else comes in ones.
_IN_TENS = {
    "gold", "ammo", "damage", "pay_ammo", "hurt", "heal", "set_health", "max_health", "prevent",
    "boost", "toughen", "weapon_damage", "ammo_needed", "ammo_yield", "gold_yield", "price",
    "infected_health", "infected_damage",
}  # fmt: skip
_FACTS: dict[int, Any] = {
    Symbol.GAME_FACT: GameFact,
    Symbol.COUNTER: Counter,
    Symbol.CARD_FACT: CardFact,
    Symbol.PLAYER_FACT: PlayerFact,
}
_COSTS = (0, 20, 30, 40, 50, 60, 80)
_LARGEST_X = 100


def card_traits(prepared: Prepared) -> list[Traits]:
    """By slot."""
    notes, reader = prepared.job.bot.notes, _TraitReader(prepared)
    return [reader.traits(int(design)) for design in notes.slots[: notes.slot_count]]


def _word(member: Any) -> str:
    return str(member.name).lower()


def _softened(number: float) -> float:
    """Keeps a huge number on a house card from drowning all else."""
    return math.copysign(math.log1p(abs(number)), number)


class _TraitReader(EffectReader):
    def __init__(self, prepared: Prepared) -> None:
        tables = prepared.job.game.tables
        super().__init__(tables)
        self._designs, self._tags = Snapshots(tables.designs), tables.tags
        self._design_count = tables.design_count

    def traits(self, number: int) -> Traits:
        design, traits = self._designs[number], defaultdict[str, float](float)
        amounts = [*_printed_amounts(design)]
        for effect in self.printed(design):
            amounts += self._amounts(effect, 1 / max(1, self.effects[effect].level) ** 0.5)
        for name, amount in amounts:
            traits[name] += amount / (20 if name.split()[-1] in _IN_TENS else 1)
        softened = {name: _softened(amount) for name, amount in traits.items() if amount}
        return softened | _printed_traits(design)

    def _amounts(self, number: int, chance: float) -> Iterator[tuple[str, float]]:
        effect = self.effects[number]
        yield from self._what_is_read(effect.formula)
        if has(PASSIVES, effect.hook):
            amount = self.typical(effect.formula)
            yield (
                _word(Hook(effect.hook)),
                chance * (amount if has(PASSIVE_AMOUNTS, effect.hook) else 1),
            )
            return
        if not has(_AT_ONCE, effect.hook):
            yield f"when {_word(Hook(effect.hook))}", 1
        if effect.hears_anyone:
            yield "hears anyone", 1
        chance *= USUAL_CHANCE if effect.formula else 1
        whose, source = "", None
        for step in self.walk(effect.first_step):
            chance *= USUAL_CHANCE if step.operation == Operation.MAY else 1
            source = step if step.operation == Operation.CHOOSE_CARD else source
            if step.operation in (Operation.CHOOSE_PLAYER, Operation.NEXT_PLAYER):
                others = {step.value, step.cards.group} & {Group.OTHERS, Group.NEIGHBOURS}
                whose = "others " if others else whose
            yield from self._what_is_read(step.amount)
            yield from self._what_is_chosen(step.cards.tag)
            if step.operation == Operation.ADD_LASTING:
                yield from self._amounts(step.value, chance)
            elif step.operation in (Operation.MOVE, Operation.GAIN):
                yield from ((whose + name, chance) for name in _move_in_words(step, source))
                source = None
            elif step.operation == Operation.ADD:
                yield _word(Counter(step.value)), chance * self.typical(step.amount)
            elif not has(_SILENT, step.operation):
                amount = self.typical(step.amount) if step.amount else 1
                yield whose + _word(Operation(step.operation)), chance * amount

    def _what_is_read(self, formula: int) -> Iterator[tuple[str, float]]:
        for term in self.terms(formula) if formula else ():
            if term.symbol in _FACTS:
                yield f"reads {_word(_FACTS[term.symbol](term.value))} fact", 1
            yield from ((f"counts {_word(p)}", 1) for p in Place if has(term.cards.places, p))
            yield from self._what_is_chosen(term.cards.tag)

    def _what_is_chosen(self, tag: int) -> Iterator[tuple[str, float]]:
        """The kind and the weapon type that an effect asks for."""
        if tag:
            numbers = np.flatnonzero(self._tags[tag].matches[: self._design_count])
            designs = [self._designs[int(number)] for number in numbers]
            sorts = {(d.kind, d.weapon_type) for d in designs}
            if len({kind for kind, _ in sorts}) == 1:
                yield f"needs {_word(Kind(designs[0].kind))} card", 1
            if len(sorts) == 1 and designs[0].weapon_type:
                yield f"needs {_word(WeaponType(designs[0].weapon_type))} card", 1


def _move_in_words(step: Step, source: Step | None) -> Iterator[str]:
    destination = _word(Destination(step.value))
    if step.subject == Variable.THIS:
        if has(OUT_OF_PLAY, step.value):
            yield "used up"
        elif step.value not in (Destination.ASIDE, Destination.STORED, Destination.DISCARD):
            yield f"itself to {destination}"
        return
    yield f"to {destination}"
    if source:
        yield from (f"{_word(p)} to {destination}" for p in Place if has(source.cards.places, p))
        if source.optional:
            yield "may decline"


def _printed_amounts(design: Design) -> Iterator[tuple[str, float]]:
    icons = vars(design.icons)
    yield from (("draw" if name == "cards" else name, amount) for name, amount in icons.items())


def _printed_traits(design: Design) -> Traits:
    x = min(design.x_limit, _LARGEST_X)
    traits = {
        f"is {_word(Kind(design.kind))}": 1.0,
        "power": 2 * _softened((design.power - 16) / 24),
        "cost": 2 * _softened(design.cost / 80),
        "on sale": _softened(design.in_market / 3),
        "fires": 2 * _softened(design.ammo / 50),
        "deals": 2 * _softened(design.damage / 30),
        "deals over ammo": 2 * _softened((design.damage - design.ammo) / 30),
        "x": x / 50,
        "has health": _softened(design.health / 40 - 2) if design.health else 0,
        "level one": _softened(design.level_one / 2),
        "level two": _softened(design.level_two / 6),
    }
    if design.kind == Kind.WEAPON:
        traits[f"is {_word(WeaponType(design.weapon_type))}"] = 1
    if design.in_market:
        traits |= {f"costs {cost} or less": 0.5 for cost in _COSTS if design.cost <= cost}
    return traits


def setup_traits(prepared: Prepared) -> Traits:
    setup, tables, notes = prepared.setup, prepared.job.game.tables, prepared.job.bot.notes
    rules = tables.rules
    switches = (
        "must_explore", "partners", "skills", "infection_every_turn", "infected_stay",
        "falls_are_final",
    )  # fmt: skip
    traits = {name: float(getattr(rules, name)) for name in switches}
    traits |= {
        _word(Mode(rules.mode)): 1,
        "clear" if setup.is_to_clear else "compete": 1,
        f"{rules.players} players": 1,
        "teams": setup.teams != "free-for-all",
        "clock": min(rules.round_limit, 64) / 16 - 2,
        "infection limit": min(rules.infection_limit, 20) / 10,
        "effects": setup.difficulty.effects - 1,
    }
    designs = Snapshots(tables.designs)
    cards = [n for n in range(tables.design_count) for _ in range(designs[n].in_mansion)]
    if infected := [n for n in cards if designs[n].kind == Kind.INFECTED]:
        healths = [designs[number].health for number in infected]
        harm = [notes.designs[n].if_defeated + notes.designs[n].if_survives for n in infected]
        traits |= {
            "mansion": _softened(len(cards) / 16 - 2),
            "turns to spare": _softened((rules.round_limit - len(cards) / rules.players - 15) / 4),
            "not infected": 4 * (1 - len(infected) / len(cards)),
            "boss health": 2 * _softened(notes.boss_health / 40 - 2),
            "mean health": 2 * _softened(fmean(healths) / 16 - 2),
            "mean damage": 2 * _softened(fmean(designs[n].damage for n in infected) / 16 - 1.5),
            "mean decorations": _softened(fmean(designs[n].decorations for n in infected) - 2),
            "mean harm": _softened(fmean(harm) / 4),
            **{
                f"{most} health or less": 2 * fmean(h <= most for h in healths) - 1
                for most in (10, 20, 40)
            },
        }
    return {name: float(value) for name, value in traits.items()}
