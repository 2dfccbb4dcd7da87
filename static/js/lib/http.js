// Asking the server for JSON.
import { gettext } from "./i18n.js";

const PATIENCE_MS = 12000;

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

/** Read afresh each time, since signing in replaces it. */
export function csrfToken() {
  /** @type {HTMLInputElement | null} */
  const field = document.querySelector("[name=csrfmiddlewaretoken]");
  return document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? field?.value ?? "";
}

/**
 * @param {string} url
 * @param {RequestInit} [options]
 * @returns {Promise<any>}
 */
async function request(url, options = {}) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  const headers = { Accept: "application/json", "X-CSRFToken": csrfToken() };
  const response = await fetch(url, { ...options, headers, signal: giveUp.signal }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  clearTimeout(timer);
  if (response?.ok && answer) return answer;
  const final = response !== null && response.status >= 400 && response.status < 500;
  if (answer?.code) throw new RequestError(answer.message, answer.code, final);
  if (final) throw new RequestError(gettext("That did not work. Allow cookies and reload the page."), "refused", true);
  throw new RequestError(gettext("The site cannot be reached. Check your connection."), "unreachable", false);
}

/** @param {string} url */
export function get(url) {
  return request(url);
}

/**
 * @param {string} url
 * @param {Record<string, string>} [fields]
 */
export function post(url, fields = {}) {
  return request(url, { method: "POST", body: new URLSearchParams(fields) });
}
