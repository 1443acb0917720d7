"""The disputed rules that `--ruling` can switch, and their values as axes of a grid."""

from collections.abc import Mapping
from functools import cache
from typing import Literal, get_args

from pydantic import Field

from balance.core.cells import NONE
from balance.resident_evil.content.schema import Entry


class Rulings(Entry):
    """The disputed rules that may move results. docs/reference/rulings.md gives the reasons."""

    extra_explores: Literal["added", "declared"] = Field(
        default="added",
        description="Whether extra Explores are added after a reveal, or declared first.",
    )
    empty_pile: Literal["uncounted", "counted"] = Field(
        default="uncounted", description="Whether Giant Majini counts an empty pile as a pile."
    )
    last_survivor: Literal["wins", "plays-on"] = Field(
        default="wins", description="Whether the last player left wins at once."
    )
    tie_break: Literal["least-damage", "most-health"] = Field(
        default="least-damage", description="Who wins among players tied on decorations."
    )
    night: Literal["off", "on"] = Field(
        default="off", description="Whether it is night, for the Night Scope Rocket Launcher."
    )
    open_combo: Literal["scored", "lost"] = Field(
        default="scored", description="What becomes of a combo that is open when time runs out."
    )
    combo_bonus: Literal["counted", "uncounted"] = Field(
        default="counted", description="Whether a Combo Bonus raises its combo's multiplier."
    )
    team_turns: Literal["all-members", "one-member"] = Field(
        default="all-members",
        description="Whether all of a team's members play in each round, or one, in rotation.",
    )
    weskers_secret: Literal["stay", "buried"] = Field(
        default="stay",
        description="Whether the cards seen with Wesker's Secret stay on top of the Mansion or go "
        "under it, when no Antivirus is shown.",
    )
    character_deal: Literal["choice", "even"] = Field(
        default="choice",
        description="Whether players keep one of two characters and choose their Main Character, "
        "or take what is dealt.",
    )


_FIELDS = {name.replace("_", "-"): field for name, field in Rulings.model_fields.items()}

VALUES: dict[str, tuple[str, ...]] = {n: get_args(f.annotation) for n, f in _FIELDS.items()}
DEFAULTS: dict[str, str] = {name: field.default for name, field in _FIELDS.items()}
DESCRIPTIONS = {name: field.description or "" for name, field in _FIELDS.items()}


def rulings_at(axes: Mapping[str, str | int]) -> Rulings:
    """A ruling that does not apply to the mode keeps its default."""
    return _rulings(*((name, axes[name]) for name in VALUES if axes[name] != NONE))


# Many cells have the same rulings, and so share one copy.
@cache
def _rulings(*chosen: tuple[str, str | int]) -> Rulings:
    return Rulings.model_validate({name.replace("-", "_"): value for name, value in chosen})
