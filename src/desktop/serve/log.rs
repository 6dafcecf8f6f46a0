//! The server's log. Its own thread writes it, so that a reader that stalls or exits stops no match.

use std::fmt::Display;
use std::io::Write;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, SystemTime};

/// The most lines that wait for a slow reader. Later ones are dropped.
const MAX_QUEUED_LINES: usize = 4096;

pub struct ServerLog {
    lines: Option<SyncSender<String>>,
    /// Disconnects when the thread has finished.
    writer: Receiver<()>,
    /// The lines dropped since the last one that fitted the queue.
    lost: usize,
}

impl ServerLog {
    pub fn open(mut out: impl Write + Send + 'static) -> Self {
        let (lines, waiting) = mpsc::sync_channel::<String>(MAX_QUEUED_LINES);
        let (is_writing, writer) = mpsc::channel();
        thread::spawn(move || {
            for line in waiting {
                _ = out.write_all(line.as_bytes());
            }
            drop(is_writing);
        });
        Self {
            lines: Some(lines),
            writer,
            lost: 0,
        }
    }

    pub fn write(&mut self, message: impl Display) {
        let time = humantime::format_rfc3339_seconds(SystemTime::now());
        let line = match self.lost {
            0 => format!("{time} {message}\n"),
            lost => format!("{time} {lost} lines of the log were lost\n{time} {message}\n"),
        };
        let is_taken = (self.lines.as_ref()).is_some_and(|lines| lines.try_send(line).is_ok());
        self.lost = if is_taken { 0 } else { self.lost + 1 };
    }
}

impl Drop for ServerLog {
    /// Gives the reader a little time for the last lines.
    fn drop(&mut self) {
        self.lines = None;
        _ = self.writer.recv_timeout(Duration::from_secs(2));
    }
}

#[cfg(test)]
mod tests {
    use std::io::{self, BufRead, BufReader};

    use super::*;

    #[test]
    fn a_log_that_nobody_reads_never_blocks_and_reports_lost_lines() {
        let (reader, writer) = io::pipe().unwrap();
        let mut log = ServerLog::open(writer);
        let mut written = 0;
        while log.lost < 100 {
            log.write("news");
            written += 1;
        }
        let reader = thread::spawn(|| {
            BufReader::new(reader)
                .lines()
                .map(Result::unwrap)
                .collect::<Vec<_>>()
        });
        while log.lost > 0 {
            thread::yield_now();
            log.write("news");
            written += 1;
        }
        drop(log);
        let count = |line: &String| line.split(' ').nth(1).unwrap().parse().unwrap_or(1);
        let lines = reader.join().unwrap();
        assert!(lines.len() < written);
        assert_eq!(lines.iter().map(count).sum::<usize>(), written);
    }
}
