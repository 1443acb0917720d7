"""Leads effects past the steps that could change nothing. The steps keep their places."""

from balance.compiled.records import Snapshots
from balance.games.resident_evil.engine.tables import Tables
from balance.games.resident_evil.engine.vocabulary import Hook, Operation, Symbol, Variable


def take_shortcuts(tables: Tables, step_count: int, effect_count: int) -> None:
    steps, terms = Snapshots(tables.steps), Snapshots(tables.terms)
    effects = Snapshots(tables.effects)
    # Only an effect that may save a card from the trash asks what went with it.
    batches_matter = any(effects[n].hook == Hook.WOULD_TRASH for n in range(effect_count))

    def tests(position: int, variable: int) -> bool:
        step = steps[position]
        term = terms[step.amount]
        only_branches = step.operation == Operation.SET and step.result == Variable.UNUSED
        return (
            only_branches and term.last and (term.symbol, term.value) == (Symbol.VARIABLE, variable)
        )

    def landing(position: int, variable: int = Variable.UNUSED, way: str = "") -> int:
        """Where a jump ends up, if the way that it took tells whether a variable is 0."""
        while True:
            if steps[position].operation == Operation.NEW_BATCH and not batches_matter:
                position = steps[position].following
            elif tests(position, variable):
                position = getattr(steps[position], way)
            else:
                return position

    for position in range(step_count):
        for way in ("following", "otherwise"):
            target = getattr(steps[position], way)
            if (sooner := landing(target, steps[position].result, way)) != target:
                setattr(tables.steps[position], way, sooner)
    for number in range(effect_count):
        if (sooner := landing(effects[number].first_step)) != effects[number].first_step:
            tables.effects[number].first_step = sooner
