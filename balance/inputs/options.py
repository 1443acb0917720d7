"""A command's options: a study file's keys, with the flags laid over them.

Each option is a field of a model. The command line, the Python functions and study files all take
their options from those fields.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, ClassVar, NamedTuple, Self, TypeVar

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    PlainValidator,
    PrivateAttr,
    SkipValidation,
    ValidationError,
)

from balance.inputs import toml_file
from balance.inputs.errors import InputError, advice_on, blame, first_fault
from balance.inputs.names import look_up
from balance.inputs.values import keyed, path_of, true_or_false

T = TypeVar("T")

# One value or several. Which are valid depends on the other options, so `Options.read` checks them.
Values = SkipValidation[str | int | Path | Iterable[Any] | None]
Bots = SkipValidation[str | Path | Callable[..., Any] | Iterable[Any] | None]
Switch = Annotated[bool, PlainValidator(true_or_false)]
PathOption = Annotated[str | Path | None, PlainValidator(path_of)]

_STUDY = toml_file.Kind("study file", "leave it out and use flags", "games = 1000")


def one(metavar: str, help: str, default: Any = None) -> Any:
    """A field whose flag takes one value. A plain field has no flag."""
    return Field(default, description=help, json_schema_extra={"metavar": metavar})


def several(metavar: str, help: str) -> Any:
    """A field whose flag may be repeated."""
    return Field(None, description=help, json_schema_extra={"metavar": metavar, "several": True})


def switch(help: str) -> Any:
    return Field(False, description=help)


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


@dataclass(frozen=True)
class Given:
    """An option as the user gave it. `origin` is the flag or the key, for messages."""

    name: str
    value: Any
    origin: str


class Refusal(NamedTuple):
    """Inherited options that a command does not take, and why not."""

    names: tuple[str, ...] = ()
    reason: str = ""


class Options(BaseModel):
    """It remembers where each option was given, so that a message can point there."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    refuses: ClassVar[Refusal] = Refusal()

    _given: list[Given] = PrivateAttr(default_factory=list)

    @classmethod
    def of(cls, given: Iterable[Given]) -> Self:
        """Where an option is given twice, the later wins."""
        given = list(given)
        latest = {each.name: each for each in given}
        for name in cls.refuses.names:
            if name in latest:
                raise InputError(f"{latest[name].origin}: {cls.refuses.reason}. Remove it.")
        try:
            options = cls.model_validate({name: each.value for name, each in latest.items()})
        except ValidationError as error:
            fault = first_fault(error)
            name = str(fault["loc"][0])
            origin = latest[name].origin if name in latest else name
            raise InputError(f"{origin}: {advice_on(fault)}") from None
        options._given = given
        return options

    def __contains__(self, name: str) -> bool:
        """Whether the user gave it."""
        return bool(self.layers(name))

    def layers(self, name: str) -> list[Given]:
        """Each time that the option was given, with the one that wins last."""
        return [given for given in self._given if given.name == name]

    def origin(self, name: str) -> str:
        return self.layers(name)[-1].origin if name in self else flag(name)

    def read(self, name: str, parse: Callable[[Any], T], default: T) -> T:
        """Parse an option, and name it in any InputError."""
        if name not in self:
            return default
        with blame(self.origin(name)):
            return parse(getattr(self, name))

    def names(self) -> list[str]:
        """Of the options that the user gave."""
        return list(dict.fromkeys(given.name for given in self._given))

    def typed(self) -> list[Given]:
        """The options that were given as flags, and not in a file."""
        return [given for given in self._given if given.origin == flag(given.name)]

    def changed(self, name: str, change: Callable[[Any], Any]) -> Self:
        return self.of(
            replace(given, value=change(given.value)) if given.name == name else given
            for given in self._given
        )

    def with_value(self, name: str, value: Any) -> Self:
        return self.of([*self._given, Given(name, value, self.origin(name))])

    def without(self, *names: str) -> Self:
        return self.of(given for given in self._given if given.name not in names)


def from_flags(flags: Mapping[str, Any], known: Iterable[str]) -> list[Given]:
    spellings = {name: name for name in known}
    named = {look_up("option", key, spellings): value for key, value in flags.items()}
    return [Given(name, value, flag(name)) for name, value in named.items() if value is not None]


def from_table(table: Mapping[str, Any], known: Iterable[str], where: str) -> list[Given]:
    with blame(where):
        found = keyed(table, known)
    return [Given(name, value, f"{where}, key {name}") for name, value in found.items()]


def study_text(path: Path) -> str:
    return toml_file.read_text(path, _STUDY)


def from_study(path: Path, known: Iterable[str], flags_only: Collection[str]) -> Iterator[Given]:
    for given in from_table(toml_file.load(path, _STUDY), known, str(path)):
        if given.name in flags_only:
            raise InputError(
                f"{given.origin}: remove it, and add {flag(given.name)} to the command."
            )
        yield given
