// "Tell me when someone wants to play". The same tap asks for alerts on this device, through offer.js.
import { fill, find } from "../lib/dom.js";
import { get, post } from "../lib/http.js";
import { format, gettext } from "../lib/i18n.js";
import { toast } from "../lib/toast.js";

const box = find("#standby");
const url = box.dataset.url ?? "";

/** @param {{until: string | null}} standby */
function show({ until }) {
  find("[data-on='1']", box).hidden = until !== null;
  find("div", box).hidden = until === null;
  const time = new Date(until ?? 0).toLocaleTimeString(document.documentElement.lang, { timeStyle: "short" });
  fill(find("[role=status] span", box), format(gettext("We will tell you, until %(time)s."), { time }));
}

for (const button of box.querySelectorAll("button")) {
  button.addEventListener("click", () => {
    post(url, { on: button.dataset.on ?? "" }).then(show, (error) => toast(error.message, "error"));
  });
}
get(url).then(show, () => {});
