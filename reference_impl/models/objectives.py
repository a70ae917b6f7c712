"""What training optimises: classification losses and their gradients, variational bounds and KL penalties."""

import math
from typing import Any

import numpy as np

from reference_impl.measures import cross_entropy, expectation, exponential_tilt, kl_divergence, softmax
from reference_impl.measures.blocks import Array
from reference_impl.measures.inputs import (
    as_floats,
    as_labelled,
    as_numbers,
    as_pair,
    as_pmf,
    as_probabilities,
    as_real,
    labelled_like,
    require,
)
from reference_impl.measures.units import from_bits, from_nats
from reference_impl.models.scoring import score_logits

ROUNDING = 1e-6  # what masses in float32 can gain when they are summed


def _in_order(values: Any, name: str) -> Array:
    """Numbers that are matched to others by position, so that labels would mislead."""
    array, labels = as_labelled(values, name)
    if labels is not None:
        raise ValueError(f"{name} has labels, but entries are matched by position here; pass an array")
    return np.asarray(as_floats(array, name), float)


def _forecast_and_error(p: Any, logits: Any) -> tuple[Array, Array]:
    target, forecast = as_pair(_in_order(p, "p"), softmax(_in_order(logits, "logits")))
    return forecast.values, forecast.values - target.values / target.total[..., None]


def softmax_gradient(p: Any, logits: Any) -> Array:
    r"""The gradient in $z$ of the cross-entropy in nats: $\operatorname{softmax}(z) - P$.

    Args:
        p: The target pmf, or a batch with the classes last.
        logits: The logits $z$, in the same order.

    Examples:
        >>> softmax_gradient([1, 0], [0, 0])
        array([-0.5,  0.5])
    """
    return _forecast_and_error(p, logits)[1]


def squared_error_gradient(p: Any, logits: Any) -> Array:
    r"""The gradient in $z$ of $\sum_x r(x)^2$, for $Q = \operatorname{softmax}(z)$ and $r = Q - P$.

    It is $2 Q(x) \big(r(x) - \sum_{x'} Q(x') r(x')\big)$. The arguments are those of `softmax_gradient`.

    Examples:
        >>> squared_error_gradient([1, 0], [0, 0])
        array([-0.5,  0.5])
    """
    q, r = _forecast_and_error(p, logits)
    return 2 * q * (r - (q * r).sum(axis=-1, keepdims=True))


def multi_label_loss(labels: Any, forecasts: Any, *, base: float = 2) -> Any:
    r"""A binary cross-entropy for each label, summed: $-\sum_j y_j \log s_j + (1 - y_j) \log(1 - s_j)$.

    Args:
        labels: Each $y_j$: 0, 1 or a soft label between them. A batch has the labels last.
        forecasts: Each probability $s_j$ that label $j$ is 1, in the same shape. They need not sum to 1.
        base: 2 for bits, `math.e` for nats.

    Examples:
        >>> multi_label_loss([1, 0], [0.5, 0.75])
        3.0
    """
    y = as_probabilities(_in_order(labels, "labels"), "labels")
    s = as_probabilities(_in_order(forecasts, "forecasts"), "forecasts")
    if y.shape != s.shape or y.ndim == 0:
        raise ValueError(f"labels has shape {y.shape} and forecasts {s.shape}; each label needs one forecast")
    each = cross_entropy(np.stack([y, 1 - y], axis=-1), np.stack([s, 1 - s], axis=-1))
    return from_bits(each.sum(axis=-1), base)


def evidence_lower_bound(joint: Any, q: Any, *, base: float = 2) -> float:
    r"""The ELBO, $\sum_z Q(z) \log \frac{P(x, z)}{Q(z)}$; `-inf` if $Q$ allows a $z$ that $P$ rules out.

    Args:
        joint: $P(x, z)$ for each $z$, at the one $x$ observed. These sum to $P(x)$, and not to 1.
        q: Any pmf on $z$, in the same order.
        base: 2 for bits, `math.e` for nats.

    Examples:
        >>> evidence_lower_bound([0.125, 0.125], [0.5, 0.5])
        -2.0
    """
    masses, pmf = as_probabilities(_in_order(joint, "joint"), "joint"), as_pmf(_in_order(q, "q"), "q")
    guess = pmf.values / pmf.total
    if masses.shape != guess.shape:
        raise ValueError(f"q has {len(guess)} letters, but joint has shape {masses.shape}")
    if masses.sum() > 1 + ROUNDING:
        raise ValueError(f"joint sums to {masses.sum()}, but the probability of x cannot be more than 1")
    masses, guess = masses[guess > 0], guess[guess > 0]
    return from_bits(guess @ (np.log2(masses) - np.log2(guess)) if masses.all() else -math.inf, base)


def _penalty(beta: float) -> float:
    if not 0 < as_real(beta, "beta") < math.inf:
        raise ValueError(f"beta is {beta}; the weight of the penalty must be positive and finite")
    return float(beta)


def _rewards(reference: Any, rewards: Any) -> Array:
    """The rewards, with both arguments checked under their own names."""
    as_pmf(reference, "reference")
    r, labels = as_labelled(rewards, "rewards")
    r = as_floats(r, "rewards")
    require(np.isfinite(r), r, "rewards", "a reward must be finite", labels)
    return r


def regularised_reward(p: Any, reference: Any, rewards: Any, beta: float, *, base: float = 2) -> float:
    r"""The mean reward less a KL penalty, $E_P r - \beta D(P \Vert P_0)$, with $D$ in the unit of `base`.

    Examples:
        >>> regularised_reward([1, 0], [0.5, 0.5], [3, 0], beta=1)
        2.0
    """
    _rewards(reference, rewards)
    return expectation(p, rewards) - _penalty(beta) * kl_divergence(p, reference, base=base)


def regularised_policy(reference: Any, rewards: Any, beta: float, *, base: float = 2) -> Any:
    r"""The pmf that maximises `regularised_reward`, in proportion to $P_0(x) \, 2^{r(x)/\beta}$ for bits.

    Examples:
        >>> regularised_policy([0.5, 0.5], [4, 0], beta=2).round(6)
        array([0.8, 0.2])
    """
    r = _rewards(reference, rewards)
    return exponential_tilt(reference, labelled_like(rewards, r / _penalty(beta)), base=base)


def kl_estimates(log_p: Any, log_q: Any, *, base: float = 2) -> tuple[Any, Any]:
    r"""Two estimates of $D(P \Vert Q)$ from each draw of $P$: $-\ln t$ and $t - 1 - \ln t$, for $t = Q/P$.

    Args:
        log_p: The natural logarithm of $P$ at each outcome drawn from $P$.
        log_q: The natural logarithm of $Q$ at the same outcomes.
        base: The unit of the results: 2 for bits, `math.e` for the nats of the formulas.

    Examples:
        >>> [round(k, 6) for k in kl_estimates(math.log(0.25), math.log(0.5), base=math.e)]
        [-0.693147, 0.306853]
    """
    own, other = _in_order(log_p, "log_p"), _in_order(log_q, "log_q")
    if own.shape != other.shape:
        raise ValueError(f"log_p has shape {own.shape}, but log_q has shape {other.shape}")
    require(np.isfinite(own), own, "log_p", "an outcome that was drawn has a finite log-probability")
    require(other < math.inf, other, "log_q", "a log-probability is finite or -inf")
    log_t = other - own
    with np.errstate(over="ignore"):
        return from_nats(-log_t, base), from_nats(np.expm1(log_t) - log_t, base)


def infonce_loss(scores: Any, *, base: float = 2) -> float:
    r"""The mean loss of picking each $x_i$'s partner: $-\frac1N \sum_i \log \frac{f_{ii}}{\sum_j f_{ij}}$.

    Args:
        scores: The square matrix of $\ln f(x_i, y_j)$, with the true pairs on the diagonal.
        base: 2 for bits, `math.e` for nats.

    Examples:
        >>> infonce_loss(np.zeros((4, 4)))
        2.0
    """
    z = as_numbers(scores, "scores")
    if z.ndim != 2 or z.shape[0] != z.shape[1] or z.size == 0:
        raise ValueError(f"scores must be a square matrix with a row for each pair, not of shape {z.shape}")
    return from_nats(score_logits(z, np.arange(len(z))).nats_per_token, base)
