//! The command line.

use crate::club::Settings;
use crate::db::Place;
use crate::limits::SECOND;
use crate::operator::{self, Command};
use crate::server::Server;
use clap::{Parser, value_parser};
use shashka_protocol::{PORT, Policy};
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::process::ExitCode;
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

/// A Shashka server for a club or a school. With no command, it serves.
#[derive(Parser)]
#[command(version)]
struct Options {
    /// Where to listen. 0.0.0.0:7427 lets other machines in
    #[arg(long, value_name = "ADDRESS:PORT", default_value_t = (Ipv4Addr::LOCALHOST, PORT).into())]
    listen: SocketAddr,
    /// An SQLite file or a postgres:// URL [default: server.sqlite in the data folder]
    #[arg(
        long,
        global = true,
        value_name = "FILE|URL",
        env = "SHASHKA_DATABASE",
        hide_env_values = true
    )]
    database: Option<String>,
    /// Admit registered players only
    #[arg(long)]
    no_guests: bool,
    /// Switch private messages off
    #[arg(long)]
    no_messages: bool,
    /// Switch photos off
    #[arg(long)]
    no_photos: bool,
    /// How long a game waits for a player whose connection dropped
    #[arg(long, value_name = "SECONDS", default_value_t = 120, value_parser = value_parser!(i64).range(1..=3600))]
    grace: i64,
    /// The most players behind one address
    #[arg(long, value_name = "COUNT", default_value_t = 200, value_parser = value_parser!(u32).range(1..=1_000_000))]
    per_address: u32,
    /// Take each player's address from X-Forwarded-For. Only behind a proxy that sets it
    #[arg(long)]
    trust_proxy: bool,
    #[command(subcommand)]
    command: Option<Command>,
}

pub fn main() -> ExitCode {
    let options = Options::parse();
    match tokio::runtime::Runtime::new().and_then(|runtime| runtime.block_on(run(options))) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            eprintln!("shashka-server: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

async fn run(options: Options) -> io::Result<()> {
    let given = options.database.as_deref().filter(|text| !text.is_empty());
    let place = given.map_or_else(Place::usual, Place::parse)?;
    if let Some(command) = options.command {
        return operator::run(command, &place).await;
    }
    let lines = tracing_subscriber::fmt::layer().json().flatten_event(true).with_writer(io::stderr);
    let own = Targets::new().with_target("shashka_server", Level::INFO).with_default(Level::ERROR);
    tracing_subscriber::registry().with(lines.with_target(false)).with(own).init();
    #[cfg(unix)]
    if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
        tracing::warn!(%error, "the limit on open files could not be raised");
    }

    let Options { no_guests, no_messages, no_photos, per_address, trust_proxy, .. } = options;
    let policy = Policy { guests: !no_guests, messages: !no_messages, photos: !no_photos };
    let settings = Settings { policy, grace: options.grace * SECOND, per_address, trust_proxy };
    let (server, stop) = (Server::start(options.listen, &place, settings).await?, stop_signal()?);
    tracing::info!(address = %server.address, database = %place, "listening");
    server.run(stop).await
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut ended, mut interrupted) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = ended.recv() => {}
            _ = interrupted.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
