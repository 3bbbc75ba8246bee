import * as vscode from "vscode";
import { plainItem } from "../messages";
import { type Label, SENTENCE } from "../protocol";
import type { Services } from "./services";

const title = "What does this sentence do in the story?";

function itemFor({ names }: Label, category: string) {
  const { name = category, example = "" } = names?.[category] ?? {};
  return { label: name, detail: example && `Such as: ${plainItem(example)}`, categories: [category] };
}

async function pickSeveral(label: Label): Promise<string[] | undefined> {
  const items = label.all.map((category) => ({
    ...itemFor(label, category),
    picked: label.categories.includes(category),
  }));
  return (await vscode.window.showQuickPick(items, { title, canPickMany: true }))?.flatMap((item) => item.categories);
}

/** Null hands the label back to the model, and undefined leaves it as it is. */
async function pickCategories(label: Label): Promise<string[] | null | undefined> {
  const items: (vscode.QuickPickItem & { categories?: string[] | null })[] = [
    ...label.all.map((category) => ({
      ...itemFor(label, category),
      description: label.categories.includes(category) ? "its label now" : undefined,
    })),
    { label: "", kind: vscode.QuickPickItemKind.Separator },
    { label: "Several of these…" },
    { label: "None of these", categories: [] },
    ...(label.corrected ? [{ label: "Let Storylint decide again", categories: null }] : []),
  ];
  const picked = await vscode.window.showQuickPick(items, { title });
  return picked && (picked.categories === undefined ? pickSeveral(label) : picked.categories);
}

export async function correctLabel({ server, stories }: Services): Promise<void> {
  const { document, selection } = await stories.edit();
  const { client } = await server.ready();
  const { version } = document;
  const place = { uri: document.uri.toString(), position: client.code2ProtocolConverter.asPosition(selection.start) };
  const label = await client.sendRequest(SENTENCE, place);
  if (!label) return void vscode.window.showInformationMessage("Put the cursor in a sentence of the story first.");
  const categories = await pickCategories(label);
  if (categories !== undefined) await server.execute("correct", { ...place, version, categories });
}
