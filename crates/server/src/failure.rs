use shashka_protocol::Refusal;

pub type Result<T, E = Failure> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("refused: {0:?}")]
    Refused(Refusal),
    #[error(transparent)]
    Database(#[from] sqlx::Error),
    #[error("the database does not answer")]
    Timeout(#[from] tokio::time::error::Elapsed),
    #[error("the database holds something unreadable: {0}")]
    Unreadable(#[from] serde_json::Error),
    #[error("{0}")]
    Other(String),
}

impl Failure {
    pub fn other(cause: impl ToString) -> Self {
        Self::Other(cause.to_string())
    }
}

impl From<Refusal> for Failure {
    fn from(why: Refusal) -> Self {
        Self::Refused(why)
    }
}

pub fn require(holds: bool, otherwise: Refusal) -> Result<()> {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}
