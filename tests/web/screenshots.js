// Writes the screens as a phone, a tablet and a desktop show them: node tests/web/screenshots.js FOLDER
// DEVICES and LOCALES narrow it down. scripts/test-web builds all that it needs.

import { mkdir, readFile } from "node:fs/promises";
import { Phone } from "./support/phone.js";
import { startServer } from "./support/programs.js";
import { ROOT } from "./support/site.js";

const DEVICES = {
  phone: { viewport: { width: 360, height: 640 } },
  turned: { viewport: { width: 915, height: 412 } },
  tablet: { viewport: { width: 800, height: 1280 }, deviceScaleFactor: 1.5 },
  desktop: { viewport: { width: 1280, height: 800 }, deviceScaleFactor: 1, isMobile: false },
};
const GAME = '[White "Anora"]\n[Black "Борис"]\n[GameType "25"]\n1. c3-d4 f6-e5 2. d4:f6 g7:e5 3. e3-d4 2-0';

/** Returns a function that puts the markup's English into the language. */
async function translator(locale) {
  const read = (name) => readFile(`${ROOT}/assets/translations/${locale}/LC_MESSAGES/${name}.po`, "utf8");
  const files = locale === "en" ? [] : await Promise.all(["content", "shashka-ui"].map(read));
  const catalogue = files.join("").replaceAll('"\n"', "").replaceAll(/msgctxt "animal\..*"/g, "");
  const entries = catalogue.matchAll(/(?<!msgctxt .*)\nmsgid "(.*)"\nmsgstr "(.*)"/g);
  const words = new Map([...entries].map((entry) => entry.slice(1)));
  return (english) => words.get(english) ?? english;
}

async function startFriend(run, port) {
  const friend = await Phone.atHome(run, `http://localhost:${port}/`);
  await friend.tap("Online", "Register");
  await friend.answer("Борис");
  await friend.answer("three small words");
  return friend;
}

async function tour(phone, friend, port, say, shoot) {
  const tap = (...names) => phone.tap(...names.map(say));
  const visit = async (name, ...taps) => {
    await tap(...taps);
    await shoot(name);
  };
  const home = async () => {
    await phone.page.evaluate(() => history.go(-history.state.depth));
    await phone.onScreen("home");
  };
  await phone.open(`http://localhost:${port}/?seed=1`);
  await shoot("welcome");
  await visit("new-learner", "I’m new to draughts", "Fox");
  await visit("lesson", "Start");
  await visit("learn", "Back");
  await visit("parents", "For parents");
  await visit("home", "Back", "Back");
  await visit("puzzles", "Puzzles");
  await visit("puzzle", "Solve puzzles");
  await home();
  await visit("journey", "Looking-Glass");
  await visit("rules-index", "Back", "Rules");
  await phone.touch(phone.page.getByRole("radio").first());
  await shoot("rules");
  await visit("settings", "Back", "Back", "Settings");
  await visit("about", "About");
  await home();
  await visit("players", "Players");
  await tap("Add a player");
  await phone.page.keyboard.insertText("Gʻayrat");
  await visit("prompt");
  await visit("picture", "Done");
  await phone.page.goBack();
  await phone.tap(/^(?!Gʻayrat(,|$)).*Gʻayrat/);
  await shoot("profile");
  await home();
  await tap("History", "Import and export");
  await phone.upload(say("Import a PDN file"), "club.pdn", GAME);
  await shoot("imported");
  await visit("history", "Done");
  await phone.tap(/Anora/);
  await shoot("study");
  await tap("Menu", "Note on the game");
  await phone.page.keyboard.insertText("Первая строка\nIkkinchi qator, which is long enough to wrap on a small phone.");
  await shoot("note");
  await visit("editor", "Done", "Menu", "Set up a position");
  await home();

  // The guest has the ordinary Home, where the learner has one that leads with lessons.
  await tap("Players", "Guest");
  await visit("new-game", "Play the computer");
  await visit("variants", "All variants");
  await tap("Back", "Start");
  await phone.play("c3-d4");
  await shoot("game");
  await visit("result", "Menu", "Resign", "Resign");
  for (let game = 0; game < 4; game++) await tap("Rematch", "Menu", "Resign", "Resign");
  await visit("backup-offer", "Home");

  await visit("online", "Not now", "Online");
  await tap("Register");
  await phone.answer("Anora");
  await phone.page.keyboard.insertText("three small words");
  await shoot("password");
  await visit("lobby", "Done");
  await friend.tap("Anora", "Ask to be friends");
  await phone.tap("Борис");
  await visit("online-player", "Accept as a friend");
  await tap("Messages", "Write");
  await phone.answer("Salom! Ertaga oʻynaymizmi?");
  await shoot("chat");
  await visit("guestbook", "Back", "Back", "Guestbook");
  await visit("account", "Back", "My page");
  await visit("code", "Get a code for another device");
  const code = await phone.page.locator("[data-id=sign-in-code]").textContent();
  await phone.reload();
  phone.page = (await phone.newTab(phone.page.url())).page;
  await shoot("second-tab");

  await phone.open(`http://school.local:${port}/`);
  await visit("plain-online", "I know the rules", "Online");
  await visit("plain-code", "Sign in with a code");
  await phone.answer(code);
  await visit("plain-account", "My page");
  await home();
  await visit("plain-paste", "History", "Import and export", "Paste PDN");
  for (const state of ["loading", "unsupported", "crashed"]) {
    await phone.page.evaluate((state) => document.documentElement.dataset.state = state, state);
    await shoot(state);
  }
}

const folder = process.argv[2];
await mkdir(folder, { recursive: true });
for (const device of process.env.DEVICES?.split(",") ?? Object.keys(DEVICES)) {
  for (const locale of process.env.LOCALES?.split(",") ?? ["en", "ru", "uz", "uz-Cyrl"]) {
    const endings = [];
    const run = { after: (end) => endings.push(end) };
    const [{ port }, phone] = [await startServer(run), await Phone.start(run, { ...DEVICES[device], locale })];
    let count = 10;
    const shoot = async (name) => {
      await phone.page.waitForTimeout(700);
      await phone.page.screenshot({ path: `${folder}/${device}-${locale}-${count++}-${name}.png` });
    };
    try {
      await tour(phone, await startFriend(run, port), port, await translator(locale), shoot);
    } finally {
      for (const end of endings) await end();
    }
  }
}
