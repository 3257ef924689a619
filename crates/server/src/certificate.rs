//! The certificate with which the server speaks TLS: the operator's, or else one of its own making,
//! which the apps remember from their first meeting.

use crate::club::properties;
use crate::db::WriteTransaction;
use crate::failure::{Failure, Result};
use sha2::{Digest, Sha256};
use shashka_protocol::network::short_fingerprint;
use std::path::Path;
use std::sync::Arc;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject};
use tokio_rustls::rustls::{ServerConfig, crypto};

const PROPERTY: &str = "certificate";

pub struct Certificate {
    pub acceptor: TlsAcceptor,
    /// The fingerprint, written as the app shows it.
    pub fingerprint: String,
}

impl Certificate {
    /// The server's own certificate is kept in the database, so that several servers share it and a
    /// backup has it.
    pub async fn own(tx: &mut WriteTransaction) -> Result<Self> {
        let pem = match properties::get(tx, PROPERTY).await? {
            Some(pem) => pem,
            None => {
                let made = rcgen::generate_simple_self_signed(["shashka".into()])
                    .map_err(Failure::other)?;
                let pem = made.cert.pem() + &made.signing_key.serialize_pem();
                properties::set(tx, PROPERTY, &pem).await?;
                pem
            }
        };
        Self::from_pem(pem.as_bytes(), pem.as_bytes())
    }

    pub fn from_files(chain: &Path, key: &Path) -> Result<Self> {
        let unusable = |path: &Path, error: &dyn ToString| {
            Failure::other(format!("cannot use {}: {}", path.display(), error.to_string()))
        };
        let read = |path| std::fs::read(path).map_err(|error| unusable(path, &error));
        Self::from_pem(&read(chain)?, &read(key)?).map_err(|error| unusable(chain, &error))
    }

    fn from_pem(chain: &[u8], key: &[u8]) -> Result<Self> {
        let chain: Vec<_> = CertificateDer::pem_slice_iter(chain)
            .collect::<Result<_, _>>()
            .map_err(Failure::other)?;
        let digest = Sha256::digest(chain.first().ok_or(Failure::other("it has no certificate"))?);
        let key =
            PrivateKeyDer::from_pem_slice(key).map_err(|_| Failure::other("its key is missing"))?;
        #[allow(deprecated, reason = "ring only lacks post-quantum key exchange")]
        let config =
            ServerConfig::builder_with_provider(Arc::new(crypto::ring::default_provider()))
                .with_safe_default_protocol_versions()
                .and_then(|builder| builder.with_no_client_auth().with_single_cert(chain, key))
                .map_err(Failure::other)?;
        let fingerprint = short_fingerprint(&format!("{digest:x}"));
        Ok(Self { acceptor: Arc::new(config).into(), fingerprint })
    }
}
