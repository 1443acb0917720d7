import io

import matplotlib.image
import pandas as pd
import pytest

from balance.report import charts


def _drawn(title, caption):
    with charts.house_style():
        axes = charts.histogram(pd.Series({1: 3, 2: 5}), "rounds", "of all games")
        png = charts.to_png(axes, title, caption)
    texts = axes.figure.get_suptitle(), axes.figure.get_supxlabel()
    return matplotlib.image.imread(io.BytesIO(png)), *texts


@pytest.mark.parametrize("word", ["ill", "WWW", "$5"])
def test_a_long_title_and_caption_wrap_inside_the_picture(word):
    title, caption = " ".join([word] * 60), " ".join([word] * 200)
    pixels, *wrapped = _drawn(title, caption)
    assert [text.replace("\n", " ") for text in wrapped] == [title, caption]
    inked = (pixels < 1).any(axis=2)
    assert not inked[:, -1].any()
    # The first line of the title and the last two of the caption use the room that there is.
    assert inked[:30, -120:].any()
    assert inked[-45:, -120:].any()


def test_given_line_breaks_and_a_word_wider_than_the_picture_stay():
    wide = "W" * 200
    assert _drawn("one\n\ntwo", f"a {wide} b")[1:] == ("one\n\ntwo", f"a\n{wide}\nb")


def test_a_users_own_layout_setting_changes_no_plot():
    usual = _drawn("A title", "A caption")[0]
    with matplotlib.rc_context({"figure.autolayout": True}):
        assert (_drawn("A title", "A caption")[0] == usual).all()
