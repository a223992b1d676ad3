#!/usr/bin/env python3
"""Time what sources and history cost, beside a first import of the same characters."""

import json
import os
import shutil
import statistics
import sys
import tempfile
from pathlib import Path
from typing import Any

from compare import generate, measure
from growth import Jobs

RUNS = 5


def in_turns(binary: str, folder: Path) -> None:
    graph, database = generate(folder / "graph.json", 100_000), folder / "turns.db"
    few = folder / "few.json"
    few.write_text(json.dumps([{"id": n, "name": f"Renamed {n}", "age": n} for n in range(10)]))
    steps: dict[str, list[Any]] = {
        "a first import": ["import", graph, "--as", "one"],
        "the same again": ["import", graph, "--as", "one"],
        "a second source of the same": ["import", graph, "--as", "two"],
        "dropping it": ["sources", "--drop", "two"],
        "ten changed records": ["import", few, "--as", "three", "--force"],
        "their changes": ["changes"],
        "undoing them": ["undo"],
    }
    samples: dict[str, list[float]] = {label: [] for label in steps}
    for _ in range(RUNS):
        database.unlink(missing_ok=True)
        for label, arguments in steps.items():
            os.sync()
            samples[label].append(measure([binary, *arguments, "--db", database])[0])
    first = statistics.median(samples["a first import"])
    for label, seconds in samples.items():
        median = statistics.median(seconds)
        print(f"{label:34} {median:6.3f} s, {median / first:5.2f} times a first import")


def merge(jobs: Jobs, fields: int) -> float:
    twins = ({"id": n, **{f"key{n}_{key}": key for key in range(fields)}} for n in (1, 2))
    return jobs.time("merge", "1", "2", before=jobs.store(twins))


def sync(jobs: Jobs, kinds: int) -> float:
    records = [{"type": f"kind{n}", "id": "1", "attributes": {"name": "A"}} for n in range(kinds)]
    before = jobs.store([{"data": records}])
    return jobs.time("import", jobs.write([{"data": records[1:]}]), "--sync", before=before)


def size_after_imports(jobs: Jobs) -> None:
    database = jobs.folder / "often.db"
    shutil.copy(jobs.store({"id": n, "name": f"Character {n}"} for n in range(100)), database)
    for count in range(1, 1001):
        records = jobs.write({"id": n, "week": 1000 + count} for n in range(5))
        measure([jobs.binary, "import", records, "--db", database])
        if count in (100, 1000):
            print(f"after {count} imports: {database.stat().st_size} bytes")


def main(binary: str, folder: Path) -> None:
    in_turns(binary, folder)
    jobs = Jobs(binary, folder)
    for label, job, size in (("merge, by fields", merge, 5000), ("sync, by kinds", sync, 10_000)):
        small, large = job(jobs, size // 10), job(jobs, size)
        print(f"{label:34} {size:7}: {large:6.3f} s, {large / small:4.1f} times a tenth of that")
    size_after_imports(jobs)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], Path(scratch))
