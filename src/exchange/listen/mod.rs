//! Receives problems from Competitive Companion, on the loopback address alone.

mod http;

use std::collections::HashMap;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use super::formats::companion::{self, Batch, ShortName};
use super::import::{self, Imported};
use super::package::Package;
use super::tree::Staging;
use super::tree::names::{Namer, slug};
use crate::archive::golden::pair_paths;
use crate::archive::{Archive, Entry};
use crate::diagnostic::{Diagnostic, Result};
use crate::files::read_data;

/// Further connections are closed unread.
const MAX_CONNECTIONS: usize = 64;

pub struct Listener {
    pub port: u16,
    archive: Archive,
    requests: Receiver<Result<(TcpStream, Vec<u8>)>>,
    /// By batch and id, the title of the problem that was put or found there.
    placed: HashMap<(String, String), String>,
}

pub struct Arrival {
    pub problem: Received,
    pub batch: Option<Batch>,
    pub short_name: ShortName,
}

pub enum Received {
    New(Imported),
    /// The archive has it, and keeps what it has.
    Known(Entry),
}

impl Arrival {
    pub fn entry(&self) -> &Entry {
        match &self.problem {
            Received::New(imported) => &imported.entry,
            Received::Known(entry) => entry,
        }
    }
}

impl Listener {
    /// Port 0 takes any that is free.
    pub fn start(archive: Archive, port: u16) -> Result<Self> {
        let cannot = |error: std::io::Error| {
            Diagnostic::error(format!("cannot listen on 127.0.0.1:{port}: {error}")).hint(
                "if an editor has this port, try `--port 10043`, to which the extension posts as well",
            )
        };
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(cannot)?;
        let port = socket.local_addr().map_err(cannot)?.port();
        let (sender, requests) = mpsc::channel();
        thread::Builder::new()
            .spawn(move || accept(&socket, &sender))
            .map_err(cannot)?;
        Ok(Self {
            port,
            archive,
            requests,
            placed: HashMap::new(),
        })
    }

    fn receive(&mut self, body: &[u8]) -> Result<Arrival> {
        let (package, batch, short_name) = companion::read(body)?;
        let title = package.title().to_owned();
        let arrival = Arrival {
            problem: self.add(package, batch.as_ref())?,
            batch,
            short_name,
        };
        if let Some(batch) = &arrival.batch {
            let place = (batch.id.clone(), arrival.entry().id.clone());
            self.placed.insert(place, title);
        }
        Ok(arrival)
    }

    /// Another problem that has this one's id keeps it, and this one gets a number.
    fn add(&self, package: Package, batch: Option<&Batch>) -> Result<Received> {
        // One problem may have several addresses, and several titles; but one page may also hold
        // several problems, even with the same samples.
        let is_it = |entry: &Entry| {
            let placed = batch.and_then(|it| self.placed.get(&(it.id.clone(), entry.id.clone())));
            match (placed, entry.heading()) {
                (Some(title), _) => title == package.title(),
                (None, Ok(heading)) if heading.title == package.title() => true,
                (None, Ok(heading)) => {
                    heading.source.url.is_some()
                        && heading.source.url == package.source.url
                        && has_first_sample(entry, &package)
                }
                (None, Err(_)) => false,
            }
        };
        let mut namer = Namer::default();
        loop {
            let entry = self
                .archive
                .new_entry(&namer.name(&slug(&package.id), "problem"))?;
            if !import::is_taken(&entry) {
                let mut staging = Staging::near(&entry.folder)?;
                let imported =
                    import::stage(package, "Competitive Companion", entry, &mut staging)?;
                staging.commit()?;
                return Ok(Received::New(imported));
            }
            if is_it(&entry) {
                return Ok(Received::Known(entry));
            }
        }
    }
}

fn has_first_sample(entry: &Entry, package: &Package) -> bool {
    package.samples().next().is_some_and(|sample| {
        let [stored, _] = pair_paths(&entry.golden_folder(), &sample.name);
        read_data(&stored).is_ok_and(|stored| sample.input.data().is_ok_and(|it| it == stored))
    })
}

/// Waits for each request in turn. An `Err` is one that was refused, and ends nothing.
impl Iterator for Listener {
    type Item = Result<Arrival>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.requests.recv().ok()?.and_then(|(stream, body)| {
            let arrival = self.receive(&body);
            match &arrival {
                Ok(_) => http::respond(&stream, "200 OK", "received"),
                Err(error) => http::respond(&stream, "400 Bad Request", error.message()),
            }
            arrival
        }))
    }
}

/// Reads each connection in a thread of its own, so that an idle one holds up no other.
fn accept(socket: &TcpListener, requests: &Sender<Result<(TcpStream, Vec<u8>)>>) {
    let open = Arc::new(requests.clone());
    for stream in socket.incoming().flatten() {
        if Arc::strong_count(&open) > MAX_CONNECTIONS {
            continue;
        }
        let requests = Arc::clone(&open);
        // Neither a thread that cannot start nor a listener that has stopped leaves anything to do.
        let _ = thread::Builder::new().spawn(move || match http::receive(&stream) {
            Ok(None) => {}
            Ok(Some(body)) => drop(requests.send(Ok((stream, body)))),
            Err(refusal) => {
                let _ = requests.send(Err(Diagnostic::warning(format!(
                    "refused a request: {}",
                    refusal.reason
                ))));
                http::respond(&stream, refusal.status, &refusal.reason);
                http::discard_rest(&stream);
            }
        });
    }
}
