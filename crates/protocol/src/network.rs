//! What counts as the local network, for both ends.

use std::net::IpAddr;

/// Endings of names that no public name server answers for.
const LOCAL_DOMAINS: [&str; 6] = ["local", "lan", "home", "home.arpa", "internal", "localhost"];

/// Whether it is on this machine or its own network.
pub fn is_local_address(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(ip) => ip.is_loopback() || ip.is_private() || ip.is_link_local(),
        IpAddr::V6(ip) => ip.is_loopback() || ip.is_unique_local() || ip.is_unicast_link_local(),
    }
}

/// Whether a name or an address, with no port, can only mean a machine on the local network.
pub fn is_local_host(host: &str) -> bool {
    let host = host.trim_matches(['[', ']']).trim_end_matches('.').to_ascii_lowercase();
    match host.parse() {
        Ok(address) => is_local_address(address),
        Err(_) => {
            !host.contains('.') || LOCAL_DOMAINS.iter().any(|it| host.ends_with(&format!(".{it}")))
        }
    }
}

/// The first 80 bits of a certificate's SHA-256 digest in hex, in groups that people can compare.
pub fn short_fingerprint(hex: &str) -> String {
    let groups = (0..5).filter_map(|group| hex.get(4 * group..4 * group + 4));
    groups.collect::<Vec<_>>().join(" ").to_ascii_uppercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_private_addresses_and_names_are_local() {
        for host in ["127.0.0.1", "10.1.2.3", "[::ffff:192.168.0.1]", "[fd00::1]", "pc", "Club.LAN"]
        {
            assert!(is_local_host(host), "{host}");
        }
        for host in
            ["203.0.113.7", "172.32.0.1", "100.64.0.1", "[2001:db8::1]", "local.example.org"]
        {
            assert!(!is_local_host(host), "{host}");
        }
    }
}
