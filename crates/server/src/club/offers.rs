//! The four ways into a game: an invitation, quick pairing, a code and a rematch. A player has one
//! offer at most, and none while in a game or offline. To the other, a rematch is an invitation too.

use super::{games, people, referee};
use crate::db::{Connection, Turn, new_id, now, sql};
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

pub async fn invite(turn: &mut Turn, me: PlayerId, them: PlayerId, terms: Terms) -> Result<()> {
    let terms = referee::check(terms)?;
    require(people::other(turn, me, them).await?.takes_invitations(), Refusal::Unreachable)?;
    require_free(turn, &[me, them]).await?;
    make(turn, me, Kind::Invitation(them), &terms).await
}

pub async fn accept(turn: &mut Turn, me: PlayerId, id: InvitationId) -> Result<()> {
    let (from, terms) = invitation(turn, me, id).await?;
    games::start(turn, PlayerId(from), me, serde_json::from_str(&terms)?).await
}

pub async fn decline(turn: &mut Turn, me: PlayerId, id: InvitationId) -> Result<()> {
    let from = PlayerId(invitation(turn, me, id).await?.0);
    turn.tell(from, Notice::Declined(me));
    withdraw(turn, from).await
}

async fn invitation(turn: &mut Turn, me: PlayerId, id: InvitationId) -> Result<(i64, String)> {
    let found = sql!("SELECT player, terms FROM offers WHERE target = $1 AND id = $2", me.0, id.0);
    Ok(found.first(turn).await?.ok_or(Refusal::NotFound)?)
}

pub async fn seek(turn: &mut Turn, me: PlayerId, variant: &str) -> Result<()> {
    let variant = referee::variant(variant)?.id();
    let terms = Terms { variant: variant.into(), clock: Some(QUICK_CLOCK), ..Terms::default() };
    require_free(turn, &[me]).await?;
    match open_offer(turn, me, "seek", variant).await? {
        Some((other, _)) => games::start(turn, PlayerId(other), me, terms).await,
        None => make(turn, me, Kind::Seek(variant), &terms).await,
    }
}

pub async fn make_code(turn: &mut Turn, me: PlayerId, terms: Terms) -> Result<()> {
    let terms = referee::check(terms)?;
    require_free(turn, &[me]).await?;
    loop {
        let code = rand::random_range(100_000..1_000_000).to_string();
        if sql!("SELECT 1 FROM offers WHERE word = $1", &code).count(turn).await? == 0 {
            return make(turn, me, Kind::Code(&code), &terms).await;
        }
    }
}

pub async fn join(turn: &mut Turn, me: PlayerId, typed: &str) -> Result<()> {
    let code: String = typed.chars().filter(char::is_ascii_digit).take(CODE_DIGITS + 1).collect();
    require_free(turn, &[me]).await?;
    let (host, terms) = open_offer(turn, me, "code", &code).await?.ok_or(Refusal::NotFound)?;
    games::start(turn, PlayerId(host), me, serde_json::from_str(&terms)?).await
}

/// The oldest, of those that no blacklist keeps from this player.
async fn open_offer(
    turn: &mut Turn,
    me: PlayerId,
    kind: &str,
    word: &str,
) -> Result<Option<(i64, String)>> {
    let oldest = sql!(
        "SELECT player, terms FROM offers o WHERE word = $3 AND kind = $2 AND player <> $1
         AND NOT EXISTS (SELECT 1 FROM bonds b WHERE b.kind = 'blacklist'
            AND (b.player = $1 AND b.other = o.player OR b.player = o.player AND b.other = $1))
         ORDER BY made_at LIMIT 1",
        me.0,
        kind,
        word
    );
    oldest.first(turn).await
}

pub async fn rematch(turn: &mut Turn, me: PlayerId, game: GameId, on: bool) -> Result<()> {
    let mut table = games::load(turn, game).await?;
    let color = table.color_of(me)?;
    let (them, asked) = (table.player(!color).id, table.state.rematch);
    if !on || asked == Some(color) {
        return if !on && asked == Some(color) { withdraw(turn, me).await } else { Ok(()) };
    }
    let other = people::other(turn, me, them).await?;
    let welcome = if asked.is_some() { other.is_reachable() } else { other.takes_invitations() };
    require(welcome, Refusal::Unreachable)?;
    require_free(turn, &[me, them]).await?;
    let terms = Terms { color: Some(!color), ..table.state.terms.clone() };
    if asked.is_some() {
        return games::start(turn, me, them, terms).await;
    }
    make(turn, me, Kind::Rematch(them, game), &terms).await?;
    table.state.rematch = Some(color);
    games::store(turn, table).await.map(drop)
}

async fn require_free(turn: &mut Turn, players: &[PlayerId]) -> Result<()> {
    for &player in players {
        require(games::live_id(turn, player).await?.is_none(), Refusal::Playing)?;
    }
    Ok(())
}

async fn make(turn: &mut Turn, me: PlayerId, kind: Kind<'_>, terms: &Terms) -> Result<()> {
    withdraw(turn, me).await?;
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
    .run(turn)
    .await?;
    target.into_iter().chain([me.0]).for_each(|it| turn.tell(PlayerId(it), Notice::Offers));
    Ok(())
}

pub async fn withdraw(turn: &mut Turn, player: PlayerId) -> Result<()> {
    let own = sql!("SELECT kind, id, target FROM offers WHERE player = $1", player.0);
    let Some((kind, id, target)): Option<(String, i64, Option<i64>)> = own.first(turn).await?
    else {
        return Ok(());
    };
    sql!("DELETE FROM offers WHERE player = $1", player.0).run(turn).await?;
    if kind == "rematch" {
        let mut table = games::load(turn, GameId(id)).await?;
        table.state.rematch = None;
        games::store(turn, table).await?;
    }
    target.into_iter().chain([player.0]).for_each(|it| turn.tell(PlayerId(it), Notice::Offers));
    Ok(())
}

pub async fn withdraw_those_to(turn: &mut Turn, player: PlayerId) -> Result<()> {
    for from in sql!("SELECT player FROM offers WHERE target = $1", player.0).numbers(turn).await? {
        withdraw(turn, PlayerId(from)).await?;
    }
    Ok(())
}

pub async fn withdraw_all(turn: &mut Turn, player: PlayerId) -> Result<()> {
    withdraw(turn, player).await?;
    withdraw_those_to(turn, player).await
}

pub async fn withdraw_between(turn: &mut Turn, one: PlayerId, other: PlayerId) -> Result<()> {
    let mutual = sql!(
        "SELECT player FROM offers WHERE player = $1 AND target = $2 OR player = $2 AND target = $1",
        one.0,
        other.0
    );
    for from in mutual.numbers(turn).await? {
        withdraw(turn, PlayerId(from)).await?;
    }
    Ok(())
}
