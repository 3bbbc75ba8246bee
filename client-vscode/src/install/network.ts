/** How uv reaches Python and the libraries from inside an office. */
import { resolvePath } from "../paths";

/** VS Code's `http` settings and `storylint.installFrom`, as written. They outrank the environment's variables. */
export interface Network {
  proxy?: string;
  noProxy?: string[];
  installFrom?: string;
}

export interface Route {
  variables: NodeJS.ProcessEnv;
  /** A folder of wheels, which takes the place of the network. */
  folder?: string;
}

const PROXY = /^(https?|all)_proxy$/i;

/** uv would ignore a proxy with `OFFICE\name` in it, and misread a password with `#` or `/`. */
function escaped(proxy: string): string {
  const escape = (login: string) => login.replace(/[^\w:%]|%(?![\da-f]{2})/giu, encodeURIComponent);
  return proxy.trim().replace(/^(\w+:\/\/)?(.*)@/, (_, scheme = "", login: string) => `${scheme}${escape(login)}@`);
}

function folderOf(written: string): string {
  try {
    return resolvePath(written, {});
  } catch {
    throw new Error("The setting storylint.installFrom needs a folder's full path, or an https:// address.");
  }
}

export function route({ proxy, noProxy = [], installFrom = "" }: Network, inherited: NodeJS.ProcessEnv): Route {
  const variables = { ...inherited };
  const set = (name: string, value: string) => {
    for (const other of Object.keys(variables)) if (other.toUpperCase() === name) delete variables[other];
    variables[name] = value;
  };
  if (proxy?.trim()) for (const name of ["HTTP_PROXY", "HTTPS_PROXY"]) set(name, proxy);
  // VS Code writes `*.example` where uv reads `.example`.
  if (noProxy.length) set("NO_PROXY", noProxy.map((host) => host.trim().replace(/^\*\./, ".")).join());
  for (const [name, value = ""] of Object.entries(variables)) if (PROXY.test(name)) variables[name] = escaped(value);

  const source = installFrom.trim();
  if (!/^https?:/i.test(source)) return { variables, folder: source ? folderOf(source) : undefined };
  // Not an argument, which every user of the machine could read.
  set("UV_DEFAULT_INDEX", source);
  return { variables };
}

/** uv hides most passwords, but quotes an address that it cannot read. */
export const withoutLogins = (line: string) => line.replace(/:\/\/.*@/, "://****@");
