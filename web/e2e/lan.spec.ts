import { createSocket } from "node:dgram";
import { once } from "node:events";
import { test as base, expect } from "./support/designer";
import { Server } from "./support/server";

const markup = "<b onclick=x>Lee</b>";

async function freeUdpAddresses(count) {
  const sockets = Array.from({ length: count }, () => createSocket("udp4").bind(0, "127.0.0.1"));
  await Promise.all(sockets.map((socket) => once(socket, "listening")));
  const addresses = sockets.map((socket) => `127.0.0.1:${socket.address().port}`);
  await Promise.all(sockets.map((socket) => once(socket.close(), "close")));
  return addresses;
}

// Each server is told the other's address on loopback, so nothing is broadcast.
const [ours, theirs] = await freeUdpAddresses(2);

const test = base.extend({
  server: async ({ token }, use) => {
    const server = await Server.open(token, ["--lan", "--lan-listen", ours, "--lan-to", theirs]);
    await use(server);
    await server.close();
  },

  other: async ({ server: _ }, use) => {
    const other = await Server.open("open-sesame-sesame", [
      "--lan",
      "--lan-name",
      markup,
      "--lan-listen",
      theirs,
      "--lan-to",
      ours,
    ]);
    await use(other);
    await other.close();
  },
});

test("another server comes and goes on the list, and its link asks for its token", async ({ designer, other }) => {
  const { page } = designer;
  const network = page.getByRole("region", { name: "On this network" });
  const link = network.getByRole("link", { name: markup });

  await designer.openList();
  await expect(link).toHaveAttribute("href", `${other.url}/`);
  expect(await designer.accessibilityViolations()).toEqual([]);

  await other.stop();
  await expect(network).toContainText("Other servers appear here");
  await other.start();
  await expect(link).toBeVisible();
  await other.stop("SIGKILL");
  await expect(link).toBeHidden();

  await other.start();
  await link.click();
  await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
});
