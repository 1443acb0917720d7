"""The options that say which games of Resident Evil to play. `grid/` turns them into cells."""

from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import PlainValidator

from balance.inputs.options import Bots, Options, Switch, Values, one, several
from balance.inputs.values import whole_number
from balance.resident_evil.bots.defaults import LEAST_BUDGET, MOST_BUDGET
from balance.resident_evil.engine.limits import MAX_ROUNDS

Budget = Annotated[int | None, PlainValidator(whole_number(LEAST_BUDGET, MOST_BUDGET))]
read_clock = whole_number(1, MAX_ROUNDS)


def _checked_clocks(value: Any) -> Any:
    """One number is checked at once. Lists and ranges are read with the grid."""
    return read_clock(value) if isinstance(value, int | float) else value


Clocks = Annotated[str | int | Iterable[Any] | None, PlainValidator(_checked_clocks)]


class ResidentEvilOptions(Options):
    mode: Values = several("NAMES", "story, mercenary, versus, outbreak, speed. Default: story.")
    mansion: Values = several(
        "NAMES", "Join with + to combine. Default: majini-rock; outbreak in that mode."
    )
    scenario: Values = several(
        "NAMES",
        "Or random, for ten random markets. Default: the mode's first in the Mansion's rulebook; "
        "in a sweep, all of those.",
    )
    difficulty: Values = several(
        "NAMES",
        "See: balance list difficulties. Default: normal; in a sweep, easy to professional.",
    )
    inventory: Values = several(
        "NAMES",
        'standard, custom, a named one, or "7 Ammo x10 + 3 Combat Knife". Default: standard; in a '
        "sweep, custom too.",
    )
    players: Values = several("COUNTS", "1 to 4. Default: 2, or 4 in teams.")
    teams: Values = several(
        "NAMES", "Mercenary Mode: free-for-all, 2v2, 1v3. Default: free-for-all."
    )
    skills: Values = several("off,on", "The Skill System. Default: off.")
    partner: Values = several("off,on", "A Partner each. Default: off.")
    character: Values = several("NAMES", "Player 1's character; seats rotate. Default: dealt.")
    bot: Bots = several(
        "BOTS",
        "random, novice, casual, skilled, expert, tuned or a strategy file. Default: expert.",
    )
    opponent: Bots = several("BOTS", "The bot of all but player 1's side. Default: the same.")
    reaction: Values = several(
        "MS", "Speed game: player 1's mean time for a move, which is a model."
    )
    rival_reaction: Values = several("MS", "Speed game: player 2's.")
    goal: Values = several(
        "NAMES", "clear (how hard?) or compete (how fair?). Default: clear if there is a boss."
    )
    ruling: Values = several("NAME=A,B", "A disputed rule. See: balance list rulings.")
    rules: Values = several("FILES", "House rules to lay over the game, or printed.")
    set: Values = several(
        "CARD.FIELD=A,B",
        "Change a number of a card or a difficulty. INVENTORY.CARD and MANSION.CARD set copies.",
    )
    add_pile: Values = several("CARDS", "Put a card on sale in the scenario, or none.")
    swap_pile: Values = several(
        "OLD=NEW", "Put a card on sale in place of another's pile, or none."
    )
    roster: Values = several(
        "NAMES", "Boxes or characters to deal. Default: the first Mansion's box."
    )
    boxes: Values = several("NAMES", "The boxes that you own. Default: all.")
    budget: Budget = one(
        "N", "Games in which the bots adapt to each cell. Default: 10,000 or more; tuned, 150,000."
    )
    rounds: Clocks = several(
        "COUNTS", "The clock, 1 to 200. Default: 15; with a boss, + the Mansion's cards per player."
    )
    # These two have no flag. Give them in a study file, or from Python.
    seat: Values = None
    rotate_seats: Switch | None = None


class SeatOptions(Options):
    """The keys of a [[seat]] table."""

    character: Values = None
    inventory: Values = None
    bot: Bots = None
    reaction: Values = None
