#!/usr/bin/env python3
"""Print Sources/CharacterGraphSupport/Generated/AccentTable.swift, from Python's Unicode data.

Stored search names depend on this table: changing an entry needs a migration.
"""

import sys
import textwrap
import unicodedata

HANGUL_SYLLABLES = range(0xAC00, 0xD7A4)


def unaccented(character: str) -> str:
    parts = unicodedata.normalize("NFD", character)
    # What is only marks becomes the first of them, which is then dropped like any other.
    return "".join(part for part in parts if not unicodedata.combining(part)) or parts[0]


def main() -> None:
    pairs = [
        f"{code:05X}{ord(part):05X}"
        for code in range(0x80, sys.maxunicode + 1)
        if code not in HANGUL_SYLLABLES
        and chr(code).lower() == chr(code)
        and unaccented(chr(code)) != chr(code)
        for part in unaccented(chr(code))
    ]
    rows = textwrap.indent("\\\n".join(textwrap.wrap("".join(pairs), 90)), "  ")
    print(f"// Written by Scripts/accent_table.py from Unicode {unicodedata.unidata_version}.")
    print()
    print("/// Canonical decompositions without their combining marks, in order of scalar.")
    print("///")
    print("/// An entry is two scalars of five hexadecimal digits each. A scalar that decomposes")
    print("/// into several has an entry for each of them.")
    print(f'let accentTable: StaticString = """\n{rows}\n  """')


if __name__ == "__main__":
    main()
