//! The heist's touch screen: a deck plan with the bow to the right, or at a lock, the morse key.

use std::fmt::Display;

use glam::{Vec2, Vec3Swizzles};

use super::buttons::keycap;
use super::cutscene;
use super::inspection_log::InspectionLog;
use crate::app::input::keymap::Device;
use crate::app::input::{Buttons, HeistAction};
use crate::app::ui::menu::{Icon, MenuArt, NinePatch};
use crate::app::ui::morse_widgets::{MorseWidgets, draw_marks};
use crate::app::ui::{
    AIR, ALARM, AMBER, DIM, INK, IVORY, LINE, Layer, Loaded, MorseKey, PHOSPHOR, Painter2d, Shape,
    blips, text_style,
};
use crate::base::assets::Colour;
use crate::base::maths::direction;
use crate::chat::morse::MorsePattern;
use crate::sim::heist::play::{Alert, FloorState, Heist, Prompt, RoomMark};
use crate::sim::heist::{Aabb2, Floor, HeistDef, HidingPlace, RoomId};

const HEADING: Shape = Shape::rectangle(8.0, 6.0, 304.0, 21.0);
const GLASS: Shape = Shape::rectangle(8.0, 30.0, 304.0, 150.0);
const PX_PER_M: f32 = 10.6;
/// Like the arrows at the hiding places, but dim enough to lie under a room's name.
const HIDE_GREEN: Colour = Colour::hex(0x38a848);

/// The pixel of a point of the deck.
fn pixel(floor: &Floor, spot: Vec2) -> Vec2 {
    GLASS.centre + (spot - floor.passage.centre()).perp() * PX_PER_M
}

fn shape(floor: &Floor, bounds: Aabb2) -> Shape {
    Shape {
        centre: pixel(floor, bounds.centre()),
        half: bounds.half_size().perp().abs() * PX_PER_M,
        rounding: 0.0,
    }
}

/// The way on the screen from a room's middle to its hull. Its name goes that way, clear of a player
/// who stands in its door, and its mark the other.
fn to_hull(inside: Shape) -> Vec2 {
    Vec2::Y * (inside.centre.y - GLASS.centre.y).signum()
}

/// The room under a pixel.
pub fn room_at(floor: &Floor, touched: Vec2) -> Option<RoomId> {
    floor
        .rooms
        .find_id(|room| shape(floor, room.bounds).contains(touched))
}

/// Draws the whole touch screen.
pub fn draw(
    painter: &mut Painter2d,
    art: &MenuArt,
    widgets: &MorseWidgets,
    heist: &Heist,
    inspection_log: &InspectionLog,
    seed: u64,
    key: &MorseKey,
) {
    art.draw_background(painter);
    let def = heist.def();
    let Some(floor_state) = heist.floor_state() else {
        return draw_title_card(painter, art, def);
    };
    if heist.prompt() == Some(Prompt::KeyCode) {
        let heading = match floor_state.floor.plan.prize {
            Some(_) => "STRONGBOX LOCK",
            None => "HATCH LOCK",
        };
        widgets.draw_panel(painter, key, heading);
        return draw_code(painter, art, floor_state, Vec2::new(160.0, 214.0));
    }
    for glass in [HEADING, GLASS] {
        art.draw_plate(painter, NinePatch::Glass, glass, [255; 4]);
    }
    let floor = &floor_state.floor;
    let heading = Heading {
        scene: Loaded((floor, def, seed)),
        is_night: floor_state.is_night(),
        lives: heist.lives(),
    };
    painter.layer(Layer::Switches, &heading, draw_heading);
    let unseen = inspection_log.unseen(floor_state);
    let rooms = Rooms {
        floor: Loaded(floor),
        hides: Loaded(floor_state.hiding_places()),
        unseen: &*unseen,
        marks: &*floor_state.marks,
        own: floor_state.room().map(|room| room.0),
    };
    painter.layer(Layer::Chart, &rooms, draw_rooms);
    draw_doors_and_icons(painter, art, floor_state);
    draw_people(painter, floor_state);
    if !floor_state.tapper.revealed().is_empty() {
        return draw_code(painter, art, floor_state, Vec2::new(160.0, 212.0));
    }
    if let Some(seconds) = floor_state
        .guards
        .lull_s()
        .filter(|_| floor_state.is_night())
    {
        painter.layer(
            Layer::Readings,
            &(seconds as u32 + 1, floor_state.guards.is_fast_forward()),
            |painter, &(seconds, is_fast)| {
                let lead = if is_fast { "Time flies. " } else { "" };
                let text = format_args!("{lead}The guards change rooms in {seconds} s");
                painter.text(Vec2::new(160.0, 187.0), text_style(AMBER).centred(), text);
            },
        );
    }
    painter.layer(Layer::Keycaps, &(), |painter, ()| draw_hints(painter));
}

#[derive(Hash)]
struct Heading<'a> {
    /// The floor, its heist, and the seed.
    scene: Loaded<(&'a Floor, &'a HeistDef, u64)>,
    is_night: bool,
    lives: Option<u32>,
}

fn draw_heading(painter: &mut Painter2d, heading: &Heading) {
    let Loaded((floor, def, seed)) = heading.scene;
    painter.text(Vec2::new(17.0, 13.0), text_style(IVORY), &floor.plan.name);
    let depth = floor.plan.depth + 1;
    let time = if heading.is_night { "NIGHT" } else { "DAY" };
    let corner = Vec2::new(303.0, 13.0);
    let style = text_style(AMBER).right_aligned();
    match heading.lives {
        Some(lives) if !def.is_endless() => {
            painter.text(corner, style, format_args!("{time}, TRIES {lives}"))
        }
        Some(lives) => painter.text(
            corner,
            style,
            format_args!("{time} {depth}, SEED {seed}, TRIES {lives}"),
        ),
        None => painter.text(
            corner,
            style,
            format_args!("{time}, FLOOR {depth} OF {}", def.floor_count()),
        ),
    }
}

/// Names the heist during a cutscene, over the buttons that move it on.
fn draw_title_card(painter: &mut Painter2d, art: &MenuArt, def: &HeistDef) {
    art.draw_plate(painter, NinePatch::Glass, GLASS, [255; 4]);
    painter.text(
        Vec2::new(160.0, 62.0),
        text_style(AMBER).centred(),
        "THE SALVAGER",
    );
    painter.text(
        Vec2::new(160.0, 80.0),
        text_style(IVORY).large().centred(),
        &def.name,
    );
    for (row, line) in (0u8..).zip(painter.ui.font().wrap(&def.summary, 270.0)) {
        painter.text(
            Vec2::new(160.0, 112.0 + f32::from(row) * LINE),
            text_style(PHOSPHOR).centred(),
            line,
        );
    }
    art.draw_footer_button(painter, cutscene::SKIP_BUTTON, Buttons::B, "Skip");
    art.draw_footer_button(painter, cutscene::NEXT_BUTTON, Buttons::A, "Go on");
}

/// Names the controls that no prompt does.
fn draw_hints(painter: &mut Painter2d) {
    let ui = painter.ui;
    let [creep, mark] = [HeistAction::Creep, HeistAction::Mark].map(|it| keycap(ui, it));
    let device = ui.keycaps.device();
    let look = if ui.keycaps.has_c_stick {
        "{look}"
    } else {
        keycap(ui, HeistAction::Look)
    };
    let or_drag = if matches!(device, Device::Console | Device::Keyboard) {
        " or drag"
    } else {
        ""
    };
    let walk = if device == Device::Console {
        "walk, turn"
    } else {
        "walk"
    };
    let or_tap = if device == Device::Console {
        " or tap"
    } else {
        ""
    };
    let hints: [(&dyn Display, _); 4] = [
        (&ui.name_controls("{walk}"), walk),
        (&format_args!("{}{or_drag}", ui.name_controls(look)), "look"),
        (&format_args!("Hold {creep}"), "creep"),
        (&format_args!("{mark}{or_tap}"), "mark a room"),
    ];
    for (index, (control, verb)) in (0u8..).zip(hints) {
        let corner = Vec2::new(
            18.0 + f32::from(index % 2) * 142.0,
            205.0 + f32::from(index / 2) * LINE,
        );
        painter.text(corner, text_style(AMBER), control);
        painter.text(
            corner + Vec2::X * (painter.width(control) + 5.0),
            text_style(IVORY),
            verb,
        );
    }
}

#[derive(Hash)]
struct Rooms<'a> {
    floor: Loaded<&'a Floor>,
    hides: Loaded<&'a [HidingPlace]>,
    /// Those that have yet to be inspected.
    unseen: &'a [bool],
    marks: &'a [RoomMark],
    /// The index of the room that the player is in.
    own: Option<usize>,
}

/// The icon and the name of what the player must reach.
fn goal(floor: &Floor) -> (Icon, &'static str) {
    match floor.plan.prize {
        Some(_) => (Icon::Salvage, "Prize"),
        None => (Icon::Wheel, "Hatch"),
    }
}

/// Draws the rooms with their names, walls and hiding places, the ladder, and the goal's name.
fn draw_rooms(painter: &mut Painter2d, rooms: &Rooms) {
    let Loaded(floor) = rooms.floor;
    painter.fill(shape(floor, floor.passage), PHOSPHOR.with_alpha(0.1));
    for hide in rooms.hides.0 {
        let at = pixel(floor, hide.at).round();
        let corners = [(-3.5, -3.0), (3.5, -3.0), (0.0, 3.0), (0.0, 3.0)];
        painter.polygon(corners.map(|it| at + Vec2::from(it)), HIDE_GREEN.opaque());
    }
    for ((id, room), &mark) in floor.rooms.with_ids().zip(rooms.marks) {
        let inside = shape(floor, room.bounds);
        let colour = if mark == RoomMark::Suspect {
            AMBER
        } else {
            PHOSPHOR
        };
        if !rooms.unseen[id.0] {
            let alpha = if rooms.own == Some(id.0) { 0.28 } else { 0.12 };
            painter.fill(inside, colour.with_alpha(alpha));
        } else if mark == RoomMark::Blank {
            let style = text_style(AMBER).centred();
            painter.text(
                inside.centre - to_hull(inside) * 11.0 - Vec2::Y * 4.0,
                style,
                '?',
            );
        }
        let style = text_style(if mark == RoomMark::Unchanged {
            DIM
        } else {
            IVORY
        })
        .centred();
        let font = painter.ui.font();
        let lines = || {
            font.wrap(&room.kind.name, 2.0 * inside.half.x - 2.0)
                .take(2)
        };
        let half_px = 5.0 * lines().count() as f32;
        let top = inside.centre + to_hull(inside) * (22.0 - half_px) + Vec2::Y * (1.0 - half_px);
        for (row, line) in (0u8..).zip(lines()) {
            painter.text(top + Vec2::Y * f32::from(row) * 10.0, style, line);
        }
    }
    floor
        .walls
        .iter()
        .for_each(|wall| painter.fill(shape(floor, *wall), PHOSPHOR.with_alpha(0.8)));
    let (_, name) = goal(floor);
    let corner = pixel(floor, floor.hatch) + Vec2::new(1.0, 18.0);
    if GLASS
        .grown(-3.0)
        .contains(corner + Vec2::X * painter.width(name))
    {
        painter.text(corner, text_style(AMBER), name);
    }
    for rung in -1..=1i8 {
        let at = pixel(floor, floor.ladder) + Vec2::X * (f32::from(rung) * 4.0 - 3.0);
        painter.fill(Shape::rectangle(at.x, at.y - 5.0, 1.0, 10.0), DIM.opaque());
    }
}

fn draw_doors_and_icons(painter: &mut Painter2d, art: &MenuArt, floor_state: &FloorState) {
    let floor = &floor_state.floor;
    for (id, door) in floor.doors.with_ids() {
        let half = door.across.abs() * 0.1 + door.across.perp().abs() * 0.65;
        let shut = 1.0 - floor_state.doors.openness(id);
        painter.fill(
            shape(floor, Aabb2::around(door.at, half)),
            AIR.with_alpha(0.45 * shut),
        );
    }
    for (room, mark) in floor.rooms.iter().zip(*floor_state.marks) {
        let inside = shape(floor, room.bounds);
        let centre = inside.centre - to_hull(inside) * 11.0;
        match mark {
            RoomMark::Blank => {}
            RoomMark::Unchanged => art.draw_icon(painter, Icon::Cross, centre, DIM.opaque()),
            RoomMark::Suspect => art.draw_icon(painter, Icon::Star, centre, AMBER.opaque()),
        }
    }
    let centre = pixel(floor, floor.hatch) + Vec2::X * 3.0;
    art.draw_icon(painter, goal(floor).0, centre, AMBER.opaque());
}

/// Draws nearby guards with their cones of sight, and the player.
fn draw_people(painter: &mut Painter2d, floor_state: &FloorState) {
    let way = |bearing_rad: f32| direction(bearing_rad, 0.0).xz().perp();
    for guard in floor_state.guards_on_plan() {
        let at = pixel(&floor_state.floor, guard.at);
        let colour: Colour = match guard.alert {
            _ if guard.is_friend || !floor_state.is_night() => AIR,
            Alert::Calm => ALARM.mix(IVORY, 0.35),
            _ => ALARM,
        };
        if floor_state.is_night() && !guard.is_friend {
            let [left, right] = [-1.0, 1.0].map(|side| {
                way(guard.bearing_rad + side * floor_state.guards.params.half_cone_rad)
            });
            painter.fade([at, at], [at + left * 26.0, at + right * 26.0], colour, 0.7);
        }
        blips::diamond(painter, at, Vec2::splat(5.0), INK.opaque());
        blips::diamond(painter, at, Vec2::splat(3.5), colour.opaque());
    }
    let colour = if floor_state.player.hiding.is_some() {
        DIM
    } else {
        AMBER
    };
    blips::pointer(
        painter,
        pixel(&floor_state.floor, floor_state.player.at),
        way(floor_state.player.bearing_rad),
        colour.opaque(),
    );
}

/// Draws the letters of the code that have been tapped so far, with their dots and dashes.
fn draw_code(painter: &mut Painter2d, art: &MenuArt, floor_state: &FloorState, middle: Vec2) {
    let count = floor_state.tapper.code_len() as f32;
    let glass = Shape {
        centre: middle,
        half: Vec2::new(count * 22.0 + 6.0, 19.0),
        rounding: 0.0,
    };
    art.draw_plate(painter, NinePatch::Glass, glass, [255; 4]);
    for (slot, letter) in (0u8..).zip(floor_state.tapper.revealed().chars()) {
        let top = middle + Vec2::new((f32::from(slot) - (count - 1.0) / 2.0) * 44.0, -13.0);
        painter.text(top, text_style(PHOSPHOR).large().centred(), letter);
        MorsePattern::for_letter(letter)
            .into_iter()
            .for_each(|pattern| {
                draw_marks(painter, top + Vec2::Y * 20.0, 3.0, pattern, AMBER.opaque())
            });
    }
}
