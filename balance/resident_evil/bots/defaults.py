"""The built-in bots' names and search budgets. It imports nothing, to keep --help quick."""

EXPERT, TUNED = "expert", "tuned"
# Those that need no search, weakest first.
BOTS = ("random", "novice", EXPERT)

# The games that a search plays: for `tuned` and `evolve` by goal, and for each unfamiliar card of
# a market outside the book. A table's win rate is the noisier guide, and with fewer games searches
# for it disagree.
DEFAULT_BUDGETS = {"clear": 150_000, "compete": 60_000}
BRIEF_BUDGET = 8_000
LEAST_BUDGET, MOST_BUDGET = 200, 10**8
