// The native programs, as `cargo test` has built them.

import { execFileSync, spawn } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { createInterface } from "node:readline";
import { once } from "node:events";
import { ROOT, SITE, TARGET } from "./site.js";

export function analyse(options, profile = "debug") {
  const given = Object.entries(options).flatMap(([name, value]) => [`--${name}`, String(value)]);
  return JSON.parse(execFileSync(`${TARGET}/${profile}/shashka-cli`, ["analyse", ...given]));
}

/** Returns a function that waits for a line of the stream, and gives the pattern's group. */
function lineFinder(stream) {
  const lines = createInterface(stream)[Symbol.asyncIterator]();
  return async (pattern) => {
    const passed = [];
    for (let line; !(line = await lines.next()).done; passed.push(line.value)) {
      const found = line.value.match(pattern);
      if (found) return found[1];
    }
    throw new Error(`the program ended without printing ${pattern}:\n${passed.join("\n")}`);
  };
}

/** Returns the port of a server that serves the site, and a function that runs an operator's command on it. */
export async function startServer(test) {
  const folder = await mkdtemp(`${tmpdir()}/shashka-server-`);
  const program = `${TARGET}/debug/shashka-server`;
  const env = { ...process.env, SHASHKA_DATABASE: `${folder}/server.sqlite` };
  const server = spawn(program, ["--listen", "127.0.0.1:0", "--site", SITE], {
    env,
    stdio: ["ignore", "ignore", "pipe"],
  });
  const ended = once(server, "exit");
  test.after(async () => {
    server.kill("SIGKILL");
    await ended;
    await rm(folder, { recursive: true });
  });
  const port = await lineFinder(server.stderr)(/"address":"[^"]*:(\d+)"/);
  return { port, operate: (...words) => execFileSync(program, words, { env }) };
}

/** Runs the desktop app with no window, as the named test of `tests/ui/online/browser.rs` directs it. */
export function startDesktop(test, name, variables) {
  const command = `test --locked --workspace --test ui -- --ignored --nocapture ${name}`;
  const desktop = spawn("cargo", command.split(" "), {
    cwd: ROOT,
    env: { ...process.env, ...variables },
    stdio: ["ignore", "pipe", "inherit"],
  });
  test.after(() => desktop.kill());
  return { prints: lineFinder(desktop.stdout), ended: once(desktop, "exit") };
}
