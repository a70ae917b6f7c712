from itertools import combinations, product

import sympy as sp
from hypothesis import given
from hypothesis import strategies as st

from reference_impl import is_uniquely_decodable
from tests.results.exact import equal


def left_over(starts, words):
    return {word[len(s) :] for s in starts for word in words if word.startswith(s) and word != s}


def rounds(code):
    seen, new = set(), left_over(code, code)
    while new:
        yield new
        seen |= new
        new = (left_over(code, new) | left_over(new, code)) - seen


def has_two_readings(code, longest):
    """By brute force: list the encodings of all messages, length by length."""
    encodings = [[""]]
    for n in range(1, longest + 1):
        encodings.append([start + word for word in code if len(word) <= n for start in encodings[n - len(word)]])
        if len(set(encodings[n])) < len(encodings[n]):
            return True
    return False


@given(st.sets(st.text("012", min_size=1, max_size=5), min_size=1, max_size=6))
def test_the_rules_decide_and_end_within_the_bound(code):
    found = list(rounds(code))
    assert is_uniquely_decodable(code) == all(code.isdisjoint(suffixes) for suffixes in found)
    assert len(found) <= sum(map(len, found)) <= sum(len(word) - 1 for word in code)


def test_the_criterion_agrees_with_brute_force_on_every_small_code():
    pool = ["".join(digits) for length in (1, 2, 3) for digits in product("01", repeat=length)]
    for code in (set(code) for size in range(1, 5) for code in combinations(pool, size)):
        reaches_a_codeword = any(code & suffixes for suffixes in rounds(code))
        assert reaches_a_codeword == has_two_readings(code, 12) == (not is_uniquely_decodable(code))


def test_an_empty_or_repeated_word_fails_with_no_dangling_codeword():
    assert not is_uniquely_decodable([""]) and not is_uniquely_decodable(["0", "0"])
    assert not list(rounds({""})) and not list(rounds({"0"}))


def test_the_bound_on_the_rounds_is_met():
    code = {"0", "01"}
    assert list(rounds(code)) == [{"1"}] and sum(len(word) - 1 for word in code) == 1
    assert is_uniquely_decodable(code)


def test_sympy_each_rule_keeps_one_spelling_ahead_by_the_new_suffix():
    u, c, s, t = sp.symbols("U c s t", commutative=False)
    v = u * s  # V leads U by s
    assert v.subs(s, c * t) == (u * c) * t  # rule 2
    assert (u * c).subs(c, s * t) == v * t  # rule 3


def test_sympy_the_string_in_the_figure_has_three_readings():
    o, i = sp.symbols("zero one", commutative=False)
    code = o + o * i + i * o + i * i + i * i * o
    readings = sp.expand(code**2 + code**3).as_coefficients_dict()
    assert readings[o * i * i * i * o] == 3  # the two that are drawn, and 01, 11, 0


def test_sympy_sharpness_of_the_number_of_rounds():
    code = {"0", "01"}
    assert equal(len(list(rounds(code))), sum(len(word) - 1 for word in code))
