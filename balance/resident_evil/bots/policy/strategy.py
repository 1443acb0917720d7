"""A strategy: what to buy, what to trash and how much to risk. The tactics are shared."""

import base64
import tomllib
import zlib
from functools import cache
from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from balance.inputs.files import data_folder
from balance.resident_evil.content.schema import Amount, Entry, between
from balance.resident_evil.engine.limits import MAX_BUY_RULES, MAX_ROUNDS

ANY_NUMBER = 99

Round = Annotated[int, between(1, MAX_ROUNDS)]


class BuyLine(Entry):
    """A line of a buy list. The first that can be met is taken."""

    card: str
    copies: Annotated[int, between(0, ANY_NUMBER)] = ANY_NUMBER
    from_round: Round = 1
    until_round: Round = MAX_ROUNDS


class Risk(Entry):
    """In points, each about one gold spent well."""

    boss_worth: Amount = 1000
    kill_worth: Amount = 80
    decoration_worth: Amount = 10
    progress_worth: Amount = 5  # of any Explore, for bringing the boss nearer
    haste: Amount = 0  # what that grows by as the clock runs out
    health_worth: Amount = 16  # of 16 health
    fall_cost: Amount = 150
    infection_cost: Amount = 1500  # of reaching the limit; each level costs a part
    patience: Amount = 60  # the round after which it will end a game that it is losing


class Strategy(Entry):
    # Where it came from, in words.
    trained_on: Annotated[str, Field(max_length=500)] = ""
    random: bool = False
    trashes: bool = True
    buys_actions: bool = True
    # Whether, when competing, it spares the boss while its death would lose it the game.
    stalls: bool = True
    # Explore whenever the hand deals this much. At 0, weigh each Explore by its odds.
    explore_from: Amount = 0
    # A card is junk if its power is below this, or below the deck's own mean.
    standard: Amount = 12
    # What a point of power in the deck is worth: about twice the times that a card is yet drawn.
    horizon: Amount = 4
    # Trashing never takes the whole deck below this much gold, or this much weapon damage.
    keep_gold: Amount = 60
    keep_damage: Amount = 20
    # Buy a weapon only if the deck's ammo would still be this percentage of all that it needs.
    ammo_cover: Amount = 80
    # Buy one action that gives no action back for this many cards owned.
    cards_per_action: Annotated[int, between(1, 99)] = 7
    # Left empty, the list is drawn up from the market's cards.
    buy: Annotated[tuple[BuyLine, ...], Field(max_length=MAX_BUY_RULES)] = ()
    risk: Risk = Risk()


class LearnedStrategy(Strategy):
    """A network decides what to buy, what to keep and whether to explore. It fits one set-up."""

    # A `Network` record up to its last slot, packed by `pack_weights`.
    weights: str
    # How far it strays from its best choices. At `ONE` it plays as in practice.
    noise: int = 0
    # Added to the score of keeping any card, so that it misses chances to trash.
    hoarding: int = 0


def pack_weights(numbers: NDArray[np.int16]) -> str:
    return base64.b64encode(zlib.compress(numbers.astype("<i2").tobytes(), 1)).decode()


def unpack_weights(text: str) -> NDArray[np.int16]:
    return np.frombuffer(zlib.decompress(base64.b64decode(text)), "<i2")


@cache
def load_strategy(name: str) -> Strategy:
    """Of a built-in bot that learns nothing."""
    path = data_folder() / "strategies" / f"{name}.toml"
    return Strategy.model_validate(tomllib.loads(path.read_text("utf-8")))
