import { readFile } from "node:fs/promises";
import * as vscode from "vscode";
import { PROFILES, TEMPLATE } from "../protocol";
import { promptsAsTabStops } from "../snippet";
import type { Services } from "./services";

async function openUntitled(content = ""): Promise<vscode.TextEditor> {
  return vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ language: "markdown", content }));
}

export async function newStory({ server }: Services): Promise<void> {
  const { client } = await server.ready();
  const profiles = (await client.sendRequest(PROFILES, {})).filter(({ name }) => name !== "auto" && name !== "off");
  const picked = await vscode.window.showQuickPick(
    profiles.map(({ name, description }) => ({ label: name, detail: description })),
    { title: "New Story", placeHolder: "What are you writing?" },
  );
  if (!picked) return;
  const template = await client.sendRequest(TEMPLATE, { profile: picked.label });
  const editor = await openUntitled();
  await editor.insertSnippet(new vscode.SnippetString(promptsAsTabStops(template)));
}

export async function openExample({ context }: Services): Promise<void> {
  await openUntitled(await readFile(context.asAbsolutePath("dist/example.md"), "utf8"));
}
