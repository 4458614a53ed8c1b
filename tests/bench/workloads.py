"""The suites. A workload is a table, dtree's parameters, and the peers that are timed beside it."""

from dataclasses import dataclass, field
from math import nan

import tables as t

SKLEARN = ("scikit-learn",)
ONEDAL = ("onedal-exact", "onedal-binned")
XGBOOST = ("xgboost-exact", "xgboost-hist")
LIGHTGBM = ("lightgbm",)
RPART = ("rpart",)
NUMERIC = SKLEARN + ONEDAL + XGBOOST + LIGHTGBM


@dataclass(frozen=True)
class Workload:
    name: str
    table: t.Maker
    params: dict[str, str | int] = field(default_factory=dict)
    peers: tuple[str, ...] = ()
    monotonic: dict[int, int] = field(default_factory=dict)  # feature: direction


def depth(levels: int, **more: str | int) -> dict[str, str | int]:
    return {"max_depth": levels, **more}


LARGE = 1_000_000
MEDIUM = 100_000  # small enough for scikit-learn and rpart to take seconds

# A booster grows one tree per class, and is not made for trees without a depth limit.
HEADLINE = [
    Workload("dense-8", t.dense(LARGE), depth(8), NUMERIC),
    Workload("dense-full", t.dense(LARGE), {}, SKLEARN + ONEDAL),
    Workload("friedman-8", t.friedman(500_000), depth(8), NUMERIC),
    Workload("friedman-full", t.friedman(500_000), {}, SKLEARN + ONEDAL),
    Workload("fashion-8", t.fashion, depth(8), SKLEARN + ONEDAL),
    Workload("fashion-full", t.fashion, {}, SKLEARN + ONEDAL),
]

SMALL = [
    *(
        Workload(name, t.public(name), {}, SKLEARN + ONEDAL)
        for name in ("magic", "letter", "covertype", "spambase")
    ),
    Workload("300-by-2", t.dense(300, t.first_two), {}, SKLEARN),
]

FEW_LEVELS = t.dense(MEDIUM, t.categories(5))
MANY_LEVELS = t.dense(MEDIUM, t.categories(5000))
MULTIWAY = depth(8, categorical_split="multiway")
GENERAL = SKLEARN + LIGHTGBM

# No peer has multiway splits or gain ratio, so those rows time dtree alone.
FEATURES = [
    Workload("numbers", t.dense(MEDIUM), depth(8), GENERAL),
    Workload("binary-5-levels", FEW_LEVELS, depth(8), LIGHTGBM + RPART),
    Workload("binary-5000-levels", MANY_LEVELS, depth(8), LIGHTGBM + RPART),
    Workload("multiway-5-levels", FEW_LEVELS, MULTIWAY),
    Workload("multiway-5000-levels", MANY_LEVELS, MULTIWAY),
    Workload("gain-ratio", t.dense(MEDIUM), depth(8, criterion="gain_ratio")),
    Workload("id3-full", FEW_LEVELS, {"algorithm": "id3"}),
    Workload("c45-full", FEW_LEVELS, {"algorithm": "c45"}),
    Workload("missing", t.dense(MEDIUM, t.replaced(0.1, nan)), depth(8), GENERAL),
    Workload("weights", t.dense(MEDIUM, t.weighted), depth(8), GENERAL),
    Workload(
        "class-weights",
        t.dense(MEDIUM, t.classes_at(0.9)),
        depth(8, class_weight="balanced"),
        SKLEARN,
    ),
    Workload("regression", t.friedman(MEDIUM), depth(8), GENERAL),
    Workload("poisson", t.dense(MEDIUM, t.counts), depth(8, criterion="poisson"), SKLEARN),
    Workload("monotonic", t.dense(MEDIUM), depth(8), GENERAL, dict.fromkeys(range(5, 12), 1)),
]


# The peers that approximate are the fastest. oneDAL is not given weights, holes or categories.
BINNED = ("onedal-binned", "xgboost-hist", "lightgbm")
BOOSTERS = BINNED[1:]


def shape(
    name: str, *changes: t.Change, peers: tuple[str, ...] = BINNED, **params: str | int
) -> Workload:
    return Workload(name, t.dense(LARGE, *changes), depth(8, **params), peers)


SHAPES = [
    shape("plain", peers=()),
    shape("entropy", criterion="entropy", peers=()),
    shape("float64", t.float64, peers=()),
    shape("column-major", t.column_major, peers=()),
    Workload("best-first", t.dense(LARGE), {"max_leaf_nodes": 256}),
    shape("10%-missing", t.replaced(0.1, nan), peers=BOOSTERS),
    shape("weighted", t.weighted, peers=BOOSTERS),
    shape("10-classes", t.classes_at(*(tenth / 10 for tenth in range(1, 10))), peers=BINNED[:1]),
    shape("heavy-tails", t.heavy_tails),
    shape("timestamps", t.timestamps),
    shape("near-duplicates", t.features(t.near_duplicates)),
    shape("99%-zeros", t.replaced(0.99, 0)),
    shape("sorted-rows", t.sorted_rows),
    shape("few-values", t.few_values),
    shape("1-in-1000", t.classes_at(0.999)),
    shape("noise-labels", t.noise_labels),
    shape("5-levels", t.categories(5), peers=LIGHTGBM),
    shape("5000-levels", t.categories(5000), peers=LIGHTGBM),
    Workload("10000-columns", t.dense(2000, columns=10_000), depth(8), ONEDAL + XGBOOST + LIGHTGBM),
]

SUITES = {"headline": HEADLINE, "small": SMALL, "features": FEATURES, "shapes": SHAPES}

# In these suites, each time is also given as a multiple of the first workload's.
RELATIVE = {"shapes"}
