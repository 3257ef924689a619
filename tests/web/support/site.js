// Serves the built site from a folder that is not the root, as any web host might.

import { readFile, stat } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, resolve } from "node:path";

export const ROOT = resolve(import.meta.dirname, "../../..");
export const TARGET = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
export const SITE = `${TARGET}/web`;
const FOLDER = "/games/draughts/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".png": "image/png",
  ".wasm": "application/wasm",
};

/** `edit` may change a file's bytes, or return nothing to leave the file out. */
export async function serveSite(test, { edit = (path, bytes) => bytes, types = TYPES } = {}) {
  const site = { requests: [], edit, rename: (path) => path };
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://host").pathname.replace(FOLDER, "") || "index.html";
    site.requests.push(path);
    const file = `${SITE}/${site.rename(path)}`;
    const bytes = await readFile(file).then((bytes) => site.edit(path, bytes), () => undefined);
    response.writeHead(bytes ? 200 : 404, { "content-type": types[extname(path)] ?? "application/octet-stream" });
    response.end(bytes);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const { port } = server.address();
  site.url = `http://localhost:${port}${FOLDER}`;
  site.plainUrl = `http://school.local:${port}${FOLDER}`;
  site.stop = () => {
    server.close();
    server.closeAllConnections();
  };
  test.after(site.stop);
  return site;
}

/** The size of each file that the first screen needs, as a host sends it: `ending` is `.gz` or `.br`. */
export function firstDownload(site, ending) {
  // The host sees the worker's requests too. The engine and the service worker are asked for next.
  const later = site.requests.findIndex((path) => /engine.*wasm|service-worker/.test(path));
  const paths = [...new Set(site.requests.slice(0, later < 0 ? undefined : later))];
  const size = async (path) => (await stat(`${SITE}/${path}${ending}`).catch(() => stat(`${SITE}/${path}`))).size;
  return Promise.all(paths.map(size));
}
