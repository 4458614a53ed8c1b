"""The command on a large numeric CSV file, beside pandas.read_csv, and on a small one."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import report
from measure import FIT_SECONDS, timed
from tables import Source

NAME = "reading"
ROWS = 400_000  # about 75 MB
SMALL_ROWS = 1_000
FEATURES = 20


def write_table(path: Path, rows: int) -> None:
    random = np.random.default_rng(0)
    x = random.normal(size=(rows, FEATURES))
    y = x[:, 0] * x[:, 1] + x[:, 2] + random.normal(size=rows) > 0
    header = ",".join([*(f"x{i}" for i in range(FEATURES)), "y"])
    formats = ["%.6f"] * FEATURES + ["%d"]
    np.savetxt(path, np.column_stack([x, y]), formats, ",", header=header, comments="")


def execute(words: list[str | Path]) -> tuple[float, float]:
    """Seconds and peak bytes. GNU time measures, as our own child would inherit our peak."""
    search = os.pathsep.join([str(Path(sys.prefix, "bin")), *os.get_exec_path()])
    seconds, done = timed(
        lambda: subprocess.run(
            ["time", "-f", "%M", *words],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            env={**os.environ, "PATH": search},
            check=True,
        ),
        FIT_SECONDS,
    )
    return seconds, int(done.stderr.split()[-1]) * 1024


def pandas_seconds(path: Path) -> float:
    import pandas

    return timed(lambda: pandas.read_csv(path), FIT_SECONDS)[0]


def run(command: Path, source: Source, *, with_pandas: bool) -> str:
    rows = source.rows(ROWS)
    with tempfile.TemporaryDirectory() as folder:
        large, small, model = (Path(folder, name) for name in ("large.csv", "small.csv", "m.json"))
        write_table(large, rows)
        write_table(small, SMALL_ROWS)
        size = large.stat().st_size
        train: list[str | Path] = [command, "train", "-o", model]
        steps = {
            f"Train on {SMALL_ROWS:,} rows": execute([*train, small]),
            "Read (train to depth 0)": execute([*train, large, "--max-depth", "0"]),
            "Train to depth 8": execute([*train, large, "--max-depth", "8"]),
            "Predict": execute([command, "predict", model, large]),
        }
        if with_pandas:
            steps["pandas.read_csv"] = (pandas_seconds(large), 0)
    columns = {
        "Step": list(steps),
        "Time, ms": [report.figure(seconds * 1e3) for seconds, _ in steps.values()],
        "Peak memory, MB": [
            report.figure(peak / 1e6) if peak else "" for _, peak in steps.values()
        ],
    }
    numbers = rows * (FEATURES + 1) * 8
    title = f"{rows:,} rows: {size / 1e6:.0f} MB of text, and {numbers / 1e6:.0f} MB as doubles."
    return report.markdown(f"## {NAME}\n\n{title}", columns)
