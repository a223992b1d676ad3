#!/usr/bin/env python3
"""Usage: examples.py [SOURCES...]

Build the README's program and Examples/FriendsApp against this package's git URL, and run them.
Each further folder holds a program that checks itself. They share one build of the library.
"""

import json
import shutil
import subprocess
import sys
import tempfile
import threading
import uuid
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from typing import ClassVar
from urllib.parse import parse_qsl, urlencode, urlsplit

ROOT = Path(__file__).resolve().parents[2]
USERS, PAGE_SIZE = 60, 20
MANIFEST = """// swift-tools-version: 6.0
import PackageDescription

let products = [
  "CharacterGraph", "CharacterGraphObservation", "CharacterGraphURLSession", "StreamingJSON",
]
let package = Package(
  name: "Examples",
  platforms: [.macOS(.v14)],
  dependencies: [.package(url: "%s", from: "999.0.0")],
  targets: [.executableTarget(name: "Readme", dependencies: ["CharacterGraph"])]
    + %s.map { (name: String) -> Target in
      .executableTarget(
        name: name, dependencies: products.map { .product(name: $0, package: "CharacterGraph") })
    }
)
"""
EXPECTED = """Feed: 20, from User 0
Feed: 40, from User 0
Feed: 60, from User 0
User 5: 11
User 42: 1
nobody: 0
Feed: 60, from User 60
Favourites: ["User 7"]
User 1 of Town 1: Offline first ["User 2", "User 3", "Chess"]
User 1 of Town 1: OFFLINE FIRST ["User 2", "User 3", "Chess"]
User 2 of Town 2: Hello ["User 3", "User 4", "Chess"]
"""


class Server(BaseHTTPRequestHandler):
    """Users, towns and clubs, whose ids overlap. It shouts a new motto, and refuses an empty one."""

    users: ClassVar[list[int]] = list(range(USERS))
    mottos: ClassVar[dict[int, str]] = {}

    def do_GET(self) -> None:
        address = urlsplit(self.path)
        query = dict(parse_qsl(address.query))
        if address.path == "/towns":
            self.answer([{"id": town, "name": f"Town {town}", "mayor": town} for town in range(3)])
        elif address.path == "/clubs":
            self.answer([{"id": str(uuid.UUID(int=10)), "title": "Chess", "members": [2, 1]}])
        else:
            if query.get("q") == "nobody":
                self.users.insert(0, USERS)  # Someone joins, for the next refresh to find.
            self.answer(self.page(query))

    def do_PUT(self) -> None:
        motto = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if motto:
            self.mottos[int(self.path.split("/")[2])] = motto.upper()
        self.answer({}, 200 if motto else 422)

    def page(self, query: dict[str, str]) -> dict[str, object]:
        page = int(query.get("page", 1))
        found = [user for user in self.users if query.get("q", "") in f"User {user}"]
        results = [
            {
                "id": user,
                "name": f"User {user}",
                "motto": self.mottos.get(user, "Hello"),
                "joined_at": "2015-11-10T01:47:18Z",
                "friends": [(user + step) % USERS for step in (1, 2)],
                "home_town": user % 3,
            }
            for user in found[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]
        ]
        following = "/users?" + urlencode(query | {"page": str(page + 1)})
        has_more = page * PAGE_SIZE < len(found)
        return {"count": len(found), "next": following if has_more else None, "results": results}

    def answer(self, value: object, status: int = 200) -> None:
        body = json.dumps(value).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        pass


def build(folder: Path, others: list[Path]) -> Path:
    """Returns the folder of the programs."""
    package, apps = folder / "CharacterGraph", folder / "Examples"
    subprocess.run(["git", "clone", "--quiet", ROOT, package], check=True)
    subprocess.run(["git", "-C", package, "tag", "--force", "999.0.0"], check=True)
    sources = [ROOT / "Examples/FriendsApp", *others]
    for source in sources:
        shutil.copytree(source, apps / "Sources" / source.name)
    (apps / "Sources/Readme").mkdir()
    program = (ROOT / "README.md").read_text().split("```swift")[1].split("```")[0]
    (apps / "Sources/Readme/main.swift").write_text(program)
    names = json.dumps([source.name for source in sources])
    (apps / "Package.swift").write_text(MANIFEST % (package.as_uri(), names))
    subprocess.run(
        ["swift", "build", "--quiet", "-debug-info-format", "none"], cwd=apps, check=True
    )
    return apps / ".build/debug"


def expect(output: str, command: list[str | Path], folder: Path) -> None:
    printed = subprocess.check_output(command, cwd=folder, text=True, timeout=60)
    if printed != output:
        raise SystemExit(f"{command[0]} printed:\n{printed}")


def main(folder: Path, others: list[Path]) -> None:
    programs = build(folder, others)
    shutil.copy(ROOT / "Resources/cartoons.json", folder)
    expect("Bugs Bunny\nPorky Pig\n", [programs / "Readme"], folder)
    with HTTPServer(("127.0.0.1", 0), Server) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        expect(EXPECTED, [programs / "FriendsApp", folder / "friends.db", address], folder)
        server.shutdown()
    for other in others:
        subprocess.run([programs / other.name], cwd=folder, check=True, timeout=300)
    print("The examples work.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), [Path(each) for each in sys.argv[1:]])
