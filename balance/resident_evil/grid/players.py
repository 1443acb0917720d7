"""Who plays: the roster, the axes that describe players, and a study file's seats."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from balance.inputs.axes import Choice, Names, choose, distinct, keys_of, split, unnamed
from balance.inputs.errors import InputError, blame
from balance.inputs.names import fold
from balance.inputs.options import Options, from_table
from balance.inputs.values import whole_number
from balance.resident_evil.bots.defaults import EXPERT, LEARNING_BOTS, TUNED, USUAL_BOTS
from balance.resident_evil.content import lookup
from balance.resident_evil.content.boxes import OwnedBoxes, own_inventory_cards
from balance.resident_evil.content.card_names import card_spellings
from balance.resident_evil.content.catalog import Catalog
from balance.resident_evil.content.lookup import CUSTOM, DEALT, SAME, STANDARD
from balance.resident_evil.content.schema import BOXES, HOUSE
from balance.resident_evil.content.setup import PlayerSetup, team_of
from balance.resident_evil.engine.limits import MAX_PLAYERS
from balance.resident_evil.grid.bot_names import NAMES, BotFinder
from balance.resident_evil.options import ResidentEvilOptions, SeatOptions
from balance.resident_evil.speed.state import DEFAULT_REACTION, LEAST_REACTION, MOST_REACTION

# Player 1's and player 2's time for a move in the Speed Mini-Game, in milliseconds.
REACTION_AXES = ("reaction", "rival-reaction")

_DEFAULTS = {"character": [DEALT], "inventory": [STANDARD, CUSTOM]}
_DEFAULT_PLAYERS = 2
_SEAT_KEYS = tuple(SeatOptions.model_fields)

# What a study file fixes for one seat: some of the _SEAT_KEYS.
Seat = dict[str, str]


@dataclass(frozen=True)
class Lineup:
    # The values of "inventory", "players", "character", "bot" and "opponent".
    axes: dict[str, list[Choice]]
    roster: list[str]
    seats: list[Seat]
    rotate_seats: bool
    bot_finder: BotFinder
    # If the user has set it. It is the tuned bot's if there is one, and else the expert's.
    budget: int | None
    tunes: bool

    @property
    def characters(self) -> set[str]:
        """The characters that every cell can draw on."""
        return {*self.roster, *_seated(self.seats)}

    @property
    def names_a_character(self) -> bool:
        return keys_of(self.axes["character"]) != [DEALT] or bool(_seated(self.seats))

    def players_at(self, point: Mapping[str, str]) -> list[PlayerSetup]:
        players = []
        for number in range(int(point["players"])):
            seat = self.seats[number] if number < len(self.seats) else {}
            character = seat.get("character", DEALT if number else point["character"])
            opposes = team_of(number, point.get("teams", "")) > 0 and point["opponent"] != SAME
            players.append(
                PlayerSetup(
                    bot=seat.get("bot", point["opponent" if opposes else "bot"]),
                    character=None if character == DEALT else character,
                    inventory=seat.get("inventory", point["inventory"]),
                )
            )
        return players


def read_lineup(
    options: ResidentEvilOptions,
    owned_boxes: OwnedBoxes,
    home_box: str,
    players: int | None,
    usual: dict[str, list[str]],
) -> Lineup:
    """`home_box` gives the default roster. `players`, if any, and `usual` are defaults too."""
    catalog = owned_boxes.catalog
    home = lookup.characters_in(catalog, home_box)
    owned = lookup.characters_in(catalog, *owned_boxes.boxes, HOUSE)
    roster = options.read("roster", partial(_roster, catalog, home, owned), unnamed(home))
    finder = _Finder(catalog, keys_of(roster), list(owned))
    seats = _read_seats(options, finder)
    counts = _player_counts(options, len(seats), players or len(seats) or _DEFAULT_PLAYERS)
    most = max(int(count.key) for count in counts)
    axes = {
        axis: _read_axis(options, axis, finder, default, _is_fixed(axis, seats, most))
        for axis, default in (_DEFAULTS | usual).items()
    }
    opponents = _read_opponents(options, finder, seats, most)
    named_bots = [*keys_of(axes["bot"] + opponents), *(seat.get("bot") for seat in seats)]
    named_bots += [EXPERT] if finder.bot_finder.functions else []
    roster, axes = _keep_owned(options, owned_boxes, roster, axes, seats)
    lineup = Lineup(
        axes={
            "inventory": axes["inventory"],
            "players": counts,
            "character": _without_seated(options, axes["character"], seats),
            "bot": axes["bot"],
            "opponent": opponents,
        },
        roster=keys_of(roster),
        seats=seats,
        rotate_seats=not seats if options.rotate_seats is None else options.rotate_seats,
        bot_finder=finder.bot_finder,
        budget=_read_budget(options, not LEARNING_BOTS.isdisjoint(named_bots)),
        tunes=TUNED in named_bots,
    )
    with blame(options.origin("roster")):
        _check_enough_to_deal(lineup, most)
    return lineup


def _roster(
    catalog: Catalog, home: Sequence[str], owned: Sequence[str], value: Any
) -> list[Choice]:
    boxes = [*BOXES, HOUSE] if lookup.characters_in(catalog, HOUSE) else BOXES
    spellings = dict.fromkeys(boxes, ()) | card_spellings(lookup.characters(catalog))
    names = Names("box or character", spellings)
    chosen: list[Choice] = []
    for name in split(value, names):
        key = "all" if fold(name) == "all" else names.find(name, owned, home)
        if key in catalog.cards:
            chosen.append(Choice(key, named=True))
        else:
            boxed = lookup.characters_in(catalog, *(boxes if key == "all" else [key]))
            # A box that is named but not owned is refused, like any one of its characters.
            chosen += [Choice(card, named=key != "all" and card not in owned) for card in boxed]
    # The same characters give the same deals, in whatever order they were typed.
    order = list(catalog.cards)
    return sorted(distinct(chosen), key=lambda choice: order.index(choice.key))


class _Finder:
    """Resolves characters, inventories and bots; an ambiguous name is sought in the roster."""

    def __init__(self, catalog: Catalog, roster: list[str], owned: list[str]) -> None:
        characters = {DEALT: ()} | card_spellings(lookup.characters(catalog))
        own = [catalog.cards[card].name for card in lookup.characters_in(catalog, HOUSE)]
        self._names = {
            "character": Names("character", characters, own),
            "inventory": lookup.inventory_names(catalog),
            "bot": NAMES,
        }
        self.bot_finder = BotFinder(catalog)
        self._roster = roster
        self._within = [
            ids + [i.slug for i in catalog.inventories.values() if i.character in ids]
            for ids in (owned, roster)
        ]

    def one(self, axis: str, value: Any) -> str:
        if axis == "reaction":
            return _one_reaction(value)
        value = self.bot_finder.labelled(value) if axis == "bot" else value
        if not isinstance(value, str):
            raise InputError(f"{value!r} won't do. Give one {axis}, in quotes.")
        if axis == "bot":
            return self.bot_finder.find(value)
        return self._names[axis].find(value, *self._within)

    def several(self, axis: str, value: Any) -> list[Choice]:
        everything = {"character": self._roster, "bot": list(USUAL_BOTS)}.get(axis)
        value = self.bot_finder.labelled(value) if axis == "bot" else value
        return choose(value, self._names[axis], partial(self.one, axis), everything)


def _read_seats(options: Options, finder: _Finder) -> list[Seat]:
    tables: list[Mapping[str, Any]] = options.read("seat", _seat_tables, [])
    seats = []
    for number, table in enumerate(tables, start=1):
        where = f"{options.origin('seat')} {number}".replace(", key seat ", ", seat ")
        keys = SeatOptions.of(from_table(table, _SEAT_KEYS, where))
        seats.append(
            {
                axis: keys.read(axis, partial(finder.one, axis), "")
                for axis in _SEAT_KEYS
                if axis in keys
            }
        )
    seated = _seated(seats)
    if len(set(seated)) < len(seated):
        raise InputError(f"{options.origin('seat')}: two seats have one character. Change one.")
    return seats


def _seat_tables(value: Any) -> list[Mapping[str, Any]]:
    tables = isinstance(value, list | tuple) and all(isinstance(v, Mapping) for v in value)
    if not tables or not 1 <= len(value) <= MAX_PLAYERS:
        raise InputError(
            f"write 1 to {MAX_PLAYERS} [[seat]] tables, each with a character, inventory, bot or "
            "reaction."
        )
    return list(value)


def _seated(seats: list[Seat]) -> list[str]:
    return [seat["character"] for seat in seats if seat.get("character", DEALT) != DEALT]


def _player_counts(options: Options, seats: int, default: int) -> list[Choice]:
    def parse(value: Any) -> list[Choice]:
        possible = [str(count) for count in range(max(seats, 1), MAX_PLAYERS + 1)]
        number = whole_number(1, MAX_PLAYERS)
        chosen = choose(value, Names.of("count", ()), lambda text: str(number(text)), possible)
        if not set(keys_of(chosen)) <= set(possible):
            raise InputError(f"the study fills {seats} seats. Give at least {seats} players.")
        return chosen

    return options.read("players", parse, [Choice(str(default))])


def _is_fixed(axis: str, seats: list[Seat], players: int) -> bool:
    """Whether the seats leave this axis nobody to apply to."""
    reach = 1 if axis == "character" else players
    return len(seats) >= reach and all(axis in seat for seat in seats[:reach])


def _read_axis(
    options: Options, axis: str, finder: _Finder, default: list[str], fixed: bool
) -> list[Choice]:
    if fixed and axis in options:
        raise InputError(
            f"{options.origin(axis)}: the study's seats already fix the {axis}. "
            "Remove it here or there."
        )
    default = default[:1] if fixed else default
    return options.read(axis, partial(finder.several, axis), unnamed(default))


def _read_opponents(
    options: Options, finder: _Finder, seats: list[Seat], most: int
) -> list[Choice]:
    def find(name: str) -> str:
        return SAME if fold(name) == SAME else finder.one("bot", name)

    def parse(value: Any) -> list[Choice]:
        if any("bot" in seat for seat in seats):
            raise InputError("the study's seats already fix the bots. Remove it here or there.")
        if most == 1:
            raise InputError("a lone player has no opponent. Remove it, or add --players 2.")
        return choose(finder.bot_finder.labelled(value), NAMES, find, USUAL_BOTS)

    return options.read("opponent", parse, [Choice(SAME)])


def _read_budget(options: ResidentEvilOptions, learning: bool) -> int | None:
    if "budget" in options and not learning:
        raise InputError(
            f"{options.origin('budget')}: none of these bots searches. "
            "Remove it, or use --bot expert."
        )
    return options.budget


def _keep_owned(
    options: Options,
    owned_boxes: OwnedBoxes,
    roster: list[Choice],
    axes: dict[str, list[Choice]],
    seats: list[Seat],
) -> tuple[list[Choice], dict[str, list[Choice]]]:
    """Apply --boxes. With custom inventories, a character needs its own inventory's cards too."""
    catalog = owned_boxes.catalog
    named = [c.key for c in roster + axes["character"] if c.named] + _seated(seats)

    def keep(
        option: str, what: str, choices: list[Choice], cards_of: Callable[[str], list[str]]
    ) -> list[Choice]:
        with blame(options.origin(option)):
            return owned_boxes.playable(what, choices, cards_of)

    def inventory_cards(slug: str) -> list[str]:
        if slug == CUSTOM:
            return [card for who in named for card in own_inventory_cards(catalog, who)]
        return [] if slug == STANDARD else list(catalog.inventories[slug].cards)

    seated = [Choice(seat["inventory"], named=True) for seat in seats if "inventory" in seat]
    keep("seat", "inventory", seated, inventory_cards)
    inventories = keep("inventory", "inventory", axes["inventory"], inventory_cards)
    custom = CUSTOM in keys_of(inventories + seated)

    def character_cards(who: str) -> list[str]:
        if who == DEALT:
            return []
        return [who, *own_inventory_cards(catalog, who)] if custom else [who]

    keep("seat", "character", [Choice(who, True) for who in _seated(seats)], character_cards)
    roster = keep("roster", "character", roster, character_cards)
    characters = keep("character", "character", axes["character"], character_cards)
    return roster, axes | {"inventory": inventories, "character": characters}


def _without_seated(options: Options, characters: list[Choice], seats: list[Seat]) -> list[Choice]:
    taken = [choice for choice in characters if choice.key in _seated(seats)]
    if taken == characters or any(choice.named for choice in taken):
        raise InputError(
            f"{options.origin('character')}: {taken[0].key} already has another seat. "
            "Choose another character."
        )
    return [choice for choice in characters if choice not in taken]


def _check_enough_to_deal(lineup: Lineup, players: int) -> None:
    point = {axis: values[0].key for axis, values in lineup.axes.items()}
    point["players"] = str(players)
    for character in keys_of(lineup.axes["character"]):
        fixed = [player.character for player in lineup.players_at(point | {"character": character})]
        if len(set(lineup.roster) - set(fixed)) < fixed.count(None):
            raise InputError(
                f"it has too few characters to deal to {players} players. Add some, or a box."
            )


def _one_reaction(value: Any) -> str:
    try:
        return str(whole_number(LEAST_REACTION, MOST_REACTION)(value))
    except InputError as error:
        raise InputError(f"{error} It is in milliseconds.") from None


def read_reactions(options: Options, seats: Sequence[Mapping[str, str]]) -> dict[str, list[Choice]]:
    axes = {}
    for player, axis in enumerate(REACTION_AXES):
        option = axis.replace("-", "_")
        seated = seats[player].get("reaction") if player < len(seats) else None
        if seated and option in options:
            raise InputError(
                f"{options.origin(option)}: the study's seats already fix this reaction time. "
                "Remove it here or there."
            )
        axes[axis] = options.read(option, _reactions, [Choice(seated or str(DEFAULT_REACTION))])
    return axes


def _reactions(value: Any) -> list[Choice]:
    texts = split(value, Names.of("reaction time", ()))
    return distinct([Choice(_one_reaction(text), named=True) for text in texts])
