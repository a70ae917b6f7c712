"""Stored bytes never change their meaning, and bytes that are not right never decode."""

import hashlib
import math
import subprocess
import sys
import zlib

import numpy as np
import pytest

from reference_impl import (
    Code,
    DecodeError,
    arithmetic_decode,
    arithmetic_decode_with_model,
    arithmetic_encode,
    arithmetic_encode_with_model,
    compiled,
    huffman_code,
    normalize,
)
from reference_impl.coding.alphabets import Source
from reference_impl.coding.frames import Kind, seal

TEXT = "abracadabra"
P = {"a": 5 / 11, "b": 2 / 11, "r": 2 / 11, "c": 1 / 11, "d": 1 / 11}
CODE = Code({"a": "0", "b": "100", "r": "111", "c": "101", "d": "110"})


def counting(past):
    return {letter: (past.count(letter) + 1) / (len(past) + 5) for letter in "abcdr"}


FORMATS = {
    Kind.PREFIX: (CODE.encode, CODE.decode),
    Kind.ARITHMETIC: (lambda text: arithmetic_encode(text, P), lambda data: arithmetic_decode(data, P)),
    Kind.MODEL: (
        lambda text: arithmetic_encode_with_model(text, counting),
        lambda data: arithmetic_decode_with_model(data, counting),
    ),
}
FINGERPRINTS = {Kind.PREFIX: CODE._fingerprint, Kind.ARITHMETIC: Source.of(P).sorted_by_label().fingerprint()}

# Every later release must read these. To change a format, add a version; never edit a line here.
GOLDEN = {
    Kind.PREFIX: "50 01 0b 4e ac 9c 74 94 e7 67",
    Kind.ARITHMETIC: "41 01 0b 47 5e b1 62 d7 e8 8b dc",
    Kind.MODEL: "4d 01 0b 09 de e8 34 18 8e cc bc 8a 57 da 62",
}
GOLDEN_DIGESTS = {
    "blocks of two letters": "56bc0e9f0edf816f",
    "blocks, nearly certain": "c9c2128da77c3a4e",
    "pairs": "554c071ecba4ab95",
    "dominant letter": "65da9d7b2c52f071",
    "dominant letter, blocks": "add6adff310e7abf",
    "two symbols to a narrowing": "08d00a4600200789",
    "blocks, two to a narrowing": "4500a62846378d41",
    "coarse cuts": "16914f609ad63534",
    "fine cuts, long words": "4bb5c99ef18fe28d",
}
WEIGHTS = {
    "blocks of two letters": [3, 1],
    "blocks, nearly certain": [10**9, 1, 0, 2],
    "pairs": list(range(1, 81)),
    "dominant letter": [1, 1000] + [1] * 78,
    "dominant letter, blocks": [1, 0, 2, 10**9, 3],
    "two symbols to a narrowing": list(range(100, 356)),
    "blocks, two to a narrowing": [1] * 27,
    "coarse cuts": list(range(1, 301)),
    "fine cuts, long words": [3**n for n in range(70)],
}


@pytest.fixture(params=["interpreted", "compiled"])
def either_way(request, monkeypatch):
    steps = math.inf if request.param == "interpreted" else 0
    monkeypatch.setattr(compiled, "STEPS_WORTH_IMPORTING", steps)
    monkeypatch.setattr(compiled, "STEPS_WORTH_COMPILING", steps)


def long_example(name):
    """A pmf and a message that owe nothing to a random generator or to a floating-point sum."""
    weights = WEIGHTS[name]
    possible = np.flatnonzero([weight > 0 for weight in weights])
    noise = np.frombuffer(hashlib.shake_128(b"golden").digest(2 * 66_001), dtype="<u2")
    count = len(noise) if name.startswith(("blocks", "pairs", "dominant")) else 3000
    return [weight / sum(weights) for weight in weights], possible[noise[:count] % len(possible)]


@pytest.mark.parametrize("kind", Kind)
def test_golden_bytes(kind, either_way):
    encode, decode = FORMATS[kind]
    assert encode(TEXT).hex(" ") == GOLDEN[kind]
    assert "".join(decode(bytes.fromhex(GOLDEN[kind]))) == TEXT


@pytest.mark.parametrize("name", WEIGHTS)
def test_golden_digests_of_long_messages(name, either_way):
    p, message = long_example(name)
    code = huffman_code(p)
    prefix, arithmetic = code.encode(message), arithmetic_encode(message, p)
    assert hashlib.sha256(prefix + arithmetic).hexdigest()[:16] == GOLDEN_DIGESTS[name]
    assert np.array_equal(code.decode(prefix), message)
    assert np.array_equal(arithmetic_decode(arithmetic, p), message)
    assert arithmetic_encode(message.astype(np.uint8 if len(p) <= 256 else np.uint16), p) == arithmetic


def described_payload(parts):
    """Narrowing by coarse cuts as documented, for runs of letters that each have a pmf."""
    low, width, digits = 0, 2**62, 1
    for letters, p in parts:
        total = (sum(int(mass * 2**61) for mass in p) + len(p)) / 2**61
        stretch = (2**31 - len(p)) / total * (1 - 2**-50)
        cells = [int(mass * stretch) + 1 if mass else 0 for mass in p]
        letters, step = list(letters), 2 if min(p) * stretch >= 1_300_000 else 1
        for i in range(0, len(letters), step):
            start, size = 0, 2**31
            for x in letters[i : i + step]:
                start, size = start + size * sum(cells[:x]) // 2**31, size * cells[x] // 2**31
            low, width = low + (width >> 31) * start, (width >> 31) * size
            while width < 2**46:
                low, width, digits = low << 16, width << 16, digits + 1
    return (-(-low // 2**46)).to_bytes(2 * digits, "big")


DOMINATED = [1 / 256] * 32 + [3 / 4] + [1 / 256] * 32
FLAGS = [0.25 ** byte.bit_count() * 0.75 ** (8 - byte.bit_count()) for byte in range(256)]
OTHERS = [1 / 64] * 32 + [0] + [1 / 64] * 32


def test_a_dominant_letter_is_coded_as_described():
    message = np.random.default_rng(0).choice(65, 4099, p=DOMINATED).tolist()
    flags = "".join(str(int(x != 32)) for x in message) + "00000"
    parts = [(int(flags, 2).to_bytes(513, "big"), FLAGS), ([x for x in message if x != 32], OTHERS)]
    assert arithmetic_encode(message, DOMINATED)[4:-4] == described_payload(parts)


@pytest.mark.parametrize("letters", [256, 1651, 1652])
@pytest.mark.parametrize("count", [1, 2, 300, 301])
def test_symbols_are_paired_as_described(letters, count, either_way):
    p, message = [1 / letters] * letters, np.random.default_rng(0).integers(letters, size=count)
    data = arithmetic_encode(message, p)
    assert data[3 + (count > 127) : -4] == described_payload([(message.tolist(), p)])
    assert np.array_equal(arithmetic_decode(data, p), message)


def test_only_the_documented_filling_is_accepted():
    def decode(count, parts, p):
        data = seal(Kind.ARITHMETIC, count, described_payload(parts), Source.of(p).fingerprint())
        return arithmetic_decode(data, p).tolist()

    assert decode(4097, [(bytes(512) + b"\x80", FLAGS), ([7], OTHERS)], DOMINATED) == [32] * 4096 + [7]
    with pytest.raises(DecodeError):
        decode(4097, [(bytes(512) + b"\x40", FLAGS), ([7], OTHERS)], DOMINATED)
    assert decode(33, [([0] * 16 + [2], [0.25] * 4)], [0.5, 0.5]) == [0] * 32 + [1]
    with pytest.raises(DecodeError):
        decode(33, [([0] * 16 + [3], [0.25] * 4)], [0.5, 0.5])


def test_the_bytes_follow_from_their_description():
    """The formats as documented, in Python's unbounded integers and with none of the library."""
    labels = sorted(P)
    names = zlib.crc32(b"".join(b"s\0\0\0\1" + label.encode() for label in labels))

    def frame(tag, payload, model):
        body = tag + bytes([1, len(TEXT)]) + payload
        return (body + zlib.crc32(body, zlib.crc32(model, names)).to_bytes(4, "big")).hex(" ")

    words = [CODE.table[label] for label in labels]
    model = b"".join(len(word).to_bytes(4, "big") for word in words) + bytes(map(int, "".join(words)))
    bits = "".join(CODE.table[letter] for letter in TEXT).ljust(24, "0")
    assert frame(b"P", int(bits, 2).to_bytes(3, "big"), model) == GOLDEN[Kind.PREFIX]

    p = [P[label] for label in labels]
    payload = described_payload([(map(labels.index, TEXT), p)])
    assert frame(b"A", payload, np.array(p, dtype="<f8").tobytes()) == GOLDEN[Kind.ARITHMETIC]


@pytest.mark.parametrize("kind", Kind)
def test_every_truncation_extension_and_flipped_bit_is_refused(kind):
    data = bytes.fromhex(GOLDEN[kind])
    flipped = [(int.from_bytes(data) ^ 1 << bit).to_bytes(len(data)) for bit in range(8 * len(data))]
    for bad in [*(data[:n] for n in range(len(data))), data + b"\0", data + data, *flipped]:
        with pytest.raises(DecodeError):
            FORMATS[kind][1](bad)


@pytest.mark.parametrize("kind", Kind)
def test_foreign_bytes_are_called_foreign(kind):
    decode, data = FORMATS[kind][1], bytes.fromhex(GOLDEN[kind])
    assert decode(bytearray(data)) == decode(memoryview(data)) == list(TEXT)
    for other in set(Kind) - {kind}:
        with pytest.raises(DecodeError, match=f"looks like data for {other.reader}"):
            decode(bytes.fromhex(GOLDEN[other]))
    for bad, complaint in (zlib.compress(data), "foreign"), (kind.tag + b"\2" + data[2:], "version 2"):
        with pytest.raises(DecodeError, match=complaint):
            decode(bad)
    with pytest.raises(DecodeError, match="must be bytes"):
        decode(data.hex())


def test_the_wrong_model_is_refused():
    prefix, arithmetic, modelled = (bytes.fromhex(GOLDEN[kind]) for kind in Kind)
    for words in CODE.table | {"c": "110", "d": "101"}, {k.upper(): v for k, v in CODE.table.items()}:
        with pytest.raises(DecodeError, match="another code"):
            Code(words).decode(prefix)
    for p in P | {"b": P["c"], "c": P["b"]}, {k.upper(): v for k, v in P.items()}, list(P.values()):
        with pytest.raises(DecodeError, match="another code or model"):
            arithmetic_decode(arithmetic, p)
    rng = np.random.default_rng(0)
    for _ in range(50):
        with pytest.raises(DecodeError, match="under this model"):
            arithmetic_decode_with_model(
                modelled, lambda past: dict(zip("abcdr", normalize(rng.random(5)), strict=True))
            )


@pytest.mark.parametrize("kind", Kind)
def test_a_valid_checksum_does_not_excuse_a_vast_count(kind):
    for count in 2**27 + 1, 2**62, 2**70:
        with pytest.raises(DecodeError):
            FORMATS[kind][1](seal(kind, count, bytes(8), FINGERPRINTS.get(kind, 0)))


@pytest.mark.parametrize("kind", Kind)
def test_any_payload_with_a_valid_checksum_is_refused_or_is_the_encoding_of_its_result(kind, either_way):
    encode, decode = FORMATS[kind]
    rng, refused = np.random.default_rng(0), 0
    for _ in range(300):
        payload = rng.bytes(rng.integers(9)) if rng.random() < 0.9 else b"\xff" * 8
        data = seal(kind, int(rng.integers(25)), payload, FINGERPRINTS.get(kind, 0))
        try:
            message = decode(data)
        except DecodeError:
            refused += 1
        else:
            assert encode(message) == data
    assert refused > 200


def test_bits_that_begin_no_word_are_refused(either_way):
    code = Code(["0", "10", "110" + "0" * 40])
    for payload in b"\xff" * 8, b"\xc0\x00\x01" + bytes(5), b"\xc0":
        with pytest.raises(DecodeError):
            code.decode(seal(Kind.PREFIX, 1, payload, code._fingerprint))


def run(program):
    subprocess.run([sys.executable, "-c", program], check=True, timeout=120)


ROUND_TRIPS = """
from reference_impl import *
p, message = [0.5, 0.3, 0.2], [0, 1, 2] * {}
assert arithmetic_decode(arithmetic_encode(message, p), p).tolist() == message
assert huffman_code(p).decode(huffman_code(p).encode(message)).tolist() == message
"""


def test_small_inputs_never_load_numba():
    run(ROUND_TRIPS.format(3000) + "import sys; assert 'numba' not in sys.modules")


def test_large_inputs_work_without_numba():
    run("import sys; sys.modules['numba'] = None" + ROUND_TRIPS.format(110_000))
