//! The browser's entry point: what the JavaScript in `web/page` calls. See `docs/web.md`.

mod backend;
mod input;
mod replies;
mod state;

use super::mirror::Mirror;
use crate::app::App;
use crate::ports::{Host, Services, Waiting};
use backend::{Canvas, Display};
use serde::Deserialize;
use shashka_core::app::{Action, Launch};
use shashka_core::online::{Address, WebPage};
use shashka_core::ports::wire;
use slint::ComponentHandle;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn log_error(text: &str);
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Options {
    already_open: bool,
    /// Whether the page was reloaded with a game in view.
    to_game: bool,
    locales: Vec<String>,
    entropy: [u8; 16],
    seed: Option<String>,
    /// The address of the page's folder, if a Shashka server serves it.
    server: Option<String>,
    is_exposed: bool,
    /// The code of the sign-in card whose QR code opened the page.
    card: Option<String>,
}

/// Its methods take `&self`, since an event can reach the page while one of them runs.
#[wasm_bindgen]
pub struct WebApp {
    app: App,
    canvas: Rc<Canvas>,
    waiting: Rc<Waiting>,
    mirror: Mirror,
}

#[wasm_bindgen]
impl WebApp {
    /// `loaded` comes from the storage worker, and `options` is JSON.
    #[wasm_bindgen(constructor)]
    pub fn new(
        host: Host,
        display: Display,
        loaded: &[u8],
        options: &str,
    ) -> Result<Self, JsError> {
        std::panic::set_hook(Box::new(|panic| log_error(&panic.to_string())));
        let options: Options = serde_json::from_str(options)?;
        let launch = Launch {
            loaded: wire::decode(loaded)?,
            already_open: options.already_open,
            locales: options.locales,
            entropy: options.entropy,
            seed: options.seed.and_then(|seed| seed.parse().ok()),
            page: WebPage {
                server: options.server.as_deref().and_then(Address::of_page),
                is_exposed: options.is_exposed,
                card: options.card,
            },
        };
        let (canvas, waiting) = (backend::install(display)?, Rc::<Waiting>::default());
        let app = App::start(Services {
            host,
            waiting: waiting.clone(),
            launch,
            data_folder: None,
            clock: super::clock(),
        })?;
        if options.to_game && !options.already_open {
            app.act(Action::Resume { to_game: true });
            if app.read(|core| core.online().access.is_playing(core.roster().players.current)) {
                app.act(Action::ReturnOnline);
            }
        }
        app.window().show()?;
        Ok(Self { app, canvas, waiting, mirror: Mirror::default() })
    }

    /// The size is in device pixels. The insets are in CSS pixels, clockwise from the top. Returns
    /// how much larger than CSS pixels the mirror's are.
    pub fn resize(&self, width: u32, height: u32, scale: f32, insets: &[f32]) -> f32 {
        self.canvas.resize(width, height, scale, insets.try_into().unwrap_or_default());
        self.canvas.zoom.get()
    }

    /// Handles what is queued or due. Returns the milliseconds until it must be called again.
    pub fn update(&self) -> Option<f64> {
        backend::update()
    }

    /// Returns whether another frame should follow.
    pub fn draw(&self) -> bool {
        self.canvas.draw()
    }

    #[wasm_bindgen(js_name = needsDrawing)]
    pub fn needs_drawing(&self) -> bool {
        self.canvas.needs_drawing()
    }

    #[wasm_bindgen(js_name = setDark)]
    pub fn set_dark(&self, is_dark: bool) {
        self.canvas.set_dark(is_dark);
    }

    #[wasm_bindgen(js_name = setVisible)]
    pub fn set_visible(&self, is_visible: bool) {
        self.app.act(if is_visible { Action::Resume { to_game: false } } else { Action::Pause });
    }

    #[wasm_bindgen(js_name = setLocales)]
    pub fn set_locales(&self, locales: Vec<String>) {
        self.app.act(Action::SetLocales(locales));
    }

    #[wasm_bindgen(js_name = setEvictable)]
    pub fn set_evictable(&self, may_be: bool) {
        self.app.act(Action::SetEvictable(may_be));
    }

    /// Returns the window's controls as JSON, for `web/page/mirror.js`.
    pub fn mirror(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.mirror.read(self.app.window()))?)
    }

    pub fn activate(&self, key: &str) {
        self.mirror.activate(key);
    }

    #[wasm_bindgen(js_name = scrollTo)]
    pub fn scroll_to(&self, key: &str, left: f32, top: f32) {
        self.mirror.scroll_to(key, left, top);
    }

    pub fn back(&self) {
        self.app.act(Action::Back);
    }

    #[wasm_bindgen(js_name = editPrompt)]
    pub fn edit_prompt(&self, text: String) {
        self.app.act(Action::EditPrompt(text));
    }

    #[wasm_bindgen(js_name = answerPrompt)]
    pub fn answer_prompt(&self, text: String) {
        self.app.act(Action::Answer(text));
    }
}
