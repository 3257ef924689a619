import assert from "node:assert/strict";
import { test } from "node:test";
import { Phone } from "./support/phone.js";
import { firstDownload, serveSite } from "./support/site.js";

const isKept = (phone) => phone.page.waitForFunction(() => navigator.serviceWorker.controller);
const shownLanguages = (phone) => phone.page.locator("#notice p:visible").evaluateAll((all) => all.map((p) => p.lang));

test("after one visit it starts offline, with the engine and its tables, and can be installed", async (t) => {
  const site = await serveSite(t);
  const phone = await Phone.atHome(t, site.url);
  await isKept(phone);
  const { installabilityErrors } = await (await phone.devtools()).send("Page.getInstallabilityErrors");
  assert.deepEqual(installabilityErrors, []);
  await phone.saved();
  site.stop();

  await phone.restart(site.url);
  await phone.tap("Analysis", "Menu", "Set up a position", "FEN");
  await phone.answer("W:WKa1,Kc1,Ke1:Bh8");
  await phone.tap("Analyse");
  await phone.sees(/Tables: White wins/);
});

test("the first screen needs at most 6 MB with gzip", async (t) => {
  const [site, phone] = [await serveSite(t), await Phone.start(t)];
  await phone.open(site.url);
  const sizes = await firstDownload(site, ".gz");
  const bytes = sizes.reduce((sum, size) => sum + size);
  assert.ok(Math.max(...sizes) > 2e6, "the page's module is counted");
  assert.ok(bytes <= 6e6, `${bytes} bytes`);
});

test("an update waits for the next start, and the game goes on through it", async (t) => {
  const site = await serveSite(t);
  const phone = await Phone.atHome(t, site.url);
  await isKept(phone);
  const program = site.requests.find((path) => path.endsWith("main.js")).split("/")[1];
  site.rename = (path) => path.includes(program) ? "gone" : path.replace("next", program);
  site.edit = (path, bytes) => path.includes("/") ? bytes : `${bytes}`.replaceAll(program, "next")
    .replace(/(CACHE = `\S+) \w+/, "$1 next");
  await phone.page.evaluate(async () => {
    const changed = new Promise((done) => navigator.serviceWorker.addEventListener("controllerchange", done));
    await (await navigator.serviceWorker.ready).update();
    await changed;
  });

  // The old page starts its first engine worker only now, when the host no longer has its files.
  await phone.tap("Play the computer", "Start");
  await phone.play("c3-d4");
  await phone.saved();
  const before = await phone.squares("black man");
  await phone.reload();
  assert.match(await phone.page.locator("script[type=module]").getAttribute("src"), /next/);
  await phone.onScreen("game");
  await phone.settle();
  assert.deepEqual([await phone.squares("black man"), before.length], [before, 12]);
  assert.match(await phone.page.getByRole("log").innerText(), /Black played/);
});

test("it asks nothing of another host, and runs from one that knows no type for wasm", async (t) => {
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
  const [site, phone] = [await serveSite(t, { types }), await Phone.start(t)];
  const asked = [];
  phone.context.on("request", (request) => asked.push(request.url()));
  await phone.open(site.url);
  await phone.tap("I know the rules", "About", "Back", "Play the computer", "Start");
  await phone.play("c3-d4");
  assert.ok(asked.length > 10);
  assert.deepEqual(asked.filter((url) => !url.startsWith(site.url)), []);
});

test("a bar shows while it loads, and a failed download says so", async (t) => {
  let fail;
  const failed = new Promise((resolve) => fail = resolve);
  const site = await serveSite(t, { edit: (path, bytes) => path.endsWith("app_bg.wasm") ? failed : bytes });
  const phone = await Phone.start(t);
  await phone.page.goto(site.url);
  await phone.page.waitForFunction(() => document.querySelector("progress").value > 0.05);
  assert.ok(await phone.page.locator("progress").isVisible());
  fail();
  await phone.inState("unreachable");
  assert.deepEqual(await shownLanguages(phone), ["en", "ru", "uz"]);
  site.edit = (path, bytes) => bytes;
  await phone.page.getByRole("link").tap();
  await phone.inState("running");
});

test("a browser that cannot run it is told so in three languages", async (t) => {
  const { url } = await serveSite(t);
  const [old, scriptless] = [await Phone.start(t), await Phone.start(t, { javaScriptEnabled: false })];
  await old.page.addInitScript(() => delete window.WebAssembly);
  for (const phone of [old, scriptless]) {
    await phone.page.goto(url);
    assert.equal(await phone.page.locator("#unsupported p:visible").count(), 3);
  }
});

test("the language and dark mode follow the browser", async (t) => {
  const phone = await Phone.start(t, { locale: "uz-Cyrl-UZ", colorScheme: "dark" });
  await phone.open((await serveSite(t)).url);
  const corner = () => document.querySelector("canvas").getContext("2d").getImageData(1, 1, 1, 1).data[0];
  assert.equal(await phone.page.locator("html").getAttribute("lang"), "uz-Cyrl");
  assert.ok(await phone.page.evaluate(corner) < 60);
  await phone.page.emulateMedia({ colorScheme: "light" });
  await phone.page.waitForSelector('html[data-background="#f7f1e6"]');
  await phone.mirrored();
  assert.ok(await phone.page.evaluate(corner) > 200);
});

test("the controls keep clear of a notch, and the canvas has the screen's own pixels", async (t) => {
  const phone = await Phone.atHome(t, (await serveSite(t)).url, {
    viewport: { width: 915, height: 412 }, deviceScaleFactor: 2.625,
  });
  await phone.control("Players").waitFor();
  await (await phone.devtools()).send("Emulation.setSafeAreaInsetsOverride", { insets: { left: 50 } });
  await phone.page.waitForFunction(() => document.querySelector("[aria-label^=Players]").getClientRects()[0].x >= 50);
  assert.equal(await phone.page.locator("canvas").getAttribute("width"), "2402");
});

test("the browser's Back closes one thing at a time, and then leaves", async (t) => {
  const phone = await Phone.atHome(t, (await serveSite(t)).url);
  await phone.tap("Settings", "About", "Back", "Back", "History", "Filter");
  await phone.page.getByRole("dialog").waitFor();
  await phone.page.goBack();
  await phone.page.getByRole("dialog").waitFor({ state: "detached" });
  await phone.onScreen("history");
  await phone.page.goBack();
  await phone.onScreen("home");
  await phone.page.goBack();
  assert.equal(phone.page.url(), "about:blank");
});

test("a name is typed in the page's own field, with composed letters", async (t) => {
  const phone = await Phone.atHome(t, (await serveSite(t)).url);
  await phone.tap("Players", "Add a player");
  await phone.page.getByRole("textbox", { name: "Player’s name" }).waitFor();
  await (await phone.devtools()).send("Input.imeSetComposition", { text: "Ан", selectionStart: 2, selectionEnd: 2 });
  await phone.page.keyboard.insertText("Аня <b>!");
  await phone.page.keyboard.press("Backspace");
  await phone.tap("Done");
  await phone.page.getByRole("textbox").waitFor({ state: "hidden" });
  await phone.tap("Fox");
  await phone.control(/^Аня <b>(,|$)/).or(phone.text(/^Аня <b>$/)).first().waitFor();
});

test("Back in a game asks before leaving, and adds no entry that Chrome's Back would skip", async (t) => {
  const phone = await Phone.atHome(t, (await serveSite(t)).url);
  await phone.tap("Two players", "Start");
  await phone.play("c3-d4 b6-a5 b2-c3");
  await phone.page.evaluate(() => history.pushState = () => reportError(new Error("an entry was added")));
  for (const state of ["visible", "detached", "visible"]) {
    await phone.page.evaluate(() => history.back());
    await phone.page.getByRole("dialog", { name: "Leave this game?" }).waitFor({ state });
    await phone.page.waitForFunction(() => history.state?.depth === 1);
  }
});
