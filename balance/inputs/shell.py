"""Writes commands that can be pasted into cmd.exe, PowerShell or sh."""

import re
import shlex
from collections.abc import Iterable
from pathlib import PurePath

# PowerShell reads a comma as a list, and cuts a word that starts with one hyphen at its dot.
_NEEDS_NO_QUOTES = re.compile(r"(--)?[\w./][\w./:+=-]*")
# What sh or PowerShell would act on even between double quotes, the only kind that cmd.exe knows.
_UNSAFE_IN_QUOTES = re.compile(r'["\u201c-\u201e`]|\$[^\s\\/.]|![^\s=]|.\\\\|\\$')
_PIECE = re.compile(r""""([^"]*)"|'([^']*)'|([^\s"']+)""")
_WORD = re.compile(f"(?:{_PIECE.pattern})+")


def suits_every_shell(word: str) -> bool:
    return not _UNSAFE_IN_QUOTES.search(word)


def quoted(word: str | PurePath) -> str:
    """A word that no quotes can carry into all three shells is written for sh and PowerShell."""
    text = str(word)
    if _NEEDS_NO_QUOTES.fullmatch(text):
        return text
    return f'"{text}"' if suits_every_shell(text) else shlex.quote(text)


def command_of(words: Iterable[str]) -> str:
    return " ".join(map(quoted, words))


def words_of(command: str) -> list[str]:
    """Either kind of quotes is read, and a backslash is a part of a Windows path."""
    return [_unquoted(word) for word in _WORD.finditer(command)]


def requoted(commands: str) -> str:
    """Older runs stored their commands in single quotes, which cmd.exe keeps."""
    return _WORD.sub(lambda word: quoted(_unquoted(word)), commands)


def _unquoted(word: re.Match[str]) -> str:
    return "".join(map("".join, _PIECE.findall(word[0])))
