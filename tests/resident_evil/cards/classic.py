"""Shorthand for positions in a market with the classic basics."""

from collections import Counter

from balance.resident_evil.engine.vocabulary import Ask
from tests.resident_evil.position import Position, Seat

X10, X20, X30 = "Ammo x10", "Ammo x20", "Ammo x30"
KNIFE = "Combat Knife"
STARTER = [X10] * 7 + [KNIFE] * 2 + ["Handgun"]
GOOD_DECK = [X30] * 4 + [X20] * 3 + ["Six Shooter"] * 2 + ["Longbow"]

# Infected with no text, by their health.
PLAIN = {
    10: "Bui Kichwa",
    15: "Majini",
    20: "Dr. Salvador",
    25: "premiere/MA-015",
    30: "Mimicry Marcus",
    40: "Licker",
}


def classic(*seats, scenario="first-timer", **options):
    return Position(*seats, scenario=scenario, **options)


def armed(*weapons, ammo=0, hand=(), **seat):
    """A seat that holds these weapons, and Ammo cards for exactly this much."""
    return Seat(hand=[*weapons, *hand, *[X10] * (ammo // 10)], **seat)


def fight(*weapons, ammo=0, against=("Bui Kichwa",), others=(), options=None, **seat):
    """Plays the Ammo and explores with the weapons. Spare Explores are kept for later."""
    game = classic(armed(*weapons, ammo=ammo, **seat), *others, mansion=against, **options or {})
    if ammo:
        game.play_ammo()
    game.explore(*weapons)
    return game.answer(1) if game.asked == Ask.EXPLORES else game


def crowd(health):
    """A Mansion in which a player can be almost sure what the next card takes to defeat."""
    return [PLAIN[health]] * 14 + ["Uroboros Aheri"]


def expert_turn(*hand, rival=None, options=None, mansion=None, **seat):
    """The expert plays this hand, over a starting deck. Notes what it `gained` and `lost`."""
    seats = Seat(hand=hand, **{"deck": STARTER, **seat}), rival or dealt()
    game = classic(*seats, mansion=mansion or crowd(40), **options or {})
    before = Counter(game.p1.cards)
    game.expert_plays_turn()
    after = Counter(game.p1.cards)
    game.gained, game.lost = (
        sorted((after - before).elements()),
        sorted((before - after).elements()),
    )
    return game


def dealt(**seat):
    """A seat with a starting deck, five of it in hand."""
    return Seat(**{"hand": STARTER[3:8], "deck": STARTER[:3] + STARTER[8:], **seat})


def come_round(game):
    """Ends turns until the first seat's next one begins."""
    game.end_turn()
    while game.active != 0:
        game.end_turn()
    return game
