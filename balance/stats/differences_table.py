"""The table of an experiment's differences, with their verdicts."""

import numpy as np
import pandas as pd

from balance.core.experiment import Experiment
from balance.core.record import Record
from balance.stats.differences import measure_contrasts
from balance.stats.verdicts import holm, looks_allowed, verdict

_COLUMNS = (
    "figure", "games", "searches", "level", "baseline_level", "difference", "difference_low",
    "difference_high", "p_holm", "verdict",
)  # fmt: skip


def label_columns(experiment: Experiment) -> list[str]:
    """The columns of `differences_table` that say what each row compares."""
    return list(dict.fromkeys(key for each in experiment.contrasts for key in each.labels))


def differences_table(record: Record, experiment: Experiment) -> pd.DataFrame:
    """A row for each contrast, indexed by its place in the experiment."""
    measured = list(measure_contrasts(record, experiment))
    adjusted = holm([float(np.nan_to_num(each.difference.p, nan=1.0)) for each in measured])
    blank_labels = dict.fromkeys(label_columns(experiment), "")
    looks = looks_allowed(experiment.searches)
    rows = [
        {
            **blank_labels,
            **each.contrast.labels,
            "figure": each.contrast.figure,
            "games": each.games * experiment.searches * each.contrast.pooled,
            "searches": experiment.searches if experiment.searches > 1 else 0,
            "level": each.level,
            "baseline_level": each.baseline_level,
            **each.estimate.columns("difference"),
            "p_holm": round(p, 6),
            "verdict": verdict(each.estimate, p, experiment.margin, looks),
        }
        for each, p in zip(measured, adjusted, strict=True)
    ]
    places = {id(contrast): place for place, contrast in enumerate(experiment.contrasts)}
    index = [places[id(each.contrast)] for each in measured]
    return pd.DataFrame(rows, index=index, columns=[*blank_labels, *_COLUMNS])
