//! A checksum on every page. redb trusts the pages that it reads and panics on a garbled one, and
//! its own check reads the whole file, which is too slow for a launch.

use redb::{BackendError, StorageBackend};
use std::io::{self, ErrorKind};

pub const PAGE: usize = 4096;
/// A block is a CRC-32 and then a page. The checksum comes first so that it shares a sector with
/// redb's header, and a power cut cannot separate the two.
const BLOCK: usize = 4 + PAGE;

/// Page `n` is in block `n + 1`. Block 0 is a second copy of page 0, the header, which is the only
/// page that redb changes in place.
#[derive(Debug)]
pub struct Checksummed<B>(pub B);

impl<B: StorageBackend> Checksummed<B> {
    /// Returns whether the block is a sound copy of the page.
    fn read_block(
        &self,
        place: u64,
        page: u64,
        out: &mut [u8; BLOCK],
    ) -> Result<bool, BackendError> {
        self.0.read(place * BLOCK as u64, out)?;
        Ok(out[..4] == checksum(page, &out[4..]))
    }

    /// Works out the length from the layout, which is five numbers from byte 12 of redb's header.
    fn len_in_header(&self) -> Option<u64> {
        let mut header = [[0; 4]; 8];
        self.read(0, header.as_flattened_mut()).ok()?;
        let [.., page_size, region_header, region_data, full_regions, trailing_data] =
            header.map(|number| u64::from(u32::from_le_bytes(number)));
        let trailing = if trailing_data > 0 { region_header + trailing_data } else { 0 };
        let full = full_regions.checked_mul(region_header + region_data)?;
        full.checked_add(trailing + 1)?.checked_mul(page_size)
    }

    fn write_header(&self, block: &[u8]) -> Result<(), BackendError> {
        // A write can fail halfway, so the only sound copy is never the first to be replaced.
        let is_spare_sound = self.read_block(0, 0, &mut [0; BLOCK])?;
        for place in if is_spare_sound { [1, 0] } else { [0, 1] } {
            self.0.write(place * BLOCK as u64, block)?;
        }
        Ok(())
    }
}

impl<B: StorageBackend> StorageBackend for Checksummed<B> {
    /// redb can panic on a file that is shorter than its header says. Here such a file keeps its
    /// length, and the missing pages fail like garbled ones.
    fn len(&self) -> Result<u64, BackendError> {
        let len = (self.0.len()? / BLOCK as u64).saturating_sub(1) * PAGE as u64;
        Ok(len.max(self.len_in_header().unwrap_or(0)))
    }

    fn read(&self, offset: u64, out: &mut [u8]) -> Result<(), BackendError> {
        let mut block = [0; BLOCK];
        for (page, part) in (first_page(offset)?..).zip(out.chunks_mut(PAGE)) {
            let is_sound = self.read_block(page + 1, page, &mut block)?
                || (page == 0 && self.read_block(0, 0, &mut block)?);
            if !is_sound {
                return Err(io::Error::from(ErrorKind::InvalidData).into());
            }
            part.copy_from_slice(&block[4..][..part.len()]);
        }
        Ok(())
    }

    fn set_len(&self, len: u64) -> Result<(), BackendError> {
        self.0.set_len((len.div_ceil(PAGE as u64) + 1) * BLOCK as u64)
    }

    fn sync_data(&self) -> Result<(), BackendError> {
        self.0.sync_data()
    }

    /// Only the header is shorter than a page, and the rest of its page is unused.
    fn write(&self, offset: u64, data: &[u8]) -> Result<(), BackendError> {
        let first = first_page(offset)?;
        let mut blocks = vec![0; data.len().div_ceil(PAGE) * BLOCK];
        for ((page, part), block) in (first..).zip(data.chunks(PAGE)).zip(blocks.chunks_mut(BLOCK))
        {
            let (sum, contents) = block.split_at_mut(4);
            contents[..part.len()].copy_from_slice(part);
            sum.copy_from_slice(&checksum(page, contents));
        }
        if first == 0 {
            self.write_header(&blocks)
        } else {
            self.0.write((first + 1) * BLOCK as u64, &blocks)
        }
    }

    fn close(&self) -> Result<(), BackendError> {
        self.0.close()
    }
}

/// redb always reads and writes from the start of a page.
pub fn first_page(offset: u64) -> io::Result<u64> {
    if offset.is_multiple_of(PAGE as u64) {
        Ok(offset / PAGE as u64)
    } else {
        Err(ErrorKind::InvalidInput.into())
    }
}

/// The page's number is part of the checksum, so a page in the wrong place fails too.
fn checksum(page: u64, contents: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new_with_initial(page as u32);
    hasher.update(contents);
    hasher.finalize().to_le_bytes()
}
