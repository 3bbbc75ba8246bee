/** Starts that should not happen, or that go wrong. */
import assert from "node:assert/strict";
import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { proxyTo } from "../unit/proxy";
import { INSTALLED, session } from "./session";
import { eventually, example } from "./window";

const current = session({ "storylint.enable": false }, { asksForTrust: true });

test("with checking off, nothing starts and nothing is installed", async () => {
  const window = current();
  await window.openDraft("off.md", example("rough-draft.md"));
  await window.command("Storylint: Show Story Panel");
  await window.panel.getByText("Storylint is turned off").waitFor();
  assert.ok(!existsSync(window.server.storage));
  assert.ok(!(await window.status.isVisible()));
});

test("a wrong path gives one message, and mending it starts the server", async () => {
  const window = current();
  await window.openDraft("path.md", example("rough-draft.md"));
  window.server.configure({ "storylint.path": "~/no such folder/storylint" });
  await window.notification(/storylint\.path cannot be used: there is no program at \/.*no such folder/).waitFor();
  await window.panel.getByText("Storylint is not running").waitFor();
  assert.equal(await window.notification(/storylint/i).count(), 1);
  window.server.configure(INSTALLED);
  await window.statusSays(/Story \d+/);
  assert.ok(!existsSync(join(window.server.storage, "envs")));
});

test("a server that dies at once gives one message", async () => {
  const window = current();
  await window.openDraft("dies.md", example("rough-draft.md"));
  window.write("broken", '#!/bin/sh\n[ "$1" = --version ] && echo "storylint 0"\n');
  const broken = join(window.server.workspace, "broken");
  chmodSync(broken, 0o755);
  window.server.configure({ "storylint.path": broken });
  await window.notification("Storylint could not start").waitFor();
  await window.panel.getByText("Storylint is not running").waitFor();
  assert.equal(await window.notification(/storylint/i).count(), 1);
});

test("a proxy that refuses the password in http.proxy is named, and the password is not logged", async (context) => {
  const window = current();
  await window.openDraft("proxy.md", example("rough-draft.md"));
  const proxy = await proxyTo(context, "", "maria:right");
  window.server.configureUser({ "http.proxy": `http://maria:hunter2@${proxy.host}` });
  context.after(() => window.server.configureUser({}));
  await window.reload();
  window.server.configure({ "storylint.installFrom": `https://${proxy.host}/simple` });
  await window.notification("Your proxy wants a name and a password, or refused those given").waitFor();
  await eventually(() => assert.match(window.server.log(), /Your proxy wants/));
  assert.doesNotMatch(window.server.log(), /hunter2/);
  assert.ok(proxy.logins.includes("maria:hunter2"));
});

test("an untrusted workspace cannot choose the program or the model", async () => {
  const window = current();
  window.server.configure(INSTALLED);
  const own = { "storylint.path": "/absent", "storylint.model": "/absent", "storylint.profile": "incident" };
  window.write(".vscode/settings.json", JSON.stringify(own));
  await window.openDraft("untrusted.md", example("rough-draft.md"));
  await window.statusSays(/Story \d+ · incident$/);
});

test("with no folder open, an untitled document is checked with the defaults", async () => {
  const window = current();
  window.server.configure(INSTALLED);
  await window.page.goto(`${window.server.address}?ew=true`);
  await window.page.locator(".editor-group-watermark").waitFor();
  await window.command("Storylint: Open an Example Draft");
  await window.statusSays(/Story \d+ · case-study \(auto\)/);
  await window.editor.locator(".squiggly-warning").first().waitFor();
});
