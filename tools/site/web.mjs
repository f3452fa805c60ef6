// Calls Lightning CSS and esbuild. See web.py.
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { text } from "node:stream/consumers";

const { styles, libraries, oldest, packages, folder } = JSON.parse(await text(process.stdin));
const require = createRequire(join(packages, "index.js"));

if (styles) {
  const { browserslistToTargets, transform } = require("lightningcss");
  const targets = browserslistToTargets(Object.entries(oldest).map((pair) => pair.join(" ")));
  const lowered = styles.map(
    (filename) => transform({ filename, code: readFileSync(filename), targets, minify: true }).code,
  );
  writeFileSync(join(folder, "style.css"), lowered.join("\n"));
}

for (const entry of libraries ?? []) {
  await require("esbuild").build({
    stdin: { contents: readFileSync(entry), sourcefile: basename(entry), resolveDir: packages },
    outfile: join(folder, `lib-${basename(entry)}`),
    target: ["safari", "chrome", "firefox"].map((name) => name + oldest[name]),
    format: "esm",
    bundle: true,
    minify: true,
    legalComments: "none", // they are in licenses.txt
  });
}
