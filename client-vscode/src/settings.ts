import * as vscode from "vscode";
import { messageOf } from "./messages";
import { resolvePath } from "./paths";

const SENT_AS_THEY_ARE = ["profile", "order", "severity", "words", "skills", "roles", "categoryHints", "codeLens"];

export const settings = () => vscode.workspace.getConfiguration("storylint");

export const workspaceFolder = () => vscode.workspace.workspaceFolders?.find(({ uri }) => uri.scheme === "file")?.uri;

/** Even the user's own settings must not lead to a program or a model in a folder that they do not trust. */
export const trustedFolder = () => (vscode.workspace.isTrusted ? workspaceFolder()?.fsPath : undefined);

/** A fault that the writer can mend in the settings. */
export class SettingError extends Error {
  constructor(
    readonly key: string,
    cause: unknown,
  ) {
    super(`The setting storylint.${key} cannot be used: ${messageOf(cause)}`);
  }
}

export function modelFolder(): string {
  const written = settings().get("model", "");
  try {
    return written && resolvePath(written, { folder: trustedFolder() });
  } catch (error) {
    throw new SettingError("model", error);
  }
}

export const usesCache = () => settings().get<unknown>("cache", true) === true;

export function serverSettings(): Record<string, unknown> {
  return {
    ...Object.fromEntries(SENT_AS_THEY_ARE.map((key) => [key, settings().get(key)])),
    cache: usesCache(),
    model: modelFolder(),
  };
}

/** Where a change to `key` takes effect: the workspace if it has a value there, and else the user's settings. */
export const scopeInForce = (key: string) =>
  settings().inspect(key)?.workspaceValue === undefined
    ? vscode.ConfigurationTarget.Global
    : vscode.ConfigurationTarget.Workspace;
