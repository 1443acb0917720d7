"""Carries out a Survivor's action."""

from balance.compiled.masks import bit, has, lowest, without_lowest
from balance.compiled.records import rule, slow_path
from balance.zombicide.engine.board import (
    add_spawn_tokens,
    add_zombies,
    make_noise,
    map_changed,
    move_survivor,
)
from balance.zombicide.engine.choices import roll
from balance.zombicide.engine.combat import attack, dragon_fire, fire_ballista
from balance.zombicide.engine.dragon import empty_vault
from balance.zombicide.engine.ending import check_victory, is_over
from balance.zombicide.engine.equipment import card_in, held_slot
from balance.zombicide.engine.game import Game, log_event
from balance.zombicide.engine.legality import cost_of, is_granted, is_legal, paying_skills
from balance.zombicide.engine.spawning import (
    queue_draw,
    resolve_draws,
    spawn,
    spawn_in_building,
    summon_necromancer,
)
from balance.zombicide.engine.state import Action, Survivor, can_draw, draw
from balance.zombicide.engine.survivors import discard, gain_xp, offer, put_away, rearrange
from balance.zombicide.engine.tables import Card
from balance.zombicide.engine.vocabulary import (
    NOBODY,
    ON_FOOT,
    Event,
    Kind,
    Secret,
    Style,
    Use,
    Verb,
)


@rule
def perform(game: Game, survivor: Survivor, action: Action) -> None:
    if not is_legal(game, survivor, action):
        game.illegal = True
        return
    if game.log.on:
        detail = _detail(survivor, action)
        log_event(game, Event.ACTION, survivor.seat, action.zone, action.verb, detail)
    _pay(game, survivor, action)
    _carry_out(game, survivor, action)
    check_victory(game)


@rule
def _detail(survivor: Survivor, action: Action) -> int:
    """The card, Survivor or Enchantment that a replay names."""
    if action.verb == Verb.ATTACK:
        return survivor.weapons[action.means].card
    if action.verb == Verb.OPEN_DOOR or action.verb == Verb.DISCARD:
        return survivor.gear.slots[action.means]
    return action.target if action.verb == Verb.TRADE else action.means


@rule
def _pay(game: Game, survivor: Survivor, action: Action) -> None:
    survivor.actions -= cost_of(game, survivor, action)
    skills = paying_skills(survivor, action)
    if skills and not is_granted(survivor, action):
        survivor.unused_skills &= ~bit(lowest(skills))
    survivor.may_run = False
    survivor.may_strike = action.verb == Verb.CHARGE


@rule
def _carry_out(game: Game, survivor: Survivor, action: Action) -> None:
    verb, zone = action.verb, action.zone
    if verb == Verb.MOVE or verb == Verb.CHARGE:
        move_survivor(game, survivor, zone)
    elif verb == Verb.ATTACK:
        attack(game, survivor, survivor.weapons[action.means], zone)
    elif verb == Verb.PASS:
        game.done |= bit(survivor.seat)
    elif verb == Verb.RELOAD:
        game.unloaded[survivor.weapons[action.means].card] = False
        game.unloaded[survivor.weapons[action.means].twin] = False
    elif verb == Verb.SEARCH:
        _search(game, survivor)
    elif verb == Verb.OPEN_DOOR:
        _try_door(game, survivor, card_in(game, survivor, action.means), zone)
    elif verb == Verb.TRADE:
        rearrange(game, survivor, action.target)
    elif verb == Verb.DISCARD:
        discard(game, survivor, action.means)
    elif verb == Verb.TAKE_OBJECTIVE:
        _take_objective(game, survivor)
    elif verb == Verb.TAKE_ARTIFACT:
        offer(game, survivor, empty_vault(game, survivor.zone))
        rearrange(game, survivor, NOBODY)
    elif verb == Verb.MAKE_NOISE:
        _make_noise_as(game, survivor)
    elif verb == Verb.ENCHANT:
        _enchant(game, survivor, action)
    elif verb == Verb.THROW_BILE:
        _throw_bile(game, survivor, zone)
    elif verb == Verb.THROW_TORCH:
        discard(game, survivor, held_slot(game, survivor, Use.TORCH))
        dragon_fire(game, survivor, zone)
    elif verb == Verb.MOVE_BALLISTA:
        move_survivor(game, survivor, zone)
        game.board.ballista = zone
    else:
        fire_ballista(game, survivor, game.tables.quest.places[survivor.zone].lines[action.means])


@rule
def _make_noise_as(game: Game, survivor: Survivor) -> None:
    make_noise(game, survivor.zone)
    game.invisible &= ~bit(survivor.seat)


@slow_path
def _search(game: Game, survivor: Survivor) -> None:
    survivor.searched = True
    deck, ambushed = game.hidden.equipment, False
    for _ in range(game.tables.rules.torch_cards if has(survivor.holds, Use.TORCH) else 1):
        if can_draw(deck) and not ambushed:
            card = draw(deck)
            ambushed = game.tables.cards[card].use == Use.AMBUSH
            if ambushed:
                log_event(game, Event.FIND, survivor.seat, survivor.zone, card, 0)
                put_away(game, card)
            else:
                offer(game, survivor, card)
    if game.offered.count:
        rearrange(game, survivor, NOBODY)
    if ambushed:
        spawn(game, survivor.zone, Kind.WALKER, 1, False)


@slow_path
def _try_door(game: Game, survivor: Survivor, tool: Card, beyond: int) -> None:
    if tool.door_noisy:
        _make_noise_as(game, survivor)
    if tool.door_roll == 1 or roll(game, tool.profiles[Style.MELEE].dice, tool.door_roll):
        log_event(game, Event.DOOR_OPENS, survivor.seat, beyond, 0, 0)
        open_door(game, survivor.zone, beyond)
        spawn_in_building(game, beyond)


@rule
def open_door(game: Game, here: int, beyond: int) -> None:
    near, far = game.board.zones[here], game.board.zones[beyond]
    near.doors_to &= ~bit(beyond)
    near.open_to |= bit(beyond)
    far.doors_to &= ~bit(here)
    far.open_to |= bit(here)
    map_changed(game, near.sight | far.sight)


@slow_path
def _take_objective(game: Game, survivor: Survivor) -> None:
    quest, zone = game.tables.quest, survivor.zone
    secret = game.hidden.secrets[zone]
    game.board.objectives &= ~bit(zone)
    log_event(game, Event.SECRET, survivor.seat, zone, secret, 0)
    gain_xp(game, survivor, quest.objective_xp)
    check_victory(game)
    if is_over(game):
        return
    if secret == Secret.INFECTED:
        queue_draw(game, zone, False)
    elif secret == Secret.LABORATORY:
        summon_necromancer(game, zone, False)
    elif secret != Secret.PLAIN:
        _use_key(game, secret)
    resolve_draws(game)


@rule
def _use_key(game: Game, key: int) -> None:
    quest = game.tables.quest
    spawn_zones = quest.blue_spawns if key == Secret.BLUE_KEY else quest.green_spawns
    game.board.keys |= bit(key)
    game.board.changes += 1
    while spawn_zones:
        add_spawn_tokens(game, lowest(spawn_zones), 1)
        spawn_zones = without_lowest(spawn_zones)


@rule
def _throw_bile(game: Game, survivor: Survivor, zone: int) -> None:
    discard(game, survivor, held_slot(game, survivor, Use.BILE))
    game.board.bile_tokens -= 1
    game.board.zones[zone].bile += 1
    game.board.bile_zones |= bit(zone)


@slow_path
def _enchant(game: Game, survivor: Survivor, action: Action) -> None:
    survivor.enchantments_cast |= bit(action.means)
    if card_in(game, survivor, held_slot(game, survivor, action.means)).noisy:
        _make_noise_as(game, survivor)
    if action.means == Use.HEALING:
        game.survivors[action.target].wounds -= 1
    elif action.means == Use.INVISIBILITY:
        game.invisible |= bit(action.target)
    elif action.means == Use.SPEED:
        move_survivor(game, game.survivors[action.target], action.zone)
    else:
        zone = game.board.zones[action.zone]
        while zone.kinds & ON_FOOT:
            kind = lowest(zone.kinds & ON_FOOT)
            add_zombies(game, action.target, kind, zone.zombies[kind])
            add_zombies(game, action.zone, kind, -zone.zombies[kind])
