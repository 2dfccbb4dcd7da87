// SHA-256 (FIPS 180-4). Browsers offer theirs only over HTTPS, and friends on a LAN have plain HTTP.

/** @type {number[]} */
const PRIMES = [];
for (let candidate = 2; PRIMES.length < 64; candidate++) {
  if (PRIMES.every((prime) => candidate % prime)) PRIMES.push(candidate);
}

/** @type {(root: number) => number} The first 32 bits after the point. */
const fractionBits = (root) => ((root % 1) * 2 ** 32) | 0;
const START = PRIMES.slice(0, 8).map((prime) => fractionBits(Math.sqrt(prime)));
const ROUNDS = PRIMES.map((prime) => fractionBits(Math.cbrt(prime)));

/** @type {(word: number, bits: number) => number} */
const turn = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** @type {(words: Iterable<number>) => string} */
export const hex = (words) => [...words].map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");

/** @param {string} text */
export function sha256(text) {
  const bytes = new TextEncoder().encode(text);
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  const message = new DataView(padded.buffer);
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  message.setUint32(padded.length - 4, bytes.length * 8);

  let hash = START;
  const words = new Int32Array(64);
  for (let block = 0; block < padded.length; block += 64) {
    let [a, b, c, d, e, f, g, h] = hash;
    for (let round = 0; round < 64; round++) {
      if (round < 16) {
        words[round] = message.getInt32(block + round * 4);
      } else {
        const [early, late] = [words[round - 15], words[round - 2]];
        const mixed = (turn(early, 7) ^ turn(early, 18) ^ (early >>> 3)) + words[round - 16] + words[round - 7];
        words[round] = mixed + (turn(late, 17) ^ turn(late, 19) ^ (late >>> 10));
      }
      const first = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + ROUNDS[round] + words[round];
      const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
    }
    const before = hash;
    hash = [a, b, c, d, e, f, g, h].map((word, at) => (word + before[at]) | 0);
  }
  return hex(hash);
}
