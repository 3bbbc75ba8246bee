/** A writer overrules Storylint, and changes their mind. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { sharedSession } from "./session";
import { eventually, example, type Window } from "./window";

const FINISHED = example("finished-story.md");
const SLIPPED = FINISHED.replace("We added a link", "We added a flurbish link").replace("first visit", "frist visit");
const IGNORED = "Ignored: “frist” may be misspelt.";

const current = sharedSession();
const listed = (window: Window) => window.panel.locator("#decisions li");

async function marks(window: Window, count: number): Promise<void> {
  await window.statusSays(/Story \d+/);
  await eventually(async () => assert.equal(await window.editor.locator(".squiggly-info").count(), count));
}

async function ignoreTheSlip(window: Window): Promise<void> {
  await marks(window, 2);
  await window.select("frist");
  await window.chooseFix("Change to", "Ignore this");
  await marks(window, 1);
}

test("an ignored finding stays so through a reload, and the panel undoes it for good", async () => {
  const window = current();
  await window.openDraft("ignore.md", SLIPPED);
  await window.command("Storylint: Show Story Panel");
  await ignoreTheSlip(window);
  await window.reload();
  await marks(window, 1);
  await listed(window).getByRole("button", { name: IGNORED }).click();
  await window.hasSelected("frist".length);
  await listed(window).getByRole("button", { name: "Undo" }).click();
  await marks(window, 2);
  await window.panel.locator("#decisions").waitFor({ state: "detached" });
  assert.doesNotMatch(window.read(".storylint/decisions.json"), /spelling/);
});

test("one command lists a label, an ignore and a word, and undoes each", async () => {
  const window = current();
  await window.openDraft("list.md", SLIPPED);
  await ignoreTheSlip(window);
  await window.select("flurbish");
  await window.chooseFix("Change to", "Add to dictionary");
  await window.select("We interviewed");
  await window.answer("Correct This Sentence's Label", "What does this sentence do", "Expert Knowledge");
  const titles = ["Labelled as Expert Knowledge", IGNORED, "Added “flurbish” to the dictionary"];
  for (const [done, title] of titles.entries()) {
    const shown = listed(window).locator(".jump");
    await eventually(async () => assert.deepEqual(await shown.allInnerTexts(), titles.slice(done)));
    await window.answer("Show and Undo Decisions", "Your decisions", title);
  }
  await marks(window, 2);
  assert.doesNotMatch(window.read(".storylint/dictionary.txt"), /flurbish/);
});

test("decisions follow an untitled draft through a reload, Save As and a rename", async () => {
  const window = current();
  await window.press("Control+Alt+n");
  await window.editor.and(window.page.locator('.focused[data-uri^="untitled"]')).waitFor();
  await window.page.keyboard.insertText(SLIPPED.replaceAll(/^#+ /gm, ""));
  await window.answer("Pick Profile for This File", "Profile for this file", "case-study");
  await ignoreTheSlip(window);
  const follows = async (name: string) => {
    await window.editor.and(window.page.locator(`[data-uri$="${name}"]`)).waitFor();
    await window.statusSays(/case-study$/);
    await marks(window, 1);
  };
  await window.reload();
  await follows("Untitled-1");

  await window.command("File: Save As");
  const input = window.page.locator(".quick-input-box input");
  await eventually(async () => assert.match(await input.inputValue(), /My Drafts/));
  await input.fill(`${window.server.workspace}/saved.txt`);
  await window.acceptFileName("saved.txt");
  await follows("saved.txt");

  await window.rename("saved.txt", "renamed.txt");
  await follows("renamed.txt");
  await window.command("Storylint: Show Story Panel");
  await listed(window).getByText(IGNORED).waitFor();
});

test("a fix in the panel lands once, however it is clicked", async () => {
  const window = current();
  const text = FINISHED.replace("list grew", "lsit grew").replace("automatically", "autmatically");
  const button = (word: string) => window.panel.getByRole("button", { name: `Change to “${word}”` });
  await window.openDraft("double.md", text.replace("dropped", "droped"));
  await window.command("Storylint: Show Story Panel");

  // Slowly, so that the next point's button is under the pointer by the second click.
  await button("list").hover();
  await window.page.mouse.down();
  await window.page.mouse.up();
  await button("list").waitFor({ state: "detached" });
  await window.page.mouse.down({ clickCount: 2 });
  await window.page.mouse.up({ clickCount: 2 });
  await button("dropped").dblclick();
  await window.saved("double.md", (saved) => assert.equal(saved, text.replace("lsit", "list")));

  // As two single clicks, which both reach the server before the text has changed.
  await button("automatically").evaluate((fix: { click(): void }) => [fix.click(), fix.click()]);
  await window.notification("The text has changed").waitFor();
  await window.saved("double.md", (saved) => assert.equal(saved, FINISHED));
});
