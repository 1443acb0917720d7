"""Effects are written in Python's syntax, plus the headers `when`, `always` and `may`."""

import ast
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from balance.resident_evil.engine.limits import MAX_IN_FORMULA

_CONDITION = r"""(?: +if\b(?P<condition>(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[^:"'])+))?"""
_HEADER = re.compile(
    r"(?P<indent>\s*)(?P<words>always|when(?: +(?!from\b|if\b)\w+)+)"
    rf"(?: +from +(?P<places>[\w +]+?))?{_CONDITION} ?:(?P<rest>.*)"
)
_MAY = re.compile(rf"(?P<indent>\s*)may{_CONDITION} ?:(?P<rest>.*)")
# What spreadsheets and word processors make of typed quotes, spaces and minus signs.
_TYPESET = str.maketrans("\u201c\u201d\u201e\u2018\u2019\u00a0\u2013\u2212", '"""\'\' --')
_APOSTROPHE = re.compile(r"(?<=\w)\u2019(?=\w)")
# The calls that do nothing but give a value.
ONLY_LOOK = {"count", "kinds", "types", "min", "max", "like", "wields"}
_MARKER = "__header__"
_MAX_DEPTH = 50
_TOO_DEEP = "this nests too deeply; split it with a variable"


class EffectError(Exception):
    """What is wrong with an effect, and on which of its lines."""

    def __init__(self, problem: str, node: ast.AST | None = None) -> None:
        super().__init__(problem)
        self.line: int = getattr(node, "lineno", 0)


class Unreadable(EffectError):
    """The text may not be meant as the effect language at all."""


@contextmanager
def on_line(statement: ast.stmt) -> Iterator[None]:
    """Blames a statement for any problem inside it that has no line of its own."""
    try:
        yield
    except EffectError as error:
        error.line = error.line or statement.lineno
        raise


@dataclass(frozen=True)
class Header:
    words: tuple[str, ...]
    places: ast.expr | None
    condition: ast.expr | None


def parse(text: str) -> list[ast.stmt]:
    try:
        # On one line, a typed \n can only be meant as a line break.
        tree = _read(text if "\n" in text.strip() else _with_line_breaks(text))
    except Unreadable:
        tree = _read(_APOSTROPHE.sub("", _with_line_breaks(text)).translate(_TYPESET))
    _check_depth(tree)
    for node in ast.walk(tree):
        _check_node(node)
    return tree.body


def _with_line_breaks(text: str) -> str:
    return text.replace("\\n", "\n").replace("\\t", "\t")


def _read(text: str) -> ast.Module:
    try:
        # Python warns of things that mean nothing here, such as an unknown escape.
        with warnings.catch_warnings(action="ignore"):
            return ast.parse("\n".join(_as_python(line) for line in text.splitlines()))
    except IndentationError as error:
        problem = "cannot read this line. Indent each block alike, under a line that ends in `:`"
        raise _on(error.lineno or 1, Unreadable(problem)) from None
    except SyntaxError as error:
        if "too many nested" in error.msg:
            raise _on(error.lineno or 1, EffectError(_TOO_DEEP)) from None
        raise _on(error.lineno or 1, Unreadable(f"cannot read this line ({error.msg})")) from None
    except (ValueError, RecursionError, MemoryError):
        raise _on(1, EffectError("cannot read this text; simplify it")) from None


def _on(line: int, error: EffectError) -> EffectError:
    error.line = line
    return error


def _check_depth(tree: ast.AST) -> None:
    """The compiler recurses once for each level."""
    level = [tree]
    for _ in range(_MAX_DEPTH):
        level = [child for node in level for child in ast.iter_child_nodes(node)]
    if level:
        line = max(getattr(node, "lineno", 1) for node in level)
        raise _on(line, EffectError(_TOO_DEEP))


def _check_node(node: ast.AST) -> None:
    match node:
        case ast.Constant(int(number)) if number > MAX_IN_FORMULA:
            raise EffectError("this number is far too large; use at most 18 digits", node)
        case ast.Call(keywords=[first, *_]) if name_of(node) in (*ONLY_LOOK, "random"):
            raise EffectError(f"`{name_of(node)}` takes no `{first.arg}=`; remove it", node)
        case ast.Call(keywords=options) if len({each.arg for each in options}) < len(options):
            raise EffectError("an option is given twice; remove one", node)


def _as_python(line: str) -> str:
    if header := _HEADER.fullmatch(line):
        indent, words, places, condition, rest = header.groups()
        return f"{indent}with {_MARKER}({words!r}, ({places}), ({condition})):{rest}"
    if may := _MAY.fullmatch(line):
        indent, condition, rest = may.groups()
        test = f"({condition}) and may()" if condition else "may()"
        return f"{indent}if {test}:{rest}"
    return line


def header_of(statement: ast.stmt) -> Header | None:
    match statement:
        case ast.With(items=[ast.withitem(ast.Call(ast.Name(name), [words, places, condition]))]):
            if name == _MARKER and isinstance(words, ast.Constant):
                return Header(tuple(str(words.value).split()), _given(places), _given(condition))
    return None


def with_condition(clause: ast.With, condition: ast.expr | None) -> ast.With:
    """Changes the clause in place."""
    marker = clause.items[0].context_expr
    assert isinstance(marker, ast.Call)
    marker.args[-1] = condition or ast.Constant(None)
    return clause


def _given(node: ast.expr) -> ast.expr | None:
    return None if isinstance(node, ast.Constant) and node.value is None else node


def name_of(node: ast.AST | None) -> str:
    """The word that a node is or calls, if any."""
    match node:
        case ast.Name(name) | ast.Call(ast.Name(name)):
            return name
    return ""


def has_step(node: ast.AST) -> bool:
    """Whether working out a formula does something, such as moving a card or asking."""
    calls = (part for part in ast.walk(node) if isinstance(part, ast.Call))
    return any(name_of(call) not in ONLY_LOOK for call in calls)
