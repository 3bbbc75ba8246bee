import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { type AddressInfo, connect, type Socket } from "node:net";
import type { TestContext } from "node:test";

/** On the loopback, until the test ends. Resolves to the host and port. */
export async function listen(context: TestContext, server: Server): Promise<string> {
  const sockets: Socket[] = [];
  server.on("connection", (socket: Socket) => sockets.push(socket.on("error", () => undefined)));
  context.after(() => {
    sockets.forEach((socket) => socket.destroy());
    server.close();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** Tunnels to `allowed` alone, and only for `login` if there is one. */
export async function proxyTo(context: TestContext, allowed: string, login?: string) {
  const tunnels: string[] = [];
  const logins: string[] = [];
  const server = createServer().on("connect", ({ url, headers }, client) => {
    logins.push(Buffer.from(headers["proxy-authorization"]?.replace("Basic ", "") ?? "", "base64").toString());
    if (login && logins.at(-1) !== login) return client.end("HTTP/1.1 407 Proxy Authentication Required\r\n\r\n");
    if (url !== allowed) return client.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    tunnels.push(url);
    const target = connect(Number(url.split(":")[1]), "127.0.0.1", () => client.write("HTTP/1.1 200 OK\r\n\r\n"));
    client.pipe(target.on("error", () => client.destroy())).pipe(client);
    client.on("close", () => target.destroy());
  });
  return { host: await listen(context, server), tunnels, logins };
}
