"""The cost-complexity path of a full regression tree, from a tree that is already fitted."""

import ctypes as c

import numpy as np
import report
from libdtree import Library, span
from measure import FIT_SECONDS, timed
from tables import Source, Table
from workloads import Workload

NAME = "pruning"
STEP = np.dtype("f8, i8, f8, f8, f8")  # dt_prune_step


def diamonds(source: Source) -> Table:
    """The price, from the six numeric columns."""
    path = source.folder / "clean" / "diamonds.csv"
    cells = np.loadtxt(path, delimiter=",", skiprows=1, usecols=(0, 4, 5, 6, 7, 8, 9))
    cells = cells[: source.rows(len(cells))]
    return Table(cells[:, :-1].astype(np.float32), cells[:, -1].copy(), classes=0)


def dtree(library: Library, table: Table) -> tuple[float, int]:
    """Seconds, and the whole tree's leaves."""
    tree = library.fit(table, library.params(Workload(NAME, diamonds)))
    leaves: int = library.functions.dt_tree_leaf_count(tree)

    def path() -> None:
        steps = np.empty(leaves, STEP)
        library.call("dt_tree_pruning_path", tree, *span(steps), c.byref(c.c_int64()))

    return timed(path, FIT_SECONDS)[0], leaves


def scikit_learn(table: Table) -> tuple[float, int]:
    """Its public method fits again, so this times the function that the method then calls."""
    from sklearn.tree import DecisionTreeRegressor
    from sklearn.tree._tree import ccp_pruning_path

    tree = DecisionTreeRegressor(random_state=0).fit(table.x, table.y).tree_
    return timed(lambda: ccp_pruning_path(tree), FIT_SECONDS)[0], tree.n_leaves


def run(library: Library, source: Source, peers: list[str]) -> str:
    try:
        table = diamonds(source)
    except FileNotFoundError as error:
        return f"{NAME} was skipped: {error}\n"
    results = {"dtree": dtree(library, table)}
    if "scikit-learn" in peers:
        results["scikit-learn"] = scikit_learn(table)
    times = [seconds for seconds, _ in results.values()]
    columns = {
        "Library": list(results),
        "Leaves": [str(leaves) for _, leaves in results.values()],
        "Milliseconds": [report.figure(seconds * 1e3) for seconds in times],
        "Cost vs dtree": [f"{report.figure(seconds / times[0])}x" for seconds in times],
    }
    return report.markdown(f"## {NAME}\n\nThe pruning path of the full diamonds tree:", columns)
