/** Another window: it prints each step of its set-up, then "ready", and stays until it is killed. */
import type { Bundle } from "../../src/install/build";
import { privateServer } from "../../src/install/environment";

const [storage = "", bundle = ""] = process.argv.slice(2);
const observer = { step: console.log, log: () => undefined };
process.stdin.resume();
void privateServer(storage, JSON.parse(bundle) as Bundle, observer).then(() => console.log("ready"));
