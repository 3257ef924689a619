//! A page or a dialog as rows, each with the actions of its controls.

use shashka_core::app::Action;
use shashka_core::controllers::club::ClubAction;
use shashka_core::navigation::{ClubDialog, ClubText, Modal, PromptKind};
use shashka_core::texts::{Language, one_line};
use shashka_protocol::{CoachRequest, limits};
use shashka_ui::{ClubRow, ClubRowKind as Kind, WallBoard};
use std::fmt::Display;

#[derive(Default)]
pub struct Page {
    pub title: String,
    pub menu: Option<Action>,
    pub top: Vec<Row>,
    pub rows: Vec<Row>,
    pub bottom: Vec<Row>,
    pub boards: Vec<(WallBoard, Option<Action>)>,
    /// The width of one result, on a page that has a table.
    pub cell_width: f32,
    /// Whether a narrow window shows the first results of a row, where not all fit.
    pub cuts_cells: bool,
}

#[derive(Default)]
pub struct Row {
    pub plain: ClubRow,
    pub cells: Vec<String>,
    pub tie_breaks: Vec<String>,
    pub actions: Vec<Option<Action>>,
}

#[derive(Clone, Copy)]
pub struct Words(pub &'static Language);

impl Words {
    pub fn say(self, key: &str) -> String {
        self.0.say(key)
    }

    /// Puts the values in the places of `{0}`, `{1}` and so on. Braces in a value stay as they are.
    pub fn fill(self, key: &str, values: &[&dyn Display]) -> String {
        let pattern = self.say(key);
        let part = |(index, part): (usize, &str)| match part.parse().ok().filter(|_| index % 2 == 1)
        {
            Some(number) => {
                values.get::<usize>(number).map(ToString::to_string).unwrap_or_default()
            }
            None => part.into(),
        };
        pattern.split(['{', '}']).enumerate().map(part).collect()
    }

    pub fn heading(self, key: &str) -> Row {
        Row::new(Kind::Heading, self.say(key))
    }

    pub fn note(self, key: &str) -> Row {
        Row::new(Kind::Note, self.say(key))
    }

    pub fn link(self, key: &str, icon: &str, action: Action) -> Row {
        Row::link(self.say(key)).icon(icon).does(action)
    }

    pub fn button(self, kind: Kind, key: &str, icon: &str, action: Action) -> Row {
        Row::new(kind, self.say(key)).icon(icon).does(action)
    }

    pub fn tabs(self, tabs: impl IntoIterator<Item = (&'static str, bool, Action)>) -> Row {
        let mut row = Row::new(Kind::Tabs, "");
        for (index, (key, is_chosen, action)) in (0..).zip(tabs) {
            row.cells.push(self.say(key));
            row.actions.push(Some(action));
            row.plain.chosen = if is_chosen { index } else { row.plain.chosen };
        }
        row
    }

    /// The actions are those of less and of more.
    pub fn stepper(self, key: &str, value: impl Display, actions: [Option<Action>; 2]) -> Row {
        let title = self.say(key);
        let cells = ["club.less", "club.more"].map(|it| self.fill(it, &[&title])).into();
        Row { cells, actions: actions.into(), ..Row::new(Kind::Stepper, title).value(value) }
    }

    /// A picture and a few words, in place of a list that is empty.
    pub fn empty(self, picture: &str, key: &str) -> [Row; 2] {
        [Row::new(Kind::Picture, "").picture(picture), Row::new(Kind::Text, self.say(key))]
    }
}

impl Row {
    pub fn new(kind: Kind, title: impl AsRef<str>) -> Self {
        Self {
            plain: ClubRow { kind, title: shown(title.as_ref()).into(), ..ClubRow::default() },
            ..Self::default()
        }
    }

    /// Without an action it only shows its words.
    pub fn link(title: impl AsRef<str>) -> Self {
        Self::new(Kind::Link, title)
    }

    pub fn detail(mut self, text: impl AsRef<str>) -> Self {
        self.plain.detail = shown(text.as_ref()).into();
        self
    }

    pub fn value(mut self, value: impl Display) -> Self {
        self.plain.value = slint::format!("{value}");
        self
    }

    pub fn number(mut self, number: impl Display) -> Self {
        self.plain.number = slint::format!("{number}");
        self
    }

    pub fn icon(mut self, name: &str) -> Self {
        self.plain.icon = slint::format!("icons/{name}");
        self
    }

    pub fn picture(mut self, name: &str) -> Self {
        self.plain.picture = name.into();
        self
    }

    pub fn on(mut self, on: bool) -> Self {
        self.plain.on = on;
        self
    }

    pub fn does(mut self, action: impl Into<Option<Action>>) -> Self {
        self.actions = vec![action.into()];
        self
    }
}

/// A server's text is cut short and kept to one line, whatever it sends.
pub fn shown(text: &str) -> String {
    one_line(&text.chars().take(limits::TEXT).collect::<String>())
}

pub fn joined(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
}

pub fn minutes_and_seconds(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub fn dialog(dialog: ClubDialog) -> Action {
    Action::Show(Modal::Club(dialog))
}

pub fn prompt(text: ClubText) -> Action {
    Action::Ask(PromptKind::Club(text))
}

pub fn as_coach(request: CoachRequest) -> Action {
    Action::Club(ClubAction::AskAsCoach(request))
}
