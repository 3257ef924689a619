//! The screens, and the way back through them.

/// The markup names a screen in lower case with hyphens, such as `new-game`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Screen {
    #[default]
    Home,
    Welcome,
    NewLearner,
    AlreadyOpen,
    NewGame,
    ChooseVariant,
    Game,
    RulesIndex,
    Rules,
    Learn,
    Album,
    Parents,
    Puzzles,
    Exercise,
    Journey,
    History,
    Study,
    Editor,
    Players,
    Profile,
    Online,
    Account,
    OnlinePlayer,
    Chat,
    Guestbook,
    Tournaments,
    NewTournament,
    Tournament,
    Classes,
    Class,
    Pupil,
    NewClassTournament,
    ClassTournament,
    /// The boards that are being watched.
    Wall,
    NewHomework,
    Homework,
    Settings,
    About,
}

impl Screen {
    pub fn needs_server(self) -> bool {
        use Screen::{Account, Chat, Guestbook, Online, OnlinePlayer};
        matches!(self, Online | Account | OnlinePlayer | Chat | Guestbook) || self.is_about_class()
    }

    pub fn is_about_class(self) -> bool {
        use Screen::{
            Class, ClassTournament, Classes, NewClassTournament, NewHomework, Pupil, Wall,
        };
        matches!(
            self,
            Classes | Class | Pupil | NewClassTournament | ClassTournament | Wall | NewHomework
        )
    }
}

/// The screen in view, and those that Back returns through.
#[derive(Debug, Default)]
pub struct RouteStack {
    below: Vec<Screen>,
    top: Screen,
}

impl RouteStack {
    pub fn top(&self) -> Screen {
        self.top
    }

    pub fn contains(&self, screen: Screen) -> bool {
        self.top == screen || self.below.contains(&screen)
    }

    /// How many screens lie behind the one in view.
    pub fn depth(&self) -> usize {
        self.below.len()
    }

    /// The screen that Back leads to.
    pub fn previous(&self) -> Option<Screen> {
        self.below.last().copied()
    }

    /// Going to a screen that is already in the stack closes those above it. Some screens always
    /// lead straight back to Home, however they were reached.
    pub fn go_to(&mut self, screen: Screen) {
        if let Some(place) = self.below.iter().position(|&it| it == screen) {
            self.below.truncate(place);
        } else if screen != self.top {
            match screen {
                Screen::Home | Screen::Welcome | Screen::AlreadyOpen => self.below.clear(),
                Screen::History if self.top == Screen::Profile => self.below.push(self.top),
                Screen::Game
                | Screen::Learn
                | Screen::Puzzles
                | Screen::Journey
                | Screen::History
                | Screen::Online => self.below = vec![Screen::Home],
                _ => self.below.push(self.top),
            }
        }
        self.top = screen;
    }
}
