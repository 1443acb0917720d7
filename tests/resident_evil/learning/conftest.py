import pytest

from balance.resident_evil.learning.search import training


@pytest.fixture
def own_strategy_cache(tmp_path, monkeypatch):
    """An empty cache for strategies alone: an empty one for kernels would cost a compile."""
    usual = training.cache_path
    folder = tmp_path / "cache"
    monkeypatch.setattr(training, "cache_path", lambda *key: folder / usual(*key).name)
    return folder
