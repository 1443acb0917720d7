"""Draws a player's view for the terminal. It reads nothing else, so it can give nothing away."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from rich.columns import Columns
from rich.console import RenderableType
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from balance.resident_evil.stepping.cards import Card
from balance.resident_evil.stepping.choices import NUMBER, Choice
from balance.resident_evil.stepping.view import Battle, Character, Mansion, Player, View
from balance.runs.progress import counted


def board(view: View) -> Iterator[RenderableType]:
    clock = f" (clock {view.clock})" if view.clock else ""
    turn = "your" if view.turn == view.me.seat else f"{view.turn}'s"
    yield Rule(Text(f"Round {view.round}{clock}: {turn} turn"))
    for player in view.players:
        yield from _player(player, player is view.me)
    if view.mansion.cards or view.mansion.face_up:
        yield _line("Mansion", _mansion(view.mansion))
    yield market(view, in_full=False)


def market(view: View, in_full: bool) -> RenderableType:
    rows = [(pile.price, pile.card.name, pile.left, _brief(pile.card)) for pile in view.market]
    last = "What it does" if in_full else "What it does (type market for all of it)"
    return _table(("Gold", "Market", "Left", last), sorted(rows), in_full)


def own_cards(view: View) -> Iterator[RenderableType]:
    """What changes from one question to the next."""
    if view.hand:
        rows = [(n, card.name, _brief(card)) for card, n in Counter(view.hand).items()]
        yield _table(("", "Your hand", ""), rows)
    if view.deck_top:
        yield _line("On your deck", ", ".join(card.name for card in view.deck_top))
    if view.battle:
        yield _line("Battle", _battle(view.battle))
    elif view.turn == view.me.seat and (view.hand or view.me.play):
        counters = f"{view.gold} gold, {view.ammo} ammo, {counted(view.actions, 'action')}, "
        counters += f"{counted(view.buys, 'buy')}, {counted(view.explores, 'Explore')}"
        yield _line("You have", counters)


def choices(question: str, listed: Sequence[Choice]) -> Iterator[RenderableType]:
    yield Text(question, style="bold")
    if are_numbers(listed):
        yield Text(f"  Type a number from {listed[0]} to {listed[-1]}.")
    elif all(choice.card and choice.card.kind == "skill" for choice in listed):
        for number, choice in enumerate(listed, start=1):
            yield Text(f"{number:>3} {choice}: {_brief(choice.card) if choice.card else ''}")
    else:
        entries = (Text(f"{number:>3} {choice}") for number, choice in enumerate(listed, start=1))
        yield Columns(entries, column_first=True, padding=(0, 2))


def are_numbers(listed: Sequence[Choice]) -> bool:
    return all(choice.verb == NUMBER and choice == str(choice.number) for choice in listed)


def mansion(view: View) -> RenderableType:
    upcoming, cards = Counter(view.mansion.next), Counter(view.mansion.cards)
    rows = [
        (cards[card], card.name, f"{upcoming[card] / upcoming.total():.0%}", _brief(card))
        for card in sorted(cards, key=lambda card: card.health)
    ]
    return (
        _table(("Left", "Mansion", "Next", ""), rows, in_full=False)
        if rows
        else Text("It is empty.")
    )


def decks(view: View) -> Iterator[RenderableType]:
    yield _line("Your deck, in no order", _names(view.deck) or "empty")
    for player in view.players:
        yield _line(f"{player.seat}'s discard", _names(player.discard) or "empty")
        yield _line(f"All of {player.seat}'s cards", _names(player.cards))


def _line(heading: str, text: str) -> Text:
    return Text.assemble((f"{heading}: ", "bold"), text)


def _table(
    headings: Sequence[str], rows: Iterable[Sequence[object]], in_full: bool = True
) -> Table:
    """The second column has the names, and the last takes the room that is left."""
    table = Table(box=None, pad_edge=False, expand=True)
    for number, heading in enumerate(headings):
        is_last = number == len(headings) - 1
        table.add_column(
            heading,
            justify="left" if number == 1 or is_last else "right",
            no_wrap=not (is_last and in_full),
            ratio=1 if is_last else None,
        )
    for row in rows:
        table.add_row(*(Text(str(value)) for value in row))
    return table


def _names(cards: Iterable[Card]) -> str:
    return ", ".join(c.name if n == 1 else f"{n} {c.name}" for c, n in Counter(cards).items())


def _brief(card: Card) -> str:
    """Its numbers but the cost, and then its effect."""
    kind, *rest = card.text.splitlines()
    numbers = rest.pop(0).split(", ") if rest and rest[0] else []
    numbers = [each for each in numbers if not each.startswith("cost ")]
    numbers += [trait for trait in ("boss", "trashed after use") if trait in kind.split(", ")]
    lines = [line.strip() for line in rest if line and line != "Effect:"]
    effect = "; ".join(lines).replace(":;", ":")
    effect = re.sub(r"^When this is (played|used)[:,] (\w)", lambda found: found[2].upper(), effect)
    return ". ".join(filter(None, [", ".join(numbers), effect]))


def _player(player: Player, is_viewer: bool) -> Iterator[Text]:
    facts = [f"decorations {player.decorations}"]
    facts += [f"infection {player.infection}"] if player.infection and not player.turned else []
    facts += [player.status] if player.status != "standing" else []
    facts += [f"deck {player.deck_size}", f"discard {len(player.discard)}"]
    note = " (you)" if is_viewer else " (ally)" if player.ally else ""
    yield from _character(f"{player.seat} {player.card.name}{note}", player, facts)
    for heading in ("combo", "stored", "aside", "symptoms"):
        if cards := getattr(player, heading):
            yield Text(f"   {heading.capitalize()}: {_names(cards)}")
    if player.partner:
        yield from _character(f"   Partner {player.partner.card.name}", player.partner, [])


def _character(heading: str, character: Character, facts: list[str]) -> Iterator[Text]:
    own = [f"health {character.health}/{character.max_health}", f"level {character.level}"]
    own += [f"XP {character.xp}"] if character.skills else []
    yield _line(heading, ", ".join([*own, *facts]))
    if kept := [card for card in character.attached if card.kind != "infected"]:
        yield Text(f"   Attached: {_names(kept)}")
    if character.skills:
        skills = (f"{each.card.name} ({each.xp}/{each.xp_needed} XP)" for each in character.skills)
        yield Text(f"   Skills: {', '.join(skills)}")


def _mansion(mansion: Mansion) -> str:
    parts = [f"{counted(len(mansion.cards), 'card')}."]
    if healths := sorted(card.health for card in mansion.next if card.kind == "infected"):
        half, most = healths[(len(healths) - 1) // 2], healths[-1]
        parts.append(f"Damage {half} beats half of the Infected that may be next, and {most} all.")
    parts += [f"Card {depth} from the top is {card.name}." for depth, card in mansion.seen.items()]
    parts += [f"Face up: {_names(mansion.face_up)}."] if mansion.face_up else []
    return " ".join(parts)


def _battle(battle: Battle) -> str:
    text = f"{battle.damage} damage with {_names(battle.weapons) or 'no weapon'}"
    text += f", and {battle.ammo_left} ammo left."
    if battle.foes:
        numbers = f"health {battle.foe_health}, damage {battle.foe_damage}"
        text += f" Against {_names(battle.foes)}: {numbers}."
    return text
