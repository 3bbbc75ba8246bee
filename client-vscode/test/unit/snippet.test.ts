import assert from "node:assert/strict";
import { test } from "node:test";
import { plain } from "../../src/messages";
import { promptsAsTabStops } from "../../src/snippet";

test("each prompt is a tab stop, in order", () => {
  assert.equal(
    promptsAsTabStops("# [TODO Title: Name it]\n\n[a link](x) [TODO Benefit: What changed?]\n"),
    "# ${1:[TODO Title: Name it]}\n\n[a link](x) ${2:[TODO Benefit: What changed?]}\n",
  );
});

test("snippet syntax in a template stays text", () => {
  assert.equal(
    promptsAsTabStops("${CLIPBOARD} [TODO Cost: $5 \\ {a}]"),
    "\\${CLIPBOARD\\} ${1:[TODO Cost: \\$5 \\\\ {a\\}]}",
  );
});

test("a file name cannot put a link in a notification", () => {
  assert.doesNotMatch(plain("Saved [Open](command:storylint.restart).html"), /\]\(/);
});
