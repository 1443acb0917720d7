"""A plan's list of arms."""

from balance.compiled.records import rule
from balance.games.resident_evil.bots.mind import Arm, Plan

_MARKS = 63


@rule
def mark_of(card: int) -> int:
    """A card's bit. Two cards may share one, which at worst makes the bot overlook an option."""
    return 1 << card % _MARKS


@rule
def new_arm(plan: Plan, card: int, requires: int) -> Arm:
    arm = plan.arms[plan.arm_count]
    plan.arm_count += 1
    arm.card = card
    arm.requires = requires
    arm.is_option = arm.from_bottom = False
    arm.ammo = arm.damage = arm.flexible = arm.explores = arm.worth = arm.spends = 0
    return arm
