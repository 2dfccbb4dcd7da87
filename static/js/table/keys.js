// The page's keys, and the list of them with the board's.
import { boardKeys } from "../board/keys.js";
import { el, fill, find, isShortcut } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { dialog } from "./controls.js";
import { facts } from "./facts.js";
import { newMatch } from "./leaving.js";

/** @type {(selector: string) => void} */
const pressIfShown = (selector) => find(selector).hidden || find(selector).click();

export function startKeys() {
  const keys = [
    { keys: ["H"], does: gettext("Ask for a hint, where hints are allowed"), act: () => pressIfShown("#hint") },
    { keys: ["C"], does: gettext("Open or close the chat"), act: () => pressIfShown("#chat-tool") },
    { keys: ["M"], does: gettext("Open the menu"), act: () => dialog("menu").showModal() },
    { keys: ["N"], does: gettext("Start a new match"), act: newMatch },
    { keys: ["?"], does: gettext("List the keys"), act: () => dialog("keys").showModal() },
  ];
  const rows = [...boardKeys(), ...keys].flatMap(({ keys, does }) => [
    el("dt", {}, ...keys.map((key) => (key === "…" ? key : el("kbd", {}, key)))),
    el("dd", {}, does),
  ]);
  fill(find("#key-list"), ...rows);
  document.addEventListener("keydown", (event) => {
    const shortcut = keys.find(({ keys }) => keys[0] === event.key?.toUpperCase());
    if (!shortcut || event.repeat || !facts.entered || !isShortcut(event)) return;
    event.preventDefault();
    shortcut.act();
  });
}
