"""Scripts are served smaller than they are written, and mean the same."""

import json
import subprocess

import pytest

from games.common import joining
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


def test_every_served_script_has_the_syntax_tree_of_its_joined_source(server):
    command = [*require_program("Node"), "-e", _NAME_THOSE_THAT_DIFFER, require_node_module("acorn")]
    [served] = (server.data_dir / "static").iterdir()
    files = (ROOT / "static/js").rglob("*.js")
    joined = joining.join_scripts(
        {file.relative_to(ROOT / "static").as_posix(): file.read_text("utf-8") for file in files}
    )
    scripts = {
        name: (text, Visitor(server.url).get(f"/static/{served.name}/{name}").text) for name, text in joined.items()
    }

    assert all(len(sent) < len(written) for written, sent in scripts.values())
    assert subprocess.check_output(command, input=json.dumps(scripts), text=True) == ""


MODULES = {
    "js/main.js": 'import { add } from "./a/count.js";\nimport "./a/last.js";\nadd();\nconsole.log("main");',
    "js/a/count.js": "export let count = 0;\nconst step = 1;\nexport function add() { count += step; }",
    "js/a/last.js": 'import {\n  add,\n} from "./count.js";\nconst step = 5;\nadd();\n'
    "console.log(String(import.meta.url).slice(-9), step);",
    "js/b/other.js": 'import "../main.js";\nimport { add, count } from "../a/count.js";\nadd();\nconsole.log(count);',
}


def test_joined_modules_run_as_they_would_apart(tmp_path, monkeypatch):
    monkeypatch.setattr(joining, "JOINED", {"js/main.js": "js/a"})
    (tmp_path / "package.json").write_text('{"type": "module"}')
    for sources in (MODULES, joining.join_scripts(MODULES)):
        for name, text in sources.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        printed = subprocess.check_output([*require_program("Node"), tmp_path / "js/b/other.js"], text=True)
        assert printed == "a/last.js 5\nmain\n3\n"
    assert "count.js" not in sources["js/b/other.js"]


def test_two_exports_of_one_name_are_refused(monkeypatch):
    monkeypatch.setattr(joining, "JOINED", {"js/main.js": "js/a"})
    with pytest.raises(ValueError, match="named add"):
        joining.join_scripts(MODULES | {"js/a/last.js": "export const add = 1;"})
