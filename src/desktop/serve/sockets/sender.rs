//! One socket's outgoing datagrams, and the thread that sends them.

use std::io;
use std::net::UdpSocket;
use std::sync::Arc;
use std::sync::mpsc::{self, SyncSender};
use std::thread::{self, JoinHandle};

use super::batch::{Batch, Ends};
use super::{MAX_QUEUED_DATAGRAMS, system};

/// Dropping it waits until all that it was given has been sent.
pub struct Sender {
    filling: Batch,
    running: Option<(SyncSender<Batch>, JoinHandle<()>)>,
    /// The datagrams that found the queue full. Waiting for the network would stop every match.
    pub unsent: usize,
}

impl Sender {
    pub fn start(socket: Arc<UdpSocket>) -> io::Result<Self> {
        let (queue, batches) = mpsc::sync_channel(MAX_QUEUED_DATAGRAMS / Batch::CAPACITY);
        let thread = thread::Builder::new().name("socket-send".into());
        let thread = thread.spawn(move || system::send_batches(&socket, batches.into_iter()))?;
        Ok(Self {
            filling: Batch::default(),
            running: Some((queue, thread)),
            unsent: 0,
        })
    }

    pub fn send(&mut self, ends: Ends, bytes: &[u8]) {
        self.filling.push(ends, bytes);
        if self.filling.is_full() {
            self.flush();
        }
    }

    /// Hands the thread a batch that is not full yet.
    pub fn flush(&mut self) {
        let count = self.filling.len();
        if let Some((queue, _)) = self.running.as_ref().filter(|_| count > 0)
            && queue.try_send(std::mem::take(&mut self.filling)).is_err()
        {
            self.unsent += count;
        }
    }
}

impl Drop for Sender {
    fn drop(&mut self) {
        self.flush();
        if let Some((queue, thread)) = self.running.take() {
            drop(queue);
            _ = thread.join();
        }
    }
}
