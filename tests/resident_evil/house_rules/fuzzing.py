"""Makes up house rules, and plays those that validate. For a longer search than the tests':

python -m tests.resident_evil.house_rules.fuzzing SECONDS [FIRST_SEED]
"""

import itertools
import json
import random
import sys
import time
from collections import Counter

from balance.compiled.masks import has
from balance.inputs.errors import InputError
from balance.resident_evil.compiler.card_text import check_effects
from balance.resident_evil.content.schema import Card
from balance.resident_evil.engine.effect_words import (
    PASSIVE_AMOUNTS,
    PASSIVES,
    CardFact,
    GameFact,
    Hook,
    PlayerFact,
)
from balance.resident_evil.engine.vocabulary import Counter as TurnCounter
from balance.resident_evil.engine.vocabulary import Place
from balance.resident_evil.house_rules.files import overlay_from
from balance.resident_evil.house_rules.overlay import applied
from balance.resident_evil.simulator.kernel import kernel
from balance.resident_evil.simulator.narration import narrate
from tests.resident_evil.setups import CATALOG, MERCENARIES, make_setup, prepare


def words(members):
    return "|".join(member.name.lower() for member in members)


MOVES = (
    "trash|remove|discard|to_hand|to_deck_top|to_deck_bottom|shuffle_into_deck|attach|store|"
    "set_aside|gain|equip|to_combo|bury|to_mansion_top|shuffle_into_mansion|disable|defeat|reveal|"
    "wield|copy_effect|choose"
)
AMOUNTS = (
    f"{words(TurnCounter)}|draw|pay_ammo|hurt|heal|set_health|max_health|xp|infect|cure|add_time|"
    "prevent|worsen|increase|boost|toughen|drain"
)
# A word in <> stands for one of its alternatives. The first of each ends the recursion.
GRAMMAR = {
    "n": "1|0|2|10|-5|-9999|9999|999999|<n> * <n>|(<n> - <n>)|<n> // <n>|count(<place>)|<fact>|"
    "<card>.<card_fact>|<who>.<player_fact>|count(others, <test>)|kinds(<place>)",
    "fact": f"{words(GameFact)}|{words(TurnCounter)}|amount",
    "card_fact": words(CardFact),
    "player_fact": words(PlayerFact),
    "test": "1|<n> < <n>|<card> is <filter>|not <test>|<who>|with_partners|versus_mode",
    "card": "this|this|card|top(deck)|top(mansion)|bottom(mansion)|choose(<place>)|dig(<filter>)|"
    "show(mansion)|peek(deck, <n>)|peek(mansion, <n>)|top(infection_deck)",
    "who": "you|self|left|partner|target|player|rival|<card>.holder|<card>.user|"
    "choose_player(<group>)",
    "group": "everyone|others|neighbours|characters",
    "zone": words(Place),
    "place": "hand|<zone>|<zone>|<zone>|<who>.<zone>|everyone.<zone>|<zone> + <zone>",
    "filter": "weapon|ammo|action|infected|boss|character|skill",
    "cards": "this|<card>|<place>|<place>, <filter>|random(<place>)|<place>, count=all|"
    "<place>, up_to=<n>|<place>, most=it.<card_fact>",
    "move": MOVES,
    "amount": AMOUNTS,
    "step": "draw(1)|<move>(<cards>)|<move>(<cards>)|<move>(<cards>)|<amount>(<n>)|<amount>(<n>)|"
    "give(<cards>, to=<who>)|gain(<cards>, into=hand)|gain(<cards>, into=attached)|"
    "boost(<n>, <cards>)|toughen(<n>, <cards>)|drain(<n>, <cards>)|lend_effect(<card>, <cards>)|"
    "extra_turn()|end_turn()|skip_turn()|gold(choose_number(<n>, <n>))|ignore()|redirect(<who>)",
    "trigger": words(hook for hook in Hook if not has(PASSIVES, hook)),
    "passive": "|".join(
        f"{hook.name.lower()}({'<n>' if has(PASSIVE_AMOUNTS, hook) else ''})"
        for hook in Hook
        if has(PASSIVES, hook)
    ),
    "when": "when <trigger>|when anyone <trigger>|when <trigger> from <zone>|"
    "when <trigger> if <test>|when activated repeatedly",
    "block": "may|if <test>|with <who>|with <group>|<when>",
}
OWN_TRIGGERS = {
    "action": "played", "ammo": "played", "item": "played", "weapon": "used", "infection": "used",
    "infected": "revealed|survives|defeated|kills", "event": "revealed", "token": "revealed",
    "bonus": "revealed",
}  # fmt: skip
KINDS = [*OWN_TRIGGERS, "character", "skill", "infected_character"]
NUMBERS = [0, 0, 1, 10, 10, 20, 30, 50, 9999]
BOTS = ["random", "novice", "expert"]


def expand(text, chance, depth=0):
    head, found, rest = text.partition("<")
    name, _, tail = rest.partition(">")
    if not found:
        return text
    if name not in GRAMMAR:
        return head + found + expand(rest, chance, depth)
    options = GRAMMAR[name].split("|")
    chosen = options[0] if depth > 4 else chance.choice(options)
    return head + expand(chosen, chance, depth + 1) + expand(tail, chance, depth)


def body(chance, indent):
    for _ in range(chance.randint(1, 2)):
        if indent < 3 and chance.random() < 0.25:
            yield "    " * indent + expand("<block>:", chance)
            yield from body(chance, indent + 1)
        else:
            yield "    " * indent + expand("<step>", chance)


def clause(kind, chance):
    if chance.random() < 0.15:
        return expand("always:\n    <passive>\n", chance)
    own = kind in OWN_TRIGGERS and chance.random() < 0.6
    header = f"when {chance.choice(OWN_TRIGGERS[kind].split('|'))}" if own else "<when>"
    return "\n".join([expand(f"{header}:", chance), *body(chance, 1), ""])


def valid_clause(kind, chance):
    """Most made-up clauses are refused, and a file needs all of its own to pass."""
    for _ in range(20):
        text = clause(kind, chance)
        try:
            check_effects(Card(id="house/x", name="x", kind=kind, copies=1, effect=text), set())
        except InputError:
            continue
        return text
    return ""


def card(kind, chance):
    def numbers(*fields, least=0):
        return {field: max(least, chance.choice(NUMBERS)) for field in fields}

    effect = valid_clause(kind, chance)
    if kind == "character":
        fields = {"levels": [{"decorations": 0, "effect": effect}], **numbers("health", least=1)}
        return {"name": "My character", "kind": kind, **fields}
    icons = numbers(*chance.sample(["gold", "ammo", "cards", "actions", "buys", "explores"], 2))
    fields = {
        **{name: {"icons": icons, **numbers("cost")} for name in ("action", "ammo", "item")},
        "weapon": numbers("cost", "damage") | {"ammo": chance.choice([*NUMBERS, "X"])},
        "infected": numbers("health", "damage", "decorations"),
        "skill": {"xp": chance.choice([1, 2, 9999]), "copies": 20},
        "infection": {"copies": 20},
        "infected_character": numbers("health", "damage", least=1),
    }.get(kind, {})
    return {"name": f"My {kind}", "kind": kind, "effect": effect, **fields}


def house_rules(chance):
    kinds = chance.sample(KINDS, 4)
    sold = [f"My {kind}" for kind in kinds if kind in ("action", "ammo", "item", "weapon")]
    hidden = [f"My {kind}" for kind in kinds if kind in ("infected", "event", "token", "bonus")]
    mansion = {"Red Executioner": 1} | dict.fromkeys(["Crocodile", *hidden], chance.choice([1, 8]))
    kit = {"Ammo x10": chance.choice([1, 6]), "Hunting Bow": 1} | dict.fromkeys(sold, 3)
    return {
        "card": [card(kind, chance) for kind in kinds],
        "scenario": [{"slug": "mine", "basics": "mercenaries", "piles": [*sold, "Tear Gas"]}],
        "mansion": [{"slug": "mine", "boss": "Red Executioner", "cards": mansion}],
        "inventory": [{"slug": "mine", "cards": kit}],
        "difficulty": [
            {
                "slug": "mine",
                "effects": chance.randint(1, 3),
                "health": chance.choice([-9999, 0, 0]),
            }
            | {key: chance.random() < 0.3 for key in ("must_explore", "infected_stay")}
        ],
    }


def play_checked(table, chance, games=3):
    """Plays with bounds checks, and returns the job. Only InputError is a fair way out."""
    catalog = applied(CATALOG, overlay_from(table, CATALOG))
    mode = chance.choice(["story", "story", "mercenary", "versus", "outbreak"])
    own = [key for key in catalog.cards if key == "house/my-character"]
    bots = [chance.choice(BOTS) for _ in range(chance.randint(2, 4))]
    partner = mode != "versus" and chance.random() < 0.3
    setup = make_setup(
        bots, "mine", "mine", "normal" if mode == "versus" else "mine", "mine",
        (*own, *MERCENARIES)[: len(bots) * (1 + partner)], chance.choice(["clear", "compete"]),
        catalog, mode, skills=chance.random() < 0.3, partner=partner,
    )  # fmt: skip
    prepared = prepare(setup)
    job = prepared.job
    for count, logged in ((games - 1, False), (1, True)):
        job.count, job.game.log.on = count, logged
        kernel(True)(job)
        assert not job.game.illegal, "a bot made an illegal choice"
    narrate(job.game, prepared.cards, setup)
    return job


def main(seconds, first_seed=0):
    outcomes, end = Counter(), time.monotonic() + seconds
    for seed in itertools.takewhile(lambda _: time.monotonic() < end, itertools.count(first_seed)):
        chance = random.Random(seed)
        table = house_rules(chance)
        try:
            play_checked(table, chance, games=12)
            outcomes["played"] += 1
        except InputError:
            outcomes["refused"] += 1
        except Exception as error:
            outcomes["crashed"] += 1
            print(seed, repr(error), json.dumps(table["card"]), flush=True)
    print(dict(outcomes))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
