//! The network that the page lends to the game, which reaches nobody.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::task::Poll;

use halocline::platform::transport::{Job, Link, Network, WirelessHost, Worker};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = crypto, js_name = getRandomValues)]
    fn fill_random(bytes: &mut [u8]);
}

pub struct PageNetwork;

fn refuse<T>() -> Result<T, String> {
    Err("a browser can't do this".into())
}

impl Network for PageNetwork {
    fn udp(&mut self, _: SocketAddr) -> Result<(Box<dyn Link>, SocketAddr), String> {
        refuse()
    }

    fn resolve(&mut self, _: &str, _: u16) -> Poll<Result<SocketAddr, String>> {
        Poll::Ready(refuse())
    }

    fn neighbours(&mut self) -> Vec<Ipv4Addr> {
        Vec::new()
    }

    fn host_wireless(&mut self, _: &[u8]) -> Poll<Result<Box<dyn Link>, String>> {
        Poll::Ready(refuse())
    }

    fn advertise_wireless(&mut self, _: &[u8]) {}

    fn scan_wireless(&mut self) -> Poll<Result<Vec<(WirelessHost, Vec<u8>)>, String>> {
        Poll::Ready(refuse())
    }

    fn join_wireless(&mut self, _: WirelessHost) -> Poll<Result<Box<dyn Link>, String>> {
        Poll::Ready(refuse())
    }

    fn has_wireless(&self) -> bool {
        false
    }

    fn entropy(&mut self) -> [u8; 32] {
        let mut bytes = [0; 32];
        fill_random(&mut bytes);
        bytes
    }

    fn worker(&mut self) -> Arc<dyn Worker> {
        Arc::new(InlineWorker)
    }
}

/// Runs each job at once, since the page has one thread.
struct InlineWorker;

impl Worker for InlineWorker {
    fn submit(&self, job: Job) {
        job();
    }
}
