"""search=optimal, on the tables that ConTree was timed on."""

import csv
from dataclasses import replace
from time import process_time

import report
import tables as t
from libdtree import Library
from workloads import Workload

NAME = "optimal"


def run(library: Library, source: t.Source) -> str:
    names = ["Table", "Rows", "Depth", "Errors", "CPU seconds", "ConTree's, from another run"]
    rows = []
    with (source.folder / "expected" / "optimal.tsv").open() as file:
        for case in csv.DictReader(file, delimiter="\t"):
            make = t.public(case["table"])
            whole, first = make(source), slice(int(case["first_rows"]))
            table = replace(whole, x=whole.x[first], y=whole.y[first])
            settings: dict[str, str | int] = {"search": "optimal", "max_depth": case["max_depth"]}
            params = library.params(Workload(NAME, make, settings))
            start = process_time()
            tree = library.fit(table, params)
            seconds = report.figure(process_time() - start)
            errors = (library.predict(tree, table).argmax(axis=1) != table.y).sum()
            size = [str(len(table.y)), case["max_depth"]]
            rows.append([case["table"], *size, str(errors), seconds, case["contree_seconds"]])
    return report.markdown(f"## {NAME}\n\nOne thread:", report.by_column(names, rows))
