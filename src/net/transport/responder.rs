//! A host's side of the handshake, once the gate has admitted it. It repeats nothing unasked: each
//! packet that it sends answers one at least as long.

use super::address::Peer;
use super::cipher::Route;
use super::context::Context;
use super::cookie::{COOKIE_LIFETIME_TICKS, Cookie};
use super::handshake::HandshakeBody;
use super::noise::{FirstMessage, Noise, NoiseSetup, SecondMessage, SessionKeys, ThirdMessage};
use super::worker::Task;
use super::{DisconnectReason, Tick};

enum Stage {
    /// The worker is writing the response.
    Starting(Task<(Noise, SecondMessage)>),
    /// `noise` is away while the worker checks the client's last message.
    Responded {
        second: SecondMessage,
        noise: Option<Noise>,
        check: Option<Task<Result<SessionKeys, Noise>>>,
    },
}

pub struct Responder {
    client: Peer,
    nonce: u64,
    initiation: (Cookie, FirstMessage),
    stage: Stage,
    deadline: Tick,
}

impl Responder {
    pub fn start(
        (client, nonce): (Peer, u64),
        (cookie, first): (Cookie, FirstMessage),
        route: Route,
        context: &mut Context,
    ) -> Self {
        let setup = NoiseSetup::new(nonce, cookie, context);
        let task = Task::start(&*context.worker, move || setup.respond(&first, route));
        Self {
            client,
            nonce,
            initiation: (cookie, first),
            stage: Stage::Starting(task),
            deadline: context.now + COOKIE_LIFETIME_TICKS,
        }
    }

    /// Returns the keys, and the client's nonce, once the client has proved its own key.
    pub fn tick(
        &mut self,
        context: &mut Context,
    ) -> Result<Option<(SessionKeys, u64)>, DisconnectReason> {
        if context.now >= self.deadline {
            return Err(DisconnectReason::TimedOut);
        }
        match &mut self.stage {
            Stage::Starting(task) => {
                if let Some((noise, second)) = task.take() {
                    let response = HandshakeBody::Response(&second);
                    context.send_handshake(self.client, self.nonce, response);
                    self.stage = Stage::Responded {
                        second,
                        noise: Some(noise),
                        check: None,
                    };
                }
            }
            Stage::Responded { noise, check, .. } => match check.as_mut().and_then(Task::take) {
                Some(Ok(keys)) => return Ok(Some((keys, self.nonce))),
                Some(Err(unchanged)) => *noise = Some(unchanged),
                None => {}
            },
        }
        Ok(None)
    }

    /// Answers an initiation with this handshake's nonce. If it is not the same one, either was
    /// forged, and the client must start again.
    pub fn receive_initiation(&self, initiation: (Cookie, FirstMessage), context: &mut Context) {
        let answer = match &self.stage {
            _ if initiation != self.initiation => HandshakeBody::Retry,
            Stage::Starting(_) => HandshakeBody::Wait,
            Stage::Responded { second, .. } => HandshakeBody::Response(second),
        };
        context.send_handshake(self.client, self.nonce, answer);
    }

    /// Has the worker check the client's last message. A check after one that failed is more work
    /// than the gate admitted, so it needs `may_try_again`.
    pub fn receive_finish(
        &mut self,
        third: ThirdMessage,
        may_try_again: impl FnOnce() -> bool,
        context: &mut Context,
    ) {
        if let Stage::Responded { noise, check, .. } = &mut self.stage
            && let Some(noise) = noise.take_if(|_| check.is_none() || may_try_again())
        {
            *check = Some(Task::start(&*context.worker, move || noise.verify(&third)));
        } else {
            context.send_handshake(self.client, self.nonce, HandshakeBody::Wait);
        }
    }
}
