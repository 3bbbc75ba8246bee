import * as vscode from "vscode";
import { applyIfCurrent, type Fix } from "../edits";
import { rulesUri } from "../findings";
import { messageOf, plain } from "../messages";
import { answerPreview } from "../preview";
import { scopeInForce, settings } from "../settings";
import { commentWordFile } from "./comment-word-file";
import { correctLabel } from "./correct-label";
import { exportReport } from "./export-report";
import { learnProfile, learnTemplate } from "./learn-profile";
import { newStory, openExample } from "./new-story";
import { pickProfile } from "./pick-profile";
import type { Services } from "./services";
import { showDecisions } from "./show-decisions";

const editStory =
  (command: "reorder" | "draftSummary") =>
  async ({ server, stories }: Services) => {
    const { document } = await stories.edit();
    await server.execute(command, { uri: document.uri.toString(), version: document.version });
  };

const COMMANDS: Record<string, (services: Services, argument: never) => unknown> = {
  newStory,
  openExample,
  pickProfile,
  correctLabel,
  showDecisions,
  exportReport,
  commentWordFile,
  learnProfile,
  learnTemplate,
  applyQuickFix: (_, fix: Fix) => applyIfCurrent(fix),
  reorder: editStory("reorder"),
  applyPreview: () => answerPreview?.(true),
  discardPreview: () => answerPreview?.(false),
  draftSummary: editStory("draftSummary"),
  toggleHints: () =>
    settings().update("categoryHints", !settings().get("categoryHints"), scopeInForce("categoryHints")),
  showPanel: () => vscode.commands.executeCommand("storylint.story.focus"),
  showRule: ({ context }, fragment: string) =>
    vscode.commands.executeCommand("markdown.showPreviewToSide", rulesUri(context).with({ fragment })),
  restart: ({ server }) => server.restart(),
  showLog: ({ log }) => log.show(),
};

export function registerCommands(services: Services): vscode.Disposable {
  const registered = Object.entries(COMMANDS).map(([name, command]) =>
    vscode.commands.registerCommand(`storylint.${name}`, async (argument: never) => {
      try {
        await command(services, argument);
      } catch (error) {
        void vscode.window.showErrorMessage(plain(messageOf(error)));
      }
    }),
  );
  return vscode.Disposable.from(...registered);
}
