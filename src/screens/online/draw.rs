//! What the online screens show.

use super::errors;
use crate::online::{self, Address, Fault, Stage};
use crate::screens::context::Context;
use crate::screens::history::day_at;
use crate::screens::models::{int, one_line, update};
use crate::screens::shell::Shell;
use shashka_protocol::network::short_fingerprint;
use shashka_protocol::{Bond, Color, Contact, Offer, Photo, Player, Terms, limits};
use shashka_ui::{
    self as ui, AppWindow, Letter, Online, OnlineError, OnlineStage, Person, Proposal, Standings,
    Waiting,
};
use slint::{ComponentHandle, Image, SharedPixelBuffer, SharedString, VecModel};
use std::cell::RefCell;
use std::rc::Rc;

/// They last, so that a list which is asked for again loses no press and keeps its place.
#[derive(Default)]
pub struct Lists {
    present: Rc<VecModel<Person>>,
    friends: Rc<VecModel<Person>>,
    blacklist: Rc<VecModel<Person>>,
    invitations: Rc<VecModel<Proposal>>,
    ranking: Rc<VecModel<Standings>>,
    ratings: Rc<VecModel<Standings>>,
    messages: Rc<VecModel<Letter>>,
    guestbook: Rc<VecModel<Letter>>,
    /// The player's own and another's, as last decoded.
    photos: RefCell<[Option<Photo>; 2]>,
}

impl Lists {
    pub fn new(ui: &AppWindow) -> Self {
        let (lists, online) = (Self::default(), ui.global::<Online>());
        online.set_present(lists.present.clone().into());
        online.set_friends(lists.friends.clone().into());
        online.set_blacklist(lists.blacklist.clone().into());
        online.set_invitations(lists.invitations.clone().into());
        online.set_ranking(lists.ranking.clone().into());
        online.set_ratings(lists.ratings.clone().into());
        online.set_messages(lists.messages.clone().into());
        online.set_guestbook(lists.guestbook.clone().into());
        lists
    }

    /// `None` if it is the one that is on view.
    fn image(&self, place: usize, photo: Option<&Photo>) -> Option<Image> {
        let shown = &mut self.photos.borrow_mut()[place];
        (shown.as_ref() != photo).then(|| {
            *shown = photo.cloned();
            let pixels = photo.and_then(Photo::pixels);
            let buffer =
                pixels.map(|it| SharedPixelBuffer::clone_from_slice(&it, it.width(), it.height()));
            buffer.map(Image::from_rgb8).unwrap_or_default()
        })
    }
}

pub fn all(Shell { context, online: screens, .. }: &Shell) {
    let (shown, lists) = (context.ui.global::<Online>(), &screens.lists);
    let (stage, trouble) = match context.online.as_ref().map(|session| session.stage) {
        None => (OnlineStage::NoServer, OnlineError::NoConnection),
        Some(Stage::Connecting) => (OnlineStage::Connecting, OnlineError::NoConnection),
        Some(Stage::Down(fault)) => (OnlineStage::Down, errors::fault(fault)),
        Some(Stage::TurnedAway(why)) => (OnlineStage::Down, errors::trouble(why)),
        Some(Stage::Outside) => (OnlineStage::Outside, OnlineError::NoConnection),
        Some(Stage::Inside) => (OnlineStage::Inside, OnlineError::NoConnection),
    };
    let variant = online::terms(&context.settings).variant;
    shown.set_stage(stage);
    shown.set_trouble(trouble);
    let address = Address::parse(context.access.address());
    shown.set_address(address.map(|it| it.to_string()).unwrap_or_default().into());
    if let Some(Stage::Down(Fault::NewCertificate(new))) =
        context.online.as_ref().map(|it| it.stage)
    {
        shown.set_fingerprint(short_fingerprint(&hex::encode(new)).into());
    }
    shown.set_variant(variant.as_str().into());
    let Some(session) = &context.online else { return };
    let (known, policy) = (&session.known, session.policy);
    shown.set_policy(ui::Policy {
        guests: policy.guests,
        messages: policy.messages,
        photos: policy.photos,
    });

    let me = known.me.as_ref();
    let is_me = |player: &Player| me.is_some_and(|me| me.player.id == player.id);
    shown.set_me(me.map(|me| stranger(context, &me.player)).unwrap_or_default());
    shown.set_my_words(text(me.map_or("", |me| &me.about)));
    shown.set_blocks_invitations(me.is_some_and(|me| me.blocks_invitations));
    lists
        .image(0, me.and_then(|me| me.photo.as_ref()))
        .into_iter()
        .for_each(|it| shown.set_my_photo(it));

    let present = known.online.as_deref().unwrap_or_default();
    update(&lists.present, present.iter().map(|it| person(context, it)).collect());
    // That list is the fresher on who is here.
    let lately = |contact: &Contact| {
        let seen = present.iter().find(|it| it.player.id == contact.player.id);
        Person {
            online: seen.is_some(),
            playing: seen.is_some_and(|it| it.playing),
            ..person(context, contact)
        }
    };
    let (barred, friends): (Vec<_>, _) =
        known.contacts.iter().partition(|it| it.bond == Bond::Blacklisted);
    shown.set_news(int(friends
        .iter()
        .filter(|it| it.unread > 0 || it.bond == Bond::Asking)
        .count()));
    update(&lists.friends, friends.into_iter().map(lately).collect());
    update(&lists.blacklist, barred.into_iter().map(lately).collect());

    let invitations = known.invitations.iter().map(|it| Proposal {
        id: slint::format!("{}", it.id.0),
        ..proposal(stranger(context, &it.from), &it.terms, it.terms.color.map(|color| !color))
    });
    update(&lists.invitations, invitations.collect());
    let (waiting, offer) = match &known.offer {
        None => (Waiting::None, Proposal::default()),
        Some(Offer::Seek { variant }) => {
            (Waiting::Seek, Proposal { variant: text(variant), ..Proposal::default() })
        }
        Some(Offer::Invitation { to, terms }) => {
            (Waiting::Invitation, proposal(stranger(context, to), terms, terms.color))
        }
        Some(Offer::Code { code, terms }) => (
            Waiting::Code,
            Proposal { id: text(code), ..proposal(Person::default(), terms, terms.color) },
        ),
    };
    shown.set_waiting(waiting);
    shown.set_offer(offer);

    let ranking =
        known.ranking.iter().filter(|it| it.0 == variant).flat_map(|it| &it.1).map(|it| {
            Standings {
                who: stranger(context, &it.player),
                own: is_me(&it.player),
                place: int(it.place),
                rating: it.rating,
                ..Standings::default()
            }
        });
    update(&lists.ranking, ranking.collect());

    let page = known.page.as_ref().filter(|page| Some(page.contact.player.id) == screens.player);
    let contact = known.contacts.iter().find(|it| Some(it.player.id) == screens.player);
    shown.set_other(
        page.map(|page| &page.contact)
            .or(contact)
            .map(|it| person(context, it))
            .unwrap_or_default(),
    );
    shown.set_other_words(text(page.map_or("", |page| &page.about)));
    lists
        .image(1, page.and_then(|page| page.photo.as_ref()))
        .into_iter()
        .for_each(|it| shown.set_other_photo(it));
    let ratings = page.iter().flat_map(|page| &page.ratings).map(|it| Standings {
        variant: text(&it.variant),
        place: int(it.place),
        rating: it.rating,
        ..Standings::default()
    });
    update(&lists.ratings, ratings.collect());

    let chat = known.chat.iter().filter(|it| Some(it.0) == screens.player).flat_map(|it| &it.1);
    let messages = chat.map(|it| Letter {
        own: Some(it.from) != screens.player,
        day: day_at(it.at),
        text: text(&it.text),
        ..Letter::default()
    });
    update(&lists.messages, messages.collect());
    let entries = known.guestbook.iter().flatten().map(|it| Letter {
        by: stranger(context, &it.by),
        own: is_me(&it.by),
        day: day_at(it.at),
        text: text(&it.text),
        answer: text(it.answer.as_deref().unwrap_or_default()),
        waiting: it.waiting,
    });
    update(&lists.guestbook, entries.collect());
}

pub fn name(context: &Context, player: &Player) -> SharedString {
    let name: String = one_line(&player.name).chars().take(*limits::NAME.end()).collect();
    match player.guest {
        true => context.ui.global::<Online>().invoke_guest_name(name.into()),
        false => name.into(),
    }
}

fn text(words: &str) -> SharedString {
    one_line(&words.chars().take(limits::TEXT).collect::<String>()).into()
}

fn stranger(context: &Context, player: &Player) -> Person {
    Person {
        id: slint::format!("{}", player.id.0),
        name: name(context, player),
        initial: player
            .name
            .chars()
            .take(1)
            .flat_map(char::to_uppercase)
            .collect::<String>()
            .into(),
        hue: int(player.id.0.rem_euclid(360)),
        guest: player.guest,
        ..Person::default()
    }
}

fn person(context: &Context, contact: &Contact) -> Person {
    let bond = match contact.bond {
        Bond::None => ui::Bond::None,
        Bond::Asked => ui::Bond::Asked,
        Bond::Asking => ui::Bond::Asking,
        Bond::Friend => ui::Bond::Friend,
        Bond::Blacklisted => ui::Bond::Blacklisted,
    };
    let Contact { online, playing, unread, .. } = *contact;
    Person { bond, online, playing, unread: int(unread), ..stranger(context, &contact.player) }
}

/// With the colour that this player would have.
fn proposal(who: Person, terms: &Terms, own: Option<Color>) -> Proposal {
    Proposal {
        id: SharedString::new(),
        who,
        variant: text(&terms.variant),
        color: match own {
            None => ui::ColorChoice::Lot,
            Some(Color::White) => ui::ColorChoice::White,
            Some(Color::Black) => ui::ColorChoice::Black,
        },
        agreed: ui::Agreed {
            captures_optional: terms.captures_optional,
            touch_move: terms.touch_move,
            unaided: false,
            clock: terms.clock.is_some(),
            minutes: terms.clock.map_or(0, |clock| int(clock.base.div_ceil(60))),
            increment: terms.clock.map_or(0, |clock| int(clock.increment)),
        },
    }
}
