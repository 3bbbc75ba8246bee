/** An office's servers, on the loopback: a package index, a mirror of Python, a proxy and a certificate authority. */
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import type { RequestListener } from "node:http";
import { createServer } from "node:https";
import { join } from "node:path";
import type { TestContext } from "node:test";
import { setUp, setVariables } from "./bundles";
import { listen, proxyTo } from "./proxy";

const LIBRARY = "library-1-py3-none-any.whl";

function certify(folder: string) {
  const request = (name: string, ...more: string[]) => {
    const key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", `${name}.key`];
    const args = ["req", "-x509", ...key, "-subj", `/CN=${name}`, "-out", `${name}.pem`, ...more];
    execFileSync("openssl", args, { cwd: folder, stdio: "pipe" });
  };
  request("office");
  const extensions = ["-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=CA:FALSE"];
  request("index", "-CA", "office.pem", "-CAkey", "office.key", ...extensions);
  return { key: readFileSync(join(folder, "index.key")), cert: readFileSync(join(folder, "index.pem")) };
}

/** A tiny bundle whose library must be downloaded, on a machine that knows of no server but the office's. */
export async function office(context: TestContext) {
  const machine = setUp(context);
  const { storage, bundle } = machine;
  const wheels = join(storage, "wheels, 100% #1");
  mkdirSync(wheels);
  renameSync(join(bundle.folder, LIBRARY), join(wheels, LIBRARY));
  const pins = join(bundle.folder, "pins.txt");
  writeFileSync(pins, readFileSync(pins, "utf8").replace(/^--.*\n/gm, ""));

  const requests: string[] = [];
  /** By the end of a path. A test may add to them or replace them. */
  const pages: Record<string, RequestListener> = {
    "/library/": (_, response) =>
      response.setHeader("content-type", "text/html").end(`<a href="/${LIBRARY}">${LIBRARY}</a>`),
    ".whl": (_, response) => response.end(readFileSync(join(wheels, LIBRARY))),
  };
  const server = createServer(certify(storage), (request, response) => {
    requests.push(request.url!);
    const page = Object.entries(pages).find(([end]) => request.url!.endsWith(end))?.[1];
    if (page) page(request, response);
    else response.writeHead(404).end();
  });
  const host = await listen(context, server);
  const inherited = Object.keys(process.env).filter((name) => /^(UV_|SSL_CERT_)|_PROXY$/i.test(name));
  setVariables(context, {
    ...Object.fromEntries(inherited.map((name) => [name, undefined])),
    SSL_CERT_FILE: join(storage, "office.pem"),
    UV_DEFAULT_INDEX: `https://${host}/simple`,
    UV_PYTHON_INSTALL_MIRROR: `https://${host}/python`,
    UV_HTTP_RETRIES: "0",
  });
  return { ...machine, wheels, host, pages, requests, proxy: (login?: string) => proxyTo(context, host, login) };
}

/** A page that sends the start of a file and no more. `reached` resolves once uv is waiting for the rest. */
export function stalling(): { page: RequestListener; reached: Promise<unknown> } {
  const events = new EventTarget();
  const page: RequestListener = ({ method }, response) => {
    if (method === "HEAD") return void response.end();
    response.writeHead(200, { "content-length": 1000 }).write("P", () => events.dispatchEvent(new Event("stalled")));
  };
  return { page, reached: once(events, "stalled") };
}
