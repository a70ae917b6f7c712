"""Huffman coding beside bitarray, and arithmetic coding beside constriction."""

from collections.abc import Iterator
from typing import Any

import constriction
import numpy as np
from bitarray import bitarray, decodetree
from bitarray.util import huffman_code as bitarray_huffman_code

from reference_impl import (
    arithmetic_decode,
    arithmetic_encode,
    arithmetic_encode_with_model,
    huffman_code,
    normalize,
)
from scripts.bench.harness import Row, first_call, race, run

METHOD = """\
Messages are drawn from Zipf's law, p(x) ∝ 1/x, unless the row says otherwise. Each library gets the
message in the form that suits it: a 32-bit array for this one and constriction, a list for bitarray. Our
times include the checks on input and a checksum, which the peers do not compute. Huffman codes and
bitarray's decoding tree are built beforehand. Both arithmetic coders build their tables from the pmf
inside the timed call; constriction is timed with its range coder and with its ANS coder, using
`perfect=False`. Every decoded message is compared with the original. A first call is a whole program, run
with Numba's disk cache filled."""

MILLION = 10**6
STREAM = constriction.stream


def zipf(letters: int) -> np.ndarray:
    return normalize(1 / np.arange(1, letters + 1))


def draw(p: np.ndarray, count: int) -> np.ndarray:
    return np.random.default_rng(0).choice(len(p), count, p=p).astype(np.int32)


def huffman(case: str, p: Any, message: Any, target: float | None = None, repeats: int = 3) -> Iterator[Row]:
    items = message.tolist() if isinstance(message, np.ndarray) else message
    code, table = huffman_code(p), bitarray_huffman_code(p if isinstance(p, dict) else dict(enumerate(p)))

    def theirs() -> bitarray:
        bits = bitarray()
        bits.encode(table, items)
        return bits

    data, bits, tree = code.encode(message), theirs(), decodetree(table)
    yield race(
        f"Huffman encode, {case}",
        lambda: code.encode(message),
        {"bitarray": theirs},
        target=target,
        repeats=repeats,
    )
    yield race(
        f"Huffman decode, {case}",
        lambda: code.decode(data),
        {"bitarray": lambda: list(bits.decode(tree))},
        target=target,
        repeats=repeats,
        agree=lambda ours, peer: np.array_equal(ours, peer) and peer == list(items),
    )


def arithmetic(case: str, p: np.ndarray, count: int, target: float | None = None) -> Iterator[Row]:
    message = draw(p, count)

    def model() -> Any:
        return STREAM.model.Categorical(p, perfect=False)

    def range_encode() -> np.ndarray:
        coder = STREAM.queue.RangeEncoder()
        coder.encode(message, model())
        return coder.get_compressed()

    def ans_encode() -> np.ndarray:
        coder = STREAM.stack.AnsCoder()
        coder.encode_reverse(message, model())
        return coder.get_compressed()

    data, ranged, stacked = arithmetic_encode(message, p), range_encode(), ans_encode()
    ideal = -np.log2(p[message]).sum() / 8
    ours, theirs = len(data) - ideal, min(ranged.nbytes, stacked.nbytes) - ideal
    yield race(
        f"Arithmetic encode, {case}",
        lambda: arithmetic_encode(message, p),
        {"constriction (range)": range_encode, "constriction (ANS)": ans_encode},
        target=target,
        note=f"ideal {ideal:,.0f} bytes; ours {ours:+,.0f} with header, constriction {theirs:+,.0f} without",
    )
    yield race(
        f"Arithmetic decode, {case}",
        lambda: arithmetic_decode(data, p),
        {
            "constriction (range)": lambda: STREAM.queue.RangeDecoder(ranged).decode(model(), count),
            "constriction (ANS)": lambda: STREAM.stack.AnsCoder(stacked).decode(model(), count),
        },
        target=target,
        agree=lambda ours, peer: np.array_equal(ours, message) and np.array_equal(peer, message),
    )


def building(letters: int) -> Row:
    p = zipf(letters)
    weights = dict(enumerate(p.tolist()))
    peers = {"bitarray": lambda: bitarray_huffman_code(weights)}
    return race(f"Build a Huffman code, {letters:,} letters", lambda: huffman_code(p), peers, repeats=3)


def with_model(letters: int, count: int) -> Row:
    p = zipf(letters)
    message = draw(p, count)

    def theirs() -> np.ndarray:
        coder = STREAM.queue.RangeEncoder()
        for symbol in message.tolist():
            coder.encode(symbol, STREAM.model.Categorical(p, perfect=False, lazy=True))
        return coder.get_compressed()

    task = f"Arithmetic encode, {count} symbols, a new pmf on {letters:,} letters for each"
    return race(task, lambda: arithmetic_encode_with_model(message, lambda past: p), {"constriction": theirs})


def first_calls(count: int) -> Iterator[Row]:
    setup = f"import numpy as np; p = np.full(256, 1 / 256); x = np.arange({count}, dtype=np.int32) % 256\n"
    yield first_call(
        f"First call: Huffman encode, {count:,} symbols",
        setup + "from reference_impl import huffman_code; huffman_code(p).encode(x)",
        {
            "bitarray": setup + "from bitarray import bitarray, util\n"
            "bitarray().encode(util.huffman_code(dict(enumerate(p))), x.tolist())"
        },
    )
    yield first_call(
        f"First call: arithmetic encode, {count:,} symbols",
        setup + "from reference_impl import arithmetic_encode; arithmetic_encode(x, p)",
        {
            "constriction": setup + "import constriction; s = constriction.stream\n"
            "s.queue.RangeEncoder().encode(x, s.model.Categorical(p, perfect=False))"
        },
    )


def rows() -> Iterator[Row]:
    for letters in 2, 27, 256, 50_000:
        p = zipf(letters)
        yield from huffman(f"10⁶ symbols, {letters:,} letters", p, draw(p, MILLION), target=5)
    p = zipf(256)
    yield from huffman("10⁷ symbols, 256 letters", p, draw(p, 10 * MILLION))
    yield from huffman("100 symbols, 256 letters", p, draw(p, 100))
    characters = {chr(32 + x): mass for x, mass in enumerate(zipf(95))}
    text = "".join(chr(32 + x) for x in draw(zipf(95), MILLION).tolist())
    yield from huffman("a string of 10⁶ characters", characters, text)
    words = {f"word{x}": mass for x, mass in enumerate(zipf(5000))}
    yield from huffman("a list of 10⁶ words", words, [f"word{x}" for x in draw(zipf(5000), MILLION).tolist()])
    yield from map(building, (256, 50_000))

    for letters in 2, 27, 256, 50_000:
        yield from arithmetic(f"10⁶ symbols, {letters:,} letters", zipf(letters), MILLION, target=2)
    yield from arithmetic("10⁶ symbols, p = (0.999, 0.001)", np.array([0.999, 0.001]), MILLION, target=2)
    dominated = normalize(np.r_[9, zipf(255)])
    yield from arithmetic("10⁶ symbols, 256 letters, one of mass 0.9", dominated, MILLION, target=2)
    for letters, target in (256, 2), (1000, 2), (65_536, None):
        flat = np.full(letters, 1 / letters)
        yield from arithmetic(f"10⁶ symbols, {letters:,} equally likely letters", flat, MILLION, target)
    yield from arithmetic("10⁶ symbols, 200,000 letters", zipf(200_000), MILLION)
    yield from arithmetic("10⁶ symbols, 10⁶ letters", zipf(MILLION), MILLION)
    yield from arithmetic("10⁷ symbols, 256 letters", p, 10 * MILLION)
    yield from arithmetic("100 symbols, 256 letters", p, 100)
    yield with_model(50_257, 100)
    for count in 100, MILLION:
        yield from first_calls(count)


if __name__ == "__main__":
    run("coding", "Huffman and arithmetic coding", rows, ["numba", "bitarray", "constriction"], method=METHOD)
