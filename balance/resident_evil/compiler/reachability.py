"""Refuses text that compiles, but could never do anything where it is written."""

import ast
from dataclasses import dataclass, replace
from typing import TypeVar

from balance.compiled.masks import has
from balance.inputs.names import listed
from balance.resident_evil.compiler.filters import word
from balance.resident_evil.compiler.syntax import EffectError, Header, header_of, name_of
from balance.resident_evil.compiler.verbs import (
    FOUND,
    IN_DECKS,
    IN_MANSION,
    INFECTED,
    MANSION_ITEM,
    MOVABLE,
    PLAYABLE,
    VERBS,
    WEAPONS,
    Form,
    Needs,
    verb_named,
    words,
)
from balance.resident_evil.engine.effect_words import OWN_TRIGGERS, PASSIVE_AMOUNTS, Hook
from balance.resident_evil.engine.vocabulary import Place, WeaponType

T = TypeVar("T")


_CHARACTERS = words("character infected_character")


_ANY = MOVABLE | _CHARACTERS | {"skill", "rule"}


def _table(*rows: tuple[str, T]) -> dict[str, T]:
    return {key: value for keys, value in rows for key in keys.split()}


_HOLDS = _table(
    ("hand deck discard play market piles", IN_DECKS),
    ("weapons wielded used", WEAPONS),
    ("played", PLAYABLE),
    ("foes lurking", INFECTED),
    ("found", FOUND),
    ("mansion combo", IN_MANSION),
    ("symptoms infection_deck", words("infection")),
    ("attached stored aside seen gained trashed", MOVABLE),
    ("character", _CHARACTERS),
    ("skills", words("skill")),
    ("rules", words("rule")),
    ("outside", _ANY),
)
_TRIGGERS_OF_KIND = _table(
    ("action ammo item", ("played", "trashed")),
    ("weapon infection", ("used", "trashed")),
    (f"event token bonus {MANSION_ITEM}", ("revealed", "trashed")),
    ("infected", ("revealed", "survives", "kills", "defeated", "trashed")),
)


# The cards that each passive is asked about. The others are about no card.
_ABOUT = _table(
    ("weapon_damage ammo_needed extra_uses harmless_weapon forbid_weapon", WEAPONS),
    ("infected_health infected_damage harmless_infected immune_to_damage undefeatable", INFECTED),
    ("ammo_yield gold_yield", words("ammo")),
    ("forbid_actions free_actions", words("action")),
    ("price gain_into_hand", IN_DECKS),
    ("forbid_attaching", MOVABLE),
    ("combo_worth", IN_MANSION),
    ("forbid_attack", _CHARACTERS),
    ("immune_to_infections", words("infection")),
)

# When things happen. Each word is a trigger or a passive.
_BETWEEN_BATTLES = words(
    "game_starts turn_starts next_turn activated turn_ends announces played plays buys "
    "ammo_yield gold_yield price forbid_actions free_actions must_explore forbid_attack"
)
_BEFORE_REVEALING = words("explores ammo_needed extra_uses forbid_weapon")
_AFTER_SETTLING = words("survives kills battle_ends")
_ON_YOUR_TURN = (
    (_BETWEEN_BATTLES - {"game_starts"})
    | _BEFORE_REVEALING
    | _AFTER_SETTLING
    | words(
        "used uses revealed reveals fights defeated weapon_damage double_damage harmless_weapon "
        "infected_health infected_damage harmless_infected immune_to_damage undefeatable "
        "explore_from_bottom"
    )
)
# What a card in each place is never there for.
_MISSES = _table(
    ("weapons", _BETWEEN_BATTLES | {"attacked"}),
    ("foes found", _BETWEEN_BATTLES | _BEFORE_REVEALING | {"attacked"}),
    ("play", words("game_starts turn_starts attacked")),
    ("hand discard attached stored aside skills combo", words("game_starts")),
)
_ONLY_FROM = {"combo_worth": "combo", "copy_skills": "skills"}
_SPENDABLE = words("gold ammo actions buys explores damage")


_SOMEONE_ELSE = words("others neighbours left target")
_NEXT_TURN = "put it inside `when next_turn:`"


@dataclass(frozen=True)
class Reachability:
    """What is known, before any game, at one point of a card's text."""

    kind: str
    home: Place
    # Whether the text can hold as the game starts.
    from_the_start: bool
    # Whether the card can be in play between its player's turns.
    stays: bool
    trigger: str = ""
    # None if it could be either.
    your_turn: bool | None = None
    # Whether `you` is chosen from, or goes round, the whole table.
    anybody: bool = False

    def check(self, body: list[ast.stmt]) -> None:
        for line in body:
            match line:
                case ast.With() if header := header_of(line):
                    self._clause(line, header)
                case ast.With([ast.withitem(players)]):
                    self._steps(players)
                    self._acting_as(players).check(line.body)
                case ast.If(test, then, otherwise):
                    self._steps(test)
                    self.check(then + otherwise)
                case _:
                    self._steps(line)

    def _acting_as(self, players: ast.expr) -> "Reachability":
        if isinstance(players, ast.Call) and name_of(players) == "choose_player":
            players = players.args[0]
        if name_of(players) in ("you", "self", "partner"):
            return self
        other = self.your_turn and name_of(players) in _SOMEONE_ELSE
        anybody = name_of(players) in ("everyone", "characters")
        return replace(self, your_turn=False if other else None, anybody=anybody)

    def _clause(self, node: ast.With, header: Header) -> None:
        places = _places_in(header.places) if header.places else {self.home.name.lower()}
        if header.places and not any(self.kind in _HOLDS[place] for place in places):
            raise EffectError(f"{self._this} is never there; change the `from`", node)
        if header.words == ("always",):
            for line in node.body:
                assert isinstance(line, ast.Expr) and isinstance(line.value, ast.Call)
                self._check_heard(name_of(line.value), False, places, line)
                self._passive(line.value, header.condition, places)
            return
        trigger = next(name for name in header.words if word(Hook, name) is not None)
        anyone = "anyone" in header.words
        if has(OWN_TRIGGERS, Hook[trigger.upper()]):
            self._check_own(trigger, node)
        elif trigger != "next_turn":
            self._check_heard(trigger, anyone, places, node)
        your_turn = True if trigger in _ON_YOUR_TURN else False if trigger == "attacked" else None
        your_turn = None if anyone else your_turn
        inner = Reachability(self.kind, self.home, False, self.stays, trigger, your_turn)
        inner.check(node.body)

    @property
    def _this(self) -> str:
        return f"a card of kind {self.kind}".replace(MANSION_ITEM, "item that is mansion_only")

    def _check_own(self, trigger: str, node: ast.AST) -> None:
        if trigger not in (own := _TRIGGERS_OF_KIND.get(self.kind, ())):
            fitting = listed([f"`when {name}`" for name in own] or ["another trigger"], "or")
            raise EffectError(
                f"`when {trigger}` never happens to {self._this}. Use {fitting}", node
            )

    def _check_heard(self, name: str, anyone: bool, places: set[str], node: ast.AST) -> None:
        if name in _ONLY_FROM and (self.trigger or _ONLY_FROM[name] not in places):
            raise EffectError(
                f"`{name}` counts only in an outermost `always`, on a card in `{_ONLY_FROM[name]}`",
                node,
            )
        if self.trigger and name == "decorations":
            raise EffectError("`decorations` counts only in an outermost `always`", node)
        if self.stays and name != "game_starts":
            places = {"stored" if place == "play" else place for place in places}
        if self.trigger:
            self._check_lasting(name, anyone, node)
        elif name == "game_starts" and places == {"character"} and not self.from_the_start:
            raise EffectError(
                "this text does not hold yet as the game starts. Use `when turn_starts`, or a "
                "character's level with decorations = 0",
                node,
            )
        elif all(name in _MISSES.get(place, ()) for place in places) and not (
            anyone and name == "attacked"
        ):
            raise EffectError(
                f"this card is never in `{' + '.join(sorted(places))}` when `{name}` counts. "
                + self._places_for(name),
                node,
            )

    def _places_for(self, name: str) -> str:
        fitting = [
            f"`from {place}`"
            for place in ("hand", "play", "deck", "attached")
            if self.kind in _HOLDS[place] and name not in _MISSES.get(place, ())
        ]
        if not fitting:
            return "Use another trigger, such as `when turn_starts`"
        return f"Say where it must be, as with {listed(fitting, 'or')}, or use another word"

    def _check_lasting(self, name: str, anyone: bool, node: ast.AST) -> None:
        too_late = name in ("game_starts", "turn_starts") or self.trigger == "game_starts"
        not_yours = self.your_turn is False and not anyone
        if too_late or (name in _ON_YOUR_TURN and (not_yours or self.trigger == "turn_ends")):
            fix = "write `when next_turn:`" if name == "turn_starts" else _NEXT_TURN
            raise EffectError(
                f"a clause inside another lasts only for this turn, so `{name}` would never "
                f"count. For one turn, {fix}; for every turn, make it an outermost clause",
                node,
            )

    def _passive(self, call: ast.Call, condition: ast.expr | None, places: set[str]) -> None:
        name = name_of(call)
        narrowing = call.args[1:] if has(PASSIVE_AMOUNTS, Hook[name.upper()]) else call.args
        read = [node for part in (call, condition) if part for node in ast.walk(part)]
        if name not in _ABOUT:
            if narrowing or any(name_of(node) == "card" for node in read):
                raise EffectError(
                    f"`{name}` is about no card. Use a passive that is, such as "
                    "weapon_damage(10, knife), or a condition: `always if count(weapons, knife)`",
                    call,
                )
        elif narrowing and not self._kinds(narrowing[0]) & _ABOUT[name]:
            raise EffectError(
                f"`{name}` never applies to `{ast.unparse(narrowing[0])}`. Leave that out, or "
                f"name a card of kind {listed(sorted(_ABOUT[name] - {MANSION_ITEM}), 'or')}",
                call,
            )
        elif narrowing and name_of(narrowing[0]) == "this":
            if name in ("price", "gain_into_hand"):
                raise EffectError(
                    "a card's text does not count in the market. For the other copies, write "
                    "its name in place of `this`",
                    call,
                )
            if name in ("forbid_actions", "free_actions") and "hand" not in places:
                raise EffectError("this card is played by then. Write `always from hand`", call)

    def _steps(self, node: ast.AST) -> None:
        for call in ast.walk(node):
            if isinstance(call, ast.Call):
                self._check_time(name_of(call), call)
                if verb_named(name_of(call)).takes:
                    self._check_cards(name_of(call), call)

    def _check_time(self, name: str, call: ast.Call) -> None:
        needs = verb_named(name).needs
        if needs == Needs.YOUR_TURN:
            no_turn = self.your_turn is False or self.trigger == "game_starts"
            if no_turn or (self.anybody and name in ("next_hand", "extra_turn")):
                raise EffectError(
                    f"`{name}` works only for the player whose turn it is; {_NEXT_TURN}", call
                )
            spends = name not in _SPENDABLE or isinstance(call.args[0], ast.UnaryOp)
            if self.trigger == "turn_ends" and not spends:
                raise EffectError(f"`{name}` is no use as the turn ends; {_NEXT_TURN}", call)
        # An Infected stays tougher for the turn, so it may be toughened as it leaves.
        settled = self.trigger in _AFTER_SETTLING and name != "toughen"
        if needs == Needs.A_BATTLE and (settled or self.trigger in _BETWEEN_BATTLES):
            raise EffectError(
                f"`{name}` needs a battle under way, and `when {self.trigger}` has none; put it "
                "inside `when explores:` or `when fights:`",
                call,
            )

    def _check_cards(self, name: str, call: ast.Call) -> None:
        arguments = call.args
        if VERBS[name].form == Form.AMOUNT_ON_CARDS:
            arguments = call.args[1:] or [ast.Name("this")]
        kept = any(o.arg == "into" and name_of(o.value) != "hand" for o in call.keywords)
        takes = VERBS["attach" if kept else name].takes
        assert takes is not None
        kinds = takes.kinds
        source, *filters = arguments
        if places := _places_in(source):
            places &= takes.places
            kinds &= frozenset().union(*(_HOLDS[place] for place in places))
        elif name_of(source) == "this":
            kinds &= {self.kind}
        if filters and name_of(filters[0]) != "this":
            kinds &= self._kinds(filters[0])
        if not kinds:
            raise EffectError(
                f"`{ast.unparse(call)}` could never act on a card: {takes.advice}", call
            )

    def _kinds(self, node: ast.expr) -> frozenset[str]:
        """Those that a filter, or `this`, may match."""
        name = node.id if isinstance(node, ast.Name) else ""
        if word(WeaponType, name) is not None:
            return words("weapon")
        special = {"this": self.kind, "item": f"item {MANSION_ITEM}"}
        special |= dict.fromkeys(("boss", "plagas"), "infected")
        return words(special.get(name, name)) & _ANY or _ANY


def _places_in(node: ast.expr) -> set[str]:
    match node:
        case ast.Name(name) | ast.Attribute(_, name) if name in _HOLDS:
            return {name}
        case ast.BinOp(left, _, right):
            return _places_in(left) | _places_in(right)
        case ast.Call(ast.Name("random" | "top" | "bottom" | "show" | "peek"), [place, *_]):
            return _places_in(place)
    return set()
