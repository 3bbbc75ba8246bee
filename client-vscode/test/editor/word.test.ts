/** A writer has a Word file reviewed from the explorer. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { INSTALLED, session } from "./session";
import { example } from "./window";

const WRITE = `import docx, sys
draft = docx.Document()
for line in filter(None, sys.argv[2].splitlines()):
    draft.add_paragraph(line.lstrip("# "), "Heading 1" if line.startswith("#") else None)
draft.save(sys.argv[1])`;
const READ = "import docx, sys; print(*(comment.text for comment in docx.Document(sys.argv[1]).comments))";
const python = (...args: string[]) =>
  execFileSync(resolve("../.venv/bin/python"), ["-c", ...args], { encoding: "utf8" });

const current = session(INSTALLED, { asksForTrust: true });

test("a Word file's menu writes a commented copy, and an untrusted folder cannot choose the model", async () => {
  const window = current();
  const draft = join(window.server.workspace, "Q3 draft.docx");
  python(WRITE, draft, example("case-study-draft.md"));
  window.write("storylint.toml", 'model = "absent"\n');
  const before = readFileSync(draft);
  await window.fromExplorer("Q3 draft.docx", "Review in a Copy with Word Comments");
  await window.acceptFileName("Q3 draft.commented.docx");
  await window.notification(/Wrote Q3 draft\.commented\.docx, with the review and \d+ findings? as comments/).waitFor();
  assert.match(python(READ, draft.replace(/docx$/, "commented.docx")), /^Review: Not ready.*a fall of 25%, not 40%/s);
  assert.deepEqual(readFileSync(draft), before);
});
