"""The built-in bots' names and search budgets. It imports nothing, to keep --help quick."""

CASUAL, SKILLED, EXPERT, TUNED = "casual", "skilled", "expert", "tuned"
# Weakest first.
BOTS = ("random", "novice", CASUAL, SKILLED, EXPERT, TUNED)
LEARNING_BOTS = frozenset(BOTS[2:])
# What `all` stands for.
USUAL_BOTS = ("random", "novice", EXPERT)

# A budget is the games that a search plays for each set-up.
LEAST_BUDGET, MOST_BUDGET = 200, 10**8
TUNED_BUDGET = 150_000
ADAPT_BUDGET = 20_000
# Set-ups that learn together teach one another. These are (the least for each, the least in all).
# A comparison has less than a sweep, since it searches five times or more.
_SWEEP, _COMPARISON = (10_000, 50_000), (1_000, 32_000)


def expert_budget(setups: int) -> int:
    return _shared(_SWEEP, setups)


def comparison_budget(setups: int, adapt: bool, scenarios: int = 1) -> int:
    """Each scenario needs half of the least in all, to race its plans."""
    each, in_all = _COMPARISON
    return ADAPT_BUDGET if adapt else _shared((each, in_all * max(2, scenarios) // 2), setups)


def joint_budget(setups: int) -> int:
    """For set-ups so alike that they need no more in all than two sides of a comparison."""
    return -(-_COMPARISON[1] // setups)


def _shared(least: tuple[int, int], setups: int) -> int:
    each, in_all = least
    return max(each, in_all // setups)
