// A table of text as a picture, to share to a chat.
import { el } from "./dom.js";

/**
 * @typedef {object} Picture
 * @property {string} title
 * @property {string} [subtitle]
 * @property {{label: string, wide?: boolean}[]} columns A wide column holds names. The others hold figures.
 * @property {(string | number)[][]} rows
 * @property {number[]} [marked] The rows to highlight, counted from 0.
 */

const WIDTH = 1080;
const MARGIN = 40;
const GAP = 28;
const HEAD = 190;
const ROW = 76;
// A phone refuses a much taller canvas.
const MOST_ROWS = 128;
// Always the light theme, since it is shown in somebody else's app.
const COLOURS = {
  deep: "#14306b",
  page: "#fffdf7",
  stripe: "#edf1f9",
  gold: "#fbe7a6",
  ink: "#182033",
  muted: "#525b70",
};

/** @type {(size: number, weight?: number) => string} */
const font = (size, weight = 400) => `${weight} ${size}px system-ui, sans-serif`;

/**
 * Write a text, cut short with dots if it is much too long for its room, and else narrowed to fit.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {number} room
 */
function write(pen, text, x, y, room) {
  const letters = [...text];
  let shown = text;
  while (pen.measureText(shown).width > 1.3 * room && letters.pop()) shown = `${letters.join("")}…`;
  pen.fillText(shown, x, y, room);
}

/**
 * Each column's width. The figures take what they need, and the names share the rest.
 * @param {CanvasRenderingContext2D} pen
 * @param {Picture} picture
 */
function widthsOf(pen, { columns, rows }) {
  const needs = columns.map(({ label, wide }, at) => {
    pen.font = font(26);
    const heading = Math.min(pen.measureText(label).width, 150);
    pen.font = font(38, 700);
    return wide ? 0 : Math.max(heading, ...rows.map((row) => pen.measureText(String(row[at])).width));
  });
  const spare = WIDTH - 2 * MARGIN - GAP * (columns.length - 1) - needs.reduce((sum, each) => sum + each, 0);
  return columns.map(({ wide }, at) => (wide ? spare / columns.filter((each) => each.wide).length : needs[at]));
}

/** @param {Picture} picture */
function drawPicture(picture) {
  const { title, subtitle = "", columns, marked = [] } = picture;
  const rows = picture.rows.length > MOST_ROWS ? [...picture.rows.slice(0, MOST_ROWS), ["…"]] : picture.rows;
  const canvas = document.createElement("canvas");
  canvas.width = WIDTH;
  canvas.height = HEAD + ROW * (rows.length + 1) + MARGIN;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const widths = widthsOf(pen, picture);

  /** @type {(colour: string, top: number, height: number) => void} */
  const band = (colour, top, height) => {
    pen.fillStyle = colour;
    pen.fillRect(0, top, WIDTH, height);
  };
  /** @type {(cells: (string | number)[], top: number) => void} */
  const writeRow = (cells, top) => {
    let left = MARGIN;
    for (const [at, cell] of cells.entries()) {
      pen.textAlign = columns[at].wide ? "left" : "center";
      write(pen, String(cell), columns[at].wide ? left : left + widths[at] / 2, top + ROW / 2, widths[at]);
      left += widths[at] + GAP;
    }
  };

  band(COLOURS.page, 0, canvas.height);
  band(COLOURS.deep, 0, HEAD);
  pen.textBaseline = "middle";
  pen.fillStyle = COLOURS.page;
  pen.font = font(58, 700);
  write(pen, title, MARGIN, subtitle ? 72 : HEAD / 2, WIDTH - 2 * MARGIN);
  pen.font = font(34);
  write(pen, subtitle, MARGIN, 138, WIDTH - 2 * MARGIN);
  pen.fillStyle = COLOURS.muted;
  pen.font = font(26);
  writeRow(
    columns.map(({ label }) => label),
    HEAD,
  );
  for (const [at, row] of rows.entries()) {
    const top = HEAD + ROW * (at + 1);
    band(marked.includes(at) ? COLOURS.gold : at % 2 ? COLOURS.page : COLOURS.stripe, top, ROW);
    pen.fillStyle = COLOURS.ink;
    pen.font = font(38, marked.includes(at) ? 700 : 400);
    writeRow(row, top);
  }
  return canvas;
}

/**
 * Open the phone's share sheet with the picture, or else download it. Call it from a tap.
 * @param {Picture} picture
 */
export async function sharePicture(picture) {
  // Not `toBlob`: Safari opens the share sheet only if nothing was awaited since the tap.
  const encoded = drawPicture(picture).toDataURL("image/png").split(",")[1];
  const bytes = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
  const file = new File([bytes], "sueca.png", { type: "image/png" });
  if (navigator.canShare?.({ files: [file] })) {
    try {
      return await navigator.share({ files: [file] });
    } catch (error) {
      if (/** @type {Error} */ (error).name === "AbortError") return;
    }
  }
  el("a", { href: URL.createObjectURL(file), download: file.name }).click();
}
