//! Bounds connections before they have said anything, which axum does not.

use super::crowd::{Crowd, Ticket, household};
use crate::limits::PATIENCE;
use axum::extract::connect_info::Connected;
use axum::serve::{IncomingStream, Listener};
use std::io;
use std::net::IpAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::task::{Context, Poll};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{Sleep, sleep};

pub struct Gate {
    pub listener: TcpListener,
    pub crowd: Arc<Crowd>,
}

#[derive(Clone, Debug)]
pub struct Peer {
    pub address: IpAddr,
    stays: Arc<AtomicBool>,
}

/// Fails once its time is up, unless it has become a WebSocket.
pub struct Stream {
    tcp: TcpStream,
    deadline: Pin<Box<Sleep>>,
    peer: Peer,
    _ticket: Ticket,
}

impl Peer {
    fn new(address: IpAddr) -> Self {
        Self { address, stays: Arc::default() }
    }

    pub fn let_stay(&self) {
        self.stays.store(true, Relaxed);
    }
}

impl Connected<IncomingStream<'_, Gate>> for Peer {
    fn connect_info(stream: IncomingStream<'_, Gate>) -> Self {
        stream.remote_addr().clone()
    }
}

impl Listener for Gate {
    type Io = Stream;
    type Addr = Peer;

    async fn accept(&mut self) -> (Stream, Peer) {
        loop {
            let (tcp, from) = Listener::accept(&mut self.listener).await;
            if let (Ok(ticket), Ok(())) =
                (self.crowd.enter(household(from.ip())), tcp.set_nodelay(true))
            {
                let (peer, deadline) = (Peer::new(from.ip()), Box::pin(sleep(PATIENCE)));
                return (Stream { tcp, deadline, peer: peer.clone(), _ticket: ticket }, peer);
            }
        }
    }

    fn local_addr(&self) -> io::Result<Peer> {
        Ok(Peer::new(self.listener.local_addr()?.ip()))
    }
}

impl Stream {
    fn in_time(&mut self, cx: &mut Context<'_>) -> io::Result<Pin<&mut TcpStream>> {
        if !self.peer.stays.load(Relaxed) && self.deadline.as_mut().poll(cx).is_ready() {
            return Err(io::ErrorKind::TimedOut.into());
        }
        Ok(Pin::new(&mut self.tcp))
    }
}

impl AsyncRead for Stream {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        self.in_time(cx)?.poll_read(cx, buffer)
    }
}

impl AsyncWrite for Stream {
    fn poll_write(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.in_time(cx)?.poll_write(cx, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.tcp).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.tcp).poll_shutdown(cx)
    }
}
