"""The score pad's list of matches, under Node."""

import shutil

from tests.device.node import on_the_phone
from tests.servers import ROOT

# What a page would give the pad: its reader, and its storage.
PAGE = {
    "device/store.js": "export const account = async () => globalThis.reader;",
    "lib/prefs.js": """const kept = {};
        export const stored = (key) => JSON.parse(kept[key] ?? "{}");
        export const store = (key, value) => { kept[key] = JSON.stringify(value); };""",
    "lib/http.js": "export let post, RequestError;",
    "lib/i18n.js": "export let gettext;",
    "package.json": '{"type": "module"}',
}


def test_signing_in_brings_a_guests_matches_along_and_leaves_none_behind(tmp_path):
    shutil.copytree(ROOT / "static/js/pad", tmp_path / "pad")
    for name, text in PAGE.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    script = """
        globalThis.dispatchEvent = () => {};
        let pages = 0;
        const visit = (reader) => (Object.assign(globalThis, { reader }), import(`${given}?${pages++}`));
        const write = (id, at) => (pad) => pad.matches.push({ id, at, deals: [{ pair: 0 }] });
        await (await visit("Ana")).changePad(write("old", 1));
        await (await visit("")).changePad(write("tonight", 2));
        const seen = [];
        for (const reader of ["Ana", "", "Ana"])
          seen.push((await (await visit(reader)).readPad()).matches.map(({ id }) => id));
        return seen;"""
    assert on_the_phone(script, (tmp_path / "pad/store.js").as_uri()) == [["old", "tonight"], [], ["old", "tonight"]]


def test_a_series_holds_no_match_of_the_encounter_before_it():
    script = """
        const { seriesOf } = await import(given);
        const { CLASSIC: rules } = await import(new URL("../device/scoring.js", given));
        const tonight = [1, 2, 3, 4].map((at) => ({ at, rules, deals: [{ pair: 0, worth: 4 }] }));
        tonight[1].sending = { fields: { key: "an encounter's" } };
        return [1, 3].map((index) => seriesOf(tonight[index], tonight).map(({ at }) => at));"""
    assert on_the_phone(script, (ROOT / "static/js/pad/score.js").as_uri()) == [[1, 2], [3, 4]]
