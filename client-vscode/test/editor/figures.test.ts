/** A writer puts the figures and times of an incident report right. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { sharedSession } from "./session";

const ALERT = "14:09 An alert pages the on-call engineer.";
const RIGHT = `---
storylint: incident
---
# Checkout outage 🔥

Checkout was down for 65 minutes, from 14:02 to 15:07. Customers could not pay for their baskets.
Orders fell from 8,000 to 6,000, a drop of 25%.

## Timeline

- 14:02 Payments start to fail.
- ${ALERT}
- 14:41 The team finds a full disk on the database.
- 15:07 Checkout is restored.

## Cause and cure

A debug log had filled the disk, because nothing rotated it. We will rotate every log each night.
`;
const WRONG = RIGHT.replace("25%", "40%").replace("65 minutes", "25 minutes");

const current = sharedSession();

test("a percentage and a duration are corrected, and one correction is undone", async () => {
  const window = current();
  await window.openDraft("sums.md", WRONG);
  await window.editor.locator(".squiggly-warning").first().waitFor();
  await window.command("Storylint: Show Story Panel");
  const figures = window.panel.locator("#changes");
  await figures.getByText("−25%").waitFor();
  await figures.getByRole("button", { name: "The draft says “40%”" }).click();
  await window.hasSelected("40%".length);
  await window.applyFix("Use 25%");
  await figures.getByText("The draft says").waitFor({ state: "detached" });

  await window.select("25 minutes");
  await window.command("Show or Focus Hover");
  const hover = window.page.locator(".monaco-hover", { hasText: "14:02 to 15:07 is 1 hour 5 minutes" });
  await hover.getByText("It ends here.").waitFor();
  await window.press("Escape");
  await window.applyFix("Use 65 minutes");
  await window.saved("sums.md", (text) => assert.equal(text, RIGHT));
  await window.panel.getByText("not 25 minutes").waitFor({ state: "detached" });

  await window.press("Control+z");
  await window.saved("sums.md", (text) => assert.equal(text, WRONG.replace("40%", "25%")));
  await window.panel.getByText("not 25 minutes").waitFor();
});

test("the timeline selects an entry, by mouse and by keyboard", async () => {
  const window = current();
  await window.openDraft("timeline.md", RIGHT);
  await window.command("Storylint: Show Story Panel");
  const timeline = window.panel.locator("#timeline");
  await timeline.locator("dt", { hasText: "Time to detect 7 minutes" }).waitFor();
  await timeline.locator(".moment.resolved").click();
  await window.hasSelected("15:07 Checkout is restored.".length);
  await timeline.locator("#entry-1").click();
  await window.hasSelected("14:02 Payments start to fail.".length);
  await timeline.locator("#entry-1").focus();
  await window.press("ArrowDown");
  await window.hasSelected(ALERT.length);
  await window.press("Enter");
  await window.editor.and(window.page.locator(".focused")).waitFor();
  await window.page.keyboard.insertText(ALERT.replace("14:09", "14:30"));
  await timeline.locator("dt", { hasText: "Time to detect 28 minutes" }).waitFor();
});

test("a long timeline keeps its place as the writer types", async () => {
  const window = current();
  const checks = Array.from({ length: 40 }, (_, at) => `- 16:${10 + at} The team checks one more of the servers.\n`);
  await window.openDraft("long.md", RIGHT.replace("restored.\n", `$&${checks.join("")}`));
  await window.panel.locator("#many-entries-title").click();
  await window.panel.locator("#entry-44").click();
  await window.hasSelected(checks[0]!.length - "- \n".length);
  await window.page.keyboard.insertText("16:55 All is well.");
  await window.panel.locator("#entry-44", { hasText: "All is well." }).waitFor();
  assert.ok((await window.panel.locator("#entry-list").evaluate((list: { scrollTop: number }) => list.scrollTop)) > 0);
});
