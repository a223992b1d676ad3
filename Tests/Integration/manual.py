#!/usr/bin/env python3
"""Type the commands of the manual's `console` blocks into a terminal, and compare what they print.

Each page starts in an empty folder that has the samples. With --update, the pages are rewritten.
"""

import argparse
import difflib
import os
import pty
import re
import shutil
import subprocess
import sys
import tempfile
import termios
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BLOCK = re.compile(r"(?<=^```console\n).*?(?=^```$)", re.MULTILINE | re.DOTALL)
# What a progress line leaves behind: it is written, and then wiped.
WIPED = re.compile(r"[^\n]*\x1b\[[0-2]?K")
LINK = re.compile(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)")


def typed(command: str, folder: str, binary: Path) -> str:
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 100))
    environment = {"PATH": f"{binary.parent}:{os.environ['PATH']}", "NO_COLOR": "1"}
    environment |= {"LANG": "C.UTF-8", "TERM": "xterm"}
    with subprocess.Popen(
        command, shell=True, cwd=folder, env=environment, stdin=theirs, stdout=theirs, stderr=theirs
    ):
        os.close(theirs)
        output = b""
        # Linux ends a terminal's output with an error.
        with suppress(OSError):
            while chunk := os.read(ours, 65536):
                output += chunk
    os.close(ours)
    return WIPED.sub("", output.decode()).replace("\r", "")


def replayed(page: str, binary: Path) -> str:
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as programs:
        # The manual types "chargraph", whatever the binary is called.
        command = Path(programs, "chargraph")
        command.symlink_to(binary)
        shutil.copytree(ROOT / "Resources", Path(folder, "Resources"))

        def replay(block: re.Match[str]) -> str:
            lines = [line for line in block[0].splitlines() if line.startswith("$ ")]
            return "".join(f"{line}\n{typed(line[2:], folder, command)}" for line in lines)

        return BLOCK.sub(replay, page)


def broken_links(path: Path) -> list[str]:
    def anchors(page: Path) -> list[str]:
        headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
        return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]

    links = [(path.parent / (name or path.name), at) for name, at in LINK.findall(path.read_text())]
    return [
        f"{path.name}: there is no {target.name}#{at}\n"
        for target, at in links
        if not target.exists() or (at and at not in anchors(target))
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("--update", action="store_true")
    arguments = parser.parse_args()
    faults: list[str] = []
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        written = path.read_text()
        actual = replayed(written, arguments.binary.resolve())
        if arguments.update:
            path.write_text(actual)
        else:
            pages = written.splitlines(True), actual.splitlines(True)
            faults += difflib.unified_diff(*pages, path.name, "what it printed")
        faults += broken_links(path)
    print("".join(faults) or "The manual's commands print what it says.")
    sys.exit(bool(faults))
