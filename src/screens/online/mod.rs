//! The screens of a server: its lobby, its people, and the player's account.

mod lists;

use crate::convert::{int, online_error};
use crate::dispatcher::{Dispatcher, wire};
use lists::{Lists, text};
use shashka_core::app::Action;
use shashka_core::controllers::online::{OnlineAction, OnlineController, OnlineTab};
use shashka_core::online::{Fault, OnlineError, SessionState, terms};
use shashka_core::settings::Settings;
use shashka_core::texts::Language;
use shashka_core::time::Time;
use shashka_protocol::network::short_fingerprint;
use shashka_protocol::{InvitationId, Photo, PlayerId};
use shashka_ui::{self as ui, AppWindow, Online, OnlineStage};
use slint::{ComponentHandle, Image, SharedPixelBuffer};

#[derive(Default)]
pub struct OnlinePresenter {
    own_photo: DecodedPhoto,
    others_photo: DecodedPhoto,
}

/// A photo is decoded again only when it changes.
#[derive(Default)]
struct DecodedPhoto(Option<Photo>, Image);

impl OnlinePresenter {
    pub fn connect(window: &AppWindow, dispatcher: &Dispatcher) -> Self {
        use OnlineAction::{Accept, BlockInvitations, Decline, ShowTab, Talk, Visit};
        wire! { window.global::<Online>(), dispatcher;
            on_act(chosen) => Action::Online(action(chosen)),
            on_show_tab(tab) => Action::Online(ShowTab(match tab {
                ui::OnlineTab::Play => OnlineTab::Play,
                ui::OnlineTab::Friends => OnlineTab::Friends,
                ui::OnlineTab::Ranking => OnlineTab::Ranking,
            })),
            on_visit(id) => id.parse().ok().map(|id| Action::Online(Visit(PlayerId(id)))),
            on_talk(id) => id.parse().ok().map(|id| Action::Online(Talk(PlayerId(id)))),
            on_accept(id) => id.parse().ok().map(|id| Action::Online(Accept(InvitationId(id)))),
            on_decline(id) => id.parse().ok().map(|id| Action::Online(Decline(InvitationId(id)))),
            on_block_invitations(on) => Action::Online(BlockInvitations(on)),
        }
        Self::default()
    }

    pub fn draw(
        &mut self,
        window: &AppWindow,
        online: &OnlineController,
        settings: &Settings,
        language: &Language,
        now: Time,
    ) {
        let (shown, variant) = (window.global::<Online>(), terms(settings).variant);
        draw_connection(&shown, online);
        shown.set_variant(variant.as_str().into());
        shown.set_tab(match online.tab {
            OnlineTab::Play => ui::OnlineTab::Play,
            OnlineTab::Friends => ui::OnlineTab::Friends,
            OnlineTab::Ranking => ui::OnlineTab::Ranking,
        });
        let Some(session) = &online.session else { return };
        let (known, policy) = (&session.known, session.policy);
        shown.set_policy(ui::Policy {
            guests: policy.guests,
            messages: policy.messages,
            photos: policy.photos,
        });

        let me = known.me.as_ref();
        let page = known.page.as_ref().filter(|page| Some(page.contact.player.id) == online.player);
        shown.set_my_words(text(me.map_or("", |me| &me.about)));
        shown.set_blocks_invitations(me.is_some_and(|me| me.blocks_invitations));
        shown.set_temporary(me.is_some_and(|me| me.temporary));
        shown.set_coach(me.is_some_and(|me| me.coach));
        shown.set_card(me.is_some_and(|me| me.card));
        shown.set_in_class(me.is_some_and(|me| !me.coach && !me.classes.is_empty()));
        shown.set_may_watch(page.is_some_and(|page| page.game.is_some()));
        shown.set_my_photo(self.own_photo.image(me.and_then(|me| me.photo.as_ref())));
        shown.set_other_words(text(page.map_or("", |page| &page.about)));
        shown.set_other_photo(self.others_photo.image(page.and_then(|page| page.photo.as_ref())));

        let lists = Lists { shown: &shown, known, language, now };
        lists.draw_people();
        lists.draw_offers();
        lists.draw_ranking(&variant);
        lists.draw_player(online.player, page);
        lists.draw_guestbook();
    }
}

impl DecodedPhoto {
    fn image(&mut self, photo: Option<&Photo>) -> Image {
        if self.0.as_ref() != photo {
            let pixels = photo.and_then(Photo::pixels);
            let buffer =
                pixels.map(|it| SharedPixelBuffer::clone_from_slice(&it, it.width(), it.height()));
            *self = Self(photo.cloned(), buffer.map(Image::from_rgb8).unwrap_or_default());
        }
        self.1.clone()
    }
}

pub fn draw_sign_in_code(window: &AppWindow, code: &str, minutes: u32) {
    window.global::<Online>().set_sign_in_code(text(code));
    window.global::<Online>().set_code_minutes(int(minutes));
}

fn draw_connection(shown: &Online, online: &OnlineController) {
    let (stage, error) = match online.session.as_ref().map(|session| session.stage) {
        None => (OnlineStage::NoServer, None),
        Some(SessionState::Connecting) => (OnlineStage::Connecting, None),
        Some(SessionState::Down(fault)) => (OnlineStage::Down, Some(OnlineError::Fault(fault))),
        Some(SessionState::TurnedAway(why)) => (OnlineStage::Down, Some(OnlineError::Refused(why))),
        Some(SessionState::Outside) => (OnlineStage::Outside, None),
        Some(SessionState::Inside) => (OnlineStage::Inside, None),
    };
    if let Some(OnlineError::Fault(Fault::NewCertificate(new))) = error {
        shown.set_fingerprint(short_fingerprint(&hex::encode(new)).into());
    }
    let address = online.address().map(|it| it.to_string());
    shown.set_own_server(online.page.server.is_some());
    shown.set_exposed(online.page.is_exposed);
    shown.set_stage(stage);
    shown.set_trouble(error.map(online_error).unwrap_or_default());
    shown.set_address(address.unwrap_or_default().into());
}

fn action(chosen: ui::OnlineAction) -> OnlineAction {
    use ui::OnlineAction as Chosen;
    match chosen {
        Chosen::Retry => OnlineAction::Retry,
        Chosen::ForgetServer => OnlineAction::ForgetServer,
        Chosen::Guest => OnlineAction::EnterAsGuest,
        Chosen::LogIn => OnlineAction::LogIn,
        Chosen::LogInWithCode => OnlineAction::LogInWithCode,
        Chosen::MakeSignInCode => OnlineAction::MakeSignInCode,
        Chosen::Register => OnlineAction::Register,
        Chosen::TrustCertificate => OnlineAction::TrustCertificate,
        Chosen::SignOut => OnlineAction::SignOut { everywhere: false },
        Chosen::SignOutEverywhere => OnlineAction::SignOut { everywhere: true },
        Chosen::ChangePassword => OnlineAction::ChangePassword,
        Chosen::DeleteAccount => OnlineAction::DeleteAccount,
        Chosen::ChoosePhoto => OnlineAction::ChoosePhoto,
        Chosen::RemovePhoto => OnlineAction::RemovePhoto,
        Chosen::Seek => OnlineAction::Seek,
        Chosen::MakeCode => OnlineAction::MakeCode,
        Chosen::Withdraw => OnlineAction::Withdraw,
        Chosen::Invite => OnlineAction::Invite,
        Chosen::Befriend => OnlineAction::Befriend(true),
        Chosen::Unfriend => OnlineAction::Befriend(false),
        Chosen::Blacklist => OnlineAction::Blacklist(true),
        Chosen::Unblacklist => OnlineAction::Blacklist(false),
    }
}
