import { homedir } from "node:os";
import { basename, join, parse } from "node:path";
import * as vscode from "vscode";
import { plain } from "../messages";
import { REPORT } from "../protocol";
import { workspaceFolder } from "../settings";
import type { Services } from "./services";

const IN_TAB = "Open";
const IN_BROWSER = "Open in Browser";

function showInTab(title: string, html: string): void {
  const options = { enableFindWidget: true, localResourceRoots: [] };
  vscode.window.createWebviewPanel("storylint.report", title, vscode.ViewColumn.Active, options).webview.html = html;
}

export async function exportReport({ server, stories }: Services): Promise<void> {
  const document = stories.require();
  const { client } = await server.ready();
  const html = await client.sendRequest(REPORT, { uri: document.uri.toString() });
  const { dir, name } = parse(document.fileName);
  const folder = dir || (workspaceFolder()?.fsPath ?? homedir());
  const file = await vscode.window.showSaveDialog({
    title: "Export HTML report",
    defaultUri: vscode.Uri.file(join(folder, `${name}.report.html`)),
    filters: { "Web page": ["html"] },
  });
  if (!file) return;
  await vscode.workspace.fs.writeFile(file, Buffer.from(html));
  // This machine's browser cannot open a file on a remote one.
  const buttons = vscode.env.remoteName ? [IN_TAB] : [IN_TAB, IN_BROWSER];
  const message = `Saved ${basename(file.fsPath)}. It holds the whole draft, so share it as you would the draft.`;
  const choice = await vscode.window.showInformationMessage(plain(message), ...buttons);
  if (choice === IN_BROWSER) await vscode.env.openExternal(file);
  else if (choice === IN_TAB) showInTab(basename(file.fsPath), html);
}
