// Soft sounds, synthesised in the browser, so there is nothing to download.
import { prefs } from "../lib/prefs.js";

/** @type {AudioContext | undefined} */
let audio;

// Browsers let a page make sound only once the player has touched it.
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, ({ isTrusted }) => {
    if (!isTrusted || prefs().sound !== "on" || !window.AudioContext) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {});
  });
}

/**
 * Play a sound that fades out.
 * @param {AudioScheduledSourceNode} source
 * @param {AudioNode} output The source, or the last filter after it.
 * @param {{after: number, seconds: number, volume: number}} shape
 */
function strike(source, output, { after, seconds, volume }) {
  const { context } = source;
  const start = context.currentTime + after;
  const fade = new GainNode(context, { gain: 0 });
  fade.gain.setValueAtTime(0, start);
  fade.gain.linearRampToValueAtTime(volume, start + 0.008);
  fade.gain.exponentialRampToValueAtTime(0.0005, start + seconds);
  output.connect(fade).connect(context.destination);
  source.start(start);
  source.stop(start + seconds);
}

/** @type {(context: AudioContext, frequency: number, seconds: number, after?: number) => void} */
function rustle(context, frequency, seconds, after = 0) {
  const buffer = context.createBuffer(1, Math.ceil(context.sampleRate * seconds), context.sampleRate);
  const samples = buffer.getChannelData(0);
  samples.set(samples.map(() => Math.random() * 2 - 1));
  const noise = new AudioBufferSourceNode(context, { buffer });
  const filter = new BiquadFilterNode(context, { type: "bandpass", frequency });
  strike(noise, noise.connect(filter), { after, seconds, volume: 0.3 });
}

/** @type {(context: AudioContext, pitches: number[], gap: number) => void} */
function chime(context, pitches, gap) {
  pitches.forEach((frequency, order) => {
    const tone = new OscillatorNode(context, { frequency, type: "triangle" });
    strike(tone, tone, { after: order * gap, seconds: 0.55, volume: 0.07 });
  });
}

/** @satisfies {Record<string, (context: AudioContext) => void>} */
const SOUNDS = {
  card: (context) => rustle(context, 1500, 0.09),
  gather: (context) => rustle(context, 700, 0.3),
  shuffle(context) {
    for (let flick = 0; flick < 12; flick++) rustle(context, 2400, 0.05, flick * 0.05);
  },
  turn: (context) => chime(context, [659, 880], 0.09),
  refused: (context) => chime(context, [196], 0),
  win: (context) => chime(context, [523, 659, 784, 1047], 0.11),
  lose: (context) => chime(context, [440, 349], 0.18),
};

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  if (audio?.state === "running" && prefs().sound === "on") SOUNDS[name](audio);
}
