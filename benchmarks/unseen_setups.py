"""Set-ups of kinds that no shipped model was trained on, drawn by seed, as options of `sweep`."""

import random

from balance.resident_evil.content.catalog import load_catalog
from balance.resident_evil.content.setup import default_round_limit

_SEED = 21
# (mode, goal): how many
_KINDS = {
    ("story", "clear"): 14, ("outbreak", "clear"): 2, ("story", "compete"): 4,
    ("mercenary", "compete"): 2, ("versus", "compete"): 1, ("outbreak", "compete"): 1,
}  # fmt: skip
_ROSTERS = ("premiere", "alliance", "outbreak", "nightmare", "mercenaries")


def unseen_setups():
    luck = random.Random(_SEED)
    return [_drawn(luck, *kind) for kind, count in _KINDS.items() for _ in range(count)]


def _drawn(luck, mode, goal):
    """A printed scenario with two twists."""
    catalog = load_catalog()
    printed = [s for s in catalog.scenarios.values() if s.mode in (mode, "story")]
    scenario = luck.choice(printed)
    options = {"mode": mode, "goal": goal, "scenario": scenario.slug, "difficulty": "normal"}
    options["inventory"] = "custom" if mode == "mercenary" else luck.choice(["standard", "custom"])
    options["players"] = luck.choice([1, 2, 2, 3, 4]) if goal == "clear" else 2
    if mode != "versus":
        options["mansion"] = "outbreak" if mode == "outbreak" else luck.choice([*catalog.mansions])
        options["difficulty"] = luck.choice(["easy", "normal", "normal", "hard", "hard"])
    twists = ["market", "costs", "roster"] + ["clock", "character", "partner"] * (goal == "clear")
    twists = luck.sample(twists + ["skills"] * (options["players"] > 1), 2)
    if "market" in twists:
        # The model's training stops at market 899.
        options["scenario"] = f"random-{luck.randint(900, 999)}"
    elif "costs" in twists:
        cards = [catalog.cards[pile[0]] for pile in catalog.piles(scenario)]
        changed = luck.sample([card for card in cards if card.cost >= 30], 2)
        options["set"] = [
            f"{c.id}.cost={c.cost + luck.choice([-30, -20, 20, 30])}" for c in changed
        ]
    if "clock" in twists:
        usual = default_round_limit(catalog.mansions[options["mansion"]], options["players"])
        options["rounds"] = usual - luck.randint(3, 7)
    if "roster" in twists or "character" in twists:
        options["roster"] = luck.choice(_ROSTERS)
    if "character" in twists:
        cards = [c for c in catalog.cards.values() if c.kind == "character"]
        options["character"] = luck.choice([c.id for c in cards if c.box == options["roster"]])
    return options | {name: "on" for name in ("partner", "skills") if name in twists}
