"""What a bot thought each answer worth, kept for hints and replays. No decision reads it."""

from balance.compiled.records import rule, slow_path
from balance.compiled.vectors import ONE
from balance.resident_evil.bots.records import Bot
from balance.resident_evil.bots.scratch import MAX_THOUGHTS


@rule
def note_worth(bot: Bot, answer: int, subject: int, worth: int) -> None:
    """A later note on the same answer replaces an earlier."""
    note_fine_worth(bot, answer, subject, worth * ONE)


@rule
def note_fine_worth(bot: Bot, answer: int, subject: int, worth: int) -> None:
    """With ONE to a point."""
    if bot.thoughts.on:
        _write(bot, answer, subject, worth)


@slow_path
def _write(bot: Bot, answer: int, subject: int, worth: int) -> None:
    if bot.thoughts.count < MAX_THOUGHTS:
        thought = bot.thoughts.noted[bot.thoughts.count]
        thought.answer, thought.subject, thought.worth = answer, subject, worth
        bot.thoughts.count += 1
