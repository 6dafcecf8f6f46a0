//! A replay's part of the touch screen, which covers the levers: the eight boats, the timeline and
//! the buttons that move along it.

use glam::Vec2;

use super::control_state::SWITCHES;
use super::menu::{MenuArt, NinePatch};
use super::{AIR, ALARM, AMBER, Clock, DIM, INK, IVORY, PHOSPHOR, Painter2d, Shape};
use super::{blips, hud, text_style};
use crate::app::input::{Buttons, InputAction};
use crate::base::assets::Colour;
use crate::base::maths::ramp;
use crate::chat::PlayerName;
use crate::sim::combat::Battle;
use crate::sim::match_rules::{SEATS, Seat, TEAM_BOATS};
use crate::sim::replay::Playback;

/// Behind the boats on each side, and behind the timeline and its buttons.
const COVERS: [Shape; 3] = [
    Shape::rectangle(4.0, 4.0, 51.0, 188.0),
    Shape::rectangle(265.0, 4.0, 51.0, 188.0),
    Shape::rectangle(4.0, 192.0, 312.0, 44.0),
];
const COVER_COLOUR: Colour = Colour::hex(0x11232a);
/// Where a touch seeks, and the groove within it.
pub const TIMELINE: Shape = Shape::rectangle(0.0, 191.0, 320.0, 21.0);
const GROOVE: Shape = Shape::rectangle(40.0, 200.0, 240.0, 4.0);
/// Between the buttons that change it.
const SPEED_ANCHOR: Vec2 = Vec2::new(248.0, 220.0);
const NAME_WIDTH: f32 = 45.0;

/// What the player can ask of a replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplayCommand {
    PlayOrPause,
    SkipBack,
    SkipForward,
    Slower,
    Faster,
    PreviousBoat,
    NextBoat,
    Watch(Seat),
    ToggleView,
    ToggleMap,
}

/// The row under the timeline: each command's button, its left edge and its width.
const TRANSPORT: [(ReplayCommand, Buttons, f32, f32); 5] = [
    (ReplayCommand::SkipBack, Buttons::LEFT, 7.0, 52.0),
    (ReplayCommand::PlayOrPause, Buttons::A, 62.0, 62.0),
    (ReplayCommand::SkipForward, Buttons::RIGHT, 127.0, 52.0),
    (ReplayCommand::Slower, Buttons::DOWN, 183.0, 46.0),
    (ReplayCommand::Faster, Buttons::UP, 267.0, 46.0),
];
/// The switches of the ordinary panel that still work.
const LIVE_SWITCHES: [(ReplayCommand, Buttons, InputAction); 2] = [
    (ReplayCommand::ToggleView, Buttons::X, InputAction::View),
    (ReplayCommand::ToggleMap, Buttons::Y, InputAction::Map),
];
const BOAT_BUTTONS: [(ReplayCommand, Buttons); 2] = [
    (ReplayCommand::PreviousBoat, Buttons::L),
    (ReplayCommand::NextBoat, Buttons::R),
];

fn transport_shape(left: f32, width: f32) -> Shape {
    Shape::rectangle(left, 213.0, width, 21.0)
}

pub fn boat_shape(seat: Seat) -> Shape {
    let left = COVERS[seat.team() as usize].corner().x + 1.0;
    let top = 21.0 + 42.0 * (seat.index() % TEAM_BOATS) as f32;
    Shape::rectangle(left, top, 49.0, 39.0)
}

/// The button that works a switch in a replay, if any does.
pub fn switch_button(action: InputAction) -> Option<Buttons> {
    let switch = LIVE_SWITCHES.iter().find(|switch| switch.2 == action);
    switch.map(|switch| switch.1)
}

/// The commands of some buttons.
pub fn commands_of(pressed: Buttons) -> impl Iterator<Item = ReplayCommand> {
    let transport = TRANSPORT.iter().map(|it| (it.0, it.1));
    let switches = LIVE_SWITCHES.iter().map(|it| (it.0, it.1));
    (transport.chain(switches).chain(BOAT_BUTTONS))
        .filter_map(move |(command, button)| pressed.contains(button).then_some(command))
}

/// The command of a touch anywhere but on the timeline.
pub fn command_at(point: Vec2, shows_map: bool) -> Option<ReplayCommand> {
    let boats = Seat::ALL.map(|seat| (ReplayCommand::Watch(seat), boat_shape(seat)));
    let transport =
        TRANSPORT.map(|(command, _, left, width)| (command, transport_shape(left, width)));
    let switches = SWITCHES
        .iter()
        .filter(|_| !shows_map)
        .filter_map(|&(action, shape, _)| {
            let switch = LIVE_SWITCHES.iter().find(|switch| switch.2 == action)?;
            Some((switch.0, shape))
        });
    let mut areas = boats.into_iter().chain(transport).chain(switches);
    let touched = areas.find(|(_, shape)| shape.grown(1.5).contains(point));
    let is_on_map = shows_map && !COVERS.iter().any(|cover| cover.contains(point));
    (touched.map(|(command, _)| command)).or(is_on_map.then_some(ReplayCommand::ToggleMap))
}

/// How far along the timeline a point is, from 0 to 1.
pub fn timeline_share(point: Vec2) -> f32 {
    let left = GROOVE.corner().x;
    ramp(point.x, left, left + 2.0 * GROOVE.half.x)
}

/// The state that the panel shows.
pub struct ReplayPanel<'a> {
    pub playback: &'a Playback,
    pub battle: &'a Battle,
    /// By seat, as they may be shown, each with whether it is a bot's.
    pub captains: &'a [(PlayerName, bool); SEATS],
    pub is_playing: bool,
    pub speed: &'static str,
}

impl ReplayPanel<'_> {
    /// Textures go first and lettering last, which keeps the draws few.
    pub fn draw(&self, painter: &mut Painter2d, art: &MenuArt) {
        for cover in COVERS {
            painter.fill(cover, COVER_COLOUR.opaque());
        }
        for seat in Seat::ALL {
            let is_watched = seat == self.playback.seat();
            let plate = if is_watched {
                NinePatch::Lit
            } else {
                NinePatch::Glass
            };
            art.draw_plate(painter, plate, boat_shape(seat), [255; 4]);
        }
        for (command, _, left, width) in TRANSPORT {
            let is_main = command == ReplayCommand::PlayOrPause;
            let plate = if is_main {
                NinePatch::Brass
            } else {
                NinePatch::Steel
            };
            art.draw_plate(painter, plate, transport_shape(left, width), [255; 4]);
        }
        Seat::ALL
            .into_iter()
            .for_each(|seat| self.draw_boat(painter, seat));
        self.draw_timeline(painter);
        self.draw_labels(painter);
    }

    /// Draws the badge of a seat's team, as the watched boat sees it, and returns its colour.
    fn draw_badge(&self, painter: &mut Painter2d, seat: Seat, centre: Vec2, half: f32) -> Colour {
        if seat.team() == self.playback.seat().team() {
            painter.fill(Shape::circle(centre.x, centre.y, half), AIR.opaque());
            AIR
        } else {
            blips::diamond(painter, centre, Vec2::splat(half + 1.5), ALARM.opaque());
            ALARM
        }
    }

    fn draw_boat(&self, painter: &mut Painter2d, seat: Seat) {
        let sub = &self.battle.subs[seat.sub_seen_from(self.playback.seat())];
        let centre = boat_shape(seat).centre;
        let (name, is_bot) = &self.captains[seat];
        let mut shown = name.as_str();
        while painter.width(shown) > NAME_WIDTH {
            shown = &shown[..shown.floor_char_boundary(shown.len() - 1)];
        }
        let colour = match is_bot {
            _ if seat == self.playback.seat() => Colour::WHITE,
            true => DIM,
            false => IVORY,
        };
        painter.text(centre - Vec2::Y * 11.0, text_style(colour).centred(), shown);
        let colour = self.draw_badge(painter, seat, centre + Vec2::new(-15.0, 8.0), 3.0);
        if sub.is_afloat() {
            let bar = Shape::rectangle(centre.x - 8.0, centre.y + 6.0, 26.0, 4.0);
            hud::draw_bar(painter, bar, sub.health(), colour);
        } else {
            painter.text(centre + Vec2::new(-7.0, 4.0), text_style(AMBER), "SUNK");
        }
    }

    fn draw_timeline(&self, painter: &mut Painter2d) {
        let [first, last] = self.playback.span();
        let corner = GROOVE.corner();
        let pixels = |tick: u32| {
            let share = ramp(tick as f32, first as f32, last as f32 + 0.5);
            (share * 2.0 * GROOVE.half.x) as u8
        };
        let played = f32::from(pixels(self.playback.tick()));
        painter.fill(GROOVE.grown(1.0), INK.opaque());
        painter.fill(GROOVE, DIM.with_alpha(0.35));
        painter.fill(
            Shape::rectangle(corner.x, corner.y, played, 4.0),
            PHOSPHOR.with_alpha(0.8),
        );
        // Each team's losses have their own side of the groove. Of those that would be drawn over
        // each other, only the first is.
        let mut next_free = [0; 2];
        for sinking in self.playback.replay.sinkings() {
            let team = sinking.seat.team() as usize;
            let along = pixels(sinking.tick);
            if along >= next_free[team] {
                next_free[team] = along + 3;
                let centre = corner + Vec2::new(along.into(), [-4.0, 8.0][team]);
                self.draw_badge(painter, sinking.seat, centre, 2.0);
            }
        }
        let head = Shape::rectangle(corner.x + played - 1.0, corner.y - 6.0, 3.0, 16.0);
        painter.fill(head.grown(1.0), INK.opaque());
        painter.fill(head, AMBER.opaque());
        let [now, end] = [self.playback.tick(), last].map(Clock::from_ticks);
        painter.text(
            Vec2::new(35.0, 198.0),
            text_style(PHOSPHOR).right_aligned(),
            now,
        );
        painter.text(Vec2::new(286.0, 198.0), text_style(DIM), end);
    }

    fn draw_labels(&self, painter: &mut Painter2d) {
        let keycaps = &painter.ui.keycaps;
        for ((_, button), cover) in BOAT_BUTTONS.into_iter().zip(COVERS) {
            let anchor = Vec2::new(cover.centre.x, 9.0);
            painter.text(
                anchor,
                text_style(PHOSPHOR).centred(),
                keycaps.short(button),
            );
        }
        for (command, button, left, width) in TRANSPORT {
            let (label, colour) = match command {
                ReplayCommand::PlayOrPause if self.is_playing => ("Pause", INK),
                ReplayCommand::PlayOrPause => ("Play", INK),
                ReplayCommand::SkipBack => ("-10 s", IVORY),
                ReplayCommand::SkipForward => ("+10 s", IVORY),
                ReplayCommand::Slower => ("Slow", IVORY),
                _ => ("Fast", IVORY),
            };
            let anchor = transport_shape(left, width).centre - Vec2::Y * 4.0;
            let keycap = keycaps.short(button);
            let style = text_style(colour).centred();
            let line = format_args!("{keycap} {label}");
            // A keyboard's keys have longer names than a console's buttons.
            if painter.width(line) > width - 6.0 {
                painter.text(anchor - Vec2::Y * 5.0, style, keycap);
                painter.text(anchor + Vec2::Y * 5.0, style, label);
            } else {
                painter.text(anchor, style, line);
            }
        }
        painter.text(SPEED_ANCHOR, text_style(AMBER).centred(), self.speed);
    }
}
