// Only what the browsers of package.json can draw. Biome does the rest of the linting.

// A browser that lacks one of these loses nothing that matters.
const NICETIES = [
  "properties.-webkit-tap-highlight-color",
  "properties.forced-color-adjust",
  "properties.overscroll-behavior",
  "properties.text-size-adjust",
  "properties.text-wrap",
  "selectors.-moz-progress-bar",
  "selectors.-webkit-progress-bar",
  "selectors.-webkit-progress-value",
];

export default {
  plugins: ["stylelint-browser-compat"], // it needs tslib, and does not say so
  rules: {
    "plugin/browser-compat": [true, { allow: { features: NICETIES, partialImplementation: true, prefix: true } }],
    // What the plugin misses.
    "unit-disallowed-list": ["cqw", "cqh", "cqi", "cqb", "cqmin", "cqmax"],
    "max-nesting-depth": 0,
  },
};
