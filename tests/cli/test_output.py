"""Printing a table."""

import pandas as pd

from balance.cli.output import print_frame


def test_a_missing_text_is_printed_as_an_empty_cell(capsys):
    print_frame(pd.DataFrame({"name": ["Hunk", "Jill"], "note": ["promo", None]}), "table")
    assert [line.split() for line in capsys.readouterr().out.splitlines()][-2:] == [
        ["Hunk", "promo"],
        ["Jill"],
    ]
