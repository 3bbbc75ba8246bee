/** A VS Code window in Chromium, used as a writer would use it. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { type BrowserContextOptions, chromium, type Frame, type Page } from "playwright-core";
import which from "which";
import type { CodeServer } from "./code-server";

// Only a failing test waits this long.
const PATIENCE_MS = 60_000;
const RETRY = { timeout: 5000 };
const SERVER_START = { timeout: 20_000 };
export const SET_UP = { timeout: 300_000 };
const OFFLINE = [
  ...["gpu", "quic", "background-networking", "component-update", "sync"].map((feature) => `--disable-${feature}`),
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

export const example = (name: string) => readFileSync(`../examples/${name}`, "utf8");

/** Repeats `attempt` until it stops throwing. */
export async function eventually<T>(attempt: () => T | Promise<T>): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await setTimeout(100);
    }
  }
}

export class Window {
  readonly panel;
  readonly status;
  readonly editor;

  private constructor(
    readonly page: Page,
    readonly server: CodeServer,
  ) {
    this.panel = page.frameLocator("iframe.webview.ready").frameLocator("#active-frame");
    this.status = page.locator('[id="storylint.storylint.score"]');
    this.editor = page.locator(".editor-group-container.active .monaco-editor").first();
  }

  static async open(server: CodeServer, screen: BrowserContextOptions = {}): Promise<Window> {
    const browser = await chromium.launch({ executablePath: await which("chromium"), args: OFFLINE });
    const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, ...screen });
    page.setDefaultTimeout(PATIENCE_MS);
    await page.goto(`${server.address}?folder=${encodeURIComponent(server.workspace)}`);
    await page.locator(".explorer-folders-view").waitFor();
    return new Window(page, server);
  }

  async close(): Promise<void> {
    await this.page.context().browser()?.close();
  }

  /** Closes every document, unsaved or not, which must take its findings with it. */
  async reset(): Promise<void> {
    await this.press("Escape");
    await this.command("Notifications: Clear All Notifications");
    const tabs = this.page.locator(".tabs-container .tab");
    for (let open = await tabs.count(); open > 0; open--) {
      await this.command("View: Revert and Close Editor");
      await tabs.nth(open - 1).waitFor({ state: "detached" });
    }
    await this.page.getByRole("button", { name: "No Problems" }).waitFor();
    await this.panel.locator("#overall").waitFor({ state: "detached" });
  }

  async reload(): Promise<void> {
    const loaded = this.page.waitForEvent("load");
    await this.command("Developer: Reload Window");
    await loaded;
    await this.editor.waitFor();
  }

  read(name: string): string {
    return readFileSync(join(this.server.workspace, name), "utf8");
  }

  write(name: string, text: string): void {
    const file = join(this.server.workspace, name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Runs a command of ours that asks a question, and answers it. */
  async answer(command: string, question: string, label: string): Promise<void> {
    await this.command(`Storylint: ${command}`);
    await this.asks(question);
    await this.pick(label);
  }

  async asks(question: string): Promise<void> {
    await this.page.locator(".quick-input-title", { hasText: question }).waitFor();
  }

  /** Chooses from the list at the top of the window. */
  async pick(label: string, typed = label): Promise<void> {
    const widget = this.page.locator(".quick-input-widget");
    const input = widget.locator(".quick-input-box input");
    // A command that is registered or enabled later only joins the list when something else is typed.
    await eventually(async () => {
      await input.fill((await input.inputValue()) === typed ? `${typed} ` : typed);
      await widget.locator(".monaco-list-row.focused .label-name", { hasText: label }).first().waitFor(RETRY);
    });
    await this.press("Enter");
  }

  private async quickOpen(label: string, typed: string): Promise<void> {
    await this.page.locator(".command-center-center").click();
    await this.page.mouse.move(0, 0);
    await this.pick(label, typed);
  }

  async command(title: string): Promise<void> {
    await this.quickOpen(title, `>${title}`);
  }

  /**
   * Runs a command that asks a question. While the window is starting, its menu may lack our commands, or close
   * between the press and the release.
   */
  async fromExplorer(name: string, command: string): Promise<void> {
    await eventually(async () => {
      await this.press("Escape");
      await this.page.getByRole("treeitem", { name }).click({ button: "right", ...RETRY });
      await this.page.getByRole("menuitem", { name: command }).click({ delay: 300, ...RETRY });
      await this.page.locator(".quick-input-box input").waitFor(SERVER_START);
    });
  }

  /** Of the active file. The explorer may close its box for the name by itself while it is still settling. */
  async rename(from: string, to: string): Promise<void> {
    const explorer = this.page.locator(".explorer-folders-view");
    await eventually(async () => {
      if (existsSync(join(this.server.workspace, to))) return;
      await this.press("Escape");
      await this.command("File: Reveal Active File in Explorer View");
      // The row is marked as soon as the file opens, before the list has the keyboard.
      await explorer.locator(".monaco-list:focus .monaco-list-row.focused", { hasText: from }).waitFor(RETRY);
      await this.press("F2");
      await explorer.locator("input").fill(to, RETRY);
      await explorer.locator("input").press("Enter", RETRY);
      await this.page.locator(".tab.active", { hasText: to }).waitFor(RETRY);
    });
  }

  /** Answers a file dialog with the name that it suggests. */
  async acceptFileName(name: string): Promise<void> {
    const input = this.page.locator(".quick-input-box input");
    await eventually(async () => {
      if (!(await input.inputValue()).endsWith(name)) throw new Error(`The dialog does not suggest ${name}.`);
    });
    await this.page.locator(".quick-input-widget").getByRole("button", { name: "OK" }).click();
  }

  async openDraft(name: string, text: string): Promise<void> {
    this.write(name, text);
    await this.quickOpen(name, join(this.server.workspace, name));
    await this.page.locator(".tab.active", { hasText: name }).waitFor();
    await this.editor.and(this.page.locator(`.focused[data-uri$="${name}"]`)).waitFor();
  }

  private async focusEditor(): Promise<void> {
    if (!(await this.editor.and(this.page.locator(".focused")).count()))
      await this.command("View: Focus Active Editor Group");
  }

  /** Selects the first `words` in the editor. */
  async select(words: string): Promise<void> {
    await this.press("Control+Home", "Control+f");
    // The search that is already there would not be run again.
    const input = this.editor.locator(".find-widget.visible .find-part textarea");
    for (const text of ["", words]) await input.fill(text);
    await this.editor.locator(".matchesCount", { hasText: /^1 of/ }).waitFor();
    // A panel that has just been shown may take the keyboard at any moment.
    await eventually(async () => {
      if (await input.count()) await input.press("Escape", RETRY);
      await input.waitFor({ state: "detached", ...RETRY });
    });
    await this.focusEditor();
  }

  /** Opens the quick fixes for the cursor's place, and waits until `title` is the one that Enter would apply. */
  async offerFix(title: string): Promise<void> {
    await this.editor.locator("[class*=squiggly-]").first().waitFor({ state: "attached" });
    // For half a second after one list of fixes, VS Code may drop the request for the next.
    await eventually(async () => {
      if (!(await this.page.locator(".action-widget").first().isVisible())) await this.press("Control+.");
      await this.page.locator(".action-widget .monaco-list-row.focused", { hasText: title }).waitFor(RETRY);
    });
  }

  /** Chooses one that is not the first. */
  async chooseFix(first: string, title: string): Promise<void> {
    await this.offerFix(first);
    const focused = this.page.locator(".action-widget .monaco-list-row.focused");
    await eventually(async () => {
      await this.press("ArrowDown");
      if (!(await focused.innerText()).includes(title)) throw new Error(`There is no fix called "${title}".`);
    });
    await this.press("Enter");
  }

  async applyFix(title: string): Promise<void> {
    await this.offerFix(title);
    await this.press("Enter");
  }

  async hasSelected(characters: number): Promise<void> {
    await this.page.locator(".statusbar-item", { hasText: `(${characters} selected)` }).waitFor();
  }

  async shows(words: string): Promise<void> {
    await eventually(async () => {
      const shown = await this.editor.locator(".view-line").allTextContents();
      const squeezed = (text: string) => text.replace(/\s/g, "");
      if (!squeezed(shown.join("")).includes(squeezed(words))) throw new Error(`The editor does not show "${words}".`);
    });
  }

  /** Saves until the file is as `check` expects, since an edit may still be on its way. */
  async saved(name: string, check: (text: string) => void): Promise<void> {
    await eventually(async () => {
      await this.press("Control+s");
      check(this.read(name));
    });
  }

  statusSays(text: string | RegExp, options?: { timeout: number }): Promise<void> {
    return this.status.filter({ hasText: text }).waitFor(options);
  }

  /**
   * VS Code drops its request for the lens if the editor loses the keyboard first, and asks again when it is back.
   * The lens is above the first line, which may be scrolled out of view.
   */
  async lensSays(text: RegExp): Promise<void> {
    const lens = this.editor.locator(".codelens-decoration").getByText(text);
    await eventually(async () => {
      await this.command("View: Focus Active Editor Group");
      // Over the margin, where no hover opens to take the wheel.
      await this.editor.hover({ position: { x: 5, y: 100 } });
      for (let turn = 0; turn < 10; turn++) await this.page.mouse.wheel(0, -500);
      await lens.waitFor(RETRY);
    });
    await this.page.mouse.move(0, 0);
  }

  /** `panel` cannot tell two webviews apart. */
  webviewWith(selector: string): Promise<Frame> {
    return eventually(async () => {
      for (const frame of this.page.frames()) if (await frame.locator(selector).isVisible()) return frame;
      throw new Error(`No webview shows ${selector}.`);
    });
  }

  notification(text: string | RegExp) {
    return this.page.locator(".notification-list-item", { hasText: text });
  }
}
