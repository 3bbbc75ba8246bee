import * as vscode from "vscode";
import { messageOf, plain } from "./messages";
import { SettingError } from "./settings";

/** Tells the writer why Storylint is not running. Nothing waits for the answer, which may never come. */
export function reportFailure(error: unknown, log: vscode.LogOutputChannel): void {
  log.error(messageOf(error));
  const buttons: { title: string; command: [string, ...string[]] }[] = [
    { title: "Try Again", command: ["storylint.restart"] },
    error instanceof SettingError
      ? { title: "Open Settings", command: ["workbench.action.openSettings", `storylint.${error.key}`] }
      : { title: "Show Log", command: ["storylint.showLog"] },
  ];
  void vscode.window
    .showErrorMessage(plain(messageOf(error)), ...buttons)
    .then((button) => button && vscode.commands.executeCommand(...button.command));
}
