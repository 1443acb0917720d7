"""Which figures, tables and charts each kind of cell has, and which lead."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache

from balance.core.cells import NONE
from balance.core.scorecard import (
    Chart,
    Figure,
    Panel,
    Scorecard,
    Table,
    ending_rate,
    histogram,
    length,
    lengths,
    total,
)
from balance.resident_evil.content.modes import (
    FREE_FOR_ALL,
    MERCENARY,
    MODES,
    OUTBREAK,
    SPEED,
    STORY,
    VERSUS,
)
from balance.resident_evil.grid import figures

_BOSS_ENDINGS = ("win", "late", "last_standing", "wipe", "unfinished")
_ENDINGS = ("win", "late", "decided", "last_standing", "wipe", "unfinished")
_BOSSLESS_ENDINGS = _ENDINGS[2:]
_SPEED_ENDINGS = ("decided", "unfinished")
_ENDING_NAMES = {
    "win": "win",
    "late": "boss fell late",
    "decided": "time ran out",
    "last_standing": "last one standing",
    "wipe": "wipe",
    "unfinished": "unfinished",
}
_FIRST_COLUMNS = (
    "turns",
    *(f"{ending}_rate" for ending in _BOSS_ENDINGS),
    "win_rate_low",
    "win_rate_high",
    "round_limit",
    *(
        name + end
        for name in ("mean_rounds", "median_rounds", "boss_fell_rate")
        for end in ("", "_low", "_high")
    ),
)
_QUESTIONS = {"clear": "how hard is it?", "compete": "how fair is it?"}
_SHARE_KEY = "Ties are split, and a fair share is an equal part of the wins."
_USE_KEY = "By all players. used: played, fired, revealed or trained; of a character, its ability."
_NEVER_BOUGHT = (
    "{} was never bought, or in under 1 game of 100, so these figures say little about it. "
    "`balance price` finds the cost at which it is worth buying."
)
_MOST_CARD_PANELS = 6
_ENDS, _COURSE, _CARDS = "How games end", "How games unfold", "Cards"
_GUIDE = "Choosing an evening's game"
_LONG_KEY = "Nine games in ten are no longer than a long one."
_REACTION_IS_A_MODEL = (
    "Reaction time is a model: each move takes a random time around the player's mean. "
    "It was not measured on people."
)
# The reading decides who wins 1v3, so every table and plot names it.
_TEAM_TURNS = {
    "all-members": "With the ruling team-turns=all-members, every player has a turn each round.",
    "one-member": "With the ruling team-turns=one-member, each team has one turn a round, which "
    "its members take in rotation.",
}


@dataclass(frozen=True)
class GameKind:
    """All that a cell's scorecard depends on."""

    mode: str
    goal: str
    players: int
    # Whether they differ by more than luck and seat, so that each has a share to report.
    players_differ: bool
    teams: str = NONE
    team_turns: str = NONE
    characters_are_chosen: bool = False
    skills: bool = False
    partner: bool = False
    infection: bool = False

    @property
    def in_teams(self) -> bool:
        return self.teams not in (NONE, FREE_FOR_ALL)


@dataclass
class _Draft:
    figures: list[Figure] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    panels: list[Panel] = field(default_factory=list)
    charts: list[Chart] = field(default_factory=list)
    asides: list[Panel] = field(default_factory=list)
    guide: Panel | None = None
    caveat: str = ""
    glossary: dict[str, str] = field(default_factory=dict)

    def add(self, *more: Figure) -> tuple[str, ...]:
        self.figures += more
        return tuple(figure.column for figure in more)

    def series(self, columns: Iterable[str]) -> dict[str, str]:
        headings = {figure.column: figure.heading for figure in self.figures}
        return {column: headings[column].replace("\n", " ") for column in columns}


@cache
def scorecard_of(kind: GameKind) -> Scorecard:
    draft, mode = _Draft(), MODES[kind.mode]
    for add_part in _PARTS[kind.mode]:
        add_part(draft, kind)
    name = mode.title if kind.teams == NONE else f"{mode.title}, {kind.teams}"
    return Scorecard(
        question=f"{name}: {_QUESTIONS[kind.goal]}",
        figures=tuple(draft.figures),
        first_columns=_FIRST_COLUMNS,
        tables=tuple(draft.tables),
        panels=tuple(draft.panels),
        charts=tuple(draft.charts),
        asides=tuple(draft.asides),
        guide=draft.guide,
        extremes=("hardest", "easiest") if kind.goal == "clear" else None,
        caveat=draft.caveat,
        glossary=draft.glossary,
    )


def with_card_counts(
    scorecard: Scorecard,
    names: Mapping[str, str],
    cards: tuple[str, ...],
    sold: tuple[str, ...] = (),
) -> Scorecard:
    """With how often `cards` were bought and used. `names` has all that a run's rules change."""
    if not cards:
        return scorecard
    draft = _Draft()
    key = f"{_USE_KEY} changes.csv has every card." if len(names) > _MOST_CARD_PANELS else _USE_KEY
    for card in list(names)[:_MOST_CARD_PANELS]:
        if card in cards:
            columns = draft.add(*figures.card_counts(card, names[card]))
            draft.panels.append(Panel(f"{names[card]}, per game (observed)", columns, key))
    return replace(
        scorecard,
        figures=(*scorecard.figures, *draft.figures),
        tables=(*scorecard.tables, figures.changed_cards(cards)),
        panels=(*scorecard.panels, *draft.panels),
        if_absent={f"bought:{card}": _NEVER_BOUGHT.format(names[card]) for card in sold},
    )


def _basics(draft: _Draft, kind: GameKind) -> None:
    endings = _ENDINGS if MODES[kind.mode].has_boss else _BOSSLESS_ENDINGS
    draft.add(*length("rounds", endings), *figures.casualties(kind.players))
    draft.add(*map(ending_rate, endings))
    draft.add(*map(total, ("turns", "explores", "kills", "capped")))
    draft.tables += lengths("rounds", endings)


def _teams(draft: _Draft, kind: GameKind) -> None:
    teams = 2 if kind.in_teams else kind.players
    shares = draft.add(*(figures.share("team", team + 1) for team in range(teams)))
    (fair,) = draft.add(figures.fair_share(teams, "fair_team_share"))
    draft.add(*(figures.score("team", team + 1) for team in range(teams)))
    draft.tables.append(figures.places("team", teams, figures.row_score("team")))
    if kind.in_teams:
        draft.caveat = _TEAM_TURNS.get(kind.team_turns, "")
        who = "is player 1 alone" if kind.teams == "1v3" else "is players 1 and 3"
        draft.panels.append(Panel("Team win shares (%)", shares, f"Team 1 {who}.", fair))
        title = "Win share by team"
        draft.charts.append(Chart("teams", "dots", title, draft.series(shares), fair=fair))


def _shares(draft: _Draft, kind: GameKind) -> None:
    players, has_decks = kind.players, MODES[kind.mode].has_decks
    # The Speed Mini-Game takes points away for reloading.
    signed = not has_decks
    (fair,) = draft.add(figures.fair_share(players))
    first = draft.add(figures.share("player", 1))
    seats = draft.add(*(figures.share("seat", seat + 1) for seat in range(players)))
    winning = replace(figures.WINNING_SCORE, may_be_negative=signed)
    draft.add(winning, figures.score("player", 1, signed))
    draft.tables.append(figures.places("seat", players))
    # In teams a player's share says no more than the team's.
    differ = kind.players_differ and not kind.in_teams
    if differ:
        draft.tables.append(figures.places("player", players, figures.row_score("player", signed)))
    if has_decks:
        draft.tables.append(figures.by_holder("character", players))
    draft.glossary["Goal"] = (
        "Under clear, the bots work together to bring the boss down in time. Under compete, each "
        "plays to win, and its win share counts a tie as part of a win."
    )
    if kind.goal != "compete":
        return
    key = f"{_SHARE_KEY} A team's win is split among its members." if kind.in_teams else _SHARE_KEY
    draft.panels.append(Panel("Win shares (%)", first + seats if differ else seats, key, fair))
    if differ:
        title = "Player 1's win share"
        draft.charts.append(Chart("player-1", "dots", title, draft.series(first), fair=fair))
    draft.charts.append(Chart("seats", "dots", "Win share by seat", draft.series(seats), fair=fair))
    if kind.characters_are_chosen:
        # The weakest are seldom kept, so these shares cannot say whether the characters are fair.
        draft.charts.append(_ranking("characters", "Win share by character kept (observed)"))
    else:
        characters = _ranking("characters", "Win share by character (observed)")
        draft.charts.append(replace(characters, noun="character"))


def _ranking(table: str, title: str) -> Chart:
    return Chart(table, "ranking", title, {"share": "win share"}, table, "fair_share")


def _endings(endings: tuple[str, ...], **names: str) -> Chart:
    series = {f"{ending}_rate": (_ENDING_NAMES | names)[ending] for ending in endings}
    return Chart("endings", "stacked", "How games ended (%)", series, topic=_ENDS)


def _boss(draft: _Draft, kind: GameKind) -> None:
    columns: tuple[str, ...] = (
        "win_rate",
        *draft.add(figures.BOSS_FELL),
        "median_rounds",
        "falls_per_player",
        "eliminations_per_player",
    )
    key = (
        "win: the boss fell within the clock; boss fell: at any time; "
        "falls and out (eliminations): per player."
    )
    if kind.goal == "compete":
        columns += draft.add(*figures.STALLING)[:1]
        key += " stalled: someone held back from the boss, as its death would lose them the game."
    draft.panels.append(Panel("Outcomes", columns, key))
    fell = {"win_rate": "within the clock (win)", "boss_fell_rate": "at any time"}
    wipe = "all turned or out" if kind.mode == OUTBREAK else "wipe"
    draft.charts += [
        Chart("win-rate", "dots", "How often the boss fell", fell),
        _endings(_BOSS_ENDINGS, wipe=wipe),
        Chart(
            "boss-by-round",
            "by_round",
            "Games in which the boss has fallen, by round",
            {"games": "games"},
            "lengths",
            unit="rounds",
            only={"ending": ("win", "late")},
            topic=_ENDS,
        ),
    ]
    draft.glossary["Win rate and the clock"] = (
        "A win means that the boss fell within the clock. The clock is this tool's measure and no "
        "rule of the game: play goes on past it, to the natural end."
    )


def _mercenary(draft: _Draft, kind: GameKind) -> None:
    scores = ["winning_score"]
    if kind.in_teams or kind.players_differ:
        scores += ["team_1_score", "team_2_score"]
    combos = draft.add(*figures.COMBOS)
    key = (
        "combo length: Infected in a scored combo; combos: of all teams in a game; "
        "out (eliminations): per player."
    )
    columns = (*scores, *combos, "mean_rounds", "eliminations_per_player")
    draft.panels.append(Panel("Scores and combos", columns, key))
    draft.tables.append(histogram("combos", "combo_length", "length", "combos"))
    draft.charts += [
        Chart("scores", "dots", "Mean scores", draft.series(scores), unit="decorations"),
        Chart(
            "combos",
            "histogram",
            "Infected in a scored combo",
            {"combos": "combos"},
            "combos",
            unit="length",
        ),
        _endings(_BOSSLESS_ENDINGS, last_standing="last team standing"),
    ]
    draft.glossary["Mercenary Mode's clock"] = (
        "The rounds that a game starts with. Time Bonuses and Melee add to them, and a game ends "
        "sooner when one team is left."
    )


def _lengths(unit: str) -> Chart:
    title, series = "How long games took", {"games": "games"}
    return Chart("lengths", "histogram", title, series, "lengths", unit=unit, topic=_ENDS)


def _versus(draft: _Draft, kind: GameKind) -> None:
    attacks = draft.add(figures.attacks(kind.players))
    columns = ("median_rounds", "mean_rounds", "falls_per_player", *attacks)
    draft.panels.append(Panel("Outcomes", columns, "falls and attacks: per player."))
    draft.charts += [_lengths("rounds"), _endings(_BOSSLESS_ENDINGS, decided="third decoration")]


def _infection(draft: _Draft, kind: GameKind) -> None:
    if not kind.infection:
        return
    turned, when, won = draft.add(*figures.turning(kind.players))
    key = "turned: players who reached the Infection limit; in round: on average"
    if kind.mode == OUTBREAK:
        draft.add(figures.attacks(kind.players))
        key += "; then won: their win share."
        draft.panels.append(Panel("Infection", (turned, when, won), key))
        series = {turned: "players who turned", won: "their win share"}
    else:
        draft.panels.append(Panel("Infection", (turned, when), f"{key}. Here they are then out."))
        series = {turned: "players who turned"}
    draft.tables.append(histogram("turnings", "turned_round", "round", "turned"))
    draft.charts += [
        Chart("turned", "dots", "How often players turned", series),
        Chart(
            "turned-by-round",
            "histogram",
            "When players turned",
            {"turned": "players who turned"},
            "turnings",
            unit="round",
        ),
    ]


def _partners(draft: _Draft, kind: GameKind) -> None:
    if kind.partner:
        lost = draft.add(figures.partners_lost(kind.players))
        draft.panels.append(Panel("Partners", lost, "partner lost: players who ended alone."))


def _skills(draft: _Draft, kind: GameKind) -> None:
    if not kind.skills:
        return
    draft.tables.append(figures.by_holder("skill", kind.players, figures.TRAINED))
    title, series = "How often a kept Skill was activated", {"trained_rate": "activated"}
    charts = [Chart("skills-trained", "ranking", title, series, "skills")]
    if kind.goal == "compete":
        title = "Win share of those who kept each Skill (observed, not its worth)"
        charts.insert(0, _ranking("skills", title))
    draft.charts += [replace(charts[0], headline=True), *charts[1:]]


def _course(draft: _Draft, kind: GameKind) -> None:
    median = next(figure for figure in draft.figures if figure.column == "median_rounds")
    typical = (median.column, *draft.add(figures.long_game(median, "rounds")))
    key, margin = _LONG_KEY, _lead(draft, kind)
    if margin:
        key += " The winning margin is in decorations, over the best rival."
    # In Versus Mode a fall costs no maximum health, so nobody is ever out.
    out = draft.add(*figures.FIRST_OUT) if kind.mode != VERSUS else ()
    if out:
        key += " Out is for good, and its round is given where that happened often enough."
    draft.guide = Panel(_GUIDE, (*typical, *margin, *out), key)
    draft.tables.append(figures.by_round(kind.players))
    title = "Per player, in the games still being played (observed)"
    series = {"gold": "gold made", "damage": "damage dealt", "health": "health left"}
    draft.charts.append(
        Chart("rounds", "trend", title, series, "rounds", unit="round", topic=_COURSE)
    )


def _lead(draft: _Draft, kind: GameKind) -> tuple[str, ...]:
    """Figures on who leads. It returns the winning margin's column, which a lone player lacks."""
    if kind.players == 1:
        return ()
    columns = draft.add(figures.LEAD_CHANGES, figures.HALFWAY_LEADER, figures.WINNING_MARGIN)
    key = (
        "All observed. The leader has the most decorations at the end of a round. Games that were "
        "level at halfway are left out of the halfway figure."
    )
    if kind.goal == "clear":
        key += " These bots play together, and not for the lead."
    draft.asides.append(Panel(_COURSE, columns, key))
    title = "How often the halfway leader wins (observed)"
    series = {figures.HALFWAY_LEADER.column: "win share"}
    draft.charts.append(Chart("halfway-leader", "dots", title, series, topic=_COURSE))
    return (figures.WINNING_MARGIN.column,)


def _cards(draft: _Draft, kind: GameKind) -> None:
    has_boss = MODES[kind.mode].has_boss
    draft.add(*[figures.BOSS_READY] * has_boss)
    draft.tables += [
        figures.by_card("purchases", "bought", "copies", *[figures.COPIES_PER_WIN] * has_boss),
        figures.by_card("falls", "felled_by", "falls"),
    ]
    bought = "The cards that bots bought most (observed, not their worth)"
    felled = "The cards that felled the most characters (observed)"
    draft.charts += [
        Chart("purchases", "top", bought, {"copies": "copies"}, "purchases", topic=_CARDS),
        Chart("falls", "top", felled, {"falls": "falls"}, "falls", topic=_CARDS),
    ]


def _speed(draft: _Draft, kind: GameKind) -> None:
    draft.caveat = _REACTION_IS_A_MODEL
    draft.add(*map(ending_rate, _SPEED_ENDINGS))
    draft.add(*map(total, ("turns", "kills", "capped", "mulligans")))
    _shares(draft, kind)
    scores = ("player_1_score", *draft.add(figures.score("player", 2, may_be_negative=True)))
    mean, median = length("seconds", _SPEED_ENDINGS)
    seconds, *typical = draft.add(mean, median, figures.long_game(median, "seconds"))
    draft.guide = Panel(_GUIDE, tuple(typical), _LONG_KEY)
    reloads = draft.add(figures.reloads(kind.players))
    columns = (*scores, "winning_score", seconds, *reloads)
    draft.panels.append(Panel("Scores", columns, "reloads: Reload Counters per player."))
    draft.tables += lengths("seconds", _SPEED_ENDINGS)
    draft.charts += [
        Chart("scores", "dots", "Mean scores", draft.series(scores), unit="decorations"),
        _lengths("seconds"),
    ]


_WITH_DECKS = (_infection, _partners, _skills, _course, _cards)
# The parts of each mode's scorecard, in the order of their columns.
_PARTS = {
    STORY: (_basics, _shares, _boss, *_WITH_DECKS),
    OUTBREAK: (_basics, _shares, _boss, *_WITH_DECKS),
    MERCENARY: (_basics, _teams, _shares, _mercenary, *_WITH_DECKS),
    VERSUS: (_basics, _shares, _versus, *_WITH_DECKS),
    SPEED: (_speed,),
}
