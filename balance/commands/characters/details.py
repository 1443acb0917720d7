"""What `balance characters` stores with its run. The plan writes it, and the result reads it."""

from dataclasses import dataclass, field

# What a contrast measures, where that is not one of a character's parts.
FIELD, FIRST_PLAYER = "against the field", "first player"


@dataclass(frozen=True)
class Details:
    # card -> its name, for the rivals too.
    names: dict[str, str]
    # A part of a character, such as its health -> how that is measured.
    parts: dict[str, str]
    # The scorecard's table with a `share` for each character that was dealt.
    table: str
    players: int
    # By card: the parts that it has, but that could not be played.
    unmeasured: dict[str, list[str]] = field(default_factory=dict)


def labels_for(measure: str, card: str = "") -> dict[str, str]:
    return {"card": card, "measure": measure}
