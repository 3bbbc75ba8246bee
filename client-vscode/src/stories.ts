import * as vscode from "vscode";
import { STORIES } from "./client";
import type { Status } from "./protocol";
import type { Server } from "./server";
import { editorOf, hasTab } from "./tabs";

const isStory = (document: vscode.TextDocument) => vscode.languages.match(STORIES, document) > 0;

/** Which document the writer is working on, and what the server last said of it. */
export class Stories implements vscode.Disposable {
  active?: vscode.TextDocument;
  private readonly changed = new vscode.EventEmitter<void>();
  /** The active story is another one or has been checked, or the server has started or stopped. */
  readonly onDidChange = this.changed.event;
  private readonly statuses = new Map<string, Status>();
  private readonly subscriptions: vscode.Disposable;

  constructor(server: Server) {
    this.subscriptions = vscode.Disposable.from(
      server.onDidCheck((status) => {
        this.statuses.set(status.uri, status);
        if (status.uri === this.active?.uri.toString()) this.changed.fire();
      }),
      server.onDidChangeState(() => {
        if (server.state !== "running") this.statuses.clear();
        this.changed.fire();
      }),
      vscode.window.onDidChangeActiveTextEditor(() => this.follow()),
      vscode.window.tabGroups.onDidChangeTabs(() => this.follow()),
      // A change of language closes the document and opens it again.
      vscode.workspace.onDidOpenTextDocument(() => this.follow()),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => this.statuses.delete(uri.toString())),
    );
    this.follow();
  }

  get status(): Status | undefined {
    return this.active && this.statuses.get(this.active.uri.toString());
  }

  /** Gives the active story the keyboard. */
  async edit(options: vscode.TextDocumentShowOptions = {}): Promise<vscode.TextEditor> {
    return editorOf(this.require(), options);
  }

  require(): vscode.TextDocument {
    if (!this.active) throw new Error("Open a draft first, such as a Markdown or plain text file.");
    return this.active;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  /** A story stays active while the writer looks at a preview or a log, but not once they are in another file. */
  private follow(): void {
    const current = vscode.window.activeTextEditor?.document;
    const stays =
      this.active && hasTab(this.active.uri) && !STORIES.some(({ scheme }) => scheme === current?.uri.scheme);
    const candidates = [current, stays ? this.active : undefined];
    const active = candidates.find((document) => document && isStory(document));
    if (active === this.active) return;
    this.active = active;
    void vscode.commands.executeCommand("setContext", "storylint.hasStory", active !== undefined);
    this.changed.fire();
  }
}
