//! What every board has in common, whether it shows a game, a lesson, a study or the editor: how
//! input is read, how moves are animated, and the description that the presenter draws.

mod animation;
mod hop;
mod input;
mod scene;

pub use animation::{Animation, Beat, Sparks};
pub use hop::{Hop, MOVE};
pub use input::{BoardAction, Input, InputNotice, is_move_key};
pub use scene::{Arrow, Hand, Scene, Sticker};
