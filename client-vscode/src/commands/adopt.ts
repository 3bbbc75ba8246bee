/** Offers what was learned for the project's settings. */
import { basename } from "node:path";
import * as vscode from "vscode";
import { type Learned, NEW_GENRE } from "../learning";
import { counted, plain, plainItem } from "../messages";
import { ADOPT, type Adoption } from "../protocol";
import { settings, workspaceFolder } from "../settings";
import type { Services } from "./services";

export interface Outcome {
  source: vscode.Uri;
  isTemplate: boolean;
  learned: Learned;
}

type Taken = Pick<Adoption, "use" | "skills" | "roles">;

/** With no folder open there is no project, and the user's own settings reach every draft. */
async function adoptForUser(profile: string, { use, skills = [], roles = [] }: Taken): Promise<void> {
  if (use) await settings().update("profile", profile, vscode.ConfigurationTarget.Global);
  for (const [key, names] of Object.entries({ skills, roles }).filter(([, names]) => names.length)) {
    await settings().update(key, [...settings().get<string[]>(key, []), ...names], vscode.ConfigurationTarget.Global);
  }
  void vscode.window.showInformationMessage(
    "No folder is open, so this went into your user settings. A storylint.toml comes before those, and the command line does not read them.",
  );
}

async function adopt({ server }: Services, { source, learned }: Outcome, taken: Taken): Promise<void> {
  if (!workspaceFolder()) return adoptForUser(learned.profile, taken);
  const { client } = await server.ready();
  const files = { uri: source.toString(), learned: vscode.Uri.file(learned.profile).toString() };
  const { uri, message, caveats } = await client.sendRequest(ADOPT, { ...files, ...taken });
  const show = caveats.length ? vscode.window.showWarningMessage : vscode.window.showInformationMessage;
  if (await show(plain([message, ...caveats].join(" ")), "Open the File")) {
    await vscode.window.showTextDocument(vscode.Uri.parse(uri));
  }
}

function partsOf({ genre, categories = [] }: Learned): string {
  const listed = (required: boolean) =>
    categories.flatMap((part) => (part.required === required ? part.name.replaceAll("_", " ") : [])).join(", ");
  const [required, optional] = [listed(true), listed(false)];
  return genre === NEW_GENRE ? `${required && `Required: ${required}.`} ${optional && `Optional: ${optional}.`}` : "";
}

export async function offerProfile(services: Services, outcome: Outcome): Promise<void> {
  const { profile, documents, skipped, warning, genre, notes = [] } = outcome.learned;
  const many = genre === NEW_GENRE ? counted(documents, "document") : counted(documents, "story", "stories");
  const lines = [
    `Learned ${basename(profile)} from ${outcome.isTemplate ? basename(outcome.source.fsPath) : many}.`,
    partsOf(outcome.learned).trim(),
    skipped.length ? `The log names the ${counted(skipped.length, "file")} left out.` : "",
    warning ?? "",
    ...notes,
  ];
  const use = workspaceFolder() ? "Use It in This Project" : "Use It";
  if (await vscode.window.showInformationMessage(plain(lines.filter(Boolean).join(" ")), use)) {
    await adopt(services, outcome, { use: true });
  }
}

export async function offerProposals(services: Services, outcome: Outcome): Promise<void> {
  const items = outcome.learned.proposals
    .map(({ kind, name, documents }) => ({
      name,
      label: plainItem(name),
      description: `${kind}, in ${counted(documents, "document")}`,
      key: `${kind.toLowerCase()}s`,
    }))
    .filter(({ key, name }) => !settings().get<string[]>(key, []).includes(name));
  const found = `Your documents use ${counted(items.length, "skill or role", "skills and roles")} that Storylint does not list.`;
  if (!items.length || !(await vscode.window.showInformationMessage(found, "Review"))) return;
  const options = { title: "Tick the skills and roles to accept", canPickMany: true, ignoreFocusOut: true } as const;
  const accepted = (await vscode.window.showQuickPick(items, options)) ?? [];
  const namesOf = (key: string) => accepted.filter((item) => item.key === key).map(({ name }) => name);
  if (accepted.length) await adopt(services, outcome, { skills: namesOf("skills"), roles: namesOf("roles") });
}
