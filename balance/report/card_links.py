"""Links the names of cards to their numbers and effects, which the page lists at its end."""

import re

from markupsafe import Markup, escape

from balance.core.record import Record

# House rules may sweep a card through any number of versions.
_MOST_VERSIONS = 4


class CardLinks:
    def __init__(self, record: Record) -> None:
        # name -> (id, text), for each card of that name and each version of it
        self._versions: dict[str, dict[tuple[str, str], None]] = {}
        for _, part in record.annotations:
            for card, text in part.texts.items():
                self._versions.setdefault(record.names.get(card, card), {})[card, text] = None
        longest_first = sorted(filter(None, self._versions), key=len, reverse=True)
        names = "|".join(map(re.escape, longest_first)) or "(?!)"
        self._pattern = re.compile(rf"(?<!\w)({names})(?!\w)")
        self._anchors: dict[str, str] = {}

    def link(self, text: str) -> Markup:
        pieces = self._pattern.split(text)
        return Markup("").join(self._a(p) if n % 2 else p for n, p in enumerate(pieces))

    def _a(self, name: str) -> Markup:
        anchor = self._anchors.setdefault(name, f"c{len(self._anchors)}")
        return Markup(f'<a href="#{anchor}">{escape(name)}</a>')

    def linked(self) -> list[tuple[str, str, str]]:
        """The name, anchor and text of every card that has been linked so far."""
        return [(name, anchor, self._text(name)) for name, anchor in sorted(self._anchors.items())]

    def _text(self, name: str) -> str:
        versions = list(self._versions[name])
        if len(versions) == 1:
            return versions[0][1]
        texts = [f"{card}: {text}" for card, text in versions[:_MOST_VERSIONS]]
        more = len(versions) - len(texts)
        return "\n\n".join(texts + [f"This run played {more:,} more versions."] * bool(more))
