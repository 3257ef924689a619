import assert from "node:assert/strict";
import { test } from "node:test";
import { Phone } from "./support/phone.js";
import { serveSite } from "./support/site.js";

/** White can give one and take two with c3-d4. */
const COMBINATION = '[GameType "25"]\n[FEN "W:Wc1,d2,c3,g1,h2:Bc5,g5,d8,b8,a7"]\n\n';
const game = (white, black, moves) => `[White "${white}"]\n[Black "${black}"]\n[GameType "25"]\n\n1. ${moves}\n\n`;

async function withCollection(t, name, pdn) {
  const phone = await Phone.atHome(t, (await serveSite(t)).url);
  await phone.tap("History", "Import and export");
  await phone.upload("Import a PDN file", `${name}.pdn`, pdn);
  await phone.tap("Done");
  return phone;
}

test("a review explains a mistake, and is exported with its sign and an arrow after a reload", async (t) => {
  const moves = "c3-d4 f6-g5 g3-f4 g5-h4 d4-e5 b6-c5 e3-d4 c5:g5 0-2";
  const phone = await withCollection(t, "Cup", game("Ali", "Lev", moves));
  await phone.tap("Ali – Lev", "Mistakes", "Find the mistakes");
  await phone.settle();
  await phone.tap("Next mistake");
  await phone.sees("It allows a combination that gives 1 and takes 2.");
  await phone.tap("Menu", "Signs and arrows", "Red");
  await phone.press("c3");
  await phone.press("d4");
  await phone.saved();

  await phone.reload();
  await phone.tap("History", "My games", "Cup", "Import and export");
  const { bytes } = await phone.download("Export the games shown");
  assert.match(bytes.toString(), /d4-e5\?\?[^]*\[%review/);
  assert.match(bytes.toString(), /\[%cal\s+R2218\]/);
});

test("a collection gives a player's score, and its opening tree follows a transposition", async (t) => {
  const phone = await withCollection(t, "Cup",
    game("Karimov", "Петрова", "c3-d4 b6-a5 d4-c5 d6:b4 a3:c5 f6-g5 2-0")
    + game("Петрова", "Karimov", "c3-b4 b6-a5 b4-c5 d6:b4 a3:c5 f6-e5 1-1"));
  await phone.tap("Filter", "Player’s name");
  await phone.answer("karimov");
  await phone.tap("Show 2 games");
  await phone.sees("Score: +1 =1 −0 (75%)");

  await phone.tap("Back", "Analysis", "Openings", "c3-d4", "b6-a5", "d4-c5", "d6:b4", "a3:c5", "2 games");
  await phone.sees("2 games with this position");
});

test("an exercise is printed, and solved with its solution hidden", async (t) => {
  const phone = await withCollection(t, "Week 1", `${COMBINATION}1. c3-d4 c5:e3 2. d2:h6 *`);
  await phone.tap("Import and export");
  const { name, bytes } = await phone.download("Worksheet, 6 to a page");
  assert.deepEqual([name.slice(0, 6), bytes.subarray(0, 4).toString()], ["Week-1", "%PDF"]);

  await phone.tap("Exercise 1");
  await phone.sees("White to move. Find the best way!");
  assert.equal(await phone.text("c3-d4").count(), 0);
  await phone.play("c3-d4 d2-h6");
  await phone.sees("Solved! Well done!");
});
