"""The options of every command that plays games: how many, on which workers, and into where."""

import os
import re
from collections.abc import Collection, Mapping
from inspect import Parameter
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, PlainValidator, PrivateAttr

from balance.inputs.axes import Names
from balance.inputs.errors import InputError
from balance.inputs.inline import as_json
from balance.inputs.options import (
    Options,
    PathOption,
    Switch,
    flag,
    from_flags,
    from_study,
    one,
    study_text,
    switch,
)
from balance.inputs.shell import command_of
from balance.inputs.values import path_of, positive_number, texts, whole_number

THREADS, PROCESSES, DASK = "threads", "processes", "dask"
# These change how a run is made or shown, and never its figures.
INCIDENTAL = (
    "workers", "backend", "scheduler", "log_file", "out", "format", "no_report", "open", "quiet",
)  # fmt: skip
# A study file may be a stranger's, and must not choose what is connected to or written over.
_FLAGS_ONLY = ("scheduler", "log_file", "resume", "dry_run")
# A dict stands for a file in these.
_FILES = ("rules", "bot", "opponent", "seat")
_ADDRESS = re.compile(r"((tcp|tls)://)?([\w.-]+|\[[\da-fA-F:.]+\]):\d{1,5}")


def _one_of(what: str, *values: str) -> PlainValidator:
    return PlainValidator(lambda value: Names.of(what, values).find(str(value)))


def _address(value: Any) -> str:
    if not _ADDRESS.fullmatch(text := str(value).strip()):
        raise InputError(f"{value!r} won't do. Give a host and a port, such as tcp://HOST:8786.")
    return text


def _log_file(value: Any) -> Path:
    path = path_of(value)
    if os.path.isdir(path) or not os.path.isdir(path.parent):
        raise InputError(f"{path} won't do. Name a file, in a folder that exists.")
    return path


Games = Annotated[int, PlainValidator(whole_number(1, 10**12))]


class RunOptions(Options):
    """A command's subclass gives its name, and has the text of its `--help` as its docstring."""

    command: ClassVar[str]
    # Whether a Python function may be a bot.
    takes_own_bots: ClassVar[bool] = False

    study: PathOption = Field(
        default=None,
        kw_only=False,
        description="Saved options, which flags override.",
        json_schema_extra={"metavar": "STUDY.toml"},
    )
    games: Games = one(
        "N", "Games in each cell. Default: 10,000; with --precision, a cap of 1,000,000.", 10_000
    )
    precision: Annotated[float | None, PlainValidator(positive_number(is_fraction=True))] = one(
        "WIDTH", "Play until each interval is within this, such as 0.005."
    )
    seed: Annotated[int, PlainValidator(whole_number(0, 2**63 - 1))] = one(
        "N", "The same seed gives the same games. Default: 1.", 1
    )
    workers: Annotated[int | None, PlainValidator(whole_number(1, 4096))] = one(
        "N", "The most cores to use. Default: all."
    )
    backend: Annotated[str | None, _one_of("backend", THREADS, PROCESSES, DASK)] = one(
        "NAME", "Play on threads, processes or dask. Default: threads."
    )
    scheduler: Annotated[str | None, PlainValidator(_address)] = one(
        "ADDRESS", "An existing Dask cluster's. Default: start one on this machine."
    )
    log_file: Annotated[str | Path | None, PlainValidator(_log_file)] = one(
        "FILE", "Add the workers' logs to this file."
    )
    out: PathOption = one("DIR", "A new or empty folder. Default: a new one under reports/.")
    format: Annotated[str, _one_of("format", "table", "csv", "json")] = one(
        "NAME", "Print table, csv or json. Default: table.", "table"
    )
    no_report: Switch = switch("Skip the plots and report.html.")
    open: Switch = switch("Open report.html in the browser.")
    quiet: Switch = switch("Show no progress.")
    dry_run: Switch = switch("Show the cells, games and time, and play nothing.")

    _study_text: str = PrivateAttr(default="")

    @classmethod
    def arguments(cls) -> list[str]:
        """The fields that are given by their place, and not by a flag."""
        return [name for name, field in cls.model_fields.items() if field.kw_only is False]

    @classmethod
    def parameters(cls) -> list[Parameter]:
        """Of the command's function: its arguments, and then the options that it takes."""
        kinds: dict[str, Any] = dict.fromkeys(cls.arguments(), Parameter.POSITIONAL_OR_KEYWORD)
        return [
            Parameter(
                name,
                kinds.get(name, Parameter.KEYWORD_ONLY),
                default=Parameter.empty if cls.model_fields[name].is_required() else None,
            )
            for name in dict.fromkeys([*kinds, *cls.model_fields])
            if name not in cls.refuses.names
        ]

    @classmethod
    def parse(cls, flags: Mapping[str, Any]) -> Self:
        """The flags, laid over the keys of the study file that they name."""
        given, text = from_flags(flags, cls.model_fields), ""
        if study := next((path_of(each.value) for each in given if each.name == "study"), None):
            keys = [name for name in cls.model_fields if name not in cls.arguments()]
            given, text = [*from_study(study, keys, _FLAGS_ONLY), *given], study_text(study)
        options = cls.of(given)
        options._study_text = text
        if options.no_report and options.open:
            raise InputError(
                f"{options.origin('open')}: there is no page to open with "
                f"{options.origin('no_report')}. Remove one of the two."
            )
        if options.own_bots and not cls.takes_own_bots:
            raise InputError(
                f"{options.origin(options.own_bots[0])}: a Python function can play in sweep, "
                f"compare and ladder, but not in {cls.command}. Give a bot's name or a strategy."
            )
        return options

    @property
    def own_bots(self) -> list[str]:
        """The options that hold a Python function."""
        return [name for name in _FILES if name in self and _has_function(getattr(self, name))]

    @property
    def study_text(self) -> str:
        return self._study_text

    @property
    def out_path(self) -> Path | None:
        return Path(self.out) if self.out else None

    @property
    def command_line(self) -> str:
        """With the study file, it repeats the run."""
        arguments = [getattr(self, name) for name in self.arguments()]
        words = [
            "balance",
            self.command,
            *(",".join(texts(each)) for each in arguments if each is not None),
        ]
        for given in self.typed():
            if given.name in (*INCIDENTAL, *_FLAGS_ONLY, *self.arguments()):
                continue
            if not self._is_switch(given.name):
                typed = _as_typed(given.value, given.name in _FILES)
                words += [word for text in typed for word in (flag(given.name), text)]
            elif given.value:
                words.append(flag(given.name))
        return command_of(words)

    @classmethod
    def _is_switch(cls, name: str) -> bool:
        field = cls.model_fields[name]
        return field.annotation is bool and field.description is not None


def _has_function(value: Any) -> bool:
    items = value.values() if isinstance(value, Mapping) else value
    is_many = isinstance(value, Collection) and not isinstance(value, str)
    return callable(value) or (is_many and any(map(_has_function, items)))


def _as_typed(value: Any, for_a_file: bool) -> list[str]:
    if isinstance(value, Mapping) and for_a_file:
        return [as_json(value)]
    if isinstance(value, Mapping):
        return [f"{key}={', '.join(texts(values))}" for key, values in value.items()]
    if isinstance(value, list | tuple):
        return [text for item in value for text in _as_typed(item, for_a_file)]
    return list(texts(value))
