"""Attacks, Dragon Fire and the Ballista."""

from balance.compiled.masks import bit, has, lowest
from balance.compiled.records import rule, slow_path
from balance.games.zombicide.engine.arms import dice_against, places_hits_freely, zones_in_range
from balance.games.zombicide.engine.board import make_noise, open_length, zones_with
from balance.games.zombicide.engine.choices import ask, wants_reroll
from balance.games.zombicide.engine.dragon import drive_off
from balance.games.zombicide.engine.experience import gain_xp
from balance.games.zombicide.engine.figures import add_zombies
from balance.games.zombicide.engine.health import die, friendly_fire, kill_all
from balance.games.zombicide.engine.log import note
from balance.games.zombicide.engine.luck import roll
from balance.games.zombicide.engine.necromancer import remove_a_token
from balance.games.zombicide.engine.pieces import Arm
from balance.games.zombicide.engine.state import Game, Survivor
from balance.games.zombicide.engine.tables import Line
from balance.games.zombicide.engine.targets import ballista_accuracy, exposed_kinds
from balance.games.zombicide.engine.vocabulary import (
    EVERY_KIND,
    NO_CARD,
    NOWHERE,
    ON_FOOT,
    Feat,
    Happening,
    Kind,
    Question,
    Skill,
    Style,
)


@rule
def attack(game: Game, survivor: Survivor, arm: Arm, zone: int) -> None:
    _give_away(game, survivor, arm)
    dice = dice_against(game, survivor, arm, zone)
    hits = roll(game, dice, arm.accuracy)
    if arm.rerolls and wants_reroll(game, hits, dice, arm.accuracy):
        hits = roll(game, dice, arm.accuracy)
    while game.sixes and has(survivor.skills, Skill.SIX_EARNS_A_DIE):
        dice += game.sixes
        hits += roll(game, game.sixes, arm.accuracy)
    note(game, Happening.ROLL, survivor.seat, zone, hits, dice)

    freely = places_hits_freely(survivor, arm, survivor.zone, zone)
    bystanders = game.board.zones[zone].survivors & ~bit(survivor.seat)
    kills, damage = arm.kills, arm.damage
    if not has(zones_in_range(game, survivor, arm, survivor.zone), zone):
        # Only the Dragon shows above the walls.
        kills, bystanders = bit(Kind.DRAGON), 0
    killed = _place_hits(game, survivor, zone, hits, kills, freely)
    survivor.may_run = killed > 0 and has(survivor.skills, Skill.HIT_AND_RUN)
    if bystanders and not freely:
        friendly_fire(game, bystanders, dice - hits, damage)


@rule
def _give_away(game: Game, survivor: Survivor, arm: Arm) -> None:
    """What any attack costs: invisibility, silence, a loaded bolt."""
    card = game.tables.cards[arm.card]
    game.invisible &= ~bit(survivor.seat)
    if card.noisy:
        make_noise(game, survivor.zone)
    if card.reloads and arm.style == Style.RANGED:
        game.unloaded[arm.card] = True
        game.unloaded[arm.twin] = arm.twin != NO_CARD


@slow_path
def _place_hits(
    game: Game, survivor: Survivor, zone: int, hits: int, kills: int, freely: bool
) -> int:
    """How many die. Hits that find no target that they can kill are lost."""
    for killed in range(hits):
        present = game.board.zones[zone].kinds
        options = present & kills if freely else exposed_kinds(game, present, kills)
        if options == 0:
            return killed
        _slay(game, survivor, zone, ask(game, Question.WHICH_ZOMBIE, options, zone, 0))
    return hits


@rule
def _slay(game: Game, survivor: Survivor, zone: int, kind: int) -> None:
    board = game.board
    add_zombies(game, zone, kind, -1)
    if kind == Kind.DRAGON:
        drive_off(game, survivor)
    else:
        note(game, Happening.KILL, survivor.seat, zone, kind, 1)
        board.progress.kills += 1
    if kind == Kind.ABOMINATION:
        board.feats |= bit(Feat.KILL_ABOMINATION)
    if kind == Kind.NECROMANCER:
        board.feats |= bit(Feat.KILL_NECROMANCER)
        board.progress.necromancers_killed += 1
        board.lair = NOWHERE
        remove_a_token(game)
    gain_xp(game, survivor, game.tables.breeds[kind].xp)


@slow_path
def dragon_fire(game: Game, survivor: Survivor, where: int) -> None:
    """Everything in the zone dies but the Dragon."""
    board, zone = game.board, game.board.zones[where]
    board.bile_tokens += zone.bile
    zone.bile = 0
    board.bile_zones &= ~bit(where)
    board.progress.dragon_fires += 1
    while zone.kinds & ON_FOOT:
        _slay(game, survivor, where, lowest(zone.kinds & ON_FOOT))
    kill_all(game, zone.survivors)


@slow_path
def fire_ballista(game: Game, survivor: Survivor, line: Line) -> None:
    """Each zone of the line gets a roll of its own. A miss kills a Survivor there."""
    dice = game.tables.rules.ballista_dice
    game.board.progress.ballista_shots += 1
    targets = game.board.infested | zones_with(game, game.living)
    for step in range(open_length(game, survivor.zone, line)):
        zone = line.zones[step]
        if has(targets, zone):
            hits = roll(game, dice, ballista_accuracy(game, zone))
            note(game, Happening.ROLL, survivor.seat, zone, hits, dice)
            _place_hits(game, survivor, zone, hits, EVERY_KIND, False)
            _skewer(game, zone, dice - hits)


@rule
def _skewer(game: Game, zone: int, misses: int) -> None:
    fatal = game.tables.rules.wounds_to_die
    for _ in range(misses):
        victims = game.board.zones[zone].survivors
        if victims:
            die(game, game.survivors[ask(game, Question.WHO_IS_SHOT, victims, 0, fatal)])
