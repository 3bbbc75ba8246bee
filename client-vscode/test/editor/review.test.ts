/** A writer works through the review until the draft is ready. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { sharedSession } from "./session";
import { eventually, example } from "./window";

const CASE_STUDY = example("case-study-draft.md");
const INCIDENT = example("incident-draft.md");
const BLAME = "Kevin was careless and should have known better than to run it without checking.";
const PROBLEM = /Its biggest problem[^.]+\./.exec(CASE_STUDY)![0];
const RESULT = "Outages of the order system fell from 11 a year to none.";

const current = sharedSession();

test("blame is marked kindly, and the mark goes when the sentence is retold", async () => {
  const window = current();
  await window.openDraft("blame.md", INCIDENT);
  await window.editor.locator(".squiggly-warning").first().waitFor();
  await window.select("should have known");
  await window.command("Show or Focus Hover");
  const hover = window.page.locator(".monaco-hover", { hasText: "what in the system" });
  await hover.getByRole("link", { name: "blame/person" }).waitFor();
  await window.press("Escape");

  await window.command("Storylint: Show Story Panel");
  await window.panel.locator("#file", { hasText: "blame.md" }).waitFor();
  const point = window.panel.locator("#points .headline", { hasText: "judgement" });
  await point.waitFor({ state: "attached" });
  await window.select(BLAME);
  await window.page.keyboard.insertText("Nothing in its output showed which environment it would change.");
  await point.waitFor({ state: "detached" });
});

test("a thread's quick fix inserts a prompt, and answering it ties the loose end", async () => {
  const window = current();
  await window.openDraft("thread.md", CASE_STUDY);
  await window.command("Storylint: Show Story Panel");
  const threads = window.panel.locator("#threads");
  await threads.locator(".loose:has(.marked)").getByRole("button", { name: "Main problem" }).click();
  await window.hasSelected(PROBLEM.length);
  await window.applyFix("Add a prompt for the answer");
  await window.shows("[TODO Benefit:");
  await window.page.keyboard.insertText(RESULT);
  await window.saved("thread.md", (text) => assert.match(text, /## Results[^[]+fell from 11 a year to none\.[^[]*$/));

  const tied = threads.locator(".thread", { hasText: "Main problem" });
  await tied.locator(".answer", { hasText: RESULT }).waitFor();
  assert.equal(await threads.locator(".marked").count(), 0);
  await tied.getByRole("button").first().focus();
  for (let knot = await tied.getByRole("button").count(); knot > 1; knot--) await window.press("ArrowDown");
  await window.hasSelected(RESULT.length);
});

test("the review says not ready, and ready once its warning is mended at the cost that it gave", async () => {
  const window = current();
  await window.openDraft("review.md", example("finished-story.md").replace("62%", "70%"));
  await window.command("Storylint: Show Story Panel");
  const { panel } = window;
  await panel.locator("#review", { hasText: /Not ready\s+Mend 1 warning\./ }).waitFor();
  await window.statusSays(/Not ready · Story \d+/);
  await window.lensSays(/^Not\sready/);
  const score = Number(await panel.locator("#overall").textContent());
  const cost = Number((await panel.locator(".cost").innerText()).replace("costs ", ""));

  await panel.getByRole("button", { name: "Use 62%" }).click();
  await panel.locator("#verdict", { hasText: /^Ready$/ }).waitFor();
  await window.statusSays(`Ready · Story ${score + cost} `);
  await window.lensSays(/^Ready/);
  assert.equal(await panel.locator("#points").count(), 0);
});

test("the rest of a long review opens by keyboard, and stays open through a fix", async () => {
  const window = current();
  await window.openDraft("long.md", INCIDENT);
  const points = window.panel.locator("#points .headline").filter({ visible: true });
  await window.panel.getByRole("button", { name: "Use 48 minutes" }).waitFor();
  assert.equal(await points.count(), 3);
  await window.panel.locator("#more-points-title").focus();
  await window.press("Enter");
  await points.filter({ hasText: "Be more careful" }).waitFor();
  const before = await points.count();
  await window.panel.getByRole("button", { name: "Use 48 minutes" }).click();
  await eventually(async () => assert.equal(await points.count(), before - 1));
});

test("a short form is added to the dictionary", async () => {
  const window = current();
  await window.openDraft("short.md", example("finished-story.md").replace("the receptionists", "the DRG"));
  await window.editor.locator(".squiggly-info").waitFor();
  await window.select("DRG");
  await window.applyFix("Add to dictionary");
  await window.editor.locator(".squiggly-info").waitFor({ state: "detached" });
  assert.equal(window.read(".storylint/dictionary.txt"), "DRG\n");
});
