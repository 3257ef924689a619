// Loads the app, and joins it to the page.

import init, { WebApp } from "../wasm/app.js";
import { Display } from "./display.js";
import { compile, showProgress } from "./download.js";
import { prefetchEngine } from "./engine.js";
import { Field } from "./field.js";
import { followHistory, wasInGame } from "./history.js";
import { Host } from "./host.js";
import { listenForInput } from "./input.js";
import { Mirror } from "./mirror.js";
import { byId, setPageState } from "./page.js";
import { openStorage } from "./storage.js";
import { followSystem, keepScreenOn } from "./system.js";
import { claimData } from "./tabs.js";

/**
 * See `src/platform/web/state.rs`.
 * @typedef {object} State
 * @property {string} screen
 * @property {number} depth
 * @property {boolean} keepsScreenOn
 * @property {boolean} inGame
 * @property {boolean} isBusy
 * @property {string} language
 * @property {string} background
 * @property {import("./field.js").Question | null} field
 */

/** Returns the address of the page's folder if a Shashka server serves it. */
async function ownServer() {
  const answer = await fetch("server.json").then((response) => response.json()).catch(() => null);
  return answer?.server ? new URL("./", location.href).href : null;
}

/** Takes a sign-in card's code out of the address, so that no bookmark or shared link holds it. */
function takeCard() {
  const code = new URLSearchParams(location.hash.slice(1)).get("card");
  if (code) history.replaceState(history.state, "", location.pathname + location.search);
  return code;
}

async function start() {
  const ownsData = claimData();
  const [{ memory }, storage, server] = await Promise.all([
    compile("app", showProgress).then((module) => init({ module_or_path: module })),
    Promise.all([compile("store", showProgress), ownsData]).then((both) => openStorage(...both)),
    ownServer(),
  ]);
  const options = {
    alreadyOpen: !await ownsData,
    toGame: wasInGame(),
    locales: navigator.languages,
    entropy: [...crypto.getRandomValues(new Uint8Array(16))],
    seed: new URLSearchParams(location.search).get("seed"),
    server,
    isExposed: !isSecureContext,
    card: await ownsData && server ? takeCard() : null,
  };
  const [host, display] = [new Host(storage), new Display(memory)];
  const app = new WebApp(host, display, storage.loaded, JSON.stringify(options));
  const refresh = () => display.refresh();
  const field = new Field(app, refresh);
  const mirror = new Mirror(app, refresh, (place) => field.moveTo(place));
  const setDepth = followHistory(() => app.back(), refresh);

  host.connectTo(app);
  display.show(app, () => mirror.updateSoon(), () => {
    const state = /** @type {State} */ (JSON.parse(app.state()));
    setDepth(state.depth, state.inGame);
    keepScreenOn(state.keepsScreenOn);
    showState(state);
    // A phone shows its keyboard only if the field is in place and focused during the tap.
    if (field.ask(state.field)) mirror.update();
  });
  followSystem(app, refresh);
  listenForInput(app, refresh);
  display.draw();
  setPageState("running");
  mirror.update();
  performance.mark("usable");

  prefetchEngine();
  // A browser that will not keep the site can still run it.
  navigator.serviceWorker?.register("service-worker.js").catch(console.warn);
}

/** @param {State} state */
function showState({ screen, isBusy, language, background }) {
  const root = document.documentElement;
  Object.assign(byId("window").dataset, { screen, busy: isBusy });
  if (root.lang !== language) root.lang = language;
  if (root.dataset.background !== background) {
    root.style.background = root.dataset.background = background;
    document.querySelector("meta[name=theme-color]")?.setAttribute("content", background);
  }
}

/** A panic in Rust arrives as this error, and the module cannot be used after one. @param {unknown} error */
function stopIfPanic(error) {
  if (error instanceof WebAssembly.RuntimeError) setPageState("crashed");
}

// A card may be scanned into a tab that has the page open already.
addEventListener("hashchange", () => location.hash.startsWith("#card=") && location.reload());
addEventListener("error", (event) => stopIfPanic(event.error));
addEventListener("unhandledrejection", (event) => stopIfPanic(event.reason));

if (document.documentElement.dataset.state === "loading") {
  start().catch((error) => {
    console.error(error);
    const isUnsupported = error instanceof WebAssembly.CompileError;
    setPageState(isUnsupported ? "unsupported" : error.name === "NetworkError" ? "unreachable" : "crashed");
  });
}
