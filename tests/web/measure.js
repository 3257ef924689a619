// Takes the browser's figures in docs/performance.md. scripts/measure-web runs it.

import { OPENINGS, loadEngine } from "./support/engine.js";
import { Phone } from "./support/phone.js";
import { analyse } from "./support/programs.js";
import { firstDownload, serveSite } from "./support/site.js";

const LARGE_PHONE = { viewport: { width: 412, height: 839 }, deviceScaleFactor: 2.625 };
const RUNS = 5;
const SECONDS = 2;

const median = (numbers) => numbers.toSorted((one, other) => one - other)[Math.floor(numbers.length / 2)];
const spread = (numbers) => `median ${Math.round(median(numbers))}, worst ${Math.round(Math.max(...numbers))} ms`;
const usableAt = (page) => page.evaluate(() => performance.getEntriesByName("usable")[0].startTime);

/** Records the page's long tasks, and how long each frame's work takes. */
function watch() {
  Object.assign(window, { longTasks: [], frameTimes: [] });
  new PerformanceObserver((list) => window.longTasks.push(...list.getEntries().map((it) => it.duration)))
    .observe({ type: "longtask" });
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (draw) => request(() => {
    const began = performance.now();
    draw();
    window.frameTimes.push(performance.now() - began);
  });
}

async function download(phone, site) {
  await phone.open(site.url);
  for (const ending of [".gz", ".br"]) {
    const sizes = await firstDownload(site, ending);
    const bytes = sizes.reduce((sum, size) => sum + size);
    console.log(`before the first screen, ${ending}: ${(bytes / 1e6).toFixed(2)} MB in ${sizes.length} files`);
  }
}

async function secondVisit(phone, site) {
  await phone.tap("I know the rules");
  await phone.page.waitForFunction(() => navigator.serviceWorker.controller);
  await phone.saved();
  for (const rate of [4, 1]) {
    const times = [];
    for (let run = 0; run < RUNS; run++) {
      await phone.context.close();
      await phone.launch();
      await (await phone.devtools()).send("Emulation.setCPUThrottlingRate", { rate });
      await phone.open(site.url);
      times.push(await usableAt(phone.page));
    }
    console.log(`second visit, CPU slowed ${rate} times: ${spread(times)}`);
  }
}

async function frames(phone) {
  const take = (list) => phone.page.evaluate(`${list}.splice(0)`);
  await phone.page.addInitScript(watch);
  await phone.reload();
  await phone.tap("Settings");
  await phone.settle();
  await phone.page.mouse.move(100, 300);
  await take("frameTimes");
  for (let step = 0; step < 15; step++) {
    await phone.page.mouse.wheel(0, 30);
    await phone.page.waitForTimeout(100);
  }
  console.log(`a frame of scrolling: ${spread(await take("frameTimes"))}`);

  await phone.tap("Back", "Play the computer", ...Array(11).fill("Harder"), "Start");
  await phone.settle();
  await Promise.all([take("longTasks"), take("frameTimes")]);
  for (let move = 0; move < 8; move++) {
    const pieces = async (color) => (await phone.squares(`${color} man`)).join();
    const [white, black] = [await pieces("white"), await pieces("black")];
    await phone.play(analyse({ fen: `W:W${white}:B${black}`, level: 11, seed: 1 }, "release").move);
  }
  const [tasks, times] = [await take("longTasks"), await take("frameTimes")];
  console.log(`8 moves against level 12: ${tasks.length} tasks over 50 ms (${tasks}); a frame: ${spread(times)}`);
}

async function engineSpeed() {
  for (const name of ["engine-simd", "engine"]) {
    const engine = await loadEngine(name);
    for (const [variant, fen] of Object.entries(OPENINGS)) {
      const pairs = Array.from({ length: RUNS }, () => [
        engine.nodesIn(variant, fen, SECONDS * 1000), analyse({ variant, fen, time: SECONDS }, "release").nodes,
      ]);
      const [web, native] = [0, 1].map((side) => median(pairs.map((pair) => pair[side])) / SECONDS / 1e6);
      const share = Math.round(100 * web / native);
      console.log(`${name}, ${variant}: ${web.toFixed(2)} against ${native.toFixed(2)} M nodes/s, ${share}%`);
    }
  }
}

const endings = [];
const run = { after: (end) => endings.push(end) };
const [site, phone] = [await serveSite(run), await Phone.start(run, LARGE_PHONE)];
try {
  await download(phone, site);
  await secondVisit(phone, site);
  await frames(phone);
} finally {
  for (const end of endings) await end();
}
await engineSpeed();
