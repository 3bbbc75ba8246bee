import { dirname } from "node:path";
import * as vscode from "vscode";
import { portablePath } from "../paths";
import { PROFILES } from "../protocol";
import { workspaceFolder } from "../settings";
import type { Services } from "./services";

const FILE = { label: "Profile file…", detail: "One that your team learned from its own finished stories" };

async function pickFile(story: vscode.TextDocument): Promise<string | undefined> {
  const options = { title: "Profile file", defaultUri: workspaceFolder(), filters: { Profiles: ["json"] } };
  const file = (await vscode.window.showOpenDialog(options))?.[0]?.fsPath;
  const from = story.isUntitled ? undefined : dirname(story.fileName);
  return file && portablePath(file, from, { folder: vscode.workspace.getWorkspaceFolder(story.uri)?.uri.fsPath });
}

export async function pickProfile({ server, stories }: Services): Promise<void> {
  const story = stories.require();
  const uri = story.uri.toString();
  const { client } = await server.ready();
  const { status } = stories;
  const inUse = status?.isAuto ? "auto" : status?.profile;
  const items = (await client.sendRequest(PROFILES, { uri })).map(({ name, description }) => ({
    label: name,
    description: name === inUse ? "in use" : undefined,
    detail: description,
  }));
  const picked = await vscode.window.showQuickPick([...items, FILE], {
    title: "Profile for this file",
    placeHolder: "Which standard should this file be held to?",
  });
  const profile = picked === FILE ? await pickFile(story) : picked?.label;
  if (profile) await server.execute("setProfile", { uri, profile });
}
