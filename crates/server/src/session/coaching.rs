//! The requests about classes. Each of a coach's is checked against the class that it concerns.

use super::member::Member;
use crate::club::accounts::Ban;
use crate::club::names::{self, Name};
use crate::club::{
    accounts, cards, class_view, classes, guestbook, homework, moderation, roles, rounds,
    tournaments,
};
use crate::db::{Connection, WriteTransaction};
use crate::failure::{Result, require};
use shashka_protocol::{ClassId, ClassRequest, CoachRequest, Event, PlayerId, Refusal};
use shashka_tournament::Tournament;

impl Member {
    pub async fn serve_class(&mut self, request: ClassRequest) -> Result<Vec<Event>> {
        let (club, me) = (self.club.clone(), self.me.id);
        let event = match request {
            ClassRequest::Class { class } => Event::Class(Box::new(
                class_view::read(&mut *club.db.reader().await?, me, class).await?,
            )),
            ClassRequest::PupilGames { player } => {
                class_view::kept_games(&mut *club.db.reader().await?, me, player).await?
            }
            ClassRequest::FollowTournament { tournament, boards } => {
                return self.follow(tournament, boards).await;
            }
            request => {
                let mut tx = self.begin_write().await?;
                change_as_pupil(&mut tx, me, request).await?;
                return tx.commit().await.map(|()| Vec::new());
            }
        };
        Ok(vec![event])
    }

    pub async fn serve_coach(&mut self, request: CoachRequest) -> Result<Option<Event>> {
        let (mut tx, me) = (self.begin_write().await?, self.me.id);
        require(roles::of(&mut tx, me).await?.is_coach, Refusal::CoachOnly)?;
        let class = match &request {
            CoachRequest::MakeClass { name } => classes::make(&mut tx, me, name).await?,
            request => class_concerned(&mut tx, request).await?,
        };
        roles::require_coach(&mut tx, me, class).await?;
        let mut event = None;
        if let CoachRequest::MakeCards { player, .. } = request {
            let url = self.club.page.get().cloned().unwrap_or_default();
            event = Some(Event::Cards { url, cards: cards::make(&mut tx, class, player).await? });
        }
        change_as_coach(&mut tx, class, request).await?;
        roles::tell_coach(&mut tx, class).await?;
        tx.commit().await.map(|()| event)
    }
}

async fn change_as_pupil(
    tx: &mut WriteTransaction,
    me: PlayerId,
    request: ClassRequest,
) -> Result<()> {
    match request {
        ClassRequest::JoinClass { code } => classes::join(tx, me, &code).await,
        ClassRequest::LeaveClass => classes::leave(tx, me).await,
        ClassRequest::ReportHomework(work) => homework::report(tx, me, work).await,
        ClassRequest::EnterTournament { tournament, on } => {
            let mut stored = tournaments::load(tx, tournament).await?;
            roles::role_in(tx, me, stored.class).await?;
            if on { rounds::enter(tx, &mut stored, me).await } else { stored.withdraw(me) }?;
            tournaments::store(tx, stored).await
        }
        _ => Err(Refusal::OutOfOrder.into()),
    }
}

async fn class_concerned(db: &mut Connection, request: &CoachRequest) -> Result<ClassId> {
    use CoachRequest::*;
    match *request {
        MakeClass { .. } => Err(Refusal::OutOfOrder.into()),
        DeleteClass { class }
        | RenewClassCode { class }
        | AddPupil { class, .. }
        | MakeCards { class, .. }
        | AssignHomework { class, .. }
        | OpenTournament { class, .. } => Ok(class),
        RemovePupil { player }
        | RenamePupil { player, .. }
        | BanPupil { player, .. }
        | CancelCards { player } => {
            Ok(roles::of(db, player).await?.class.ok_or(Refusal::NotFound)?)
        }
        CloseReport { number } => moderation::class_of_report(db, number).await,
        PublishEntry { number } | AnswerEntry { number, .. } | RemoveEntry { number } => {
            moderation::class_of_entry(db, number).await
        }
        RemoveHomework { homework } => homework::class_of(db, homework).await,
        EditTournament { tournament, .. }
        | PauseTournament { tournament, .. }
        | DeleteTournament { tournament } => Ok(tournaments::load(db, tournament).await?.class),
    }
}

async fn change_as_coach(
    tx: &mut WriteTransaction,
    class: ClassId,
    request: CoachRequest,
) -> Result<()> {
    use CoachRequest::*;
    match request {
        MakeClass { .. } | MakeCards { .. } => Ok(()),
        DeleteClass { .. } => classes::delete(tx, class).await,
        RenewClassCode { .. } => classes::renew_code(tx, class).await,
        AddPupil { name, .. } => classes::add_pupil(tx, class, &name).await,
        RemovePupil { player } => classes::remove(tx, class, player).await,
        RenamePupil { player, name } => {
            let name = Some(Name::new(&name)?).filter(Name::is_allowed).ok_or(Refusal::BadName)?;
            accounts::rename(tx, player, &name).await
        }
        BanPupil { player, on } => accounts::ban(tx, player, Ban::ByCoach, on).await,
        CancelCards { player } => {
            require(roles::of(tx, player).await?.has_card, Refusal::NotFound)?;
            cards::cancel(tx, player).await
        }

        CloseReport { number } => guestbook::close_report(tx, number).await,
        PublishEntry { number } => guestbook::publish(tx, number).await,
        AnswerEntry { number, text } => guestbook::answer(tx, number, &names::text(&text)?).await,
        RemoveEntry { number } => guestbook::remove(tx, number).await,

        AssignHomework { title, tasks, .. } => homework::assign(tx, class, &title, &tasks).await,
        RemoveHomework { homework } => homework::remove(tx, homework).await,

        OpenTournament { name, terms, format, openings, pace, .. } => {
            let tournament = Tournament { name, format, openings, ..Tournament::default() };
            tournaments::add(tx, class, &rounds::check(tournament, terms, pace)?).await
        }
        EditTournament { tournament, edit } => {
            let stored = tournaments::load(tx, tournament).await?;
            rounds::edit(tx, stored, edit).await
        }
        PauseTournament { tournament, on } => {
            let mut stored = tournaments::load(tx, tournament).await?;
            stored.schedule.paused = on;
            tournaments::store(tx, stored).await
        }
        DeleteTournament { tournament } => {
            let stored = tournaments::load(tx, tournament).await?;
            tournaments::delete(tx, stored).await
        }
    }
}
