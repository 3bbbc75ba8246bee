import * as vscode from "vscode";
import type { Status } from "./protocol";
import type { Server, State } from "./server";
import type { Stories } from "./stories";

const SCORE = "A story with no warning is ready. Its score, out of 100, and the profile that it is held to follow.";
const PICK = "Click to pick a profile, or to turn checking off for this file.";

function describe(state: State, status: Status | undefined): { text: string; tooltip: string; command: string } {
  if (state === "failed") {
    return {
      text: "$(warning) Storylint",
      tooltip: "Storylint is not running. Click to try again.",
      command: "restart",
    };
  }
  if (!status) return { text: "$(loading~spin) Storylint", tooltip: "Storylint is starting.", command: "showLog" };
  const command = "pickProfile";
  const tooltip = `${status.reason ?? SCORE}\n${PICK}`;
  if (status.state === "error") return { text: "$(warning) Storylint", tooltip, command };
  if (status.state === "skipped") return { text: "$(circle-slash) Storylint", tooltip, command };
  const verdict = status.isReady ? "$(pass) Ready" : "$(book) Not ready";
  const story = status.overall === null ? "$(book) Story" : `${verdict} · Story ${status.overall}`;
  const profile = `${status.profile ?? "not a story"}${status.isAuto ? " (auto)" : ""}`;
  return { text: `${story} · ${profile}`, tooltip, command };
}

export function showStatusBar(server: Server, stories: Stories): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("score", vscode.StatusBarAlignment.Right, 101);
  item.name = "Storylint";
  const listener = stories.onDidChange(() => {
    if (!stories.active || server.state === "off") return item.hide();
    const { text, tooltip, command } = describe(server.state, stories.status);
    Object.assign(item, { text, tooltip, command: `storylint.${command}` });
    item.show();
  });
  return vscode.Disposable.from(item, listener);
}
