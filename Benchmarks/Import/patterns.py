#!/usr/bin/env python3
"""Time pattern queries beside Ladybug, and counts and relation filters beside the sqlite3 shell.

The graph has 100,000 characters in 40 houses, and 1,000,000 friendships that mostly stay within
groups of 50. Each figure is the median of whole processes, and both sides must give the same answer.
"""

import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from queries import median_seconds

CHARACTERS = 100_000
LADYBUG = """
import json, ladybug, sys
path, writes, *statements = sys.argv[1:]
connection = ladybug.Connection(ladybug.Database(path, read_only=writes == "no"))
print(json.dumps([connection.execute(statement).get_all() for statement in statements][-1]))
"""
PATTERNS = {
    "three hops": """MATCH (:character {id: 7})-[:friends]->()-[:friends]->()-[:friends]->(b)
        RETURN count(DISTINCT b.id)""",
    "friends of friends": """MATCH (a:character {name: 'C1234'})-[:friends]->()-[:friends]->(b)
        WHERE b.age > 40 AND b.id <> a.id RETURN DISTINCT b.name AS name ORDER BY name""",
    "shortest path": """MATCH p = shortestPath((:character {id: 7})-[:friends*]->(:character {id: 1234}))
        RETURN length(p)""",
    "group by": """MATCH (a:character)
        RETURN a.house AS house, count(*) AS n, max(a.age) ORDER BY n DESC, house""",
    "every edge": """MATCH (a:character)-[:friends]->(b:character) WHERE a.house = b.house
        RETURN count(*)""",
    "top in-degree": """MATCH (:character)-[:friends]->(b:character)
        RETURN b.id AS id, count(*) AS n ORDER BY n DESC, id LIMIT 10""",
}
LADYBUG_PATH = """MATCH p = (:character {id: 7})-[:friends* SHORTEST]->(:character {id: 1234})
    RETURN length(p)"""
# In the second store, house is a relation.
QUESTIONS = {
    "count age": "SELECT json_extract(attributes, '$.age'), count(*) FROM characters GROUP BY 1",
    "count house": """SELECT name, count(*) FROM edges JOIN nodes ON id = target_id
        WHERE relation = 'house' GROUP BY target_id""",
    "list --where house=H7": """SELECT c.id, c.name FROM nodes AS h
        JOIN edges ON target_id = h.id AND relation = 'house'
        JOIN characters AS c ON c.id = source_id WHERE h.name = 'H7'""",
}


def write_tables(folder: Path) -> tuple[str, str]:
    chance = random.Random(1)
    people, pairs = ["id,name,age,house"], ["source,target"]
    for who in range(CHARACTERS):
        people.append(f"{who},C{who},{chance.randint(1, 89)},H{chance.randrange(40)}")
        group = range(who - who % 50, who - who % 50 + 50)
        friends: set[int] = set()
        while len(friends) < 10:
            friends |= {chance.choice(range(CHARACTERS) if chance.random() < 0.2 else group)} - {
                who
            }
        pairs += [f"{who},{friend}" for friend in friends]
    for name, lines in (("people.csv", people), ("pairs.csv", pairs)):
        (folder / name).write_text("\n".join(lines) + "\n")
    return str(folder / "people.csv"), str(folder / "pairs.csv")


def output(command: list[str]) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def report(label: str, ours: list[str], peer: str, theirs: list[str], folder: Path) -> None:
    own, other = (median_seconds(command, 7, folder) * 1e3 for command in (ours, theirs))
    print(f"{label:22} {own:6.1f} ms, {peer} {other:6.1f} ms, {other / own:5.2f} times as fast")


def main(binary: str, folder: Path) -> None:
    people, pairs = write_tables(folder)
    plain, related, peer = (str(folder / name) for name in ("plain.db", "related.db", "ladybug"))
    output([binary, "import", people, pairs, "--db", plain])
    output([binary, "import", people, "--relation", "house=house", "--db", related])
    output([binary, "import", pairs, "--db", related])
    ladybug = [sys.executable, "-c", LADYBUG, peer]
    tables = [
        "CREATE NODE TABLE character(id INT64 PRIMARY KEY, name STRING, age INT64, house STRING)",
        "CREATE REL TABLE friends(FROM character TO character)",
        f"COPY character FROM '{people}' (header=true)",
        f"COPY friends FROM '{pairs}' (header=true)",
    ]
    output([*ladybug, "yes", *tables, "CHECKPOINT"])

    for label, text in PATTERNS.items():
        ours = [binary, "query", text, "--json", "--db", plain]
        theirs = [*ladybug, "no", LADYBUG_PATH if label == "shortest path" else text]
        if json.loads(output(ours))["rows"] != json.loads(output(theirs)):
            sys.exit(f"The answers differ: {label}")
        report(label, ours, "Ladybug", theirs, folder)
    for label, sql in QUESTIONS.items():
        ours, theirs = [binary, *label.split(), "--db", related], ["sqlite3", "-tabs", related, sql]
        if sorted(output(ours).splitlines()) != sorted(output(theirs).splitlines()):
            sys.exit(f"The answers differ: {label}")
        report(label, ours, "sqlite3", theirs, folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], Path(scratch))
