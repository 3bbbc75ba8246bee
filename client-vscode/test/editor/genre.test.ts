/** A lead teaches Storylint the team's own genre, in a folder that is not trusted. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { note, NOTES, sections } from "./design-notes";
import { INSTALLED, session } from "./session";

const OURS = '# Our settings\nmodel = "absent"\n';
const current = session(INSTALLED, { asksForTrust: true });

async function picture(name: string): Promise<void> {
  const folder = process.env.STORYLINT_PICTURES;
  if (folder) await current().page.screenshot({ path: join(folder, `${name}.png`) });
}

test("a genre is learned, taken into use, and finds what a draft lacks", async () => {
  const window = current();
  window.write("storylint.toml", OURS);
  NOTES.forEach((text, index) => window.write(`design/${index}.md`, text));
  await window.fromExplorer("design", "Learn a Profile from This Folder");
  await window.asks("What does design hold?");
  await window.pick("A genre of our own");
  await window.acceptFileName("design.json");
  const learned = window.notification(/Learned design\.json from 8 documents\. Required: .*Drawbacks/);
  await learned.waitFor();
  await picture("learned");
  await learned.getByRole("button", { name: "Use It" }).click();
  await window.notification('Wrote profile = "design.json" to storylint.toml').waitFor();
  assert.equal(window.read("storylint.toml"), `${OURS}profile = "design.json"\n`);

  const parts = sections(["stock counter", "basket page", "quantity"]);
  delete parts.Drawbacks;
  await window.openDraft("stock.md", note("Add the stock counter", parts));
  await window.statusSays(/Not ready.* · design$/);
  await window.press("F8");
  await window.editor.locator(".marker-widget", { hasText: "depth/Drawbacks" }).waitFor();
  await picture("finding");
  await window.press("Escape");
  await window.applyFix("Add the “Drawbacks” section");
  await window.saved("stock.md", (text) =>
    assert.match(text, /## Drawbacks\n\n\[TODO Drawbacks: .*\n\n## Alternatives/),
  );
  await window.command("Storylint: Show Story Panel");
  await window.panel.getByText("Drawbacks").first().waitFor();
  await picture("panel");
});

test("New Story offers it", async () => {
  const window = current();
  await window.answer("New Story", "New Story", "design");
  await window.shows("storylint: design.json");
  await window.shows("[TODO Motivation:");
  await window.statusSays(/ · design$/);
  await picture("new-story");
});

test("a mistake in storylint.toml is marked on its line", async () => {
  const window = current();
  await window.openDraft("storylint.toml", `${OURS}profile = "design.json"\n[severity]\n"depth/Drawback" = "off"\n`);
  await window.editor.locator(".squiggly-error").waitFor();
  await window.press("F8");
  await window.editor.locator(".marker-widget", { hasText: "Did you mean 'depth/Drawbacks'?" }).waitFor();
  await window.page.locator(".statusbar-item", { hasText: "Ln 5, Col 1" }).waitFor();
  await picture("mistake");
});
