"""The data that the benchmarks fit. Every synthetic table comes from a fixed seed."""

import gzip
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

type Array = NDArray[Any]

FASHION = Path("/usr/share/datasets/fashion-mnist")


@dataclass(frozen=True)
class Table:
    x: Array
    y: Array
    classes: int = 2  # 0 for regression
    weights: Array | None = None
    levels: dict[int, int] = field(default_factory=dict)  # each categorical feature's level count


@dataclass(frozen=True)
class Source:
    """What a table is made from: a share of its full number of rows, and the public tables."""

    scale: float
    folder: Path

    def rows(self, full: int) -> int:
        return min(full, max(300, round(full * self.scale)))


type Maker = Callable[[Source], Table]
type Change = Callable[[Table], Table]


def generator(seed: int) -> np.random.Generator:
    return np.random.default_rng(seed)


def dense_score(x: Array) -> Array:
    signal = x[:, 0] * x[:, 1] + np.sin(2 * x[:, 2]) + 0.7 * np.abs(x[:, 3]) - 0.5 * x[:, 4] ** 2
    signal += 0.5 * x[:, 5] + 0.3 * x[:, 6:12].sum(axis=1)
    score: Array = signal + 0.8 * generator(1).standard_normal(len(x))
    return score


def dense(rows: int, *changes: Change, columns: int = 28) -> Maker:
    """Standard normal features, and two classes by the sign of dense_score; then the changes."""

    def make(source: Source) -> Table:
        x = generator(0).standard_normal((source.rows(rows), columns), dtype=np.float32)
        table = Table(x, (dense_score(x) > 0).astype(np.int32))
        for change in changes:
            table = change(table)
        return table

    return make


def friedman(rows: int) -> Maker:
    """Friedman's first regression problem, on 20 uniform features with unit noise."""

    def make(source: Source) -> Table:
        x = generator(0).random((source.rows(rows), 20), dtype=np.float32)
        y = 10 * np.sin(np.pi * x[:, 0] * x[:, 1]) + 20 * (x[:, 2] - 0.5) ** 2
        y = y + 10 * x[:, 3] + 5 * x[:, 4] + generator(1).standard_normal(len(x))
        return Table(x, y, classes=0)

    return make


def fashion(source: Source) -> Table:
    """Fashion-MNIST's training set (H. Xiao, K. Rasul and R. Vollgraf)."""

    def read(name: str, header: int) -> Array:
        return np.frombuffer(gzip.decompress((FASHION / name).read_bytes()), np.uint8, -1, header)

    rows = source.rows(60_000)
    x = read("train-images-idx3-ubyte.gz", 16).reshape(-1, 784)[:rows]
    y = read("train-labels-idx1-ubyte.gz", 8)[:rows]
    return Table(x.astype(np.float32), y.astype(np.int32), classes=10)


def public(name: str) -> Maker:
    """A CSV file of numbers, with a header, and the class last."""

    def make(source: Source) -> Table:
        path = source.folder / "clean" / f"{name}.csv"
        cells = np.loadtxt(path, dtype=str, delimiter=",", skiprows=1)
        cells = cells[: source.rows(len(cells))]
        names, y = np.unique(cells[:, -1], return_inverse=True)
        return Table(cells[:, :-1].astype(np.float32), y.astype(np.int32), classes=len(names))

    return make


# ---- Changes to a dense table ----


def features(change: Callable[[Array], Array]) -> Change:
    return lambda table: replace(table, x=change(table.x))


def classes_at(*quantiles: float) -> Change:
    def change(table: Table) -> Table:
        score = dense_score(table.x)
        y = np.searchsorted(np.quantile(score, quantiles), score)
        return replace(table, y=y.astype(np.int32), classes=len(quantiles) + 1)

    return change


def categories(levels: int) -> Change:
    """Cuts six features that matter into levels of equal size, numbered in a random order."""

    def change(table: Table) -> Table:
        x = table.x.copy()
        for feature in range(6):
            rank = x[:, feature].argsort().argsort()
            x[:, feature] = generator(feature).permutation(levels)[rank * levels // len(x)]
        return replace(table, x=x, levels=dict.fromkeys(range(6), levels))

    return change


def replaced(share: float, value: float) -> Change:
    return features(
        lambda x: np.where(generator(2).random(x.shape, np.float32) < share, np.float32(value), x)
    )


def weighted(table: Table) -> Table:
    return replace(table, weights=generator(2).uniform(0.5, 2, len(table.y)))


def counts(table: Table) -> Table:
    y = generator(2).poisson(np.exp(1 + 0.3 * dense_score(table.x)))
    return replace(table, y=y.astype(np.float64), classes=0)


def noise_labels(table: Table) -> Table:
    return replace(table, y=generator(2).permutation(table.y))


def sorted_rows(table: Table) -> Table:
    order = table.x[:, 5].argsort()
    return replace(table, x=table.x[order], y=table.y[order])


def near_duplicates(x: Array) -> Array:
    """Every feature is the same informative one, plus a little of its own."""
    copies: Array = x[:, 5:6] + np.float32(0.01) * x
    return copies


float64 = features(lambda x: x + 1e-8 * generator(2).random(x.shape))
column_major = features(np.asfortranarray)
heavy_tails = features(lambda x: np.sinh(5 * x))
timestamps = features(lambda x: 1.7e9 + 1e6 * x.astype(np.float64))
few_values = features(lambda x: np.round(4 * x))
first_two = features(lambda x: np.ascontiguousarray(x[:, :2]))
