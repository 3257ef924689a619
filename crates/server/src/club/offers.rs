//! The four ways into a game: an invitation, quick pairing, a code and a rematch. A player has one
//! offer at most, and none while in a game or offline. To the other, a rematch is an invitation too.

use super::people::{self, in_sight};
use super::{games, referee};
use crate::db::{Connection, WriteTransaction, new_id, now, sql};
use crate::failure::{Result, require};
use crate::hub::Notice;
use shashka_protocol::{
    Clock, Event, GameId, Invitation, InvitationId, Offer, PlayerId, Refusal, Terms, limits,
};

const QUICK_CLOCK: Clock = Clock { base: 600, increment: 5 };
const CODE_DIGITS: usize = 6;

enum Kind<'a> {
    Invitation(PlayerId),
    Seek(&'a str),
    Code(&'a str),
    Rematch(PlayerId, GameId),
}

pub async fn of_player(db: &mut Connection, me: PlayerId) -> Result<Event> {
    let received = sql!(
        "SELECT o.id, o.terms, p.id, p.name, p.guest FROM offers o JOIN players p ON p.id = o.player
         WHERE o.target = $1 ORDER BY o.made_at LIMIT $2",
        me.0,
        limits::ROWS as i64
    );
    let mut invitations = Vec::new();
    for (id, terms, from, name, guest) in received.all::<(_, String, _, _, _)>(db).await? {
        let (from, terms) = (people::player((from, name, guest)), serde_json::from_str(&terms)?);
        invitations.push(Invitation { id: InvitationId(id), from, terms });
    }
    let own = sql!(
        "SELECT o.kind, o.word, o.terms, COALESCE(p.id, 0), COALESCE(p.name, ''), COALESCE(p.guest, 0)
         FROM offers o LEFT JOIN players p ON p.id = o.target
         WHERE o.player = $1 AND o.kind <> 'rematch'",
        me.0
    );
    let Some((kind, word, terms, to, name, guest)): Option<(String, _, String, _, _, _)> =
        own.first(db).await?
    else {
        return Ok(Event::Offers { invitations, own: None });
    };
    let terms = serde_json::from_str(&terms)?;
    let own = match kind.as_str() {
        "seek" => Offer::Seek { variant: word },
        "code" => Offer::Code { code: word, terms },
        _ => Offer::Invitation { to: people::player((to, name, guest)), terms },
    };
    Ok(Event::Offers { invitations, own: Some(own) })
}

pub async fn invite(
    tx: &mut WriteTransaction,
    me: PlayerId,
    them: PlayerId,
    terms: Terms,
) -> Result<()> {
    let terms = referee::check(terms)?;
    require(people::other(tx, me, them).await?.takes_invitations(), Refusal::Unreachable)?;
    require_free(tx, &[me, them]).await?;
    make(tx, me, Kind::Invitation(them), &terms).await
}

pub async fn accept(tx: &mut WriteTransaction, me: PlayerId, id: InvitationId) -> Result<()> {
    let (from, terms) = invitation(tx, me, id).await?;
    start_game(tx, PlayerId(from), me, serde_json::from_str(&terms)?).await
}

pub async fn decline(tx: &mut WriteTransaction, me: PlayerId, id: InvitationId) -> Result<()> {
    let from = PlayerId(invitation(tx, me, id).await?.0);
    tx.notify(from, Notice::Declined(me));
    withdraw(tx, from).await
}

async fn invitation(
    tx: &mut WriteTransaction,
    me: PlayerId,
    id: InvitationId,
) -> Result<(i64, String)> {
    let found = sql!("SELECT player, terms FROM offers WHERE target = $1 AND id = $2", me.0, id.0);
    Ok(found.first(tx).await?.ok_or(Refusal::NotFound)?)
}

pub async fn seek(tx: &mut WriteTransaction, me: PlayerId, variant: &str) -> Result<()> {
    let variant = referee::variant(variant)?.id();
    let terms = Terms { variant: variant.into(), clock: Some(QUICK_CLOCK), ..Terms::default() };
    require_free(tx, &[me]).await?;
    match open_offer(tx, me, "seek", variant).await? {
        Some((other, _)) => start_game(tx, PlayerId(other), me, terms).await,
        None => make(tx, me, Kind::Seek(variant), &terms).await,
    }
}

pub async fn make_code(tx: &mut WriteTransaction, me: PlayerId, terms: Terms) -> Result<()> {
    let terms = referee::check(terms)?;
    require_free(tx, &[me]).await?;
    loop {
        let code = rand::random_range(100_000..1_000_000).to_string();
        if sql!("SELECT 1 FROM offers WHERE word = $1", &code).count(tx).await? == 0 {
            return make(tx, me, Kind::Code(&code), &terms).await;
        }
    }
}

pub async fn join(tx: &mut WriteTransaction, me: PlayerId, typed: &str) -> Result<()> {
    let code: String = typed.chars().filter(char::is_ascii_digit).take(CODE_DIGITS + 1).collect();
    require_free(tx, &[me]).await?;
    let (host, terms) = open_offer(tx, me, "code", &code).await?.ok_or(Refusal::NotFound)?;
    start_game(tx, PlayerId(host), me, serde_json::from_str(&terms)?).await
}

/// Finds the oldest offer that is in this player's sight, and that no blacklist hides.
async fn open_offer(
    tx: &mut WriteTransaction,
    me: PlayerId,
    kind: &str,
    word: &str,
) -> Result<Option<(i64, String)>> {
    let oldest = sql!(
        concat!(
            "SELECT player, terms FROM offers o JOIN players p ON p.id = o.player JOIN players me ON me.id = $1
             WHERE word = $3 AND kind = $2 AND player <> $1 AND ",
            in_sight!(),
            " AND NOT EXISTS (SELECT 1 FROM bonds b WHERE b.kind = 'blacklist'
                AND (b.player = $1 AND b.other = o.player OR b.player = o.player AND b.other = $1))
             ORDER BY made_at LIMIT 1"
        ),
        me.0,
        kind,
        word
    );
    oldest.first(tx).await
}

pub async fn rematch(
    tx: &mut WriteTransaction,
    me: PlayerId,
    game: GameId,
    on: bool,
) -> Result<()> {
    let mut game_state = games::load(tx, game).await?;
    let color = game_state.color_of(me)?;
    let (them, asked) = (game_state.player(!color).id, game_state.state.rematch);
    if !on || asked == Some(color) {
        return if !on && asked == Some(color) { withdraw(tx, me).await } else { Ok(()) };
    }
    let other = people::other(tx, me, them).await?;
    let welcome = if asked.is_some() { other.is_reachable() } else { other.takes_invitations() };
    require(welcome, Refusal::Unreachable)?;
    require_free(tx, &[me, them]).await?;
    let terms = Terms { color: Some(!color), ..game_state.state.terms.clone() };
    if asked.is_some() {
        return start_game(tx, me, them, terms).await;
    }
    make(tx, me, Kind::Rematch(them, game), &terms).await?;
    game_state.state.rematch = Some(color);
    games::store(tx, game_state).await.map(drop)
}

async fn start_game(
    tx: &mut WriteTransaction,
    proposer: PlayerId,
    other: PlayerId,
    terms: Terms,
) -> Result<()> {
    withdraw_all(tx, proposer).await?;
    withdraw_all(tx, other).await?;
    games::start(tx, proposer, other, terms).await
}

async fn require_free(tx: &mut WriteTransaction, players: &[PlayerId]) -> Result<()> {
    for &player in players {
        require(games::live_id(tx, player).await?.is_none(), Refusal::Playing)?;
    }
    Ok(())
}

async fn make(
    tx: &mut WriteTransaction,
    me: PlayerId,
    kind: Kind<'_>,
    terms: &Terms,
) -> Result<()> {
    withdraw(tx, me).await?;
    let (name, id, target, word) = match kind {
        Kind::Invitation(to) => ("invitation", new_id(), Some(to.0), ""),
        Kind::Seek(variant) => ("seek", 0, None, variant),
        Kind::Code(code) => ("code", 0, None, code),
        Kind::Rematch(to, game) => ("rematch", game.0, Some(to.0), ""),
    };
    let terms = serde_json::to_string(terms)?;
    sql!(
        "INSERT INTO offers VALUES ($1, $2, $3, $4, $5, $6, $7)",
        me.0,
        name,
        id,
        target,
        word,
        terms,
        now()
    )
    .run(tx)
    .await?;
    target.into_iter().chain([me.0]).for_each(|it| tx.notify(PlayerId(it), Notice::Offers));
    Ok(())
}

pub async fn withdraw(tx: &mut WriteTransaction, player: PlayerId) -> Result<()> {
    let own = sql!("SELECT kind, id, target FROM offers WHERE player = $1", player.0);
    let Some((kind, id, target)): Option<(String, i64, Option<i64>)> = own.first(tx).await? else {
        return Ok(());
    };
    sql!("DELETE FROM offers WHERE player = $1", player.0).run(tx).await?;
    if kind == "rematch" {
        let mut game_state = games::load(tx, GameId(id)).await?;
        game_state.state.rematch = None;
        games::store(tx, game_state).await?;
    }
    target.into_iter().chain([player.0]).for_each(|it| tx.notify(PlayerId(it), Notice::Offers));
    Ok(())
}

pub async fn withdraw_those_to(tx: &mut WriteTransaction, player: PlayerId) -> Result<()> {
    for from in sql!("SELECT player FROM offers WHERE target = $1", player.0).numbers(tx).await? {
        withdraw(tx, PlayerId(from)).await?;
    }
    Ok(())
}

pub async fn withdraw_all(tx: &mut WriteTransaction, player: PlayerId) -> Result<()> {
    withdraw(tx, player).await?;
    withdraw_those_to(tx, player).await
}

pub async fn withdraw_between(
    tx: &mut WriteTransaction,
    one: PlayerId,
    other: PlayerId,
) -> Result<()> {
    let mutual = sql!(
        "SELECT player FROM offers WHERE player = $1 AND target = $2 OR player = $2 AND target = $1",
        one.0,
        other.0
    );
    for from in mutual.numbers(tx).await? {
        withdraw(tx, PlayerId(from)).await?;
    }
    Ok(())
}
