import * as vscode from "vscode";
import { editorOf } from "./tabs";

/** Goes to text that has just been moved. It is only tinted, since the next key would replace a selection. */
export async function showMoved(uri: vscode.Uri, range: vscode.Range): Promise<void> {
  const editor = await editorOf(await vscode.workspace.openTextDocument(uri));
  editor.selection = new vscode.Selection(range.start, range.start);
  editor.revealRange(range, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  const tint = vscode.window.createTextEditorDecorationType({
    backgroundColor: new vscode.ThemeColor("editor.findMatchHighlightBackground"),
  });
  editor.setDecorations(tint, [range]);
  const untilTheWriterGoesOn: vscode.Disposable = vscode.Disposable.from(
    tint,
    vscode.window.onDidChangeTextEditorSelection(({ selections: [cursor] }) => {
      if (!cursor?.active.isEqual(range.start)) untilTheWriterGoesOn.dispose();
    }),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (document === editor.document && contentChanges.length) untilTheWriterGoesOn.dispose();
    }),
  );
}
