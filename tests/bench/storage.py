"""Saving and loading a large binary model, beside writing and reading the same bytes."""

import os
import tempfile
from pathlib import Path

import numpy as np
import report
from libdtree import Library
from measure import FIT_SECONDS, timed
from tables import Source, Table
from workloads import Workload

NAME = "storage"
LEAVES = 500_000
BINARY = 3  # DT_FORMAT_BINARY


def noise(source: Source) -> Table:
    """Distinct targets, so that a full tree has one leaf a row."""
    random = np.random.default_rng(0)
    rows = source.rows(LEAVES)
    x = random.random((rows, 4))
    return Table(x, x.sum(axis=1) + random.random(rows), classes=0)


def write(path: Path, contents: bytes) -> None:
    """As dt_tree_save does it: a new file, synced and then renamed."""
    temporary = path.with_suffix(".tmp")
    with temporary.open("wb") as file:
        file.write(contents)
        file.flush()
        os.fsync(file.fileno())
    temporary.replace(path)


def run(library: Library, source: Source) -> str:
    tree = library.fit(noise(source), library.params(Workload(NAME, noise)))
    # Not in /tmp, which may be memory.
    with tempfile.TemporaryDirectory(dir="/var/tmp") as folder:
        path = Path(folder, "model.dtb")
        name = bytes(path)
        save = timed(lambda: library.call("dt_tree_save", tree, BINARY, None, name), FIT_SECONDS)[0]
        load = timed(lambda: library.make("tree", "dt_tree_load", name, None), FIT_SECONDS)[0]
        # NumPy reads into huge pages, as dtree does, and so is the faster way to read.
        read, array = timed(lambda: np.fromfile(path, np.uint8), FIT_SECONDS)
        contents = array.tobytes()
        written = timed(lambda: write(path, contents), FIT_SECONDS)[0]
    pairs = [(save, written), (load, read), (save + load, written + read)]
    columns = {
        "Step": ["Save", "Load", "Both"],
        "dtree, ms": [report.figure(ours * 1e3) for ours, _ in pairs],
        "The bytes alone, ms": [report.figure(plain * 1e3) for _, plain in pairs],
        "Ratio": [f"{report.figure(ours / plain)}x" for ours, plain in pairs],
    }
    leaves = library.functions.dt_tree_leaf_count(tree)
    title = f"A binary model of {leaves:,} leaves and {len(contents) / 1e6:.0f} MB:"
    return report.markdown(f"## {NAME}\n\n{title}", columns)
