//! Android's clipboard is reached through Java. Slint's own backend does that, but offers it only
//! through its private interface.

use i_slint_core::platform::{Clipboard, PlatformError};
use i_slint_core::with_global_context;

pub struct SlintClipboard;

impl crate::Clipboard for SlintClipboard {
    fn text(&self) -> Option<String> {
        let get = |slint: &i_slint_core::SlintContext| {
            slint.platform().clipboard_text(Clipboard::DefaultClipboard)
        };
        with_global_context(|| Err(PlatformError::NoPlatform), get).ok()?
    }

    fn set_text(&self, text: &str) -> bool {
        let set = |slint: &i_slint_core::SlintContext| {
            slint.platform().set_clipboard_text(text, Clipboard::DefaultClipboard)
        };
        with_global_context(|| Err(PlatformError::NoPlatform), set).is_ok()
    }
}
