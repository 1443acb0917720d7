"""Which tests speak for which card. `test_every_card.py` holds the cards to it."""

from collections import defaultdict

RULE_TESTS = defaultdict(list)
EXPERT_TESTS = defaultdict(list)


def _registrar(registry):
    def decorator(*cards):
        def register(test):
            for card in cards:
                registry[card].append(test)
            return test

        return register

    return decorator


# Both take card ids, and go on tests without parameters.
card = _registrar(RULE_TESTS)
expert_uses = _registrar(EXPERT_TESTS)
