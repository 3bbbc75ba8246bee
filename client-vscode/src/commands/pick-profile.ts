import * as vscode from "vscode";
import { plainItem } from "../messages";
import { type Offered, PROFILES } from "../protocol";
import { workspaceFolder } from "../settings";
import type { Services } from "./services";

const FILE = { name: "", label: "Profile file…", detail: "One that your team learned from its own finished documents" };

export function profileItem({ name, title, description }: Offered, inUse?: string | null) {
  const label = title ?? name;
  const remarks = [title && name, label === inUse && "in use"].filter(Boolean).join(" · ");
  return { name, label: plainItem(label), description: plainItem(remarks), detail: plainItem(description) };
}

/** The server turns the full path into one that holds in a colleague's clone. */
async function pickFile(): Promise<string | undefined> {
  const options = { title: "Profile file", defaultUri: workspaceFolder(), filters: { Profiles: ["json"] } };
  return (await vscode.window.showOpenDialog(options))?.[0]?.fsPath;
}

export async function pickProfile({ server, stories }: Services): Promise<void> {
  const uri = stories.require().uri.toString();
  const { client } = await server.ready();
  const { status } = stories;
  const inUse = status?.isAuto ? "auto" : status?.profile;
  const items = (await client.sendRequest(PROFILES, { uri })).map((profile) => profileItem(profile, inUse));
  const picked = await vscode.window.showQuickPick([...items, FILE], {
    title: "Profile for this file",
    placeHolder: "Which standard should this file be held to?",
  });
  const profile = picked === FILE ? await pickFile() : picked?.name;
  if (profile) await server.execute("setProfile", { uri, profile });
}
