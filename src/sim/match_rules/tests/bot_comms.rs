//! What bots do when a player sends them a message.

use glam::Vec3Swizzles;

use super::Seat;
use super::*;
use crate::chat::Square;
use crate::chat::{Audience, ParsedCommand};
use crate::sim::combat::{PLAYER, SubId};

const FRIENDS: [Seat; 3] = [Seat::ALL[1], Seat::ALL[2], Seat::ALL[3]];

impl TestMatch {
    /// A battle on the reef, with a player in the first seat and bots in the rest.
    fn with_a_player(seed: u64) -> Self {
        let arena = Arena::load(&RepoStorage, "reef").unwrap();
        let mut sea = Self::on(arena, MatchMode::LastAfloat, "dabchick", seed);
        sea.players[1..].fill(None);
        sea.battle.subs[PLAYER].is_unsinkable = true;
        sea
    }

    /// Sends a message, and returns the answer.
    fn key(&mut self, audience: Audience, text: &str) -> Option<(Seat, String)> {
        let message = ChatMessage::new(audience, text);
        self.match_state
            .receive_chat(&self.battle, &self.arena.world, Seat::FIRST, &message);
        self.messages.clear();
        self.play(1);
        let is_heard = |(seat, message): &&(Seat, ChatMessage)| {
            FRIENDS.contains(seat) || message.audience == Audience::Everybody
        };
        let (seat, message) = self.messages.iter().find(is_heard)?;
        Some((*seat, message.text.to_string()))
    }

    fn answer(&mut self, text: &str) -> String {
        self.key(Audience::Team, text)
            .map_or(String::new(), |(_, answer)| answer)
    }

    fn position(&self, seat: Seat) -> Vec3 {
        self.battle.subs[seat.sub()].boat.position
    }

    fn friends_within(&self, range_m: f32, point: Vec3) -> usize {
        let is_near = |seat: &&Seat| self.position(**seat).xz().distance(point.xz()) < range_m;
        FRIENDS.iter().filter(is_near).count()
    }

    /// Takes the other team out of the way.
    fn at_peace(mut self) -> Self {
        Seat::ALL[TEAM_BOATS..]
            .iter()
            .for_each(|seat| self.battle.damage(Target::Sub(seat.sub()), f32::MAX, None));
        self
    }
}

#[test]
fn sos_brings_the_two_nearest_bots_back_and_a_greeting_brings_none() {
    for seed in 1..=5 {
        let mut scattered = TestMatch::with_a_player(seed);
        scattered.play(14);
        let player = scattered.position(Seat::FIRST);
        assert_eq!(scattered.friends_within(50.0, player), 0, "{seed}");
        let mut nearest = FRIENDS;
        nearest.sort_by_key(|&seat| scattered.position(seat).distance(player) as u32);

        for (text, answer, count) in [("SOS", "OMW", 2), ("S O S", "OMW", 2), ("HELLO", "", 0)] {
            let mut sea = scattered.clone();
            assert_eq!(sea.answer(text), answer, "{text}, {seed}");
            let (helpers, others) = nearest.split_at(count);
            let is_fighting =
                |seat: &Seat| sea.match_state.bots[seat.index()].order == Order::Fight;
            assert!(!helpers.iter().any(is_fighting), "{text}, {seed}");
            assert!(others.iter().all(is_fighting), "{text}, {seed}");
            let have_arrived = |sea: &TestMatch| {
                let player = sea.position(Seat::FIRST).xz();
                (helpers.iter()).all(|&seat| sea.position(seat).xz().distance(player) < 40.0)
            };
            assert!(sea.run_until(35, have_arrived), "{text}, {seed}");
        }
    }
}

#[test]
fn bots_who_are_told_to_follow_keep_up_with_a_boat_that_goes_its_own_way() {
    let mut sea = TestMatch::with_a_player(2).at_peace();
    sea.play(1);
    assert_eq!(sea.answer("FLW"), "R FLW");
    sea.players[0] = Some(Controls {
        throttle: 0.5,
        rudder: 0.25,
        ..Controls::default()
    });
    sea.play(60);
    assert_eq!(sea.friends_within(45.0, sea.position(Seat::FIRST)), 3);
}

#[test]
fn two_bots_defend_a_square_until_the_order_lapses() {
    let mut sea = TestMatch::with_a_player(3).at_peace();
    sea.play(1);
    let post = sea
        .arena
        .world
        .square_centre(Square::named(b'B', b'5').unwrap());
    assert_eq!(sea.answer("DEF B5"), "R DEF B5");
    sea.play(80);
    assert_eq!(sea.friends_within(35.0, post), 2);
    sea.play(10);
    assert!(
        sea.match_state
            .bots
            .iter()
            .all(|bot| bot.order == Order::Fight)
    );
}

#[test]
fn a_square_alone_sends_one_bot_and_an_attack_on_it_sends_all() {
    for (text, answer, sent) in [("G2", "R G2", 1), ("ATK G2", "R ATK G2", 3)] {
        let mut sea = TestMatch::with_a_player(4).at_peace();
        sea.play(1);
        assert_eq!(sea.answer(text), answer);
        let is_sent = |seat: &Seat| sea.match_state.bots[seat.index()].order != Order::Fight;
        let mut on_the_way: Vec<_> = FRIENDS.into_iter().filter(is_sent).collect();
        assert_eq!(on_the_way.len(), sent);
        while !on_the_way.is_empty() && sea.battle.tick < 92 * TICKS_PER_SECOND {
            sea.play(1);
            let goal = sea
                .arena
                .world
                .square_centre(Square::named(b'G', b'2').unwrap());
            on_the_way.retain(|&seat| sea.position(seat).xz().distance(goal.xz()) > 32.0);
        }
        assert_eq!(on_the_way, [], "{text}");
    }
}

#[test]
fn bots_call_out_a_contact_by_its_square_and_all_attack_it_when_told() {
    let mut sea = TestMatch::with_a_player(5);
    while !sea.messages.iter().any(|(seat, _)| FRIENDS.contains(seat)) {
        assert!(sea.battle.tick < 120 * TICKS_PER_SECOND);
        sea.play(1);
    }
    let (_, call) = sea
        .messages
        .iter()
        .find(|(seat, _)| FRIENDS.contains(seat))
        .unwrap();
    let called = sea
        .arena
        .world
        .square_centre(ParsedCommand::parse(&call.text).square.unwrap());
    let reach_m = sea.arena.world.map.size_m() / f32::from(Square::ACROSS);
    assert!(call.text.starts_with("SUB ") && call.audience == Audience::Team);
    assert!(
        Seat::ALL[TEAM_BOATS..]
            .iter()
            .any(|&enemy| sea.position(enemy).xz().distance(called.xz()) < reach_m)
    );

    assert_eq!(sea.answer("ATK"), "R ATK");
    let orders = FRIENDS.map(|seat| sea.match_state.bots[seat.index()].order);
    assert!(matches!(
        orders[0],
        Order::Attack(Target::Sub(SubId(4..)), _)
    ));
    assert_eq!(orders, [orders[0]; 3]);
}

#[test]
fn bots_answer_mayday_and_help_and_say_where_they_and_the_enemy_are() {
    let mut sea = TestMatch::with_a_player(5);
    let has_contact = |sea: &TestMatch| !sea.battle.perception(PLAYER).contacts().is_empty();
    assert!(sea.run_until(180, has_contact));
    for call in ["MAYDAY", "HELP"] {
        assert_eq!(sea.clone().answer(call), "OMW");
    }
    let square_of = |at| sea.arena.world.square_at(at);
    let places = FRIENDS.map(|seat| (seat, format!("AT {}", square_of(sea.position(seat)))));
    let contacts = sea.battle.perception(PLAYER).contacts().iter();
    let sightings = Vec::from_iter(contacts.map(|it| format!("SUB {}", square_of(it.position))));
    sea.answer("WHERE");
    let said = (sea.messages.iter()).map(|(seat, message)| (*seat, message.text.to_string()));
    let said = Vec::from_iter(said.filter(|(seat, _)| FRIENDS.contains(seat)));
    assert!(places.iter().all(|place| said.contains(place)), "{said:?}");
    assert!(sightings.contains(&said.last().unwrap().1), "{said:?}");
}

#[test]
fn a_garbled_message_is_asked_for_again_and_an_enemy_returns_a_compliment() {
    let mut sea = TestMatch::with_a_player(6);
    sea.play(1);
    assert_eq!(sea.answer("S#S"), "AGN?");
    assert_eq!(
        sea.key(Audience::Everybody, "GG"),
        Some((Seat::ALL[4], "GG".into()))
    );
}
