"""What choosing by cross-validation costs, as a multiple of one full tree."""

import report
import tables as t
from libdtree import Library
from measure import FIT_SECONDS, timed
from workloads import Workload

NAME = "selection"
TABLES = {
    "5,000 x 40": t.dense(5000, columns=40),
    "100,000 x 28": t.dense(100_000),
    "100,000 x 20, regression": t.friedman(100_000),
}


def seconds(library: Library, table: t.Table, **settings: str | int) -> float:
    params = library.params(Workload(NAME, lambda _: table, settings))
    return timed(lambda: library.fit(table, params), FIT_SECONDS)[0]


def run(library: Library, source: t.Source) -> str:
    tables = [make(source) for make in TABLES.values()]
    fits = [seconds(library, table) for table in tables]
    columns = {"Table": list(TABLES), "One fit, s": [report.figure(fit) for fit in fits]}
    for name, value in (("prune", "cv"), ("tune", "true")):
        times = [seconds(library, table, **{name: value}) for table in tables]
        columns[f"{name}={value}, s"] = [
            f"{report.figure(time)} ({report.figure(time / fit)}x)"
            for time, fit in zip(times, fits, strict=True)
        ]
    return report.markdown(f"## {NAME}\n\nOne thread, and 10 folds:", columns)
