/** Turns what uv said into what went wrong and what to do about it. */

export interface Attempt {
  doing: string;
  /** The versions that uv was asked for. */
  python: string;
  /** The folder of wheels, if there is no network. */
  folder?: string;
}

const CURES: [RegExp, string][] = [
  [/^spawn /m, "This computer does not let it run its installer. Ask your IT desk to allow it, or set storylint.path."],
  [/no space left|not enough space|quota exceeded/i, "The disk is full. Free 1 GB, and try again."],
  [
    /proxy (authorization|authentication) required/i,
    "Your proxy wants a name and a password, or refused those given. " +
      "Put them in the setting http.proxy, as name:password@ before the host.",
  ],
  [/tunnel error/, "Your proxy cannot be reached, or refuses the download. Check the setting http.proxy."],
  [
    /invalid peer certificate/,
    "The connection has a certificate that this computer does not trust. " +
      "Ask your IT desk to add your office's authority to the system's certificates.",
  ],
  [
    /40[13] (Unauthorized|Forbidden)/,
    "The download was refused. Ask your IT desk to allow it, or check the name and password in its address.",
  ],
  [/Invalid (tar|zip) file|Hash mismatch/i, "What arrived is not the file that was asked for: a filter may block it."],
  [/invalid value .* for '--default-index/, "The package index's address is mistyped. Check storylint.installFrom."],
  [
    /No solution found/,
    "The package index lacks a library that this computer needs. Ask your IT desk to add the one named here.",
  ],
  [
    /Failed to (download|fetch)/,
    "It needs the internet once: check your connection, or set http.proxy. With no network, set storylint.installFrom.",
  ],
];

function pythonCure(python: string): string {
  const versions = python.replace(/.*>=([\d.]+),<3\.(\d+).*/, (_, from, end) => `${from} to 3.${Number(end) - 1}`);
  return `There is no Python ${versions} on this computer, and it could not download one. Install one, and try again.`;
}

export function explained({ doing, python, folder }: Attempt, said: string[]): string {
  const all = said.join("\n");
  const cures = [CURES.find(([sign]) => sign.test(all))?.[1]];
  if (/No interpreter found|Failed to (download|extract).*cpython|Hash mismatch for .cpython/.test(all)) {
    cures.unshift(pythonCure(python));
  } else if (folder && /No solution found|Hash mismatch|Invalid zip|--find-links/.test(all)) {
    cures[0] = `${folder} lacks the libraries for this version of Storylint. Check the setting storylint.installFrom.`;
  }
  const causes = said.flatMap((line) => /^\s*(?:error|cause): (.*)/.exec(line)?.[1] ?? []);
  const cause = `Cause: ${causes.at(-1) ?? said.at(-1)}`;
  return [`Storylint could not finish setting up (${doing}).`, ...cures, cause].filter(Boolean).join(" ");
}
