//! One peer's socket, from its HTTP request to its close. Nothing here blocks, or buffers without limit.

use std::io::{self, ErrorKind, Read, Write};
use std::net::Shutdown;
use std::time::{Duration, Instant};

use mio::net::TcpStream;
use tungstenite::handshake::machine::TryParse;
use tungstenite::handshake::server::{Request, Response, create_response, write_response};
use tungstenite::protocol::{CloseFrame, Role, WebSocketConfig, WebSocketContext};
use tungstenite::{Error, Message};

use crate::net::transport::MAX_DATAGRAM_BYTES;

/// A browser sends all the cookies of the site.
const MAX_REQUEST_BYTES: usize = 16 << 10;
/// A second of all that a host sends to one player. Anything older would be of no use to them.
pub const SEND_QUEUE_BYTES: usize = 8 << 10;
/// A player sends about 25 messages and 2 KiB a second, and after a stall ten seconds' at once.
const MAX_MESSAGES_A_SECOND: usize = 512;
const MAX_BYTES_A_SECOND: usize = 64 << 10;

/// What has come on a socket.
pub enum Arrival {
    /// A request to open a WebSocket, and the response that would grant it.
    Upgrade(Box<(Request, Response)>),
    /// Anything else in place of that.
    OtherRequest,
    Datagram(Vec<u8>),
}

/// The socket has ended, or its peer has broken a rule. It must be dropped.
pub struct Ended;

pub struct Socket {
    stream: MeteredStream,
    stage: Stage,
}

enum Stage {
    /// With as much of the request as has come.
    Requesting(Vec<u8>),
    Open(Box<WebSocketContext>),
    /// It has been refused. Closing before the peer does could lose them the reason.
    Refused,
}

impl Socket {
    pub fn new(stream: TcpStream) -> Self {
        Self {
            stream: MeteredStream {
                inner: stream,
                second_began: Instant::now(),
                bytes: 0,
                messages: 0,
            },
            stage: Stage::Requesting(Vec::new()),
        }
    }

    /// Reads on. Call it until there is nothing, and answer a request before the next call.
    pub fn read(&mut self) -> Result<Option<Arrival>, Ended> {
        loop {
            let read = match &mut self.stage {
                Stage::Requesting(request) => read_request(&mut self.stream, request),
                Stage::Open(context) => read_message(&mut self.stream, context),
                Stage::Refused => self.stream.read_some(&mut [0; 1024]).map(|_| None),
            };
            match read {
                Ok(None) => {}
                Ok(arrival) => return Ok(arrival),
                Err(error) => return unless_blocked(error).map(|()| None),
            }
        }
    }

    /// A new socket's buffer has room for the response, so a write that would block is a failure.
    pub fn accept(&mut self, response: &Response) -> Result<(), Ended> {
        let mut bytes = Vec::new();
        write_response(&mut bytes, response).map_err(|_| Ended)?;
        self.stream.write_all(&bytes).map_err(|_| Ended)?;
        let config = WebSocketConfig::default()
            .read_buffer_size(2 * MAX_DATAGRAM_BYTES)
            .write_buffer_size(0)
            .max_write_buffer_size(SEND_QUEUE_BYTES)
            .max_message_size(Some(MAX_DATAGRAM_BYTES))
            .max_frame_size(Some(MAX_DATAGRAM_BYTES));
        self.stage = Stage::Open(Box::new(WebSocketContext::new(Role::Server, Some(config))));
        Ok(())
    }

    /// Closes an accepted socket. A page can read this code, as it can't an HTTP status.
    pub fn close(&mut self, code: u16) {
        if let Stage::Open(context) = &mut self.stage {
            let reason = Default::default();
            let code = code.into();
            _ = context.close(&mut self.stream, Some(CloseFrame { code, reason }));
        }
        self.hang_up();
    }

    /// Answers a request that was not for a WebSocket.
    pub fn explain(&mut self, text: &str) {
        let response = format!(
            "HTTP/1.1 426 Upgrade Required\r\nUpgrade: websocket\r\nConnection: Upgrade, close\r\n\
             Content-Type: text/plain; charset=utf-8\r\nContent-Length: {}\r\n\r\n{text}",
            text.len()
        );
        _ = self.stream.write_all(response.as_bytes());
        self.hang_up();
    }

    fn hang_up(&mut self) {
        _ = self.stream.inner.shutdown(Shutdown::Write);
        self.stage = Stage::Refused;
    }

    /// Returns whether the datagram found room in the queue.
    pub fn send(&mut self, datagram: Vec<u8>) -> Result<bool, Ended> {
        let Stage::Open(context) = &mut self.stage else {
            return Ok(false);
        };
        match context.write(&mut self.stream, Message::binary(datagram)) {
            Err(Error::WriteBufferFull(_)) => Ok(false),
            written => written.or_else(unless_blocked).map(|()| true),
        }
    }

    /// Sends as much of the queue as the system will take.
    pub fn flush(&mut self) -> Result<(), Ended> {
        match &mut self.stage {
            Stage::Open(context) => context.flush(&mut self.stream).or_else(unless_blocked),
            Stage::Requesting(_) | Stage::Refused => Ok(()),
        }
    }
}

fn unless_blocked(error: Error) -> Result<(), Ended> {
    match error {
        Error::Io(error) if error.kind() == ErrorKind::WouldBlock => Ok(()),
        _ => Err(Ended),
    }
}

fn read_request(stream: &mut MeteredStream, bytes: &mut Vec<u8>) -> Result<Option<Arrival>, Error> {
    let mut chunk = [0; 4096];
    let length = stream.read_some(&mut chunk)?;
    stream.count_message()?;
    bytes.extend_from_slice(&chunk[..length]);
    Ok(match Request::try_parse(bytes) {
        _ if bytes.len() > MAX_REQUEST_BYTES => Some(Arrival::OtherRequest),
        Ok(None) => None,
        // A client must send nothing more until it has the response.
        Ok(Some((length, request))) if length == bytes.len() => match create_response(&request) {
            Ok(response) => Some(Arrival::Upgrade(Box::new((request, response)))),
            Err(_) => Some(Arrival::OtherRequest),
        },
        _ => Some(Arrival::OtherRequest),
    })
}

fn read_message(
    stream: &mut MeteredStream,
    context: &mut WebSocketContext,
) -> Result<Option<Arrival>, Error> {
    let message = context.read(stream)?;
    stream.count_message()?;
    match message {
        // A copy, since the message would keep the whole of its read buffer alive.
        Message::Binary(bytes) => Ok(Some(Arrival::Datagram(bytes.to_vec()))),
        Message::Text(_) => Err(Error::Io(ErrorKind::InvalidData.into())),
        // The next read answers a ping or a close.
        _ => Ok(None),
    }
}

/// A stream that fails when its peer sends too much, so that none can keep the thread to itself.
struct MeteredStream {
    inner: TcpStream,
    second_began: Instant,
    /// What has come in this second.
    bytes: usize,
    messages: usize,
}

impl MeteredStream {
    /// As `read`, but the end of the stream is an error.
    fn read_some(&mut self, buffer: &mut [u8]) -> Result<usize, Error> {
        match self.read(buffer)? {
            0 => Err(Error::ConnectionClosed),
            length => Ok(length),
        }
    }

    fn count_message(&mut self) -> io::Result<()> {
        self.messages += 1;
        self.validate()
    }

    fn validate(&self) -> io::Result<()> {
        if self.bytes > MAX_BYTES_A_SECOND || self.messages > MAX_MESSAGES_A_SECOND {
            return Err(ErrorKind::QuotaExceeded.into());
        }
        Ok(())
    }
}

impl Read for MeteredStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.second_began.elapsed() >= Duration::from_secs(1) {
            self.second_began = Instant::now();
            self.bytes = 0;
            self.messages = 0;
        }
        let length = self.inner.read(buffer)?;
        self.bytes += length;
        self.validate().map(|()| length)
    }
}

impl Write for MeteredStream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.inner.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}
