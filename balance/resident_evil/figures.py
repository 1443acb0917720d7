"""Each figure and tidy table, as made from the engine's counts. docs/results.md explains them."""

from dataclasses import replace

from balance.study.scorecard import GAMES, Figure, Kind, Table

# Shares are counted in twelfths, which two, three and four winners all divide.
SOLE_WIN = 12


def _squared(count: str) -> str:
    table, _, label = count.partition(":")
    return f"{count}_squared" if table == "totals" else f"{table}_squared:{label}"


def _figure(column: str, kind: Kind, count: str, title: str, heading: str, per: int = 1) -> Figure:
    percent = kind in ("rate", "share", "ratio_share")
    squares = _squared(count) if kind != "rate" else ""
    return Figure(
        column, kind, (count,), per=per, squares=squares, title=title, heading=heading,
        percent=percent,
    )  # fmt: skip


def _small_mean(column: str, total: str, title: str, heading: str, per: int = 1) -> Figure:
    return replace(_figure(column, "mean", f"totals:{total}", title, heading, per), decimals=2)


def _over(figure: Figure, events: str, cross: str) -> Figure:
    over = f"totals:{events}"
    return replace(figure, over=over, over_squares=_squared(over), cross=f"totals:{cross}")


def total(name: str) -> Figure:
    return Figure(name, "count", (f"totals:{name}",))


def ending_rate(ending: str) -> Figure:
    title = ending.replace("_", " ").capitalize()
    return _figure(f"{ending}_rate", "rate", f"ending:{ending}", f"{title} rate", f"{ending} %")


BOSS_FELL = replace(
    _figure("boss_fell_rate", "rate", "", "Boss fell at all", "boss\nfell %"),
    total=("ending:win", "ending:late"),
)


def length(unit: str, endings: tuple[str, ...]) -> tuple[Figure, Figure]:
    """The mean and the median, in rounds or seconds."""
    lengths = tuple(f"length/{ending}" for ending in endings)
    return (
        _figure(f"mean_{unit}", "mean", "totals:rounds", f"Mean {unit}", f"mean\n{unit}"),
        Figure(
            f"median_{unit}", "median", lengths, title=f"Median {unit}", heading=f"median\n{unit}"
        ),
    )


def casualties(players: int) -> tuple[Figure, Figure]:
    return (
        _small_mean("falls_per_player", "falls", "Falls per player", "falls", players),
        _small_mean(
            "eliminations_per_player", "eliminations", "Eliminations per player", "out", players
        ),
    )


def attacks(players: int) -> Figure:
    return _small_mean("attacks_per_player", "attacks", "Attacks per player", "attacks", players)


def reloads(players: int) -> Figure:
    return _small_mean("reloads_per_player", "reloads", "Reloads per player", "reloads", players)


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
    return _figure(f"{of}_{place}_share", "share", count, title, f"{of} {place}", SOLE_WIN)


def score(of: str, place: int | str, may_be_negative: bool = False) -> Figure:
    title, heading = f"{of.capitalize()} {place}'s score", f"{of} {place}\nscore"
    figure = _figure(f"{of}_{place}_score", "mean", f"{of}_score:{place}", title, heading)
    return replace(figure, may_be_negative=may_be_negative)


WINNING_SCORE = _figure(
    "winning_score", "mean", "totals:winning_score", "Winning score", "winning\nscore"
)
COMBOS = (
    _over(
        replace(
            _figure("combo_length", "ratio", "totals:combo_kills", "Combo length", "combo\nlength"),
            decimals=2,
        ),
        "combos",
        "combo_cross",
    ),
    _small_mean("combos_per_game", "combos", "Combos per game", "combos"),
)


def turning(players: int) -> tuple[Figure, Figure, Figure]:
    """How often players reach the Infection limit, when, and how often they then win."""
    when = _figure("turned_round", "ratio", "totals:turned_rounds", "Round of turning", "in\nround")
    wins = _figure(
        "turned_share", "ratio_share", "totals:turned_share", "Win share once turned",
        "then\nwon %", SOLE_WIN,
    )  # fmt: skip
    return (
        _figure("turned_rate", "share", "totals:turned", "Players who turned", "turned %", players),
        _over(when, "turned", "turned_rounds_cross"),
        _over(wins, "turned", "turned_cross"),
    )


def partners_lost(players: int) -> Figure:
    count = "totals:partners_lost"
    return _figure("partner_lost_rate", "share", count, "Partners lost", "partner\nlost %", players)


def places(of: str, count: int, *more: Figure) -> Table:
    """A row for each seat, player or team."""
    games = Figure("games", "count", (GAMES,))
    figures = (games, replace(share(of, "*"), column="share"), fair_share(count), *more)
    return Table(f"{of}s", of, figures, labels=tuple(str(n + 1) for n in range(count)))


def row_score(of: str, may_be_negative: bool = False) -> Figure:
    return replace(score(of, "*", may_be_negative), column="score")


def holders(of: str, players: int, *more: Figure) -> Table:
    """A row for each character or skill, over the games that it was in."""
    games = f"{of}_games:*"
    won = replace(share(of, "*"), column="share", over=games)
    figures = (Figure("games", "count", (games,)), won, fair_share(players), *more)
    return Table(f"{of}s", "card", figures, source=f"{of}_games", named=True)


TRAINED = Figure("trained_rate", "rate", ("skill_trained:*",), "skill_games:*", percent=True)


def histogram(name: str, source: str, key: str, column: str) -> Table:
    return Table(name, key, (Figure(column, "count", (f"{source}:*",)),), source=source)


def lengths(unit: str, endings: tuple[str, ...]) -> list[Table]:
    return [
        replace(histogram("lengths", f"length/{end}", unit, "games"), constants={"ending": end})
        for end in endings
    ]


def by_card(name: str, source: str, column: str, with_interval: bool = True) -> Table:
    count = (f"{source}:*",)
    kind: Kind = "mean" if with_interval else "quotient"
    per_game = Figure(f"{column}_per_game", kind, count, squares=f"{source}_squared:*")
    figures = (Figure(column, "count", count), per_game)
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
    _figure("stall_rate", "rate", "totals:stalled_games", "Games with stalling", "stalled %"),
    _small_mean("stalls_per_game", "stalls", "Turns stalled per game", "turns\nstalled"),
)


def long_game(median: Figure, unit: str) -> Figure:
    """Nine games in ten are over by then."""
    title = f"Long game ({unit})"
    return replace(median, column=f"long_{unit}", quantile=0.9, title=title, heading="long")


def _where_it_applies(figure: Figure) -> Figure:
    return replace(figure, over=f"{figure.total[0]}_games")


LEAD_CHANGES = _small_mean("lead_changes", "lead_changes", "Lead changes", "lead\nchanges")
HALFWAY_LEADER = _where_it_applies(
    _figure(
        "halfway_leader_share", "share", "totals:halfway_share", "Halfway leader wins",
        "halfway\nleader %", SOLE_WIN,
    )
)  # fmt: skip
WINNING_MARGIN = replace(
    _where_it_applies(
        _figure("winning_margin", "mean", "totals:margin", "Winning margin", "margin")
    ),
    may_be_negative=True,
)
FIRST_OUT = (
    _figure("someone_out_rate", "rate", "totals:first_out_games", "Someone is out", "out %"),
    _where_it_applies(
        _figure("first_out_round", "mean", "totals:first_out", "First out, in round", "round")
    ),
)


def by_round(players: int) -> Table:
    """Each player's gold, damage and health, over the games that played that round to its end."""
    games = "round_games:*"
    means = (
        replace(_figure(name, "mean", f"round_{name}:*", name, name, players), over=games)
        for name in ("gold", "damage", "health")
    )
    figures = (Figure("games", "count", (games,)), *means)
    return Table("rounds", "round", figures, source="round_games")
