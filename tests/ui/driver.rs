//! Sends input to the app's window, and reads what it shows.

use crate::saves::Saves;
use chrono::{Local, NaiveDate, TimeZone};
use i_slint_backend_testing::{
    AccessibleRole, ElementHandle, ElementQuery, TestingBackend, TestingBackendOptions,
    mock_elapsed_time,
};
use serde_json::{Value, json};
use shashka_app::{App, Services, System};
use shashka_core::app::Action;
use shashka_core::controllers::transfer::TransferAction;
use shashka_core::play::Record;
use shashka_core::ports::files::{FileRequest, Picked, Picture, Purpose};
use shashka_core::ports::speech::Speech;
use shashka_core::ports::storage::Loaded;
use shashka_core::ports::{PasteAs, Reply, Sound};
use shashka_core::time::Time;
use shashka_rules::{Color, Position, Variant};
use shashka_synth::Cue;
use slint::platform::{PointerEventButton, WindowEvent};
use slint::{ComponentHandle, LogicalPosition, Rgba8Pixel, SharedPixelBuffer, SharedString};
use std::cell::{Cell, RefCell};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

thread_local! {
    /// Like a system's clipboard, it outlasts a restart of the app.
    static COPIED: RefCell<Option<String>> = const { RefCell::new(None) };
}

struct TestSystem {
    /// What the next file dialog answers, and what the last one was asked.
    dialog: Mutex<(Picked, Option<FileRequest>)>,
    /// The codes on the sign-in cards that were last printed.
    codes: Mutex<Vec<String>>,
    voices: Mutex<Vec<String>>,
    speech: Mutex<Vec<Speech>>,
}

impl System for TestSystem {
    fn pick_files(&self, purpose: &Purpose, request: &FileRequest) -> Option<Picked> {
        if let Purpose::SavePicture(picture) = purpose
            && let Picture::Cards(sheet) = &**picture
        {
            *self.codes.lock().unwrap() = sheet.cards.iter().map(|it| it.code.clone()).collect();
        }
        let answered = (Picked::Files(Vec::new()), Some(request.clone()));
        Some(std::mem::replace(&mut *self.dialog.lock().unwrap(), answered).0)
    }

    fn copy(&self, text: &str) -> bool {
        COPIED.set(Some(text.into()));
        true
    }

    fn paste(&self, purpose: PasteAs) -> Option<Reply> {
        Some(Reply::Pasted(purpose, COPIED.with_borrow(Clone::clone)))
    }

    fn speech(&self, speech: Speech, list: Box<dyn FnOnce(Vec<String>) + Send>) {
        if speech == Speech::ListVoices {
            list(self.voices.lock().unwrap().clone());
        }
        self.speech.lock().unwrap().push(speech);
    }
}

pub struct Driver {
    pub app: App,
    pub saves: Saves,
    sounds: Rc<RefCell<Vec<Sound>>>,
    pub today: Rc<Cell<i32>>,
    system: Arc<TestSystem>,
}

pub fn centre(element: &ElementHandle) -> LogicalPosition {
    let (origin, size) = (element.absolute_position(), element.size());
    LogicalPosition::new(origin.x + size.width / 2.0, origin.y + size.height / 2.0)
}

pub fn is_control(element: &ElementHandle) -> bool {
    use AccessibleRole::{Button, RadioButton, Switch};
    matches!(element.accessible_role(), Some(Button | RadioButton | Switch))
}

impl Driver {
    pub fn start(saves: Saves) -> Self {
        Self::start_in(saves, "en-GB")
    }

    pub fn start_in(saves: Saves, locale: &str) -> Self {
        // Each test's thread has a backend of its own. A restart finds it already set.
        let _ =
            slint::platform::set_platform(Box::new(TestingBackend::new(TestingBackendOptions {
                mock_time: true,
                threading: false,
                renderer_name: Some("software".into()),
            })));
        let (sounds, today) = (Rc::<RefCell<Vec<Sound>>>::default(), Rc::new(Cell::new(740_000)));
        let (heard, calendar) = (sounds.clone(), today.clone());
        let system = Arc::new(TestSystem {
            dialog: Mutex::new((Picked::Files(Vec::new()), None)),
            codes: Mutex::default(),
            voices: Mutex::new(["en-GB", "ru-RU", "uz"].map(String::from).into()),
            speech: Mutex::default(),
        });
        let app = App::start(Services {
            data_folder: Some(saves.path("")),
            disk: saves.disk.clone(),
            sound: Box::new(move |sound| heard.borrow_mut().push(sound)),
            locales: vec![locale.into()],
            clock: Rc::new(move || {
                let day = NaiveDate::from_num_days_from_ce_opt(calendar.get()).unwrap();
                let noon = Local.from_local_datetime(&day.and_hms_opt(12, 0, 0).unwrap()).unwrap();
                let monotonic = Duration::from_millis(i_slint_core::animations::current_tick().0);
                Time { monotonic, local: noon.into() }
            }),
            seed: Some(1),
            system: system.clone(),
        });
        let driver = Self { app: app.unwrap(), saves, sounds, today, system };
        driver.app.window().show().unwrap();
        driver.resize(412, 915);
        driver.settle();
        driver
    }

    /// Starts on the Game screen, in a saved game with these fields.
    pub fn in_game(fields: Value) -> Self {
        let driver = Self::start(Saves::empty().with_game(fields));
        driver.tap("Continue");
        driver
    }

    pub fn close(self) -> Saves {
        self.app.window().hide().unwrap();
        self.saves.clone()
    }

    pub fn restart(self) -> Self {
        Self::start(self.close())
    }

    pub fn resize(&self, width: u32, height: u32) {
        let size = slint::PhysicalSize::new(width, height);
        self.app.zoom_for(size, 1.0);
        let window = self.app.window().window();
        window.set_size(size);
        // The testing backend takes no account of the scale.
        self.send(WindowEvent::Resized { size: size.to_logical(window.scale_factor()) });
        self.wait(1);
    }

    pub fn wait(&self, milliseconds: u64) {
        mock_elapsed_time(Duration::from_millis(milliseconds));
        self.app.read_messages();
    }

    /// Waits until the engine, the animations and the disk are all done.
    pub fn settle(&self) {
        let began = Instant::now();
        while self.is_thinking() || self.is_animating() {
            assert!(began.elapsed() < Duration::from_secs(120), "the app never came to rest");
            if !self.is_animating() {
                std::thread::sleep(Duration::from_millis(1));
            }
            self.wait(200);
        }
        // What the disk reports may lead to another question for it.
        for pause in [1, 499] {
            self.app.flush();
            self.wait(pause);
        }
        if self.is_thinking() || self.is_animating() {
            self.settle();
        }
    }

    pub fn is_thinking(&self) -> bool {
        self.app.read(|core| core.is_thinking())
    }

    pub fn is_animating(&self) -> bool {
        self.app.read(|core| core.is_animating())
    }

    pub fn resume(&self) {
        self.app.act(Action::Resume { to_game: false });
    }

    /// Drops a file on the window.
    pub fn import(&self, file: impl Into<PathBuf>) {
        self.app.act(Action::Transfer(TransferAction::ImportFiles(vec![file.into()])));
    }

    pub fn will_pick(&self, path: impl Into<PathBuf>) {
        self.will_answer(Picked::Files(vec![path.into()]));
    }

    pub fn will_answer(&self, picked: Picked) {
        self.system.dialog.lock().unwrap().0 = picked;
    }

    pub fn suggested_name(&self) -> String {
        self.system.dialog.lock().unwrap().1.clone().unwrap().save_as.unwrap()
    }

    pub fn printed_codes(&self) -> Vec<String> {
        self.system.codes.lock().unwrap().clone()
    }

    pub fn clipboard(&self) -> String {
        COPIED.with_borrow(Clone::clone).unwrap()
    }

    pub fn set_clipboard(&self, text: &str) {
        self.system.copy(text);
    }

    /// Into the prompt that is open, in place of what it holds.
    pub fn answer(&self, text: &str) {
        self.by_id("name").set_accessible_value(text);
        self.tap("Done");
    }

    pub fn send(&self, event: WindowEvent) {
        self.app.window().window().dispatch_event(event);
    }

    /// Presses at the first point, moves through the rest and lets go at the last.
    pub fn stroke(&self, points: &[LogicalPosition]) {
        let button = PointerEventButton::Left;
        self.send(WindowEvent::PointerMoved { position: points[0] });
        self.send(WindowEvent::PointerPressed { position: points[0], button });
        for &position in &points[1..] {
            self.send(WindowEvent::PointerMoved { position });
        }
        self.send(WindowEvent::PointerReleased { position: points[points.len() - 1], button });
        self.send(WindowEvent::PointerExited);
        self.wait(1);
    }

    pub fn key(&self, key: impl Into<SharedString>) {
        let text = key.into();
        self.send(WindowEvent::KeyPressed { text: text.clone() });
        self.send(WindowEvent::KeyReleased { text });
        self.wait(1);
    }

    pub fn type_text(&self, text: &str) {
        text.chars().for_each(|letter| self.key(letter));
    }

    pub fn all(&self, test: impl Fn(&ElementHandle) -> bool + 'static) -> Vec<ElementHandle> {
        ElementQuery::from_root(self.app.window()).match_predicate(test).find_all()
    }

    /// The topmost control of that name, scrolled into view.
    pub fn control(&self, label: &str) -> ElementHandle {
        let window = self.app.window().window();
        let size = window.size().to_logical(window.scale_factor());
        for turn in 0..200 {
            let mut named = ElementHandle::find_by_accessible_label(self.app.window(), label);
            let found = named.by_ref().filter(is_control).last();
            if let Some(found) = found.filter(|found| (0.0..size.height).contains(&centre(found).y))
            {
                return found;
            }
            let position = LogicalPosition::new(size.width * 0.4, size.height * 0.6);
            let delta_y = if turn < 100 { -90.0 } else { 90.0 };
            self.send(WindowEvent::PointerScrolled { position, delta_x: 0.0, delta_y });
            self.wait(1000);
        }
        panic!("no control is called {label:?} among {:?}", self.texts());
    }

    pub fn tap(&self, label: &str) {
        self.stroke(&[centre(&self.control(label))]);
        self.settle();
    }

    pub fn taps(&self, labels: &[&str]) {
        labels.iter().for_each(|label| self.tap(label));
    }

    pub fn by_id(&self, id: &str) -> ElementHandle {
        self.find(id).unwrap_or_else(|| panic!("there is no {id:?} among {:?}", self.texts()))
    }

    pub fn find(&self, id: &str) -> Option<ElementHandle> {
        let wanted = id.to_owned();
        let query = ElementQuery::from_root(self.app.window());
        let query = query
            .match_predicate(move |element| element.accessible_id().is_some_and(|id| id == wanted));
        query.find_first()
    }

    /// What a screen reader says of a square, or of `status`, `result`, `reason` or `announcer`.
    pub fn read(&self, id: &str) -> String {
        self.by_id(id).accessible_label().unwrap().into()
    }

    /// Taps squares, written as a move is, and does not wait for what follows.
    pub fn touch(&self, squares: &str) {
        for square in squares.split([' ', '-', 'x', ':']) {
            self.stroke(&[centre(&self.by_id(square))]);
        }
    }

    /// Taps each move out, and waits for any reply.
    pub fn play(&self, moves: &str) {
        for played in moves.split(' ') {
            self.touch(played);
            self.settle();
        }
    }

    /// Taps where the teacher's hand points, for as long as it does. False if it pointed nowhere.
    pub fn follow_hand(&self) -> bool {
        let pointed = std::iter::from_fn(|| self.find("hand")).take(200);
        let taps = pointed.map(|hand| {
            self.stroke(&[centre(&hand)]);
            self.settle();
        });
        taps.count() > 0
    }

    /// Moves the clock on in small steps, so that something brief is not missed.
    pub fn wait_until(&self, seen: impl Fn(&Self) -> bool) {
        let began = Instant::now();
        while !seen(self) {
            assert!(began.elapsed() < Duration::from_secs(60), "in vain: {:?}", self.texts());
            self.wait(50);
        }
    }

    /// One part of what is on the disk, as JSON.
    pub fn stored(&self, part: &str) -> Value {
        let Loaded { settings, guest_progress, players, access, .. } = self.on_disk();
        let mut all = json!({"settings": settings, "progress": guest_progress, "players": players, "online": access});
        all.get_mut(part).unwrap().take()
    }

    pub fn stored_game(&self) -> Option<Record> {
        self.on_disk().open_games.pop()
    }

    fn on_disk(&self) -> Loaded {
        self.app.flush();
        shashka_store::inspect(&self.saves.path("")).unwrap()
    }

    pub fn texts(&self) -> Vec<String> {
        let labelled =
            self.all(|element| element.accessible_label().is_some_and(|label| !label.is_empty()));
        labelled.iter().map(|element| element.accessible_label().unwrap().into()).collect()
    }

    pub fn shows(&self, text: &str) -> bool {
        self.texts().iter().any(|shown| shown == text)
    }

    pub fn says(&self, part: &str) -> bool {
        self.texts().iter().any(|shown| shown.contains(part))
    }

    /// The board as its squares' English labels describe it.
    pub fn position(&self, variant: Variant, turn: Color) -> Position {
        let texts = self.texts();
        let list = |color: &str| {
            let items = texts.iter().filter_map(|text| {
                let (square, piece) = text.split_once(&format!(", {color} "))?;
                Some(format!("{}{square}", if piece.starts_with("king") { "K" } else { "" }))
            });
            items.collect::<Vec<_>>().join(",")
        };
        let turn = if turn == Color::White { "W" } else { "B" };
        Position::from_fen(variant, &format!("{turn}:W{}:B{}", list("white"), list("black")))
            .unwrap()
    }

    pub fn take_sounds(&self) -> Vec<Sound> {
        self.sounds.take()
    }

    pub fn take_cues(&self) -> Vec<Cue> {
        let cue = |sound| if let Sound::Effect { cue, .. } = sound { Some(cue) } else { None };
        self.take_sounds().into_iter().filter_map(cue).collect()
    }

    /// Returns every request since the last call, with those for the list of voices.
    pub fn take_speech(&self) -> Vec<Speech> {
        std::mem::take(&mut *self.system.speech.lock().unwrap())
    }

    /// The app learns of them when it next asks.
    pub fn set_voices(&self, languages: &[&str]) {
        *self.system.voices.lock().unwrap() = languages.iter().map(|&tag| tag.into()).collect();
    }

    pub fn snapshot(&self) -> SharedPixelBuffer<Rgba8Pixel> {
        self.app.window().window().take_snapshot().unwrap()
    }

    /// The colour at a fraction of the way across and down a square.
    pub fn color_in(&self, square: &str, across: f32, down: f32) -> [u8; 3] {
        let (image, cell) = (self.snapshot(), self.by_id(square));
        let (origin, size) = (cell.absolute_position(), cell.size());
        let (x, y) = (origin.x + size.width * across, origin.y + size.height * down);
        let pixel = image.as_slice()[y as usize * image.width() as usize + x as usize];
        [pixel.r, pixel.g, pixel.b]
    }
}
