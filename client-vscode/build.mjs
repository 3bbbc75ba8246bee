import { copyFile, readdir, readFile, writeFile } from "node:fs/promises";
import { build } from "esbuild";

const shared = { bundle: true, minify: true, outdir: "dist", target: "es2022" };
const { metafile } = await build({
  ...shared,
  entryPoints: ["src/extension.ts"],
  platform: "node",
  external: ["vscode"],
  metafile: true,
});
await build({ ...shared, entryPoints: { panel: "webview/main.ts" } });

await copyFile("../server/storylint/views/story.css", "dist/story.css");
await copyFile("../docs/rules.md", "dist/rules.md");
await copyFile("../examples/case-study-draft.md", "dist/example.md");

// The extension's page in VS Code shows only images from the web, so there the walkthrough has the screenshots.
await writeFile("dist/README.md", (await readFile("README.md", "utf8")).replace(/^!\[.*\s+/gm, ""));
for (const theme of ["light", "dark"]) await copyFile(`../docs/images/${theme}.png`, `dist/${theme}.png`);

// Bundling drops the licences of the libraries, which must travel with their code.
const libraries = new Set(Object.keys(metafile.inputs).flatMap((input) => input.match(/.*node_modules\/[^/]+/) ?? []));
const notices = [await readFile("../NOTICE", "utf8"), await readFile("../LICENSE", "utf8")];
for (const library of libraries) {
  const licence = (await readdir(library)).find((name) => /^licen[cs]e/i.test(name));
  notices.push(`${library.split("/").at(-1)}\n\n${await readFile(`${library}/${licence}`, "utf8")}`);
}
await writeFile("dist/licences.txt", notices.join(`\n${"-".repeat(80)}\n`));
