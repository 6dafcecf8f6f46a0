//! Whole matches of eight players on a network in memory. These figures repeat exactly.

use std::net::SocketAddrV4;

use halocline::shell::bench::net::regatta::{Regatta, Sailor};
use halocline::shell::bench::net::{
    Choice, Door, PORT, Reach, Results, Rig, Rules, Status, Want, team_of,
};
use halocline::shell::bench::{
    Audience, BOATS, Controls, Dice, MAPS, Message, Mode, SEATS, Skill, TICKS_PER_SECOND as SECOND,
    Team,
};
use halocline::shell::wire::{MAX_DATAGRAM, Weather};

use crate::{Checkout, Outcome, Table};

/// IPv4's and UDP's, on each datagram.
const HEADER_BYTES: u64 = 28;
/// The most to a player and from one, in a second.
const MOST_BYTES: [f64; 2] = [8000.0, 3000.0];
/// This often, each player says something or not, by the toss of a coin.
const CHAT_TICKS: u32 = 3 * SECOND;
/// Time enough, after a mode's limit, for the lobby, the replay and the last message.
const SPARE_TICKS: u32 = 60 * SECOND;

/// How a match of each mode is played.
struct Trial {
    name: &'static str,
    round_trip_ms: u32,
    jitter_ms: u32,
    loss: f32,
    is_jerky: bool,
    is_hosted: bool,
    /// In boat lengths, at the 99th percentile.
    most_correction: Option<f64>,
}

const FAIR: Trial = Trial {
    name: "fair",
    round_trip_ms: 100,
    jitter_ms: 20,
    loss: 0.05,
    is_jerky: false,
    is_hosted: false,
    most_correction: Some(0.1),
};
const TRIALS: [Trial; 4] = [
    Trial {
        name: "foul",
        round_trip_ms: 200,
        jitter_ms: 40,
        loss: 0.2,
        most_correction: None,
        ..FAIR
    },
    FAIR,
    Trial {
        name: "jerky",
        is_jerky: true,
        ..FAIR
    },
    Trial {
        name: "hosted",
        is_hosted: true,
        ..FAIR
    },
];

/// What a trial's matches came to.
#[derive(Default)]
struct Findings {
    ticks: u32,
    /// Players with no result, or another than the first player's, or who were shown another.
    disagreements: usize,
    messages: usize,
    /// Pairs of players of whom one did not hear just what the other said to them, in order.
    chat_faults: usize,
    corrections: Vec<f32>,
    /// To a player and from one: the highest mean of any over a match, and the worst second of any.
    mean_bytes: [f64; 2],
    worst_bytes: [u64; 2],
    largest_datagram: usize,
}

pub fn measure(table: &mut Table) -> Outcome {
    for (number, trial) in TRIALS.iter().enumerate() {
        let mut found = Findings::default();
        for (turn, mode) in (number * Mode::ALL.len()..).zip(Mode::ALL) {
            trial.play(mode, turn, &mut found)?;
        }
        let mut add =
            |key: &str, value, most| table.add(&format!("{}_{key}", trial.name), value, most);
        add("seconds", (found.ticks / SECOND).into(), None);
        add("disagreements", found.disagreements as f64, Some(0.0));
        add("chat_deliveries", found.messages as f64, None);
        add("chat_faults", found.chat_faults as f64, Some(0.0));
        found.corrections.sort_by(f32::total_cmp);
        add("corrections", found.corrections.len() as f64, None);
        for (key, share, most) in [
            ("p99", 0.99, trial.most_correction),
            ("p999", 0.999, None),
            ("worst", 1.0, None),
        ] {
            let place = (found.corrections.len() as f64 - 1.0) * share;
            let lengths = found.corrections.get(place as usize).unwrap_or(&f32::NAN);
            add(
                &format!("correction_{key}_lengths"),
                (*lengths).into(),
                most,
            );
        }
        for (index, way) in ["down", "up"].into_iter().enumerate() {
            let (mean, worst) = (found.mean_bytes[index], found.worst_bytes[index]);
            let most = Some(MOST_BYTES[index]);
            add(&format!("{way}_mean_bytes_per_s"), mean.round(), most);
            add(&format!("{way}_worst_bytes_per_s"), worst as f64, most);
        }
        let most = Some(MAX_DATAGRAM as f64);
        add("largest_datagram", found.largest_datagram as f64, most);
    }
    Ok(())
}

impl Trial {
    /// Eight players in a room, on the map and in the boats that `turn` comes to.
    fn gather(&self, mode: Mode, turn: usize) -> Outcome<Regatta<'static>> {
        let weather = Weather {
            loss: self.loss,
            delay_ms: self.round_trip_ms / 2,
            jitter_ms: self.jitter_ms,
            ..Weather::default()
        };
        let mut sea = Regatta::new(turn as u64, weather, &Checkout)?;
        let choice = |player: usize| Choice {
            rig: Rig {
                boat: ((turn + player) % BOATS.len()) as u8,
                ..Rig::default()
            },
            map: Some((turn % MAPS.len()) as u8),
            mode: Some(mode),
            is_ready: true,
        };
        let door = if self.is_hosted {
            let host = sea.add(choice(0));
            host.session.host(Reach::LAN, None);
            Door::At(SocketAddrV4::new(host.ip, PORT))
        } else {
            sea.serve(Rules {
                rooms: 1,
                match_ticks: None,
                skill: Skill::Able,
            })?
        };
        (sea.sailors.len()..SEATS).for_each(|player| sea.join(&door, Want::Quick, choice(player)));
        for _ in 0..SPARE_TICKS {
            sea.tick()?;
            if sea.sailors.iter().all(|it| it.aboard.is_some()) {
                return Ok(sea);
            }
        }
        Err(format!("a {} match did not start", self.name).into())
    }

    fn play(&self, mode: Mode, turn: usize, found: &mut Findings) -> Outcome {
        let mut sea = self.gather(mode, turn)?;
        let team = |sailor: &Sailor| sailor.session.room().map(|(seat, _)| team_of(seat));
        let teams: Vec<_> = sea.sailors.iter().map(team).collect();
        let mut dice = Dice::new(turn as u64, "hands");
        let mut said = vec![Vec::new(); SEATS];
        let mut shown = [None; SEATS];
        let mut bytes = vec![Vec::new(); SEATS];
        for tick in 0..mode.limit_ticks() + SPARE_TICKS {
            for (player, sailor) in sea.sailors.iter_mut().enumerate() {
                if self.is_jerky {
                    sailor.hands = Some(jerk(sailor.hands.unwrap_or_default(), &mut dice));
                }
                if sailor.results.is_empty()
                    && dice.below(2) == 0
                    && tick.is_multiple_of(CHAT_TICKS)
                {
                    let audience = [Audience::Team, Audience::Everybody][dice.below(2)];
                    let message = Message::new(audience, &format!("SIGNAL {tick}"));
                    sailor.session.say(message);
                    said[player].push(message);
                }
                if let Some(aboard) = &sailor.aboard {
                    shown[player] = Some(aboard.replica.standing);
                }
                let traffic = sea.ether.traffic(sailor.ip);
                bytes[player].push([
                    traffic.bytes_in + HEADER_BYTES * traffic.datagrams_in,
                    traffic.bytes_out + HEADER_BYTES * traffic.datagrams_out,
                ]);
            }
            sea.tick()?;
            found.ticks += 1;
            if sea.sailors.iter().all(|it| it.aboard.is_none()) {
                break;
            }
        }
        (0..5 * SECOND).try_for_each(|_| sea.tick())?;

        for (player, sailor) in sea.sailors.iter().enumerate() {
            let as_shown = |results: &Results| match teams[player] {
                Some(Team::Red) => results.standing.mirrored(),
                _ => results.standing,
            };
            let agrees = sailor.session.status() == Status::InRoom
                && sailor.results.len() == 1
                && sailor.results == sea.sailors[0].results
                && sailor.results.first().map(as_shown) == shown[player];
            found.disagreements += usize::from(!agrees);
            for sender in (0..SEATS).filter(|&sender| sender != player) {
                let is_friend = teams[sender] == teams[player];
                let meant = (said[sender].iter())
                    .filter(|message| is_friend || message.audience == Audience::Everybody);
                let heard = (sailor.heard.iter())
                    .filter(|(name, ..)| **name == format!("P{sender}"))
                    .map(|(.., message)| message);
                found.messages += meant.clone().count();
                found.chat_faults += usize::from(!heard.eq(meant));
            }
            // A hosting player is no client.
            if !self.is_hosted || player > 0 {
                found.corrections.extend(&sailor.corrections);
                found.weigh(&bytes[player]);
            }
        }
        found.largest_datagram = found.largest_datagram.max(sea.ether.largest_datagram());
        Ok(())
    }
}

impl Findings {
    /// Takes a player's running totals, one for each tick.
    fn weigh(&mut self, totals: &[[u64; 2]]) {
        for way in 0..2 {
            let over = |span: &[[u64; 2]]| span[span.len() - 1][way] - span[0][way];
            let mean = over(totals) as f64 * f64::from(SECOND) / totals.len() as f64;
            let worst = totals.windows(SECOND as usize + 1).map(over).max();
            self.mean_bytes[way] = self.mean_bytes[way].max(mean);
            self.worst_bytes[way] = self.worst_bytes[way].max(worst.unwrap_or(0));
        }
    }
}

/// The next tick of a hand that throws the pad about four times a second, and stabs at the buttons.
fn jerk(last: Controls, dice: &mut Dice) -> Controls {
    let mut lever = |position, ticks| match dice.below(ticks) {
        0 => dice.between(-2.0, 2.0).clamp(-1.0, 1.0),
        _ => position,
    };
    Controls {
        rudder: lever(last.rudder, 15),
        ballast: lever(last.ballast, 15),
        throttle: match dice.below(90) {
            0 => [-1.0, 0.5, 1.0, 1.0][dice.below(4)],
            _ => last.throttle,
        },
        fire: dice.below(40) == 0,
        lock: last.lock ^ (dice.below(120) == 0),
        toggle_mask: dice.below(300) == 0,
        ping: dice.below(300) == 0,
        periscope: None,
    }
}
