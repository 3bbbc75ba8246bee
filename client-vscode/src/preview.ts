/**
 * The preview of an edit that needs confirmation. VS Code's own starts with the edit unticked, so that it shows no
 * difference and its Apply button does nothing.
 */
import * as vscode from "vscode";
import { type ApplyWorkspaceEditParams, TextDocumentEdit, TextEdit } from "vscode-languageclient/node";
import { allTabs } from "./tabs";

const SCHEME = "storylint-preview";

function edited(document: vscode.TextDocument, edits: TextEdit[]): string {
  const offset = ({ line, character }: TextEdit["range"]["start"]) =>
    document.offsetAt(new vscode.Position(line, character));
  return edits
    .toSorted((first, second) => offset(second.range.start) - offset(first.range.start))
    .reduce(
      (text, { range, newText }) => text.slice(0, offset(range.start)) + newText + text.slice(offset(range.end)),
      document.getText(),
    );
}

async function isAccepted(document: vscode.TextDocument, text: string, title: string): Promise<boolean> {
  const provider = vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent: () => text,
  });
  // VS Code keeps the text of an address that it has seen.
  const after = vscode.Uri.from({ scheme: SCHEME, path: document.uri.path, query: String(Date.now()) });
  try {
    await vscode.languages.setTextDocumentLanguage(await vscode.workspace.openTextDocument(after), document.languageId);
    await vscode.commands.executeCommand("vscode.diff", document.uri, after, `${title}: now ↔ after`, {
      preview: false,
    });
    const options = { placeHolder: `${title}, as shown?`, ignoreFocusOut: true };
    return (await vscode.window.showQuickPick(["Apply", "Discard"], options)) === "Apply";
  } finally {
    await vscode.window.tabGroups.close(
      allTabs().filter(({ input }) => input instanceof vscode.TabInputTextDiff && input.modified.scheme === SCHEME),
    );
    provider.dispose();
  }
}

/** The edit to apply without further ado, or undefined if the writer turned it down. */
export async function confirmed(params: ApplyWorkspaceEditParams): Promise<ApplyWorkspaceEditParams | undefined> {
  const { changeAnnotations = {}, documentChanges: [change] = [] } = params.edit;
  const annotation = Object.values(changeAnnotations).find(({ needsConfirmation }) => needsConfirmation);
  if (!annotation || !TextDocumentEdit.is(change)) return params;
  const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(change.textDocument.uri));
  const edits = change.edits.filter((edit) => TextEdit.is(edit)).map(({ range, newText }) => ({ range, newText }));
  if (!(await isAccepted(document, edited(document, edits), annotation.label))) return undefined;
  if (document.version === change.textDocument.version) return { edit: { documentChanges: [{ ...change, edits }] } };
  void vscode.window.showWarningMessage("The text has changed since the preview, so nothing was done. Try again.");
  return undefined;
}
