// The offer of alerts on this device (templates/notifications/offer.html), wherever a page has one.
import { toast } from "../lib/toast.js";
import { deviceState, turnOff, turnOn } from "./device.js";

function show() {
  const state = deviceState();
  for (const part of document.querySelectorAll("[data-alerts]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-alerts")?.split(" ").includes(state));
  }
}

document.addEventListener("click", async ({ target }) => {
  const button = target instanceof Element ? target.closest("[data-turns]") : null;
  const on = button?.getAttribute("data-turns") === "on";
  if (!button || button.hasAttribute("aria-busy") || deviceState() !== (on ? "off" : "on")) return;
  button.setAttribute("aria-busy", "true");
  await (on ? turnOn() : turnOff()).catch((error) => toast(error.message, "error"));
  button.removeAttribute("aria-busy");
  show();
});

show();
