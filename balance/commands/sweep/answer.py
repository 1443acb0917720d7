"""What a sweep's ranking says: its headline, why the ends are where they are, and for whom."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from balance.commands.sweep.ranking import DIFFICULTY, Ranking, overlap
from balance.core.cells import NONE, count_in
from balance.core.scorecard import DEFAULT_MARGIN, GAMES
from balance.inputs.names import listed
from balance.report import formatting
from balance.report.formatting import capital, short_list
from balance.stats.figures import PlayedCell
from balance.stats.intervals import Estimate
from balance.stats.verdicts import DIFFERENT, EQUIVALENT, verdicts

_READY, _FELL, _IN_WINS = "boss_ready_round", "boss_fell_rate", "copies_per_win"
_CARDS_NAMED, _FELLERS_NAMED = 3, 2
# For each game. Fewer falls than this explain nothing.
_FEW_FALLS = 0.01
# What fewer winners bought is chance.
_FEW_WINS = 30
_BOT = "bot"


def headline(ranking: Ranking) -> tuple[str, float]:
    """And how striking it is, to choose among a run's sections."""
    section, rows = ranking.section, ranking.rows
    if section.panels[0].fair:
        return _fairness(ranking)
    on = f"on {ranking.where[DIFFICULTY]}, " if DIFFICULTY in ranking.where else ""
    figure, words = ranking.measure.figure, section.scorecards[0].extremes
    if len(rows) == 1:
        level = formatting.rounded(figure, ranking.estimate(0).value)
        featured = rows[section.legend.featured].iloc[0] if section.legend.featured else NONE
        game = "" if featured == NONE else f" of {featured}"
        if figure.column == "win_rate":
            return capital(f"{on}the bots win {level} of their games{game}."), 0
        return capital(f"{on}{formatting.subject(figure)} is {level}."), 0
    noun = section.noun(ranking.axis)
    if overlap(ranking.estimate(0), ranking.estimate(-1)):
        how = "is clearly harder than" if words else "clearly differs from"
        return capital(f"{on}no {noun} {how} another."), 0
    size = abs(ranking.estimate(0).value - ranking.estimate(-1).value) * figure.percent
    if words and not ranking.is_ordered and len(rows) > 2:
        hardest, easiest = (_and_level(ranking, place) for place in (-1, 0))
        verb, noun = ("are", _plural(noun)) if ranking.level_with(-1) else ("is", noun)
        return capital(
            f"{on}{hardest} {verb} the {words[0]} {noun}, and {easiest} the {words[1]}."
        ), size
    high, low = (section.phrase(ranking.axis, ranking.name(place)) for place in (0, -1))
    if words and (ranking.measure.reason or not ranking.is_ordered):
        if len(rows) == 2:
            return capital(f"{on}the game is harder with {low} than with {high}."), size
        return capital(f"{on}the game is {words[0]} with {low}, and {words[1]} with {high}."), size
    most, least = (formatting.rounded(figure, ranking.estimate(place).value) for place in (0, -1))
    text = f"{formatting.subject(figure)} goes from {most} with {high} to {least} with {low}"
    return capital(f"{on}{text}."), size


def _and_level(ranking: Ranking, place: int) -> str:
    others = ranking.level_with(place)
    return listed(
        [ranking.name(place), *(others if len(others) < 2 else [f"{len(others)} more"])], "and"
    )


def _plural(noun: str) -> str:
    if " of " in noun:
        return noun.replace(" of ", "s of ", 1)
    return f"{noun[:-1]}ies" if noun.endswith("y") else f"{noun}s"


def _fairness(ranking: Ranking) -> tuple[str, float]:
    section, panel = ranking.section, ranking.section.panels[0]
    shares = [
        (row, section.figures[column], Estimate.from_row(row, column).minus(row[panel.fair]))
        for row in ranking.rows.to_dict("records")
        for column in panel.columns
        if pd.notna(row[column])
    ]
    judged = verdicts([edge for *_, edge in shares])
    unfair = [share for share, verdict in zip(shares, judged, strict=True) if verdict == DIFFERENT]
    if not unfair:
        place = holders([figure.column for _, figure, _ in shares])
        if set(judged) == {EQUIVALENT}:
            return (
                f"Every {place} wins within {formatting.points(DEFAULT_MARGIN)} of its fair share.",
                0,
            )
        return f"No {place} clearly wins more than its fair share.", 0
    # Of two equal and opposite edges, the winner's is the news.
    row, figure, edge = max(unfair, key=lambda each: (round(abs(each[2].value), 9), each[2].value))
    where = f"with {section.phrase(ranking.axis, row[ranking.axis])}, " if ranking.axis else ""
    who = formatting.subject(figure).removesuffix("'s win share").removeprefix("the ")
    level, fair = (formatting.rounded(figure, row[c]) for c in (figure.column, panel.fair))
    text = f"{where}{who} wins {level} of the games, where {fair} would be fair."
    text += f" {panel.key}" if holders([figure.column]) == "team" else ""
    return capital(text), abs(edge.value)


def holders(columns: list[str]) -> str:
    """Whose shares these are, as in "player or seat"."""
    return listed(list(dict.fromkeys(column.partition("_")[0] for column in columns)), "or")


def findings(ranking: Ranking, whole: pd.DataFrame) -> Iterator[str]:
    """For a ranking by difficulty. `whole` has all the cells of its section."""
    if ranking.section.panels[0].fair or not ranking.section.scorecards[0].extremes:
        return
    if len(ranking.rows) == 1:
        yield f"{capital(formatting.subject(ranking.measure.figure))} is {ranking.amount(0)}."
        yield from filter(None, [capital(_why(ranking, 0))])
        return
    if overlap(ranking.estimate(0), ranking.estimate(-1)):
        span = f"from {ranking.amount(-1)} to {ranking.amount(0)}"
        title = formatting.title(ranking.measure.figure)
        yield ". ".join(filter(None, [ranking.measure.reason, f"{title}: {span}."]))
        return
    yield _ends(ranking)
    reasons = [f"In {ranking.name(p)}, {why}" for p in (-1, 0) if (why := _why(ranking, p))]
    if ranking.axis != ranking.section.legend.featured:
        phrases = {p: ranking.section.phrase(ranking.axis, ranking.name(p)) for p in (-1, 0)}
        reasons = [
            f"With {text}, {why}" for p, text in phrases.items() if (why := _why(ranking, p))
        ]
    yield from filter(None, [" ".join(reasons), _for_other_players(ranking, whole)])


def _ends(ranking: Ranking) -> str:
    measure, words = ranking.measure, ranking.section.scorecards[0].extremes or ("", "")
    sentences = [f"{measure.reason}."] if measure.reason else []
    for place, word in zip((-1, 0), words, strict=True):
        name = ranking.name(place)
        subject = "" if measure.reason else f"a {formatting.title(measure.figure).lower()} of "
        text = f"{name} comes out {word}"
        if ranking.axis != ranking.section.legend.featured:
            text = f"The game is {word} with {ranking.section.phrase(ranking.axis, name)}"
        text += f", at {subject}{ranking.amount(place)}"
        if others := ranking.level_with(place):
            text += f", too close to call against {short_list(others)}"
        sentences.append(f"{capital(text)}.")
    return " ".join(sentences)


def _why(ranking: Ranking, place: int) -> str:
    """All observed, so it shows what goes with the ranking, and not what causes it."""
    section, row = ranking.section, ranking.rows.iloc[place].to_dict()

    def rows_of(table: str, column: str) -> list[dict[Any, Any]]:
        rows = section.table(table)
        if rows is None or column not in rows:
            return []
        rows = rows[(rows["cell"] == row["cell"]) & (rows[column] > 0)]
        return list(rows.sort_values(column, ascending=False, kind="stable").to_dict("records"))

    parts = []
    won = row.get("win_rate", 0) * row["games"] >= _FEW_WINS and rows_of("purchases", _IN_WINS)
    column, who = (_IN_WINS, "winning tables") if won else ("copies_per_game", "tables")
    if bought := rows_of("purchases", column)[:_CARDS_NAMED]:
        cards = [f"{each['name']} ({each[column]:.1f})" for each in bought]
        parts.append(f"{who} buy most copies of {listed(cards, 'and')}")
    if row.get(_FELL, 1) < 0.5:
        # The round below would then be that of a lucky few.
        fell = formatting.with_interval(section.figures[_FELL], Estimate.from_row(row, _FELL))
        parts.append(f"the boss falls in only {fell} of the games")
    elif pd.notna(row.get(_READY)):
        ready = formatting.with_interval(section.figures[_READY], Estimate.from_row(row, _READY))
        parts.append(f"a hand can first kill the boss in round {ready}")
    falls = rows_of("falls", "falls_per_game")
    if (total := sum(each["falls_per_game"] for each in falls)) >= _FEW_FALLS:
        names = [f"{f['name']} ({f['falls_per_game'] / total:.0%})" for f in falls[:_FELLERS_NAMED]]
        parts.append(f"the {total:.2f} falls a game come most often from {listed(names, 'and')}")
    elif section.table("falls") is not None or _READY in row:
        parts.append("players hardly ever fall")
    return f"{'; '.join(parts)}." if parts else ""


def _for_other_players(ranking: Ranking, whole: pd.DataFrame) -> str:
    section, told = ranking.section, []
    if ranking.axis != section.legend.featured or _BOT not in whole:
        return ""
    for bot, rates in _other_players(ranking, whole).items():
        order = sorted(rates, key=lambda name: rates[name].value)
        first, last = rates[order[0]], rates[order[-1]]
        if overlap(first, last):
            level = formatting.rounded(section.lead, last.value)
            told.append(f"{bot} it can't be told: they win about {level} everywhere")
            continue
        hardest, easiest = ranking.name(-1), ranking.name(0)
        holds = overlap(first, rates[hardest]) and overlap(last, rates[easiest])
        ends = (hardest, easiest) if holds else (order[0], order[-1])
        low, high = (formatting.with_interval(section.lead, rates[name]) for name in ends)
        told.append(
            f"{bot} {'both ends hold' if holds else 'the ranking differs'}: they win least "
            f"in {ends[0]}, {low}, and most in {ends[1]}, {high}"
        )
    if told:
        return " ".join(f"For {text}." for text in told)
    return "This run can't say whether that holds for players of another skill."


def _other_players(ranking: Ranking, whole: pd.DataFrame) -> dict[str, dict[str, Estimate]]:
    """By bot, the leading figure of each ranked set-up: from the run's cells, or its guides."""
    section, axis, found = ranking.section, ranking.axis, dict[str, dict[str, Estimate]]()
    names, record = (
        dict(zip(ranking.rows["cell"], ranking.rows[axis], strict=True)),
        section.run.record,
    )
    for guide in record.guides:
        for bot, counts in guide.weaker.items() if guide.cell in names else ():
            if count_in(counts, GAMES):
                played = PlayedCell(guide.cell, record.cells[guide.cell], counts)
                rate = Estimate(*played.columns([section.lead]).values())
                found.setdefault(f"weaker players (the {bot} bot)", {})[names[guide.cell]] = rate
    for row in whole.to_dict("records") if _BOT in ranking.where else ():
        differing = {name for name, value in ranking.where.items() if row[name] != value}
        if differing == {_BOT}:
            rate = Estimate.from_row(row, section.lead.column)
            found.setdefault(f"{row[_BOT]} bots", {})[row[axis]] = rate
    return {bot: rates for bot, rates in found.items() if rates.keys() == set(names.values())}
