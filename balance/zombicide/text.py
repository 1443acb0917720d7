"""What `balance list --game zombicide` prints."""

from collections.abc import Callable

from balance.inputs.names import look_up
from balance.zombicide.content.catalog import (
    BOT_SUMMARIES,
    THREAT_TITLES,
    THREATS,
    make_setup,
    rulings,
    shipped_quests,
)
from balance.zombicide.content.schema import Components, Equipment

Rows = list[dict[str, object]]


def rows_of(kind: str) -> Rows:
    return look_up("kind", kind, _KINDS)()


def _components() -> Components:
    return make_setup(next(iter(shipped_quests()))).components


def _quests() -> Rows:
    quests = {key: make_setup(key).quest for key in shipped_quests()}
    return [
        {
            "id": key,
            "name": quest.name,
            "rating": quest.rating,
            "goal": " or ".join(" + ".join(goal) for goal in quest.goals),
        }
        for key, quest in quests.items()
    ]


def _threats() -> Rows:
    decks = _components().decks
    return [
        {"id": key, "name": THREAT_TITLES[key], "cards": sum(c.copies for c in decks[key].values())}
        for key in THREATS
    ]


def _survivors() -> Rows:
    levels = ("blue", "yellow", "orange", "red")
    return [
        {"name": each.name, **dict(zip(levels, map(", ".join, each.skills), strict=True))}
        for each in _components().survivors.values()
    ]


def _attacks(card: Equipment) -> str:
    return "; ".join(
        f"{style} {each.range[0]}-{each.range[1]}, "
        f"{each.dice}d {each.accuracy}+, Damage {each.damage}"
        for style, each in card.attacks.items()
    )


def _equipment() -> Rows:
    return [
        {
            "name": card.name,
            "pile": card.pile,
            "count": card.count,
            "use": _attacks(card) or card.use,
        }
        for card in _components().equipment.values()
    ]


def _zombies() -> Rows:
    shown = {"priority", "actions", "min_damage", "xp", "miniatures"}
    return [
        {"id": key, **zombie.model_dump(include=shown)}
        for key, zombie in _components().zombies.items()
    ]


def _rulings() -> Rows:
    return [
        {
            "id": key,
            "default": each.default,
            "values": ", ".join(each.values),
            "question": each.about,
        }
        for key, each in rulings().items()
    ]


def _bots() -> Rows:
    return [{"id": key, "plays": " ".join(lines)} for key, lines in BOT_SUMMARIES.items()]


_KINDS: dict[str, Callable[[], Rows]] = {
    "quests": _quests,
    "threats": _threats,
    "survivors": _survivors,
    "equipment": _equipment,
    "zombies": _zombies,
    "rulings": _rulings,
    "bots": _bots,
}
