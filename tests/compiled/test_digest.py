"""The digest follows the code, and nothing else."""

import ast
import io
import tokenize
from pathlib import Path

import pytest

import balance
from balance.compiled.kernel import code_of, digest_of

SOURCE = '''"""A module."""

COLOUR = "#fff"
TEXT = """one

    # two"""


def double(number):  # type: ignore
    """A function,

    in two lines."""
    # Why.
    return 2 * number
'''


def digest(tmp_path, text, name="module.py"):
    (tmp_path / name).write_text(text)
    return digest_of([tmp_path / name])


@pytest.mark.parametrize(
    ("old", "new", "counts"),
    [
        ("A module.", "Reworded.", False),
        ('"""A module."""', "", False),
        ("in two lines", "it's reworded", False),
        ("    # Why.\n", "", False),
        ("2 * number", "2 * number  # it's \"twice", False),
        ("2 * number", "3 * number", True),
        ("    return", "return", True),
        ("#fff", "#000", True),
        ("# two", "# three", True),
        ("one\n\n", "one\n", True),
    ],
)
def test_only_an_edit_to_the_code_counts(tmp_path, old, new, counts):
    assert old in SOURCE
    assert (digest(tmp_path, SOURCE.replace(old, new)) != digest(tmp_path, SOURCE)) == counts


def test_a_data_file_counts_whole(tmp_path):
    first, second = (digest(tmp_path, f'effect = """\n# {n}\n"""', "a.toml") for n in (1, 2))
    assert first != second


def tokens(source):
    read = tokenize.generate_tokens(io.StringIO(source + "\n").readline)
    return [(t.type, t.string) for t in read if t.type not in (tokenize.COMMENT, tokenize.NL)]


def without_docstrings(source):
    lines = source.split("\n")
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(
            node
        ):
            for number in range(node.body[0].lineno - 1, node.body[0].end_lineno):
                lines[number] = ""
    return "\n".join(lines)


def test_pythons_own_parser_agrees_on_all_our_source():
    for path in Path(balance.__file__).parent.rglob("*.py"):
        source = path.read_text("utf-8")
        assert tokens(code_of(source)) == tokens(without_docstrings(source)), path
