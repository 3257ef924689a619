//! Counts connections, in all and by address.

use shashka_protocol::Refusal;
use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub struct Crowd {
    most_by_address: usize,
    most: usize,
    counts: Mutex<Counts>,
}

#[derive(Default)]
struct Counts {
    by_address: HashMap<IpAddr, usize>,
    total: usize,
}

/// Gives its place back when it is dropped.
pub struct Ticket(Arc<Crowd>, IpAddr);

/// One IPv6 customer has a whole /64.
pub fn household(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(six) => Ipv6Addr::from_bits(six.to_bits() >> 64 << 64).into(),
        four => four,
    }
}

impl Crowd {
    pub fn new(most_by_address: usize, most: usize) -> Arc<Self> {
        Arc::new(Self { most_by_address, most, counts: Mutex::default() })
    }

    pub fn enter(self: &Arc<Self>, address: IpAddr) -> Result<Ticket, Refusal> {
        let mut counts = self.counts();
        if counts.total >= self.most {
            return Err(Refusal::Unavailable);
        }
        let own = counts.by_address.entry(address).or_default();
        if *own >= self.most_by_address {
            return Err(Refusal::TooFast);
        }
        *own += 1;
        counts.total += 1;
        Ok(Ticket(self.clone(), address))
    }

    pub fn size(&self) -> usize {
        self.counts().total
    }

    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let mut counts = self.0.counts();
        counts.total -= 1;
        if let Some(own @ 2..) = counts.by_address.remove(&self.1) {
            counts.by_address.insert(self.1, own - 1);
        }
    }
}
