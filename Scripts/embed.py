#!/usr/bin/env python3
"""Write the SQL and the explorer's files into Swift, or with --check fail if that is out of date.

SwiftPM's own `embedInCode` breaks universal builds for macOS, and is slow to compile.
"""

import base64
import hashlib
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LIBRARY = ROOT / "Sources" / "CharacterGraph"
EXPLORER = ROOT / "Explorer"
# Each Swift file, and the patterns of the files that it holds.
EMBEDDED = {
    LIBRARY / "Store" / "Generated" / "EmbeddedSQL.swift": ["schema.sql", "Migrations/*.sql"],
    LIBRARY / "Export" / "Generated" / "EmbeddedExplorer.swift": ["Explorer/index.html"],
}
IMPORT = re.compile(r'^import [^;]+ from "\./(.+)";\n', re.MULTILINE)


def script(name: str, included: set[str]) -> str:
    """A module after those that it imports, as one. So no two may declare the same name."""
    if name in included:
        return ""
    included.add(name)
    text = (EXPLORER / name).read_text()
    return "".join(script(other, included) for other in IMPORT.findall(text)) + IMPORT.sub("", text)


def page(markup: str) -> str:
    """The markup with its style and script inside it, and their hashes in its security policy."""
    style, code = (EXPLORER / "style.css").read_text(), script("main.js", set())
    for tag, text in (("style", style), ("script", code)):
        digest = base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
        markup = markup.replace("{{" + tag + "-hash}}", f"sha256-{digest}")
    markup = markup.replace('<link rel="stylesheet" href="style.css">', f"<style>{style}</style>")
    return markup.replace(' src="main.js">', f">{code}")


def constant(file: Path) -> str:
    """`index.html` becomes `indexHTML`."""
    first, *rest = re.split(r"\W", file.stem)
    name = first + "".join(word.title() for word in rest) + file.suffix[1:].upper()
    text = page(file.read_text()) if file.suffix == ".html" else file.read_text()
    return f'  static let {name} = ###"""\n{text}\n"""###\n'


def main() -> None:
    for output, patterns in EMBEDDED.items():
        files = [file for pattern in patterns for file in sorted(ROOT.glob(pattern))]
        if not files:
            continue
        text = (
            "// swift-format-ignore-file\n"
            f"// Written by Scripts/embed.py from {', '.join(patterns)}.\n\n"
            f"enum {output.stem} {{\n" + "\n".join(map(constant, files)) + "}\n"
        )
        if output.exists() and output.read_text() == text:
            continue
        if "--check" in sys.argv:
            sys.exit(f"{output.relative_to(ROOT)} is out of date. Run Scripts/embed.py.")
        output.parent.mkdir(exist_ok=True)
        output.write_text(text)


if __name__ == "__main__":
    main()
