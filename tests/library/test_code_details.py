"""Prefix codes at their limits, in wide alphabets, as values, and in each way that their bits can be read."""

import itertools
import math

import numpy as np
import pandas as pd
import pytest

import reference_impl as ri
from reference_impl import Code, DecodeError
from reference_impl.coding import bitstream, code, decodability

TWICE = pd.Series([1, 1], index=["a", "a"])


def binary_code(*words):
    return bitstream.BinaryCode(np.uint8([int(bit) for bit in "".join(words)]), np.int64([len(w) for w in words]))


def packed(bits):
    return memoryview(np.packbits([int(bit) for bit in bits]).tobytes())


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Code(["0", "12"]), "contains '2', which is not a digit in radix 2"),
        (lambda: Code([(0,), (1, 3)], 3), "contains 3, which"),
        (lambda: Code([(0,), (1, -1)], 3), "contains -1, which"),
        (lambda: Code(["0", "1", None]).encode([0, 2]), r"\b2\b.* has no codeword"),
        (lambda: Code(TWICE.astype(str)), "^codewords has the label 'a' twice"),
        (lambda: Code("01"), "^the words must be a collection"),
        (lambda: ri.code_from_lengths(TWICE), "^lengths has the label 'a' twice"),
        (lambda: ri.kraft_sum(3), "^the lengths must be a collection"),
        (lambda: ri.kraft_sum([2**16 + 1]), "from 0 to 65536"),
        (lambda: ri.kraft_sum([1], 2**16 + 1), "from 2 to 65536"),
    ],
)
def test_a_refusal_says_what_is_wrong(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_the_stated_limits_are_themselves_allowed(monkeypatch):
    assert 1 / ri.kraft_sum([2**16]) == 2**2**16 and 1 / ri.kraft_sum([1], 2**16) == 2**16
    monkeypatch.setattr(code, "MAX_TOTAL_BITS", 6)
    assert Code(["0", "13"], 4).lengths == (1, 2)
    with pytest.raises(ValueError, match="4 digits, over the limit of 6 bits"):
        Code(["0", "133"], 4)
    monkeypatch.setattr(decodability, "MAX_SUFFIX_DIGITS", 2)
    assert ri.is_uniquely_decodable(["0", "011"])
    with pytest.raises(ValueError, match="over 2 digits"):
        ri.is_uniquely_decodable(["0", "0111"])


def test_a_code_is_a_value():
    codes = [Code(["0", "1"]), Code(["1", "0"]), Code(["0", "1"], 3), Code({"a": "0", "b": "1"})]
    assert [eval(repr(each)) for each in codes] == codes
    assert repr(codes[0]) == "Code(['0', '1'])"
    assert all(a != b for a, b in itertools.combinations([*codes, "01"], 2))
    assert len(set(map(hash, codes))) == 4 and Code({"b": "1", "a": "0"}) in set(codes)


def test_lengths_keep_their_labels():
    assert ri.code_from_lengths({"b": 2, "c": 1, "a": 2}).table == {"c": "0", "a": "10", "b": "11"}


def test_words_are_strings_up_to_radix_36_and_tuples_beyond():
    assert ri.code_from_lengths([1] * 36, 36).codewords[-1] == "z"
    assert ri.code_from_lengths([1] * 37, 37).codewords[-1] == (36,)


def test_the_letters_of_a_word_are_digits_from_ten_up():
    assert bytes(Code(["a", "f", "3"], 16)._binary.write(np.uint8([0, 1, 2, 0]))).hex() == "af3a"


def test_the_mean_length_is_that_of_the_rescaled_pmf():
    assert Code(["0", "10", "11"]).expected_length(np.array([2, 1, 1]) / 4 * (1 + 9e-10)) == pytest.approx(1.5, 1e-14)


def test_huffmans_first_merge_leaves_the_later_ones_full():
    assert ri.huffman_code([1]).codewords == ("0",)
    for radix, letters in itertools.product(range(2, 7), range(7, 13)):
        depth = math.ceil(math.log(letters - 0.5, radix))
        short = (radix**depth - letters) // (radix - 1)  # as many as the room allows
        lengths = ri.huffman_code([1 / letters] * letters, radix).lengths
        assert sorted(lengths) == [depth - 1] * short + [depth] * (letters - short)


def test_other_labels_make_another_code():
    with pytest.raises(DecodeError):
        Code({"a": "0", "c": "1"}).decode(Code({"a": "0", "b": "1"}).encode("ab"))


def test_words_can_be_picked_out_in_any_order():
    assert binary_code("0", "100", "1011").reordered(np.array([2, 0, 1])).bits.tolist() == [1, 0, 1, 1, 0, 1, 0, 0]


@pytest.mark.parametrize("long_message", [1, 1000])
@pytest.mark.parametrize(
    "words",
    [
        ("0", "1"),
        ("0", "10", "11"),
        ("0", "", "1"),
        ("1", "0" * 12 + "1", "0" * 13),
        tuple(f"{i * 37:011b}" for i in range(20)),
        ("0", "1" * 31, "1" * 30 + "01"),
    ],
    ids=["bits", "short", "a gap", "long", "eleven bits", "two steps"],
)
def test_the_bits_are_the_words_in_a_row_however_they_are_read(monkeypatch, words, long_message):
    monkeypatch.setattr(bitstream, "LONG_MESSAGE", long_message)
    binary, letters = binary_code(*words), [x for x, word in enumerate(words) if word]
    for count in (1, 12, 61):
        message = np.random.default_rng(count).choice(letters, count).astype(np.uint8)
        payload = packed("".join(words[x] for x in message))
        read = binary.read(payload, count)
        assert binary.write(message) == payload and read.tolist() == message.tolist() and read.dtype == np.int64


@pytest.mark.parametrize(
    ("words", "size"), [(("0", "1"), 12), (("0", "100"), 4), (("0", "1" * 13), 1), (("0", "", "1"), 1)]
)
def test_a_block_holds_as_many_words_as_always_fit_twelve_bits(words, size):
    assert binary_code(*words)._block_size == size


@pytest.mark.parametrize(("letters", "longest", "depth"), [(2, 3, 3), (2, 40, 12), (4096, 40, 15)])
def test_the_look_up_table_grows_with_the_alphabet(monkeypatch, letters, longest, depth):
    words = ["1" * longest, "0", *[""] * (letters - 2)]
    assert binary_code(*words)._shortcuts[2] == depth
    monkeypatch.setattr(bitstream, "MOST_TABLE_BITS", 2)
    assert binary_code(*words)._shortcuts[2] == 2


@pytest.mark.parametrize(
    ("words", "bits", "count", "message"),
    [
        (("0", "1"), "0" * 8, 9, "1 bytes cannot hold 9 codewords"),
        (("0", "1"), "0" * 16, 8, "damaged"),
        (("0", "1"), "01", 1, "damaged"),
        (("0", "10"), "11", 1, "damaged"),
        (("0", "10"), "1" * 8, 2, "damaged"),
        (("0", "1" * 15), "1" * 14 + "0", 1, "damaged"),
        (("0", "1" * 20), "1" * 16, 1, "damaged"),
        (("0" * 20, "1"), "0" * 8, 8, "damaged"),
        (("0" * 8, "1"), "0" * 64, 64, "damaged"),
        (("0" * 200, "1"), "0" * 16, 1, "damaged"),
    ],
)
def test_bits_that_are_not_so_many_words_are_refused(words, bits, count, message):
    with pytest.raises(DecodeError, match=message):
        binary_code(*words).read(packed(bits), count)


@pytest.mark.parametrize(("bits", "count"), [("11", 1), ("10" * 12, 13), ("0" * 24, 25)])
def test_the_reader_stops_at_a_dead_end_and_at_the_end_of_the_data(bits, count):
    """With the window at the very end, nothing but padding is left to read."""
    data = np.uint8([*packed(bits), *[0] * bitstream.WINDOW_BYTES])
    with pytest.raises(DecodeError):
        binary_code("0", "10")._fill(np.empty(count, np.int64), data, 0 if count == 1 else len(bits))
