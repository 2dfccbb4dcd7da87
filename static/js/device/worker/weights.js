// Reads the server's own file of weights: an uncompressed zip of numpy's arrays, in half precision.

/** @typedef {Record<string, Float32Array>} Layers */

const ZIP_ENTRY = 0x04034b50;
const ROUNDER = 1.5 * 2 ** 36;

/**
 * To a multiple of 2 ** -16. Doubles add the products of such numbers exactly, so every machine gets the same sums.
 * @type {(value: number) => number}
 */
const rounded = (value) => value + ROUNDER - ROUNDER;

/** @param {number} bits */
function halfPrecision(bits) {
  const [exponent, fraction] = [(bits >> 10) & 31, bits & 1023];
  const size = (exponent ? (1024 + fraction) * (1 << (exponent - 1)) : fraction) / 2 ** 24;
  return bits >> 15 ? -size : size;
}

/** @param {ArrayBuffer} file */
function readLayers(file) {
  const bytes = new DataView(file);
  /** @type {(at: number) => number} */
  const short = (at) => bytes.getUint16(at, true);
  /** @type {(at: number, length: number) => string} */
  const text = (at, length) => new TextDecoder().decode(new Uint8Array(file, at, length));
  /** @type {Layers} */
  const layers = {};
  let entry = 0;
  while (bytes.getUint32(entry, true) === ZIP_ENTRY) {
    const array = entry + 30 + short(entry + 26) + short(entry + 28);
    const header = text(array + 10, short(array + 8));
    const [, rows, columns] = /'<f2', 'fortran_order': False, 'shape': \((\d+), ?(\d*)\)/.exec(header) ?? [];
    if (!rows) throw new Error(`the weights have an array of an unknown kind: ${header}`);
    const start = array + 10 + header.length;
    const values = new Float32Array(Number(rows) * Number(columns || 1));
    for (let at = 0; at < values.length; at++) values[at] = rounded(halfPrecision(short(start + 2 * at)));
    layers[text(entry + 30, short(entry + 26)).replace(".npy", "")] = values;
    entry = start + 2 * values.length;
  }
  if (!entry) throw new Error("that is not a file of weights");
  return layers;
}
