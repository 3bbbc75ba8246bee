/** What the extension and the panel's script say to each other. */

/** Which text a panel describes, so that a click on an old panel never acts on a newer text. */
export interface Shown {
  uri: string;
  version: number;
}

export interface ToPanel {
  html: string;
  shown?: Shown;
}

export type FromPanel =
  | { kind: "ready" }
  | { kind: "command"; name: string }
  | { kind: "reveal"; shown: Shown; start: number; end: number; keepFocus: boolean }
  | { kind: "fix"; shown: Shown; finding: number; choice: number; title: string }
  | { kind: "undo"; shown: Shown; decision: string };
