import { readFile } from "node:fs/promises";
import * as vscode from "vscode";
import { PROFILES, TEMPLATE } from "../protocol";
import { promptsAsTabStops } from "../snippet";
import { profileItem } from "./pick-profile";
import type { Services } from "./services";

async function openUntitled(content = ""): Promise<vscode.TextEditor> {
  return vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ language: "markdown", content }));
}

export async function newStory({ server, stories }: Services): Promise<void> {
  const { client } = await server.ready();
  const offered = await client.sendRequest(PROFILES, { beside: stories.active?.uri.toString() });
  const picked = await vscode.window.showQuickPick(
    offered.filter(({ name }) => name !== "auto" && name !== "off").map((profile) => profileItem(profile)),
    { title: "New Story", placeHolder: "What are you writing?", matchOnDescription: true },
  );
  if (!picked) return;
  const template = await client.sendRequest(TEMPLATE, { profile: picked.name });
  const editor = await openUntitled();
  await editor.insertSnippet(new vscode.SnippetString(promptsAsTabStops(template)));
}

export async function openExample({ context }: Services): Promise<void> {
  await openUntitled(await readFile(context.asAbsolutePath("dist/example.md"), "utf8"));
}
