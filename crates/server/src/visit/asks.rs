//! Where each ask of a signed-in player goes, and what guards it.

use super::member::Member;
use crate::club::names::{self, Name};
use crate::club::passwords::Trier;
use crate::club::{
    accounts, games, guestbook, messages, offers, pages, passwords, people, ratings, referee,
    refund,
};
use crate::db::{Turn, now};
use crate::failure::{Result, require};
use crate::limits::{self, Quota};
use shashka_protocol::limits::ABOUT;
use shashka_protocol::{Event, Refusal, Request};
use std::net::IpAddr;

impl Member {
    /// Gives the event that goes to this connection alone.
    pub async fn serve(&mut self, request: Request, address: IpAddr) -> Result<Option<Event>> {
        self.allow(&request).await?;
        let (club, me) = (self.club.clone(), self.me.id);
        match request {
            Request::Move { game, ply, text } => self.play(game, ply, text).await?,
            Request::Look { game } => return self.look_at(game).await.map(Some),
            Request::SignOut { everywhere } => {
                accounts::sign_out(&club, &self.me, &self.digest, everywhere).await?;
            }
            Request::ChangePassword { old, new } => {
                let proof = passwords::check(&club, me, &old, Trier::Owner).await?;
                passwords::require_strong(&new, &self.me.name)?;
                let hash = club.toil(move || passwords::hash(&new)).await??;
                let mut turn = self.turn().await?;
                proof.redeem(&mut turn).await?;
                accounts::set_password(&mut turn, me, &hash, &self.digest).await?;
                turn.commit().await?;
            }
            Request::DeleteAccount { password } => {
                let proof = passwords::check(&club, me, &password, Trier::Owner).await?;
                let mut turn = self.turn().await?;
                proof.redeem(&mut turn).await?;
                accounts::delete(&mut turn, me).await?;
                turn.commit().await?;
            }
            Request::Join { code } => {
                let guesses = limits::guesses(club.settings.per_address);
                club.spend_shared(guesses, address).await?;
                let mut turn = self.turn().await?;
                offers::join(&mut turn, me, &code).await?;
                refund(&mut turn, guesses, address).await?;
                turn.commit().await?;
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
            Befriend, ChangePassword, Chat, DeleteAccount, Say, SetAbout, SetPhoto, Sign,
        };
        let needs_account = matches!(
            request,
            ChangePassword { .. }
                | DeleteAccount { .. }
                | SetAbout { .. }
                | SetPhoto { .. }
                | Befriend { .. }
                | Chat { .. }
                | Say { .. }
                | Sign { .. }
        );
        require(!needs_account || !self.me.guest, Refusal::RegisteredOnly)?;
        let (settings, is_message) =
            (self.club.settings, matches!(request, Chat { .. } | Say { .. }));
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
                let rows = ratings::ranking(&mut *db.reader().await?, id).await?;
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
        let (mut held, me, mut event) = (self.turn().await?, self.me.id, None);
        let turn = &mut held;
        match request {
            Request::SetAbout { text } => {
                pages::set_about(turn, me, &names::line(&text, ABOUT)?).await?;
            }
            Request::SetPhoto { photo } => pages::set_photo(turn, me, photo).await?,
            Request::BlockInvitations { on } => pages::block_invitations(turn, me, on).await?,

            Request::Invite { player, terms } => offers::invite(turn, me, player, terms).await?,
            Request::Accept { invitation } => offers::accept(turn, me, invitation).await?,
            Request::Decline { invitation } => offers::decline(turn, me, invitation).await?,
            Request::Seek { variant } => offers::seek(turn, me, &variant).await?,
            Request::MakeCode { terms } => offers::make_code(turn, me, terms).await?,
            Request::Withdraw => offers::withdraw(turn, me).await?,
            Request::Rematch { game, on } => offers::rematch(turn, me, game, on).await?,

            Request::OfferDraw { game } => {
                games::change(turn, me, game, |state, own| state.offer_draw(own, now())).await?;
            }
            Request::DeclineDraw { game } => {
                games::change(turn, me, game, |state, own| state.decline_draw(own)).await?;
            }
            Request::Resign { game, leaving } => {
                games::change(turn, me, game, |state, own| state.resign(own, leaving, now()))
                    .await?;
            }
            Request::Seen { game } => games::mark_seen(turn, me, game).await?,

            Request::Befriend { player, on } => people::befriend(turn, me, player, on).await?,
            Request::Blacklist { player, on } => people::blacklist(turn, me, player, on).await?,
            Request::Report { player, text } => {
                guestbook::report(turn, me, player, &names::text(&text)?).await?;
            }
            Request::Chat { player } => event = Some(messages::chat(turn, me, player).await?),
            Request::Say { player, text } => {
                messages::say(turn, me, player, &names::text(&text)?).await?;
                event = Some(messages::chat(turn, me, player).await?);
            }
            Request::Sign { text } => {
                guestbook::sign(turn, me, &names::text(&text)?).await?;
                event = Some(guestbook::read(turn, me).await?);
            }
            _ => return Err(Refusal::OutOfOrder.into()),
        }
        held.commit().await.map(|()| event)
    }

    /// Only for a session that is still good, so that nothing is written for a deleted account.
    async fn turn(&self) -> Result<Turn> {
        let mut turn = self.club.db.turn().await?;
        accounts::holder(&mut turn, &self.digest).await?;
        Ok(turn)
    }
}

fn quota(request: &Request) -> Option<Quota> {
    match request {
        Request::Invite { .. } | Request::Rematch { on: true, .. } => Some(limits::INVITATIONS),
        Request::Seek { .. } | Request::MakeCode { .. } => Some(limits::OPEN_OFFERS),
        Request::ChangePassword { .. } => Some(limits::NEW_PASSWORDS),
        Request::Join { .. } => Some(limits::CODES),
        Request::Befriend { on: true, .. } => Some(limits::FRIEND_REQUESTS),
        Request::Say { .. } => Some(limits::MESSAGES),
        Request::Sign { .. } => Some(limits::ENTRIES),
        Request::Report { .. } => Some(limits::REPORTS),
        _ => None,
    }
}
