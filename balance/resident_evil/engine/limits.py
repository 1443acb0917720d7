"""Array sizes. Content is checked against them on load; a game that outgrows one is capped."""

MAX_PLAYERS = 4
MAX_SEATS = 2 * MAX_PLAYERS + 1  # the players, nobody, and the Partners
MAX_SKILLS = 3
MAX_ROUNDS = 200

# Content. A design is what all copies of a card have in common; a card is one copy.
MAX_DESIGNS = 384
MAX_CARDS = 768
MAX_PILES = 32
MAX_ROSTER = 96
MAX_INVENTORY = 40
MAX_EFFECTS = 768
MAX_STEPS = 4096
MAX_TERMS = 6144
MAX_TAGS = 96
MAX_VARIABLES = 24
MAX_OPERANDS = 16
MAX_BUY_RULES = 60  # to fit a mask
MAX_AMOUNT = 9999  # printed on a card
MAX_TOTAL = 999_999  # given by one step, or built up in a game
MAX_IN_FORMULA = 10**18  # the sum of two still fits in 64 bits

# One game.
MAX_FRAMES = 256
MAX_LASTING = 96
MAX_LISTENERS = 128
MAX_SPENT = 96
MAX_STEPS_PER_TURN = 20_000
MAX_EVENTS = 40_000
