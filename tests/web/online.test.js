import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { Phone } from "./support/phone.js";
import { startDesktop, startServer } from "./support/programs.js";
import { ROOT } from "./support/site.js";

test("over plain http a guest plays the desktop app, and then signs in with its one-time code", async (t) => {
  const { port } = await startServer(t);
  const desktop = startDesktop(t, "the_desktop_plays_a_browser", { SHASHKA_SERVER: `localhost:${port}` });
  const phone = await Phone.atHome(t, `http://school.local:${port}/`);
  await phone.tap("Online");
  await phone.control("Sign in with a code").waitFor();
  assert.equal(await phone.control(/^(Register|Sign in|Another server)$/).count(), 0);
  await phone.tap("Play as a guest", "Enter a code");
  await phone.answer(await desktop.prints(/game code: (.*)/));

  await phone.control("d4, white man").waitFor();
  await phone.play("f6-e5");
  await phone.control("f6, white man").waitFor();
  await phone.reload();
  await phone.control("f6, white man").waitFor();
  await phone.play("g7xe5");
  await phone.tap("Resign", "Resign");
  await phone.sees("You resigned.");

  const code = await desktop.prints(/sign-in code: (.*)/);
  assert.deepEqual(await desktop.ended, [0, null]);
  await phone.tap("Online", "My page", "Sign out", "Sign in with a code");
  await phone.answer(code.toUpperCase());
  await phone.tap("My page");
  await phone.sees("Anora");
  await phone.sees("You are signed in with a code, for one day.");
  assert.equal(await phone.control(/password|Delete the account/).count(), 0);
});

test("a secure page takes a password as a password, and a photo", async (t) => {
  const phone = await Phone.atHome(t, `http://localhost:${(await startServer(t)).port}/`);
  await phone.tap("Online", "Register");
  await phone.answer("Anora");
  const field = phone.page.locator("input[type=password][autocomplete=new-password]");
  await field.waitFor();
  await phone.tap("Show the password");
  await field.waitFor({ state: "detached" });
  await phone.answer("three small words");
  await phone.tap("My page");
  assert.equal(await phone.page.locator("#line").inputValue(), "");
  await phone.upload("Choose a photo for friends to see", "me.png", await readFile(`${ROOT}/web/icons/icon-192.png`));
  await phone.control("Remove the photo").waitFor();
});
