/** Retakes docs/images/ from the packaged extension. With a folder as its argument, it adds the high-contrast themes. */
import { CodeServer } from "./code-server";
import { example, SET_UP, Window } from "./window";

const [review] = process.argv.slice(2);
const THEMES = {
  light: ["Light Modern", "vs"],
  dark: ["Dark Modern", "vs-dark"],
  ...(review && {
    "high-contrast": ["Default High Contrast", "hc-black"],
    "high-contrast-light": ["Default High Contrast Light", "hc-light"],
  }),
};
const LOOK = {
  "breadcrumbs.enabled": false,
  "editor.fontSize": 15,
  "editor.lineHeight": 25,
  "editor.lineNumbers": "off",
};

async function takeAll(window: Window): Promise<void> {
  await window.openDraft("fernhill.md", example("rough-draft.md"));
  await window.statusSays(/Story \d+/, SET_UP);
  await window.command("Storylint: Show Story Panel");
  await window.panel.locator("#overall").waitFor();
  for (const [name, [theme, kind]] of Object.entries(THEMES)) {
    window.server.configure({ ...LOOK, "workbench.colorTheme": theme });
    await window.page.locator(`.monaco-workbench.${kind}`).waitFor();
    await window.panel.locator(`body[data-vscode-theme-id$="${theme}"]`).waitFor();
    await window.editor.click();
    await window.select("before the appointment");
    await window.press("ArrowRight");
    await window.offerFix("Move this Solution sentence later");
    await window.page.screenshot({ path: `${review ?? "../docs/images"}/${name}.png` });
    await window.press("Escape");
  }
}

async function main(): Promise<void> {
  const server = new CodeServer(LOOK);
  try {
    await server.start();
    const window = await Window.open(server, { width: 1240, height: 860 });
    await takeAll(window).finally(() => window.close());
  } finally {
    await server.stop();
  }
}

void main();
