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
  ignoreFiles: ["static/css/admin-pages.css", "static/css/admin-theme.css", "static/css/base.css", "static/css/board.css", "static/css/cards.css", "static/css/components.css", "static/css/forms.css", "static/css/held.css", "static/css/home.css", "static/css/learn.css", "static/css/online.css", "static/css/replay.css", "static/css/review.css", "static/css/score.css", "static/css/seats.css", "static/css/stage.css", "static/css/table.css", "static/css/tutorial.css"],
  plugins: ["stylelint-browser-compat"], // it needs tslib, and does not say so
  rules: {
    "plugin/browser-compat": [true, { allow: { features: NICETIES, partialImplementation: true, prefix: true } }],
    // What the plugin misses.
    "unit-disallowed-list": ["cqw", "cqh", "cqi", "cqb", "cqmin", "cqmax"],
    "max-nesting-depth": 0,
  },
};
