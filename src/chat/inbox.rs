//! The messages that the player has received: filtered, then played to them as morse, one at a
//! time.

use std::collections::VecDeque;

use super::{
    Audience, ChatMessage, MessageText, ParsedCommand, PlayerName, SenderRelation, Square,
};
use crate::base::maths::TICKS_PER_SECOND;
use crate::chat::morse::{KeyingSpeed, MorsePlayback};
use crate::chat::word_filter::WordFilter;

/// The log keeps this many messages, and then forgets the oldest.
const MAX_LOG_MESSAGES: usize = 256;
/// Only the last screenful is ever searched, so a long chat costs no more than a short one.
const RECENT_MESSAGES: usize = 16;
/// 24 words a minute, and 36 while another message waits.
const SPEEDS: [KeyingSpeed; 2] = [KeyingSpeed::standard(3), KeyingSpeed::standard(2)];
/// With more than this many messages queued, the oldest appears at once, so that none goes stale.
const MAX_WAITING: usize = 3;
/// How long a square that a message names stays marked on the map.
const MARK_TICKS: u32 = 30 * TICKS_PER_SECOND;

/// A message in the log.
#[derive(Clone, Copy, Debug)]
pub struct InboxEntry {
    /// The sender's name, after the word filter.
    pub display_name: PlayerName,
    sender: PlayerName,
    pub relation: SenderRelation,
    /// The message, after the word filter.
    pub message: ChatMessage,
    /// The map square that the message marks.
    square: Option<Square>,
    /// The tick at which its last letter appeared, or `None` while it is still being played.
    completed_tick: Option<u32>,
}

/// The chat log.
pub struct Inbox {
    filter: WordFilter,
    log: VecDeque<InboxEntry>,
    /// Progress through the first entry that is not yet complete.
    playback: MorsePlayback,
    is_sounding: bool,
    tick: u32,
    /// How many of the log's last entries belong to this scene.
    scene_message_count: usize,
}

impl Inbox {
    pub fn new(filter: WordFilter) -> Self {
        Self {
            filter,
            log: VecDeque::with_capacity(MAX_LOG_MESSAGES),
            playback: MorsePlayback::default(),
            is_sounding: false,
            tick: 0,
            scene_message_count: 0,
        }
    }

    pub fn filter(&self) -> &WordFilter {
        &self.filter
    }

    pub fn set_filter(&mut self, filter: WordFilter) {
        self.filter = filter;
    }

    /// A name, with what is offensive in it hidden.
    pub fn clean_name(&self, name: &PlayerName) -> PlayerName {
        let mut clean = PlayerName::new();
        _ = self.filter.censor(name, &mut clean);
        clean
    }

    /// Any other text from a stranger, with what is offensive in it hidden.
    pub fn clean_text(&self, text: &str) -> String {
        let mut clean = String::new();
        _ = self.filter.censor(text, &mut clean);
        clean
    }

    /// Adds a message, and returns it as the player will see it.
    pub fn receive(
        &mut self,
        name: PlayerName,
        relation: SenderRelation,
        message: ChatMessage,
    ) -> ChatMessage {
        let mut text = MessageText::new();
        let keyed = ChatMessage::new(message.audience, &message.text);
        _ = self.filter.censor(&keyed.text, &mut text);
        let message = ChatMessage { text, ..message };
        let is_teams = message.audience == Audience::Team && relation != SenderRelation::Enemy;
        if self.log.len() == MAX_LOG_MESSAGES {
            self.log.pop_front();
        }
        self.log.push_back(InboxEntry {
            display_name: self.clean_name(&name),
            sender: name,
            square: ParsedCommand::parse(&text).square.filter(|_| is_teams),
            relation,
            message,
            completed_tick: (relation == SenderRelation::Own).then_some(self.tick),
        });
        self.scene_message_count += 1;
        if self.waiting_count() > MAX_WAITING {
            self.complete_oldest();
        }
        message
    }

    /// Plays one tick of the oldest message that is not yet complete, and returns whether its
    /// tone sounds in this tick.
    pub fn update(&mut self) -> bool {
        self.tick = self.tick.wrapping_add(1);
        self.is_sounding = false;
        let speed = SPEEDS[usize::from(self.waiting_count() > 1)];
        let Some(entry) = self
            .recent()
            .find(|entry| entry.completed_tick.is_none())
            .copied()
        else {
            return false;
        };
        let is_down = self.playback.tick(&entry.message.text, speed);
        if is_down.is_none() {
            self.complete_oldest();
        }
        self.is_sounding = is_down == Some(true);
        self.is_sounding
    }

    /// What the last [`Self::update`] returned.
    pub fn is_sounding(&self) -> bool {
        self.is_sounding
    }

    /// Clears the screen for another scene. The log keeps all.
    pub fn reset(&mut self) {
        self.scene_message_count = 0;
        self.playback = MorsePlayback::default();
    }

    /// This scene's messages that have begun to appear, oldest first. Each comes with its letters
    /// so far and the ticks since the last of them.
    pub fn shown(&self) -> impl Iterator<Item = (&InboxEntry, &str, u32)> + Clone {
        let keyed = self
            .recent()
            .position(|entry| entry.completed_tick.is_none());
        self.recent().enumerate().filter_map(move |(index, entry)| {
            let text = entry.message.text.as_str();
            match entry.completed_tick {
                Some(tick) => Some((entry, text, self.tick.wrapping_sub(tick))),
                None => (keyed == Some(index)).then(|| (entry, self.playback.heard(text), 0)),
            }
        })
    }

    /// The squares that the team has recently been told of, newest last, each with the share of its
    /// time on the map that is left.
    pub fn marked_squares(&self) -> impl Iterator<Item = (Square, f32)> {
        self.recent().filter_map(|entry| {
            let left = MARK_TICKS.checked_sub(self.tick.wrapping_sub(entry.completed_tick?))?;
            Some((entry.square?, left as f32 / MARK_TICKS as f32))
        })
    }

    /// The text of every message in the log.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.log.iter().map(|entry| entry.message.text.as_str())
    }

    /// Removes another captain's messages from the log.
    pub fn remove_messages_from(&mut self, name: PlayerName) {
        let is_kept =
            |entry: &InboxEntry| entry.relation == SenderRelation::Own || entry.sender != name;
        self.scene_message_count = self.recent().filter(|entry| is_kept(entry)).count();
        self.log.retain(is_kept);
        self.playback = MorsePlayback::default();
    }

    fn first_recent(&self) -> usize {
        self.log.len()
            - self
                .scene_message_count
                .min(self.log.len())
                .min(RECENT_MESSAGES)
    }

    fn recent(&self) -> impl Iterator<Item = &InboxEntry> + Clone {
        self.log.range(self.first_recent()..)
    }

    fn waiting_count(&self) -> usize {
        self.recent()
            .filter(|entry| entry.completed_tick.is_none())
            .count()
    }

    fn complete_oldest(&mut self) {
        let mut recent = self.log.range_mut(self.first_recent()..);
        if let Some(entry) = recent.find(|entry| entry.completed_tick.is_none()) {
            entry.completed_tick = Some(self.tick);
        }
        self.playback = MorsePlayback::default();
    }
}
