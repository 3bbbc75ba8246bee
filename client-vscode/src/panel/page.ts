import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import type { State } from "../server";

export function page(webview: vscode.Webview, assets: vscode.Uri): string {
  const asset = (name: string) => webview.asWebviewUri(vscode.Uri.joinPath(assets, name)).toString();
  const policy = `default-src 'none'; base-uri 'none'; form-action 'none'; style-src ${webview.cspSource}`;
  const nonce = randomUUID();
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}; script-src 'nonce-${nonce}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Story</title>
<link rel="stylesheet" href="${asset("story.css")}">
</head>
<body><div id="panel"></div><script nonce="${nonce}" src="${asset("panel.js")}"></script></body>
</html>`;
}

const escape = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
const button = (command: string, title: string) =>
  `<p><button class="button" data-command="${command}">${title}</button></p>`;

/** What the panel says when it has no story to show. `file` names the active one. */
export function notice(state: State, file?: string, reason?: string | null): string {
  const notices: Record<State, string> = {
    off: "<p>Storylint is turned off by the setting <code>storylint.enable</code>.</p>",
    starting: "<p>Storylint is starting…</p>",
    failed: `<p>Storylint is not running.</p>${button("restart", "Try again")}${button("showLog", "Show log")}`,
    running: file
      ? `<p id="file" class="file">${escape(file)}</p><p>${escape(reason ?? "Reading the story…")}</p>`
      : "<p>Open a case study or an incident report to see its shape.</p>" +
        button("newStory", "New story") +
        button("openExample", "Open an example draft"),
  };
  return `<div class="story">${notices[state]}</div>`;
}
