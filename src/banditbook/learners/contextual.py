"""Learners that see a context: a matrix with a row for each arm.

In ``einsum``, a is an arm, i and j are columns, and "..." is the runs.
LinUCB's arrays are in order "F", which keeps each run's numbers together.
"""

import inspect

import numpy as np
from numpy.typing import ArrayLike

from banditbook import validation
from banditbook.learner import Arm, Learner, Reward
from banditbook.learners.strategies import softmax, split_over_best

# NumPy's search of the arguments for other libraries' arrays takes a
# quarter of each call's time, for one run.
einsum = inspect.unwrap(np.einsum)


class Exp4(Learner):
    """Exponential weights over policies, on Exp3's estimated losses.

    ``advice[a, i]`` is the probability that policy i gives to arm a.

    Source: Auer, Cesa-Bianchi, Freund and Schapire (2002), here on losses
    and without mixing.
    """

    def __init__(
        self,
        n_arms: int,
        n_policies: int,
        eta: float,
        *,
        runs: int | None = None,
    ) -> None:
        super().__init__(n_arms, runs=runs)
        n_policies = validation.count("n_policies", n_policies)
        self.eta = validation.non_negative("eta", eta)
        self.log_weights = np.zeros((n_policies, *self.shape[1:]))

    def weights(self) -> np.ndarray:
        return softmax(self.log_weights)

    def strategy(self, advice: ArrayLike) -> np.ndarray:
        self.advice = checked("advice", advice, self, self.log_weights)
        validation.distribution("advice", self.advice, self.advice.shape)
        self.p = einsum("ai...,i...->a...", self.advice, self.weights())
        return self.p

    def update(self, arm: Arm, reward: Reward) -> None:
        loss = (1 - reward) / self.p[arm]
        self.log_weights -= self.eta * row_of(self.advice, arm) * loss


class LinUCB(Learner):
    """Pull the arm whose features x have the highest θ·x + β √(xᵀV⁻¹x).

    Over the past pulls, V = λI + Σ xxᵀ and θ = V⁻¹ Σ rx. The ``width`` is
    β, and the ``ridge`` is λ. Ties are split equally.

    Source: Li, Chu, Langford and Schapire (2010); Abbasi-Yadkori, Pál and
    Szepesvári (2011).
    """

    def __init__(
        self,
        n_arms: int,
        n_features: int,
        width: float,
        ridge: float = 1,
        *,
        runs: int | None = None,
    ) -> None:
        super().__init__(n_arms, runs=runs)
        d = validation.count("n_features", n_features)
        self.width = validation.non_negative("width", width)
        self.totals = np.zeros((d, *self.shape[1:]), order="F")  # Σ rx
        start = np.eye(d) / validation.positive("ridge", ridge)
        self.inverse = np.tile(start, (*self.shape[1:], 1, 1)).T  # V⁻¹

    def estimate(self) -> np.ndarray:
        return einsum("ij...,j...->i...", self.inverse, self.totals)

    def bonus(self, x: np.ndarray) -> np.ndarray:
        solved = (self.inverse.T @ x.T).T  # For @, runs must come first.
        return self.width * np.sqrt(einsum("ai...,ai...->a...", x, solved))

    def index(self, x: np.ndarray) -> np.ndarray:
        means = einsum("ai...,i...->a...", x, self.estimate())
        return means + self.bonus(x)

    def strategy(self, features: ArrayLike) -> np.ndarray:
        self.features = checked("features", features, self, self.totals)
        return split_over_best(self.index(self.features))

    def update(self, arm: Arm, reward: Reward) -> None:
        x = row_of(self.features, arm)
        self.totals += reward * x
        # The Sherman–Morrison formula for the inverse of V + xxᵀ.
        u = einsum("ij...,j...->i...", self.inverse, x)
        u /= np.sqrt(1 + np.add.reduce(x * u))
        self.inverse -= einsum("i...,j...->ij...", u, u, order="F")


def row_of(context: np.ndarray, arm: Arm) -> np.ndarray:
    """The pulled arm's row. In a batch, a column for each run."""
    if isinstance(arm, tuple):
        return context[arm[0], :, arm[1]].T
    return context[arm]


def checked(
    name: str, context: ArrayLike, learner: Learner, row: np.ndarray
) -> np.ndarray:
    """``context`` as an array, with something like ``row`` for each arm."""
    array = validation.floats(name, context)
    shape = (learner.n_arms, *row.shape)
    if array.shape != shape:
        raise ValueError(
            f"{name} must have shape {shape}, with a row for each arm, "
            f"not {array.shape}"
        )
    validation.require(name, array, np.isfinite(array), "must be finite")
    return array
