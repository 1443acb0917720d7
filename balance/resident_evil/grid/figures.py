"""Each figure and table, made from the engine's counts. See docs/reference/results.md."""

from dataclasses import replace

from balance.core.scorecard import GAMES, Figure, Table, figure_of, small_mean, squared

# Shares are counted in twelfths, which two, three and four winners all divide.
SOLE_WIN = 12


def _over(figure: Figure, events: str, cross: str) -> Figure:
    over = f"totals:{events}"
    return replace(figure, over=over, over_squares=squared(over), cross=f"totals:{cross}")


BOSS_FELL = replace(
    figure_of("boss_fell_rate", "rate", "", "Boss fell at all", "boss\nfell %"),
    total=("ending:win", "ending:late"),
)


def casualties(players: int) -> tuple[Figure, Figure]:
    return (
        small_mean("falls_per_player", "falls", "Falls per player", "falls", players),
        small_mean(
            "eliminations_per_player", "eliminations", "Eliminations per player", "out", players
        ),
    )


def attacks(players: int) -> Figure:
    return small_mean("attacks_per_player", "attacks", "Attacks per player", "attacks", players)


def reloads(players: int) -> Figure:
    return small_mean("reloads_per_player", "reloads", "Reloads per player", "reloads", players)


def fair_share(rivals: int, column: str = "fair_share") -> Figure:
    """An equal part of the wins that were awarded: some games have no winner."""
    return Figure(
        column, "quotient", ("seat_share",), per=SOLE_WIN * rivals, title="Fair share",
        heading="fair", percent=True,
    )  # fmt: skip


def share(of: str, place: int | str) -> Figure:
    """`of` is seat, player or team."""
    title = f"{of.capitalize()} {place}'s win share"
    count = f"{of}_share:{place}"
    return figure_of(f"{of}_{place}_share", "share", count, title, f"{of} {place}", SOLE_WIN)


def score(of: str, place: int | str, may_be_negative: bool = False) -> Figure:
    title, heading = f"{of.capitalize()} {place}'s score", f"{of} {place}\nscore"
    figure = figure_of(f"{of}_{place}_score", "mean", f"{of}_score:{place}", title, heading)
    return replace(figure, may_be_negative=may_be_negative)


WINNING_SCORE = figure_of(
    "winning_score", "mean", "totals:winning_score", "Winning score", "winning\nscore"
)
COMBOS = (
    _over(
        replace(
            figure_of(
                "combo_length", "ratio", "totals:combo_kills", "Combo length", "combo\nlength"
            ),
            decimals=2,
        ),
        "combos",
        "combo_cross",
    ),
    small_mean("combos_per_game", "combos", "Combos per game", "combos"),
)


def turning(players: int) -> tuple[Figure, Figure, Figure]:
    """How often players reach the Infection limit, when, and how often they then win."""
    when = figure_of(
        "turned_round", "ratio", "totals:turned_rounds", "Round of turning", "in\nround"
    )
    wins = figure_of(
        "turned_share", "ratio_share", "totals:turned_share", "Win share once turned",
        "then\nwon %", SOLE_WIN,
    )  # fmt: skip
    return (
        figure_of(
            "turned_rate", "share", "totals:turned", "Players who turned", "turned %", players
        ),
        _over(when, "turned", "turned_rounds_cross"),
        _over(wins, "turned", "turned_cross"),
    )


def partners_lost(players: int) -> Figure:
    count = "totals:partners_lost"
    return figure_of(
        "partner_lost_rate", "share", count, "Partners lost", "partner\nlost %", players
    )


def places(of: str, count: int, *more: Figure) -> Table:
    """A row for each seat, player or team."""
    games = Figure("games", "count", (GAMES,))
    figures = (games, replace(share(of, "*"), column="share"), fair_share(count), *more)
    return Table(f"{of}s", of, figures, labels=tuple(str(n + 1) for n in range(count)))


def row_score(of: str, may_be_negative: bool = False) -> Figure:
    return replace(score(of, "*", may_be_negative), column="score")


def by_holder(of: str, players: int, *more: Figure) -> Table:
    """A row for each character or skill, over the games that it was in."""
    games = f"{of}_games:*"
    won = replace(share(of, "*"), column="share", over=games)
    figures = (Figure("games", "count", (games,)), won, fair_share(players), *more)
    return Table(f"{of}s", "card", figures, source=f"{of}_games", named=True)


def share_of_character(card: str, name: str) -> Figure:
    title = f"{name}'s win share"
    return replace(share("character", card), over=f"character_games:{card}", title=title)


def bought_per_player(pile: tuple[str, ...], name: str, players: int) -> Figure:
    return Figure(
        f"{pile[0]}_bought_per_player", "quotient", tuple(f"bought:{card}" for card in pile),
        per=players, title=f"{name} bought", decimals=2,
    )  # fmt: skip


TRAINED = Figure("trained_rate", "rate", ("skill_trained:*",), "skill_games:*", percent=True)


def by_card(name: str, source: str, column: str, *more: Figure) -> Table:
    count = (f"{source}:*",)
    per_game = Figure(f"{column}_per_game", "mean", count, squares=f"{source}_squared:*")
    figures = (Figure(column, "count", count), per_game, *more)
    return Table(name, "card", figures, source=source, named=True, most_first=True)


def card_counts(card: str, name: str) -> tuple[Figure, ...]:
    """How often one card was bought and used in a game."""
    return tuple(
        Figure(
            f"{card}_{event}", "mean", (f"{event}:{card}",), squares=f"{event}_squared:{card}",
            title=f"{name}, {event} per game", heading=event, decimals=2,
        )
        for event in ("bought", "used")
    )  # fmt: skip


def changed_cards(cards: tuple[str, ...]) -> Table:
    counts = (by_card("", event, event).figures for event in ("bought", "used"))
    figures = tuple(figure for pair in counts for figure in pair)
    return Table("changes", "card", figures, labels=cards, named=True)


STALLING = (
    figure_of("stall_rate", "rate", "totals:stalled_games", "Games with stalling", "stalled %"),
    small_mean("stalls_per_game", "stalls", "Turns stalled per game", "turns\nstalled"),
)


def long_game(median: Figure, unit: str) -> Figure:
    """Nine games in ten are over by then."""
    title = f"Long game ({unit})"
    return replace(median, column=f"long_{unit}", quantile=0.9, title=title, heading="long")


def _where_it_applies(figure: Figure) -> Figure:
    return replace(figure, over=f"{figure.total[0]}_games")


LEAD_CHANGES = small_mean("lead_changes", "lead_changes", "Lead changes", "lead\nchanges")
HALFWAY_LEADER = _where_it_applies(
    figure_of(
        "halfway_leader_share", "share", "totals:halfway_share", "Halfway leader wins",
        "halfway\nleader %", SOLE_WIN,
    )
)  # fmt: skip
WINNING_MARGIN = replace(
    _where_it_applies(
        figure_of("winning_margin", "mean", "totals:margin", "Winning margin", "margin")
    ),
    may_be_negative=True,
)
BOSS_READY = _where_it_applies(
    figure_of("boss_ready_round", "mean", "totals:boss_ready", "Can kill the boss from round", "")
)
COPIES_PER_WIN = Figure("copies_per_win", "quotient", ("bought_in_wins:*",), over="ending:win")
FIRST_OUT = (
    figure_of("someone_out_rate", "rate", "totals:first_out_games", "Someone is out", "out %"),
    _where_it_applies(
        figure_of("first_out_round", "mean", "totals:first_out", "First out, in round", "round")
    ),
)


def by_round(players: int) -> Table:
    """Each player's gold, damage and health, over the games that played that round to its end."""
    games = "round_games:*"
    means = (
        replace(figure_of(name, "mean", f"round_{name}:*", name, name, players), over=games)
        for name in ("gold", "damage", "health")
    )
    figures = (Figure("games", "count", (games,)), *means)
    return Table("rounds", "round", figures, source="round_games")
