"""Compiles the choice of the cards that a step acts on: a place, a filter and options."""

import ast
from collections.abc import Callable
from dataclasses import dataclass

from balance.compiled.masks import has, mask_of
from balance.resident_evil.compiler.block import Block
from balance.resident_evil.compiler.program import Exit
from balance.resident_evil.compiler.syntax import EffectError, name_of
from balance.resident_evil.compiler.values import (
    NOT_NEGATIVE,
    Cards,
    Token,
    Value,
    ValueType,
    number,
    variable,
)
from balance.resident_evil.compiler.verbs import VERBS
from balance.resident_evil.engine.effect_words import CardFact, Operation, Pick, Symbol, Variable
from balance.resident_evil.engine.tables import Step
from balance.resident_evil.engine.vocabulary import NO_CARD, Destination, Group, Place

PICKING_OPTIONS = {"count", "up_to", "most", "least"}
_UNROLL = 3
_IT = variable(Variable.IT, ValueType.CARD)
_ORDERED = {
    Destination.DECK_TOP,
    Destination.DECK_BOTTOM,
    Destination.MANSION_TOP,
    Destination.MANSION_BOTTOM,
}
# The places that hold a card once it has been sent to each destination.
_ARRIVALS: dict[Destination, int] = {
    Destination.TRASH: mask_of(Place.PILES, Place.OUTSIDE),
    **{
        each: 1 << Place[each.name.partition("_")[0]]
        for each in Destination
        if each not in (Destination.NOWHERE, Destination.TRASH)
    },
}
# These go on listing a card wherever it is moved.
_HISTORY = mask_of(Place.USED, Place.PLAYED, Place.GAINED, Place.TRASHED)
_HAND_OVER = {"give", "gain", "equip"}


@dataclass
class Picking:
    """Picks cards one at a time, and acts on each."""

    block: Block
    call: ast.Call
    arguments: list[ast.expr]
    options: dict[str, ast.expr]
    emit: Callable[[int], None]
    destination: Destination | None
    # Unless the step is given a card: the places, and whose they are.
    _found: tuple[Cards, Value] | None = None
    _by_chance: bool = False

    def compile(self) -> Value:
        """One card yields that card; several yield how many."""
        self._read_arguments()
        if self._is_plain() and not self.options.keys() & PICKING_OPTIONS and self._is_one_card():
            self.emit(self.block.slot_of(self.block.expressions.value(self.arguments[0])))
            return number(0)
        match self.options.get("count") or self.options.get("up_to"):
            case None | ast.Constant(1):
                card = self.block.new_slot()
                self.block.land(self._pick_and_act(card, card, Pick.ASK))
                return variable(card, ValueType.CARD)
            case ast.Name("all"):
                return self._all()
            case limit if self._stays_on_offer() and not self._by_chance:
                return self._offer_each(self.block.expressions.how_many(limit))
            case ast.Constant(int(count)) if self._is_plain() and count <= _UNROLL:
                card, stopped = self.block.new_slot(), []
                for _ in range(count):
                    stopped += self._pick_and_act(card, card, Pick.ASK)
                self.block.land(stopped)
                return number(0)
            case limit:
                return self._repeat(self.block.expressions.how_many(limit), Pick.ASK)

    def _read_arguments(self) -> None:
        if not self.arguments:
            raise EffectError(f"`{name_of(self.call)}` needs a card or a place", self.call)
        source, *filters = self.arguments
        # As in discard(hand, 2).
        if filters and _is_a_count(filters[-1]) and not self.options.keys() & {"count", "up_to"}:
            self.options = {**self.options, "count": filters.pop()}
        for pair in ({"count", "up_to"}, {"most", "least"}):
            if pair <= self.options.keys():
                raise EffectError(f"give {' or '.join(sorted(pair))}, not both", self.call)
        if isinstance(source, ast.Call) and name_of(source) == "random" and len(source.args) == 1:
            source, self._by_chance = source.args[0], True
            if "up_to" in self.options:
                raise EffectError("chance never stops early; write count=, under `may:`", self.call)
        self.arguments = [source, *filters]
        self._found = self.block.expressions.selection(source)
        needs_a_place = (
            filters or self._by_chance or self.options.keys() & {"up_to", "most", "least"}
        )
        if self._found is None and (needs_a_place or name_of(self.options.get("count")) == "all"):
            raise EffectError("only a place, such as hand, can be chosen from", self.call)

    def _stays_on_offer(self) -> bool:
        """Whether a card could be picked again after the step has acted on it."""
        if self._found is None:
            return False
        name, cards = name_of(self.call), self._found[0]
        if self.destination is None:
            return not VERBS[name].moves_card
        leaves_its_holder = name in _HAND_OVER and cards.group != Group.EVERYONE
        arrivals = 0 if leaves_its_holder else _ARRIVALS[self.destination]
        return bool(cards.places & (_HISTORY | arrivals))

    def _all(self) -> Value:
        assert self._found is not None
        stays = self._stays_on_offer()
        # A pile shows another card once its top is taken.
        refills = has(self._found[0].places, Place.MARKET) and self.destination is not None
        if refills and (stays or self.destination == Destination.TRASH):
            raise EffectError(
                "the market would never run out; give a number for `count`", self.call
            )
        if "up_to" in self.options:
            return self._offer_each(None) if stays else self._repeat(None, Pick.ASK)
        if refills or (self.destination in _ORDERED and not stays):
            return self._repeat(None, Pick.ASK)
        self._by_chance = False
        return self._repeat(None, Pick.NEXT)

    def _repeat(self, limit: Value | None, pick: Pick) -> Value:
        block = self.block
        done = self._counter()
        most = block.keep(limit) if limit else None
        picked = block.assign(block.new_slot(), number(NO_CARD))
        card = block.new_slot() if pick == Pick.NEXT else picked
        # "All" of those that tie must not go on to the next best.
        tie = self._tie() if limit is None else None
        start = block.program.step_count
        exits = block.skip_unless(done.join(Symbol.LESS, most)) if most else []
        exits += self._pick_and_act(picked, card, pick, True, tie)
        acted = variable(card).as_truth()
        block.assign(block.slot_of(done), done.join(Symbol.ADD, acted))
        if pick != Pick.NEXT:
            exits += block.skip_unless(acted)
        block.program.tie(block.program.cut(), start)
        block.land(exits)
        return done

    def _offer_each(self, limit: Value | None) -> Value:
        """Asks about each card in turn, so that none is picked twice."""
        block, program = self.block, self.block.program
        if limit and self._rank(_IT):
            raise EffectError("with `most` or `least`, act on one card or on `all`", self.call)
        done, tie = self._counter(), self._tie()
        most = block.keep(limit) if limit else None
        unseen = self._count_candidates() if "count" in self.options else None
        picked, card = block.assign(block.new_slot(), number(NO_CARD)), block.new_slot()
        start = program.step_count
        exits = block.skip_unless(done.join(Symbol.LESS, most)) if most else []
        choice = self._pick(picked, Pick.NEXT, tie)
        exits += block.skip_unless(variable(picked))
        self._note_tie(tie, picked)
        forced: list[Exit] = []
        if unseen and most:
            block.assign(block.slot_of(unseen), unseen.join(Symbol.SUBTRACT, number(1)))
            too_few = unseen.join(Symbol.ADD, done).join(Symbol.LESS, most)
            forced = block.skip_unless(too_few.then(Token(Symbol.NOT)))
        accepted = block.yielding(ValueType.NUMBER, Operation.MAY, subject=picked)
        declined = block.skip_unless(accepted)
        block.land(forced)
        declined += self._skip_if_diverted(choice, picked)
        self.emit(block.assign(card, variable(picked)))
        block.assign(block.slot_of(done), done.join(Symbol.ADD, variable(card).as_truth()))
        program.tie(program.cut() + declined, start)
        block.land(exits)
        return done

    def _count_candidates(self) -> Value:
        block, total = self.block, self._counter()
        picked = block.assign(block.new_slot(), number(NO_CARD))
        start = block.program.step_count
        self._pick(picked, Pick.NEXT)
        exits = block.skip_unless(variable(picked))
        block.assign(block.slot_of(total), total.join(Symbol.ADD, number(1)))
        block.program.tie(block.program.cut(), start)
        block.land(exits)
        return total

    def _counter(self) -> Value:
        return variable(self.block.assign(self.block.new_slot(), number(0)), bounds=NOT_NEGATIVE)

    def _tie(self) -> tuple[Value, Value] | None:
        """Variables for whether a card has been picked yet, and for its rank."""
        return (self._counter(), variable(self.block.new_slot())) if self._rank(_IT) else None

    def _note_tie(self, tie: tuple[Value, Value] | None, picked: int) -> None:
        if tie and (rank := self._rank(variable(picked, ValueType.CARD))):
            self.block.assign(self.block.slot_of(tie[0]), number(1))
            self.block.assign(self.block.slot_of(tie[1]), rank)

    def _pick_and_act(
        self,
        picked: int,
        card: int,
        pick: Pick,
        loops: bool = False,
        tie: tuple[Value, Value] | None = None,
    ) -> list[Exit]:
        """Returns the end taken when there is no card."""
        choice = self._pick(picked, pick, tie)
        no_card = self.block.skip_unless(variable(picked)) if choice is not None or loops else []
        no_card += self._skip_if_diverted(choice, picked)
        self._note_tie(tie, picked)
        if card != picked:
            self.block.assign(card, variable(picked))
        self.emit(card)
        if choice is not None and name_of(self.call) != "choose":
            choice.purpose = self.block.program.step_count - 1
            choice.plain = self._is_plain()
        return no_card

    def _skip_if_diverted(self, choice: Step | None, card: int) -> list[Exit]:
        """A card picked from among everyone's affects whoever holds it."""
        if choice is None or choice.cards.group == Group.ONE or not self.block.divertible:
            return []
        holder = variable(card).then(Token(Symbol.CARD_FACT, CardFact.HOLDER))
        return self.block.skip_unless(self.block.sufferer(holder, False).join(Symbol.EQUAL, holder))

    def _is_one_card(self) -> bool:
        source = self.arguments[0]
        named = self.block.names.get(source.id) if isinstance(source, ast.Name) else None
        return named is not None and named.type == ValueType.CARD

    def _is_plain(self) -> bool:
        return self.block.unread is self.call

    def _pick(self, slot: int, pick: Pick, tie: tuple[Value, Value] | None = None) -> Step | None:
        source, *filters = self.arguments
        if self._found is None:
            self.block.assign(slot, self.block.expressions.of_type(source, ValueType.CARD))
            return None
        cards, whose = self._found
        about = self.block.expressions.about(_IT)
        if filters and (tag := about.tag(filters[0])) is not None:
            cards, filters = cards._replace(tag=tag), filters[1:]
        if len(filters) > 1:
            raise EffectError("join the conditions with `and`", self.call)
        where, rank = about.test_of_it(filters[0]) if filters else None, self._rank(_IT)
        if tie and rank:
            ties = tie[0].then(Token(Symbol.NOT)).join(Symbol.OR, rank.join(Symbol.EQUAL, tie[1]))
            where = where.join(Symbol.AND, ties) if where else ties
        return self.block.program.step(
            Operation.CHOOSE_CARD,
            cards,
            other=self.block.slot_of(whose),
            result=slot,
            pick=Pick.RANDOM if self._by_chance else pick,
            optional="up_to" in self.options and pick != Pick.NEXT,
            where=where,
            rank=rank,
        )

    def _rank(self, card: Value) -> Value | None:
        if "least" in self.options:
            return self.block.expressions.about(card).rank_of_it(self.options["least"]).negated()
        most = self.options.get("most")
        return self.block.expressions.about(card).rank_of_it(most) if most else None


def _is_a_count(node: ast.expr) -> bool:
    is_number = isinstance(node, ast.Constant) and type(node.value) is int
    return is_number or name_of(node) == "all"
