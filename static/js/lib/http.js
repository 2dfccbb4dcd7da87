// Asking the server for JSON.
import { gettext } from "./i18n.js";

const PATIENCE_MS = 12000;

/** @type {Map<string, {body: string, once: string, answer?: Promise<any>}>} The last POST to each address, until it is answered. */
const unanswered = new Map();

/** An idempotency key for one request, so that the server can tell a repeat from a new request. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** A request that failed. Its message is fit to show to the player. */
export class RequestError extends Error {
  /**
   * @param {string} message
   * @param {string} code The refusal's, or "unreachable".
   * @param {boolean} final Whether the server said no, so that asking again will not help.
   */
  constructor(message, code, final) {
    super(message);
    this.code = code;
    this.final = final;
  }
}

/** The CSRF token. It is read each time, since signing in replaces it. */
export function csrfToken() {
  /** @type {HTMLInputElement | null} */
  const field = document.querySelector("[name=csrfmiddlewaretoken]");
  return document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? field?.value ?? "";
}

/**
 * @param {string} url
 * @param {RequestInit} [options]
 * @param {number} [patience]
 * @returns {Promise<any>}
 */
async function request(url, options = {}, patience = PATIENCE_MS) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), patience);
  const headers = { Accept: "application/json", "X-CSRFToken": csrfToken(), ...options.headers };
  const response = await fetch(url, { ...options, headers, signal: giveUp.signal }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  clearTimeout(timer);
  if (response?.ok && answer) return answer;
  const final = response !== null && response.status >= 400 && response.status < 500;
  if (answer?.code) throw new RequestError(answer.message, answer.code, final);
  if (final) throw new RequestError(gettext("That did not work. Allow cookies and reload the page."), "refused", true);
  throw new RequestError(gettext("The site cannot be reached. Check your connection."), "unreachable", false);
}

/**
 * @param {string} url
 * @param {number} [patience] In milliseconds.
 */
export function get(url, patience) {
  return request(url, {}, patience);
}

/**
 * A second tap shares the first one's answer, and another try after a lost answer is not done twice.
 * @param {string} url
 * @param {Record<string, string>} [fields]
 */
export function post(url, fields = {}) {
  const body = new URLSearchParams(fields);
  const earlier = unanswered.get(url);
  const sent = earlier?.body === String(body) ? earlier : { body: String(body), once: newKey() };
  const forget = () => unanswered.get(url) === sent && unanswered.delete(url);
  unanswered.set(url, sent);
  if (!sent.answer) {
    sent.answer = request(url, { method: "POST", body, headers: { "Idempotency-Key": sent.once } });
    sent.answer.then(forget, (error) => {
      sent.answer = undefined;
      if (error.final) forget();
    });
  }
  return sent.answer;
}
