"""How dtree scales with threads, vector width and rows, and how much memory it takes."""

import ctypes as c
import re
from pathlib import Path

import report
import tables as t
from libdtree import Library
from measure import FIT_SECONDS, timed
from workloads import LARGE, Workload, depth

NAME = "scaling"
WORKLOADS = [
    Workload("dense-8", t.dense(LARGE), depth(8)),
    Workload("dense-full", t.dense(LARGE)),
    Workload("friedman-8", t.friedman(500_000), depth(8)),
    Workload("fashion-full", t.fashion),
    Workload("2,000 rows, full", t.dense(2000)),
    Workload("300-by-2", t.dense(300, t.first_two)),
]


def fit_seconds(library: Library, workload: Workload, table: t.Table, threads: int) -> float:
    """Of dt_fit alone."""
    data = library.dataset(table)
    params = library.params(workload)
    library.call("dt_params_set", params, b"threads", str(threads).encode())
    return timed(lambda: library.make("tree", "dt_fit", data, params), 2 * FIT_SECONDS)[0]


def widths_and_threads(library: Library, avx2: Library, source: t.Source) -> str:
    names = ["Workload", "dt_fit, ms", "Speed on two threads", "AVX2 fit", "AVX2 prediction"]
    rows = []
    for workload in WORKLOADS:
        table = workload.table(source)
        one, two = (fit_seconds(library, workload, table, threads) for threads in (1, 2))
        wide, narrow = (each.run(workload, table) for each in (library, avx2))
        shares = [f"{wide.fit / narrow.fit:.0%}", f"{wide.predict / narrow.predict:.0%}"]
        rows.append([workload.name, report.figure(one * 1e3), f"{one / two:.2f}x", *shares])
    columns = report.by_column(names, rows)
    return report.markdown("Threads, and AVX2 as a share of the widest vectors' speed:", columns)


def resident_bytes(field: str) -> int:
    found = re.search(rf"^{field}:\s*(\d+) kB", Path("/proc/self/status").read_text(), re.MULTILINE)
    assert found
    return int(found[1]) * 1024


def peak_bytes(library: Library, table: t.Table, params: c.c_void_p, constructor: str) -> int:
    """How far making the dataset and fitting it raise the process's resident memory."""
    c.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")  # resets the peak
    before = resident_bytes("VmRSS")
    library.make("tree", "dt_fit", library.dataset(table, constructor), params)
    return resident_bytes("VmHWM") - before


def memory_row(library: Library, table: t.Table) -> list[str]:
    params = library.params(WORKLOADS[0])
    peaks = [
        peak_bytes(library, table, params, constructor)
        for constructor in ("dt_dataset_new", "dt_dataset_borrow")
    ]
    seconds = timed(lambda: library.fit(table, params), 5 * FIT_SECONDS)[0]
    cells = [f"{peak / 1e6:.0f} MB ({peak / table.x.nbytes:.2f}x)" for peak in peaks]
    return [f"{len(table.y):,}", report.figure(seconds * 1e3), *cells]


def run(library: Library, avx2: Library, source: t.Source) -> str:
    rows = [memory_row(library, t.dense(size)(source)) for size in (LARGE, 10 * LARGE)]
    names = ["Rows", "Fit, ms", "Peak with a copy", "Peak borrowing"]
    columns = report.by_column(names, rows)
    memory = report.markdown("Dense at depth 8; memory as a multiple of the matrix:", columns)
    return f"## {NAME}\n\n{widths_and_threads(library, avx2, source)}\n{memory}"
