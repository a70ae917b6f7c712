"""The one place where what a caller passes becomes a checked array of probabilities, with its labels."""

import math
import numbers
from collections.abc import Hashable, Iterator, Mapping, Sequence, ValuesView
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from reference_impl.measures.blocks import PIECE, Array, sum_of

Labels = tuple[Hashable, ...]

TOLERANCE = 1e-9
COARSE_TOLERANCES = {np.float32: 1e-5, np.float16: 2e-3}
MAX_CELLS = 10**8  # of a table that is built from labels


class Pmf(NamedTuple):
    """Checked probabilities, not rescaled, with the alphabet along the last axis."""

    values: Array  # floats
    total: Array  # their sum over the alphabet: 1, within the tolerance
    labels: Labels | None = None
    exact: Array | None = None  # the entries as given, if floats cannot hold them
    zeros: bool = True  # false only if every entry is known to be positive

    def rows(self, chosen: Array) -> "Pmf":
        """The members of a batch that a Boolean array picks out."""
        if chosen.ndim == 0 or chosen.all():
            return self
        exact = None if self.exact is None else self.exact[chosen]
        return Pmf(self.values[chosen], self.total[chosen], self.labels, exact, self.zeros)

    def fractions(self) -> Array:
        """The pmf p/Σp in exact arithmetic."""
        weights = as_fractions(self.values if self.exact is None else self.exact)
        return weights / weights.sum(axis=-1, keepdims=True)


def as_fraction(number: Any) -> Fraction:
    """The exact value of a finite real number."""
    if isinstance(number, numbers.Rational):
        return Fraction(int(number.numerator), int(number.denominator))
    return Fraction(*(number if hasattr(number, "as_integer_ratio") else float(number)).as_integer_ratio())


as_fractions = np.vectorize(as_fraction, otypes=[object])


def beyond_floats(array: Array) -> bool:
    """Whether the entries are fractions, decimals or long doubles, which float64 would round."""
    return array.dtype.kind == "O" or array.itemsize > 8


def is_labelled(values: Any) -> bool:
    """Whether `values` is a mapping or a pandas Series."""
    return hasattr(values, "items") and not hasattr(values, "columns")


def distinct(labels: Any, name: str) -> Labels:
    """The labels as a tuple, none of them repeated."""
    labels = tuple(labels)
    if len(set(labels)) < len(labels):
        seen: set[Hashable] = set()
        for label in labels:
            if label in seen:
                raise ValueError(f"{name} has the label {label!r} twice; merge those entries")
            seen.add(label)
    return labels


def as_array(values: Any, name: str) -> Array:
    """A list, iterator, array or CPU tensor as an array, without a copy where none is needed."""
    if type(values) is np.ndarray:
        return values
    if isinstance(values, (Iterator, ValuesView)):
        values = list(values)
    elif hasattr(values, "detach"):  # a tensor: NumPy has neither gradients nor bfloat16
        values = values.detach()
        values = values.float() if str(values.dtype).endswith("bfloat16") else values
    elif hasattr(values, "filled") and np.any(values.mask):
        raise ValueError(f"{name} has masked entries; fill them in or leave them out")
    try:
        return np.asarray(values)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} is not a rectangular array: {error}") from None


def as_numbers(values: Any, name: str) -> Array:
    """An array of real numbers. Fractions, decimals and very large integers stay as objects."""
    array = as_array(values, name)
    if array.dtype == object:
        for position, entry in enumerate(array.flat):
            if not isinstance(entry, numbers.Real | Decimal | np.bool_):
                index = np.unravel_index(position, array.shape)
                raise ValueError(f"{entry_name(name, index)} is {entry!r}, which is not a real number")
    elif array.dtype.kind not in "fiub":
        raise ValueError(f"{name} must hold real numbers, not {array.dtype.name} values")
    return array


def as_labelled(values: Any, name: str, axis: int = -1) -> tuple[Array, Labels | None]:
    """An array of real numbers, and the labels along `axis` if `values` has any."""
    if type(values) is np.ndarray and values.dtype.kind == "f":
        return values, None
    if is_labelled(values):
        entries = list(values.values()) if isinstance(values, Mapping) else values
        array = as_numbers(entries, name)
        if array.ndim != 1:
            raise ValueError(f"{name} must map each label to one number")
        return array, distinct(values.keys(), name)
    array = as_numbers(values, name)
    if hasattr(values, "columns"):
        return array, distinct((values.index, values.columns)[checked_axis(axis, 2, name)], name)
    return array, None


def as_floats(array: Array, name: str) -> Array:
    """The nearest float64 values, except that narrower floats stay as they are."""
    if array.dtype.kind == "f" and array.itemsize <= 8:
        return array
    try:
        return array.astype(float)
    except OverflowError:
        raise ValueError(f"{name} has an entry too large for a float") from None


def entry_name(name: str, index: Sequence[Any], labels: Labels | None = None, axis: int = -1) -> str:
    """How a caller would write an entry, such as `p[2]` or `q['rain']`."""
    keys = [str(i) for i in index]
    if labels is not None:
        keys[axis] = repr(labels[index[axis]])
    return f"{name}[{', '.join(keys)}]" if keys else name


def require(good: Any, array: Array, name: str, rule: str, labels: Labels | None = None, axis: int = -1) -> None:
    """Raise an error that names the first entry of `array` that is not `good`."""
    if not np.all(good):
        index = np.unravel_index(np.argmin(good), array.shape)
        raise ValueError(f"{entry_name(name, index, labels, axis)} is {array[index]}; {rule}")


def require_weights(array: Array, name: str, labels: Labels | None = None, axis: int = -1) -> None:
    """Refuse an entry that is negative, infinite or NaN."""
    rule = "entries must be finite and at least 0 (for logits or log-probabilities, use softmax)"
    with np.errstate(invalid="ignore"):
        require(array == array, array, name, rule, labels, axis)
        require((array >= 0) & (array < math.inf), array, name, rule, labels, axis)


def checked_axis(axis: Any, dimensions: int, name: str) -> int:
    """`axis` counted from the front."""
    if not isinstance(axis, (int, np.integer)) or not -dimensions <= axis < dimensions:
        raise ValueError(f"{name} has {dimensions} axes, so it has no axis {axis!r}")
    return int(axis) % dimensions


@np.errstate(all="ignore")
def _sums_and_least(values: Array) -> tuple[Array, float]:
    """The sums over the last axis and the least entry, reading memory once."""
    if values.ndim == 1 and len(values) <= PIECE:
        return np.add.reduce(values, dtype=float), np.minimum.reduce(values)
    lows = []

    def noting_least(block: Array) -> Array:
        lows.append(np.minimum.reduce(block, axis=None))
        return block

    return sum_of(noting_least, values), min(lows)


def checked(
    array: Array,
    name: str,
    labels: Labels | None = None,
    axis: int | None = -1,
    known: tuple[Array, float] | None = None,
) -> Pmf:
    """Check that `array` holds pmfs along `axis`, or with `axis=None` one pmf over all its cells.

    A caller that has been through the array gives its sums and its least entry as `known`.
    """
    if array.ndim == 0:
        raise ValueError(f"{name} is a single number; give one probability for each outcome")
    if axis is None:
        given = array.reshape(-1)
    else:
        last = checked_axis(axis, array.ndim, name) == array.ndim - 1
        given = array if last else np.moveaxis(array, axis, -1)
    if array.size == 0:
        raise ValueError(f"{name} is empty (shape {array.shape}); a pmf needs at least one outcome")
    values = as_floats(given, name)
    exact = given if beyond_floats(given) else None
    sums, least = known or _sums_and_least(values)
    tolerance = COARSE_TOLERANCES.get(values.dtype.type, TOLERANCE)
    close = abs(sums - 1) <= tolerance
    valid = least >= 0 and (close.all() if close.ndim else close)
    if not valid or exact is not None:
        require_weights(array, name, labels, -1 if axis is None else axis)
    if not valid:
        index = np.unravel_index(np.argmin(close), close.shape)
        keys = [str(i) for i in index]
        keys.insert(checked_axis(axis or 0, array.ndim, name), ":")
        raise ValueError(
            f"{entry_name(name, keys) if index else name} sums to {sums[index]:.12g}, not to 1 within "
            f"{tolerance:g}; if these are weights or counts, rescale them with normalize"
        )
    return Pmf(values, sums, labels, exact, zeros=least == 0)


def _alphabet_axis(axis: int | None) -> int:
    if axis is None:
        raise ValueError("there is no axis None; to treat a whole table as one pmf, flatten it")
    return axis


def as_pmfs(p: Any, name: str, axis: int = -1) -> Pmf:
    """One pmf or a batch of them, with the alphabet moved from `axis` to the end."""
    array, labels = as_labelled(p, name, axis)
    return checked(array, name, labels, _alphabet_axis(axis))


def as_pmf(p: Any, name: str = "p") -> Pmf:
    """Exactly one pmf, whose `values` are a float64 vector."""
    array, labels = as_labelled(p, name)
    if array.ndim > 1:
        raise ValueError(f"{name} must be one pmf, not an array of shape {array.shape}")
    pmf = checked(array, name, labels)
    return pmf._replace(values=np.asarray(pmf.values, float))


def on_alphabet(p: Pmf, alphabet: Labels) -> Pmf:
    """A labelled pmf laid out in the order of `alphabet`, with 0 for each label that it lacks."""
    position = {label: i for i, label in enumerate(alphabet)}
    places = [position[label] for label in p.labels or ()]

    def spread(entries: Array) -> Array:
        result = np.zeros((*entries.shape[:-1], len(alphabet)), entries.dtype)
        result[..., places] = entries
        return result

    return Pmf(spread(p.values), p.total, alphabet, None if p.exact is None else spread(p.exact))


def _on_one_alphabet(p: Pmf, q: Pmf) -> tuple[Pmf, Pmf]:
    if p.labels is not None and q.labels is not None:
        if p.labels != q.labels:
            alphabet = tuple(dict.fromkeys(p.labels + q.labels))
            return on_alphabet(p, alphabet), on_alphabet(q, alphabet)
    elif (labels := p.labels or q.labels) and labels != tuple(range(len(labels))):
        raise ValueError("only one of p and q has labels; label both, or neither, so that outcomes match")
    if p.values.shape[-1] != q.values.shape[-1]:
        sizes = f"p has {p.values.shape[-1]} outcomes and q has {q.values.shape[-1]}"
        raise ValueError(f"the alphabets differ: {sizes}; write 0 for an outcome that cannot occur")
    return p, q


def _repeated(p: Pmf, shape: tuple[int, ...]) -> Pmf:
    exact = None if p.exact is None else np.broadcast_to(p.exact, shape)
    return Pmf(np.broadcast_to(p.values, shape), np.broadcast_to(p.total, shape[:-1]), p.labels, exact)


def as_pair(p: Any, q: Any, axis: int = -1) -> tuple[Pmf, Pmf]:
    """Two pmfs, or batches, of one shape. Labels are matched; batches broadcast and alphabets never do."""
    (a, a_labels), (b, b_labels) = as_labelled(p, "p", axis), as_labelled(q, "q", axis)
    if hasattr(p, "columns") and hasattr(q, "columns") and not p.axes[1 - axis % 2].equals(q.axes[1 - axis % 2]):
        raise ValueError("p and q label the members of their batches differently; align the two frames")
    a_axis = b_axis = _alphabet_axis(axis)
    if a.ndim != b.ndim:  # axes line up from the right, as in NumPy; a lone pmf serves the whole batch
        most = max(a.ndim, b.ndim)
        from_right = checked_axis(axis, most, "the batch") - most
        a_axis, b_axis = (-1 if array.ndim == 1 else from_right for array in (a, b))
    first, second = _on_one_alphabet(checked(a, "p", a_labels, a_axis), checked(b, "q", b_labels, b_axis))
    if first.values.shape == second.values.shape:
        return first, second
    try:
        shape = np.broadcast_shapes(first.values.shape, second.values.shape)
    except ValueError:
        raise ValueError(f"the batches do not match: p has shape {a.shape} and q has {b.shape}") from None
    return _repeated(first, shape), _repeated(second, shape)


def require_cells(shape: tuple[int, ...], name: str) -> None:
    """Refuse to build a table that is too large to hold."""
    if math.prod(shape) > MAX_CELLS:
        raise ValueError(f"{name} needs a table of shape {shape}, which is over {MAX_CELLS:,} cells")


def as_cells(table: Any, name: str) -> tuple[Array, tuple[Labels, ...] | None]:
    """An array with an axis for each variable, and each axis's labels if `table` has any.

    A mapping goes from outcome tuples to numbers, or from one variable's values to further mappings.
    """
    if hasattr(table, "columns"):
        return as_numbers(table, name), (distinct(table.index, name), distinct(table.columns, name))
    if not is_labelled(table):
        return as_numbers(table, name), None
    if isinstance(table, Mapping) and table and all(map(is_labelled, table.values())):
        table = {(x, y): mass for x, row in table.items() for y, mass in row.items()}
    masses, outcomes = as_labelled(table, name)
    keys: list[Any] = list(outcomes or ())
    if not keys or not all(isinstance(key, tuple) and key and len(key) == len(keys[0]) for key in keys):
        raise ValueError(f"{name} must map outcome tuples of one length, such as (x, y), to probabilities")
    require_weights(masses, name, outcomes)
    places = [{label: i for i, label in enumerate(dict.fromkeys(axis))} for axis in zip(*keys, strict=True)]
    shape = tuple(map(len, places))
    require_cells(shape, name)
    cells = np.zeros(shape, masses.dtype)
    cells[tuple([place[key[i]] for key in keys] for i, place in enumerate(places))] = masses
    return cells, tuple(map(tuple, places))


def as_joint(table: Any, name: str, variables: int | None = None) -> Pmf:
    """A joint pmf with an axis for each variable; its `total` is over all the cells."""
    cells, _ = as_cells(table, name)
    if variables is not None and cells.ndim != variables:
        raise ValueError(f"{name} needs {variables} axes, one for each variable, but has shape {cells.shape}")
    flat = checked(cells, name, axis=None)
    values = np.asarray(flat.values, float).reshape(cells.shape)
    return Pmf(values, flat.total, None, None if flat.exact is None else cells)


def as_channel(rows: Any, name: str) -> tuple[Pmf, Labels | None]:
    """A matrix whose rows are pmfs, labelled by output; and the labels of the inputs, if it has any."""
    if isinstance(rows, Mapping) and not any(isinstance(row, numbers.Number) for row in rows.values()):
        pmfs = {x: as_pmf(row, f"{name}[{x!r}]") for x, row in rows.items()}
        if len({len(p.values) for p in pmfs.values() if p.labels is None}) > 1:
            raise ValueError(f"the rows of {name} differ in length; write 0 for an output that cannot occur")
        rows = {x: row if is_labelled(row) else dict(enumerate(row)) for x, row in rows.items()}
    cells, alphabets = as_cells(rows, name)
    if cells.ndim != 2:
        raise ValueError(f"{name} must be a matrix with a row for each input, not of shape {cells.shape}")
    inputs, outputs = alphabets or (None, None)
    return checked(cells, name, outputs), inputs


def as_probabilities(values: Any, name: str) -> Array:
    """Separate probabilities, each in [0, 1], that need not sum to anything. Fractions stay exact."""
    array, labels = as_labelled(values, name)
    rule = "a probability lies between 0 and 1"
    with np.errstate(invalid="ignore"):
        require(array == array, array, name, rule, labels)
        require((array >= 0) & (array <= 1), array, name, rule, labels)
    return array


def as_real(number: Any, name: str) -> float:
    """One real number that is not NaN."""
    if not isinstance(number, (float, int, numbers.Real, Decimal)) or number != number:
        raise ValueError(f"{name} must be a real number, not {number!r}")
    try:
        return float(number)
    except OverflowError:
        raise ValueError(f"{name} is too large for a float") from None


def labelled_like(original: Any, result: Array) -> Any:
    """`result`, entry for entry, under the labels of `original` if it has any."""
    if isinstance(original, Mapping):
        return dict(zip(original, result.tolist(), strict=True))
    if hasattr(original, "columns"):
        return type(original)(result, index=original.index, columns=original.columns)
    if is_labelled(original):
        return type(original)(result, index=original.index, name=original.name)
    return result
