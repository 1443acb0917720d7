"""Deals a game, plays its moves and scores it.

To model real time, a move is chosen at once, and lands after the player's reaction time.
"""

from balance.compiled.masks import has, size_of
from balance.compiled.randomness import Stream, below, start_stream
from balance.compiled.records import rule
from balance.resident_evil.speed.legality import has_target, is_legal, may_reload
from balance.resident_evil.speed.state import (
    HAND_SIZE,
    HEALTH_PER_DECORATION,
    MANSIONS,
    MAX_MOVES,
    PLAYERS,
    RELOAD_AMMO,
    WHOLE_WIN,
    Action,
    Ending,
    Event,
    Game,
    Player,
    Status,
    StreamNumber,
    fill_shuffled,
    move_all,
    move_top,
    put,
    shuffle,
    top_of,
)


@rule
def deal(game: Game, seed: int, number: int) -> None:
    """Nothing is face up yet: the race starts once both players have kept a hand, by passing."""
    game.started = False
    game.time = game.moves = game.passed_on = game.log.count = 0
    game.ending = Ending.NOT_YET
    start_stream(game.mansion_shuffles, seed, number, _stream(StreamNumber.MANSIONS, 0))
    start_stream(game.ties, seed, number, _stream(StreamNumber.TIES, 0))
    _build_mansions(game)
    for seat in range(PLAYERS):
        _seat_player(game, seat, seed, number)


@rule
def _stream(purpose: int, seat: int) -> int:
    return purpose * PLAYERS + seat


@rule
def _build_mansions(game: Game) -> None:
    for number in range(MANSIONS):
        game.mansions[number].face_down.count = game.mansions[number].face_up.count = 0
    whole = game.mansions[0].face_down
    fill_shuffled(whole, game.tables.infected_count, game.mansion_shuffles)
    for number in range(1, MANSIONS):
        for _ in range(game.tables.infected_count // MANSIONS):
            move_top(whole, game.mansions[number].face_down)


@rule
def _seat_player(game: Game, seat: int, seed: int, number: int) -> None:
    player = game.players[seat]
    player.entrant = (seat + number) % PLAYERS if game.tables.rotate_seats else seat
    player.hand.count = player.discard.count = player.defeated.count = 0
    player.reloads = player.reload_ammo = player.mulligans = 0
    player.status = Status.CHOOSING
    start_stream(player.shuffles, seed, number, _stream(StreamNumber.SHUFFLES, seat))
    start_stream(player.delays, seed, number, _stream(StreamNumber.DELAYS, seat))
    start_stream(player.bot_stream, seed, number, _stream(StreamNumber.BOTS, seat))
    fill_shuffled(player.inventory, game.tables.resource_count, player.shuffles)
    refill_hand(game, seat)


@rule
def begin_move(game: Game, seat: int) -> None:
    """Set the player's chosen move under way, if the rules allow it."""
    player = game.players[seat]
    if not is_legal(game, player, player.move):
        game.illegal = True
        return
    player.status = Status.MOVING
    player.lands_at = game.time
    if game.started:
        player.lands_at += _delay(player.delays, game.tables.entrants[player.entrant].reaction)


@rule
def _delay(stream: Stream, mean: int) -> int:
    """Uniform, from half the mean to one and a half times it."""
    spread = mean // 2
    return mean - spread + below(stream, 2 * spread + 1)


@rule
def land_next_move(game: Game) -> None:
    seat = _quickest(game)
    game.time = game.players[seat].lands_at
    game.moves += 1
    if game.players[seat].move.action == Action.PASS:
        _pass(game, seat)
    else:
        _play(game, seat)
    game.ending = ending_of(game)


@rule
def _quickest(game: Game) -> int:
    first, second = game.players[0], game.players[1]
    if first.status != second.status:
        return 0 if first.status == Status.MOVING else 1
    if first.lands_at == second.lands_at:
        return below(game.ties, PLAYERS)
    return 0 if first.lands_at < second.lands_at else 1


@rule
def _play(game: Game, seat: int) -> None:
    move = game.players[seat].move
    game.players[seat].status = Status.CHOOSING
    game.passed_on = 0
    if move.action == Action.RELOAD:
        take_reload_counter(game, seat)
    elif move.action == Action.MULLIGAN:
        mulligan(game, seat)
    else:
        kill(game, seat, move.mansion, move.cards)
        _interrupt(game, rival_of(seat), move.mansion)


@rule
def _interrupt(game: Game, seat: int, mansion: int) -> None:
    """The rival has taken this Mansion's Infected. A move that this undoes is chosen afresh."""
    player = game.players[seat]
    move = player.move
    beaten = move.action == Action.KILL and move.mansion == mansion
    if beaten:
        log_event(game, Event.BEATEN, seat, 0)
    barred = move.action == Action.RELOAD and not may_reload(game, player)
    if beaten or barred or move.action == Action.PASS:
        player.status = Status.CHOOSING


@rule
def _pass(game: Game, seat: int) -> None:
    game.players[seat].status = Status.PASSED
    if game.started:
        log_event(game, Event.PASSED, seat, 0)
    if game.players[rival_of(seat)].status == Status.PASSED:
        _turn_up_both(game)


@rule
def _turn_up_both(game: Game) -> None:
    game.started = True
    for mansion in range(MANSIONS):
        if has_target(game, mansion):
            game.passed_on |= 1 << top_of(game.mansions[mansion].face_up)
        turn_up(game, mansion)
    for seat in range(PLAYERS):
        game.players[seat].status = Status.CHOOSING


@rule
def kill(game: Game, seat: int, mansion: int, cards: int) -> None:
    player = game.players[seat]
    _spend(game, seat, cards)
    player.reload_ammo = 0
    move_top(game.mansions[mansion].face_up, player.defeated)
    log_event(game, Event.DEFEATED, seat, top_of(player.defeated))
    turn_up(game, mansion)
    refill_hand(game, seat)


@rule
def _spend(game: Game, seat: int, cards: int) -> None:
    player = game.players[seat]
    count = player.hand.count
    player.hand.count = 0
    for place in range(count):
        card = player.hand.cards[place]
        if has(cards, place):
            put(player.discard, card)
            log_event(game, Event.PLAYED, seat, card)
        else:
            put(player.hand, card)


@rule
def take_reload_counter(game: Game, seat: int) -> None:
    player = game.players[seat]
    player.reloads += 1
    player.reload_ammo += RELOAD_AMMO
    log_event(game, Event.RELOADED, seat, player.reloads)


@rule
def mulligan(game: Game, seat: int) -> None:
    player = game.players[seat]
    player.mulligans += 1
    log_event(game, Event.MULLIGANED, seat, 0)
    move_all(player.hand, player.inventory)
    move_all(player.discard, player.inventory)
    shuffle(player.inventory, player.shuffles)
    refill_hand(game, seat)


@rule
def refill_hand(game: Game, seat: int) -> None:
    """Only a mulligan brings discards back, or nobody could ever run out of cards."""
    player = game.players[seat]
    while player.hand.count < HAND_SIZE and player.inventory.count > 0:
        move_top(player.inventory, player.hand)
        log_event(game, Event.DREW, seat, top_of(player.hand))


@rule
def turn_up(game: Game, number: int) -> None:
    """The new Infected covers any that are face up."""
    mansion = game.mansions[number]
    if mansion.face_down.count == 0 and mansion.face_up.count > 0:
        move_all(mansion.face_up, mansion.face_down)
        shuffle(mansion.face_down, game.mansion_shuffles)
        log_event(game, Event.REBUILT, number, mansion.face_down.count)
    if mansion.face_down.count > 0:
        move_top(mansion.face_down, mansion.face_up)
        log_event(game, Event.TURNED_UP, number, top_of(mansion.face_up))


@rule
def rival_of(seat: int) -> int:
    return PLAYERS - 1 - seat


@rule
def unplayed(player: Player) -> int:
    return player.hand.count + player.inventory.count


@rule
def infected_left(game: Game) -> int:
    defeated = game.players[0].defeated.count + game.players[1].defeated.count
    return game.tables.infected_count - defeated


@rule
def ending_of(game: Game) -> int:
    if unplayed(game.players[0]) == 0 or unplayed(game.players[1]) == 0:
        return Ending.PLAYED_OUT
    if infected_left(game) == 0:
        return Ending.CLEARED
    if size_of(game.passed_on) == infected_left(game):
        return Ending.STANDSTILL
    return Ending.UNFINISHED if game.moves >= MAX_MOVES else Ending.NOT_YET


@rule
def decorations_for(health: int) -> int:
    return health // HEALTH_PER_DECORATION


@rule
def decorations_of(game: Game, player: Player) -> int:
    decorations = 0
    for place in range(player.defeated.count):
        decorations += decorations_for(game.tables.health[player.defeated.cards[place]])
    return decorations


@rule
def score_of(game: Game, player: Player) -> int:
    return decorations_of(game, player) - player.reloads - unplayed(player)


@rule
def lead_of(game: Game, seat: int) -> int:
    return score_of(game, game.players[seat]) - score_of(game, game.players[rival_of(seat)])


@rule
def win_share(game: Game, seat: int) -> int:
    lead = lead_of(game, seat)
    if game.ending == Ending.UNFINISHED or lead < 0:
        return 0
    return WHOLE_WIN if lead > 0 else WHOLE_WIN // PLAYERS


@rule
def log_event(game: Game, event: int, subject: int, detail: int) -> None:
    log = game.log
    if log.on and log.count < len(log.events):
        entry = log.events[log.count]
        log.count += 1
        entry.time = game.time
        entry.event = event
        entry.subject = subject
        entry.detail = detail
