// Noticing that the line has returned.

const AGAIN_MS = 3000;
// Less than the service worker's patience, so that a page which loads itself again does not get the copy once more.
const PATIENCE_MS = 4000;

/** @param {string} address */
async function answers(address) {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), PATIENCE_MS);
  const response = await fetch(address, { method: "HEAD", cache: "no-store", signal: giveUp.signal }).catch(() => null);
  return response !== null && response.status < 500;
}

/** Settles once the site answers at an address. It asks only while the page is in sight. */
export async function lineIsBack(address = location.href) {
  while (document.hidden || !navigator.onLine || !(await answers(address))) {
    await new Promise((later) => setTimeout(later, AGAIN_MS));
  }
}
