"""Times dtree beside its peers, as Markdown. Fails if a tree is worse than scikit-learn's."""

import argparse
import os
import sys
from pathlib import Path

import optimal
import pruning
import reading
import report
import scaling
import selection
import shipping
import storage
from libdtree import Library
from peers import PEERS
from tables import Source
from workloads import RELATIVE, SUITES, Workload


def parse_arguments() -> argparse.Namespace:
    suites = [
        *SUITES,
        scaling.NAME,
        pruning.NAME,
        selection.NAME,
        optimal.NAME,
        storage.NAME,
        shipping.NAME,
    ]
    suites.append(reading.NAME)
    names = [*suites, *(workload.name for suite in SUITES.values() for workload in suite)]
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", help=f"suites ({', '.join(suites)}) or workloads; all by default")
    add("--library", type=Path, required=True, help="libdtree.so")
    add("--avx2-library", type=Path, required=True, help="the same, built without AVX-512")
    add("--command", type=Path, required=True, help="the dtree command")
    add("--data", type=Path, required=True, help="the folder of public tables")
    add("--scale", type=float, default=1, help="the share of each table's rows to use")
    add("--without", action="append", default=[], choices=[*PEERS, "peers"], help="leave out")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in names]:
        parser.error(f"unknown: {', '.join(unknown)}. Choose from: {', '.join(names)}")
    return arguments


def chosen(suite: str, names: list[str]) -> list[Workload]:
    workloads = SUITES[suite]
    if not names or suite in names:
        return workloads
    named = [workload for workload in workloads if workload.name in names]
    needs_base = suite in RELATIVE and named and named[0] is not workloads[0]
    return [workloads[0], *named] if needs_base else named


def run_all(
    workloads: list[Workload], library: Library, source: Source, peers: list[str]
) -> list[report.Row]:
    rows = []
    for workload in workloads:
        try:
            table = workload.table(source)
        except FileNotFoundError as error:
            print(f"{workload.name} was skipped: {error}\n")
            continue
        ours = library.run(workload, table)
        print(f"{workload.name}: dtree {ours.fit:.3g} s", file=sys.stderr)
        theirs = {
            name: PEERS[name].run(workload, table) for name in workload.peers if name in peers
        }
        size = " x ".join(f"{length:,}" for length in table.x.shape)
        rows.append(report.Row(workload.name, size, ours, theirs))
    return rows


def main() -> int:
    arguments = parse_arguments()
    os.environ["OMP_NUM_THREADS"] = "1"  # read when a peer is first imported
    library = Library(arguments.library)
    source = Source(arguments.scale, arguments.data)
    suites = {suite: chosen(suite, arguments.names) for suite in SUITES}
    wanted = {name for suite in suites.values() for workload in suite for name in workload.peers}
    times_pruning = not arguments.names or pruning.NAME in arguments.names
    if times_pruning:
        wanted.add("scikit-learn")
    left_out = PEERS if "peers" in arguments.without else arguments.without
    peers = [name for name in PEERS if name in wanted and name not in left_out]

    print(report.machine(library.version, peers))
    worse = []
    for suite, workloads in suites.items():
        if rows := run_all(workloads, library, source, peers):
            print(report.suite(suite, rows, relative=suite in RELATIVE), flush=True)
            worse += [
                row.name for row in rows if (pair := row.shapes()) and not report.as_good(*pair)
            ]
    if not arguments.names or scaling.NAME in arguments.names:
        print(scaling.run(library, Library(arguments.avx2_library), source))
    if times_pruning:
        print(pruning.run(library, source, peers))
    if not arguments.names or selection.NAME in arguments.names:
        print(selection.run(library, source))
    if not arguments.names or storage.NAME in arguments.names:
        print(storage.run(library, source))
    if not arguments.names or shipping.NAME in arguments.names:
        print(shipping.run(library, source))
    if not arguments.names or reading.NAME in arguments.names:
        with_pandas = "peers" not in arguments.without
        print(reading.run(arguments.command.resolve(), source, with_pandas=with_pandas))
    if not arguments.names or optimal.NAME in arguments.names:
        print(optimal.run(library, source))
    if worse:
        print(f"Worse than scikit-learn's tree: {', '.join(worse)}", file=sys.stderr)
    return 1 if worse else 0


if __name__ == "__main__":
    sys.exit(main())
