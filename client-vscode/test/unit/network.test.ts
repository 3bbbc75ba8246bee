/** The first start behind a proxy, with an office's own index, on a bad line and with no network. */
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { test } from "node:test";
import { privateServer } from "../../src/install/environment";
import { type Network, route } from "../../src/install/network";
import { observer, setVariables } from "./bundles";
import { office, stalling } from "./office";

type Office = Awaited<ReturnType<typeof office>>;

const LOGIN = "OFFICE\\maría:hunter#2/@ 100%";

async function works({ storage, bundle, answer }: Office, network?: Network): Promise<void> {
  const watching = observer();
  assert.equal(await answer(await privateServer(storage, bundle, watching, network)), "storylint one pinned");
  assert.doesNotMatch(watching.logged.join(), /hunter/);
}

async function fails({ storage, bundle }: Office, network: Network, expected: RegExp): Promise<void> {
  const watching = observer();
  await assert.rejects(privateServer(storage, bundle, watching, network), ({ message }: Error) => {
    assert.match(message, expected);
    assert.doesNotMatch([message, ...watching.logged].join(), /hunter/);
    return true;
  });
}

test("the environment's proxy is used, with a password as it is typed", async (context) => {
  const here = await office(context);
  const proxy = await here.proxy(LOGIN);
  setVariables(context, { https_proxy: `http://${LOGIN}@${proxy.host}` });
  await works(here);
  assert.ok(proxy.tunnels.length);
});

test("VS Code's proxy outranks the environment's, and its password may be escaped", async (context) => {
  const here = await office(context);
  const [inherited, chosen] = [await here.proxy(), await here.proxy(LOGIN)];
  setVariables(context, { https_proxy: `http://${inherited.host}`, ALL_PROXY: `http://${inherited.host}` });
  await works(here, { proxy: `http://${LOGIN.split(":").map(encodeURIComponent).join(":")}@${chosen.host}/` });
  assert.ok(chosen.tunnels.length);
  assert.deepEqual(inherited.tunnels, []);
});

test("a host in http.noProxy is reached directly", async (context) => {
  const here = await office(context);
  const proxy = await here.proxy("nobody:knows");
  const network = { proxy: `http://${proxy.host}`, noProxy: ["*.office.example", "127.0.0.1"] };
  await works(here, network);
  assert.equal(route(network, {}).variables.NO_PROXY, ".office.example,127.0.0.1");
});

test("a proxy that refuses the password, or the host, is named with the cure", async (context) => {
  const here = await office(context);
  const { host } = await here.proxy(LOGIN);
  await fails(here, { proxy: `http://${host}` }, /proxy wants a name and a password.* http\.proxy/);
  await fails(here, { proxy: `http://maria:hunter3@${host}` }, /or refused those given/);
  const elsewhere = { proxy: `http://${LOGIN}@${host}`, installFrom: `https://${host}/simple` };
  await fails(here, elsewhere, /proxy cannot be reached, or refuses the download\. Check the setting http\.proxy/);
});

test("an office's authority that the machine does not trust is named with the cure", async (context) => {
  const here = await office(context);
  setVariables(context, { SSL_CERT_FILE: undefined });
  await fails(here, {}, /certificate that this computer does not trust\. Ask your IT desk.*UnknownIssuer/);
  assert.deepEqual(here.requests, []);
});

test("an office's index is used with its password, which no failure shows", async (context) => {
  const here = await office(context);
  const listing = here.pages["/library/"]!;
  here.pages["/library/"] = (request, response) =>
    request.headers.authorization === `Basic ${btoa("maria:hunter2")}`
      ? listing(request, response)
      : response.writeHead(401).end();
  const from = (password: string) => ({ installFrom: `https://maria:${password}@${here.host}/ours` });
  await fails(here, from("hunter3"), /download was refused/);
  await fails(here, from("hunter#2"), /address is mistyped/);
  await works(here, from("hunter2"));
  assert.ok(here.requests.includes("/ours/library/"));
});

test("an index that lacks a library, and a line that drops, are told apart", async (context) => {
  const here = await office(context);
  here.pages[".whl"] = (request) => request.socket.destroy();
  await fails(here, {}, /check your connection/);
  delete here.pages["/library/"];
  await fails(here, {}, /index lacks a library.*library was not found/);
});

test("a machine that stops in the middle of a download starts afresh", async (context) => {
  const here = await office(context);
  const [whole, { page, reached }] = [here.pages[".whl"]!, stalling()];
  here.pages[".whl"] = page;
  const args = ["--import", "tsx", "test/unit/window.ts", here.storage, JSON.stringify(here.bundle)];
  const window = spawn(process.execPath, args, { detached: true, stdio: ["pipe", "ignore", "inherit"] });
  const exited = once(window, "exit");
  await Promise.race([reached, exited]);
  // The whole group, so that uv gets no chance to tidy up either.
  process.kill(process.platform === "win32" ? window.pid! : -window.pid!, "SIGKILL");
  await exited;
  const [abandoned] = here.environments();
  here.pages[".whl"] = whole;
  await works(here);
  assert.equal(here.environments().length, 1);
  assert.notEqual(here.environments()[0], abandoned);
});

test("a download that hangs can be cancelled, and tried again", async (context) => {
  const here = await office(context);
  const [whole, { page, reached }] = [here.pages[".whl"]!, stalling()];
  here.pages[".whl"] = page;
  const cancellation = new AbortController();
  void reached.then(() => cancellation.abort());
  const cancelling = { ...observer(), signal: cancellation.signal };
  await assert.rejects(privateServer(here.storage, here.bundle, cancelling), /set-up was cancelled/);
  here.pages[".whl"] = whole;
  await works(here);
});

test("a folder of wheels takes the place of the network, and is needed only once", async (context) => {
  const here = await office(context);
  await fails(here, { installFrom: "wheels" }, /installFrom needs a folder's full path/);
  await fails(here, { installFrom: join(here.storage, "absent") }, /absent lacks the libraries.*installFrom/);
  await fails(here, { installFrom: here.storage }, /lacks the libraries for this version/);
  await works(here, { installFrom: `"${here.wheels}"` });
  await works(here, { installFrom: "gone" });
  assert.deepEqual(here.requests, []);
});
