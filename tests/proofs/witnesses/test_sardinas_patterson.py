from tests.results.exact import equal


def test_sympy_sharpness_of_the_number_of_rounds():
    code = {"0", "01"}

    def left_over(starts, wholes):
        return {b.removeprefix(a) for a in starts for b in wholes if a != b and b.startswith(a)}

    rounds, seen, new = 0, set(), left_over(code, code)
    while new:
        rounds, seen = rounds + 1, seen | new
        new = (left_over(code, new) | left_over(new, code)) - seen
    assert equal(rounds, sum(len(word) - 1 for word in code))
