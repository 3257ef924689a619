//! A Slint backend on a bare NativeActivity, for the build without the SDK: no Java and no Skia.
//!
//! Insets and dark mode have no public API, so they use `i-slint-core`, which must stay at
//! exactly the version of `slint`.

mod input;
mod screen;

use android_activity::{AndroidApp, AndroidAppWaker, MainEvent, PollEvent};
use input::Input;
use screen::Screen;
use slint::platform::{EventLoopProxy, Platform, SetPlatformError, WindowAdapter};
use slint::{EventLoopError, PlatformError};
use std::rc::Rc;
use std::sync::mpsc;
use std::time::Duration;

const FRAME: Duration = Duration::from_millis(8);

pub fn init(
    app: AndroidApp,
    listener: impl Fn(&PollEvent) + 'static,
) -> Result<(), SetPlatformError> {
    let (sender, posted) = mpsc::channel();
    let proxy = Proxy { sender, waker: app.create_waker() };
    let (screen, listener) = (Screen::new(app.clone()), Box::new(listener));
    slint::platform::set_platform(Box::new(BarePlatform { app, screen, listener, proxy, posted }))
}

enum Posted {
    Call(Box<dyn FnOnce() + Send>),
    Quit,
}

#[derive(Clone)]
struct Proxy {
    sender: mpsc::Sender<Posted>,
    waker: AndroidAppWaker,
}

impl Proxy {
    fn post(&self, message: Posted) -> Result<(), EventLoopError> {
        self.sender.send(message).map_err(|_| EventLoopError::EventLoopTerminated)?;
        self.waker.wake();
        Ok(())
    }
}

impl EventLoopProxy for Proxy {
    fn quit_event_loop(&self) -> Result<(), EventLoopError> {
        self.post(Posted::Quit)
    }

    fn invoke_from_event_loop(&self, call: Box<dyn FnOnce() + Send>) -> Result<(), EventLoopError> {
        self.post(Posted::Call(call))
    }
}

struct BarePlatform {
    app: AndroidApp,
    screen: Rc<Screen>,
    listener: Box<dyn Fn(&PollEvent)>,
    proxy: Proxy,
    posted: mpsc::Receiver<Posted>,
}

impl Platform for BarePlatform {
    fn create_window_adapter(&self) -> Result<Rc<dyn WindowAdapter>, PlatformError> {
        Ok(self.screen.clone())
    }

    fn new_event_loop_proxy(&self) -> Option<Box<dyn EventLoopProxy>> {
        Some(Box::new(self.proxy.clone()))
    }

    fn run_event_loop(&self) -> Result<(), PlatformError> {
        let (screen, mut input) = (&self.screen, Input::default());
        let mut destroyed = false;
        while !destroyed {
            // Sleep until something happens; without a surface, animations do not count.
            // poll_events rounds down to milliseconds, and would spin through the last one.
            let mut timeout = slint::platform::duration_until_next_timer_update()
                .map(|timer| timer + Duration::from_micros(999));
            if screen.wants_frame() {
                timeout = Some(timeout.map_or(FRAME, |timer| timer.min(FRAME)));
            }
            self.app.poll_events(timeout, |event| {
                slint::platform::update_timers_and_animations();
                match &event {
                    PollEvent::Main(MainEvent::Destroy) => destroyed = true,
                    PollEvent::Main(MainEvent::InputAvailable) => {
                        input.read(&self.app, screen.window())
                    }
                    PollEvent::Main(MainEvent::TerminateWindow { .. }) => {
                        input.cancel_touch(screen.window())
                    }
                    PollEvent::Main(event) => screen.handle(event),
                    _ => {}
                }
                (self.listener)(&event);
            });
            for message in self.posted.try_iter() {
                match message {
                    Posted::Call(call) => call(),
                    Posted::Quit => return Ok(()),
                }
            }
            // Runs `changed` callbacks, so that their effects are in this frame.
            slint::platform::update_timers_and_animations();
            screen.draw();
        }
        Ok(())
    }
}
