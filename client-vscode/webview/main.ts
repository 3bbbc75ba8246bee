import type { FromPanel, Shown, ToPanel } from "../src/panel/messages";
import { redraw } from "./redraw";
import { rove } from "./roving";

declare function acquireVsCodeApi(): { postMessage(message: FromPanel): void };

const CONTROLS = "[data-start], [data-fix], [data-command]";
const extension = acquireVsCodeApi();
const panel = document.getElementById("panel")!;
let shown: Shown | undefined;

const controlOf = ({ target }: Event) => (target as Element).closest<HTMLElement | SVGElement>(CONTROLS);

function activate({ dataset }: HTMLElement | SVGElement, keepFocus = false): void {
  const { command, fix, choice, start, end } = dataset;
  if (command) extension.postMessage({ kind: "command", name: command });
  else if (shown && fix) extension.postMessage({ kind: "fix", shown, finding: Number(fix), choice: Number(choice) });
  else if (shown) extension.postMessage({ kind: "reveal", shown, start: Number(start), end: Number(end), keepFocus });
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
  activate(control);
});

panel.addEventListener("keydown", (event) => {
  const control = controlOf(event);
  if (!control || event.altKey || event.ctrlKey || event.metaKey) return;
  const next = rove(control, event.key);
  // Walking along the map shows each sentence in the editor, and Enter goes there.
  if (next) activate(next, true);
  else if (event.key === "Enter" || event.key === " ") activate(control);
  else return;
  event.preventDefault();
});

extension.postMessage({ kind: "ready" });
