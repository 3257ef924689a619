//! A statement with its values bound. Every statement has a time limit.

use super::{Connection, WriteTransaction};
use crate::failure::Result;
use crate::limits::TIMEOUT;
use sqlx::any::{AnyArguments, AnyRow};
use sqlx::query::Query;
use sqlx::{Any, FromRow};
use tokio::time::timeout;

/// The text is fixed at compile time, so that nothing a player writes can become SQL.
macro_rules! sql {
    ($text:expr $(, $value:expr)* $(,)?) => {
        $crate::db::Sql(sqlx::query(const { $text })$(.bind($value))*)
    };
}
pub(crate) use sql;

#[must_use]
pub struct Sql<'q>(pub Query<'q, Any, AnyArguments<'q>>);

impl Sql<'_> {
    pub async fn all<T: for<'r> FromRow<'r, AnyRow>>(self, db: &mut Connection) -> Result<Vec<T>> {
        let rows = timeout(TIMEOUT, self.0.fetch_all(db)).await??;
        Ok(rows.iter().map(T::from_row).collect::<sqlx::Result<_>>()?)
    }

    pub async fn first<T: for<'r> FromRow<'r, AnyRow>>(
        self,
        db: &mut Connection,
    ) -> Result<Option<T>> {
        Ok(self.all(db).await?.into_iter().next())
    }

    /// Returns `None` if there is no row, or if its value is NULL.
    pub async fn number(self, db: &mut Connection) -> Result<Option<i64>> {
        Ok(self.first::<(Option<i64>,)>(db).await?.and_then(|row| row.0))
    }

    pub async fn numbers(self, db: &mut Connection) -> Result<Vec<i64>> {
        Ok(self.all::<(i64,)>(db).await?.into_iter().map(|row| row.0).collect())
    }

    pub async fn count(self, db: &mut Connection) -> Result<i64> {
        Ok(self.number(db).await?.unwrap_or(0))
    }

    /// Returns whether any row changed.
    pub async fn run(self, tx: &mut WriteTransaction) -> Result<bool> {
        let before = tx.set_unfinished(true);
        let changed = timeout(TIMEOUT, self.0.execute(&mut **tx)).await??.rows_affected() > 0;
        tx.set_unfinished(before || changed);
        Ok(changed)
    }

    /// Runs a change that returns a number for each row that it changed.
    pub async fn returning(self, tx: &mut WriteTransaction) -> Result<Vec<i64>> {
        let before = tx.set_unfinished(true);
        let changed = self.numbers(tx).await?;
        tx.set_unfinished(before || !changed.is_empty());
        Ok(changed)
    }
}
