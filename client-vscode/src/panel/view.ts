import { posix } from "node:path";
import * as vscode from "vscode";
import { messageOf } from "../messages";
import { LOCATE, PANEL } from "../protocol";
import type { Server } from "../server";
import type { Stories } from "../stories";
import type { FromPanel, ToPanel } from "./messages";
import { notice, page } from "./page";

const BUTTONS = ["pickProfile", "draftSummary", "reorder", "newStory", "openExample", "restart", "showLog"];

/** The story panel: the server draws it, and this keeps it up to date and acts on its clicks. */
export class StoryPanel implements vscode.WebviewViewProvider, vscode.Disposable {
  private view?: vscode.WebviewView;
  private isRefreshing = false;
  private isStale = false;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly extension: vscode.Uri,
    private readonly server: Server,
    private readonly stories: Stories,
    private readonly log: vscode.LogOutputChannel,
  ) {
    const webviewOptions = { retainContextWhenHidden: true };
    this.subscriptions = vscode.Disposable.from(
      vscode.window.registerWebviewViewProvider("storylint.story", this, { webviewOptions }),
      stories.onDidChange(() => this.refresh()),
    );
  }

  resolveWebviewView(view: vscode.WebviewView): void {
    const assets = vscode.Uri.joinPath(this.extension, "dist");
    this.view = view;
    view.webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [assets] };
    view.webview.html = page(view.webview, assets);
    view.webview.onDidReceiveMessage((message: FromPanel) => this.act(message).catch(this.logError));
    view.onDidChangeVisibility(() => this.refresh());
    view.onDidDispose(() => (this.view = undefined));
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private readonly logError = (error: unknown) => this.log.warn(`Story panel: ${messageOf(error)}`);

  /** One request at a time, and none while the panel is hidden. */
  private async refresh(): Promise<void> {
    this.isStale = true;
    if (this.isRefreshing) return;
    this.isRefreshing = true;
    while (this.isStale && this.view?.visible) {
      this.isStale = false;
      await this.content()
        .then((content) => this.view?.webview.postMessage(content))
        .catch(this.logError);
    }
    this.isRefreshing = false;
  }

  private async content(): Promise<ToPanel> {
    const uri = this.stories.active?.uri.toString();
    if (uri && this.server.state === "running") {
      const { client } = await this.server.ready();
      const panel = await client.sendRequest(PANEL, { uri });
      if (panel) return { html: panel.html, shown: { uri, version: panel.version } };
    }
    const file = this.stories.active && posix.basename(this.stories.active.uri.path);
    return { html: notice(this.server.state, file, this.stories.status?.reason) };
  }

  private async act(message: FromPanel): Promise<void> {
    if (message.kind === "ready") return this.refresh();
    if (message.kind === "command") {
      if (BUTTONS.includes(message.name)) await vscode.commands.executeCommand(`storylint.${message.name}`);
      return;
    }
    if (message.shown.uri !== this.stories.active?.uri.toString()) return;
    if (message.kind === "undo") return this.server.execute("undo", { ...message.shown, decision: message.decision });
    if (message.kind === "fix") {
      const { shown, finding, choice, title } = message;
      // A prompt that the fix inserts is only selected in the editor that has the keyboard.
      await this.stories.edit();
      return this.server.execute("applyFix", { ...shown, finding, choice, title });
    }
    const { client } = await this.server.ready();
    const range = await client.sendRequest(LOCATE, { ...message.shown, start: message.start, end: message.end });
    if (!range) return;
    await this.stories.edit({
      selection: client.protocol2CodeConverter.asRange(range),
      preserveFocus: message.keepFocus,
    });
  }
}
