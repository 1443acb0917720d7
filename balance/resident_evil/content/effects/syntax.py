"""Effects are written in Python's syntax, plus the headers `when`, `always` and `may`."""

import ast
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache

_HEADER = re.compile(
    r"(?P<indent>\s*)(?P<words>always|when(?: +(?!from\b|if\b)\w+)+)"
    r"(?: +from +(?P<places>[\w +]+?))?(?: +if +(?P<condition>.+))?:\s*"
)
_MAY = re.compile(r"(?P<indent>\s*)may(?: +if +(?P<condition>.+))?:\s*")
_MARKER = "__header__"


class EffectError(Exception):
    """What is wrong with an effect, and on which of its lines."""

    def __init__(self, problem: str, node: ast.AST | None = None) -> None:
        super().__init__(problem)
        self.line: int = getattr(node, "lineno", 0)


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


@cache
def parse(text: str) -> list[ast.stmt]:
    try:
        return ast.parse("\n".join(_as_python(line) for line in text.splitlines())).body
    except SyntaxError as error:
        problem = EffectError(f"cannot read this line ({error.msg})")
        problem.line = error.lineno or 1
        raise problem from None


def _as_python(line: str) -> str:
    if header := _HEADER.fullmatch(line):
        indent, words, places, condition = header.groups()
        return f"{indent}with {_MARKER}({words!r}, ({places}), ({condition})):"
    if may := _MAY.fullmatch(line):
        indent, condition = may.groups()
        return f"{indent}if ({condition}) and may():" if condition else f"{indent}if may():"
    return line


def header_of(statement: ast.stmt) -> Header | None:
    match statement:
        case ast.With(items=[ast.withitem(ast.Call(ast.Name(name), [words, places, condition]))]):
            if name == _MARKER and isinstance(words, ast.Constant):
                return Header(tuple(str(words.value).split()), _given(places), _given(condition))
    return None


def _given(node: ast.expr) -> ast.expr | None:
    return None if isinstance(node, ast.Constant) and node.value is None else node


def name_of(node: ast.AST | None) -> str:
    """The word that a node is or calls, if any."""
    match node:
        case ast.Name(name) | ast.Call(ast.Name(name)):
            return name
    return ""
