//! Carries out the core's effects by calling the page's JavaScript, which answers through
//! `platform::web`.

use crate::art;
use shashka_core::app::Launch;
use shashka_core::assets;
use shashka_core::ports::files::{FileRequest, Picked, Purpose};
use shashka_core::ports::speech::Speech;
use shashka_core::ports::{Effect, PasteAs, Reply, Sound, wire};
use shashka_core::search::Command;
use shashka_core::time::Time;
use shashka_protocol::limits;
use shashka_synth::Cue;
use std::cell::{Cell, RefCell};
use std::io;
use std::path::PathBuf;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "import('../page/host.js').Host")]
    pub type Host;

    #[wasm_bindgen(method, js_name = startSearch)]
    fn start_search(this: &Host, lane: u8, request: Vec<u8>);
    #[wasm_bindgen(method, js_name = stopSearch)]
    fn stop_search(this: &Host, lane: u8);
    #[wasm_bindgen(method)]
    fn store(this: &Host, request: Vec<u8>);
    #[wasm_bindgen(method)]
    fn connect(this: &Host, id: f64, url: &str, ping_ms: f64, silence_ms: f64);
    #[wasm_bindgen(method)]
    fn send(this: &Host, text: &str);
    #[wasm_bindgen(method)]
    fn disconnect(this: &Host);
    #[wasm_bindgen(method, js_name = pickFiles)]
    fn pick_files(this: &Host, accept: &str, several: bool);
    #[wasm_bindgen(method, js_name = readPhoto)]
    fn read_photo(this: &Host);
    #[wasm_bindgen(method)]
    fn copy(this: &Host, text: &str);
    #[wasm_bindgen(method)]
    fn paste(this: &Host);
    #[wasm_bindgen(method, js_name = playEffect)]
    fn play_effect(this: &Host, recipe: &str, cue: usize);
    #[wasm_bindgen(method, js_name = playMusic)]
    fn play_music(this: &Host, recipe: Option<String>);
    #[wasm_bindgen(method, js_name = listVoices)]
    fn list_voices(this: &Host);
    #[wasm_bindgen(method)]
    fn say(this: &Host, text: &str, language: &str, pitch: i8);
    #[wasm_bindgen(method, js_name = stopSpeech)]
    fn stop_speech(this: &Host);
}

/// What the page's answers will be for.
#[derive(Default)]
pub struct Waiting {
    pub files: RefCell<Option<Purpose>>,
    pub text: Cell<Option<PasteAs>>,
}

pub struct Services {
    pub host: Host,
    pub waiting: Rc<Waiting>,
    pub launch: Launch,
    /// A browser has none to show.
    pub data_folder: Option<PathBuf>,
    pub clock: Rc<dyn Fn() -> Time>,
}

pub struct Ports {
    host: Host,
    waiting: Rc<Waiting>,
    deliver: Box<dyn Fn(Reply)>,
}

impl Ports {
    pub fn open(
        Services { host, waiting, launch, .. }: Services,
        deliver: impl Fn(Reply) + 'static,
    ) -> io::Result<(Self, Launch)> {
        Ok((Self { host, waiting, deliver: Box::new(deliver) }, launch))
    }

    pub fn carry_out(&mut self, effect: Effect) {
        let host = &self.host;
        match effect {
            Effect::Search(Command::Start(request)) => {
                host.start_search(request.job.lane() as u8, wire::encode(&request).unwrap_throw());
            }
            Effect::Search(Command::Stop(lane)) => host.stop_search(lane as u8),
            Effect::Storage(request) => host.store(wire::encode(&request).unwrap_throw()),
            Effect::Connect(connection) => {
                let [ping, silence] =
                    [limits::PING, limits::SILENCE].map(|it| it.as_millis() as f64);
                host.connect(connection.id as f64, &connection.address.url(), ping, silence);
            }
            Effect::Send(ask) => host.send(&serde_json::to_string(&ask).unwrap_throw()),
            Effect::Disconnect => host.disconnect(),
            Effect::PickFiles(purpose, request) => self.pick_files(purpose, request),
            Effect::ReadPhoto(_) => host.read_photo(),
            Effect::Paint(picture, path) => {
                (self.deliver)(Reply::Painted(art::file(&picture), path))
            }
            Effect::Copy(text) => host.copy(&text),
            Effect::Paste(purpose) => {
                self.waiting.text.set(Some(purpose));
                host.paste();
            }
            Effect::Sound(sound) => self.play(sound),
            Effect::Speech(Speech::ListVoices) => host.list_voices(),
            Effect::Speech(Speech::Say(it)) => host.say(&it.text, &it.language, it.pitch),
            Effect::Speech(Speech::Stop) => host.stop_speech(),
            // A page cannot tell whether the player has turned touch feedback off.
            Effect::Vibrate => {}
        }
    }

    /// A page cannot wait, and its worker saves each change as it comes.
    pub fn flush(&self) {}

    pub fn close(&mut self) {}

    fn pick_files(&self, purpose: Purpose, request: FileRequest) {
        // A download needs no dialog.
        if let Some(name) = request.save_as {
            return (self.deliver)(Reply::Picked(purpose, Picked::Files(vec![name.into()])));
        }
        let accept = match purpose {
            Purpose::Photo => "image/*",
            Purpose::Restore => ".zip,application/zip",
            // A phone greys out every file whose ending it does not know, such as .pdn.
            _ => "",
        };
        // An old browser does not say that its dialog was cancelled.
        if let Some(earlier) = self.waiting.files.replace(Some(purpose)) {
            (self.deliver)(Reply::Picked(earlier, Picked::Files(Vec::new())));
        }
        self.host.pick_files(accept, request.several);
    }

    fn play(&self, sound: Sound) {
        let recipe = |theme: &str, name: &str| assets::text(&format!("themes/{theme}/{name}.json"));
        match sound {
            Sound::Effect { theme, cue } => {
                let place = Cue::ALL.iter().position(|&it| it == cue);
                if let Some((recipe, place)) = recipe(theme, "sounds").zip(place) {
                    self.host.play_effect(&recipe, place);
                }
            }
            Sound::Music { theme } => self.host.play_music(recipe(theme, "music")),
            Sound::NoMusic => self.host.play_music(None),
        }
    }
}
