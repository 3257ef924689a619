//! Checks each request of a signed-in player, and passes it to the right part of the club.

use super::member::Member;
use crate::club::names::{self, Name};
use crate::club::passwords::Claimant;
use crate::club::{
    accounts, bonds, classes, games, guestbook, messages, offers, pages, passwords, people,
    ratings, referee, refund, sign_in_codes,
};
use crate::db::{WriteTransaction, now};
use crate::failure::{Result, require};
use crate::limits::{self, Quota};
use shashka_protocol::limits::ABOUT;
use shashka_protocol::{ClassRequest, CoachRequest, Event, Refusal, Request};
use std::net::IpAddr;

impl Member {
    /// Returns the events that go to this connection alone.
    pub async fn serve(&mut self, request: Request, address: IpAddr) -> Result<Vec<Event>> {
        self.allow(&request).await?;
        match request {
            Request::Class(request) => self.serve_class(request).await,
            Request::Coach(request) => self.serve_coach(request).await.map(Vec::from_iter),
            request => self.serve_player(request, address).await.map(Vec::from_iter),
        }
    }

    async fn serve_player(&mut self, request: Request, address: IpAddr) -> Result<Option<Event>> {
        let (club, me) = (self.club.clone(), self.me.id);
        match request {
            Request::Move { game, ply, text } => self.play(game, ply, text).await?,
            Request::Look { game } => return self.look_at(game).await.map(Some),
            Request::Watch { game } => return self.watch(game).await.map(Some),
            Request::Unwatch => self.unwatch(),
            Request::SignOut { everywhere } => {
                accounts::sign_out(&club, &self.me, &self.digest, everywhere).await?;
            }
            Request::ChangePassword { old, new } => {
                let proof = passwords::check(&club, me, &old, Claimant::Owner).await?;
                passwords::require_strong(&new, &self.me.name)?;
                let hash = club.run_blocking(move || passwords::hash(&new)).await??;
                let mut tx = self.begin_write().await?;
                proof.redeem(&mut tx).await?;
                accounts::set_password(&mut tx, me, &hash, &self.digest).await?;
                tx.commit().await?;
            }
            Request::DeleteAccount { password } => {
                let proof = passwords::check(&club, me, &password, Claimant::Owner).await?;
                let mut tx = self.begin_write().await?;
                proof.redeem(&mut tx).await?;
                classes::leave(&mut tx, me).await?;
                accounts::delete(&mut tx, me).await?;
                tx.commit().await?;
            }
            Request::Join { code } => {
                let guesses = limits::guesses(club.settings.per_address);
                club.spend_shared(guesses, address).await?;
                let mut tx = self.begin_write().await?;
                offers::join(&mut tx, me, &code).await?;
                refund(&mut tx, guesses, address).await?;
                tx.commit().await?;
            }
            Request::SetPhoto { photo: Some(sent) } => {
                let photo = Some(pages::remake_photo(&club, me, sent).await?);
                return self.change(Request::SetPhoto { photo }).await;
            }
            Request::Online
            | Request::Page { .. }
            | Request::Find { .. }
            | Request::Ranking { .. }
            | Request::Guestbook => return self.look(request).await.map(Some),
            Request::Befriend { player, .. } | Request::Blacklist { player, .. } => {
                self.change(request).await?;
                return self.look(Request::Page { player }).await.map(Some);
            }
            request => return self.change(request).await,
        }
        Ok(None)
    }

    async fn allow(&self, request: &Request) -> Result<()> {
        use Request::{
            Befriend, ChangePassword, Chat, DeleteAccount, MakeSignInCode, Say, SetAbout, SetPhoto,
            Sign,
        };
        let needs_account = matches!(
            request,
            ChangePassword { .. }
                | DeleteAccount { .. }
                | MakeSignInCode
                | SetAbout { .. }
                | SetPhoto { .. }
                | Befriend { .. }
                | Chat { .. }
                | Say { .. }
                | Sign { .. }
                | Request::Class(_)
        );
        require(!needs_account || !self.me.guest, Refusal::RegisteredOnly)?;
        require(!self.is_temporary() || !changes_account(request), Refusal::Temporary)?;
        let (settings, is_message) =
            (self.club.settings, matches!(request, Chat { .. } | Say { .. }));
        let protects =
            matches!(request, Request::Blacklist { .. } | Request::BlockInvitations { .. });
        let is_own_account = changes_account(request) && !matches!(request, Request::Coach(_));
        let is_for_owners = is_message || is_own_account && !protects;
        require(!self.has_card || !is_for_owners, Refusal::AskCoach)?;
        require(settings.policy.messages || !is_message, Refusal::SwitchedOff)?;
        if let Some(quota) = quota(request) {
            self.club.spend(quota, self.me.id.0).await?;
        }
        Ok(())
    }

    async fn look(&self, request: Request) -> Result<Event> {
        let (db, me) = (&self.club.db, self.me.id);
        let player = match request {
            Request::Online => return people::online(&mut *db.reader().await?, me).await,
            Request::Guestbook => return guestbook::read(&mut *db.reader().await?, me).await,
            Request::Ranking { variant } => {
                let id = referee::variant(&variant)?.id();
                let rows = ratings::ranking(&mut *db.reader().await?, me, id).await?;
                return Ok(Event::Ranking { variant, rows });
            }
            Request::Find { name } => {
                let name = Name::new(&name).map_err(|_| Refusal::NotFound)?;
                accounts::named(&mut *db.reader().await?, &name).await?.ok_or(Refusal::NotFound)?
            }
            Request::Page { player } => player,
            _ => return Err(Refusal::OutOfOrder.into()),
        };
        Ok(Event::Page(pages::of_other(&self.club, me, player).await?))
    }

    async fn change(&self, request: Request) -> Result<Option<Event>> {
        let (mut held, me, mut event) = (self.begin_write().await?, self.me.id, None);
        let tx = &mut held;
        match request {
            Request::SetAbout { text } => {
                pages::set_about(tx, me, &names::line(&text, ABOUT)?).await?;
            }
            Request::SetPhoto { photo } => pages::set_photo(tx, me, photo).await?,
            Request::BlockInvitations { on } => pages::block_invitations(tx, me, on).await?,
            Request::MakeSignInCode => {
                let code = sign_in_codes::make(tx, me).await?;
                let seconds = (limits::SIGN_IN_CODE_LIFE / limits::SECOND) as u32;
                event = Some(Event::SignInCode { code, seconds });
            }

            Request::Invite { player, terms } => offers::invite(tx, me, player, terms).await?,
            Request::Accept { invitation } => offers::accept(tx, me, invitation).await?,
            Request::Decline { invitation } => offers::decline(tx, me, invitation).await?,
            Request::Seek { variant } => offers::seek(tx, me, &variant).await?,
            Request::MakeCode { terms } => offers::make_code(tx, me, terms).await?,
            Request::Withdraw => offers::withdraw(tx, me).await?,
            Request::Rematch { game, on } => offers::rematch(tx, me, game, on).await?,

            Request::OfferDraw { game } => {
                games::change(tx, me, game, |state, own| state.offer_draw(own, now())).await?;
            }
            Request::DeclineDraw { game } => {
                games::change(tx, me, game, |state, own| state.decline_draw(own)).await?;
            }
            Request::Resign { game, leaving } => {
                games::change(tx, me, game, |state, own| state.resign(own, leaving, now())).await?;
            }
            Request::ForbidWatching { game, on } => {
                games::change(tx, me, game, |state, own| state.forbid_watching(own, on)).await?;
            }
            Request::Seen { game } => games::mark_seen(tx, me, game).await?,

            Request::Befriend { player, on } => bonds::befriend(tx, me, player, on).await?,
            Request::Blacklist { player, on } => bonds::blacklist(tx, me, player, on).await?,
            Request::Report { player, text } => {
                guestbook::report(tx, me, player, &names::text(&text)?).await?;
            }
            Request::Chat { player } => event = Some(messages::chat(tx, me, player).await?),
            Request::Say { player, text } => {
                messages::say(tx, me, player, &names::text(&text)?).await?;
                event = Some(messages::chat(tx, me, player).await?);
            }
            Request::Sign { text } => {
                guestbook::sign(tx, me, &names::text(&text)?).await?;
                event = Some(guestbook::read(tx, me).await?);
            }
            _ => return Err(Refusal::OutOfOrder.into()),
        }
        held.commit().await.map(|()| event)
    }

    /// Fails if the session has ended, so that nothing is written for a deleted account.
    pub async fn begin_write(&self) -> Result<WriteTransaction> {
        let mut tx = self.club.db.begin_write().await?;
        accounts::session_owner(&mut tx, &self.digest).await?;
        Ok(tx)
    }
}

/// The account may be the player's own, or a pupil's.
fn changes_account(request: &Request) -> bool {
    matches!(
        request,
        Request::ChangePassword { .. }
            | Request::DeleteAccount { .. }
            | Request::SetAbout { .. }
            | Request::SetPhoto { .. }
            | Request::SignOut { everywhere: true }
            | Request::MakeSignInCode
            | Request::BlockInvitations { .. }
            | Request::Befriend { .. }
            | Request::Blacklist { .. }
            | Request::Class(ClassRequest::JoinClass { .. } | ClassRequest::LeaveClass)
            | Request::Coach(
                CoachRequest::MakeCards { .. }
                    | CoachRequest::CancelCards { .. }
                    | CoachRequest::RenamePupil { .. }
                    | CoachRequest::RemovePupil { .. }
                    | CoachRequest::DeleteClass { .. }
            )
    )
}

fn quota(request: &Request) -> Option<Quota> {
    match request {
        Request::Invite { .. } | Request::Rematch { on: true, .. } => Some(limits::INVITATIONS),
        Request::Seek { .. } | Request::MakeCode { .. } => Some(limits::OPEN_OFFERS),
        Request::ChangePassword { .. } => Some(limits::NEW_PASSWORDS),
        Request::MakeSignInCode => Some(limits::SIGN_IN_CODES),
        Request::Join { .. } | Request::Class(ClassRequest::JoinClass { .. }) => {
            Some(limits::CODES)
        }
        Request::Class(ClassRequest::EnterTournament { .. }) => Some(limits::TOURNAMENT_ENTRIES),
        Request::Befriend { on: true, .. } => Some(limits::FRIEND_REQUESTS),
        Request::Say { .. } => Some(limits::MESSAGES),
        Request::Sign { .. } => Some(limits::ENTRIES),
        Request::Report { .. } => Some(limits::REPORTS),
        _ => None,
    }
}
