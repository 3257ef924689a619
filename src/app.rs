//! Joins the core to the window and the ports. Every platform, and every UI test, begins here.

use crate::dispatcher::{Dispatcher, Message, Outbox};
use crate::ports::{Ports, Services};
use crate::screens::Screens;
use crate::zoom::zoom;
use shashka_core::app::{Action, App as Core};
use shashka_core::ports::Reply;
use shashka_core::settings::WindowSize;
use shashka_core::time::Time;
use shashka_ui::AppWindow;
use slint::platform::WindowEvent;
use slint::{ComponentHandle, PlatformError, Timer, TimerMode};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver};

const WINDOW_SIDE: std::ops::RangeInclusive<u16> = 320..=8192;

pub struct App {
    window: AppWindow,
    dispatcher: Dispatcher,
    runner: Rc<RefCell<Runner>>,
    zoom: Cell<f32>,
}

/// Feeds the core its messages, carries out its effects, and draws its state.
struct Runner {
    dispatcher: Dispatcher,
    inbox: Receiver<Message>,
    ports: Ports,
    screens: Screens,
    clock: Rc<dyn Fn() -> Time>,
    timer: Timer,
}

impl App {
    pub fn start(services: Services) -> Result<Self, PlatformError> {
        let window = AppWindow::new()?;
        let (queue, inbox) = mpsc::channel();
        let outbox = Outbox::new(queue, &window);
        let (folder, clock, replies) =
            (services.data_folder.clone(), services.clock.clone(), outbox.clone());
        let (ports, launch) =
            Ports::open(services, move |reply| replies.post(Message::Reply(reply)))
                .map_err(|error| PlatformError::OtherError(error.into()))?;

        let dispatcher = Dispatcher { core: Rc::new(Core::new(launch, clock()).into()), outbox };
        let runner = Rc::new(RefCell::new(Runner {
            screens: Screens::connect(&window, &dispatcher, folder.as_deref()),
            dispatcher: dispatcher.clone(),
            inbox,
            ports,
            clock,
            timer: Timer::default(),
        }));
        let (weak_runner, weak_window) = (Rc::downgrade(&runner), window.as_weak());
        window.on_wake(move || {
            if let Some((runner, window)) = weak_runner.upgrade().zip(weak_window.upgrade()) {
                runner.borrow_mut().run(&window);
            }
        });
        dispatcher.send(Action::Tick);
        Ok(Self { window, dispatcher, runner, zoom: Cell::new(1.0) })
    }

    pub fn window(&self) -> &AppWindow {
        &self.window
    }

    pub fn act(&self, action: Action) {
        self.dispatcher.send(action);
    }

    /// Returns a way to act from any thread.
    pub fn poster(&self) -> impl Fn(Action) + Send + use<> {
        let outbox = self.dispatcher.outbox.clone();
        move |action| outbox.post(Message::Action(action))
    }

    pub fn receive(&self, reply: Reply) {
        self.dispatcher.outbox.post(Message::Reply(reply));
    }

    pub fn read<T>(&self, look: impl FnOnce(&Core) -> T) -> T {
        self.dispatcher.read(look)
    }

    /// Takes in what the other threads have sent. The event loop does this when they wake it.
    pub fn read_messages(&self) {
        self.window.invoke_wake();
    }

    /// Waits until all that is queued for the disk has been written or has failed.
    pub fn flush(&self) {
        self.runner.borrow().ports.flush();
    }

    /// The app has left the foreground, and may be killed without further notice.
    pub fn pause(&self) {
        self.act(Action::Pause);
        self.flush();
    }

    pub fn restore_window_size(&self) {
        let Some(size) = self.read(|core| core.settings().window) else { return };
        let side = |pixels: u16| f32::from(pixels.clamp(*WINDOW_SIDE.start(), *WINDOW_SIDE.end()));
        self.window.window().set_size(slint::LogicalSize::new(side(size.width), side(size.height)));
        self.window.window().set_maximized(size.maximized);
    }

    /// Scales the window to suit the size that it is about to have.
    pub fn zoom_for(&self, size: slint::PhysicalSize, systems_scale: f32) {
        self.zoom.set(zoom(size.to_logical(systems_scale)));
        let (window, scale_factor) = (self.window.window(), systems_scale * self.zoom.get());
        if scale_factor != window.scale_factor() {
            window.dispatch_event(WindowEvent::ScaleFactorChanged { scale_factor });
            window.dispatch_event(WindowEvent::Resized { size: size.to_logical(scale_factor) });
        }
    }

    pub fn remember_window_size(&self) {
        let window = self.window.window();
        let size = window.size().to_logical(window.scale_factor() / self.zoom.get());
        let (width, height) = (size.width.round() as u16, size.height.round() as u16);
        // A minimised window may report no size at all.
        if WINDOW_SIDE.contains(&width) {
            let maximized = window.is_maximized();
            self.act(Action::ResizeWindow(WindowSize { width, height, maximized }));
        }
    }
}

impl Drop for App {
    fn drop(&mut self) {
        self.act(Action::Pause);
        self.runner.borrow_mut().ports.close();
    }
}

impl Runner {
    /// Slint does not call `wake` while it is running, so messages that come meanwhile are taken here.
    fn run(&mut self, window: &AppWindow) {
        while let Ok(message) = self.inbox.try_recv() {
            self.handle(message);
            while let Ok(message) = self.inbox.try_recv() {
                self.handle(message);
            }
            let new_words = self.screens.draw(window, &self.dispatcher.core.borrow());
            if let Some(action) = new_words {
                self.handle(Message::Action(action));
            }
            self.set_timer(self.dispatcher.read(Core::next_tick));
        }
    }

    fn handle(&mut self, message: Message) {
        let mut core = self.dispatcher.core.borrow_mut();
        match message {
            Message::Action(action) => core.act(action, (self.clock)()),
            Message::Reply(reply) => core.receive(reply, (self.clock)()),
        }
        for effect in core.take_effects() {
            self.ports.carry_out(effect);
        }
    }

    fn set_timer(&self, due: Option<std::time::Duration>) {
        let Some(due) = due else { return self.timer.stop() };
        // Slint's timers count whole milliseconds, and one that fired early would have to be set again.
        let wait = due.saturating_sub((self.clock)().monotonic).as_micros().div_ceil(1000);
        let dispatcher = self.dispatcher.clone();
        let wait = std::time::Duration::from_millis(wait as u64);
        self.timer.start(TimerMode::SingleShot, wait, move || dispatcher.send(Action::Tick));
    }
}
