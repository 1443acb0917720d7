"""SplitMix64 streams, each a function of (seed, game index, stream number) alone."""

import numpy as np

from balance.compiled.records import rule

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_MIX_1 = np.uint64(0xBF58476D1CE4E5B9)
_MIX_2 = np.uint64(0x94D049BB133111EB)


class Stream:
    state: np.uint64


@rule
def next_bits(stream: Stream) -> np.uint64:
    stream.state += _GOLDEN
    bits = stream.state
    bits = (bits ^ (bits >> np.uint64(30))) * _MIX_1
    bits = (bits ^ (bits >> np.uint64(27))) * _MIX_2
    return bits ^ (bits >> np.uint64(31))


@rule
def start_stream(stream: Stream, seed: int, game: int, number: int) -> None:
    stream.state = np.uint64(seed)
    stream.state = next_bits(stream) ^ np.uint64(game)
    stream.state = next_bits(stream) ^ np.uint64(number)
    stream.state = next_bits(stream)


@rule
def below(stream: Stream, limit: int) -> int:
    """Uniform on 0..limit-1, to within limit / 2**32."""
    return int(np.int64(next_bits(stream) >> np.uint64(32))) * limit >> 32
