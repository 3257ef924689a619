//! Making and ending friendships, and the blacklist.

use super::{audience, offers, people, roles};
use crate::db::{WriteTransaction, sql};
use crate::failure::{Result, require};
use crate::hub::Notice;
use crate::limits::BONDS;
use shashka_protocol::{Bond, PlayerId, Refusal};

pub async fn befriend(
    tx: &mut WriteTransaction,
    me: PlayerId,
    them: PlayerId,
    on: bool,
) -> Result<()> {
    let other = people::other(tx, me, them).await?;
    require(!other.is_guest(), Refusal::RegisteredOnly)?;
    require(!roles::of(tx, them).await?.has_card, Refusal::Unreachable)?;
    if on {
        require(other.bond() != Bond::Blacklisted, Refusal::Unreachable)?;
        // A request to someone who has blacklisted this player waits unseen, and so tells nothing.
        bind(tx, me, them, "friend").await?;
    } else {
        unbind(tx, me, them, "friend").await?;
        unbind(tx, them, me, "friend").await?;
    }
    tx.notify(me, Notice::Contacts);
    if !other.is_barred() && (on != other.has_own_bond() || other.bond() == Bond::Asking) {
        tx.notify(them, Notice::Contacts);
    }
    Ok(())
}

pub async fn blacklist(
    tx: &mut WriteTransaction,
    me: PlayerId,
    them: PlayerId,
    on: bool,
) -> Result<()> {
    let other = people::other(tx, me, them).await?;
    if on {
        bind(tx, me, them, "blacklist").await?;
        if unbind(tx, them, me, "friend").await?
            || other.bond() == Bond::Asked && !other.is_barred()
        {
            tx.notify(them, Notice::Contacts);
        }
        offers::withdraw_between(tx, me, them).await?;
        audience::review(tx, me).await?;
        audience::review(tx, them).await?;
    } else {
        unbind(tx, me, them, "blacklist").await?;
    }
    tx.notify(me, Notice::Contacts);
    Ok(())
}

async fn bind(tx: &mut WriteTransaction, me: PlayerId, them: PlayerId, kind: &str) -> Result<()> {
    let rest = sql!(
        "SELECT COUNT(*) FROM bonds WHERE player = $1 AND other <> $2 AND kind = $3",
        me.0,
        them.0,
        kind
    );
    require(rest.count(tx).await? < BONDS, Refusal::Full)?;
    let bond = sql!(
        "INSERT INTO bonds VALUES ($1, $2, $3) ON CONFLICT (player, other) DO UPDATE SET kind = $3",
        me.0,
        them.0,
        kind
    );
    bond.run(tx).await.map(drop)
}

async fn unbind(
    tx: &mut WriteTransaction,
    me: PlayerId,
    them: PlayerId,
    kind: &str,
) -> Result<bool> {
    sql!("DELETE FROM bonds WHERE player = $1 AND other = $2 AND kind = $3", me.0, them.0, kind)
        .run(tx)
        .await
}
