"""Puts a logged game into words."""

import re
from collections.abc import Callable, Iterable, Iterator

from balance.compiled.records import Snapshots
from balance.core.story import TurningPoint, with_summary
from balance.zombicide.compiler import card_ids
from balance.zombicide.content.catalog import Setup
from balance.zombicide.content.schema import word_for
from balance.zombicide.engine.game import Game, LogEntry
from balance.zombicide.engine.vocabulary import (
    BODY,
    NOBODY,
    Ending,
    Event,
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
_EVENTS = {
    Event.ROUND: "\nRound {amount}",
    Event.ZOMBIE_PHASE: "  Zombies' phase",
    Event.ROLL: "    {what} of {amount} dice hit in {zone}.",
    Event.KILL: "    {kind} killed.",
    Event.WOUND: "    {who} takes {amount} in wounds, and now has {what}.",
    Event.SAVE: "    {who}'s armor stops {what} of {amount}.",
    Event.DEATH: "    {who} dies in {zone}.",
    Event.SKILL: "    {who} is at {level}, with {skill}.",
    Event.FIND: "    {who} gets {card}.",
    Event.HOLD: "    {who} {holds} {card}.",
    Event.DOOR_OPENS: "    The door opens.",
    Event.SECRET: "    It is {secret}.",
    Event.SPAWN: "    {zone}: {amount} x {kind}.",
    Event.DOUBLE_SPAWN: "    {zone}: Double Spawn.",
    Event.EXTRA_ACTIVATION: "    Extra activation: {kind}.",
    Event.ZOMBIES_MOVE: "    {amount} x {kind} from {origin} to {zone}.",
    Event.ESCAPE: "    The Necromancer escapes by {zone}, with {amount} spawn tokens out.",
    Event.TOKEN_REMOVED: "    A spawn token is removed from {zone}.",
    Event.STOMP: "    The Dragon lands on {zone}. Zombies crushed: {amount}.",
    Event.VULNERABLE: "    It is vulnerable to {style} weapons.",
    Event.PUSH: "    {who} is thrown into {zone}.",
    Event.RUBBLE: "    {zone} is rubble.",
    Event.BALLISTA_LOST: "    The Ballista is destroyed.",
    Event.SPEW: "    The Dragon spews into {zone}.",
    Event.DRIVEN_OFF: "    {who} drives the Dragon off. Vulnerability cards left: {amount}.",
}
# With their weights.
_TURNING_POINTS = {Event.DEATH: 3, Event.ESCAPE: 2, Event.DRIVEN_OFF: 2, Event.BALLISTA_LOST: 1}


def narrate(game: Game, setup: Setup) -> list[str]:
    narrator, events = _Narrator(game, setup), Snapshots(game.log.events)
    threats = " + ".join(setup.threats) or "none"
    lines = [f"{setup.quest.name}. Threats: {threats}. In turn order: {', '.join(narrator.team)}."]
    lines += ["", *(f"  {row}" for row in setup.quest.map), ""]
    for number in range(game.log.count):
        lines += narrator.tell(events[number]).splitlines()
    if game.log.count == len(game.log.events):
        lines.append("The log is full, so the rest goes untold.")
    ending = f"{_ENDINGS[Ending(game.board.ending)]} in round {game.board.round_number}."
    history = game.board.history
    summary = [ending, f"  Zombies killed: {history.kills}. Survivors lost: {history.deaths}."]
    logged = (events[number] for number in range(game.log.count))
    return with_summary(summary, list(narrator.turning_points(logged)), [*lines, "", ending])


class _Narrator:
    def __init__(self, game: Game, setup: Setup) -> None:
        roster, equipment = list(setup.components.survivors.values()), setup.components.equipment
        self.team = [roster[game.survivors[seat].identity].name for seat in range(setup.survivors)]
        self._zones = setup.quest.layout().names
        self._cards = ["nothing", *(equipment[key].name for key in card_ids(setup)[1:])]

    def tell(self, entry: LogEntry) -> str:
        if entry.event == Event.ACTION:
            return self._action(entry)
        if entry.event == Event.SPAWN and entry.amount == 0:
            return f"    {self._zones[entry.zone]}: nothing."
        return self._fill(_EVENTS[Event(entry.event)], entry, entry.what)

    def turning_points(self, entries: Iterable[LogEntry]) -> Iterator[TurningPoint]:
        number = 0
        for entry in entries:
            number = entry.amount if entry.event == Event.ROUND else number
            if entry.event == Event.ACTION and entry.what == Verb.TAKE_OBJECTIVE:
                yield TurningPoint(number, f"{self.team[entry.who]} takes an objective")
            elif weight := _TURNING_POINTS.get(Event(entry.event)):
                yield TurningPoint(number, self.tell(entry).strip(" ."), weight)

    def _action(self, entry: LogEntry) -> str:
        if entry.what == Verb.PASS:
            return ""
        text = _ACTIONS[Verb(entry.what)]
        if entry.what == Verb.TRADE and entry.amount == NOBODY:
            text = "rearranges"
        return self._fill(f"  {{who}} {text}.", entry, entry.amount)

    def _fill(self, text: str, entry: LogEntry, detail: int) -> str:
        """A field means different things in different events, so only those in `text` are read."""
        words: dict[str, Callable[[], str]] = {
            "what": lambda: str(entry.what),
            "amount": lambda: str(entry.amount),
            "who": lambda: self.team[entry.who],
            "partner": lambda: self.team[detail],
            "zone": lambda: self._zones[entry.zone],
            "origin": lambda: self._zones[entry.who],
            "card": lambda: self._cards[detail],
            "kind": lambda: Kind(detail).name.replace("_", " ").title(),
            "skill": lambda: word_for(Skill(detail)),
            "style": lambda: Style(detail).name.lower(),
            "secret": lambda: word_for(Secret(detail)),
            "enchantment": lambda: Use(detail).name.title(),
            "level": lambda: Level(entry.amount).name.title(),
            "holds": lambda: "wears" if entry.amount == BODY else "holds",
        }
        return re.sub(r"{(\w+)}", lambda field: words[field[1]](), text)
