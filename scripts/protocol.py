"""Writes the browser's types and docs/reference/protocol.md from `games.tables.protocol`. Needs Node."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

import django
import msgspec

ROOT = Path(__file__).resolve().parent.parent
TYPES, DOCS = ROOT / "static/js/table/protocol.d.ts", ROOT / "docs/reference/protocol.md"
_GENERATED = re.compile(r"(<!-- scripts/protocol.py writes this part. -->\n).*(<!-- End of that part. -->)", re.S)
_WORDS = {"string": "text", "integer": "number", "boolean": "true or false", "null": "null"}

Schema = dict[str, Any]


def schema() -> Schema:
    from games.tables.protocol import AnyMessage  # needs Django's models

    whole = msgspec.json.schema(AnyMessage)
    for each in whole["$defs"].values():
        if fields := each.get("properties"):  # a field with a default is sent all the same
            each["required"] += [name for name, field in fields.items() if "default" in field]
            each["additionalProperties"] = False
    return whole


def typescript() -> str:
    # The converter knows tuples only as an older draft of JSON Schema spells them.
    source = (
        json.dumps({"title": "Message", **schema()}).replace(', "items": false', "").replace("prefixItems", "items")
    )
    banner = "// Written by scripts/protocol.py from games/tables/protocol.py."
    command = [str(ROOT / "node_modules/.bin/json2ts"), f"--bannerComment={banner}"]
    return subprocess.run(command, input=source, capture_output=True, text=True, check=True, cwd=ROOT).stdout


def docs() -> str:
    """Messages come first, and then each type in the order in which it is first mentioned."""
    whole = schema()
    types, sections = whole["$defs"], []
    names = [_name(each) for each in whole["anyOf"]]

    def in_words(field: Schema) -> str:
        if "$ref" in field:
            if "enum" in types[name := _name(field)]:
                return in_words(types[name])
            if name not in names:
                names.append(name)
            return f"[{name}](#{name.lower()})"
        if "anyOf" in field:
            return ", or ".join(sorted(map(in_words, field["anyOf"]), key=lambda words: words == "null"))
        if "enum" in field:
            return ", ".join(f"`{value}`" for value in field["enum"])
        if "prefixItems" in field:
            return "two numbers"
        if field["type"] == "array":
            items = in_words(field["items"])
            return f"list of ({items})" if ", or " in items else f"list of {items}"
        return _WORDS[field["type"]]

    for name in names:  # grows as it goes
        fields = dict(types[name]["properties"])
        tag = fields.pop("type", None)
        about = " ".join(types[name].get("description", "").split())
        rows = [f"| `{key}` | {in_words(field)} | {field.get('description', '')} |" for key, field in fields.items()]
        table = "\n".join(["| Field | Is | |", "|---|---|---|", *rows]) if rows else ""
        parts = f"### {name}", f"`{tag['enum'][0]}`: {about}" if tag else about, table
        sections.append("\n\n".join(filter(None, parts)))
    reference = "\n\n".join(sections)
    return _GENERATED.sub(lambda marks: f"{marks[1]}\n{reference}\n\n{marks[2]}", DOCS.read_text())


def _name(reference: Schema) -> str:
    return str(reference["$ref"].rpartition("/")[2])


if __name__ == "__main__":
    sys.path.insert(0, str(ROOT))
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sueca_site.settings")
    django.setup()
    TYPES.write_text(typescript())
    DOCS.write_text(docs())
