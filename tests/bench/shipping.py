"""The time that each export takes, and one-row prediction against the compiled C export."""

import ctypes as c
import subprocess
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
import report
import tables
from libdtree import Library, view
from measure import FIT_SECONDS, timed
from tables import Array, Source, Table
from workloads import LARGE, Workload, depth

NAME = "shipping"
FORMATS = {"text": 2, "rules": 4, "DOT": 5, "JSON": 1, "binary": 3, "C": 6, "SQL": 7}
LEAVES = 100_000
TIMED_ROWS = 100_000
ROUNDS = 9
HERE = Path(__file__).parent
WRITE = c.CFUNCTYPE(c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t)


def fit(library: Library, table: Table, params: dict[str, str | int]) -> c.c_void_p:
    return library.fit(table, library.params(Workload(NAME, lambda _: table, params)))


def written_size(library: Library, tree: c.c_void_p, code: int) -> int:
    sizes: list[int] = []

    def count(_context: int, _bytes: int, size: int) -> int:
        sizes.append(size)
        return 0

    library.call("dt_tree_write", tree, code, None, WRITE(count), None)
    return sum(sizes)


def exports(library: Library, table: Table) -> str:
    """Random labels, since the real ones need fewer leaves."""
    tree = fit(library, tables.noise_labels(table), {"max_leaf_nodes": LEAVES})
    runs = [
        timed(partial(written_size, library, tree, code), FIT_SECONDS) for code in FORMATS.values()
    ]
    columns = {
        "Format": list(FORMATS),
        "Milliseconds": [report.figure(seconds * 1e3) for seconds, _ in runs],
        "MB": [report.figure(size / 1e6) for _, size in runs],
        "MB/s": [report.figure(size / 1e6 / seconds) for seconds, size in runs],
    }
    leaves = library.functions.dt_tree_leaf_count(tree)
    return report.markdown(f"Writing a tree of {leaves:,} leaves to a callback:", columns)


def compile_timer(library: Library, tree: c.c_void_p, folder: Path) -> c.CDLL:
    export, timer = folder / "model.c", folder / "timer.so"
    library.call("dt_tree_save", tree, FORMATS["C"], None, bytes(export))
    flags = ["-O2", "-shared", "-fPIC", "-Wl,-Bsymbolic", f"-I{HERE.parents[1] / 'include'}"]
    inputs = [HERE / "one_row.c", export, library.path]
    subprocess.run(["cc", *flags, *map(str, inputs), "-o", str(timer)], check=True)
    return c.CDLL(str(timer))


def row_times(library: Library, tree: c.c_void_p, x: Array) -> list[float]:
    """Nanoseconds a row, for the library and for the export."""
    with TemporaryDirectory() as folder:
        timer = compile_timer(library, tree, Path(folder))
    outs = np.zeros((2, len(x), library.functions.dt_tree_class_count(tree)))
    times = []
    for function, out in zip((timer.time_library, timer.time_export), outs, strict=True):
        function.restype = c.c_double
        rounds = [function(tree, view(x), c.c_void_p(out.ctypes.data)) for _ in range(ROUNDS)]
        times.append(median(rounds) / len(x) * 1e9)
    if not np.array_equal(*outs):
        raise RuntimeError("the C export and the library disagree")
    return times


def one_row(library: Library, table: Table) -> str:
    x = np.ascontiguousarray(table.x[:TIMED_ROWS], dtype=np.float64)
    trees = {"dense-8": fit(library, table, depth(8)), "dense-full": fit(library, table, {})}
    times = [row_times(library, tree, x) for tree in trees.values()]
    columns = {
        "Tree": list(trees),
        "dt_predict_proba": [report.figure(ours) for ours, _ in times],
        "C export": [report.figure(export) for _, export in times],
        "Cost vs C export": [f"{ours / export:.2f}x" for ours, export in times],
    }
    return report.markdown("One row a call, in nanoseconds:", columns)


def run(library: Library, source: Source) -> str:
    table = tables.dense(LARGE)(source)
    return f"## {NAME}\n\n{exports(library, table)}\n{one_row(library, table)}"
