// What the device keeps of its table: the match in play, and the finished ones that have yet to be sent.
// Each account has a shelf of its own, so the next user of the phone finds nothing of it.
import { get, set, update } from "../../vendor/idb-keyval/index.js";

/** @typedef {import("./record.js").FinishedMatch & {refusal?: {release?: string, message: string}}} Unsent */
/** @typedef {{state: any, unsent: Unsent[]}} Shelf One value, so that a match's last card and its record are saved together. */

/** @type {Shelf} */
const EMPTY = { state: null, unsent: [] };

/** @type {(account: string) => string} */
const keyOf = (account) => `sueca.shelf.${account}`;

/** @type {(account: string, change: (shelf: Shelf) => Shelf) => Promise<void>} */
const changeShelfOf = (account, change) => update(keyOf(account), (shelf) => change(shelf ?? EMPTY));

/** @param {string} account Signing in brings a guest's matches along, as it does on the site. */
async function adoptGuests(account) {
  /** @type {Shelf} */
  const guests = (await get(keyOf(""))) ?? EMPTY;
  if (!guests.state && !guests.unsent.length) return;
  let left = null; // the guest's match stays where it is if the account has one of its own
  await changeShelfOf(account, ({ state, unsent }) => {
    left = state && guests.state;
    return { state: state ?? guests.state, unsent: [...unsent, ...guests.unsent] };
  });
  await set(keyOf(""), { state: left, unsent: [] });
}

/** @returns {Promise<string>} A page of the copy does not know its reader, so the last page that did decides. */
async function findAccount() {
  const { account } = document.documentElement.dataset;
  if (account === undefined) return (await get("sueca.account")) ?? "";
  await set("sueca.account", account);
  if (account) await adoptGuests(account);
  return account;
}

/** @type {Promise<string> | undefined} */
let found;

/** Blank for a guest. Like the rest, it fails where the browser allows no storage. */
export function account() {
  found ??= findAccount();
  return found;
}

/** @returns {Promise<Shelf>} */
export const readShelf = async () => (await get(keyOf(await account()))) ?? EMPTY;

/** @param {(shelf: Shelf) => Shelf} change Nothing is changed if it throws. */
export const changeShelf = async (change) => changeShelfOf(await account(), change);
