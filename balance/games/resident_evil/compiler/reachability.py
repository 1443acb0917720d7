"""Refuses text that compiles, but could never do anything where it is written."""

import ast
from dataclasses import dataclass, replace
from typing import TypeVar

from balance.compiled.masks import has
from balance.games.resident_evil.compiler.filters import word
from balance.games.resident_evil.compiler.syntax import EffectError, Header, header_of, name_of
from balance.games.resident_evil.engine.effect_words import OWN_TRIGGERS, PASSIVE_AMOUNTS, Hook
from balance.games.resident_evil.engine.vocabulary import Place, WeaponType
from balance.inputs.names import listed

T = TypeVar("T")


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Kinds of card. An item that is found in the Mansion goes where events go.
MANSION_ITEM = "mansion_item"
_PLAYABLE = _words("action ammo item")
_WEAPONS = _words("weapon infection")
_INFECTED = _words("infected")
_FOUND = _words(f"event token bonus {MANSION_ITEM}")
_CHARACTERS = _words("character infected_character")
_IN_DECKS = _PLAYABLE | _WEAPONS
_IN_MANSION = _FOUND | _INFECTED
_MOVABLE = _IN_DECKS | _IN_MANSION
_ANY = _MOVABLE | _CHARACTERS | {"skill", "rule"}


def _table(*rows: tuple[str, T]) -> dict[str, T]:
    return {key: value for keys, value in rows for key in keys.split()}


_HOLDS = _table(
    ("hand deck discard play market piles", _IN_DECKS),
    ("weapons wielded used", _WEAPONS),
    ("played", _PLAYABLE),
    ("foes lurking", _INFECTED),
    ("found", _FOUND),
    ("mansion combo", _IN_MANSION),
    ("symptoms infection_deck", _words("infection")),
    ("attached stored aside seen gained trashed", _MOVABLE),
    ("character", _CHARACTERS),
    ("skills", _words("skill")),
    ("rules", _words("rule")),
    ("outside", _ANY),
)
_OWN_TRIGGERS = _table(
    ("action ammo item", ("played", "trashed")),
    ("weapon infection", ("used", "trashed")),
    (f"event token bonus {MANSION_ITEM}", ("revealed", "trashed")),
    ("infected", ("revealed", "survives", "kills", "defeated", "trashed")),
)
# The cards that each step takes, and the way to write it.
_TAKES = _table(
    (
        "discard gain give to_hand to_deck_top to_deck_bottom shuffle_into_deck",
        (_IN_DECKS, "only a card for a deck goes there; a Mansion card is kept with attach(...)"),
    ),
    (
        "bury to_mansion_top shuffle_into_mansion to_combo",
        (_IN_MANSION, "only a Mansion card goes there; write to_deck_bottom(...) or trash(...)"),
    ),
    (
        "trash remove attach equip store set_aside",
        (_MOVABLE, "a character, a skill or a rule stays where it is; name another card"),
    ),
    (
        "boost disable",
        (_WEAPONS | _INFECTED, "it takes `weapons` or `foes`; for your own, write damage(10)"),
    ),
    ("toughen", (_INFECTED, "it takes an Infected in the battle, as in toughen(10, foes)")),
    ("defeat", (_INFECTED, "it takes an Infected from `foes`, `seen` or `mansion`")),
    ("reveal", (_IN_MANSION, "it takes a card from `mansion`, `seen` or `aside`")),
    ("wield", (_words("weapon"), "it takes an unused weapon, as in wield(discard, knife)")),
    ("lend_effect", (_WEAPONS, "it lends to a weapon in use, as in lend_effect(card, weapons)")),
    ("copy_effect", (_PLAYABLE | {MANSION_ITEM}, "it takes an action, an ammo card or an item")),
    ("drain", (_words("skill"), "it takes a skill, as in drain(1, skills)")),
)
_IDLE = _words("hand deck discard stored market piles mansion lurking seen outside combo symptoms")
_NOT_FROM = _table(
    ("boost toughen disable lend_effect", _IDLE),
    ("defeat", frozenset(_HOLDS) - _words("foes mansion seen")),
    ("reveal", frozenset(_HOLDS) - _words("mansion seen aside")),
    ("wield", _words("play weapons wielded")),
)
_AMOUNT_FIRST = _words("boost toughen drain lend_effect")
# The cards that each passive is asked about. The others are about no card.
_ABOUT = _table(
    ("weapon_damage ammo_needed extra_uses harmless_weapon forbid_weapon", _WEAPONS),
    ("infected_health infected_damage harmless_infected immune_to_damage undefeatable", _INFECTED),
    ("ammo_yield gold_yield", _words("ammo")),
    ("forbid_actions free_actions", _words("action")),
    ("price gain_into_hand", _IN_DECKS),
    ("forbid_attaching", _MOVABLE),
    ("combo_worth", _IN_MANSION),
    ("forbid_attack", _CHARACTERS),
    ("immune_to_infections", _words("infection")),
)

# When things happen. Each word is a trigger or a passive.
_BETWEEN_BATTLES = _words(
    "game_starts turn_starts next_turn activated turn_ends announces played plays buys "
    "ammo_yield gold_yield price forbid_actions free_actions must_explore forbid_attack"
)
_BEFORE_REVEALING = _words("explores ammo_needed extra_uses forbid_weapon")
_AFTER_SETTLING = _words("survives kills battle_ends")
_ON_YOUR_TURN = (
    (_BETWEEN_BATTLES - {"game_starts"})
    | _BEFORE_REVEALING
    | _AFTER_SETTLING
    | _words(
        "used uses revealed reveals fights defeated weapon_damage double_damage harmless_weapon "
        "infected_health infected_damage harmless_infected immune_to_damage undefeatable "
        "explore_from_bottom"
    )
)
# What a card in each place is never there for.
_MISSES = _table(
    ("weapons", _BETWEEN_BATTLES | {"attacked"}),
    ("foes found", _BETWEEN_BATTLES | _BEFORE_REVEALING | {"attacked"}),
    ("play", _words("game_starts turn_starts attacked")),
    ("hand discard attached stored aside skills combo", _words("game_starts")),
)
_ONLY_FROM = {"combo_worth": "combo", "copy_skills": "skills"}
_SPENDABLE = _words("gold ammo actions buys explores damage")
_OF_A_TURN = _SPENDABLE | _words("next_hand pay_ammo extra_turn end_turn")
_OF_A_BATTLE = _words("boost toughen disable reveal wield lend_effect")
_SOMEONE_ELSE = _words("others neighbours left target")
_NEXT_TURN = "put it inside `when next_turn:`"


@dataclass(frozen=True)
class Reachability:
    """What is known, before any game, at one point of a card's text."""

    kind: str
    home: Place
    # Whether the text can hold as the game starts.
    from_the_start: bool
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
        inner = Reachability(self.kind, self.home, False, trigger, None if anyone else your_turn)
        inner.check(node.body)

    @property
    def _this(self) -> str:
        return f"a card of kind {self.kind}".replace(MANSION_ITEM, "item that is mansion_only")

    def _check_own(self, trigger: str, node: ast.AST) -> None:
        if trigger not in (own := _OWN_TRIGGERS.get(self.kind, ())):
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
                if name_of(call) in _TAKES:
                    self._check_cards(name_of(call), call)

    def _check_time(self, name: str, call: ast.Call) -> None:
        if name in _OF_A_TURN:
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
        if name in _OF_A_BATTLE and (settled or self.trigger in _BETWEEN_BATTLES):
            raise EffectError(
                f"`{name}` needs a battle under way, and `when {self.trigger}` has none; put it "
                "inside `when explores:` or `when fights:`",
                call,
            )

    def _check_cards(self, name: str, call: ast.Call) -> None:
        arguments = call.args[1:] or [ast.Name("this")] if name in _AMOUNT_FIRST else call.args
        kept = any(o.arg == "into" and name_of(o.value) != "hand" for o in call.keywords)
        kinds, fix = _TAKES["attach" if kept else name]
        source, *filters = arguments
        if places := _places_in(source):
            places -= _NOT_FROM.get(name, frozenset())
            kinds &= frozenset().union(*(_HOLDS[place] for place in places))
        elif name_of(source) == "this":
            kinds &= {self.kind}
        if filters and name_of(filters[0]) != "this":
            kinds &= self._kinds(filters[0])
        if not kinds:
            raise EffectError(f"`{ast.unparse(call)}` could never act on a card: {fix}", call)

    def _kinds(self, node: ast.expr) -> frozenset[str]:
        """Those that a filter, or `this`, may match."""
        name = node.id if isinstance(node, ast.Name) else ""
        if word(WeaponType, name) is not None:
            return _words("weapon")
        special = {"this": self.kind, "item": f"item {MANSION_ITEM}"}
        special |= dict.fromkeys(("boss", "plagas"), "infected")
        return _words(special.get(name, name)) & _ANY or _ANY


def _places_in(node: ast.expr) -> set[str]:
    match node:
        case ast.Name(name) | ast.Attribute(_, name) if name in _HOLDS:
            return {name}
        case ast.BinOp(left, _, right):
            return _places_in(left) | _places_in(right)
        case ast.Call(ast.Name("random" | "top" | "bottom" | "show" | "peek"), [place, *_]):
            return _places_in(place)
    return set()
