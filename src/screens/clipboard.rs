//! Copying and pasting, with a word to the player.

use super::context::Context;
use super::toast;
use shashka_ui::News;

pub fn copy(context: &Context, text: &str) {
    if context.clipboard.as_ref().is_some_and(|clipboard| clipboard.set_text(text)) {
        toast::show(context, News::Copied);
    }
}

/// Tells the player if there is no text.
pub fn paste(context: &Context) -> Option<String> {
    let text = context.clipboard.as_ref()?.text().filter(|text| !text.trim().is_empty());
    if text.is_none() {
        toast::show(context, News::NothingToPaste);
    }
    text
}
