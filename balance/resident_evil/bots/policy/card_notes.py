"""Reads each card's worth off its compiled effects, before any game is played.

These figures only have to be roughly right. They order the buy list and say which cards are junk;
what a card would do in a given position is worked out when it comes up.
"""

import math
from collections.abc import Callable
from itertools import takewhile

from balance.compiled.masks import has, mask_of
from balance.resident_evil.bots.policy.effect_reader import USUAL_CHANCE, EffectReader
from balance.resident_evil.bots.records import CardNotes, DesignNotes
from balance.resident_evil.bots.scratch import DAMAGE_STEP, DAMAGE_STEPS
from balance.resident_evil.engine.effect_words import (
    PASSIVES,
    Hook,
    Operation,
    Symbol,
    Variable,
)
from balance.resident_evil.engine.limits import MAX_AMOUNT
from balance.resident_evil.engine.tables import Design, Effect, Step, Tables
from balance.resident_evil.engine.vocabulary import (
    TO_DECK,
    Counter,
    Destination,
    Group,
    Kind,
    Mode,
    Place,
)

# All in power, which is half a point.
_DAMAGE = 1.5
_AMMO_NEEDED = 0.6
_WEAPONS_IN_USE = 1.5
_CARD = 17.0
_HEALTH = 0.5
_THINNING = 9.0
_SPENT_ACTION = 8.0
_ONE_USE = 0.45
_TYPICAL_X = 50
_TURNS_ATTACHED = 2
_COUNTERS = {
    Counter.GOLD: 0.5,
    Counter.AMMO: 0.5,
    Counter.ACTIONS: 4.0,
    Counter.BUYS: 2.0,
    Counter.EXPLORES: 6.0,
    Counter.DAMAGE: _DAMAGE,
    Counter.NEXT_HAND: _CARD,
}
_PER_AMOUNT = {
    Operation.DRAW: _CARD,
    Operation.PAY_AMMO: -_AMMO_NEEDED,
    Operation.HURT: -_HEALTH,
    Operation.HEAL: _HEALTH,
    Operation.MAX_HEALTH: _HEALTH,
    Operation.BOOST: _DAMAGE,
    Operation.PREVENT: _HEALTH,
    Operation.INFECT: -15.0,
    Operation.CURE: 15.0,
    Operation.GAIN_XP: 4.0,
}
_FLAT = {
    Operation.DEFEAT: 15.0,
    Operation.SKIP_TURN: -60.0,
    Operation.EXTRA_TURN: 60.0,
    Operation.COPY_EFFECT: 6.0,
    Operation.PLAY_CARD: 14.0,
    Operation.CANCEL: 14.0,
    Operation.DRAIN: -20.0,
}
_NOT_RATED = {
    Operation.SET, Operation.ACT_AS, Operation.NEXT_PLAYER, Operation.MAY, Operation.CHOOSE_CARD,
    Operation.CHOOSE_PLAYER, Operation.CHOOSE_NUMBER, Operation.COIN, Operation.TOP,
    Operation.BOTTOM, Operation.PEEK, Operation.SHOW, Operation.DIG, Operation.NEW_BATCH,
    Operation.END_TURN, Operation.SET_HEALTH, Operation.TOUGHEN, Operation.DISABLE,
    Operation.REVEAL, Operation.WIELD, Operation.SPEND, Operation.LEND_EFFECT, Operation.ADD_TIME,
    Operation.EXPOSE, Operation.DIVERTED_TO, Operation.DIVERT, Operation.STAY,
}  # fmt: skip
_PASSIVES = {
    Hook.DAMAGE: _DAMAGE,
    Hook.WEAPON_DAMAGE: _WEAPONS_IN_USE * _DAMAGE,
    Hook.AMMO_NEEDED: -_AMMO_NEEDED,
    Hook.FORBID_ACTIONS: -5.0,
    Hook.MUST_EXPLORE: -13.0,
    Hook.GAIN_INTO_HAND: 10.0,
    Hook.FREE_ACTIONS: 5.0,
    Hook.HARMLESS_INFECTED: 5.0,
    Hook.DOUBLE_DAMAGE: 30.0,
    Hook.COPY_SKILLS: 15.0,
}
_INTO_THE_DECK = TO_DECK | mask_of(Destination.DISCARD, Destination.HAND)


def read_cards(tables: Tables, card_notes: CardNotes) -> None:
    reader = _Reader(tables)
    card_notes.least_health = MAX_AMOUNT
    for number in range(1, tables.design_count):
        design, notes = tables.designs[number], card_notes.designs[number]
        numbers = range(design.first_effect, design.end_effect)
        for effect in numbers:
            card_notes.effect_worths[effect] = round(2 * reader.power(effect))
        reader.take_notes(design, notes)
        if design.is_resource or design.kind in (Kind.CHARACTER, Kind.INFECTED_CHARACTER):
            notes.slot = card_notes.slot_count
            card_notes.slots[notes.slot] = number
            card_notes.slot_count += 1
        if design.kind == Kind.INFECTED:
            notes.health_step = min(DAMAGE_STEPS - 1, math.ceil(design.health / DAMAGE_STEP))
            card_notes.least_health = min(card_notes.least_health, design.health)
            card_notes.top_step = max(card_notes.top_step, notes.health_step)
        if design.boss and design.health > card_notes.boss_health:
            card_notes.boss_health, card_notes.boss_decorations = design.health, design.decorations
    one_boss = sum(tables.designs[number].boss for number in range(tables.design_count)) <= 1
    card_notes.steady_rewards = bool(one_boss and tables.rules.mode != Mode.MERCENARY)
    card_notes.has_targets = tables.rules.has_attacks or tables.rules.infected_stay
    if card_notes.has_targets or tables.rules.skills or tables.rules.infection_limit:
        # Even a battle that cannot be won may be worth starting.
        card_notes.least_health = 0


class _Reader(EffectReader):
    def take_notes(self, design: Design, notes: DesignNotes) -> None:
        printed = self.printed(design)
        self._note_what_it_gives(design, printed)
        self._note_properties(design, printed, notes)
        self._note_worths(design, printed, notes)
        unusual = notes.acts_when_used or notes.reads_weapons or design.x_limit
        notes.is_plain_weapon = design.kind == Kind.WEAPON and not unusual

    def _note_what_it_gives(self, design: Design, printed: list[int]) -> None:
        """So that an icon and the same thing in words count alike."""
        design.gives = design.icons
        for effect in (self.effects[number] for number in printed):
            if effect.hook != Hook.PLAYED or effect.formula:
                continue
            for step in takewhile(self._adds_a_number, self.walk(effect.first_step)):
                name = (
                    "cards"
                    if step.operation == Operation.DRAW
                    else Counter(step.value).name.lower()
                )
                if hasattr(design.gives, name):
                    setattr(
                        design.gives, name, getattr(design.gives, name) + self.typical(step.amount)
                    )

    def _adds_a_number(self, step: Step) -> bool:
        symbols = [term.symbol for term in self.terms(step.amount)]
        return step.operation in (Operation.ADD, Operation.DRAW) and symbols == [Symbol.NUMBER]

    def _note_worths(self, design: Design, printed: list[int], notes: DesignNotes) -> None:
        def power_on(*hooks: Hook) -> float:
            return sum(self.power(n) for n in printed if self.effects[n].hook in hooks)

        text = power_on(Hook.PLAYED, Hook.USED, Hook.FIGHTS, Hook.TURN_STARTS)
        text += power_on(Hook.WEAPON_DAMAGE) / _WEAPONS_IN_USE
        text += sum(self.power(n) for n in printed if self.effects[n].cancels)
        if self._stays(printed):
            in_play = (n for n in printed if self.effects[n].places == 1 << Place.PLAY)
            text += (lasting := sum(map(self.power, in_play)))
            notes.if_staying = round(2 * lasting)
        design.power = round((_printed_power(design) + text) * (_ONE_USE if notes.one_use else 1))
        if design.kind == Kind.SKILL:
            design.power = max(1, round(power_on(*Hook)))
        elif design.kind == Kind.INFECTION:
            design.power = round(_DAMAGE * design.damage + abs(text))
        notes.text_worth = round(2 * text)
        notes.trash_gold = round(power_on(Hook.TRASHED) / _COUNTERS[Counter.GOLD])
        notes.if_attached = round(_TURNS_ATTACHED * 2 * power_on(Hook.TURN_STARTS))
        notes.if_defeated = round(2 * power_on(Hook.DEFEATED))
        notes.if_survives = round(2 * power_on(Hook.SURVIVES))
        notes.if_revealed = (
            round(2 * power_on(Hook.REVEALED)) if design.kind != Kind.INFECTED else 0
        )

    def _stays(self, printed: list[int]) -> bool:
        played = (self.effects[n] for n in printed if self.effects[n].hook == Hook.PLAYED)
        steps = (step for effect in played for step in self.walk(effect.first_step))
        return any(step.operation == Operation.STAY for step in steps)

    def _note_properties(self, design: Design, printed: list[int], notes: DesignNotes) -> None:
        def on(hook: Hook) -> list[Effect]:
            return [self.effects[n] for n in printed if self.effects[n].hook == hook]

        notes.one_use = bool(on(Hook.BATTLE_ENDS))
        notes.acts_when_used = notes.one_use or any(map(self._acts_now, on(Hook.USED)))
        steps = [step for effect in on(Hook.PLAYED) for step in self.walk(effect.first_step)]
        notes.harmless = all(map(self._only_helps, steps))
        notes.digs = any(step.operation == Operation.DIG for step in steps)
        notes.comes_back = any(
            step.operation == Operation.MOVE
            and step.subject == Variable.THIS
            and has(_INTO_THE_DECK, step.value)
            for number in range(design.first_effect, design.end_effect)
            if not has(PASSIVES, self.effects[number].hook)
            for step in self.walk(self.effects[number].first_step)
        )
        read = self._places_read(printed, lambda hook: has(PASSIVES, hook) or hook == Hook.USED)
        notes.reads_weapons = bool({Place.WEAPONS, Place.WIELDED} & read)
        notes.reads_actions = bool({Place.PLAY, Place.PLAYED} & read)
        notes.reads_gains = bool({Place.GAINED, Place.DISCARD} & read)
        protects = (Hook.DAMAGE, Hook.WOULD_TAKE_DAMAGE)
        notes.reads_hand = Place.HAND in self._places_read(printed, lambda hook: hook in protects)

    def _acts_now(self, effect: Effect) -> bool:
        """As against only setting up a trigger for later in the battle."""
        return any(
            step.operation != Operation.ADD_LASTING
            or has(PASSIVES, self.effects[step.value].hook)
            or self.effects[step.value].hook == Hook.REVEALS
            for step in self.walk(effect.first_step)
        )

    def _only_helps(self, step: Step) -> bool:
        if step.operation in (Operation.SET, Operation.DIG, Operation.STAY):
            return True
        return step.operation in (Operation.ADD, Operation.DRAW) and self.typical(step.amount) >= 0

    def power(self, number: int) -> float:
        effect = self.effects[number]
        if has(PASSIVES, effect.hook):
            return _PASSIVES.get(Hook(effect.hook), 0) * self.typical(effect.formula)
        odds = USUAL_CHANCE if effect.formula else 1
        return odds * self._power_of_steps(effect.first_step)

    def _power_of_steps(self, first: int) -> float:
        sure = optional = 0.0
        source: Step | None = None
        rival = may = False
        for step in self.walk(first):
            may |= step.operation == Operation.MAY
            source = step if step.operation == Operation.CHOOSE_CARD else source
            if step.operation in (Operation.CHOOSE_PLAYER, Operation.NEXT_PLAYER):
                rival |= Group.OTHERS in (step.value, step.cards.group)
            power = self._power_of_step(step, source)
            if rival and step.operation != Operation.ADD:
                power = abs(power) / 4 if step.operation != Operation.COPY_EFFECT else power
            if may:
                optional += power
            else:
                sure += power
            source = None if step.operation in (Operation.MOVE, Operation.GAIN) else source
        return sure + USUAL_CHANCE * max(0, optional)

    def _power_of_step(self, step: Step, source: Step | None) -> float:
        operation = Operation(step.operation)
        if operation == Operation.ADD:
            return _COUNTERS[Counter(step.value)] * self.typical(step.amount)
        if operation in _PER_AMOUNT:
            return _PER_AMOUNT[operation] * self.typical(step.amount)
        if operation == Operation.ADD_LASTING:
            return self.power(step.value)
        if operation in (Operation.MOVE, Operation.GAIN):
            return _power_of_move(step, source)
        return 0 if operation in _NOT_RATED else _FLAT[operation]

    def _places_read(self, effects: list[int], wanted: Callable[[int], bool]) -> set[Place]:
        masks = 0
        for effect in (self.effects[n] for n in effects if wanted(self.effects[n].hook)):
            steps = self.walk(effect.first_step) if not has(PASSIVES, effect.hook) else ()
            for formula in [effect.formula, *(step.amount for step in steps)]:
                for term in self.terms(formula):
                    masks |= term.cards.places
        return {place for place in Place if has(masks, place)}


def _power_of_move(step: Step, source: Step | None) -> float:
    if source is None:
        return _CARD if step.value == Destination.HAND else 0
    from_hand = source.cards.places == 1 << Place.HAND
    cost = _CARD / 2 if from_hand and not source.optional else 0
    if step.value == Destination.TRASH:
        return _THINNING - cost / 2
    if step.value == Destination.HAND:
        return _CARD
    if has(source.cards.places, Place.MARKET) and step.value == Destination.DISCARD:
        return -_THINNING if source.cards.tag and not source.where else _THINNING
    return -cost


def _printed_power(design: Design) -> float:
    icons = design.icons
    power = _CARD * icons.cards
    for counter in (Counter.GOLD, Counter.AMMO, Counter.ACTIONS, Counter.BUYS, Counter.EXPLORES):
        power += _COUNTERS[counter] * getattr(icons, counter.name.lower())
    if design.kind == Kind.ACTION:
        # Playing it uses an action.
        return power - (_COUNTERS[Counter.ACTIONS] if design.gives.actions else _SPENT_ACTION)
    if design.kind != Kind.WEAPON:
        return power
    x = min(design.x_limit, _TYPICAL_X)
    return _DAMAGE * (design.damage + x) - _AMMO_NEEDED * (design.ammo + x)
