import io
import subprocess
import sys

import matplotlib.image
import pandas as pd
import pytest

from balance.report import charts
from balance.report.findings import Plot
from tests.coin_game import play_coins
from tests.runs.commands import ENVIRONMENT


def _drawn(title, caption):
    axes = charts.histogram(pd.Series({1: 3, 2: 5}), "rounds", "of all games")
    (image,) = charts.to_images(lambda: [Plot("rounds", title, axes, caption)])
    texts = axes.figure.get_suptitle(), axes.figure.get_supxlabel()
    return matplotlib.image.imread(io.BytesIO(image.png)), *texts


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


_MATPLOTLIBRC = """
text.usetex: True
axes.formatter.use_mathtext: True
axes.formatter.limits: -1, 1
axes.facecolor: black
figure.autolayout: True
font.family: serif
image.origin: lower
lines.linewidth: 9
savefig.bbox: tight
savefig.transparent: True
"""


def test_a_users_matplotlibrc_changes_no_plot(tmp_path):
    run = play_coins(tmp_path / "run", draw=True, place=["home", "away"], odds=[20, 50], games=50)
    usual = {path: path.read_bytes() for path in run.folder.glob("*.png")}
    for path in usual:
        path.unlink()
    (tmp_path / "matplotlibrc").write_text(_MATPLOTLIBRC)
    script = (
        "import balance, matplotlib; balance.render('run')\n"
        "assert matplotlib.rcParams['text.usetex']"
    )
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=ENVIRONMENT, check=True)
    assert usual and {path: path.read_bytes() for path in usual} == usual
