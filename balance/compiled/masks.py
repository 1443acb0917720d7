"""Small sets, held as the bits of an integer."""

from balance.compiled.records import rule


@rule
def has(mask: int, member: int) -> bool:
    return (mask >> member) & 1 == 1


def lowest(mask: int) -> int:
    """The smallest member of a mask that has any. Compiled, it is one instruction."""
    return int(mask & -mask).bit_length() - 1


@rule
def without_lowest(mask: int) -> int:
    return mask & (mask - 1)


def mask_of(*members: int) -> int:
    """For constants."""
    return sum(1 << member for member in set(members))


@rule
def bit(member: int) -> int:
    return 1 << member


@rule
def size_of(mask: int) -> int:
    size = 0
    while mask:
        mask = without_lowest(mask)
        size += 1
    return size
