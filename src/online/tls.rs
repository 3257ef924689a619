//! Whom the app trusts over `wss`.

use rustls::crypto::CryptoProvider;
use rustls::pki_types::{CertificateDer, ServerName, pem::PemObject};
use rustls::{ClientConfig, ClientConnection, RootCertStore};
use std::sync::Arc;

/// Mozilla's authorities, and a school's own from the file that `SSL_CERT_FILE` names.
pub fn connection(host: &str) -> Option<ClientConnection> {
    let mut roots = RootCertStore { roots: webpki_roots::TLS_SERVER_ROOTS.to_vec() };
    let own =
        std::env::var_os("SSL_CERT_FILE").and_then(|it| CertificateDer::pem_file_iter(it).ok());
    roots.add_parsable_certificates(own.into_iter().flatten().map_while(Result::ok));
    let builder = ClientConfig::builder_with_provider(Arc::new(provider()?));
    let builder = builder.with_safe_default_protocol_versions().ok()?;
    let config = builder.with_root_certificates(roots).with_no_client_auth();
    ClientConnection::new(Arc::new(config), ServerName::try_from(host.to_owned()).ok()?).ok()
}

#[cfg(not(all(target_os = "android", target_arch = "aarch64")))]
#[allow(deprecated, reason = "it only lacks post-quantum key exchange, and builds everywhere")]
fn provider() -> Option<CryptoProvider> {
    Some(rustls::crypto::ring::default_provider())
}

/// Graviola panics on a processor without these, which a few cheap phones have.
#[cfg(all(target_os = "android", target_arch = "aarch64"))]
fn provider() -> Option<CryptoProvider> {
    use std::arch::is_aarch64_feature_detected as has;
    (has!("aes") && has!("pmull") && has!("sha2")).then(rustls_graviola::default_provider)
}
