//! A backend that reads another and keeps all writes in memory. Through it a database can be opened,
//! repaired and changed while its file stays as it is.

use super::checksummed::{PAGE, first_page};
use redb::{BackendError, StorageBackend};
use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

#[derive(Debug)]
pub struct Overlay<B> {
    base: B,
    changes: Mutex<Changes>,
}

#[derive(Debug)]
struct Changes {
    len: u64,
    pages: BTreeMap<u64, Vec<u8>>,
}

impl<B: StorageBackend> Overlay<B> {
    pub fn new(base: B) -> Result<Self, BackendError> {
        let changes = Mutex::new(Changes { len: base.len()?, pages: BTreeMap::new() });
        Ok(Self { base, changes })
    }

    fn changes(&self) -> MutexGuard<'_, Changes> {
        self.changes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<B: StorageBackend> StorageBackend for Overlay<B> {
    fn len(&self) -> Result<u64, BackendError> {
        Ok(self.changes().len)
    }

    fn read(&self, offset: u64, out: &mut [u8]) -> Result<(), BackendError> {
        let changes = self.changes();
        for (page, part) in (first_page(offset)?..).zip(out.chunks_mut(PAGE)) {
            match changes.pages.get(&page) {
                Some(changed) => part.copy_from_slice(&changed[..part.len()]),
                None => self.base.read(page * PAGE as u64, part)?,
            }
        }
        Ok(())
    }

    fn set_len(&self, len: u64) -> Result<(), BackendError> {
        self.changes().len = len;
        Ok(())
    }

    fn sync_data(&self) -> Result<(), BackendError> {
        Ok(())
    }

    fn write(&self, offset: u64, data: &[u8]) -> Result<(), BackendError> {
        let mut changes = self.changes();
        for (page, part) in (first_page(offset)?..).zip(data.chunks(PAGE)) {
            let changed = changes.pages.entry(page).or_insert_with(|| vec![0; PAGE]);
            changed[..part.len()].copy_from_slice(part);
        }
        Ok(())
    }

    fn close(&self) -> Result<(), BackendError> {
        self.base.close()
    }
}
