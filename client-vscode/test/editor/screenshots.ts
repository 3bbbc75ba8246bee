/** Retakes docs/images/ from the packaged extension. With a folder as its argument, it adds the high-contrast themes. */
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { CodeServer } from "./code-server";
import { eventually, example, SET_UP, Window } from "./window";

const [review] = process.argv.slice(2);
const SUM = { draft: "case-study-draft.md", name: "harwell.md", words: "40%", last: "#changes" };
const LENGTH = { draft: "incident-draft.md", name: "logins.md", words: "25 minutes", last: "#timeline" };
type Scene = typeof SUM;
const THEMES: Record<string, [theme: string, kind: string, scene: Scene]> = {
  light: ["Light 2026", "vs", SUM],
  dark: ["Dark 2026", "vs-dark", LENGTH],
  ...(review && {
    "high-contrast": ["Default High Contrast", "hc-black", SUM],
    "high-contrast-light": ["Default High Contrast Light", "hc-light", LENGTH],
  }),
};
const SCREEN = { viewport: { width: 1300, height: 800 }, deviceScaleFactor: 2 };
const PANEL_EDGE = 430;
// The margin under a section, and the status bar.
const BELOW_SECTION = 14 + 22;
const MAX_BYTES = 250_000;
const LOOK = {
  "breadcrumbs.enabled": false,
  "editor.fontFamily": "Inter, sans-serif",
  "editor.fontSize": 15,
  "editor.lineHeight": 26,
  "editor.lineNumbers": "off",
  "editor.occurrencesHighlight": "off",
  "editor.padding.top": 12,
  "editor.renderLineHighlight": "none",
  "editor.scrollBeyondLastLine": false,
  "editor.wrappingStrategy": "advanced",
};
// A bare Linux has only DejaVu, which is much wider than what most desktops show.
const FONTS = `<fontconfig>
  <include>/etc/fonts/fonts.conf</include>
  <match>
    <test name="family"><string>sans-serif</string></test>
    <edit name="family" mode="prepend_first" binding="strong"><string>Inter</string></edit>
  </match>
  <match target="font"><edit name="rgba"><const>none</const></edit><edit name="hinting"><bool>false</bool></edit></match>
</fontconfig>`;

/** With a palette, which more than halves its size. */
async function save(picture: Buffer, path: string): Promise<void> {
  const { size } = await sharp(picture).png({ palette: true, dither: 0, effort: 10 }).toFile(path);
  if (size > MAX_BYTES) throw new Error(`${path} has ${size} bytes, which is too many for a README.`);
}

/** Moves the panel's edge, which starts narrow. */
async function widen({ page, panel }: Window): Promise<void> {
  const { x, width } = (await page.locator(".part.sidebar").boundingBox())!;
  await page.mouse.move(x + width, 300);
  await page.mouse.down();
  await page.mouse.move(PANEL_EDGE, 300);
  await page.mouse.up();
  await eventually(async () => assert.ok((await panel.locator("#review").boundingBox())!.width > width));
}

/** Opens a draft, with a finding shown under its words, in a window that ends where a part of the panel does. */
async function stage(window: Window, { draft, name, words, last }: Scene): Promise<void> {
  const { page, panel } = window;
  await window.openDraft(name, example(draft));
  await panel.locator("#points", { hasText: words }).waitFor();
  const { y, height } = (await panel.locator(last).boundingBox())!;
  await page.setViewportSize({ ...SCREEN.viewport, height: Math.round(y + height + BELOW_SECTION) });
  await window.select(words);
  await window.press("ArrowLeft", "F8");
  await page.locator(".marker-widget", { hasText: words }).waitFor();
  await window.lensSays(/^Not\sready/);
}

async function takeAll(window: Window): Promise<void> {
  await window.openDraft("first.md", example("finished-story.md"));
  await window.statusSays(/Story \d+/, SET_UP);
  await window.command("Storylint: Show Story Panel");
  await window.panel.locator("#overall").waitFor();
  await widen(window);
  for (const [name, [theme, kind, scene]] of Object.entries(THEMES)) {
    await window.reset();
    window.server.configure({ ...LOOK, "workbench.colorTheme": theme });
    await window.page.locator(`.monaco-workbench.${kind}`).waitFor();
    await window.panel.locator(`body[data-vscode-theme-id$="${theme}"]`).waitFor();
    await stage(window, scene);
    await save(await window.page.screenshot(), `${review ?? "../docs/images"}/${name}.png`);
  }
}

async function main(): Promise<void> {
  const server = new CodeServer(LOOK);
  try {
    await server.start();
    process.env.FONTCONFIG_FILE = join(server.root, "fonts.conf");
    writeFileSync(process.env.FONTCONFIG_FILE, FONTS);
    const window = await Window.open(server, SCREEN);
    await takeAll(window).finally(() => window.close());
  } finally {
    await server.stop();
  }
}

void main();
