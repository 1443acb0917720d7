"""Compiles the calls that do something: draw(2), trash(hand), choose_player(others)."""

import ast
from collections.abc import Callable
from dataclasses import dataclass

from balance.resident_evil.content.effects.expressions import Expressions, group_of, word
from balance.resident_evil.content.effects.program import (
    Cards,
    End,
    Program,
    Sort,
    Token,
    Value,
    number,
    variable,
)
from balance.resident_evil.content.effects.syntax import EffectError, name_of
from balance.resident_evil.engine.limits import MAX_VARIABLES
from balance.resident_evil.engine.tables import Step
from balance.resident_evil.engine.vocabulary import (
    NO_CARD,
    NOBODY,
    CardFact,
    Counter,
    Destination,
    Group,
    Kind,
    Operation,
    Pick,
    Place,
    Symbol,
    Variable,
    WeaponType,
)

_DESTINATIONS = {
    "trash": Destination.TRASH,
    "remove": Destination.OUTSIDE,
    "discard": Destination.DISCARD,
    "give": Destination.DISCARD,
    "gain": Destination.DISCARD,
    "to_hand": Destination.HAND,
    "to_deck_top": Destination.DECK_TOP,
    "to_deck_bottom": Destination.DECK_BOTTOM,
    "shuffle_into_deck": Destination.DECK_SHUFFLED,
    "attach": Destination.ATTACHED,
    "equip": Destination.ATTACHED,
    "to_combo": Destination.COMBO,
    "store": Destination.STORED,
    "set_aside": Destination.ASIDE,
    "to_mansion_top": Destination.MANSION_TOP,
    "bury": Destination.MANSION_BOTTOM,
    "shuffle_into_mansion": Destination.MANSION_SHUFFLED,
}
_ORDERED = {
    Destination.DECK_TOP,
    Destination.DECK_BOTTOM,
    Destination.MANSION_TOP,
    Destination.MANSION_BOTTOM,
}
_ON_CARDS = {"choose", "disable", "defeat", "reveal", "wield", "copy_effect"}
_WITH_AMOUNT = {"draw", "pay_ammo", "infect", "cure", "add_time"}
_ON_SELF = {
    "hurt": Operation.HURT,
    "heal": Operation.HEAL,
    "set_health": Operation.SET_HEALTH,
    "max_health": Operation.MAX_HEALTH,
    "xp": Operation.GAIN_XP,
}
_PLAIN = {"skip_turn", "extra_turn", "end_turn"}
_PICKING_OPTIONS = {"count", "up_to", "most", "least"}
_NOTHING = number(0)
_UNROLL = 3


@dataclass
class Block:
    """The variables in reach at one point of an effect."""

    program: Program
    names: dict[str, Value]
    next_slot: int = Variable.FIRST_FREE
    # Whether accepting a `may` uses up the effect for the turn.
    spends_on_may: bool = False
    # Whether skills may turn this text aside.
    divertible: bool = False
    # The call whose result nothing reads.
    unread: ast.Call | None = None

    @property
    def expressions(self) -> Expressions:
        """Not kept, as the cycle would hold a cell's megabytes of tables until it was collected."""
        return Expressions(self.program, self.names, lambda call: act(self, call))

    def inner(self) -> "Block":
        return Block(
            self.program, dict(self.names), self.next_slot, self.spends_on_may, self.divertible
        )

    def as_another(self) -> "Block":
        """Inside `with`, the character meant is the one named."""
        block = self.inner()
        block.names["self"] = block.names["you"]
        return block

    def new_slot(self) -> int:
        if self.next_slot == MAX_VARIABLES:
            raise EffectError("too many variables at once; split the effect in two")
        self.next_slot += 1
        return self.next_slot - 1

    def assign(self, slot: int, value: Value) -> int:
        self.program.step(Operation.SET, result=slot, amount=value)
        return slot

    def slot_of(self, value: Value) -> int:
        """A variable that holds the value."""
        if len(value.tokens) == 1 and value.tokens[0].symbol == Symbol.VARIABLE:
            return value.tokens[0].value
        return self.assign(self.new_slot(), value)

    def yielding(
        self,
        sort: Sort,
        operation: Operation,
        cards: Cards | None = None,
        **fields: Value | int | None,
    ) -> Value:
        slot = self.new_slot()
        self.program.step(operation, cards, result=slot, **fields)
        return variable(slot, sort)

    def skip_unless(self, condition: Value) -> list[End]:
        """The ends that skip ahead, to wherever `land` is given them."""
        return self.program.branch(condition)

    def land(self, ends: list[End]) -> None:
        self.program.loose += ends


def act(block: Block, call: ast.Call) -> Value:
    """Emit the steps of a call, and return where its result will be."""
    name = name_of(call)
    if name in _DESTINATIONS:
        return _move(block, call)
    if name in _ON_CARDS or name in ("boost", "toughen", "drain", "lend_effect"):
        return _act_on_cards(block, call)
    _options(call, set())
    done = _change(block, name, call.args) or _choose(block, name, call.args)
    done = done or _uncover(block, name, call.args) or _divert(block, name, call.args)
    if done is None:
        raise EffectError(f"`{ast.unparse(call)}` is no step that can be used here", call)
    return done


def _change(block: Block, name: str, arguments: list[ast.expr]) -> Value | None:
    emit, amount = block.program.step, block.expressions.amount
    match arguments:
        case [] if name in _PLAIN:
            emit(Operation[name.upper()])
        case [size] if name in _WITH_AMOUNT:
            emit(Operation[name.upper()], amount=amount(size))
        case [size] if name in _ON_SELF:
            emit(_ON_SELF[name], amount=amount(size), other=block.slot_of(block.names["self"]))
        case [size] if (counter := word(Counter, name)) is not None:
            emit(Operation.ADD, value=counter, amount=amount(size))
        case [size] if name in ("prevent", "worsen", "increase") and "amount" in block.names:
            change = amount(size)
            negated = _NOTHING.join(Symbol.SUBTRACT, change)
            emit(Operation.PREVENT, amount=change if name == "prevent" else negated)
        case _:
            return None
    return _NOTHING


def _choose(block: Block, name: str, arguments: list[ast.expr]) -> Value | None:
    def between(low: Value, high: Value) -> Value:
        return block.yielding(Sort.NUMBER, Operation.CHOOSE_NUMBER, where=low, amount=high)

    match name, arguments:
        case "may", []:
            return _may(block)
        case "choose_number", [low, high]:
            return between(block.expressions.amount(low), block.expressions.amount(high))
        case "choose_kind", []:
            return between(number(Kind.ACTION), number(Kind.ITEM))
        case "choose_type", []:
            return between(number(WeaponType.UNTYPED + 1), number(max(WeaponType)))
        case "choose_player", [players, *filters] if group_of(players) and len(filters) <= 1:
            about = block.expressions.about(variable(Variable.IT, Sort.PLAYER))
            where = about.condition(filters[0]) if filters else None
            return block.yielding(
                Sort.PLAYER, Operation.CHOOSE_PLAYER, value=group_of(players), where=where
            )
    return None


def _may(block: Block) -> Value:
    accepted = block.yielding(Sort.NUMBER, Operation.MAY)
    if block.spends_on_may:
        declined = block.skip_unless(accepted)
        block.program.step(Operation.SPEND)
        block.land(declined)
    return accepted


def _uncover(block: Block, name: str, arguments: list[ast.expr]) -> Value | None:
    match name, arguments:
        case "coin", []:
            return block.yielding(Sort.NUMBER, Operation.COIN)
        case "dig", [wanted] if (tag := block.expressions.tag(wanted)) is not None:
            block.names["flipped"] = variable(block.assign(Variable.FLIPPED, _NOTHING))
            return block.yielding(Sort.CARD, Operation.DIG, Cards(tag=tag))
        case "top" | "bottom" | "show" | "peek", [ast.Name("deck" | "mansion" as pile), *more]:
            if len(more) <= (name == "peek"):
                depth = block.expressions.amount(more[0]) if more else number(1)
                operation, place = Operation[name.upper()], Place[pile.upper()]
                return block.yielding(Sort.CARD, operation, value=place, amount=depth)
        case "top", [ast.Name("infection_deck")]:
            return block.yielding(Sort.CARD, Operation.TOP, value=Place.INFECTION_DECK)
    return None


def _divert(block: Block, name: str, arguments: list[ast.expr]) -> Value | None:
    match name, arguments:
        case "sufferer", [player, ast.Constant(bool(on_character))] if block.divertible:
            return _sufferer(block, block.expressions.of_sort(player, Sort.PLAYER), on_character)
        case "ignore", [] if "on_character" in block.names:
            other = number(NOBODY)
        case "redirect", [player] if "on_character" in block.names:
            other = block.expressions.of_sort(player, Sort.PLAYER)
        case _:
            return None
    block.program.step(Operation.DIVERT, other=block.slot_of(other))
    return _NOTHING


def _sufferer(block: Block, player: Value, on_character: bool) -> Value:
    seat = block.slot_of(player)
    block.program.step(Operation.EXPOSE, other=seat, value=int(on_character))
    return block.yielding(Sort.PLAYER, Operation.FATE, other=seat)


def _options(call: ast.Call, allowed: set[str]) -> dict[str, ast.expr]:
    options = {keyword.arg or "**": keyword.value for keyword in call.keywords}
    if unknown := sorted(options.keys() - allowed):
        raise EffectError(f"`{name_of(call)}` takes no `{unknown[0]}`", call)
    return options


def _move(block: Block, call: ast.Call) -> Value:
    name = name_of(call)
    extras = {"trash": {"together"}, "gain": {"into"}, "give": {"to", "into"}}.get(name, set())
    options = _options(call, _PICKING_OPTIONS | extras)
    destination = _DESTINATIONS[name]
    if "into" in options:
        if name_of(options["into"]) not in ("hand", "attached", "aside"):
            raise EffectError("`into` is hand, attached or aside", call)
        destination = Destination[name_of(options["into"]).upper()]
    if name == "give" and "to" not in options:
        raise EffectError("`give` needs `to=`, a player", call)
    if name == "trash" and "together" not in options:
        block.program.step(Operation.NEW_BATCH)

    def emit(card: int) -> None:
        receiver = Variable.YOU if name == "gain" else None
        to = ast.Name("partner") if name == "equip" else options.get("to")
        other = block.slot_of(block.expressions.of_sort(to, Sort.PLAYER)) if to else receiver
        operation = Operation.GAIN if name == "gain" else Operation.MOVE
        # A variable of the effect's own keeps its card even if the move fails.
        result = None if variable(card, Sort.CARD) in block.names.values() else card
        block.program.step(operation, subject=card, result=result, value=destination, other=other)

    return _Picking(block, call, call.args, options, emit, destination in _ORDERED).compile()


def _act_on_cards(block: Block, call: ast.Call) -> Value:
    name, arguments = name_of(call), call.args
    options = _options(call, _PICKING_OPTIONS)
    first = None
    if name not in _ON_CARDS and arguments:
        first, arguments = arguments[0], arguments[1:] or [ast.Name("this")]

    def emit(card: int) -> None:
        if name == "lend_effect" and first:
            lender = block.slot_of(block.expressions.of_sort(first, Sort.CARD))
            block.program.step(Operation.LEND_EFFECT, subject=lender, other=card)
        elif name != "choose":
            amount = block.expressions.amount(first) if first else None
            block.program.step(Operation[name.upper()], subject=card, amount=amount)

    return _Picking(block, call, arguments, options, emit, False).compile()


@dataclass
class _Picking:
    """Picks cards one at a time, and acts on each."""

    block: Block
    call: ast.Call
    arguments: list[ast.expr]
    options: dict[str, ast.expr]
    emit: Callable[[int], None]
    order_matters: bool

    def compile(self) -> Value:
        """One card yields that card; several yield how many."""
        if not self.arguments:
            raise EffectError(f"`{name_of(self.call)}` needs a card or a place", self.call)
        if self._is_plain() and not self.options.keys() & _PICKING_OPTIONS and self._is_one_card():
            self.emit(self.block.slot_of(self.block.expressions.value(self.arguments[0])))
            return _NOTHING
        match self.options.get("count") or self.options.get("up_to"):
            case None | ast.Constant(1):
                card = self.block.new_slot()
                self.block.land(self._pick_and_act(card, card, Pick.ASK))
                return variable(card, Sort.CARD)
            case ast.Constant(int(count)) if self._is_plain() and count <= _UNROLL:
                card, stopped = self.block.new_slot(), []
                for _ in range(count):
                    stopped += self._pick_and_act(card, card, Pick.ASK)
                self.block.land(stopped)
                return _NOTHING
            case ast.Name("all"):
                ask = self.order_matters or "up_to" in self.options
                return self._repeat(None, Pick.ASK if ask else Pick.NEXT)
            case limit:
                return self._repeat(self.block.expressions.amount(limit), Pick.ASK)

    def _repeat(self, limit: Value | None, pick: Pick) -> Value:
        block = self.block
        done = variable(block.assign(block.new_slot(), _NOTHING))
        most = variable(block.assign(block.new_slot(), limit)) if limit else None
        picked = block.assign(block.new_slot(), number(NO_CARD))
        card = block.new_slot() if pick == Pick.NEXT else picked
        start = block.program.step_count
        exits = block.skip_unless(done.join(Symbol.LESS, most)) if most else []
        exits += self._pick_and_act(picked, card, pick, True)
        acted = variable(card).then(Token(Symbol.NOT)).then(Token(Symbol.NOT))
        block.assign(block.slot_of(done), done.join(Symbol.ADD, acted))
        if pick != Pick.NEXT:
            exits += block.skip_unless(acted)
        block.program.tie(block.program.cut(), start)
        block.land(exits)
        return done

    def _pick_and_act(self, picked: int, card: int, pick: Pick, loops: bool = False) -> list[End]:
        """Returns the end taken when there is no card."""
        choice = self._pick(picked, pick)
        no_card = self.block.skip_unless(variable(picked)) if choice is not None or loops else []
        if choice is not None and choice.cards.group != Group.ONE and self.block.divertible:
            no_card += self._skip_if_diverted(picked)
        if card != picked:
            self.block.assign(card, variable(picked))
        self.emit(card)
        if choice is not None and name_of(self.call) != "choose":
            choice.purpose = self.block.program.step_count - 1
            choice.plain = self._is_plain()
        return no_card

    def _skip_if_diverted(self, card: int) -> list[End]:
        """A card picked from among everyone's affects whoever holds it."""
        holder = variable(card).then(Token(Symbol.CARD_FACT, CardFact.HOLDER))
        return self.block.skip_unless(
            _sufferer(self.block, holder, False).join(Symbol.EQUAL, holder)
        )

    def _is_one_card(self) -> bool:
        named = (
            self.block.names.get(name_of(self.arguments[0])) if len(self.arguments) == 1 else None
        )
        return (
            isinstance(self.arguments[0], ast.Name)
            and named is not None
            and named.sort == Sort.CARD
        )

    def _is_plain(self) -> bool:
        return self.block.unread is self.call

    def _pick(self, slot: int, pick: Pick) -> Step | None:
        source, *filters = self.arguments
        if isinstance(source, ast.Call) and name_of(source) == "random" and len(source.args) == 1:
            source, pick = source.args[0], Pick.RANDOM
        found = self.block.expressions.selection(source)
        if found is None:
            if filters or pick != Pick.ASK or self.options.keys() & {"up_to", "most", "least"}:
                raise EffectError("only a place, such as hand, can be chosen from", self.call)
            self.block.assign(slot, self.block.expressions.of_sort(source, Sort.CARD))
            return None
        cards, whose = found
        about = self.block.expressions.about(variable(Variable.IT, Sort.CARD))
        if filters and (tag := about.tag(filters[0])) is not None:
            cards, filters = cards._replace(tag=tag), filters[1:]
        if len(filters) > 1:
            raise EffectError("join the conditions with `and`", self.call)
        return self.block.program.step(
            Operation.CHOOSE_CARD,
            cards,
            other=self.block.slot_of(whose),
            result=slot,
            pick=pick,
            optional="up_to" in self.options,
            where=about.condition(filters[0]) if filters else None,
            rank=self._rank(about),
        )

    def _rank(self, about: Expressions) -> Value | None:
        if "least" in self.options:
            return _NOTHING.join(Symbol.SUBTRACT, about.amount(self.options["least"]))
        return about.amount(self.options["most"]) if "most" in self.options else None
