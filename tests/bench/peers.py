"""The other libraries, each set to grow one unregularised tree on one thread.

A peer's time includes building its own dataset. The boosters run one round of squared loss at
learning rate 1, which for two classes ranks splits as Gini does. A peer is imported only when it
runs, so one that is left out need not be installed.
"""

import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from pathlib import Path
from shutil import which
from typing import Any

import numpy as np
from measure import Result, Shape, measure, training_loss
from tables import Array, Table
from workloads import Workload


def directions(workload: Workload, table: Table) -> list[int]:
    return [workload.monotonic.get(feature, 0) for feature in range(table.x.shape[1])]


def scikit_learn(workload: Workload, table: Table) -> Result:
    from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

    kind = DecisionTreeClassifier if table.classes else DecisionTreeRegressor
    monotonic = directions(workload, table) if workload.monotonic else None

    def shape(model: Any) -> Shape:
        tree = model.tree_
        is_leaf = tree.children_left < 0
        weights = tree.weighted_n_node_samples[is_leaf]
        return Shape(len(weights), float(np.average(tree.impurity[is_leaf], weights=weights)))

    def fit() -> Any:
        model = kind(random_state=0, monotonic_cst=monotonic, **workload.params)
        return model.fit(table.x, table.y, sample_weight=table.weights)

    predict = kind.predict_proba if table.classes else kind.predict
    return measure(table, fit, lambda model: predict(model, table.x), shape)


def onedal(method: str, workload: Workload, table: Table) -> Result:
    """A forest of one tree on all rows and features, which is oneDAL's tuned tree learner."""
    import daal4py

    daal4py.daalinit(1)
    task = "classification" if table.classes else "regression"
    common: dict[str, Any] = {"fptype": "float"}
    outputs = {}
    if table.classes:
        common["nClasses"] = table.classes
        outputs["resultsToEvaluate"] = "computeClassProbabilities"
    y = table.y.astype(np.float32).reshape(-1, 1)

    def fit() -> Any:
        learner = getattr(daal4py, f"decision_forest_{task}_training")(
            method=method,
            nTrees=1,
            bootstrap=False,
            featuresPerNode=table.x.shape[1],
            maxTreeDepth=workload.params.get("max_depth", 0),
            minObservationsInLeafNode=1,
            **common,
        )
        return learner.compute(table.x, y).model

    def predict(model: Any) -> Array:
        predictor = getattr(daal4py, f"decision_forest_{task}_prediction")(**common, **outputs)
        result = predictor.compute(table.x, model)
        predicted: Array = result.probabilities if table.classes else result.prediction.ravel()
        return predicted

    return measure(table, fit, predict)


def xgboost(method: str, workload: Workload, table: Table) -> Result:
    import xgboost as xgb

    params = {
        "tree_method": method,
        "max_depth": workload.params["max_depth"],
        "eta": 1,
        "lambda": 0,
        "min_child_weight": 0,
        "nthread": 1,
    }
    dataset = xgb.QuantileDMatrix if method == "hist" else xgb.DMatrix
    return measure(
        table,
        lambda: xgb.train(params, dataset(table.x, table.y, weight=table.weights, nthread=1), 1),
        lambda model: model.inplace_predict(table.x),
    )


def lightgbm(workload: Workload, table: Table) -> Result:
    import lightgbm as lgb

    depth = int(workload.params["max_depth"])
    params = {
        "objective": "regression",
        "max_depth": depth,
        "num_leaves": 2**depth,
        "learning_rate": 1,
        "min_data_in_leaf": 1,
        "min_data_per_group": 1,
        "cat_l2": 0,
        "cat_smooth": 0,
        "max_cat_threshold": max(table.levels.values(), default=1),
        "monotone_constraints": directions(workload, table) if workload.monotonic else None,
        "force_col_wise": True,  # skips a timed trial of both layouts
        "num_threads": 1,
        "verbose": -1,
    }

    def fit() -> Any:
        levels = list(table.levels)
        data = lgb.Dataset(table.x, table.y, weight=table.weights, categorical_feature=levels)
        return lgb.train(params, data, 1)

    return measure(table, fit, lambda model: model.predict(table.x, num_threads=1))


def run_r(*arguments: object) -> str:
    rscript = which("Rscript", path=Path(sys.executable).parent) or "Rscript"
    return subprocess.check_output([rscript, *map(str, arguments)], text=True)


def rpart(workload: Workload, table: Table) -> Result:
    """One run, which R times itself, so that starting R and passing the data are left out."""
    with tempfile.TemporaryDirectory() as folder:
        cells, predicted = Path(folder, "cells"), Path(folder, "predicted")
        np.column_stack([table.x, table.y]).astype(np.float64).tofile(cells)
        script = Path(__file__).with_name("rpart.R")
        sizes = (*table.x.shape, workload.params["max_depth"])
        fit, predict = map(float, run_r(script, cells, predicted, *sizes, *table.levels).split())
        return Result(fit, predict / len(table.y), training_loss(table, np.fromfile(predicted)))


def rpart_version() -> str:
    return run_r("-e", "cat(format(packageVersion('rpart')))")


@dataclass(frozen=True)
class Peer:
    run: Callable[[Workload, Table], Result]
    version: Callable[[], str]


PEERS = {
    "scikit-learn": Peer(scikit_learn, partial(version, "scikit-learn")),
    "onedal-exact": Peer(partial(onedal, "defaultDense"), partial(version, "scikit-learn-intelex")),
    "xgboost-exact": Peer(partial(xgboost, "exact"), partial(version, "xgboost")),
    "rpart": Peer(rpart, rpart_version),
    "onedal-binned": Peer(partial(onedal, "hist"), partial(version, "scikit-learn-intelex")),
    "xgboost-hist": Peer(partial(xgboost, "hist"), partial(version, "xgboost")),
    "lightgbm": Peer(lightgbm, partial(version, "lightgbm")),
}
