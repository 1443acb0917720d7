"""An experiment's table: a row for each contrast, with its verdict."""

import numpy as np
import pandas as pd

from balance.core.experiment import Experiment
from balance.core.record import Record
from balance.stats.contrasts import measure
from balance.stats.verdicts import holm, looks_with, verdict

_FIGURES = (
    "figure", "games", "searches", "level", "baseline_level", "difference", "difference_low",
    "difference_high", "p_holm", "verdict",
)  # fmt: skip


def labels_of(experiment: Experiment) -> list[str]:
    return list(dict.fromkeys(key for each in experiment.contrasts for key in each.labels))


def differences_table(record: Record, experiment: Experiment) -> pd.DataFrame:
    """It is indexed by the contrasts' places in the experiment."""
    measured = list(measure(record, experiment))
    adjusted = holm([float(np.nan_to_num(each.difference.p, nan=1.0)) for each in measured])
    blank = dict.fromkeys(labels_of(experiment), "")
    rows = [
        {
            **blank,
            **each.contrast.labels,
            "figure": each.contrast.figure,
            "games": each.games * experiment.searches,
            "searches": experiment.searches * (experiment.searches > 1),
            "level": each.level,
            "baseline_level": each.baseline_level,
            **each.estimate.columns("difference"),
            "p_holm": round(p, 6),
            "verdict": verdict(
                each.estimate, p, experiment.margin, looks_with(experiment.searches)
            ),
        }
        for each, p in zip(measured, adjusted, strict=True)
    ]
    places = {id(contrast): place for place, contrast in enumerate(experiment.contrasts)}
    index = [places[id(each.contrast)] for each in measured]
    return pd.DataFrame(rows, index=index, columns=[*blank, *_FIGURES])
