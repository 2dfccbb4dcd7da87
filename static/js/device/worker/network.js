// Runs club's network for one position, exactly as `ExactNetwork` of games/bots/network/policy.py does.

/** @type {(values: number[]) => number[]} */
const rectified = (values) => values.map((value) => Math.max(value, 0));
/** @type {(one: number[], other: number[]) => number[]} */
const plus = (one, other) => one.map((value, at) => value + other[at]);

/** @type {(layers: Layers, name: string, inputs: number[]) => number[]} */
function through(layers, name, inputs) {
  const weights = layers[`${name}.weight`];
  const width = weights.length / inputs.length;
  const outputs = new Float64Array(layers[`${name}.bias`] ?? width);
  for (let row = 0; row < inputs.length; row++) {
    const input = rounded(inputs[row]);
    if (input) for (let at = 0; at < width; at++) outputs[at] += input * weights[row * width + at];
  }
  return Array.from(outputs);
}

/**
 * For each suit: the logits of its seven options, and of each kind of unseen card being with each of the next seats.
 * @type {(layers: Layers, tracker: Tracker) => {options: number[], beliefs: number[]}[]}
 */
function think(layers, tracker) {
  /** @type {(name: string, inputs: number[]) => number[]} */
  const layer = (name, inputs) => through(layers, name, inputs);
  /** @type {(values: number[], name: string) => number[]} */
  const residual = (values, name) => plus(values, rectified(layer(name, values)));

  const suits = SUITS.map((suit) => suitInputs(tracker, suit));
  const table = layer("table", [...tableInputs(tracker), ...suits[TRUMPS]]);
  const each = suits.map((inputs) => rectified(plus(layer("suit", inputs), table)));
  const pooled = rectified(layer("pool", [...each[TRUMPS], ...each.slice(1).reduce(plus)]));
  const spread = layer("spread", ["deep.0", "deep.1"].reduce(residual, pooled));
  return each.map((values) => {
    const head = residual(rectified(plus(layer("local", values), spread)), "refine.0");
    return { options: layer("options", head).map(Math.fround), beliefs: layer("beliefs", head) };
  });
}
