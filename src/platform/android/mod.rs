//! The one Android entry point, on either of two backends. See `docs/android.md`.

#[cfg(not(feature = "android-sdk"))]
mod bare;
mod clipboard;

use super::sound::Speaker;
use crate::app::App;
use crate::ports::Services;
use android_activity::{AndroidApp, MainEvent, PollEvent};
use shashka_core::app::Action;
use shashka_core::controllers::game::GameController;
use shashka_core::navigation::Screen;
use shashka_core::ports::files::FileRequest;
use shashka_store::RealDisk;
use slint::{ComponentHandle, PlatformError};
use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};
use std::sync::Arc;

/// What Android keeps for us when it kills the process with a game in view.
const GAME_IN_VIEW: &[u8] = b"game";
const ONLINE_GAME: &[u8] = b"online";

/// Android may call this again in the same process, on a new thread: keep no state in statics.
#[allow(unsafe_code, reason = "android-activity finds this function by its name")]
#[unsafe(no_mangle)]
fn android_main(android: AndroidApp) {
    // Standard error goes to logcat, under the tag RustStdoutStderr.
    if let Err(error) = run(android) {
        eprintln!("shashka: {error}");
    }
}

fn run(android: AndroidApp) -> Result<(), PlatformError> {
    let speaker = Speaker::start();
    // The backend needs its listener before there is a window to make the app with.
    let running = Rc::new(RefCell::new(Weak::new()));
    let listener = {
        let (running, android, speaker) = (running.clone(), android.clone(), speaker.clone());
        move |event: &PollEvent| {
            let app = running.borrow().upgrade();
            if let (PollEvent::Main(event), Some(app)) = (event, app) {
                follow_lifecycle(event, &app, &android, &speaker);
            }
        }
    };
    #[cfg(feature = "android-sdk")]
    let set = slint::android::init_with_event_listener(android.clone(), listener);
    #[cfg(not(feature = "android-sdk"))]
    let set = bare::init(android.clone(), listener);
    set.map_err(PlatformError::SetPlatformError)?;

    let app = Rc::new(App::start(Services {
        data_folder: android.internal_data_path(),
        disk: Arc::new(RealDisk),
        sound: Box::new(move |sound| speaker.play(sound)),
        locales: locales(&android),
        clock: super::clock(),
        seed: None,
        on_screen_keyboard: cfg!(not(feature = "android-sdk")),
        clipboard: cfg!(feature = "android-sdk").then(|| Box::new(clipboard::SlintClipboard) as _),
        pick_files: android.external_data_path().map(|own| {
            Arc::new(move |request: &FileRequest| {
                super::folder::pick(&shared_folder(&own), request)
            }) as _
        }),
    })?);
    running.replace(Rc::downgrade(&app));
    app.window().run()
}

/// The system's file dialog answers only to Java, but two folders need no permission. A file manager
/// can reach `Android/media/PACKAGE`; `Android/data/PACKAGE/files` takes a computer and a cable.
fn shared_folder(own: &Path) -> PathBuf {
    let package = own.parent();
    let media =
        package.and_then(|it| Some(it.parent()?.with_file_name("media").join(it.file_name()?)));
    media.filter(|media| std::fs::create_dir_all(media).is_ok()).unwrap_or_else(|| own.into())
}

fn follow_lifecycle(event: &MainEvent, app: &App, android: &AndroidApp, speaker: &Speaker) {
    match event {
        MainEvent::Pause => {
            speaker.hush();
            app.pause();
        }
        MainEvent::SaveState { saver, .. } => saver.store(app.read(|core| match core.screen() {
            _ if core.game().is_some_and(GameController::is_live_online_game) => ONLINE_GAME,
            Screen::Game => GAME_IN_VIEW,
            _ => b"home",
        })),
        MainEvent::Resume { loader, .. } => {
            let saved = loader.load().unwrap_or_default();
            if saved == ONLINE_GAME {
                app.act(Action::ReturnOnline);
            }
            app.act(Action::Resume { to_game: saved == GAME_IN_VIEW });
        }
        MainEvent::ConfigChanged { .. } => app.act(Action::SetLocales(locales(android))),
        _ => {}
    }
}

/// The activity's own language comes first, since a player may have set one for this app alone.
fn locales(android: &AndroidApp) -> Vec<String> {
    android.config().language().into_iter().chain(sys_locale::get_locales()).collect()
}
