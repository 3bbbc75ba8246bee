import * as vscode from "vscode";
import { hasTab } from "./tabs";

export const rulesUri = (context: vscode.ExtensionContext) =>
  vscode.Uri.joinPath(context.extensionUri, "dist", "rules.md");

/** A plain link would open the rules' Markdown source, at the top. The command opens the rendered section. */
function linkToSection({ code }: vscode.Diagnostic): void {
  if (typeof code !== "object") return;
  const query = JSON.stringify([code.target.fragment]);
  code.target = vscode.Uri.from({ scheme: "command", path: "storylint.showRule", query });
}

/** Shows the server's diagnostics, but only for documents that the writer has open. */
export class Findings implements vscode.Disposable {
  private readonly latest = new Map<string, { uri: vscode.Uri; diagnostics: vscode.Diagnostic[]; isShown: boolean }>();
  private readonly collection = vscode.languages.createDiagnosticCollection("storylint");
  private readonly listener = vscode.window.tabGroups.onDidChangeTabs(() => {
    for (const { uri, diagnostics, isShown } of this.latest.values()) {
      if (isShown !== hasTab(uri)) this.show(uri, diagnostics);
    }
  });

  receive(uri: vscode.Uri, diagnostics: vscode.Diagnostic[]): void {
    diagnostics.forEach(linkToSection);
    this.show(uri, diagnostics);
  }

  clear(): void {
    this.latest.clear();
    this.collection.clear();
  }

  dispose(): void {
    this.listener.dispose();
    this.collection.dispose();
  }

  private show(uri: vscode.Uri, diagnostics: vscode.Diagnostic[]): void {
    const isShown = hasTab(uri);
    if (diagnostics.length) this.latest.set(uri.toString(), { uri, diagnostics, isShown });
    else this.latest.delete(uri.toString());
    this.collection.set(uri, isShown ? diagnostics : undefined);
  }
}
