"""Compiles all the text of one card: its effect, its levels and its trashing after use."""

from functools import partial

from balance.compiled.masks import has
from balance.compiled.records import new_record
from balance.errors import InputError
from balance.resident_evil.content.effects.program import Program
from balance.resident_evil.content.effects.statements import Text, compile_text
from balance.resident_evil.content.effects.syntax import EffectError
from balance.resident_evil.content.effects.tailoring import every_setting
from balance.resident_evil.content.schema import Card
from balance.resident_evil.content.setup import Setup
from balance.resident_evil.engine.queries import is_printed
from balance.resident_evil.engine.tables import Tables
from balance.resident_evil.engine.vocabulary import Hook, Place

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
_OWN_TRIGGERS: dict[str, tuple[Hook, ...]] = {
    **dict.fromkeys(("action", "ammo", "item"), (Hook.PLAYED, Hook.TRASHED)),
    **dict.fromkeys(("weapon", "infection"), (Hook.USED, Hook.TRASHED)),
    **dict.fromkeys(("event", "token", "bonus"), (Hook.REVEALED, Hook.TRASHED)),
    "infected": (Hook.REVEALED, Hook.SURVIVES, Hook.KILLS, Hook.DEFEATED, Hook.TRASHED),
}


def is_from_mansion(card: Card) -> bool:
    return card.mansion_only or card.kind in ("infected", "event", "token", "bonus")


def _texts(card: Card, face: int, settings: frozenset[str], infected_effects: int) -> list[Text]:
    home = _HOMES.get(card.kind, Place.FOUND if is_from_mansion(card) else Place.PLAY)
    text = partial(Text, face=face, home=home, settings=settings)
    times = infected_effects if card.kind == "infected" else 1
    texts = [text(card.effect, repeated=time > 0) for time in range(times)]
    texts += [text(level.effect, level=n) for n, level in enumerate(card.levels, start=1)]
    return [*texts, text(_TRASH_AFTER_USE)] if card.trash_after_use else texts


def _compile_texts(program: Program, card: Card, texts: list[Text]) -> None:
    for text in texts:
        try:
            compile_text(program, text)
        except EffectError as error:
            part = f"level {text.level}" if text.level else "effect"
            raise InputError(
                f"{card.name} ({card.id}), {part}, line {error.line}: {error}"
            ) from None


def check_effects(card: Card, known_names: set[str]) -> None:
    """Compile a card's text for every mode, because each drops the parts that it rules out."""
    for settings in every_setting(card.all_text):
        program = Program(new_record(Tables), [card], known_names)
        _compile_texts(program, card, _texts(card, 1, settings, 1))
        for effect in program.effects[: program.effect_count]:
            _check_trigger(card, Hook(effect.hook))


def _check_trigger(card: Card, hook: Hook) -> None:
    """Refuse a trigger that can never happen to this kind of card."""
    own = _OWN_TRIGGERS.get("event" if card.mansion_only else card.kind, ())
    if hook <= Hook.KILLS and hook not in own:
        fitting = " or ".join(f"`when {name.name.lower()}`" for name in own) or "another trigger"
        raise InputError(
            f"`when {hook.name.lower()}` never happens to a card of kind {card.kind}. "
            f"Use {fitting}."
        )


def write_effects(tables: Tables, program: Program, card: Card, number: int, setup: Setup) -> None:
    face = tables.faces[number]
    face.first_effect = program.effect_count
    _compile_texts(program, card, _texts(card, number, setup.settings, setup.difficulty.effects))
    face.end_effect = program.effect_count
    for effect in program.effects[face.first_effect : face.end_effect]:
        if is_printed(effect):
            face.hooks |= 1 << effect.hook
        tables.hook_places[effect.hook] |= effect.places
        tables.anyone_hooks |= int(effect.hears_anyone) << effect.hook
    icons = face.icons
    does_more = icons.cards or icons.actions or icons.buys or icons.explores
    face.is_plain_ammo = card.kind == "ammo" and not (does_more or has(face.hooks, Hook.PLAYED))
