import * as vscode from "vscode";

export const allTabs = () => vscode.window.tabGroups.all.flatMap((group) => group.tabs);

/** Whether the writer has this document open to edit. Previews and other extensions open documents unseen. */
export const hasTab = (uri: vscode.Uri): boolean =>
  allTabs().some(({ input }) => {
    const edited =
      input instanceof vscode.TabInputTextDiff ? input.modified : input instanceof vscode.TabInputText && input.uri;
    return edited.toString() === uri.toString();
  });

/** Shows a document in the column where it already is. */
export async function editorOf(
  document: vscode.TextDocument,
  options: vscode.TextDocumentShowOptions = {},
): Promise<vscode.TextEditor> {
  const editors = [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors];
  const viewColumn = editors.find((editor) => editor?.document === document)?.viewColumn;
  return vscode.window.showTextDocument(document, { viewColumn, ...options });
}
