/** A writer starts a story, and puts one in order. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { INSTALLED, session } from "./session";
import { example, type Window } from "./window";

const FINISHED = example("finished-story.md");
const section = (heading: string) => new RegExp(`## ${heading}\n\n([^#]+)`).exec(FINISHED)!;
const RESULTS = section("Results")[0];
const MUDDLED = FINISHED.replace(`\n${RESULTS}`, "").replace("## Challenge", `${RESULTS}\n$&`);

// Large type, so that the results land out of sight.
const current = session({ ...INSTALLED, "editor.fontSize": 22 });

async function hasProblems(window: Window, summary: string): Promise<void> {
  await window.page.locator(`[id="status.problems"][aria-label^="${summary}"]`).waitFor();
}

async function isRestoredAndInView(window: Window, name: string): Promise<void> {
  await window.saved(name, (text) => assert.equal(text, FINISHED));
  const line = FINISHED.split("\n").indexOf("## Results") + 1;
  await window.page.locator(".statusbar-item", { hasText: `Ln ${line},` }).waitFor();
  await window.shows("## Results Missed appointments fell");
  await hasProblems(window, "No Problems");
}

for (const way of ["quick fix", "panel's button"]) {
  test(`the ${way} moves a whole section, and the view follows it`, async () => {
    const window = current();
    const [name, title] = [`section-${way.length}.md`, "Move this Benefit section later"];
    await window.openDraft(name, MUDDLED);
    await window.command("Storylint: Show Story Panel");
    await window.panel.getByRole("button", { name: title }).waitFor();
    assert.equal(await window.panel.locator("#points .headline").count(), 1);
    await window.select("Results");
    if (way === "quick fix") await window.applyFix(title);
    else await window.panel.getByRole("button", { name: title }).click();
    await isRestoredAndInView(window, name);
  });
}

test("nothing covers the preview of Reorder the Story, which can be discarded or applied", async () => {
  const window = current();
  const preview = window.page.locator(".monaco-diff-editor");
  const look = async () => {
    await window.command("Storylint: Reorder the Story");
    await preview.locator(".line-delete, .line-insert").filter({ visible: true }).first().waitFor();
  };
  await window.openDraft("preview.md", MUDDLED);
  await look();
  const covers = window.page.locator(".quick-input-widget, .notification-toast, .monaco-dialog-box");
  assert.equal(await covers.filter({ visible: true }).count(), 0);
  await window.page.locator(".editor-actions").getByRole("button", { name: "Discard" }).click();
  await preview.waitFor({ state: "hidden" });
  assert.equal(await window.page.locator(".tab.dirty").count(), 0);
  await look();
  await window.command("Storylint: Apply the Moves");
  await preview.waitFor({ state: "hidden" });
  await isRestoredAndInView(window, "preview.md");
});

test("a preview closes when its text changes", async () => {
  const window = current();
  await window.openDraft("stale.md", MUDDLED);
  await window.command("Storylint: Reorder the Story");
  await window.page.locator(".monaco-diff-editor").waitFor();
  await window.panel.getByRole("button", { name: "Move this Benefit section later" }).click();
  await window.page.locator(".tab", { hasText: "now ↔ after" }).waitFor({ state: "detached" });
  await isRestoredAndInView(window, "stale.md");
});

test("New Story shows only what comes next, and a score at the end", async () => {
  const window = current();
  const { panel } = window;
  await window.answer("New Story", "New Story", "case-study");
  await window.shows("# [TODO Title:");
  await window.page.keyboard.insertText("Fewer missed appointments at Fernhill Clinics");
  const parts = { Background: "Background", Problem: "Challenge", Solution: "Solution", Benefit: "Results" };
  for (const [category, heading] of Object.entries(parts)) {
    await panel.locator("#points .quoted", { hasText: `[TODO ${category}:` }).waitFor();
    assert.deepEqual(await panel.locator(".headline").allInnerTexts(), ["This comes next."]);
    await hasProblems(window, "Infos: 1");
    await window.statusSays(/^\s*Story · case-study$/);
    assert.equal(await panel.locator("#overall").count(), 0);
    await window.press("Tab");
    await window.page.keyboard.insertText(section(heading)[1]!.trim());
  }
  await panel.locator("#verdict", { hasText: /^Ready$/ }).waitFor();
  await window.statusSays(/Ready · Story \d+ · case-study$/);
  await hasProblems(window, "No Problems");
});
