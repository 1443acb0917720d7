"""Attacks, Dragon Fire and the Ballista."""

from balance.compiled.masks import bit, has, lowest
from balance.compiled.records import rule, slow_path
from balance.zombicide.engine.board import add_zombies, make_noise, open_length, zones_with
from balance.zombicide.engine.choices import ask, roll, wants_reroll
from balance.zombicide.engine.dragon import drive_off
from balance.zombicide.engine.equipment import (
    ballista_accuracy,
    dice_against,
    exposed_kinds,
    places_hits_freely,
    zones_in_range,
)
from balance.zombicide.engine.game import Game, log_event
from balance.zombicide.engine.necromancer import remove_a_token
from balance.zombicide.engine.state import Survivor, Weapon
from balance.zombicide.engine.survivors import die, friendly_fire, gain_xp, kill_all
from balance.zombicide.engine.tables import Line
from balance.zombicide.engine.vocabulary import (
    EVERY_KIND,
    NO_CARD,
    NOWHERE,
    ON_FOOT,
    Ask,
    Event,
    Feat,
    Kind,
    Skill,
    Style,
)


@rule
def attack(game: Game, survivor: Survivor, weapon: Weapon, zone: int) -> None:
    _use_weapon(game, survivor, weapon)
    dice = dice_against(game, survivor, weapon, zone)
    hits = roll(game, dice, weapon.accuracy)
    if weapon.rerolls and wants_reroll(game, hits, dice, weapon.accuracy):
        hits = roll(game, dice, weapon.accuracy)
    while game.sixes and has(survivor.skills, Skill.SIX_EARNS_A_DIE):
        dice += game.sixes
        hits += roll(game, game.sixes, weapon.accuracy)
    log_event(game, Event.ROLL, survivor.seat, zone, hits, dice)

    freely = places_hits_freely(survivor, weapon, survivor.zone, zone)
    bystanders = game.board.zones[zone].survivors & ~bit(survivor.seat)
    kills, damage = weapon.kills, weapon.damage
    if not has(zones_in_range(game, survivor, weapon, survivor.zone), zone):
        # Only the Dragon shows above the walls.
        kills, bystanders = bit(Kind.DRAGON), 0
    killed = _place_hits(game, survivor, zone, hits, kills, freely)
    survivor.may_run = killed > 0 and has(survivor.skills, Skill.HIT_AND_RUN)
    if bystanders and not freely:
        friendly_fire(game, bystanders, dice - hits, damage)


@rule
def _use_weapon(game: Game, survivor: Survivor, weapon: Weapon) -> None:
    """An attack ends invisibility, and may make noise or leave the weapon to be reloaded."""
    card = game.tables.cards[weapon.card]
    game.invisible &= ~bit(survivor.seat)
    if card.noisy:
        make_noise(game, survivor.zone)
    if card.reloads and weapon.style == Style.RANGED:
        game.unloaded[weapon.card] = True
        game.unloaded[weapon.twin] = weapon.twin != NO_CARD


@slow_path
def _place_hits(
    game: Game, survivor: Survivor, zone: int, hits: int, kills: int, freely: bool
) -> int:
    """Returns the number killed. Hits that find no target that they can kill are lost."""
    for killed in range(hits):
        present = game.board.zones[zone].kinds
        options = present & kills if freely else exposed_kinds(game, present, kills)
        if options == 0:
            return killed
        _kill(game, survivor, zone, ask(game, Ask.WHICH_ZOMBIE, options, zone, 0))
    return hits


@rule
def _kill(game: Game, survivor: Survivor, zone: int, kind: int) -> None:
    board = game.board
    add_zombies(game, zone, kind, -1)
    if kind == Kind.DRAGON:
        drive_off(game, survivor)
    else:
        log_event(game, Event.KILL, survivor.seat, zone, kind, 1)
        board.history.kills += 1
    if kind == Kind.ABOMINATION:
        board.feats |= bit(Feat.KILL_ABOMINATION)
    if kind == Kind.NECROMANCER:
        board.feats |= bit(Feat.KILL_NECROMANCER)
        board.history.necromancers_killed += 1
        board.necromancer_token = NOWHERE
        remove_a_token(game)
    gain_xp(game, survivor, game.tables.zombie_types[kind].xp)


@slow_path
def dragon_fire(game: Game, survivor: Survivor, where: int) -> None:
    """Everything in the zone dies but the Dragon."""
    board, zone = game.board, game.board.zones[where]
    board.bile_tokens += zone.bile
    zone.bile = 0
    board.bile_zones &= ~bit(where)
    board.history.dragon_fires += 1
    while zone.kinds & ON_FOOT:
        _kill(game, survivor, where, lowest(zone.kinds & ON_FOOT))
    kill_all(game, zone.survivors)


@slow_path
def fire_ballista(game: Game, survivor: Survivor, line: Line) -> None:
    """Each zone of the line gets a roll of its own. A miss kills a Survivor there."""
    dice = game.tables.rules.ballista_dice
    game.board.history.ballista_shots += 1
    targets = game.board.infested | zones_with(game, game.living)
    for step in range(open_length(game, survivor.zone, line)):
        zone = line.zones[step]
        if has(targets, zone):
            hits = roll(game, dice, ballista_accuracy(game, zone))
            log_event(game, Event.ROLL, survivor.seat, zone, hits, dice)
            _place_hits(game, survivor, zone, hits, EVERY_KIND, False)
            _kill_bystanders(game, zone, dice - hits)


@rule
def _kill_bystanders(game: Game, zone: int, misses: int) -> None:
    fatal = game.tables.rules.wounds_to_die
    for _ in range(misses):
        victims = game.board.zones[zone].survivors
        if victims:
            die(game, game.survivors[ask(game, Ask.WHO_IS_SHOT, victims, 0, fatal)])
