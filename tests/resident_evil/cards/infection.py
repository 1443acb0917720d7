"""Shorthand for positions in which characters are infected, or attack each other."""

from tests.resident_evil.cards.classic import classic
from tests.resident_evil.position import Seat

ZOMBIE_A, ZOMBIE_B, ZOMBIE_C = "outbreak/CH-031", "outbreak/CH-032", "outbreak/CH-033"
CLAW, FRENZY, BILE, ARMOR = "Claw", "Virulent Frenzy", "Bile Vomit", "Slough Armor"
DRAG, DEVOUR, INFECTION = "Drag", "Devour", "Infection"
TYRANT = "Tyrant T-002"


def outbreak(*seats, mansion=("Grave Zombie",) * 4, **options):
    """Tyrant T-002 goes under a Mansion that lacks it."""
    mansion = [*mansion, *([] if TYRANT in mansion else [TYRANT])]
    return classic(*seats, mode="outbreak", mansion=mansion, **options)


def versus(*seats, **options):
    return classic(*seats, mode="versus", **options)


def sick(level, **seat):
    """A seat at this Infection level, with a card for each point."""
    return Seat(symptoms=[CLAW] * level, **seat)


def zombie(*hand, character=ZOMBIE_A, **seat):
    """Zombie A has no base damage, and against a lone human its text does nothing."""
    return Seat(character, hand=hand, infection=10, **seat)
