import { basename, dirname, join } from "node:path";
import * as vscode from "vscode";
import { learn, type Learned, type Step } from "../learning";
import { plain } from "../messages";
import { portablePath } from "../paths";
import { withLazyProgress } from "../progress";
import { modelFolder, settings, workspaceFolder } from "../settings";
import type { Services } from "./services";

const counted = (count: number, one: string, many: string) => `${count} ${count === 1 ? one : many}`;
const target = () => (workspaceFolder() ? vscode.ConfigurationTarget.Workspace : vscode.ConfigurationTarget.Global);

async function pickFolder(): Promise<vscode.Uri | undefined> {
  const picked = await vscode.window.showOpenDialog({
    title: "Folder of finished stories",
    defaultUri: workspaceFolder(),
    canSelectFolders: true,
    canSelectFiles: false,
  });
  return picked?.[0];
}

async function offerProfile({ profile, documents, skipped, warning }: Learned): Promise<void> {
  const lines = [
    `Learned ${basename(profile)} from ${counted(documents, "story", "stories")}.`,
    skipped.length ? `The log names the ${counted(skipped.length, "file", "files")} left out.` : "",
    warning ?? "",
  ];
  const use = workspaceFolder() ? "Use It in This Workspace" : "Use It";
  if (await vscode.window.showInformationMessage(plain(lines.filter(Boolean).join(" ")), use)) {
    const folder = workspaceFolder()?.fsPath;
    await settings().update("profile", portablePath(profile, folder, { folder }), target());
  }
}

async function offerProposals({ proposals }: Learned): Promise<void> {
  const items = proposals
    .map(({ kind, name, documents }) => ({
      label: name,
      description: `${kind}, in ${counted(documents, "story", "stories")}`,
      key: `${kind.toLowerCase()}s`,
    }))
    .filter(({ key, label }) => !settings().get<string[]>(key, []).includes(label));
  const found = `Your stories use ${counted(items.length, "skill or role", "skills and roles")} that Storylint does not list.`;
  if (!items.length || !(await vscode.window.showInformationMessage(found, "Review"))) return;
  const options = { title: "Tick the skills and roles to accept", canPickMany: true, ignoreFocusOut: true } as const;
  const accepted = (await vscode.window.showQuickPick(items, options)) ?? [];
  for (const key of new Set(accepted.map((item) => item.key))) {
    const names = accepted.filter((item) => item.key === key).map(({ label }) => label);
    await settings().update(key, [...settings().get<string[]>(key, []), ...names], target());
  }
}

export async function learnProfile({ context, log, server }: Services, clicked?: vscode.Uri): Promise<void> {
  const { command } = await server.ready();
  const folder = (clicked ?? (await pickFolder()))?.fsPath;
  if (!folder) return;
  const file = await vscode.window.showSaveDialog({
    title: "Save the profile as",
    defaultUri: vscode.Uri.file(join(workspaceFolder()?.fsPath ?? dirname(folder), `${basename(folder)}.json`)),
    filters: { Profiles: ["json"] },
  });
  if (!file) return;
  const learned = await withLazyProgress(`Learning from ${basename(folder)}`, (report, signal) => {
    report("starting…");
    const onStep = ({ stage, done, total }: Step) =>
      report(`${stage}, ${done} of ${total}`, (100 * done) / (total || 1));
    const options = { cwd: context.globalStorageUri.fsPath, signal, onStep, onLine: (line: string) => log.info(line) };
    return learn(command, { folder, file: file.fsPath, model: modelFolder() }, options).catch((error: unknown) => {
      if (!signal.aborted) throw error;
      void vscode.window.showInformationMessage("Stopped. Learn to the same file again to carry on from here.");
    });
  });
  if (!learned) return;
  for (const reason of learned.skipped) log.warn(`Left out: ${reason}`);
  await Promise.all([offerProfile(learned), offerProposals(learned)]);
}
