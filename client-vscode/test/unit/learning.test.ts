import assert from "node:assert/strict";
import { test } from "node:test";
import { categoryName, learnArguments, nameFault } from "../../src/learning";

test("only a trusted workspace learns with a model of its choice", () => {
  const lesson = { source: "/notes", file: "/notes.json", model: "/weights" };
  assert.deepEqual(learnArguments({ ...lesson, isTrusted: true }).slice(7), ["--model", "/weights"]);
  const untrusted = learnArguments({ ...lesson, genre: "new", isTrusted: false });
  assert.deepEqual(untrusted.slice(7), ["--genre", "new", "--untrusted"]);
});

test("learning leaves the cache alone when the setting is off", () => {
  const lesson = { source: "/notes", file: "/notes.json", model: "", isTrusted: true, usesCache: false };
  assert.deepEqual(learnArguments(lesson).slice(7), ["--no-cache"]);
});

test("a part's name may be in any script, and is neither taken nor a flag", () => {
  assert.equal(categoryName(" Follow-up  work "), "Follow_up_work");
  for (const name of ["", "Prior art", "Риски", "जोखिम"]) assert.equal(nameFault(name, ["Risks"]), undefined);
  for (const name of ["--help", "a/b", "risks"]) assert.ok(nameFault(name, ["Risks"]));
});
