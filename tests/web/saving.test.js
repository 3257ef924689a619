import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { Phone } from "./support/phone.js";
import { ROOT, serveSite } from "./support/site.js";

const game = (white, round = 1) =>
  `[White "${white}"]\n[Black "Борис"]\n[Round "${round}"]\n[GameType "25"]\n\n1. c3-d4 f6-e5 2. d4:f6 g7:e5 1-1\n\n`;
const FULL = "Not saved: the disk is full.";

async function importGames(phone, text) {
  await phone.tap("History", "Import and export");
  await phone.upload("Import a PDN file", "club.pdn", text);
}

async function withOpenGame(t, url) {
  const phone = await Phone.atHome(t, url);
  await phone.tap("Two players", "Start");
  await phone.play("c3-d4");
  await phone.saved();
  return phone;
}

test("PDN goes in and out, and a favourite survives a restart of the browser", async (t) => {
  const { url } = await serveSite(t);
  const phone = await Phone.atHome(t, url);
  await importGames(phone, game("Gʻayrat") + game("Anora"));
  await phone.sees("2 games imported");
  await phone.tap("Done", "Add to favourites");
  await phone.saved();

  await phone.restart(url);
  await phone.tap("History", "My games", "club", "Import and export");
  const { name, bytes } = await phone.download("Export the favourites");
  assert.match(name, /^shashka-games-[\d-]+\.pdn$/);
  assert.match(bytes.toString(), /\[White "Gʻayrat"\][^]*1\. c3-d4 f6-e5 2\. d4[x:]f6/);
  assert.doesNotMatch(bytes.toString(), /Anora/);
});

test("the clipboard takes a position, and a picture is downloaded", async (t) => {
  const phone = await Phone.atHome(t, (await serveSite(t)).url, { permissions: ["clipboard-read", "clipboard-write"] });
  await phone.tap("Analysis", "Menu", "Copy FEN");
  await phone.sees("Copied.");
  assert.match(await phone.page.evaluate(() => navigator.clipboard.readText()), /^W:W.*c3.*:B.*f6/);
  await phone.tap("Menu");
  const { bytes } = await phone.download("Save a picture of the board");
  assert.deepEqual([bytes.subarray(1, 4).toString(), bytes.readUInt32BE(16)], ["PNG", 1080]);

  await phone.page.evaluate((text) => navigator.clipboard.writeText(text), game("Anora"));
  await phone.tap("Back", "History", "Import and export", "Paste PDN");
  await phone.sees("1 game imported");
});

test("a backup from the desktop restores, and a backup from here restores in another browser", async (t) => {
  const { url } = await serveSite(t);
  const restore = async (bytes) => {
    const phone = await Phone.atHome(t, url);
    await phone.tap("Settings");
    await phone.upload("Restore a backup", "backup.zip", bytes);
    await phone.tap("Restore");
    await phone.onScreen("home");
    await phone.saved();
    await phone.reload();
    return [phone, await phone.page.locator("main").ariaSnapshot()];
  };
  const [phone, home] = await restore(await readFile(`${ROOT}/tests/samples/backup-v2.zip`));
  assert.match(home, /Continue.*Players, Gʻani/s);
  // The sample has the grown-ups' lock on.
  await phone.tap("Settings", ..."2468");
  const { bytes } = await phone.download("Back up everything");
  assert.equal((await restore(bytes))[1], home);
});

test("the first release's data opens", async (t) => {
  const [{ url }, phone] = [await serveSite(t), await Phone.start(t)];
  const sample = JSON.parse(gunzipSync(await readFile(`${ROOT}/tests/web/samples/v1.json.gz`)));
  await phone.page.goto(`${url}server.json`);
  await phone.page.evaluate((stores) => new Promise((done) => {
    const request = indexedDB.open("shashka", 1);
    request.onsuccess = () => done(request.result.close());
    request.onupgradeneeded = () => Object.entries(stores).forEach(([name, entries]) => {
      const store = request.result.createObjectStore(name);
      for (const [key, value] of entries) store.put(Array.isArray(value) ? Uint8Array.from(value) : value, key);
    });
  }), sample);
  await phone.open(url);
  await phone.tap("History", "Favourites");
  await phone.control(/Anora/).waitFor();
  await phone.tap("Back", "Continue");
  await phone.control("d4, white man").waitFor();
});

for (const [place, address] of [["a secure page", "url"], ["plain http", "plainUrl"]]) {
  test(`on ${place} a second tab says that the first is open, and can take its place`, async (t) => {
    const url = (await serveSite(t))[address];
    const first = await withOpenGame(t, url);
    const second = await first.newTab(url);
    await second.sees("Shashka is already open");
    await first.page.bringToFront();
    await first.play("b6-a5");
    await first.saved();

    await second.page.bringToFront();
    await second.tap("Play here", "Continue");
    await second.control("a5, black man").waitFor();
    await first.onScreen("already-open");
  });
}

test("a tab that slept while another took the data cannot write over it", async (t) => {
  const { plainUrl } = await serveSite(t);
  const first = await Phone.start(t);
  await first.page.addInitScript(() => {
    if (!sessionStorage.hasWoken) Object.defineProperty(BroadcastChannel.prototype, "onmessage", { set() {} });
    sessionStorage.hasWoken = true;
  });
  await first.open(plainUrl);
  await first.tap("I know the rules", "Two players", "Start");
  await first.play("c3-d4");
  await first.saved();
  const second = await first.newTab(plainUrl);
  await second.tap("Continue");
  await second.play("b6-a5");
  await second.saved();

  await first.page.bringToFront();
  await first.press("h6");
  await first.press("g5");
  await first.onScreen("already-open");
  await second.reload();
  await second.control("a5, black man").waitFor();
  await second.control("g5, empty").waitFor();
});

test("a full store is a full disk, and what was played is saved once there is room", async (t) => {
  const { plainUrl } = await serveSite(t);
  const phone = await withOpenGame(t, plainUrl);
  // A running Chromium remembers how much room there was.
  await phone.context.close();
  await phone.launch();
  const [devtools, { origin }] = [await phone.devtools(), new URL(plainUrl)];
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await phone.open(plainUrl);
  await phone.tap("Continue");
  await phone.play("b6-a5");
  await phone.sees(FULL);
  await devtools.send("Storage.overrideQuotaForOrigin", { origin });
  await phone.text(FULL).waitFor({ state: "detached" });
  await phone.reload();
  await phone.control("a5, black man").waitFor();
});

test("a browser that refuses storage gets the same message, and can still play", async (t) => {
  const refuse = (path, bytes) => path.endsWith("workers/database.js")
    ? `indexedDB.open = () => { throw new DOMException("", "SecurityError"); };${bytes}` : bytes;
  const phone = await Phone.start(t);
  await phone.open((await serveSite(t, { edit: refuse })).url);
  await phone.sees(FULL);
  await phone.tap("I know the rules", "Two players", "Start");
  await phone.play("c3-d4");
  await phone.control("d4, white man").waitFor();
});

test("data that the browser clears under an open page is saved again", async (t) => {
  const phone = await withOpenGame(t, (await serveSite(t)).plainUrl);
  const origin = new URL(phone.page.url()).origin;
  await (await phone.devtools()).send("Storage.clearDataForOrigin", { origin, storageTypes: "indexeddb" });
  await phone.play("b6-a5");
  await phone.saved();
  await phone.reload();
  await phone.control("d4, white man").waitFor();
  await phone.control("a5, black man").waitFor();
});

test("a file past the limit is refused by name", async (t) => {
  const phone = await Phone.atHome(t, (await serveSite(t)).url);
  await phone.page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(100_000_001)], "all.pdn"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await phone.sees("all.pdn is too large. In a browser the limit is 100 MB.");
});

test("a write that fails halfway changes nothing, and a read that fails once is tried again", async (t) => {
  const site = await serveSite(t);
  const phone = await withOpenGame(t, site.plainUrl);
  const failures = `
    const { put, getAll } = IDBObjectStore.prototype;
    let reads = 0;
    IDBObjectStore.prototype.getAll = function () {
      if (reads++ === 0) throw new DOMException("", "UnknownError");
      return getAll.call(this);
    };
    IDBObjectStore.prototype.put = function (value, key) {
      if (this.name === "blocks" && key[1] > 0) throw new DOMException("", "DataCloneError");
      return put.call(this, value, key);
    };`;
  site.edit = (path, bytes) => path.endsWith("workers/database.js") ? failures + bytes : bytes;
  await phone.reload();
  await phone.play("b6-a5");
  await phone.sees(FULL);

  site.edit = (path, bytes) => bytes;
  await phone.reload();
  await phone.control("d4, white man").waitFor();
  await phone.control("a5, empty").waitFor();
  assert.equal(await phone.text(/damaged/).count(), 0);
});
