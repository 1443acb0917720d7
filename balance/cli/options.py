"""The options that commands share. Values pass through as text: the API checks them."""

import inspect
from collections.abc import Callable, Mapping
from typing import Annotated, Any, TypeVar

import typer

F = TypeVar("F", bound=Callable[..., None])


def several(metavar: str, text: str) -> Any:
    return Annotated[list[str] | None, typer.Option(metavar=metavar, help=text, show_default=False)]


def one(metavar: str, text: str) -> Any:
    return Annotated[str | None, typer.Option(metavar=metavar, help=text, show_default=False)]


def switch(flag: str, text: str) -> Any:
    return Annotated[bool | None, typer.Option(flag, help=text)]


_RESIDENT_EVIL = {
    "study": Annotated[
        str | None,
        typer.Argument(metavar="STUDY.toml", help="Saved options, which flags override."),
    ],
    "mode": several("NAMES", "story, mercenary, versus, outbreak, speed. Default: story."),
    "mansion": several(
        "NAMES", "Join with + to combine. Default: majini-rock; outbreak in that mode."
    ),
    "scenario": several(
        "NAMES",
        "Or random, for ten random markets. Default: the mode's, in the Mansion's rulebook.",
    ),
    "difficulty": several(
        "NAMES", "See: balance list difficulties. Default: easy, normal, hard, professional."
    ),
    "inventory": several("NAMES", "standard, custom or a named one. Default: standard,custom."),
    "players": several("COUNTS", "1 to 4. Default: 2, or 4 in teams."),
    "teams": several("NAMES", "Mercenary Mode: free-for-all, 2v2, 1v3. Default: free-for-all."),
    "skills": several("off,on", "The Skill System. Default: off."),
    "partner": several("off,on", "A Partner each. Default: off."),
    "character": several("NAMES", "Player 1's character; seats rotate. Default: dealt."),
    "bot": several("BOTS", "random, novice, expert, tuned or a strategy file. Default: expert."),
    "opponent": several("BOTS", "The bot of all but player 1's side. Default: the same."),
    "reaction": several("MS", "Speed game: player 1's mean time for a move, which is a model."),
    "rival_reaction": several("MS", "Speed game: player 2's."),
    "goal": several(
        "NAMES", "clear (how hard?) or compete (how fair?). Default: clear if there is a boss."
    ),
    "ruling": several("NAME=A,B", "A disputed rule. See: balance list rulings."),
    "rules": several("FILES", "House rules to lay over the game, or printed."),
    "set": several("CARD.FIELD=A,B", "Change a number of a card or a difficulty."),
    "add_pile": several("CARDS", "Put a card on sale in the scenario, or none."),
    "swap_pile": several("OLD=NEW", "Put a card on sale in place of another's pile, or none."),
    "roster": several("NAMES", "Boxes or characters to deal. Default: the first Mansion's box."),
    "boxes": several("NAMES", "The boxes that you own. Default: all."),
    "games": one("N", "Games in each cell. Default: 10,000; with --precision, a cap of 1,000,000."),
    "precision": one("WIDTH", "Play until each interval is within this, such as 0.005."),
    "budget": one("N", "Games in each tuned search. Default: 60,000; to clear or alone, 150,000."),
    "rounds": one(
        "N", "The clock, 1 to 200. Default: 15; with a boss, + the Mansion's cards per player."
    ),
    "seed": one("N", "The same seed gives the same games. Default: 1."),
    "workers": one("N", "The most cores to use. Default: all."),
    "backend": one("NAME", "Play on threads, processes or dask. Default: threads."),
    "scheduler": one("ADDRESS", "An existing Dask cluster's. Default: start one on this machine."),
    "log_file": one("FILE", "Add the workers' logs to this file."),
    "resume": one("RUN_DIR", "Finish a stopped run of any command, or with --games, extend it."),
    "out": one("DIR", "A new or empty folder. Default: a new one under reports/."),
    "format": one("NAME", "Print table, csv or json. Default: table."),
    "no_report": switch("--no-report", "Skip the plots and report.html."),
    "open": switch("--open", "Open report.html in the browser."),
    "quiet": switch("--quiet", "Show no progress."),
    "dry_run": switch("--dry-run", "Show the cells, games and time, and play nothing."),
}


def _without(options: Mapping[str, Any], *names: str) -> dict[str, Any]:
    return {name: option for name, option in options.items() if name not in names}


_ZOMBICIDE = {
    "game": one("NAME", "resident-evil or zombicide. Default: resident-evil."),
    "quest": several("NAMES", "Zombicide: quests or their files. Default: the-shepherds."),
    "threats": several(
        "NAMES",
        "Zombicide: none, dragon, spectral, ratz; + combines. Default: each, and all three.",
    ),
    "survivors": several("COUNTS", "Zombicide: 1 to 6. Default: 6."),
}
SWEEP = _RESIDENT_EVIL | _ZOMBICIDE
_ONE_CELL = _without(_RESIDENT_EVIL, "resume") | {
    "scenario": several("NAMES", "Default: the mode's first; in Majini Rock, neophyte."),
    "difficulty": several("NAMES", "See: balance list difficulties. Default: normal."),
    "inventory": several("NAMES", "standard, custom or a named one. Default: standard."),
}
LADDER = _without(
    _ONE_CELL, "opponent", "goal", "character", "reaction", "rival_reaction", "dry_run"
) | {
    "bot": several("BOTS", "Two or more bots or strategy files. Default: random,novice,expert."),
}
_EXPERIMENT = {
    "margin": one("WIDTH", "Differences within this are equivalent. Default: 0.03, or 3 points."),
    "adapt": switch("--adapt", "Let the bots adapt to each side, and cover search luck."),
    "searches": one("N", "Searches for each side that adapts, 5 to 100. Default: 5."),
    "budget": one("N", "Games in each search. Default: 20,000; with the tuned bot, up to 150,000."),
}
COMPARE = {
    **_ONE_CELL,
    "figure": one("COLUMN", "A column of results.csv to compare. Default: the leading one."),
    **_EXPERIMENT,
    **_ZOMBICIDE,
}
CARDS = _without(_ONE_CELL, "bot", "opponent", "goal", "teams", "reaction", "rival_reaction") | {
    "players": several("COUNT", "2 to 4. Default: 2."),
    "margin": one("WIDTH", "The least share that matters. Default: 0.03, or 3 points."),
    "searches": _EXPERIMENT["searches"],
    "budget": one("N", "Games in each search. Default: 3,000."),
}
PRICE = {
    "card": Annotated[str, typer.Argument(metavar="CARD", help="A card on sale.")],
    **CARDS,
    "games": one("N", "Games at each cost. Default: 5,000."),
    "costs": one("LOW..HIGH", "Default: 0 to just past the dearest printed card of its kind."),
}
CHARACTERS = _without(
    _ONE_CELL | _EXPERIMENT, "opponent", "goal", "teams", "reaction", "rival_reaction"
) | {
    "character": several("NAMES", "Those to measure. Default: the whole roster."),
    "games": one("N", "Games for each variant of each character. Default: 10,000."),
}
TUNE = _without(_ONE_CELL | _EXPERIMENT, "reaction", "rival_reaction") | {
    "set": several("CARD.FIELD=A..B", "A number to tune, and its range. A..B:N steps by N."),
    "target": one("FIGURE=VALUE", "Such as win_rate=0.6, or share=fair with --character."),
    "save": one("FILE.toml", "A new file for the answer. Default: tuned.toml in the run's folder."),
    "games": one("N", "Games for each finalist, and to confirm the answer. Default: 20,000."),
    "margin": one("WIDTH", "How near the target is near enough. Default: 0.03, or 3 points."),
}
_NOT_FOR_EVOLVE = ("bot", "reaction", "rival_reaction", "precision", "no_report", "open", "dry_run")
EVOLVE = _without(_ONE_CELL, *_NOT_FOR_EVOLVE) | {
    "opponent": several("BOT", "Search against this bot. Default: the search's own past leaders."),
    "goal": several("NAME", "compete (own win share) or clear (the table's). Default: compete."),
    "games": one("N", "Fresh games that score the result. Default: 4,000."),
    "budget": one("N", "Games that the search plays. Default: 60,000; to clear or alone, 150,000."),
    "out": one("FILE.toml", "A new file. Default: a new one under reports/."),
    "start": one("FROM", "expert, scratch or a strategy file. Default: expert."),
}


def taking(options: Mapping[str, Any]) -> Callable[[F], F]:
    """Show typer these options in place of a command's `**options`."""

    def declare(command: F) -> F:
        parameters = [
            inspect.Parameter(
                name,
                inspect.Parameter.KEYWORD_ONLY,
                # What cannot be None must be given.
                default=inspect.Parameter.empty if option.__origin__ is str else None,
                annotation=option,
            )
            for name, option in options.items()
        ]
        command.__dict__["__signature__"] = inspect.Signature(parameters)
        command.__annotations__ = dict(options)
        return command

    return declare


def given(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value not in (None, (), [])}
