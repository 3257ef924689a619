import assert from "node:assert/strict";
import { test } from "node:test";
import { Phone } from "./support/phone.js";
import { startDesktop, startServer } from "./support/programs.js";
import { serveSite } from "./support/site.js";

/** A prompt for a list takes Enter as a line break. */
async function answerWithList(phone, names) {
  await phone.page.waitForSelector(".field:focus");
  await phone.page.keyboard.insertText(names);
  await phone.tap("Done");
}

test("a tournament on one device outlasts a reload, and its table is downloaded", async (t) => {
  const phone = await Phone.atHome(t, (await serveSite(t)).url);
  await phone.tap("Tournaments", "New tournament", "Create the tournament", "Add players");
  await answerWithList(phone, "Anora\n=1+1");
  await phone.tap("Start round 1", /^Anora – =1\+1/, "Anora wins");
  await phone.saved();

  await phone.reload();
  await phone.tap("Tournaments", "Club tournament");
  await phone.sees("First place: Anora");
  await phone.tap("Menu");
  const { name, bytes } = await phone.download("Save for a spreadsheet (CSV)");
  assert.match(name, /^Club-tournament-[\d-]+\.csv$/);
  assert.match(bytes.toString(), /\n2,'=1\+1,0,×,0/);
});

test("a coach prints cards, and two browsers and two desktops play a round under the wall", async (t) => {
  const { port, operate } = await startServer(t);
  const laptop = { viewport: { width: 1280, height: 800 }, deviceScaleFactor: 1 };
  const coach = await Phone.atHome(t, `http://localhost:${port}/`, laptop);
  const printed = new Promise((found) => coach.page.on("websocket", (socket) => {
    socket.on("framereceived", ({ payload }) => JSON.parse(payload).type === "cards" && found(JSON.parse(payload)));
  }));
  await coach.tap("Online", "Register");
  await coach.answer("Karimov");
  await coach.answer("three small words");
  await coach.control("My page").waitFor();
  operate("add-coach", "Karimov");
  await coach.tap("My classes", "New class");
  await coach.answer("Tuesdays");
  await coach.tap("Add pupils");
  await answerWithList(coach, "Anora, Bobur, Dilnoza, Zarina");
  await coach.control("Zarina").waitFor();
  assert.equal((await coach.download("Print sign-in cards")).bytes.subarray(0, 4).toString(), "%PDF");
  const { url, cards } = await printed;
  assert.equal(url, `http://127.0.0.1:${port}/`);

  const codes = cards.map((card) => card.code);
  const variables = { SHASHKA_SERVER: `localhost:${port}`, SHASHKA_CARDS: codes.slice(2).join(" ") };
  const phones = [];
  for (const code of codes.slice(0, 2)) {
    const phone = await Phone.start(t);
    await phone.open(`http://school.local:${port}/#card=${code}`);
    await phone.onScreen("class");
    assert.doesNotMatch(phone.page.url(), /card/);
    phones.push(phone);
  }
  await coach.tap("Tournaments", "New tournament", "Create the tournament");
  const desktops = startDesktop(t, "two_desktops_play_a_round_with_browsers", variables);
  await desktops.prints(/signed in: (2)/);
  await coach.tap("Anora", "Bobur", "Dilnoza", "Zarina", "Start round 1", "Watch all boards");

  await Promise.all(phones.map(async (phone) => {
    await phone.onScreen("game");
    await phone.play("c3-d4");
    await phone.control("e5, black man").waitFor();
    await phone.play("d4xf6");
    await phone.sees("You win!");
  }));
  assert.deepEqual(await desktops.ended, [0, null]);
  for (const board of [/^Anora – Zarina.*2 : 0/, /^Bobur – Dilnoza.*2 : 0/]) await coach.control(board).waitFor();
  await phones[0].tap("Back to the tournament", "Table");
  await phones[0].control(/^Anora, 1, 2$/).waitFor();
});
