// At a tournament's table: what comes next, whenever no match is being played.
import { keepAwake } from "../lib/awake.js";
import { on, view } from "../table/connection.js";
import { recall, remember } from "../table/memory.js";
import { watchForCalls } from "./call.js";
import { keepLive } from "./live.js";

const catchUp = keepLive({ onChange: watchForCalls(10), wanted: () => !view?.match || view.match.phase === "over" });
on("view", catchUp);

// For deals.js to check a duplicate round's deals against, once they are shown.
const { round, hashes } = document.getElementById("promise")?.dataset ?? {};
if (hashes && !recall(`round.${round}`)) remember(`round.${round}`, { hashes: hashes.split(" ") });
keepAwake(true, "the next table");
