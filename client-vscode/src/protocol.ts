/** What Storylint adds to the Language Server Protocol. */
import { NotificationType, type Position, type Range, RequestType } from "vscode-languageclient/node";

export interface Status {
  uri: string;
  version: number;
  state: "checked" | "skipped" | "error";
  profile: string | null;
  isAuto: boolean;
  overall: number | null;
  /** It has a score, and no warning. */
  isReady: boolean;
  reason: string | null;
}

export interface Label {
  categories: string[];
  all: string[];
  corrected: boolean;
  /** For each of `all`. */
  names?: Record<string, { name: string; example: string }>;
}

export interface Decision {
  id: string;
  kind: "label" | "ignored" | "word" | "profile";
  title: string;
  detail: string;
  range: Range | null;
}

export interface Offered {
  /** As front matter gives it. */
  name: string;
  /** Of a team's own, whose `name` is a path. */
  title?: string;
  description: string;
}

export interface Adoption {
  /** What was learned from. */
  uri: string;
  learned: string;
  use?: boolean;
  skills?: string[];
  roles?: string[];
}

const request = <Params, Result>(name: string) => new RequestType<Params, Result, void>(`storylint/${name}`);

export const STATUS = new NotificationType<Status>("storylint/status");
/** The server ignores it. */
export const NUDGE = "$/storylint/nudge";
export const PANEL = request<{ uri: string }, { version: number; html: string } | null>("panel");
export const LOCATE = request<{ uri: string; version: number; start: number; end: number }, Range | null>("locate");
/** For the draft at `uri`; or else for a new one, with those of the draft that it is `beside`. */
export const PROFILES = request<{ uri?: string; beside?: string }, Offered[]>("profiles");
export const ADOPT = request<Adoption, { uri: string; message: string; caveats: string[] }>("adopt");
export const TEMPLATE = request<{ profile: string }, string>("template");
export const REPORT = request<{ uri: string }, string>("report");
export const SENTENCE = request<{ uri: string; position: Position }, Label | null>("sentence");
export const DECISIONS = request<{ uri: string }, Decision[]>("decisions");
export const COMMENT = request<{ uri: string; output: string }, { message: string; notices: string[] }>("comment");

/** The argument of each `storylint.server.*` command. */
export interface ServerCommands {
  correct: { uri: string; position: Position; version: number; categories: string[] | null };
  setProfile: { uri: string; profile: string };
  applyFix: { uri: string; version: number; finding: number; choice: number; title: string };
  reorder: { uri: string; version: number };
  draftSummary: { uri: string; version: number };
  undo: { uri: string; decision: string };
}
