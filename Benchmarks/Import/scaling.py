#!/usr/bin/env python3
"""Time imports of other shapes and sizes, each as a ratio to the main one in the same run."""

import json
import statistics
import sys
import tempfile
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any

from compare import generate, measure

CHARACTERS = 100_000
RUNS = 3
Record = dict[str, Any]


def with_uuids(record: Record) -> str:
    for character in (record, *record["friends"]):
        character["id"] = str(uuid.uuid5(uuid.NAMESPACE_OID, str(character["id"])))
    return compact(record)


def with_addresses(record: Record) -> str:
    """As REST APIs have it: a record has its address, and its friends are addresses."""
    own, *friends = (
        f"https://api.example.com/people/{each['id']}/" for each in (record, *record["friends"])
    )
    return compact(record | {"url": own, "friends": friends})


def with_more_fields(record: Record) -> str:
    number = record["id"]
    return compact(record | {f"field{n}": f"v{number + n}" if n % 2 else n for n in range(20)})


def pretty(record: Record) -> str:
    return json.dumps(record, ensure_ascii=False, indent=2)


def compact(record: Record) -> str:
    return json.dumps(record, ensure_ascii=False, separators=(",", ":"))


def reshape(lines: Path, path: Path, write: Callable[[Record], str]) -> Path:
    with lines.open() as source, path.open("w") as file:
        for index, line in enumerate(source):
            file.write((",\n" if index else '{"results":[') + write(json.loads(line)))
        file.write("]}")
    return path


def write_biographies(path: Path) -> Path:
    """5,000 records with 40 KB of text each."""
    with path.open("w") as file:
        for number in range(5000):
            text = " ".join(f"word{(number + word) % 9973:04}" for word in range(4444))
            file.write(compact({"id": number, "name": f"Character {number}", "bio": text}) + "\n")
    return path


def time_imports(commands: dict[str, list[Any]], database: Path) -> dict[str, tuple[float, float]]:
    """Median seconds and peak megabytes of first imports, taken in turns."""
    samples: dict[str, list[tuple[float, float]]] = {name: [] for name in commands}
    for _ in range(RUNS):
        for name, command in commands.items():
            database.unlink(missing_ok=True)
            samples[name].append(measure(command))
    return {
        name: (statistics.median(s for s, _ in rows), max(m for _, m in rows))
        for name, rows in samples.items()
    }


def time_ten_records(binary: str, folder: Path, lines: Path, characters: int) -> float:
    """Median seconds to change five stored characters and add five, in a store of this size."""
    database = folder / f"store-{characters}.db"
    measure([binary, "import", generate(folder / "store.json", characters), "--db", database])
    with generate(lines, characters, "--lines").open() as file:
        records = [json.loads(next(file)) for _ in range(10)]
    samples = []
    for run in range(15):
        for index, record in enumerate(records):
            record["run"] = run
            if index >= 5:
                record["id"] = 10 * run + index
                record["name"] = f"Newcomer {run} {index}"
        (folder / "ten.json").write_text(json.dumps(records))
        command = [binary, "import", folder / "ten.json", "--force", "--db", database]
        samples.append(measure(command)[0])
    return statistics.median(samples)


def main(binary: str, folder: Path) -> None:
    lines = generate(folder / "lines.jsonl", CHARACTERS, "--lines")
    files = {
        "main shape": generate(folder / "main.json", CHARACTERS),
        "JSON Lines": lines,
        "UUID ids": reshape(lines, folder / "uuid.json", with_uuids),
        "addresses": reshape(lines, folder / "addresses.json", with_addresses),
        "pretty-printed": reshape(lines, folder / "pretty.json", pretty),
        "twenty more fields": reshape(lines, folder / "fields.json", with_more_fields),
        "long texts": write_biographies(folder / "texts.jsonl"),
        "ten times the size": generate(folder / "large.json", 10 * CHARACTERS),
    }
    database = folder / "graph.db"
    commands: dict[str, list[Any]] = {
        name: [binary, "import", file, "--db", database] for name, file in files.items()
    }
    files["the same, piped"] = files["ten times the size"]
    pipeline = 'cat "$1" | "$0" import - --db "$2"'
    commands["the same, piped"] = ["sh", "-c", pipeline, binary, folder / "large.json", database]

    results = time_imports(commands, database)
    base, base_size = results["main shape"][0], files["main shape"].stat().st_size
    for name, (seconds, megabytes) in results.items():
        size = files[name].stat().st_size
        print(
            f"{name:20} {size / 1e6:5.0f} MB in {seconds:5.2f} s with {megabytes:3.0f} MB:"
            f" {seconds / base:5.2f} times the time, {seconds / size / base * base_size:.2f} a byte"
        )
    small, large = (time_ten_records(binary, folder, lines, n) for n in (100, CHARACTERS))
    print(
        f"ten records: {small * 1e3:.1f} ms into a small store, {large * 1e3:.1f} ms into a large"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], Path(scratch))
