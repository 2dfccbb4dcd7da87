"""What static/vendor serves is the very release that package.json names."""

import pytest

from tests.programs import require_node_module
from tests.servers import ROOT

COPIES = {
    "idb-keyval/index.js": "idb-keyval/dist/index.js",
    "idb-keyval/LICENCE": "idb-keyval/LICENCE",
    "js-sha256/sha256.js": "js-sha256/build/sha256.min.mjs",
    "js-sha256/LICENSE.txt": "js-sha256/LICENSE.txt",
}


@pytest.mark.parametrize("copy", COPIES)
def test_a_served_library_is_unchanged(copy):
    assert (ROOT / "static/vendor" / copy).read_bytes() == require_node_module(COPIES[copy]).read_bytes()
