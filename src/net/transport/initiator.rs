//! A client's side of the handshake. It repeats each packet until the host answers.

use super::address::Peer;
use super::cipher::Route;
use super::context::Context;
use super::cookie::Cookie;
use super::handshake::{HandshakeBody, HandshakePacket};
use super::noise::{FirstMessage, Noise, NoiseSetup, SessionKeys, ThirdMessage};
use super::worker::Task;
use super::{DisconnectReason, TICKS_PER_SECOND, Tick};

const RETRY_TICKS: Tick = TICKS_PER_SECOND / 5;
const ANSWER_TIMEOUT_TICKS: Tick = 5 * TICKS_PER_SECOND;
/// How long a host may keep a client waiting.
const MAX_ATTEMPT_TICKS: Tick = 30 * TICKS_PER_SECOND;
/// Each restart costs a key exchange, so a host can ask for only so many.
const MAX_RESTARTS: u8 = 4;

type Initiation = (Cookie, FirstMessage);

enum Stage {
    Greeting,
    /// The worker is writing the first message.
    Starting(Cookie, Task<(Noise, FirstMessage)>),
    Initiating(Initiation, Noise),
    /// The worker is reading the response.
    Reading(Initiation, Task<Result<(SessionKeys, ThirdMessage), Noise>>),
    /// This lasts until the host's first encrypted datagram.
    Finishing(ThirdMessage),
}

pub struct Initiator {
    host: Peer,
    route: Route,
    nonce: u64,
    stage: Stage,
    next_send: Tick,
    answer_deadline: Tick,
    deadline: Tick,
    restarts: u8,
    was_refused: bool,
}

impl Initiator {
    /// Sends the hello at once.
    pub fn start(host: Peer, route: Route, context: &mut Context) -> Self {
        let mut initiator = Self {
            host,
            route,
            nonce: 0,
            stage: Stage::Greeting,
            next_send: 0,
            answer_deadline: 0,
            deadline: context.now + MAX_ATTEMPT_TICKS,
            restarts: 0,
            was_refused: false,
        };
        initiator.greet(context);
        initiator
    }

    /// A nonce starts with the first two bytes of its connection's route, so an answer needs no
    /// search.
    pub fn slot_of(nonce: u64) -> Option<usize> {
        Route::slot_of(&nonce.to_le_bytes())
    }

    /// Returns the keys in the tick when they are ready.
    pub fn tick(&mut self, context: &mut Context) -> Result<Option<SessionKeys>, DisconnectReason> {
        let now = context.now;
        if now >= self.deadline {
            return Err(DisconnectReason::Busy);
        }
        match &mut self.stage {
            Stage::Starting(cookie, task) => {
                if let Some((noise, first)) = task.take() {
                    let stage = Stage::Initiating((*cookie, first), noise);
                    self.advance(stage, context);
                }
            }
            Stage::Reading(initiation, task) => match task.take() {
                Some(Ok((keys, third))) => {
                    self.advance(Stage::Finishing(third), context);
                    return Ok(Some(keys));
                }
                Some(Err(noise)) => self.stage = Stage::Initiating(*initiation, noise),
                None => {}
            },
            _ if now >= self.answer_deadline => return Err(DisconnectReason::NoAnswer),
            _ if now >= self.next_send => self.send(context),
            _ => {}
        }
        Ok(None)
    }

    pub fn receive(
        &mut self,
        from: Peer,
        packet: HandshakePacket,
        context: &mut Context,
    ) -> Result<(), DisconnectReason> {
        match (packet.body, &self.stage) {
            _ if from != self.host || packet.nonce != self.nonce => {}
            (HandshakeBody::WrongVersion, Stage::Greeting) => {
                let theirs = packet.protocol;
                self.refuse(DisconnectReason::Version { theirs }, context)?;
            }
            (HandshakeBody::Busy, _) => self.refuse(DisconnectReason::Busy, context)?,
            (HandshakeBody::Wait, _) => self.answer_deadline = context.now + ANSWER_TIMEOUT_TICKS,
            (HandshakeBody::Retry, _) if self.restarts < MAX_RESTARTS => {
                self.restarts += 1;
                self.greet(context);
            }
            (HandshakeBody::Challenge(&cookie), Stage::Greeting) => {
                let setup = NoiseSetup::new(self.nonce, cookie, context);
                let task = Task::start(&*context.worker, || setup.initiate());
                self.stage = Stage::Starting(cookie, task);
            }
            (HandshakeBody::Response(&second), _) => {
                let route = self.route;
                self.stage = match std::mem::replace(&mut self.stage, Stage::Greeting) {
                    Stage::Initiating(initiation, noise) => {
                        let finish = move || noise.finish(&second, route);
                        Stage::Reading(initiation, Task::start(&*context.worker, finish))
                    }
                    other => other,
                };
            }
            _ => {}
        }
        Ok(())
    }

    /// Nothing proves that a refusal is the host's, so the first is answered by asking again.
    fn refuse(
        &mut self,
        reason: DisconnectReason,
        context: &mut Context,
    ) -> Result<(), DisconnectReason> {
        if std::mem::replace(&mut self.was_refused, true) {
            return Err(reason);
        }
        self.greet(context);
        Ok(())
    }

    fn greet(&mut self, context: &mut Context) {
        let mut nonce = context.random();
        nonce[..2].copy_from_slice(&self.route.0[..2]);
        self.nonce = u64::from_le_bytes(nonce);
        self.advance(Stage::Greeting, context);
    }

    fn advance(&mut self, stage: Stage, context: &mut Context) {
        self.stage = stage;
        self.answer_deadline = context.now + ANSWER_TIMEOUT_TICKS;
        self.send(context);
    }

    fn send(&mut self, context: &mut Context) {
        let body = match &self.stage {
            Stage::Greeting => HandshakeBody::Hello,
            Stage::Initiating((cookie, first), _) => HandshakeBody::Initiation(cookie, first),
            Stage::Finishing(third) => HandshakeBody::Finish(third),
            Stage::Starting(..) | Stage::Reading(..) => return,
        };
        context.send_handshake(self.host, self.nonce, body);
        self.next_send = context.now + RETRY_TICKS;
    }
}
