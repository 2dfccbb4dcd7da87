"""Runs a few lines of JavaScript against the phone's engine."""

import json
import subprocess
from pathlib import Path

from tests.programs import require_program

_FRAME = """
import * as phone from %s;
import { readFileSync } from "node:fs";
const given = JSON.parse(readFileSync(0, "utf8"));
const answer = JSON.stringify(await (async () => { %s })());
process.stdout.write(answer, () => process.exit());
"""


def on_the_phone(script, given=None):
    """What the script returns. It has `given`, and what phone.js exports as `phone`."""
    source = _FRAME % (json.dumps(Path(__file__).with_name("phone.js").as_uri()), script)
    command = [*require_program("Node"), "--input-type=module", "-e", source]
    return json.loads(subprocess.check_output(command, input=json.dumps(given), encoding="utf-8", timeout=600))
