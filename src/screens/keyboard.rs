//! The app's own keyboard. Its keys reach a text field as a real keyboard's would.

use shashka_ui::{AppWindow, Keyboard};
use slint::ComponentHandle;
use slint::platform::WindowEvent;

pub fn connect(ui: &AppWindow, enabled: bool) {
    let (keyboard, weak) = (ui.global::<Keyboard>(), ui.as_weak());
    keyboard.set_enabled(enabled);
    keyboard.on_press(move |text| {
        if let Some(ui) = weak.upgrade() {
            ui.window().dispatch_event(WindowEvent::KeyPressed { text: text.clone() });
            ui.window().dispatch_event(WindowEvent::KeyReleased { text });
        }
    });
}
