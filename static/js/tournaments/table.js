// At a tournament's table: what comes next, whenever no match is being played.
import { on, view } from "../table/connection.js";
import { watchForCalls } from "./call.js";
import { keepLive } from "./live.js";

const catchUp = keepLive({ onChange: watchForCalls(10), wanted: () => !view?.match || view.match.phase === "over" });
on("view", catchUp);
