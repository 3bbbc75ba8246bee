import * as vscode from "vscode";
import { plainItem } from "../messages";
import { type Decision, DECISIONS } from "../protocol";
import type { Services } from "./services";

const ICONS: Record<Decision["kind"], string> = { label: "tag", ignored: "eye-closed", word: "book", profile: "law" };
const UNDO = { iconPath: new vscode.ThemeIcon("discard"), tooltip: "Undo" };
const NONE = "This draft has no corrected labels, ignored findings or added words.";

const itemFor = (decision: Decision) => ({
  label: plainItem(decision.title),
  detail: plainItem(decision.detail) || undefined,
  iconPath: new vscode.ThemeIcon(ICONS[decision.kind]),
  buttons: [UNDO],
  decision,
});

function choose(decisions: Decision[], onLook: (decision: Decision) => void): Promise<Decision | undefined> {
  const list = vscode.window.createQuickPick<ReturnType<typeof itemFor>>();
  list.title = "Your decisions about this draft";
  list.placeholder = "Choose one to undo it";
  list.matchOnDetail = true;
  list.items = decisions.map(itemFor);
  list.onDidChangeActive(([item]) => item && onLook(item.decision));
  return new Promise<Decision | undefined>((resolve) => {
    list.onDidAccept(() => resolve(list.selectedItems[0]?.decision));
    list.onDidTriggerItemButton(({ item }) => resolve(item.decision));
    list.onDidHide(() => resolve(undefined));
    list.show();
  }).finally(() => list.dispose());
}

export async function showDecisions({ server, stories }: Services): Promise<void> {
  const editor = await stories.edit();
  const uri = editor.document.uri.toString();
  const { client } = await server.ready();
  const decisions = await client.sendRequest(DECISIONS, { uri });
  if (!decisions.length) return void vscode.window.showInformationMessage(NONE);
  const chosen = await choose(decisions, ({ range }) => {
    const centred = vscode.TextEditorRevealType.InCenterIfOutsideViewport;
    if (range) editor.revealRange(client.protocol2CodeConverter.asRange(range), centred);
  });
  if (chosen) await server.execute("undo", { uri, decision: chosen.id });
}
