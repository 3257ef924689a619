//! Where a request comes from, as far as that can be known.

use super::limiter::ip_prefix;
use crate::club::Origin;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, header};
use shashka_protocol::network::{is_local_address, is_local_host};
use std::net::IpAddr;

/// Headers that proxies add, besides those that begin with `x-forwarded`.
const PROXY_HEADERS: [&str; 5] =
    ["forwarded", "via", "x-real-ip", "cf-connecting-ip", "true-client-ip"];

pub fn of_request(peer: IpAddr, headers: &HeaderMap, trust_proxy: bool) -> Origin {
    if trust_proxy {
        let forwarded = forwarded(headers);
        let is_local = is_local_address(peer) && forwarded.is_some_and(is_local_address);
        return Origin { address: ip_prefix(forwarded.unwrap_or(peer)), is_local };
    }
    let is_local = is_local_address(peer) && !shows_proxy(headers);
    Origin { address: ip_prefix(peer), is_local }
}

/// A tunnel adds no header, but passes on the public name that the client asked for.
pub fn shows_proxy(headers: &HeaderMap) -> bool {
    let is_proxys = |name: &str| name.starts_with("x-forwarded") || PROXY_HEADERS.contains(&name);
    let host = headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    headers.keys().any(|name| is_proxys(name.as_str()))
        || host.is_some_and(|it| !is_local_host(it.host()))
}

/// The last address is the one that the proxy wrote. A client can write any before it.
fn forwarded(headers: &HeaderMap) -> Option<IpAddr> {
    let line = headers.get_all("x-forwarded-for").iter().next_back()?.to_str().ok()?;
    line.rsplit(',').next()?.trim().parse().ok()
}
