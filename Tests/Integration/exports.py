#!/usr/bin/env python3
"""Read a built chargraph's exports back with NetworkX, DuckDB and Graphviz."""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

import duckdb
import networkx

BINARY = str(Path(sys.argv.pop(1)).resolve())
PRINTABLE = [
    'Eel "Plastic" O\'Brian, Jr;',
    "back\\slash \\N\\",
    "<b>&amp;</b> ]]>",
    "=SUM(A1)",
    "two\nlines",
    "end",
    "孫悟空 🐒",
    "a -> b } // #",
]
NAMES = [*PRINTABLE, "escape\x1b[31m nul\x00 end"]
IDS = [f'{number}"<&\\' for number in range(len(NAMES))]
NEXT = IDS[1:] + IDS[:1]


class Exports(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        records = [
            {"id": IDS[n], "name": name, "note": name, "friends": [NEXT[n]], "<kin>": [IDS[0]]}
            for n, name in enumerate(NAMES)
        ]
        (self.folder / "in.json").write_text(json.dumps(records))
        self.chargraph("import", "in.json", "--relation", "<kin>")

    def chargraph(self, *arguments):
        call = [BINARY, *arguments, "--db", "test.db"]
        return subprocess.run(call, cwd=self.folder, check=True, capture_output=True).stdout

    def drawn_text(self, svg):
        nodes = ElementTree.fromstring(svg).iterfind(".//{*}g[@class='node']")
        return [" ".join(line.text for line in node.iterfind(".//{*}text")) for node in nodes]

    def test_networkx_reads_graphml(self):
        self.chargraph("export", "-o", "out.graphml")
        graph = networkx.read_graphml(self.folder / "out.graphml")
        self.assertEqual(list(graph), IDS)
        self.assertEqual(graph.size(), 2 * len(NAMES))
        nodes = [graph.nodes[identifier] for identifier in IDS]
        self.assertEqual([n["name"] for n in nodes], [*PRINTABLE, "escape␛[31m nul␀ end"])
        self.assertEqual([json.loads(n["attributes"])["note"] for n in nodes], NAMES)

    def test_duckdb_reads_json_lines(self):
        self.chargraph("export", "-o", "out.jsonl")
        query = "SELECT name, attributes.note, friends[1].id FROM read_json(?)"
        rows = duckdb.execute(query, [str(self.folder / "out.jsonl")]).fetchall()
        self.assertEqual(rows, [(name, name, NEXT[n]) for n, name in enumerate(NAMES)])

    def test_duckdb_joins_the_csv_tables(self):
        query = """SELECT name FROM read_csv(?) JOIN read_csv(?) ON id = src
                   WHERE relation = 'friends' ORDER BY id"""
        guarded = ["'" + name if name.startswith("=") else name for name in NAMES]
        for flags, names in (([], guarded), (["--raw"], NAMES)):
            self.chargraph("export", "--format", "csv", "-o", "tables", *flags)
            files = [str(self.folder / "tables" / name) for name in ("nodes.csv", "edges.csv")]
            self.assertEqual([row[0] for row in duckdb.execute(query, files).fetchall()], names)

    def test_graphviz_shows_names_as_they_are(self):
        dot = self.chargraph("export", "--format", "dot")
        svg = subprocess.run(["dot", "-Tsvg"], input=dot, check=True, capture_output=True).stdout
        self.chargraph("draw", "-o", "out.svg")
        expected = [name.replace("\n", " ") for name in PRINTABLE] + ["escape␛[31m nul␀ end"]
        for picture in (svg, (self.folder / "out.svg").read_bytes()):
            self.assertCountEqual(self.drawn_text(picture), expected)


if __name__ == "__main__":
    unittest.main()
