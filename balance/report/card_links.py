"""Links the names of cards to their numbers and effects, which the page lists at its end."""

import re
from collections import Counter

from markupsafe import Markup, escape

from balance.core.record import Record
from balance.report.sections import readable

# House rules may sweep a card through any number of versions.
_MAX_VERSIONS = 4


class CardLinks:
    def __init__(self, record: Record) -> None:
        self._record = record
        # For each name: (id, text) of every card and version -> the first cell that has it.
        self._versions: dict[str, dict[tuple[str, str], int]] = {}
        for cell, part in record.annotations:
            for card, text in part.texts.items():
                versions = self._versions.setdefault(record.names.get(card, card), {})
                versions.setdefault((card, text), cell)
        longest_first = sorted(filter(None, self._versions), key=len, reverse=True)
        # With no names, (?!) matches nothing.
        names = "|".join(map(re.escape, longest_first)) or "(?!)"
        self._pattern = re.compile(rf"(?<!\w)({names})(?!\w)")
        self._anchors: dict[str, str] = {}

    def link(self, text: str, tabbed: bool = True) -> Markup:
        """The Tab key passes over links that are not `tabbed`, as a game has hundreds."""
        # Every second piece is a name.
        pieces = enumerate(self._pattern.split(text))
        return Markup("").join(self._link_to(p, tabbed) if n % 2 else p for n, p in pieces)

    def _link_to(self, name: str, tabbed: bool) -> Markup:
        anchor = self._anchors.setdefault(name, f"c{len(self._anchors)}")
        skipped = "" if tabbed else " tabindex=-1"
        return Markup(f'<a href="#{anchor}"{skipped}>{escape(name)}</a>')

    def linked(self) -> list[tuple[str, str, str]]:
        """The name, anchor and text of every card that has been linked so far."""
        return [(name, anchor, self._text(name)) for name, anchor in sorted(self._anchors.items())]

    def _text(self, name: str) -> str:
        versions = self._versions[name]
        if len(versions) == 1:
            return next(iter(versions))[1]
        shown = list(versions)[:_MAX_VERSIONS]
        texts = [f"{self._label(versions, *version)}:\n{version[1]}" for version in shown]
        if more := len(versions) - len(texts):
            texts.append(f"This run played {more:,} more versions.")
        return "\n\n".join(texts)

    def _label(self, versions: dict[tuple[str, str], int], card: str, text: str) -> str:
        """What tells it from the other cards of its name, and from its own other versions."""
        cells, legend = self._record.cells, self._record.header.legend
        uses = Counter(key for key, _ in versions)
        own = [cells[cell].axes for (key, _), cell in versions.items() if key == card]
        differences = [
            f"{legend.axis(axis).noun or axis} {readable(legend, axis, value)}"
            for axis, value in cells[versions[card, text]].axes.items()
            if any(axes[axis] != value for axes in own)
        ]
        parts = [f"The card {card}"] * (len(uses) > 1)
        parts += [f"With {', '.join(differences)}"] * bool(differences)
        return ". ".join(parts)
