"""What a run keeps for its page."""

from base64 import b64decode

import balance
from balance.report.page import disputed_rules, downloads

QUICK = {"scenario": "neophyte", "difficulty": "normal", "inventory": "standard", "games": 20}
QUICK |= {"quiet": True, "no_report": True, "workers": 1}


def test_the_downloads_play_the_same_games_again(tmp_path):
    run = balance.sweep(**QUICK, bot="novice", set="Hunting Bow.cost=30", out=tmp_path / "first")
    for link in (link for links in downloads(run).values() for link in links):
        (tmp_path / link.filename).write_bytes(b64decode(link.uri.partition(",")[2]))
    files = {"rules": tmp_path / "house-rules.toml", "bot": str(tmp_path / "novice.toml")}
    again = balance.sweep(**QUICK, **files, out=tmp_path / "again")
    assert again.record.counts == run.record.counts


def test_only_the_rulings_that_bear_and_were_not_swept_are_doubts(tmp_path):
    def doubted(name, **options):
        return set(
            disputed_rules(balance.sweep(**QUICK, **options, bot="novice", out=tmp_path / name))
        )

    assert doubted("solo", players=1, character="Hunk") == set()
    assert doubted("fair", goal="compete", ruling="last-survivor=all") == {
        "tie-break=least-damage",
        "character-deal=choice",
    }
    assert "night=off" in doubted("night", add_pile="Night Scope Rocket Launcher")
