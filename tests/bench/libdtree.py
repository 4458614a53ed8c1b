"""dtree's side of a benchmark: the shared library, through ctypes."""

import ctypes as c
import weakref
from pathlib import Path
from typing import Any

import numpy as np
from measure import Result, Shape, measure
from tables import Array, Table
from workloads import Workload


class Error(c.Structure):
    _fields_ = (("status", c.c_int32), ("message", c.c_char * 252))


class Matrix(c.Structure):
    _fields_ = (
        ("data", c.c_void_p),
        *((name, c.c_int64) for name in ("rows", "cols", "row_stride", "col_stride")),
        ("dtype", c.c_int32),
    )


class Node(c.Structure):
    _fields_ = (
        *((name, c.c_int32) for name in ("kind", "feature", "parent", "depth", "first_child")),
        *((name, c.c_int32) for name in ("child_count", "missing_child", "predicted_class")),
        ("rows", c.c_int64),
        *((name, c.c_double) for name in ("weight", "impurity", "threshold")),
    )


def view(x: Array) -> Any:
    dtype = {"f": 1, "d": 2}[x.dtype.char]
    return c.byref(Matrix(x.ctypes.data, *x.shape, *x.strides, dtype))


def span(array: Array) -> tuple[c.c_void_p, c.c_int64]:
    return c.c_void_p(array.ctypes.data), c.c_int64(array.size)


class Library:
    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self.functions = c.CDLL(str(self.path))
        self.functions.dt_version.restype = c.c_char_p
        self.version: str = self.functions.dt_version().decode()

    def call(self, name: str, *arguments: Any) -> None:
        error = Error()
        if getattr(self.functions, name)(*arguments, c.byref(error)) != 0:
            raise RuntimeError(f"{name}: {error.message.decode()}")

    def make(self, kind: str, name: str, *arguments: Any) -> c.c_void_p:
        """Calls a function that returns a handle, which is freed when it is dropped."""
        handle = c.c_void_p()
        self.call(name, c.byref(handle), *arguments)
        free = getattr(self.functions, f"dt_{kind}_free")
        weakref.finalize(handle, free, c.c_void_p(handle.value))
        return handle

    def params(self, workload: Workload) -> c.c_void_p:
        params = self.make("params", "dt_params_new", None)
        for name, value in workload.params.items():
            self.call("dt_params_set", params, name.encode(), str(value).encode())
        for feature, direction in workload.monotonic.items():
            self.call("dt_params_set_monotonic", params, f"x{feature}".encode(), direction)
        return params

    def dataset(self, table: Table, constructor: str = "dt_dataset_new") -> c.c_void_p:
        data = self.make("dataset", constructor, view(table.x), None)
        set_target = "dt_dataset_set_classes" if table.classes else "dt_dataset_set_targets"
        self.call(set_target, data, *span(table.y))
        if table.weights is not None:
            self.call("dt_dataset_set_weights", data, *span(table.weights))
        for feature, count in table.levels.items():
            self.call("dt_dataset_set_levels", data, feature, None, c.c_int64(count))
        return data

    def fit(self, table: Table, params: c.c_void_p) -> c.c_void_p:
        return self.make("tree", "dt_fit", self.dataset(table), params)

    def predict(self, tree: c.c_void_p, table: Table) -> Array:
        """Allocates its output, as the peers do."""
        out = np.empty((len(table.y), table.classes) if table.classes else len(table.y))
        name = "dt_predict_proba" if table.classes else "dt_predict_value"
        self.call(name, tree, view(table.x), *span(out))
        return out

    def shape(self, tree: c.c_void_p) -> Shape:
        node = Node()
        leaves, weight, impurity = 0, 0.0, 0.0
        for index in range(self.functions.dt_tree_node_count(tree)):
            self.call("dt_tree_node", tree, index, c.byref(node))
            if node.child_count == 0:
                leaves += 1
                weight += node.weight
                impurity += node.weight * node.impurity
        return Shape(leaves, impurity / weight)

    def run(self, workload: Workload, table: Table) -> Result:
        params = self.params(workload)
        return measure(
            table,
            lambda: self.fit(table, params),
            lambda tree: self.predict(tree, table),
            self.shape,
        )
