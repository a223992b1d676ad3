#!/usr/bin/env python3
"""Time the import of a GraphML file of 1,000,000 edges beside NetworkX's reading of it."""

import csv
import statistics
import sys
import tempfile
from pathlib import Path

from compare import measure
from networks import write_edges

RUNS = 3
PEOPLE = 100_000
PEER = "import sys, networkx; networkx.read_graphml(sys.argv[1])"
HEAD = """<?xml version='1.0' encoding='utf-8'?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
  <key id="d0" for="node" attr.name="name" attr.type="string" />
  <key id="d1" for="edge" attr.name="weight" attr.type="long" />
  <graph edgedefault="directed">
"""


def write_graphml(path: Path) -> Path:
    """The edge table of networks.py, laid out as NetworkX writes it."""
    table = write_edges(path.with_suffix(".csv"), PEOPLE)
    with path.open("w") as file, table.open() as rows:
        file.write(HEAD)
        for number in range(PEOPLE):
            file.write(f'    <node id="{number}">\n')
            file.write(f'      <data key="d0">Person {number}</data>\n    </node>\n')
        for row in csv.DictReader(rows):
            file.write(f'    <edge source="{row["source"]}" target="{row["target"]}">\n')
            file.write(f'      <data key="d1">{row["weight"]}</data>\n    </edge>\n')
        file.write("  </graph>\n</graphml>\n")
    return path


def main(binary: str, folder: Path) -> None:
    graph, store = write_graphml(folder / "large.graphml"), folder / "large.db"
    turns = []
    for _ in range(RUNS):
        store.unlink(missing_ok=True)
        ours = measure([binary, "import", graph, "--db", store])
        turns.append((*ours, *measure([sys.executable, "-c", PEER, graph])))
    seconds, megabytes, peer_seconds, peer_megabytes = (
        statistics.median(column) for column in zip(*turns, strict=True)
    )
    print(
        f"GraphML of {graph.stat().st_size >> 20} MB: {seconds:.2f} s, {megabytes:.0f} MB; "
        f"NetworkX {peer_seconds:.1f} s, {peer_megabytes:.0f} MB; "
        f"{peer_seconds / seconds:.1f} times as fast"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], Path(scratch))
