import pytest

from balance.resident_evil.bots import defaults
from balance.resident_evil.learning import adapting, advice

_SMALL = {
    (defaults, "_SWEEP"): (64, 128),
    (defaults, "_COMPARISON"): (64, 128),
    (defaults, "ADAPT_BUDGET"): 128,
    (advice, "POLISHING_GAMES"): 20,
    (advice, "SCORING_GAMES"): 20,
}
_USUAL = {(module, name): getattr(module, name) for module, name in _SMALL}


@pytest.fixture(autouse=True, scope="session")
def small_budgets():
    """By default the bots adapt for half a minute, to nearly every set-up."""
    with pytest.MonkeyPatch.context() as patch:
        for (module, name), value in _SMALL.items():
            patch.setattr(module, name, value)
        yield


@pytest.fixture
def usual_budgets(monkeypatch):
    for (module, name), value in _USUAL.items():
        monkeypatch.setattr(module, name, value)


@pytest.fixture
def own_strategy_cache(tmp_path, monkeypatch):
    """An empty cache for strategies alone: an empty one for kernels would cost a compile."""
    usual, folder = adapting.cache_path, tmp_path / "cache"
    monkeypatch.setattr(adapting, "cache_path", lambda *key: folder / usual(*key).name)
    return folder
