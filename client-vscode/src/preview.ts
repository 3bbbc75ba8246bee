/**
 * The preview of an edit that needs confirmation. VS Code's own starts with the edit unticked, so that it shows no
 * difference and its Apply button does nothing.
 */
import { randomUUID } from "node:crypto";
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

/** Answers the preview that is open, if one is. */
export let answerPreview: ((isAccepted: boolean) => void) | undefined;

/** The title bar's buttons are easy to overlook, and are gone while another tab is in front. */
function showReminder(): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("preview", vscode.StatusBarAlignment.Right, 102);
  item.name = "Storylint Preview";
  item.text = "$(check) Apply the Moves";
  item.tooltip = "Nothing has changed yet. Close the preview to leave the draft as it is.";
  item.command = "storylint.applyPreview";
  item.backgroundColor = new vscode.ThemeColor("statusBarItem.warningBackground");
  item.show();
  return item;
}

/** Asks by buttons in the title bar, since a list or a dialog would cover the text and keep it from being scrolled. */
async function isAccepted(document: vscode.TextDocument, text: string, title: string): Promise<boolean> {
  answerPreview?.(false);
  const texts = { now: document.getText(), after: text };
  // VS Code keeps the text of an address that it has seen.
  const address = (side: keyof typeof texts) =>
    vscode.Uri.from({ scheme: SCHEME, authority: side, path: document.uri.path, query: randomUUID() });
  const [now, after] = [address("now"), address("after")];
  const isOurs = ({ input }: vscode.Tab) =>
    input instanceof vscode.TabInputTextDiff && input.modified.query === after.query;
  let answer: (isAccepted: boolean) => void;
  const answered = new Promise<boolean>((resolve) => (answer = answerPreview = resolve));
  const held = vscode.Disposable.from(
    showReminder(),
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
      provideTextDocumentContent: (uri) => (uri.query === now.query ? texts.now : texts.after),
    }),
    vscode.window.tabGroups.onDidChangeTabs(({ closed }) => closed.some(isOurs) && answer(false)),
    // A preview of a text that has moved on could never be applied.
    vscode.workspace.onDidChangeTextDocument((event) => {
      if (event.document === document && event.contentChanges.length) answer(false);
    }),
  );
  try {
    for (const uri of [now, after]) {
      const side = await vscode.workspace.openTextDocument(uri);
      await vscode.languages.setTextDocumentLanguage(side, document.languageId);
    }
    await vscode.commands.executeCommand("vscode.diff", now, after, `${title}: now ↔ after`, { preview: false });
    return await answered;
  } finally {
    held.dispose();
    await vscode.window.tabGroups.close(allTabs().filter(isOurs));
  }
}

/** The edit to apply without further ado, or undefined if the writer turned it down. */
export async function confirmed(params: ApplyWorkspaceEditParams): Promise<ApplyWorkspaceEditParams | undefined> {
  const { changeAnnotations = {}, documentChanges: [change] = [] } = params.edit;
  const annotation = Object.values(changeAnnotations).find(({ needsConfirmation }) => needsConfirmation);
  if (!annotation || !TextDocumentEdit.is(change)) return params;
  const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(change.textDocument.uri));
  const edits = change.edits.filter((edit) => TextEdit.is(edit)).map(({ range, newText }) => ({ range, newText }));
  const isCurrent = () => !document.isClosed && document.version === change.textDocument.version;
  if (isCurrent() && !(await isAccepted(document, edited(document, edits), annotation.label))) return undefined;
  if (isCurrent()) return { edit: { documentChanges: [{ ...change, edits }] } };
  void vscode.window.showWarningMessage("The text has changed since the preview, so nothing was done. Try again.");
  return undefined;
}
