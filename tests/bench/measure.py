"""How every library is timed and scored, dtree and its peers alike."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import median
from time import perf_counter

import numpy as np
from tables import Array, Table

FIT_SECONDS = 1.0
PREDICT_SECONDS = 0.2
MOST_RUNS = 25

# A first run also pays for memory that is new to the machine, so a short one is never alone.
SHORT_SECONDS = 2.0
FEWEST_SHORT_RUNS = 3


@dataclass(frozen=True)
class Shape:
    leaves: int
    impurity: float  # the leaves' impurity, weighted by their share of the weight


@dataclass(frozen=True)
class Result:
    fit: float  # seconds
    predict: float  # seconds a row
    loss: float
    shape: Shape | None = None


def timed[T](call: Callable[[], T], budget: float) -> tuple[float, T]:
    """Repeats the call until the budget is spent. Returns the median time, and the last value."""
    times: list[float] = []
    while True:
        start = perf_counter()
        value = call()
        times.append(perf_counter() - start)
        enough = len(times) >= FEWEST_SHORT_RUNS or times[0] >= SHORT_SECONDS
        if (enough and sum(times) >= budget) or len(times) == MOST_RUNS:
            return median(times), value
        del value  # freed here, off the clock


def training_loss(table: Table, predicted: Array) -> float:
    """Mean squared error, or half the Brier score. The two agree for two classes, which lets a
    library that regresses on 0 and 1 be compared with one that gives probabilities."""
    if predicted.ndim == 1:
        errors = (predicted - table.y) ** 2
    else:
        errors = ((predicted - np.eye(table.classes)[table.y]) ** 2).sum(axis=1) / 2
    return float(np.average(errors, weights=table.weights))


def measure[Model](
    table: Table,
    fit: Callable[[], Model],
    predict: Callable[[Model], Array],
    shape: Callable[[Model], Shape] | None = None,
) -> Result:
    fit_time, model = timed(fit, FIT_SECONDS)
    predict_time, predicted = timed(lambda: predict(model), PREDICT_SECONDS)
    loss = training_loss(table, predicted)
    return Result(fit_time, predict_time / len(table.y), loss, shape(model) if shape else None)
