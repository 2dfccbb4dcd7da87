// Only what the browsers of package.json can run. Biome does the rest of the linting.
import compat from "eslint-plugin-compat";

// The plugin knows globals and their members, but not what an element or an array has.
const TOO_NEW = ["requestSubmit", "checkVisibility", "showPicker", "showPopover", "inert", "toSorted", "toReversed"];

export default [
  {
    ...compat.configs["flat/recommended"],
    languageOptions: { ecmaVersion: 2022 },
    settings: { lintAllEsApis: true, polyfills: ["navigator.wakeLock", "Notification"] }, // used only where they exist
  },
  {
    rules: {
      "no-restricted-properties": ["error", ...TOO_NEW.map((property) => ({ property }))],
      "no-restricted-syntax": [
        "error",
        { selector: "MemberExpression[property.name=/^aria[A-Z]/]", message: "Firefox 107 needs setAttribute." },
        { selector: "StaticBlock", message: "Safari 15 has no static blocks." },
        { selector: "Literal[regex.pattern=/\\(\\?<[=!]/]", message: "Safari 15 has no lookbehind." },
      ],
    },
  },
  { files: ["static/js/lib/guard.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
];
