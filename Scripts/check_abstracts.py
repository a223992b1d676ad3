#!/usr/bin/env python3
"""Usage: check_abstracts.py MODULE SYMBOL-GRAPH...

Count a module's public declarations, and fail if one has no abstract. One that only meets a
protocol's requirement needs none, since DocC shows the requirement's.
"""

import json
import sys
from pathlib import Path
from typing import Any


def declarations(graph: dict[str, Any]) -> list[dict[str, Any]]:
    """The symbols that are written in the source, each with whether it inherits its docs."""
    heirs = {link["source"] for link in graph["relationships"] if "sourceOrigin" in link}
    return [
        symbol | {"inherits": symbol["identifier"]["precise"] in heirs}
        for symbol in graph["symbols"]
        if "location" in symbol and symbol["kind"]["identifier"] != "swift.extension"
    ]


def main(module: str, paths: list[str]) -> int:
    symbols = [each for path in paths for each in declarations(json.loads(Path(path).read_text()))]
    bare = sorted(
        (each["location"]["uri"], each["location"]["position"]["line"] + 1, each["pathComponents"])
        for each in symbols
        if "docComment" not in each and not each["inherits"]
    )
    for uri, line, names in bare:
        print(f"Sources/{uri.rpartition('/Sources/')[2]}:{line}: {'.'.join(names)} has no abstract")
    print(f"{module} has {len(symbols)} public declarations.")
    return int(bool(bare))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2:]))
