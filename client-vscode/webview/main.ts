import type { FromPanel, Shown, ToPanel } from "../src/panel/messages";
import { redraw } from "./redraw";
import { type Control, rove } from "./roving";

declare function acquireVsCodeApi(): { postMessage(message: FromPanel): void };

const CONTROLS = "[data-start], [data-fix], [data-undo], [data-command]";
const extension = acquireVsCodeApi();
const panel = document.getElementById("panel")!;
let shown: Shown | undefined;

const controlOf = ({ target }: Event) => (target as Element).closest<Control>(CONTROLS);

function messageFor({ dataset, textContent: title }: Control, keepFocus: boolean): FromPanel | undefined {
  const { command, fix, choice, undo, start, end } = dataset;
  if (command) return { kind: "command", name: command };
  if (!shown) return undefined;
  if (fix) return { kind: "fix", shown, finding: Number(fix), choice: Number(choice), title };
  if (undo) return { kind: "undo", shown, decision: undo };
  return { kind: "reveal", shown, start: Number(start), end: Number(end), keepFocus };
}

function activate(control: Control, keepFocus = false): void {
  const message = messageFor(control, keepFocus);
  if (message) extension.postMessage(message);
}

window.addEventListener("message", ({ data }: MessageEvent<ToPanel>) => {
  redraw(panel, data.html, data.shown?.uri === shown?.uri);
  shown = data.shown;
});

panel.addEventListener("click", (event) => {
  const control = controlOf(event);
  if (!control) return;
  // VS Code would follow a link itself.
  event.preventDefault();
  event.stopPropagation();
  // By the second click of a double click, another point's button may have come under the pointer.
  if (event.detail <= 1) activate(control);
});

panel.addEventListener("keydown", (event) => {
  const control = controlOf(event);
  if (!control || event.altKey || event.ctrlKey || event.metaKey) return;
  const next = rove(control, event.key);
  // Walking along the map shows each sentence in the editor, and Enter goes there.
  if (next) activate(next, true);
  else if (event.key !== "Enter" && event.key !== " ") return;
  else if (!event.repeat) activate(control);
  event.preventDefault();
});

extension.postMessage({ kind: "ready" });
