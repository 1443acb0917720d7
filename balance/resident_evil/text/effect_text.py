"""Says an effect in English. It follows the effect's own blocks, so nothing can be left out."""

import ast
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from balance.inputs.names import listed
from balance.resident_evil.compiler.filters import word
from balance.resident_evil.compiler.rewriting import with_steps
from balance.resident_evil.compiler.syntax import Header, header_of, name_of
from balance.resident_evil.compiler.verbs import VERBS, Form
from balance.resident_evil.engine.vocabulary import Kind, WeaponType
from balance.resident_evil.text.effect_phrases import (
    FACTS,
    FILTERS,
    NAMES,
    PASSIVES,
    PLACES,
    STEPS,
    TRIGGERS,
)

_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "\u00d7", ast.FloorDiv: "\u00f7"}
_COMPARISONS = {
    ast.Eq: "is", ast.NotEq: "is not", ast.Is: "is", ast.IsNot: "is not", ast.Lt: "is less than",
    ast.LtE: "is at most", ast.Gt: "is more than", ast.GtE: "is at least",
}  # fmt: skip
_MODIFIERS = {
    "once": "once a turn",
    "undoubled": "never doubled",
    "repeatedly": "any number of times",
}
_INTO = {"hand": "into hand", "attached": "attached", "aside": "set aside"}
_HELD = {"weapons": "weapon", "wielded": "weapon", "foes": "Infected", "skills": "Skill"}
_ON_CARDS = (Form.MOVE, Form.ON_CARDS, Form.AMOUNT_ON_CARDS)
# Compiling wraps an Infected's victims in this, so that skills can divert its effect.
_DIVERTED = "sufferer"
_A_SENTENCE = re.compile(r"\b(is|are|has|came|affects|buries)\b")


@lru_cache(maxsize=4096)
def in_words(effect: str) -> tuple[str, ...]:
    """A line for each clause, with the blocks that are longer than a line indented."""
    try:
        lines = list(_Reader().block(with_steps(effect), 0))
    except (AssertionError, LookupError, ValueError):
        # A block that no mode can reach is never compiled, and so may hold anything.
        return tuple(effect.splitlines())
    return tuple(f"{line[0].upper()}{line[1:]}" for line in lines)


def statement_in_words(statement: ast.stmt) -> str:
    """On one line, for a statement that has been compiled."""
    lines = [line.strip() for line in _Reader().block([statement], 1)]
    return "; ".join(lines).replace(":;", ":")


class _Reader:
    def __init__(self) -> None:
        self._variables: set[str] = set()

    def block(self, body: list[ast.stmt], depth: int) -> Iterator[str]:
        for statement in body:
            match statement:
                case ast.With(body=inner) if header := header_of(statement):
                    passive = header.words == ("always",)
                    passives = (self._passive(each, _is_by_card(header)) for each in inner)
                    lines = passives if passive else self.block(inner, depth + 1)
                    yield from _under(self._header(header, inner=depth > 0), list(lines))
                case ast.With([ast.withitem(players)], inner) if name_of(players) == _DIVERTED:
                    yield from self.block(inner, depth)
                case ast.With([ast.withitem(players)], inner):
                    opening = f"{self._value(players)} does this"
                    yield from _under(opening, list(self.block(inner, depth + 1)))
                case ast.If(test, then, otherwise):
                    yield from _under(self._if(test), list(self.block(then, depth + 1)))
                    if otherwise:
                        yield from _under("otherwise", list(self.block(otherwise, depth + 1)))
                case ast.Assign([ast.Name(name)], ast.Call() as call) if _is_an_act(call):
                    yield f"{self._step(call)}, and call it \u201c{name}\u201d"
                    self._variables.add(name)
                case ast.Assign([ast.Name(name)], value):
                    yield f"let \u201c{name}\u201d be {self._value(value)}"
                    self._variables.add(name)
                case ast.Expr(value):
                    yield self._step(value) if _is_an_act(value) else self._test(value)

    def _header(self, header: Header, inner: bool) -> str:
        trigger = next((name for name in header.words if name in TRIGGERS), "")
        anyone = "anyone" in header.words
        who = {"you": "a player", "your": "a player's", "s": "s", "es": "es"}
        event = TRIGGERS.get(trigger, "").format(
            **who if anyone else {"you": "you", "your": "your", "s": "", "es": ""}
        )
        parts = [f"when {event}" if trigger else "this turn" if inner else "always"]
        parts += ["this turn"] if inner and trigger not in ("", "next_turn") else []
        parts += [_MODIFIERS[name] for name in header.words if name in _MODIFIERS]
        parts += [f"while this is in {self._place(header.places)}"] if header.places else []
        parts += ["for each card"] if _is_by_card(header) else []
        parts += [f"if {self._test(header.condition)}"] if header.condition else []
        return ", ".join(parts)

    def _if(self, test: ast.expr) -> str:
        match test:
            case ast.Call(ast.Name("may")):
                return "you may"
            case ast.BoolOp(ast.And(), [condition, ast.Call(ast.Name("may"))]):
                return f"if {self._test(condition)}, you may"
        return f"if {self._test(test)}"

    def _passive(self, statement: ast.stmt, by_card: bool) -> str:
        assert isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call)
        (template, every), arguments = PASSIVES[name_of(statement.value)], statement.value.args
        has_amount = "{n}" in template or "{signed}" in template
        amount, narrowing = (arguments[0], arguments[1:]) if has_amount else (None, arguments)
        if narrowing:
            noun = self._noun(narrowing[0])
            every = f"each {noun}" if noun else self._value(narrowing[0])
        text = self._filled(template, amount, every.replace("each ", "that ") if by_card else every)
        if "{signed}" not in template:
            return text
        return re.sub(r" -(\d+) ", rf" \1 {'fewer' if '{s}' in template else 'less'} ", text)

    def _step(self, call: ast.expr) -> str:
        assert isinstance(call, ast.Call)
        name, arguments = name_of(call), call.args
        options = {option.arg or "": option.value for option in call.keywords}
        match name, arguments:
            case "peek", [pile, *count]:
                top = f"look at the top {{n}} card{{s}} of {self._value(pile)}"
                return self._filled(top, count[0]) if count else top.replace("{n} card{s}", "card")
            case "dig", [wanted]:
                return f"discard from your deck until you find {_a(self._noun(wanted))}"
            case (("choose_player" | "choose_number"), _):
                return f"choose {self._value(call).replace(' of your choice', '')}"
        if VERBS[name].form not in _ON_CARDS:
            return self._filled(STEPS[name], arguments[0] if arguments else None)
        amount = None
        if VERBS[name].form == Form.AMOUNT_ON_CARDS:
            amount, arguments = arguments[0], arguments[1:] or [ast.Name("this")]
        text = self._filled(STEPS[name], amount, self._cards(arguments, options))
        text += f" to {self._value(options['to'])}" if "to" in options else ""
        text += f" ({_INTO[name_of(options['into'])]})" if "into" in options else ""
        together = ast.unparse(options.get("together", ast.Constant(0))) in ("True", "1")
        return f"{text}, together with the last" if together else text

    def _filled(self, template: str, amount: ast.expr | None, what: str = "") -> str:
        """An amount that is a formula is called X, and told afterwards."""
        text, where = self._value(amount) if amount else "", ""
        is_number = bool(re.fullmatch(r"-?\d+", text))
        if amount and not is_number and re.search(r"\{signed\}|\{n\} (?!to)|by \{n\}", template):
            is_less = isinstance(amount, ast.UnaryOp) and isinstance(amount.op, ast.USub)
            text, where = "-X" if is_less else "X", f", where X is {text[is_less:]}"
        signed = text if text.startswith("-") else f"+{text}"
        plural = "" if text in ("1", "-1") else "s"
        fields = {"n": text, "signed": signed, "s": plural, "what": what}
        return re.sub(r"\{(\w+)\}", lambda found: fields[found[1]], template) + where

    def _cards(self, arguments: list[ast.expr], options: Mapping[str, ast.expr]) -> str:
        source, *filters = arguments
        by_chance = name_of(source) == "random" and isinstance(source, ast.Call)
        source = source.args[0] if by_chance and isinstance(source, ast.Call) else source
        count = options.get("count") or options.get("up_to")
        if filters and isinstance(filters[-1], ast.Constant) and type(filters[-1].value) is int:
            count = filters.pop()
        if not self._is_place(source):
            times = f" ({self._value(count)} times)" if count else ""
            return self._value(source) + times
        noun, tests = self._narrowed(source, filters)
        noun = f"random {noun}" if by_chance else noun
        number = "" if count is None else self._value(count)
        if name_of(count) == "all":
            noun = f"any number of {_plural(noun)}" if "up_to" in options else f"every {noun}"
        elif number in ("", "1"):
            noun = f"up to one {noun}" if "up_to" in options else _a(noun)
        else:
            number = number if number.isdigit() else f"({number})"
            noun = f"{'up to ' if 'up_to' in options else ''}{number} {_plural(noun)}"
        tests += [
            f"{self._value(options[end])} is the {end}"
            for end in ("most", "least")
            if end in options
        ]
        where = f" (where {listed(tests, 'and')})" if tests else ""
        return f"{noun} from {self._place(source)}{where}"

    def _narrowed(self, place: ast.expr, filters: list[ast.expr]) -> tuple[str, list[str]]:
        noun = self._noun(filters[0]) if filters else ""
        usual = _HELD.get(
            place.attr if isinstance(place, ast.Attribute) else name_of(place), "card"
        )
        return noun or usual, [self._test(each) for each in filters[bool(noun) :]]

    def _noun(self, node: ast.expr) -> str:
        """Of a filter. Anything else gives nothing."""
        match node:
            case ast.Constant(str(name)):
                return name
            case ast.Call(ast.Name("like"), [ast.Constant(str(part))]):
                return f"\u201c{part}\u201d card"
            case ast.Name(name) if name not in self._variables:
                known = word(Kind, name) is not None or word(WeaponType, name) is not None
                return FILTERS.get(name, name.replace("_", " ") if known or name == "boss" else "")
        return ""

    def _is_place(self, node: ast.expr) -> bool:
        match node:
            case ast.BinOp(left, ast.Add(), right):
                return self._is_place(left) and self._is_place(right)
            case ast.Name(name):
                return name in PLACES and name not in self._variables
        return isinstance(node, ast.Attribute) and node.attr in PLACES

    def _place(self, node: ast.expr) -> str:
        match node:
            case ast.BinOp(left, _, right):
                return f"{self._place(left)} or {self._place(right)}"
            case ast.Attribute(owner, name):
                text = PLACES[name].format(whose=_whose(self._value(owner)))
                return text.replace("character's character's", "character's")
        return PLACES[name_of(node)].format(whose="your")

    def _test(self, node: ast.expr) -> str:
        match node:
            case ast.BoolOp(operator, values):
                # A mode's words are compiled to True or False, and then say nothing.
                idle = ast.dump(ast.Constant(isinstance(operator, ast.And)))
                parts = (
                    f"({self._test(v)})" if isinstance(v, ast.BoolOp) else self._test(v)
                    for v in [v for v in values if ast.dump(v) != idle] or values
                )
                return (" and " if isinstance(operator, ast.And) else " or ").join(parts)
            case ast.UnaryOp(ast.Not(), operand):
                text = self._test(operand)
                if isinstance(operand, ast.BoolOp) or not re.search(r"\b(is|are) ", text):
                    return f"it is not so that ({text})"
                return re.sub(r"\b(is|are) ", r"\1 not ", text, count=1)
            case ast.Compare(left, operators, others):
                pairs = zip([left, *others], operators, others, strict=False)
                return " and ".join(self._comparison(*each) for each in pairs)
            case ast.Call(ast.Name("count"), [place, *filters]) if self._is_place(place):
                noun, tests = self._narrowed(place, filters)
                where = f" (where {listed(tests, 'and')})" if tests else ""
                return f"there is {_a(noun)} in {self._place(place)}{where}"
            case ast.Call(ast.Name("wields"), [card]):
                return f"this character is the user of {self._value(card)}"
            case ast.Call() if _is_an_act(node):
                return f"you {self._step(node)}"
        if noun := self._noun(node) if name_of(node) not in FACTS else "":
            return f"it is {_a(noun)}"
        if name_of(node) == "left":
            return "there is another player"
        text = self._value(node)
        if _A_SENTENCE.search(text) and not isinstance(node, ast.Call):
            return text
        is_someone = name_of(node) in ("partner", *self._variables)
        is_someone |= isinstance(node, ast.Attribute) and node.attr in ("left", "partner")
        return f"{text} exists" if is_someone else f"{text} is not 0"

    def _comparison(self, left: ast.expr, operator: ast.cmpop, right: ast.expr) -> str:
        of_sorts = isinstance(operator, ast.Is | ast.IsNot) or (
            isinstance(left, ast.Attribute) and left.attr in ("kind", "type")
        )
        noun = self._noun(right) if of_sorts else ""
        subject, verb = self._value(left), _COMPARISONS[type(operator)]
        verb = verb.replace("is", "are") if subject == "you" else verb
        return f"{subject} {verb} {_a(noun) if noun else self._value(right)}"

    def _value(self, node: ast.expr) -> str:
        if self._is_place(node):
            return self._place(node)
        match node:
            case ast.Constant(value):
                return str(value)
            case ast.Name(name) if name in self._variables:
                return f"\u201c{name}\u201d"
            case ast.Name(name):
                return NAMES.get(name) or (_fact(name, "you") if name in FACTS else name)
            case ast.Attribute(ast.Call() as owner, name):
                return _fact(name, f"({self._value(owner)})")
            case ast.Attribute(owner, name):
                return _fact(name, self._value(owner))
            case ast.UnaryOp(ast.USub(), ast.Name("partner_room")):
                return "the number over your Partner's limit"
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                return f"{'-' if isinstance(sign, ast.USub) else ''}{self._term(operand)}"
            case ast.BinOp(left, operator, right):
                text = f"{self._term(left)} {_SIGNS[type(operator)]} {self._term(right)}"
                return f"{text}, rounded down" if isinstance(operator, ast.FloorDiv) else text
            case ast.BoolOp(ast.Or(), values):
                return ", or if that is 0, ".join(map(self._term, values))
            case ast.BoolOp(ast.And(), [*tests, last]):
                return (
                    f"{self._term(last)} if {listed(list(map(self._test, tests)), 'and')}, else 0"
                )
            case ast.Call(args=[player, _]) if name_of(node) == _DIVERTED:
                return self._value(player)
            case ast.Call() if name_of(node) != "wields":
                return self._result(node)
        return f"1 if {self._test(node)}, else 0"

    def _term(self, node: ast.expr) -> str:
        text = self._value(node)
        return f"({text})" if isinstance(node, ast.BinOp | ast.BoolOp | ast.Compare) else text

    def _result(self, call: ast.Call) -> str:
        match name_of(call), call.args:
            case "count", [place, *filters] if self._is_place(place):
                noun, tests = self._narrowed(place, filters)
                where = f" (where {listed(tests, 'and')})" if tests else ""
                return f"the number of {_plural(noun)} in {self._place(place)}{where}"
            case ("count" | "choose_player") as name, [group, *filters]:
                who = self._value(group).removeprefix("each ")
                where = "".join(f" (where {self._test(each)})" for each in filters)
                if name == "count":
                    return f"the number of {who}s{where}"
                return f"{_a(who).replace('an other', 'another')} of your choice{where}"
            case ("kinds" | "types") as name, [place, *_]:
                sorts = "kinds of card" if name == "kinds" else "types of weapon"
                return f"the number of {sorts} in {self._place(place)}"
            case ("min" | "max") as name, values:
                end = "least" if name == "min" else "greatest"
                return f"the {end} of {listed(list(map(self._term, values)), 'and')}"
            case ("top" | "bottom") as end, [pile]:
                return f"the {end} card of {self._place(pile)}"
            case "choose_number", [low, high]:
                return f"a number of your choice from {self._term(low)} to {self._term(high)}"
        several = any(option.arg in ("count", "up_to") for option in call.keywords)
        several &= not any(ast.unparse(option.value) == "1" for option in call.keywords)
        return f"{'the number' if several else 'the result'} when you {self._step(call)}"


def _is_by_card(header: Header) -> bool:
    """Such a passive is tested for each card that it might apply to."""
    names = ast.walk(header.condition) if header.condition else ()
    return header.words == ("always",) and any(getattr(n, "id", "") == "card" for n in names)


def _is_an_act(node: ast.expr) -> bool:
    return isinstance(node, ast.Call) and name_of(node) in VERBS.keys() - {"top", "bottom"}


def _under(opening: str, lines: list[str]) -> Iterator[str]:
    if len(lines) == 1 and ":" not in lines[0]:
        yield f"{opening}{' ' if opening.endswith('you may') else ': '}{lines[0]}"
    else:
        yield from (f"{opening}:", *(f"  {line}" for line in lines))


def _fact(name: str, who: str) -> str:
    fields = {"who": who, "whose": _whose(who), "is": "are" if who == "you" else "is"}
    return FACTS[name].format(**fields)


def _whose(who: str) -> str:
    return {"you": "your", "it": "its", "each player": "any player's"}.get(who, f"{who}'s")


def _a(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeio' else 'a'} {noun}"


def _plural(noun: str) -> str:
    if noun.endswith("Infected"):
        return noun
    if noun.removeprefix("random ")[:1].isupper() and not noun.endswith(" card"):
        return f"{noun} cards"
    return noun.replace("knife", "knive").replace("weapon of no type", "untyped weapon") + "s"
