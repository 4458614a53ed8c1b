"""Results as Markdown."""

import os
import platform
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from measure import Result, Shape
from peers import PEERS

# scikit-learn breaks ties at random and will not split values closer than 1e-7, so two correct
# trees can differ a little.
LEAVES_MARGIN = 1.02
IMPURITY_MARGIN = 1.001
ZERO_IMPURITY = 1e-9


@dataclass(frozen=True)
class Row:
    name: str
    size: str
    ours: Result
    peers: dict[str, Result]

    def shapes(self) -> tuple[Shape, Shape] | None:
        """dtree's and scikit-learn's, if both ran."""
        theirs = self.peers["scikit-learn"].shape if "scikit-learn" in self.peers else None
        return (self.ours.shape, theirs) if self.ours.shape and theirs else None


def as_good(ours: Shape, theirs: Shape) -> bool:
    return (
        ours.leaves <= theirs.leaves * LEAVES_MARGIN + 1
        and ours.impurity <= theirs.impurity * IMPURITY_MARGIN + ZERO_IMPURITY
    )


def figure(value: float) -> str:
    return f"{value:.0f}" if value >= 100 else f"{value:.3g}"


def markdown(title: str, columns: dict[str, list[str]]) -> str:
    """A table of the columns that are not empty."""
    columns = {name: cells for name, cells in columns.items() if any(cells)}
    rule = ["---"] + ["--:"] * (len(columns) - 1)
    lines = [list(columns), rule, *map(list, zip(*columns.values(), strict=True))]
    return f"{title}\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines)


def by_column(names: list[str], rows: list[list[str]]) -> dict[str, list[str]]:
    return {name: [row[i] for row in rows] for i, name in enumerate(names)}


def by_library(rows: list[Row], cell: Callable[[Result], str]) -> dict[str, list[str]]:
    return {"dtree": [cell(row.ours) for row in rows]} | {
        name: [cell(row.peers[name]) if name in row.peers else "" for row in rows] for name in PEERS
    }


def times(
    rows: list[Row], time: Callable[[Result], float], *, relative: bool
) -> dict[str, list[str]]:
    def speedup(row: Row, names: list[str]) -> str:
        theirs = [time(row.peers[name]) for name in names if name in row.peers]
        return f"{figure(min(theirs) / time(row.ours))}x" if theirs else ""

    columns = by_library(rows, lambda result: figure(time(result)))
    columns["vs scikit-learn"] = [speedup(row, ["scikit-learn"]) for row in rows]
    columns["vs fastest peer"] = [speedup(row, list(PEERS)) for row in rows]
    if relative:
        costs = [f"{time(row.ours) / time(rows[0].ours):.2f}x" for row in rows]
        columns[f"Cost vs {rows[0].name}"] = costs
    return columns


def quality(rows: list[Row]) -> dict[str, list[str]]:
    ours = [row.ours.shape for row in rows]
    pairs = [row.shapes() for row in rows]
    return {
        "Leaves": [str(shape.leaves) if shape else "" for shape in ours],
        "scikit-learn's leaves": [str(pair[1].leaves) if pair else "" for pair in pairs],
        "Leaf impurity": [f"{shape.impurity:.6f}" if shape else "" for shape in ours],
        "scikit-learn's impurity": [f"{pair[1].impurity:.6f}" if pair else "" for pair in pairs],
        "As good": [("yes" if as_good(*pair) else "NO") if pair else "" for pair in pairs],
    }


def suite(name: str, rows: list[Row], *, relative: bool) -> str:
    names = {"Workload": [row.name for row in rows]}
    sizes = {"Size": [row.size for row in rows]}
    fit = times(rows, lambda result: result.fit * 1e3, relative=relative)
    predict = times(rows, lambda result: result.predict * 1e9, relative=relative)
    loss = by_library(rows, lambda result: f"{result.loss:.4f}")
    parts = [
        f"## {name}\n",
        markdown("Fit, in milliseconds:", names | sizes | fit),
        markdown("Batch prediction, in nanoseconds a row:", names | predict),
        markdown("The trees:", names | quality(rows)),
    ]
    if any(row.peers for row in rows):
        parts.append(
            markdown("Training loss (squared error, or half the Brier score):", names | loss)
        )
    return "\n".join(parts)


def machine(version: str, peers: list[str]) -> str:
    cpuinfo = Path("/proc/cpuinfo").read_text()
    model = re.search(r"^model name\s*: (.*)", cpuinfo, re.MULTILINE)
    vectors = [name for name in ("avx2", "avx512f", "asimd") if name in cpuinfo.split()]
    versions = [f"dtree {version}", *(f"{name} {PEERS[name].version()}" for name in peers)]
    return (
        f"- Hardware: {model[1] if model else platform.machine()} ({', '.join(vectors)}), "
        f"{len(os.sched_getaffinity(0))} CPUs, {platform.system()}.\n"
        f"- Versions: {', '.join(versions)}.\n"
    )
