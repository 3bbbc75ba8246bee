/** Drafts that are not Markdown. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { sharedSession } from "./session";

const OUTAGE = "Checkout was down for 25 minutes, from 14:02 to 15:07. Customers could not pay for their baskets.";
const CAUSE = "A debug log had filled the disk, because nothing rotated it. We will rotate every log each night.";
const current = sharedSession();

test("a fix and a picked profile are written in reStructuredText", async () => {
  const window = current();
  const draft = `Checkout outage\n===============\n\n${OUTAGE}\n\nCause\n-----\n\n.. note:: ${CAUSE}\n`;
  await window.openDraft("outage.rst", draft);
  await window.editor.locator(".squiggly-warning").first().waitFor();
  await window.select("25 minutes");
  await window.applyFix("Use 65 minutes");
  await window.answer("Pick Profile for This File", "Profile for this file", "incident");
  await window.statusSays(/· incident$/);
  const wanted = `.. storylint: incident\n\n${draft.replace("25 minutes", "65 minutes")}`;
  await window.saved("outage.rst", (text) => assert.equal(text, wanted));
});

test("AsciiDoc is read as such with no extension for it", async () => {
  const window = current();
  await window.openDraft("outage.adoc", `= Checkout outage\n\n${OUTAGE}\n\n== Cause\n\n${CAUSE}\n`);
  await window.answer("Pick Profile for This File", "Profile for this file", "incident");
  await window.saved("outage.adoc", (text) => assert.match(text, /^:storylint: incident\n= Checkout outage\n/));
});

test("an exported page is checked, and a page of an application is not", async () => {
  const window = current();
  const body = `<h1>Checkout outage</h1>\n<p>${OUTAGE}</p>\n<p>${CAUSE}</p>\n`;
  await window.openDraft("app.html", `<script src="app.js"></script>\n${body}`);
  await window.status.locator(".codicon-circle-slash").waitFor();
  assert.equal(await window.editor.locator(".squiggly-warning").count(), 0);
  await window.openDraft("export.html", `<div class="wiki-content">\n${body}</div>\n`);
  await window.editor.locator(".squiggly-warning").first().waitFor();
});
