// Prints a line for each use of what one of the oldest browsers lacks. See __main__.py.
import { createRequire } from "node:module";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

const { files, oldest, packages } = JSON.parse(await text(process.stdin));
const require = createRequire(join(packages, "index.js"));
const load = async (name) => (await import(pathToFileURL(require.resolve(name)))).default;
const browsers = Object.entries(oldest).map((pair) => pair.join(" "));

// Can I Use knows browsers by version but lacks many features. Baseline has them all, by the year
// in which the last browser got each, and our oldest browsers have all of 2022.
const LATER_BUT_IN_ALL = {
  allowAtRules: ["container"],
  allowProperties: ["container", "container-name", "container-type", "outline", "clip-path"],
  allowSelectors: ["has"],
  allowFunctions: ["color-mix"],
  allowUnits: ["cqw", "cqh", "cqi", "cqb", "cqmin", "cqmax"],
};
// A browser that lacks one of these ignores it, and the page is only a little plainer.
const OPTIONAL = {
  allowProperties: [
    ...["accent-color", "text-size-adjust", "user-select", "overscroll-behavior", "resize"],
    ...["scrollbar-width", "scrollbar-gutter", "text-wrap", "forced-color-adjust"],
    ...["content-visibility", "contain-intrinsic-size", "overflow-anchor", "backdrop-filter"],
    ...["field-sizing", "paint-order"],
  ],
  allowPropertyValues: { "word-break": ["auto-phrase"] },
  allowSelectors: ["marker", "selection"],
};
const OPTIONAL_BY_CANIUSE = [
  ...["css3-cursors", "css3-cursors-newer", "css3-cursors-grab", "css-resize", "text-size-adjust"],
  ...["css-touch-action", "css-text-wrap-balance", "css-scrollbar", "css-content-visibility"],
  "css-selection",
];
// Emscripten carries these for SDL, which Pyodide never calls here.
const UNUSED_IN_PYODIDE = [
  ...["document.exitPointerLock", "document.pointerLockElement"],
  ...["navigator.getBattery", "navigator.vibrate"],
];

const { Linter } = require("eslint");
const baseline = { available: 2022, ...LATER_BUT_IN_ALL };
for (const [kind, names] of Object.entries(OPTIONAL)) {
  baseline[kind] = Array.isArray(names) ? [...(baseline[kind] ?? []), ...names] : names;
}
const config = [
  {
    files: ["**/*.css"],
    language: "css/css",
    plugins: { css: await load("@eslint/css") },
    rules: { "css/use-baseline": ["error", baseline] },
  },
  {
    files: ["**/*.js", "**/*.mjs"],
    languageOptions: { ecmaVersion: 2022 },
    plugins: { compat: require("eslint-plugin-compat") },
    settings: { browsers, lintAllEsApis: true },
    rules: { "compat/compat": "error" },
  },
  { files: ["**/pyodide.asm.mjs"], settings: { polyfills: UNUSED_IN_PYODIDE } },
  { files: ["**/browsers.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
];

const report = (name, message) => console.log(`${name}: ${message}`);
for (const [name, source] of Object.entries(files)) {
  const options = { filename: name, allowInlineConfig: false };
  for (const { message } of new Linter().verify(source, config, options)) report(name, message);
  if (!name.endsWith(".css")) continue;
  const onFeatureUsage = ({ featureData: { title, missing } }) =>
    missing && report(name, `${title} is not in ${missing}`);
  const check = require("doiuse")({ browsers, ignore: OPTIONAL_BY_CANIUSE, onFeatureUsage });
  await require("postcss")(check).process(source, { from: undefined });
}
