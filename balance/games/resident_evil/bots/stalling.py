"""Notices when a bot could kill the boss, and holds back because it would lose."""

from balance.compiled.records import rule, slow_path
from balance.games.resident_evil.bots.mind import Loadout, Mind
from balance.games.resident_evil.bots.odds import reward_for_boss
from balance.games.resident_evil.engine.state import Game


@rule
def note_any_stalling(game: Game, mind: Mind, loadout: Loadout) -> None:
    if not mind.cooperative and 0 < mind.boss_health <= loadout.most_damage:
        _note_if_held_back(game, mind, loadout)


@slow_path
def _note_if_held_back(game: Game, mind: Mind, loadout: Loadout) -> None:
    held_back = loadout.worth <= 0 or loadout.damage < mind.boss_health
    losing = reward_for_boss(game, mind, game.active, mind.boss_decorations) < 0
    if held_back and losing and mind.stalled_turn != game.turn.serial:
        mind.stalled_turn = game.turn.serial
        mind.stalls += 1
