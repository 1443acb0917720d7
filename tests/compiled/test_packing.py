"""Packing keeps what is in use of a record, and nothing else."""

from typing import Annotated

import numpy as np

from balance.compiled.packing import pack, unpack
from balance.compiled.records import new_record


class Pile:
    count: int
    cards: Annotated[list[int], np.int16, 100, "count"]


class Board:
    piles: Annotated[list[Pile], Pile, 2]
    turn: int


class Table(Board):
    guests: int


class Room:
    number: int
    table: Table


def table_with(cards, turn, guests):
    table = new_record(Room).table
    table.piles[1].cards[:] = 9
    table.piles[1].count, table.piles[1].cards[: len(cards)] = len(cards), cards
    table.turn, table.guests = turn, guests
    return table


def test_only_the_elements_in_use_are_packed():
    assert len(pack(table_with([1, 2, 3], 5, 6), Board)) == 3 * 8 + 3 * 2


def test_unpacking_restores_the_fields_of_the_layout_and_no_others():
    target = table_with([7], 1, 2)
    unpack(pack(table_with([1, 2, 3], 5, 6), Board), target, Board)
    pile = target.piles[1]
    assert (pile.cards[: pile.count].tolist(), target.turn, target.guests) == ([1, 2, 3], 5, 2)
