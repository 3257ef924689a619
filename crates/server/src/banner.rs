//! What the server prints for people when it starts: where to find it.

use qrcode::render::unicode::Dense1x2;
use qrcode::{EcLevel, QrCode};
use shashka_protocol::network::is_local_address;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use url::Url;

/// Black on white, from the part of the palette that a terminal's theme leaves alone.
const BLACK_ON_WHITE: &str = "\x1b[38;5;16;48;5;231m";
const USUAL_COLORS: &str = "\x1b[0m";

pub struct Banner {
    /// The likeliest address comes first.
    urls: Vec<String>,
    advice: Option<String>,
}

impl Banner {
    pub fn new(listen: SocketAddr, public_url: Option<&Url>) -> Self {
        // The system lists its interfaces with no packet sent.
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        let usable = interfaces.iter().filter(|it| it.is_oper_up() && !it.is_link_local());
        Self::among(usable.map(|it| it.ip()).collect(), listen, public_url)
    }

    fn among(mut own: Vec<IpAddr>, listen: SocketAddr, public_url: Option<&Url>) -> Self {
        if let Some(url) = public_url {
            return Self { urls: vec![url.to_string()], advice: None };
        }
        let (ip, port) = (listen.ip(), listen.port());
        let url = |ip| {
            let scheme = if is_local_address(ip) { "http" } else { "https" };
            format!("{scheme}://{}/", SocketAddr::new(ip, port))
        };
        if !ip.is_unspecified() {
            let advice = ip.is_loopback().then(|| {
                format!("Only this machine can connect. --listen 0.0.0.0:{port} lets others in.")
            });
            return Self { urls: vec![url(ip)], advice };
        }
        own.retain(|&it| is_local_address(it) && !it.is_loopback());
        own.retain(|it| it.is_ipv4() || ip.is_ipv6());
        own.sort_by_key(|&it| rank(it));
        if own.is_empty() {
            let advice =
                "This machine has no local network. --public-url names its public address.";
            let urls = vec![url(Ipv4Addr::LOCALHOST.into())];
            return Self { urls, advice: Some(advice.into()) };
        }
        Self { urls: own.into_iter().map(url).collect(), advice: None }
    }

    /// The address at which players are most likely to find the server.
    pub fn url(&self) -> Option<&str> {
        self.urls.first().map(String::as_str)
    }

    pub fn text(&self, has_site: bool) -> String {
        let mut lines = Vec::new();
        for (number, url) in self.urls.iter().enumerate() {
            lines.push(format!("{} {url}", if number == 0 { "Shashka is at" } else { "and at" }));
        }
        lines.extend(self.advice.clone());
        if has_site {
            lines.extend(self.url().and_then(qr_code));
        } else {
            lines.push("It has no site for browsers, so players need the app.".into());
        }
        lines.join("\n")
    }
}

/// Wi-Fi routers mostly give out 192.168, and the networks of containers mostly take 172.
fn rank(address: IpAddr) -> u8 {
    match address {
        IpAddr::V4(four) => match four.octets() {
            [192, ..] => 0,
            [10, ..] => 1,
            _ => 2,
        },
        IpAddr::V6(_) => 3,
    }
}

/// Returns `None` for an address that is too long for a QR code.
fn qr_code(url: &str) -> Option<String> {
    let code = QrCode::with_error_correction_level(url, EcLevel::L).ok()?;
    let picture = code.render::<Dense1x2>().build();
    let lines = picture.lines().map(|line| format!("{BLACK_ON_WHITE}{line}{USUAL_COLORS}"));
    Some(lines.collect::<Vec<_>>().join("\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn banner(own: &[&str], listen: &str) -> Banner {
        let own = own.iter().map(|it| it.parse().expect("an address")).collect();
        Banner::among(own, listen.parse().expect("an address and a port"), None)
    }

    #[test]
    fn the_addresses_are_those_that_a_phone_can_open() {
        let own = ["127.0.0.1", "fd00::2", "172.17.0.1", "203.0.113.7", "192.168.1.5"];
        let four = ["http://192.168.1.5:7427/", "http://172.17.0.1:7427/"];
        assert_eq!(banner(&own, "0.0.0.0:7427").urls, four);
        assert_eq!(banner(&own, "[::]:7427").urls, [four[0], four[1], "http://[fd00::2]:7427/"]);
        assert_eq!(banner(&own, "172.17.0.1:7427").urls, [four[1]]);
        assert_eq!(banner(&own, "203.0.113.7:7427").urls, ["https://203.0.113.7:7427/"]);
        let alone = banner(&["203.0.113.7"], "0.0.0.0:7427").text(false);
        assert!(alone.contains("http://127.0.0.1:7427/") && alone.contains("--public-url"));
    }

    #[test]
    fn the_qr_code_is_of_the_first_address_and_sets_its_own_colors() {
        const MARGIN: usize = 4;
        let text = banner(&["10.0.0.5", "192.168.1.5"], "0.0.0.0:7427").text(true);
        let rows: Vec<Vec<char>> = text
            .lines()
            .filter_map(|line| line.strip_prefix(BLACK_ON_WHITE)?.strip_suffix(USUAL_COLORS))
            .map(|line| line.chars().collect())
            .collect();
        let code = QrCode::with_error_correction_level("http://192.168.1.5:7427/", EcLevel::L);
        let code = code.expect("it fits");
        for (x, y) in (0..code.width()).flat_map(|x| (0..code.width()).map(move |y| (x, y))) {
            let inked = if (y + MARGIN).is_multiple_of(2) { "█▀" } else { "█▄" };
            let is_dark = inked.contains(rows[(y + MARGIN) / 2][x + MARGIN]);
            assert_eq!(is_dark, code[(x, y)] == qrcode::Color::Dark, "{x} {y}");
        }
    }
}
