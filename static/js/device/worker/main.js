// The bots' thread. Firefox 107 has no modules in a worker, so the scripts of this folder share one scope.
// Each is a port of its namesake in games/bots/, and tests/device/ holds them to the same cards.
importScripts("position.js", "tracker.js", "beginner.js", "conventions.js");
importScripts("features.js", "weights.js", "network.js", "endgame.js", "club.js");

/** @type {Promise<Layers> | null} */
let loading = null;

async function fetchLayers() {
  const response = await fetch(`../../../weights/${CLUB_VERSION}.npz`);
  if (!response.ok) throw new Error(`the weights could not be fetched (${response.status})`);
  return readLayers(await response.arrayBuffer());
}

function layers() {
  loading ??= fetchLayers().catch((error) => {
    loading = null;
    throw error;
  });
  return loading;
}

/** @param {Question} question */
async function answer({ level, view, forPoints }) {
  const position = positionOf(view);
  if (level === "beginner") return position.names[beginnerCard(position)];
  return position.names[clubCard(await layers(), position, forPoints)];
}

self.onmessage = ({ data: { id, question } }) => {
  if (!question) return void layers().catch(() => {});
  answer(question).then(
    (card) => postMessage({ id, card }),
    (error) => postMessage({ id, error: String(error) }),
  );
};
