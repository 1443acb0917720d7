"""Effects are written in Python's syntax, plus the headers `when`, `always` and `may`."""

import ast
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache

_HEADER = re.compile(
    r"(?P<indent>\s*)(?P<words>always|when(?: +(?!from\b|if\b)\w+)+)"
    r"(?: +from +(?P<places>[\w +]+?))?(?: +if +(?P<condition>.+))?:\s*"
)
_MAY = re.compile(r"(?P<indent>\s*)may(?: +if +(?P<condition>.+))?:\s*")
_MARKER = "__header__"
_MAX_DEPTH = 50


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


@lru_cache(maxsize=4096)
def parse(text: str) -> list[ast.stmt]:
    try:
        # Python warns of things that mean nothing here, such as an unknown escape.
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse("\n".join(_as_python(line) for line in text.splitlines()))
    except SyntaxError as error:
        raise _on(error.lineno or 1, f"cannot read this line ({error.msg})") from None
    except (ValueError, RecursionError, MemoryError):
        raise _on(1, "cannot read this text; simplify it") from None
    _check_depth(tree)
    _check_numbers(tree)
    return tree.body


def _on(line: int, problem: str) -> EffectError:
    error = EffectError(problem)
    error.line = line
    return error


def _check_depth(tree: ast.AST) -> None:
    """The compiler recurses once for each level."""
    level = [tree]
    for _ in range(_MAX_DEPTH):
        level = [child for node in level for child in ast.iter_child_nodes(node)]
    if level:
        line = max(getattr(node, "lineno", 1) for node in level)
        raise _on(line, "this nests too deeply; split it with a variable")


def _check_numbers(tree: ast.AST) -> None:
    """Python refuses to write out a huge number, so no later message could quote it."""
    for node in ast.walk(tree):
        match node:
            case ast.Constant(int(number)) if number.bit_length() > 64:
                raise EffectError("this number is far too large", node)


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
