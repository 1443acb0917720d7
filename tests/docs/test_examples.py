"""The tutorial's and the how-tos' examples work in the order given, with few games."""

import shutil

import pytest

import balance
from tests.docs.manual import DOCS, ROOT, blocks, commands, excerpt, run, save

PAGES = [DOCS / "tutorial.md", *sorted(DOCS.glob("how-to/*.md")), DOCS / "reference/python.md"]
PLAYING = ("sweep", "compare", "cards", "price", "characters", "tune", "evolve", "ladder")
GAMES, BUDGET, FEWEST_FOR_PRECISION = 20, 200, 2_000


def run_small(arguments):
    """Run a command with few games. Where a flag is given twice, the last one counts."""
    if arguments[0] not in PLAYING:
        return run(arguments)
    if arguments[0] == "tune" and "--set" not in arguments:
        # Even with few games these take minutes. tests/commands plays smaller jobs of each kind.
        return run([*arguments, "--dry-run"])
    small = [word for word in arguments if word != "--open"] + ["--workers", "1"]
    if arguments[0] != "evolve":
        small.append("--no-report")
    if "--precision" in arguments:
        small += ["--games", str(FEWEST_FOR_PRECISION)]
    elif "--resume" not in arguments:
        small += ["--games", str(GAMES)]
    elif "--games" in arguments:
        small += ["--games", str(2 * GAMES)]
    # The many versions of `characters` already get few games each, from conftest.py.
    fewer = ["--searches", "5"] if arguments[0] == "characters" else ["--budget", str(BUDGET)]
    try:
        return run([*small, *fewer])
    except balance.InputError:
        # A command that searches for nothing refuses those. Any other fault shows again here.
        return run(small)


def with_few_games(function):
    small = {"games": GAMES, "workers": 1, "no_report": True}
    return lambda *arguments, **options: function(*arguments, **options | small)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_a_reader_can_follow_the_page(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "sims", tmp_path / "sims")
    monkeypatch.chdir(tmp_path)
    for name in PLAYING:
        monkeypatch.setattr(balance, name, with_few_games(getattr(balance, name)))

    assert {block.language for block in blocks(page)} & {"sh", "python"}
    for block in blocks(page):
        if block.language == "sh":
            printed = "".join(run_small(arguments) for arguments in commands(block))
        elif block.language == "python":
            exec(block.text, {})
        elif block.language == "text":
            assert excerpt(printed, block)
        else:
            save(block)
