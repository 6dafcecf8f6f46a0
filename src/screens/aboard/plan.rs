//! The touch screen aboard: a deck plan with the bow to the right, or at a lock, the morse key.

use std::fmt::Display;

use glam::{Vec2, Vec3Swizzles};

use super::hands::{CREEP, LOOK, MARK};
use super::{Aboard, film};
use crate::content::Colour;
use crate::input::Buttons;
use crate::maths::direction;
use crate::morse::Pattern;
use crate::salvage::heist::{Alert, Deck, Mark, Prompt};
use crate::salvage::{Bounds, Floor};
use crate::screens::Shack;
use crate::screens::classroom::marks;
use crate::screens::menus::{DIM, LINE, ink};
use crate::ui::blips;
use crate::ui::menu::{Art, Icon, Plate, Shape};
use crate::ui::panel::MORSE_KEY;
use crate::ui::{AIR, ALARM, AMBER, INK, IVORY, PHOSPHOR, Sheet};

const GLASS: Shape = Shape::rectangle(8.0, 30.0, 304.0, 150.0);
const PX_PER_M: f32 = 10.6;

/// The pixel of a point of the deck.
fn pixel(floor: &Floor, spot: Vec2) -> Vec2 {
    GLASS.centre + (spot - floor.passage.centre()).perp() * PX_PER_M
}

fn shape(floor: &Floor, bounds: Bounds) -> Shape {
    Shape {
        centre: pixel(floor, bounds.centre()),
        half: bounds.half().perp().abs() * PX_PER_M,
        rounding: 0.0,
    }
}

/// The room under a pixel.
pub fn room_at(floor: &Floor, touched: Vec2) -> Option<usize> {
    floor
        .rooms
        .iter()
        .position(|room| shape(floor, room.bounds).holds(touched))
}

impl Aboard {
    /// Covers the touch screen.
    pub fn draw_bottom(&self, sheet: &mut Sheet, art: &Art, shack: &Shack) {
        art.face(sheet);
        let boarding = self.heist.boarding();
        let Some(deck) = self.heist.deck() else {
            art.plate(sheet, Plate::Glass, GLASS, [255; 4]);
            sheet.text(Vec2::new(160.0, 62.0), ink(AMBER).centred(), "THE SALVAGER");
            sheet.text(
                Vec2::new(160.0, 80.0),
                ink(IVORY).large().centred(),
                &boarding.name,
            );
            for (row, line) in (0u8..).zip(sheet.kit.font().wrap(&boarding.summary, 270.0)) {
                sheet.text(
                    Vec2::new(160.0, 112.0 + f32::from(row) * LINE),
                    ink(PHOSPHOR).centred(),
                    line,
                );
            }
            art.foot_key(sheet, film::SKIP_KEY, Buttons::B, "Skip");
            return art.foot_key(sheet, film::NEXT_KEY, Buttons::A, "Go on");
        };
        if self.heist.prompt() == Some(Prompt::KeyCode) {
            self.fittings.panel(sheet, shack.key.is_down());
            shack.key.draw_alone(sheet);
            sheet.text(MORSE_KEY.centre - Vec2::Y * 4.0, ink(INK).centred(), "KEY");
            return code(sheet, art, deck, Vec2::new(160.0, 214.0));
        }
        let (depth, time) = (
            deck.floor.plan.depth + 1,
            if deck.is_night() { "NIGHT" } else { "DAY" },
        );
        art.plate(
            sheet,
            Plate::Glass,
            Shape::rectangle(8.0, 6.0, 304.0, 21.0),
            [255; 4],
        );
        sheet.text(Vec2::new(17.0, 13.0), ink(IVORY), &deck.floor.plan.name);
        let (corner, style) = (Vec2::new(303.0, 13.0), ink(AMBER).to_the_left());
        match self.heist.lives() {
            Some(lives) => sheet.text(
                corner,
                style,
                format_args!("{time} {depth}, SEED {}, TRIES {lives}", self.orders.seed),
            ),
            None => sheet.text(
                corner,
                style,
                format_args!("{time}, FLOOR {depth} OF {}", boarding.floor_count()),
            ),
        }
        art.plate(sheet, Plate::Glass, GLASS, [255; 4]);
        rooms(sheet, art, deck);
        people(sheet, deck);
        if !deck.pipes.told().is_empty() {
            return code(sheet, art, deck, Vec2::new(160.0, 212.0));
        }
        if let Some(seconds) = deck.lull_s().filter(|_| deck.is_night()) {
            let text = format_args!("The guards change rooms in {} s", seconds as u32 + 1);
            sheet.text(Vec2::new(160.0, 187.0), ink(AMBER).centred(), text);
        }
        hints(sheet);
    }
}

/// Names the controls that no prompt does.
fn hints(sheet: &mut Sheet) {
    let keycaps = sheet.kit.keycaps;
    let [look, creep, mark] = [LOOK, CREEP, MARK].map(|button| keycaps.of(button));
    let hints: [(&dyn Display, _); 4] = [
        (&keycaps.steer, "walk, turn"),
        (
            &format_args!("{} or drag", keycaps.look.unwrap_or(look)),
            "look",
        ),
        (&format_args!("Hold {creep}"), "creep"),
        (&format_args!("{mark} or tap"), "mark a room"),
    ];
    for (index, (control, deed)) in (0u8..).zip(hints) {
        let corner = Vec2::new(
            18.0 + f32::from(index % 2) * 142.0,
            205.0 + f32::from(index / 2) * LINE,
        );
        sheet.text(corner, ink(AMBER), control);
        sheet.text(
            corner + Vec2::X * (sheet.width(control) + 5.0),
            ink(IVORY),
            deed,
        );
    }
}

fn rooms(sheet: &mut Sheet, art: &Art, deck: &Deck) {
    let floor = &deck.floor;
    sheet.fill(shape(floor, floor.passage), PHOSPHOR.with_alpha(0.1));
    for (index, (room, mark)) in floor.rooms.iter().zip(deck.marks).enumerate() {
        let inside = shape(floor, room.bounds);
        let colour = if mark == Mark::Suspect {
            AMBER
        } else {
            PHOSPHOR
        };
        sheet.fill(
            inside,
            colour.with_alpha(if deck.room() == Some(index) {
                0.28
            } else {
                0.12
            }),
        );
        let style = ink(if mark == Mark::Unchanged { DIM } else { IVORY }).centred();
        for (row, line) in (0u8..2).zip(
            sheet
                .kit
                .font()
                .wrap(&room.kind.name, 2.0 * inside.half.x - 2.0),
        ) {
            sheet.text(
                inside.centre + Vec2::Y * (f32::from(row) * 10.0 - 21.0),
                style,
                line,
            );
        }
    }
    floor
        .walls
        .iter()
        .for_each(|wall| sheet.fill(shape(floor, *wall), PHOSPHOR.with_alpha(0.8)));
    for (index, door) in floor.doors.iter().enumerate() {
        let half = door.across.abs() * 0.1 + door.across.perp().abs() * 0.65;
        let shut = 1.0 - deck.doors.openness(index);
        sheet.fill(
            shape(floor, Bounds::about(door.at, half)),
            AIR.with_alpha(0.45 * shut),
        );
    }
    for (room, mark) in floor.rooms.iter().zip(deck.marks) {
        let centre = pixel(floor, room.bounds.centre()) + Vec2::Y * 11.0;
        match mark {
            Mark::Blank => {}
            Mark::Unchanged => art.icon(sheet, Icon::Cross, centre, DIM.opaque()),
            Mark::Suspect => art.icon(sheet, Icon::Star, centre, AMBER.opaque()),
        }
    }
    let (goal, name) = match floor.plan.prize {
        Some(_) => (Icon::Salvage, "Prize"),
        None => (Icon::Wheel, "Hatch"),
    };
    let corner = pixel(floor, floor.hatch) + Vec2::new(1.0, 18.0);
    if GLASS
        .grown(-3.0)
        .holds(corner + Vec2::X * sheet.width(name))
    {
        sheet.text(corner, ink(AMBER), name);
    }
    art.icon(
        sheet,
        goal,
        pixel(floor, floor.hatch) + Vec2::X * 3.0,
        AMBER.opaque(),
    );
    for rung in -1..=1i8 {
        let at = pixel(floor, floor.ladder) + Vec2::X * (f32::from(rung) * 4.0 - 3.0);
        sheet.fill(Shape::rectangle(at.x, at.y - 5.0, 1.0, 10.0), DIM.opaque());
    }
}

/// The guards who are near, each with the way that he faces, and the player.
fn people(sheet: &mut Sheet, deck: &Deck) {
    let way = |bearing_rad: f32| direction(bearing_rad, 0.0).xz().perp();
    for guard in deck.guards_near() {
        let at = pixel(&deck.floor, guard.at);
        let colour: Colour = match guard.alert {
            _ if guard.is_friend || !deck.is_night() => AIR,
            Alert::Calm => ALARM.mix(IVORY, 0.35),
            _ => ALARM,
        };
        if deck.is_night() && !guard.is_friend {
            let [left, right] =
                [-1.0, 1.0].map(|side| way(guard.bearing_rad + side * deck.senses.half_cone_rad));
            sheet.fade([at, at], [at + left * 26.0, at + right * 26.0], colour, 0.7);
        }
        blips::diamond(sheet, at, Vec2::splat(5.0), INK.opaque());
        blips::diamond(sheet, at, Vec2::splat(3.5), colour.opaque());
    }
    let colour = if deck.player.hiding.is_some() {
        DIM
    } else {
        AMBER
    };
    blips::pointer(
        sheet,
        pixel(&deck.floor, deck.player.at),
        way(deck.player.bearing_rad),
        colour.opaque(),
    );
}

/// The code as far as it has been told, with each letter's marks, about a middle.
fn code(sheet: &mut Sheet, art: &Art, deck: &Deck, middle: Vec2) {
    let count = deck.pipes.letters() as f32;
    let glass = Shape {
        centre: middle,
        half: Vec2::new(count * 22.0 + 6.0, 19.0),
        rounding: 0.0,
    };
    art.plate(sheet, Plate::Glass, glass, [255; 4]);
    for (slot, letter) in (0u8..).zip(deck.pipes.told().chars()) {
        let top = middle + Vec2::new((f32::from(slot) - (count - 1.0) / 2.0) * 44.0, -13.0);
        sheet.text(top, ink(PHOSPHOR).large().centred(), letter);
        Pattern::of(letter)
            .into_iter()
            .for_each(|pattern| marks(sheet, top + Vec2::Y * 20.0, 3.0, pattern, AMBER.opaque()));
    }
}
