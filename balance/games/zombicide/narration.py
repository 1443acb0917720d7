"""Puts a logged game into words."""

from collections.abc import Callable

from balance.compiled.records import Snapshots
from balance.games.zombicide.content.catalog import Setup
from balance.games.zombicide.content.schema import word_for
from balance.games.zombicide.content.tables import card_ids
from balance.games.zombicide.engine.state import Event, Game
from balance.games.zombicide.engine.vocabulary import (
    BODY,
    NOBODY,
    Ending,
    Happening,
    Kind,
    Level,
    Secret,
    Skill,
    Style,
    Use,
    Verb,
)

_ENDINGS = {
    Ending.WIN: "The Survivors win",
    Ending.WIPE: "The last Survivor falls",
    Ending.OVERRUN: "A Necromancer's escape loses the quest",
    Ending.BURIED: "Rubble puts the quest out of reach",
    Ending.UNFINISHED: "The game is stopped unfinished",
}
_ACTIONS = {
    Verb.MOVE: "moves to {zone}",
    Verb.CHARGE: "charges into {zone}",
    Verb.ATTACK: "attacks {zone} with {card}",
    Verb.RELOAD: "reloads",
    Verb.SEARCH: "searches",
    Verb.OPEN_DOOR: "tries the door to {zone} with {card}",
    Verb.TRADE: "trades with {partner}",
    Verb.DISCARD: "discards {card}",
    Verb.TAKE_OBJECTIVE: "takes the objective",
    Verb.TAKE_ARTIFACT: "takes the artifact",
    Verb.MAKE_NOISE: "makes noise",
    Verb.ENCHANT: "casts {enchantment}",
    Verb.THROW_BILE: "throws Dragon Bile into {zone}",
    Verb.THROW_TORCH: "lights Dragon Fire in {zone}",
    Verb.MOVE_BALLISTA: "hauls the Ballista to {zone}",
    Verb.FIRE_BALLISTA: "fires the Ballista",
}
_HAPPENINGS = {
    Happening.ROUND: "\nRound {amount}",
    Happening.ZOMBIE_PHASE: "  Zombies' phase",
    Happening.ROLL: "    {what} of {amount} dice hit in {zone}.",
    Happening.KILL: "    {kind} killed.",
    Happening.WOUND: "    {who} takes {amount} in wounds, and now has {what}.",
    Happening.SAVE: "    {who}'s armor stops {what} of {amount}.",
    Happening.DEATH: "    {who} dies in {zone}.",
    Happening.SKILL: "    {who} is at {level}, with {skill}.",
    Happening.FIND: "    {who} gets {card}.",
    Happening.HOLD: "    {who} {holds} {card}.",
    Happening.DOOR_OPENS: "    The door opens.",
    Happening.SECRET: "    It is {secret}.",
    Happening.SPAWN: "    {zone}: {amount} x {kind}.",
    Happening.DOUBLE_SPAWN: "    {zone}: Double Spawn.",
    Happening.EXTRA_ACTIVATION: "    Extra activation: {kind}.",
    Happening.SHAMBLE: "    {amount} x {kind} from {origin} to {zone}.",
    Happening.ESCAPE: "    The Necromancer escapes by {zone}, with {amount} spawn tokens out.",
    Happening.TOKEN_REMOVED: "    A spawn token is removed from {zone}.",
    Happening.STOMP: "    The Dragon lands on {zone}. Zombies crushed: {amount}.",
    Happening.VULNERABLE: "    It is vulnerable to {style} weapons.",
    Happening.PUSH: "    {who} is thrown into {zone}.",
    Happening.RUBBLE: "    {zone} is rubble.",
    Happening.BALLISTA_LOST: "    The Ballista is destroyed.",
    Happening.SPEW: "    The Dragon spews into {zone}.",
    Happening.DRIVEN_OFF: "    {who} drives the Dragon off. Vulnerability cards left: {amount}.",
}


def narrate(game: Game, setup: Setup) -> list[str]:
    story, events = _Story(game, setup), Snapshots(game.log.events)
    threats = " + ".join(setup.threats) or "none"
    lines = [f"{setup.quest.name}. Threats: {threats}. In turn order: {', '.join(story.team)}."]
    lines += ["", *(f"  {row}" for row in setup.quest.map), ""]
    for number in range(game.log.count):
        lines += story.tell(events[number]).splitlines()
    if game.log.count == len(game.log.events):
        lines.append("The log is full, so the rest goes untold.")
    return [
        *lines,
        "",
        f"{_ENDINGS[Ending(game.board.ending)]} in round {game.board.round_number}.",
    ]


class _Story:
    def __init__(self, game: Game, setup: Setup) -> None:
        roster, equipment = list(setup.components.survivors.values()), setup.components.equipment
        self.team = [roster[game.survivors[seat].identity].name for seat in range(setup.survivors)]
        self._zones = setup.quest.layout().names
        self._cards = ["nothing", *(equipment[key].name for key in card_ids(setup)[1:])]

    def tell(self, event: Event) -> str:
        if event.happening == Happening.ACTION:
            return self._action(event)
        if event.happening == Happening.SPAWN and event.amount == 0:
            return f"    {self._zones[event.zone]}: nothing."
        return _HAPPENINGS[Happening(event.happening)].format_map(_Words(self, event, event.what))

    def _action(self, event: Event) -> str:
        if event.what == Verb.PASS:
            return ""
        text = _ACTIONS[Verb(event.what)]
        if event.what == Verb.TRADE and event.amount == NOBODY:
            text = "rearranges"
        return f"  {{who}} {text}.".format_map(_Words(self, event, event.amount))

    def word(self, name: str, event: Event, detail: int) -> object:
        """A field means different things in different events, so only those asked for are read."""
        words: dict[str, Callable[[], str]] = {
            "who": lambda: self.team[event.who],
            "partner": lambda: self.team[detail],
            "zone": lambda: self._zones[event.zone],
            "origin": lambda: self._zones[event.who],
            "card": lambda: self._cards[detail],
            "kind": lambda: Kind(detail).name.replace("_", " ").title(),
            "skill": lambda: word_for(Skill(detail)),
            "style": lambda: Style(detail).name.lower(),
            "secret": lambda: word_for(Secret(detail)),
            "enchantment": lambda: Use(detail).name.title(),
            "level": lambda: Level(event.amount).name.title(),
            "holds": lambda: "wears" if event.amount == BODY else "holds",
        }
        return words[name]() if name in words else getattr(event, name)


class _Words:
    def __init__(self, story: _Story, event: Event, detail: int) -> None:
        self._story, self._event, self._detail = story, event, detail

    def __getitem__(self, name: str) -> object:
        return self._story.word(name, self._event, self._detail)
