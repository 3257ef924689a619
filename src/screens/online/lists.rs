//! The people, offers and messages that the server has told of.

use crate::convert::{day_at, int, refill};
use shashka_core::online::{Known, player_name};
use shashka_core::texts::{Language, one_line};
use shashka_core::time::Time;
use shashka_protocol::{Bond, Color, Contact, Offer, Page, Player, PlayerId, Terms, limits};
use shashka_ui::{self as ui, Online, OnlineMessage, Person, Proposal, RankingRow, Waiting};
use slint::SharedString;

pub struct Lists<'a> {
    pub shown: &'a Online<'a>,
    pub known: &'a Known,
    pub language: &'a Language,
    pub now: Time,
}

/// A server's text is cut short and kept to one line, whatever it sends.
pub fn text(words: &str) -> SharedString {
    one_line(&words.chars().take(limits::TEXT).collect::<String>()).into()
}

impl Lists<'_> {
    pub fn draw_people(&self) {
        let Self { shown, known, .. } = *self;
        let present = known.online.as_deref().unwrap_or_default();
        // The list of those present is fresher than the list of contacts.
        let with_presence = |contact: &Contact| {
            let seen = present.iter().find(|it| it.player.id == contact.player.id);
            let playing = seen.is_some_and(|it| it.playing);
            Person { online: seen.is_some(), playing, ..self.contact(contact) }
        };
        let (barred, friends): (Vec<_>, _) =
            known.contacts.iter().partition(|it| it.bond == Bond::Blacklisted);
        shown.set_me(known.me.as_ref().map(|me| self.person(&me.player)).unwrap_or_default());
        shown.set_news(int(friends
            .iter()
            .filter(|it| it.unread > 0 || it.bond == Bond::Asking)
            .count()));
        shown.set_present(refill(shown.get_present(), present.iter().map(|it| self.contact(it))));
        shown.set_friends(refill(shown.get_friends(), friends.into_iter().map(with_presence)));
        shown.set_blacklist(refill(shown.get_blacklist(), barred.into_iter().map(with_presence)));
    }

    pub fn draw_offers(&self) {
        let Self { shown, known, .. } = *self;
        let invitations = known.invitations.iter().map(|it| Proposal {
            id: slint::format!("{}", it.id.0),
            who: self.person(&it.from),
            ..proposal(&it.terms, it.terms.color.map(|color| !color))
        });
        shown.set_invitations(refill(shown.get_invitations(), invitations));
        let (waiting, offer) = match &known.offer {
            None => (Waiting::None, Proposal::default()),
            Some(Offer::Seek { variant }) => {
                (Waiting::Seek, Proposal { variant: text(variant), ..Proposal::default() })
            }
            Some(Offer::Invitation { to, terms }) => (
                Waiting::Invitation,
                Proposal { who: self.person(to), ..proposal(terms, terms.color) },
            ),
            Some(Offer::Code { code, terms }) => {
                (Waiting::Code, Proposal { id: text(code), ..proposal(terms, terms.color) })
            }
        };
        shown.set_waiting(waiting);
        shown.set_offer(offer);
    }

    pub fn draw_ranking(&self, variant: &str) {
        let rows = self.known.ranking.iter().filter(|it| it.0 == variant).flat_map(|it| &it.1);
        let rows = rows.map(|it| RankingRow {
            who: self.person(&it.player),
            own: self.is_me(&it.player),
            place: int(it.place),
            rating: it.rating,
            ..RankingRow::default()
        });
        self.shown.set_ranking(refill(self.shown.get_ranking(), rows));
    }

    /// Draws the player in view, with their ratings and messages.
    pub fn draw_player(&self, player: Option<PlayerId>, page: Option<&Page>) {
        let Self { shown, known, .. } = *self;
        let listed = known.contacts.iter().find(|it| Some(it.player.id) == player);
        let contact = page.map(|page| &page.contact).or(listed);
        shown.set_other(contact.map(|it| self.contact(it)).unwrap_or_default());
        let ratings = page.iter().flat_map(|page| &page.ratings).map(|it| RankingRow {
            variant: text(&it.variant),
            place: int(it.place),
            rating: it.rating,
            ..RankingRow::default()
        });
        shown.set_ratings(refill(shown.get_ratings(), ratings));
        let chat = known.chat.iter().filter(|it| Some(it.0) == player).flat_map(|it| &it.1);
        let messages = chat.map(|it| OnlineMessage {
            own: Some(it.from) != player,
            day: day_at(it.at, self.now),
            text: text(&it.text),
            ..OnlineMessage::default()
        });
        shown.set_messages(refill(shown.get_messages(), messages));
    }

    pub fn draw_guestbook(&self) {
        let entries = self.known.guestbook.iter().flatten().map(|it| OnlineMessage {
            by: self.person(&it.by),
            own: self.is_me(&it.by),
            day: day_at(it.at, self.now),
            text: text(&it.text),
            answer: text(it.answer.as_deref().unwrap_or_default()),
            waiting: it.waiting,
        });
        self.shown.set_guestbook(refill(self.shown.get_guestbook(), entries));
    }

    fn is_me(&self, player: &Player) -> bool {
        self.known.me.as_ref().is_some_and(|me| me.player.id == player.id)
    }

    fn person(&self, player: &Player) -> Person {
        let initial: String = player.name.chars().take(1).flat_map(char::to_uppercase).collect();
        Person {
            id: slint::format!("{}", player.id.0),
            name: player_name(player, self.language).into(),
            initial: initial.into(),
            hue: int(player.id.0.rem_euclid(360)),
            guest: player.guest,
            ..Person::default()
        }
    }

    fn contact(&self, contact: &Contact) -> Person {
        let bond = match contact.bond {
            Bond::None => ui::Bond::None,
            Bond::Asked => ui::Bond::Asked,
            Bond::Asking => ui::Bond::Asking,
            Bond::Friend => ui::Bond::Friend,
            Bond::Blacklisted => ui::Bond::Blacklisted,
        };
        let Contact { online, playing, unread, .. } = *contact;
        Person { bond, online, playing, unread: int(unread), ..self.person(&contact.player) }
    }
}

/// `own` is the colour that this player would have.
fn proposal(terms: &Terms, own: Option<Color>) -> Proposal {
    let color = match own {
        None => "lot",
        Some(Color::White) => "white",
        Some(Color::Black) => "black",
    };
    let agreed = ui::HouseRules {
        captures_optional: terms.captures_optional,
        touch_move: terms.touch_move,
        unaided: false,
        clock: terms.clock.is_some(),
        minutes: terms.clock.map_or(0, |clock| int(clock.base.div_ceil(60))),
        increment: terms.clock.map_or(0, |clock| int(clock.increment)),
    };
    Proposal { variant: text(&terms.variant), color: color.into(), agreed, ..Proposal::default() }
}
