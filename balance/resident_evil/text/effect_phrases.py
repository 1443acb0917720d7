"""The English for each word of the effect language. A test names any word that is missing."""


def _table(text: str) -> dict[str, str]:
    return dict(line.strip().split(": ", 1) for line in text.strip().splitlines())


# {you} is "you" or "a player".
TRIGGERS = _table("""
    played: this is played
    used: this is used
    trashed: this is trashed
    revealed: this is revealed
    defeated: this is defeated
    survives: this is not defeated
    kills: this makes you fall
    game_starts: the game starts
    turn_starts: {your} turn starts
    next_turn: your next turn starts
    activated: you choose to, on your turn
    turn_ends: {your} turn ends
    announces: {you} announce{s} an Explore
    explores: {you} explore{s}
    fights: {your} battle's cards are all revealed
    battle_ends: {your} battle ends
    would_heal: {you} would heal
    heals: {you} heal{s}
    would_fall: {you} would fall
    attacked: a rival attacks {you}
    beats: {you} beat{s} a rival
    infection_changes: {your} Infection Level changes
    plays: {you} play{s} a card
    uses: {you} use{s} a weapon
    buys: {you} buy{s} a card
    gains: {you} gain{s} a card
    would_trash: {you} would trash a card
    trashes: {you} trash{es} a card
    reveals: {you} reveal{s} a card
    defeats: {you} defeat{s} an Infected
    would_take_damage: {you} would take damage
    takes_damage: {you} take{s} damage
    equips: a card is attached to {your} Partner
    would_suffer: an Infected's effect would reach {you}
""")

# {n} is the amount, {signed} the same with its sign, {s} its plural ending, and {what} the cards.
STEPS = _table("""
    gold: get {signed} gold
    ammo: get {signed} ammo
    actions: get {signed} action{s}
    buys: get {signed} buy{s}
    explores: get {signed} Explore{s}
    damage: get {signed} damage this turn
    next_hand: your next hand has {signed} card{s}
    draw: draw {n} card{s}
    pay_ammo: pay {n} ammo
    skip_turn: lose your next turn
    extra_turn: take another turn
    end_turn: end your turn
    hurt: take {n} damage
    heal: heal {n}
    set_health: set your health to {n}
    max_health: get {signed} maximum health
    xp: get {signed} XP
    prevent: reduce it by {n}
    worsen: increase the damage by {n}
    increase: increase it by {n}
    infect: raise your Infection Level by {n}
    cure: lower your Infection Level by {n}
    add_time: add {n} round{s} to the clock
    cancel: cancel that action
    ignore: ignore it
    redirect: pass it to {n}
    trash: trash {what}
    remove: remove {what} from the game
    discard: discard {what}
    attach: attach {what} to your character
    equip: attach {what} to your Partner
    store: store {what}
    set_aside: set aside {what}
    to_hand: take {what} into your hand
    to_deck_top: put {what} on top of its deck
    to_deck_bottom: put {what} under its deck
    shuffle_into_deck: shuffle {what} into your deck
    to_combo: add {what} to your combo
    to_mansion_top: put {what} on top of the Mansion
    bury: put {what} under the Mansion
    shuffle_into_mansion: shuffle {what} into the Mansion
    gain: gain {what}
    give: give {what}
    boost: give {signed} damage to {what}
    toughen: give {signed} health to {what}
    drain: take {n} XP off {what}
    disable: cancel the damage of {what}
    defeat: defeat {what}
    reveal: add {what} to the battle
    wield: also use {what}
    copy_effect: copy the icons and text of {what}
    lend_effect: give the text of {n} to {what}
    play_card: play {what} for no action
    stay: keep {what} in play through your next turn
    choose: choose {what}
    choose_kind: name a kind of card
    choose_type: name a type of weapon
    coin: win a coin toss
    show: show the top card of {n}
    may: choose to
""")

# {what} is the cards that it applies to. Each has its own words for all of them.
PASSIVES = {
    name: tuple(text.split(" | "))
    for name, text in _table("""
    damage: you deal {signed} damage | you
    weapon_damage: {what} deals {signed} damage | each weapon
    ammo_needed: {what} needs {signed} ammo | each weapon
    extra_uses: {what} can be used {n} more time{s} | each weapon
    ammo_yield: {what} gives {signed} ammo | each ammo card
    gold_yield: {what} gives {signed} gold | each ammo card
    price: {what} costs {signed} gold | each card
    infected_health: {what} has {signed} health | each Infected
    infected_damage: {what} deals {signed} damage | each Infected
    level_two_sooner: your level 2 needs {n} decoration{s} fewer | you
    partner_limit: your Partner may hold {signed} card{s} | you
    decorations: this is worth {n} decoration{s} | you
    combo_worth: {what} is worth {signed} decoration{s} | each card in the combo
    double_damage: you deal double damage | you
    harmless_weapon: {what} deals no damage | each weapon
    harmless_infected: {what} deals no damage | each Infected
    immune_to_damage: {what} takes no damage | each Infected
    undefeatable: {what} cannot be defeated | each Infected
    forbid_weapon: you cannot use {what} | that weapon
    forbid_actions: you cannot play {what} | actions
    forbid_healing: you cannot heal | you
    forbid_attaching: {what} cannot be attached | a card
    free_actions: {what} costs no action to play | each action
    must_explore: you must explore | you
    explore_from_bottom: you explore from the bottom of the Mansion | you
    gain_into_hand: you gain {what} into your hand | cards
    forbid_attack: you cannot attack {what} | that character
    immune_to_infections: the text of {what} passes you by | each Infection card
    copy_skills: this has the text of your other active Skills | you
""").items()
}

# {whose} is "your", or another player's.
PLACES = _table("""
    character: {whose} character
    hand: {whose} hand
    deck: {whose} deck
    discard: {whose} discard pile
    play: {whose} play area
    attached: {whose} attached cards
    stored: {whose} stored cards
    aside: {whose} cards set aside
    seen: the cards looked at
    weapons: {whose} weapons in use
    wielded: {whose} character's weapons in use
    foes: {whose} battle
    found: {whose} battle's other cards
    played: {whose} cards played this turn
    gained: {whose} cards gained this turn
    trashed: {whose} cards trashed this turn
    used: {whose} weapons used earlier this turn
    skills: {whose} Skills
    symptoms: {whose} Infection cards
    combo: {whose} combo
    rules: {whose} table rules
    market: the market
    piles: the market's piles
    mansion: the Mansion
    outside: outside the game
    infection_deck: the Infection deck
    lurking: the face-up Infected
""")

# Of a player or a card: {who} and {whose} name it, and {is} agrees with it.
FACTS = _table("""
    health: {whose} health
    max_health: {whose} maximum health
    decorations: {whose} number of decorations
    level: {whose} level
    xp: {whose} XP
    infection: {whose} Infection Level
    team: {whose} team
    partner: {whose} Partner
    partner_room: the room left on {whose} Partner
    left: the player on {whose} left
    standing: {who} {is} standing
    your_turn: it is {whose} turn
    exploring: {who} {is} exploring
    leading: {who} {is} leading
    turned: {who} {is} an Infected Character
    kind: {whose} kind
    type: {whose} weapon type
    cost: {whose} cost
    damage: {whose} damage
    ammo: {whose} ammo
    gives_ammo: the ammo that {who} gives
    in_play: {who} {is} in play
    in_battle: {who} {is} in the battle
    holder: {whose} holder
    user: {whose} user
    gold: {whose} gold
    actions: {whose} actions
    buys: {whose} buys
    explores: {whose} Explores
    next_hand: {whose} extra cards next hand
""")

NAMES = _table("""
    you: you
    self: this character
    this: this card
    card: that card
    it: it
    player: that player
    rival: the rival
    everyone: each player
    others: each other player
    neighbours: each neighbour
    characters: each character
    amount: the amount
    change: the change
    batch: this trashing
    flipped: the cards discarded in that search
    from_hand: it came from your hand or play area
    on_character: it affects a character
    total_ammo: your ammo this turn
    total_damage: your total damage
    explored: your Explores so far this turn
    attacks: your attacks this turn
    kills: your kills this turn
    revealed_health: the health revealed this turn
    piles_left: the number of piles left
    most_decorations: the highest score
    fewest_decorations: the lowest score
    night: it is night
    target: the target
    humans: the number of humans left
    settled: damage has been compared
    foe_health: the Infected's total health
    story_mode: this is Story Mode
    mercenary_mode: this is Mercenary Mode
    versus_mode: this is Versus Mode
    outbreak_mode: this is Outbreak Mode
    with_partners: Partners are in use
    with_skills: Skills are in use
    with_infection: Infection is tracked
    secret_buries: the ruling buries the cards seen
""")

FILTERS = _table("""
    infected: Infected
    infection: Infection card
    ammo: ammo card
    plagas: Plagas Infected
    untyped: weapon of no type
    melee: melee weapon
""")
