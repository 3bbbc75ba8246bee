/** A writer's first hour, with nothing but the VSIX installed. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { session } from "./session";
import { eventually, example, SET_UP } from "./window";

const ROUGH = example("rough-draft.md");
const FINISHED = example("finished-story.md");
const MISPLACED =
  "We built a reminder service in Python that sends each patient a text message two days before the appointment.";
const NO_GIT_CONFIG = { PATH: process.env.PATH };
const words = (text: string) => text.split(/\s+/).filter(Boolean).sort();
const comesBefore = (text: string, first: string, second: string) =>
  text.includes(first) && text.indexOf(first) < text.indexOf(second);

// At its most talkative, so that the last test can show that no draft is logged even then.
const TALKATIVE = { "storylint.trace.server": "verbose" };
const current = session(TALKATIVE);

test("the first start builds a private environment, and then marks the draft", async () => {
  const window = current();
  await window.openDraft("first.md", ROUGH);
  await window.notification("Setting up Storylint").waitFor();
  await window.statusSays(/Story \d+ · case-study \(auto\)/, SET_UP);
  await window.editor.locator(".squiggly-warning").first().waitFor();
  assert.equal(readdirSync(join(window.server.storage, "envs")).length, 1);
  await window.editor.locator(".codelens-decoration a").click();
  await window.panel.locator("#overall").waitFor();
  await window.command("Developer: Set Log Level");
  await window.pick("Trace");
});

test("a quick fix moves a sentence, and keeps every word and line end", async () => {
  const window = current();
  await window.openDraft("move.md", ROUGH.replaceAll("\n", "\r\n").replace("Fernhill Clinics runs", "🔥 $&"));
  const before = window.read("move.md");
  await window.select("reminder service");
  await window.applyFix("Move this Solution sentence later");
  await window.saved("move.md", (text) => assert.ok(comesBefore(text, "£600,000 a year.", MISPLACED)));
  assert.deepEqual(words(window.read("move.md")), words(before));
  assert.doesNotMatch(window.read("move.md"), /[^\r]\n/);
});

for (const way of ["quick fix", "panel's button"]) {
  test(`the ${way} inserts a prompt that typing replaces`, async () => {
    const window = current();
    const name = `prompt-${way.length}.md`;
    await window.openDraft(name, ROUGH);
    await window.select("Fewer");
    if (way === "quick fix") await window.applyFix("Add Benefit detail");
    else await window.panel.getByRole("button", { name: "Add Benefit detail" }).click();
    await window.shows("[TODO Benefit:");
    await window.page.keyboard.type("Waits fell by 62%.");
    await window.saved(name, (text) => assert.ok(comesBefore(text, "full rollout.", "Waits fell by 62%.")));
    assert.deepEqual(words(window.read(name)), words(`${ROUGH} Waits fell by 62%.`));
  });
}

test("the panel follows the keyboard, keeps its folds, and shows markup as text", async () => {
  const window = current();
  await window.openDraft("typing.md", ROUGH);
  await window.panel.getByText("14 sentences").waitFor();
  await window.panel.locator("#figures-title").click();
  await window.editor.click();
  await window.press("Control+End");
  await window.page.keyboard.type("Nobody could type \\<script>alert(1)\\</script> into the form.");
  await window.panel.getByText("15 sentences").waitFor();
  await window.panel.locator("#sentence-14 title", { hasText: "<script>alert(1)" }).waitFor({ state: "attached" });
  assert.equal(await window.panel.locator("#panel script").count(), 0);
  assert.equal(await window.panel.locator("#figures[open]").count(), 1);
  assert.ok((await window.panel.locator("html").evaluate((page: { scrollTop: number }) => page.scrollTop)) > 0);
});

test("the map selects a sentence, by mouse and by keyboard", async () => {
  const window = current();
  await window.openDraft("map.md", ROUGH.replace("Fewer", "🔥🔥 Fewer"));
  await window.panel.getByText("14 sentences").waitFor();
  await window.panel.locator("#sentence-1").click();
  await window.hasSelected(MISPLACED.length);
  await window.panel.locator("#sentence-0").focus();
  await window.press("End", "ArrowLeft", "ArrowRight");
  await window.hasSelected("The group hopes to add video appointments next year.".length);
  await window.press("Home", "ArrowRight", "Enter");
  await window.editor.and(window.page.locator(".focused")).waitFor();
  await window.page.keyboard.type("Gone.");
  await window.saved("map.md", (text) => assert.match(text, /patients a week\. Gone\. The group has grown/));
});

test("a corrected label shows in the hints and lifts the warning", async () => {
  const window = current();
  await window.openDraft("label.md", ROUGH);
  await window.panel.getByText("1 out of place").waitFor();
  await window.select("reminder service");
  await window.answer("Correct This Sentence's Label", "What does this sentence do", "Background");
  await window.panel.getByText("1 out of place").waitFor({ state: "detached" });
  await window.command("Storylint: Toggle Category Hints");
  // The last hint of a long paragraph, which VS Code would cut by default.
  await window.shows("Solution We piloted");
  await window.command("Storylint: Toggle Category Hints");
  await window.answer("Correct This Sentence's Label", "What does this sentence do", "Let Storylint decide again");
  await window.panel.getByText("1 out of place").waitFor();
});

test("the status bar picks a profile, and turns checking off", async () => {
  const window = current();
  await window.openDraft("profile.md", ROUGH);
  await window.statusSays("case-study (auto)");
  await window.status.click();
  await window.asks("Profile for this file");
  await window.pick("incident");
  await window.statusSays(/incident$/);
  await window.answer("Pick Profile for This File", "Profile for this file", "off");
  await window.statusSays(/^\s*Storylint$/);
  await window.editor.locator(".squiggly-warning").first().waitFor({ state: "detached" });
  await window.saved("profile.md", (text) => assert.match(text, /^---\nstorylint: ["']?off["']?\n---\n/));
});

test("an untitled document is checked, and a README is not", async () => {
  const window = current();
  await window.command("Storylint: Open an Example Draft");
  await window.page.locator(".tab.active[data-resource-name^=Untitled]").waitFor();
  await window.editor.locator(".squiggly-warning").first().waitFor();
  await window.openDraft("README.md", ROUGH);
  await window.status.locator(".codicon-circle-slash").waitFor();
  assert.equal(await window.editor.locator(".squiggly-warning").count(), 0);
});

test("Reorder the Story shows a preview, and then makes every move", async () => {
  const window = current();
  const result = "The new service cut missed appointments by 62% and saved the group £370,000 in its first year.";
  const muddled = ROUGH.replace("Receptionists spent", `${result} $&`);
  await window.openDraft("reorder.md", muddled);
  await window.panel.getByRole("button", { name: "Reorder the story" }).click();
  const preview = window.page.locator(".monaco-diff-editor");
  await preview.locator(".char-insert").first().waitFor();
  await window.page.locator(".editor-actions").getByRole("button", { name: "Apply" }).click();
  await preview.waitFor({ state: "hidden" });
  await window.saved("reorder.md", (text) => {
    assert.ok(comesBefore(text, "£600,000 a year.", MISPLACED) && comesBefore(text, MISPLACED, result));
  });
  assert.deepEqual(words(window.read("reorder.md")), words(muddled));
});

test("a finding links to its rule", async () => {
  const window = current();
  await window.openDraft("link.md", ROUGH);
  await window.editor.locator(".squiggly-warning").first().waitFor();
  await window.select("reminder service");
  await window.command("Show or Focus Hover");
  await window.page.locator(".monaco-hover").getByRole("link", { name: "order/Solution" }).click();
  await window.page.locator(".tab", { hasText: "Preview rules.md" }).waitFor();
});

test("a wrong profile is named in the panel, as text", async () => {
  const window = current();
  await window.openDraft("wrong.md", `---\nstorylint: <b>incidnet\n---\n${ROUGH}`);
  await window.panel.getByText("there is no profile '<b>incidnet'. Did you mean 'incident'?").waitFor();
});

test("a summary that contradicts the story is mended", async () => {
  const window = current();
  await window.openDraft("summary.md", FINISHED.replace("62%", "70%"));
  await window.select("70%");
  await window.applyFix("Use 62%, as in the story");
  await window.saved("summary.md", (text) => assert.equal(text, FINISHED));
});

test("Draft a Summary uses the story's own sentences", async () => {
  const window = current();
  await window.openDraft("unsummed.md", FINISHED.replace(/## Summary[^#]+/, ""));
  await window.command("Storylint: Draft a Summary");
  await window.saved("unsummed.md", (text) => assert.match(text, /## Summary\s+\w/));
  const drafted = /## Summary\s+([^#]+)/.exec(window.read("unsummed.md"))![1]!;
  for (const sentence of drafted.trim().split(/(?<=\.)\s+/)) assert.ok(FINISHED.includes(sentence), sentence);
});

test("New Story has a tab stop at each prompt", async () => {
  const window = current();
  await window.answer("New Story", "New Story", "incident");
  await window.shows("# [TODO Title:");
  await window.page.keyboard.type("Checkout outage");
  await window.press("Tab");
  await window.page.keyboard.type("It was a Monday.");
  await window.shows("storylint: incident --- # Checkout outage ##");
  await window.shows("It was a Monday.");
  await window.panel.getByText("1 sentence").waitFor();
  await window.statusSays(/incident$/);
});

test("the report is exported as one page, which its button opens", async () => {
  const window = current();
  await window.openDraft("export.md", ROUGH);
  await window.command("Storylint: Export HTML Report");
  await window.acceptFileName("export.report.html");
  await window.notification("Saved export.report.html").waitFor();
  assert.match(window.read("export.report.html"), /^<!doctype html>.*Story map.*reminder service/is);
  await window.notification("Saved export.report.html").getByRole("button", { name: "Open" }).click();
  await window.page.locator(".tab.active", { hasText: "export.report.html" }).waitFor();
  const report = await window.webviewWith("body.page");
  await report.locator(".text", { hasText: "reminder service" }).waitFor();
  assert.equal(await report.evaluate("getComputedStyle(document.querySelector('article')).display"), "grid");
});

test("a profile is learned from a folder, and used", async () => {
  const window = current();
  for (let copy = 0; copy < 6; copy++) {
    const skill = `We moved clinic ${copy} to Zorblat and Kubernetes, and wrote the reports in Zorblat.`;
    window.write(`team/${copy}.md`, FINISHED.replace("We added a link", `${skill} $&`));
  }
  await window.command("File: Focus on Files Explorer");
  await window.page.locator(".explorer-item", { hasText: /^team$/ }).click({ button: "right" });
  await window.page.getByRole("menuitem", { name: "Learn a Profile from This Folder" }).hover();
  await window.press("Enter");
  await window.asks("What does team hold?");
  await window.pick("Let Storylint tell");
  await window.acceptFileName("team.json");
  await window.notification("Learned team.json from 6 stories").getByRole("button", { name: "Use It" }).click();
  await eventually(() => assert.equal(window.read("storylint.toml"), 'profile = "team.json"\n'));
  await window.notification("does not list").getByRole("button", { name: "Review" }).click();
  await window.asks("Tick the skills and roles");
  await eventually(async () => {
    await window.page.locator(".quick-input-list .label-name", { hasText: /^Zorblat$/ }).click();
    await window.page.locator(".quick-input-count", { hasText: "1 Selected" }).waitFor({ timeout: 2000 });
  });
  await window.page.locator(".quick-input-widget").getByRole("button", { name: "OK" }).click();
  // VS Code shows no toast for a fourth notification in quick succession, so the file is what tells.
  await eventually(() => assert.equal(window.read("storylint.toml"), 'profile = "team.json"\nskills = ["Zorblat"]\n'));
  await window.openDraft("learned.md", ROUGH);
  await window.statusSays(/Story \d+ · team$/);
});

test("a git diff view gives no second set of problems", async () => {
  const window = current();
  const git = (...words: string[]) => execFileSync("git", words, { cwd: window.server.workspace, env: NO_GIT_CONFIG });
  window.write("diff.md", ROUGH);
  git("init", "--quiet");
  git("add", "diff.md");
  window.server.configure({ ...TALKATIVE, "git.enabled": true });
  await window.openDraft("diff.md", ROUGH.replace("runs eleven", "runs twelve"));
  await window.editor.locator(".squiggly-warning").first().waitFor();
  // It takes the keyboard as it loads, so that has to be over before anything is typed.
  await window.command("Storylint: Show Story Panel");
  await window.panel.locator("#file", { hasText: "diff.md" }).waitFor();
  const problems = window.page.locator('[id="status.problems"]', { hasText: /[1-9]/ });
  const before = await problems.innerText();
  await window.page.locator(".editor-actions").getByRole("button", { name: "Open Changes" }).click();
  const diff = window.page.locator(".monaco-diff-editor");
  await diff.locator(".char-insert").first().waitFor();
  // Once a later keystroke has been checked, the old side has had its chance.
  await diff.locator(".editor.modified").click();
  await window.press("Control+End", "ArrowLeft", "ArrowLeft");
  await window.page.keyboard.insertText(" too");
  await window.panel.locator("#sentence-13 title", { hasText: "next year too." }).waitFor({ state: "attached" });
  await window.press("Control+Home");
  await diff.locator(".editor.modified .squiggly-warning").first().waitFor();
  assert.equal(await diff.locator(".editor.original .squiggly-warning").count(), 0);
  assert.equal(await problems.innerText(), before);
});

test("no log holds a word of a draft", () => {
  const logged = current().server.log();
  assert.match(logged, /Using .*python/);
  assert.doesNotMatch(logged, /Fernhill|reminder|\[error\]/);
});

test("an environment that has lost a library is built again at the next start", async () => {
  const window = current();
  const envs = join(window.server.storage, "envs");
  const [damaged = ""] = readdirSync(envs);
  const lib = join(envs, damaged, "venv/lib");
  rmSync(join(lib, ...readdirSync(lib), "site-packages/onnxruntime"), { recursive: true });
  await window.command("Storylint: Restart");
  await eventually(() => assert.ok(!readdirSync(envs).every((name) => name === damaged)));
  await window.openDraft("mended.md", ROUGH);
  await window.statusSays(/Story \d+/, SET_UP);
  assert.match(window.server.log(), /onnxruntime.* is missing or empty/);
  assert.equal(readdirSync(envs).length, 1);
});
