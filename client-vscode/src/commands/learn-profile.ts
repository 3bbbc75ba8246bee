import { basename, dirname, join, parse } from "node:path";
import * as vscode from "vscode";
import { learn, type Learned, type Lesson, NEW_GENRE, rename, type Step, UnknownGenre } from "../learning";
import { messageOf, plain } from "../messages";
import { withLazyProgress } from "../progress";
import { modelFolder, usesCache, workspaceFolder } from "../settings";
import { offerProfile, offerProposals } from "./adopt";
import { askForNames } from "./name-parts";
import type { Services } from "./services";

const GENRES = [
  { label: "Let Storylint tell", detail: "It offers a genre of your own if they are neither of the next two" },
  { label: "Case studies", detail: "Stories of a problem, its solution and the result", genre: "story" },
  { label: "Incident reports", detail: "Post-mortems: impact, cause, resolution and actions", genre: "incident" },
  {
    label: "A genre of our own",
    detail: "Such as design proposals or grant applications. Storylint finds their parts",
    genre: NEW_GENRE,
  },
];

async function pickSource(title: string, isFolder: boolean): Promise<vscode.Uri | undefined> {
  const options = { title, defaultUri: workspaceFolder(), canSelectFolders: isFolder, canSelectFiles: !isFolder };
  return (await vscode.window.showOpenDialog(options))?.[0];
}

async function pickOutput(source: vscode.Uri, name: string): Promise<string | undefined> {
  const folder = vscode.workspace.getWorkspaceFolder(source)?.uri ?? workspaceFolder();
  const file = await vscode.window.showSaveDialog({
    title: "Save the profile as",
    defaultUri: vscode.Uri.file(join(folder?.fsPath ?? dirname(source.fsPath), `${name}.json`)),
    filters: { Profiles: ["json"] },
  });
  return file?.fsPath;
}

const runOptions = ({ context, log }: Services) => ({
  cwd: context.globalStorageUri.fsPath,
  onLine: (line: string) => log.info(line),
});

/** Nothing, if the user stops it or turns down a genre of their own. */
async function learnWithProgress(services: Services, lesson: Lesson): Promise<Learned | undefined> {
  const { command } = await services.server.ready();
  const name = basename(lesson.source);
  try {
    return await withLazyProgress(`Learning from ${name}`, (report, signal) => {
      report("starting…");
      const onStep = ({ stage, done, total }: Step) =>
        report(`${stage}, ${done} of ${total}`, (100 * done) / (total || 1));
      return learn(command, lesson, { ...runOptions(services), signal, onStep }).catch((error: unknown) => {
        if (!signal.aborted) throw error;
        void vscode.window.showInformationMessage("Stopped. Learn to the same file again to carry on from here.");
        return undefined;
      });
    });
  } catch (error) {
    if (!(error instanceof UnknownGenre)) throw error;
    const offer = `The documents in ${name} do not read as case studies or as incident reports. Storylint can find their own parts.`;
    const agreed = await vscode.window.showInformationMessage(plain(offer), "Learn as a Genre of Its Own");
    return agreed && learnWithProgress(services, { ...lesson, genre: NEW_GENRE });
  }
}

/** The profile is whole without the names, so a failure here does not keep it from being offered. */
async function withPartsNamed(services: Services, learned: Learned): Promise<Learned> {
  const names = await askForNames(learned.categories ?? []);
  try {
    if (names.size) await rename((await services.server.ready()).command, learned.profile, names, runOptions(services));
  } catch (error) {
    void vscode.window.showWarningMessage(plain(messageOf(error)));
    return learned;
  }
  const categories = learned.categories?.map((part) => ({ ...part, name: names.get(part.name) ?? part.name }));
  const renamed = (note: string) => note.replace(/\bPart (\d+)\b/g, (old, n: string) => names.get(`Part_${n}`) ?? old);
  return { ...learned, categories, notes: learned.notes?.map(renamed) };
}

async function learnFrom(services: Services, source: vscode.Uri, isTemplate: boolean, genre?: string): Promise<void> {
  const file = await pickOutput(source, parse(source.fsPath)[isTemplate ? "name" : "base"]);
  if (!file) return;
  const { isTrusted } = vscode.workspace;
  const lesson = { source: source.fsPath, file, genre, model: isTrusted ? modelFolder() : "", isTrusted };
  const learned = await learnWithProgress(services, { ...lesson, usesCache: usesCache() });
  if (!learned) return;
  for (const reason of learned.skipped) services.log.warn(`Left out: ${reason}`);
  // A notification is cut short at 1,000 characters.
  for (const note of learned.notes ?? []) services.log.info(note);
  const outcome = { source, isTemplate, learned: await withPartsNamed(services, learned) };
  const offers = [offerProfile, offerProposals].map((offer) => offer(services, outcome));
  await Promise.all(
    offers.map((offer) => offer.catch((error: unknown) => vscode.window.showErrorMessage(plain(messageOf(error))))),
  );
}

export async function learnProfile(services: Services, clicked?: vscode.Uri): Promise<void> {
  await services.server.ready();
  const folder = clicked ?? (await pickSource("Folder of finished documents", true));
  if (!folder) return;
  const title = `What does ${basename(folder.fsPath)} hold?`;
  const kind = await vscode.window.showQuickPick(GENRES, { title, ignoreFocusOut: true });
  if (kind) await learnFrom(services, folder, false, kind.genre);
}

export async function learnTemplate(services: Services, clicked?: vscode.Uri): Promise<void> {
  await services.server.ready();
  const template = clicked ?? (await pickSource("Your team's template", false));
  if (template) await learnFrom(services, template, true, NEW_GENRE);
}
