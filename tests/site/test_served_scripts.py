"""Scripts are served smaller than they are written, and mean the same."""

import json
import subprocess

from tests.clients import Visitor
from tests.programs import require_node_module, require_program
from tests.servers import ROOT

_NAME_THOSE_THAT_DIFFER = """
const { parse } = require(process.argv[1]);
const tree = (text) => JSON.stringify(
  parse(text, { ecmaVersion: "latest", sourceType: "module" }),
  (key, value) => (key === "start" || key === "end" ? undefined : typeof value === "bigint" ? `${value}n` : value),
);
for (const [name, [written, served]] of Object.entries(JSON.parse(require("fs").readFileSync(0, "utf8"))))
  if (tree(written) !== tree(served)) console.log(name);
"""


def test_every_served_script_is_smaller_and_has_the_syntax_tree_of_its_source(server):
    command = [*require_program("Node"), "-e", _NAME_THOSE_THAT_DIFFER, require_node_module("acorn")]
    [served] = (server.data_dir / "static").iterdir()
    scripts = {}
    for source in (ROOT / "static/js").rglob("*.js"):
        name = source.relative_to(ROOT / "static").as_posix()
        scripts[name] = source.read_text("utf-8"), Visitor(server.url).get(f"/static/{served.name}/{name}").text

    assert all(len(sent) < len(written) for written, sent in scripts.values())
    assert subprocess.check_output(command, input=json.dumps(scripts), text=True) == ""
