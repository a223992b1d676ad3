#!/usr/bin/env python3
"""Fail if a folder of the library uses a layer that it may not know.

The compiler keeps the modules apart. The layers inside `CharacterGraph` are folders, so that they
are optimized together, and this script keeps those apart. docs/architecture.md has the reasons.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

LIBRARY = Path(__file__).resolve().parents[1] / "Sources" / "CharacterGraph"
SQLITE, ALGORITHMS = "CharacterGraphSQLite", "CharacterGraphAlgorithms"
# What each layer may know, beside itself, Model, Support and StreamingJSON's values.
KNOWS: dict[str, set[str]] = {
    "Model": {ALGORITHMS},
    "Input": set(),
    "Records": set(),
    "Decoding": {"Input", "Records"},
    "Mapping": {"Input", "Records", "Decoding"},
    "Web": {"Input", "Records", "Decoding", "Mapping"},
    "Merge": {"Records"},
    "Store": {"Records", "Merge", SQLITE},
    "Analysis": {"Store", ALGORITHMS},
    "Export": {"Records", "Store", "Analysis", ALGORITHMS},
    "Importing": {"Input", "Records", "Decoding", "Mapping", "Merge", "Store"},
}
KNOWS["API"] = {*KNOWS, ALGORITHMS}

DECLARATION = re.compile(
    r"^(?:@\w+ |public |package |final |indirect )*(?:struct|class|enum|actor|protocol|typealias) (\w+)",
    re.MULTILINE,
)
COMMENT_OR_TEXT = re.compile(r'(#*)""".*?"""\1|(#*)"(?:\\.|[^"\\\n])*"\2|//[^\n]*', re.DOTALL)
NESTED = re.compile(r"^ +.*?\b(?:struct|class|enum|typealias) (\w+)", re.MULTILINE)
NAME = re.compile(r"(?<![\w.])[A-Z]\w*")


def code_of(path: Path) -> str:
    """The file without its comments and strings, with every line in its place."""
    return COMMENT_OR_TEXT.sub(lambda match: "\n" * match[0].count("\n"), path.read_text())


def faults(library: Path) -> Iterator[str]:
    files = {path.relative_to(library): code_of(path) for path in sorted(library.rglob("*.swift"))}
    homes = {SQLITE: SQLITE, ALGORITHMS: ALGORITHMS}
    for path, code in files.items():
        homes.update(dict.fromkeys(DECLARATION.findall(code), path.parts[0]))

    for path, code in files.items():
        layer = path.parts[0]
        if layer not in KNOWS:
            yield f"{path}: {layer} is not a known layer"
            continue
        allowed, own = {layer, "Model", *KNOWS[layer]}, set(NESTED.findall(code))
        for number, line in enumerate(code.splitlines(), 1):
            for name in sorted(set(NAME.findall(line)) - own):
                if homes.get(name, layer) not in allowed:
                    yield f"{path}:{number}: {layer} may not use {name}, of {homes[name]}"


if __name__ == "__main__":
    found = list(faults(Path(sys.argv[1]) if sys.argv[1:] else LIBRARY))
    print("\n".join(found) or "Every layer knows only what it may.")
    sys.exit(bool(found))
