//! Carries out the core's effects with threads, files and sockets.

mod network;
mod photo;
mod search;
mod services;

pub use services::{Services, System};

use crate::art;
use network::Link;
use search::SearchThreads;
use shashka_core::app::Launch;
use shashka_core::online::{Fault, Signal, WebPage};
use shashka_core::ports::files::Picked;
use shashka_core::ports::storage::{self, Loaded, Outcome};
use shashka_core::ports::{Effect, Reply};
use shashka_store::{InUse, Store};
use std::sync::Arc;
use std::{io, thread};

type Deliver = Arc<dyn Fn(Reply) + Send + Sync>;

pub struct Ports {
    services: Services,
    deliver: Deliver,
    /// A second copy of the app has no store.
    store: Option<Store>,
    searches: SearchThreads,
    link: Option<Link>,
}

impl Ports {
    /// `deliver` is called with each reply, on whichever thread has made it.
    pub fn open(
        services: Services,
        deliver: impl Fn(Reply) + Send + Sync + 'static,
    ) -> io::Result<(Self, Launch)> {
        let deliver: Deliver = Arc::new(deliver);
        let (for_search, for_store) = (deliver.clone(), deliver.clone());
        let searches = SearchThreads::start(move |reply| for_search(Reply::Search(reply)))?;
        let (folder, disk) = (services.data_folder.as_deref(), services.disk.clone());
        let system = services.system.clone();
        let from_store = move |reply| match reply {
            storage::Reply::Done(Outcome::Saved(file)) if system.hand_over(&file) => {}
            reply => for_store(Reply::Storage(reply)),
        };
        let (store, loaded) = match Store::open(folder, disk, from_store) {
            Ok((store, loaded)) => (Some(store), loaded),
            Err(InUse(settings)) => (None, Loaded { settings: *settings, ..Loaded::default() }),
        };
        let launch = Launch {
            loaded,
            already_open: store.is_none(),
            locales: services.locales.clone(),
            entropy: rand::random(),
            seed: services.seed,
            page: WebPage::default(),
        };
        Ok((Self { services, deliver, store, searches, link: None }, launch))
    }

    pub fn carry_out(&mut self, effect: Effect) {
        match effect {
            Effect::Search(command) => self.searches.carry_out(command),
            Effect::Storage(request) => {
                if let Some(store) = &self.store {
                    store.send(request);
                }
            }
            Effect::Connect(connection) => {
                let (id, deliver) = (connection.id, self.deliver.clone());
                self.link = Link::start(connection, move |it| deliver(Reply::Network(id, it))).ok();
                if self.link.is_none() {
                    (self.deliver)(Reply::Network(id, Signal::Down(Fault::Lost)));
                }
            }
            Effect::Send(ask) => {
                if let Some(link) = &self.link {
                    link.send(ask);
                }
            }
            Effect::Disconnect => self.link = None,
            Effect::PickFiles(purpose, request) => {
                let system = self.services.system.clone();
                let cancelled = Reply::Picked(purpose.clone(), Picked::Files(Vec::new()));
                self.in_background(cancelled, move || {
                    system.pick_files(&purpose, &request).map(|it| Reply::Picked(purpose, it))
                });
            }
            Effect::ReadPhoto(path) => {
                self.in_background(Reply::Photo(None), move || {
                    Some(Reply::Photo(photo::from_file(&path)))
                });
            }
            Effect::Paint(picture, path) => {
                let failed = Reply::Painted(None, path.clone());
                self.in_background(failed, move || Some(Reply::Painted(art::file(&picture), path)));
            }
            Effect::Copy(text) => {
                if self.services.system.copy(&text) {
                    (self.deliver)(Reply::Copied);
                }
            }
            Effect::Paste(purpose) => _ = self.services.system.paste(purpose).map(&*self.deliver),
            Effect::Vibrate => self.services.system.vibrate(),
            Effect::Sound(sound) => (self.services.sound)(sound),
            Effect::Speech(speech) => {
                let deliver = self.deliver.clone();
                let list = move |languages| deliver(Reply::Voices(languages));
                self.services.system.speech(speech, Box::new(list));
            }
        }
    }

    pub fn flush(&self) {
        if let Some(store) = &self.store {
            store.flush();
        }
    }

    pub fn close(&mut self) {
        if let Some(store) = self.store.take() {
            store.close();
        }
    }

    /// The core gets `failed` if the system has no thread to spare.
    fn in_background(&self, failed: Reply, work: impl FnOnce() -> Option<Reply> + Send + 'static) {
        let deliver = self.deliver.clone();
        if thread::Builder::new().name("files".into()).spawn(move || work().map(&*deliver)).is_err()
        {
            (self.deliver)(failed);
        }
    }
}
