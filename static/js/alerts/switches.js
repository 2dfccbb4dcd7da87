// The page of switches. Each is saved as it is flicked.
import { post } from "../lib/http.js";
import { toast } from "../lib/toast.js";

let saving = Promise.resolve(); // one at a time, so that the last flick arrives last

document.addEventListener("change", ({ target: box }) => {
  if (!(box instanceof HTMLInputElement && box.dataset.switch)) return;
  const [on, fields] = [box.checked, { subject: box.dataset.subject ?? "", switch: box.dataset.switch }];
  saving = saving
    .then(() => post("/alerts/", { ...fields, on: on ? "1" : "0" }))
    .catch((error) => {
      box.checked = !on;
      toast(error.message, "error");
    });
});
