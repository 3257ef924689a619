//! The system's clipboard, which Slint's public interface offers only to a text field.

use super::context::Context;
use super::toast;
use i_slint_core::platform::Clipboard;
use i_slint_core::window::WindowInner;
use shashka_ui::News;
use slint::ComponentHandle;

pub fn copy(context: &Context, text: &str) {
    let slint = WindowInner::from_pub(context.ui.window()).context();
    slint.platform().set_clipboard_text(text, Clipboard::DefaultClipboard);
    toast::show(context, News::Copied);
}

/// Tells the player if there is no text.
pub fn paste(context: &Context) -> Option<String> {
    let slint = WindowInner::from_pub(context.ui.window()).context();
    let text = slint.platform().clipboard_text(Clipboard::DefaultClipboard);
    text.filter(|text| !text.trim().is_empty()).or_else(|| {
        toast::show(context, News::NothingToPaste);
        None
    })
}
