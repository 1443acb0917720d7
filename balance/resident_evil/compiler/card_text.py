"""Compiles all the text of one card: its effect, its levels and its trashing after use."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from balance.compiled.masks import has
from balance.compiled.records import new_record
from balance.inputs.errors import InputError
from balance.resident_evil.compiler.program import Program
from balance.resident_evil.compiler.reachability import Reachability
from balance.resident_evil.compiler.rewriting import every_setting, for_settings
from balance.resident_evil.compiler.statements import Text, compile_text
from balance.resident_evil.compiler.syntax import EffectError, Unreadable, name_of
from balance.resident_evil.compiler.verbs import MANSION_ITEM
from balance.resident_evil.content.schema import Card
from balance.resident_evil.content.setup import Setup
from balance.resident_evil.engine.effect_words import Hook
from balance.resident_evil.engine.queries import is_printed
from balance.resident_evil.engine.tables import Tables
from balance.resident_evil.engine.vocabulary import Place

_TRASH_AFTER_USE = "when battle_ends:\n    trash(this)"
_HOMES = {
    "character": Place.CHARACTER,
    "infected_character": Place.CHARACTER,
    "weapon": Place.WEAPONS,
    "infection": Place.WEAPONS,
    "infected": Place.FOES,
    "skill": Place.SKILLS,
    "rule": Place.RULES,
}
# A first line to show someone who has written something else.
_EXAMPLES = {
    Place.PLAY: "when played: draw(2)",
    Place.WEAPONS: "when used: boost(10)",
    Place.FOES: "when revealed: hurt(10)",
    Place.FOUND: "when revealed: heal(10)",
}


def is_from_mansion(card: Card) -> bool:
    return card.mansion_only or card.kind in ("infected", "event", "token", "bonus")


def _texts(card: Card, design: int, settings: frozenset[str], infected_effects: int) -> list[Text]:
    home = _HOMES.get(card.kind, Place.FOUND if is_from_mansion(card) else Place.PLAY)
    text = partial(Text, design=design, home=home, settings=settings)
    times = infected_effects if card.kind == "infected" else 1
    texts = [text(card.effect, repeated=time > 0) for time in range(times)]
    texts += [text(level.effect, level=n) for n, level in enumerate(card.levels, start=1)]
    if card.decorations and not is_from_mansion(card):
        texts.append(text(f"always: decorations({card.decorations})"))
    return [*texts, text(_TRASH_AFTER_USE)] if card.trash_after_use else texts


@contextmanager
def _naming_the_card(card: Card, text: Text) -> Iterator[None]:
    try:
        yield
    except EffectError as error:
        part = f"level {text.level}" if text.level else "effect"
        message = f"{card.name} ({card.id}), {part}, line {error.line}: {error}."
        if isinstance(error, Unreadable):
            example = _EXAMPLES.get(text.home, "when turn_starts: gold(10)")
            message += f" Write effects as in docs/reference/effects.md, like `{example}`."
        raise InputError(message) from None


def check_effects(card: Card, known_names: set[str]) -> None:
    """Compile a card's text for every mode, because each drops the parts that it rules out."""
    kind = MANSION_ITEM if card.kind == "item" and card.mansion_only else card.kind
    for settings in every_setting(card.all_text):
        program = Program(new_record(Tables), [card], known_names)
        for text in _texts(card, 1, settings, 1):
            from_the_start = text.level > 0 and card.levels[text.level - 1].decorations == 0
            with _naming_the_card(card, text):
                compile_text(program, text)
                body = for_settings(text.source, settings)
                stays = any(name_of(node) == "stay" for line in body for node in ast.walk(line))
                Reachability(kind, text.home, from_the_start, stays).check(body)


def write_effects(tables: Tables, program: Program, card: Card, number: int, setup: Setup) -> None:
    design = tables.designs[number]
    design.first_effect = program.effect_count
    for text in _texts(card, number, setup.settings, setup.difficulty.effects):
        with _naming_the_card(card, text):
            compile_text(program, text)
    design.end_effect = program.effect_count
    for effect in program.effects[design.first_effect : design.end_effect]:
        if is_printed(effect):
            design.hooks |= 1 << effect.hook
        tables.hook_places[effect.hook] |= effect.places
        tables.anyone_hooks |= int(effect.hears_anyone) << effect.hook
        tables.shifts_levels |= effect.hook in (Hook.LEVEL_TWO_SOONER, Hook.DECORATIONS)
        tables.has_cancelling |= effect.cancels
    icons = design.icons
    does_more = icons.cards or icons.actions or icons.buys or icons.explores
    design.is_plain_ammo = card.kind == "ammo" and not (does_more or has(design.hooks, Hook.PLAYED))
