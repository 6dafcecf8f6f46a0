//! Marks laid over things in the world: the sight, contacts, friends and where to go.

use arrayvec::ArrayVec;
use glam::{Vec2, Vec3};

use super::bar;
use super::labels::Labels;
use crate::chat::Name;
use crate::combat::{LOCK_TICKS, Lookout, MAX_SUBS, Target};
use crate::content::Colour;
use crate::gfx::{Lens, TOP_SIZE};
use crate::maths::{Limit, ramp};
use crate::sea::{Place, Square};
use crate::ui::shape::Shape;
use crate::ui::sheet::Type;
use crate::ui::{AIR, ALARM, AMBER, INK, IVORY, PHOSPHOR, Sheet, blips};

/// With nothing to shoot at, the sight marks where a torpedo will be after this far.
const SIGHT_M: f32 = 45.0;
/// Arrows to what is out of sight keep within this of the screen's middle.
const ARROWS_HALF: Vec2 = Vec2::new(188.0, 76.0);
/// A contact this near has its hull shown.
const HULL_SHOWN_M: f32 = 120.0;
/// A friend this near has their name shown.
const NAME_SHOWN_M: f32 = 80.0;

/// The pixel of a point of the world, if it is on the screen.
fn on_screen(lens: &Lens, at: Vec3) -> Option<Vec2> {
    let (offset, pixel) = (at - lens.position, lens.pixel(at - lens.position));
    (offset.dot(lens.forward) > Lens::NEAR_M
        && pixel.clamp(Vec2::splat(4.0), TOP_SIZE - 4.0) == pixel)
        .then_some(pixel)
}

/// Points from the screen's edge to something that is off it.
fn point_to(sheet: &mut Sheet, lens: &Lens, at: Vec3, colour: [u8; 4]) {
    let offset = at - lens.position;
    let behind = (-offset.dot(lens.forward)).at_least(0.0);
    let way = Vec2::new(offset.dot(lens.right), behind * 0.25 - offset.dot(lens.up))
        .normalize_or(Vec2::Y);
    let pixel = TOP_SIZE / 2.0 + way / (way.abs() / ARROWS_HALF).max_element();
    blips::pointer(sheet, pixel + 1.0, way, INK.with_alpha(0.6));
    blips::pointer(sheet, pixel, way, colour);
}

/// Draws the sight, and a ring where a contact will be when a torpedo gets there: one on the other
/// is a hit. `scored` is 1 at the moment of a hit, and fades.
pub fn sight(sheet: &mut Sheet, lookout: Lookout, lens: &Lens, scored: f32, labels: &mut Labels) {
    let boat = &lookout.own.boat;
    let mut aim = boat.position + boat.forward() * SIGHT_M;
    let mut colour = if lookout.own.reload_ticks.contains(&0) {
        IVORY
    } else {
        AMBER
    };
    if let Some((_, lead)) = lookout.solution() {
        // The crew set the depth, so the sight lies level with the lead.
        let level = boat.forward().with_y(0.0).normalize_or(Vec3::X);
        aim = (boat.position + level * (lead - boat.position).with_y(0.0).length()).with_y(lead.y);
        if aim.distance(lead) < 3.5 {
            colour = ALARM;
        }
        if let Some(pixel) = on_screen(lens, lead) {
            blips::ring(sheet, pixel + 1.0, 3.0, INK.with_alpha(0.5));
            blips::ring(sheet, pixel, 3.0, AMBER.opaque());
        }
    }
    let Some(pixel) = on_screen(lens, aim) else {
        return;
    };
    labels.keep_clear(Shape::rectangle(pixel.x - 15.0, pixel.y - 12.0, 31.0, 15.0));
    for (left, top, width, height) in [
        (-14.0, 0.0, 7.0, 1.0),
        (8.0, 0.0, 7.0, 1.0),
        (0.0, -11.0, 1.0, 4.0),
        (0.0, 0.0, 1.0, 1.0),
    ] {
        let stroke = Shape::rectangle(pixel.x + left, pixel.y + top, width, height);
        sheet.fill(stroke.grown(1.0), INK.with_alpha(0.45));
        sheet.fill(stroke, colour.opaque());
    }
    if scored > 0.05 {
        for way in [
            Vec2::ONE,
            Vec2::NEG_ONE,
            Vec2::new(1.0, -1.0),
            Vec2::new(-1.0, 1.0),
        ] {
            let outline = [
                way * 5.0,
                way * 9.0 + way.perp(),
                way * 13.0,
                way * 9.0 - way.perp(),
            ];
            sheet.polygon(
                outline.map(|corner| pixel + corner),
                Colour::WHITE.with_alpha(2.0 * scored),
            );
        }
    }
}

/// Marks contacts, the lock, the place to go, and friends, whose names give way to all the rest.
pub fn markers(
    sheet: &mut Sheet,
    lookout: Lookout,
    lens: &Lens,
    marker: Option<Vec3>,
    name: impl Fn(usize) -> Option<Name>,
    labels: &mut Labels,
) {
    let mut named = ArrayVec::<_, MAX_SUBS>::new();
    for (seat, friend) in lookout.friends().filter(|_| lens.position.y <= 0.0) {
        let at = friend.boat.position + Vec3::Y * 3.8;
        if let Some(pixel) = on_screen(lens, at) {
            sheet.fill(Shape::circle(pixel.x, pixel.y, 3.5), INK.with_alpha(0.6));
            sheet.fill(Shape::circle(pixel.x, pixel.y, 2.5), AIR.opaque());
            labels.keep_clear(Shape::circle(pixel.x, pixel.y, 3.5));
            let alpha = ramp(at.distance(lens.position), NAME_SHOWN_M, NAME_SHOWN_M * 0.8);
            named.extend((alpha > 0.0).then_some((seat, pixel, alpha)));
        }
    }
    contacts(sheet, lookout, lens, labels);
    if let Some(at) = marker {
        goal(sheet, lookout, lens, at, labels);
    }
    for (seat, pixel, alpha) in named {
        if let Some(name) = name(seat) {
            labels.write(sheet, pixel - Vec2::Y * 13.0, IVORY.with_alpha(alpha), name);
        }
    }
}

fn contacts(sheet: &mut Sheet, lookout: Lookout, lens: &Lens, labels: &mut Labels) {
    let (own, is_aloft) = (lookout.own, lens.position.y > 0.0);
    for contact in lookout.contacts().iter().filter(|contact| contact.is_live) {
        let (is_ship, distance_m) = (
            matches!(contact.target, Target::Ship(_)),
            contact.position.distance(own.boat.position),
        );
        if is_aloft && contact.position.y < -3.0 {
            continue;
        }
        let lift_m = if is_aloft && is_ship { 16.0 } else { 4.5 };
        match on_screen(lens, contact.position + Vec3::Y * lift_m) {
            Some(pixel) => {
                blips::diamond(
                    sheet,
                    pixel - Vec2::Y * 3.0,
                    Vec2::splat(5.5),
                    INK.with_alpha(0.6),
                );
                blips::diamond(
                    sheet,
                    pixel - Vec2::Y * 3.0,
                    Vec2::splat(4.0),
                    ALARM.opaque(),
                );
                labels.keep_clear(Shape::circle(pixel.x, pixel.y - 3.0, 5.0));
                let hull = Shape::rectangle(pixel.x - 11.0, pixel.y - 14.0, 22.0, 4.0);
                if contact.soundness < 1.0
                    && (is_aloft || distance_m < HULL_SHOWN_M)
                    && let Some(hull) = labels.place(hull)
                {
                    bar(sheet, hull.grown(-1.0), contact.soundness, ALARM);
                }
            }
            None if distance_m < HULL_SHOWN_M || is_aloft => {
                point_to(sheet, lens, contact.position, ALARM.with_alpha(0.9))
            }
            None => {}
        }
        if let Some((lock, pixel)) = own
            .lock
            .filter(|lock| lock.target == contact.target)
            .zip(on_screen(lens, contact.position))
        {
            brackets(
                sheet,
                pixel,
                30.0 - 20.0 * f32::from(lock.ticks) / f32::from(LOCK_TICKS),
            );
        }
    }
}

fn goal(sheet: &mut Sheet, lookout: Lookout, lens: &Lens, at: Vec3, labels: &mut Labels) {
    match on_screen(lens, at) {
        Some(pixel) => {
            labels.keep_clear(Shape::circle(pixel.x, pixel.y - 16.0, 5.0));
            blips::pointer(sheet, pixel - Vec2::Y * 16.0, Vec2::Y, AMBER.opaque());
            let name = match lookout.prize() {
                Some(prize) if prize.position == at => "PRIZE ",
                Some(_) => "HOME ",
                None => "",
            };
            labels.write(
                sheet,
                pixel - Vec2::Y * 32.0,
                AMBER.opaque(),
                format_args!("{name}{} m", at.distance(lookout.own.boat.position) as u32),
            );
        }
        None => point_to(sheet, lens, at, AMBER.opaque()),
    }
}

/// Shows the way to a square that a message has marked, fading as `left` nears 0.
pub fn square(
    sheet: &mut Sheet,
    lens: &Lens,
    square: Square,
    place: &Place,
    left: f32,
    labels: &mut Labels,
) {
    if let Some(pixel) = on_screen(lens, square.middle(place)) {
        let colour = PHOSPHOR.with_alpha((6.0 * left).at_most(0.9));
        blips::ring(sheet, pixel, 10.0, colour);
        labels.keep_clear(Shape::circle(pixel.x, pixel.y, 11.0));
        sheet.text(
            pixel - Vec2::Y * 3.0,
            Type::new(colour).centred().shadowed(),
            square,
        );
    }
}

fn brackets(sheet: &mut Sheet, centre: Vec2, half: f32) {
    for way in [
        Vec2::ONE,
        Vec2::NEG_ONE,
        Vec2::new(1.0, -1.0),
        Vec2::new(-1.0, 1.0),
    ] {
        for arm in [Vec2::new(3.0, 1.0), Vec2::new(1.0, 3.0)] {
            sheet.fill(
                Shape {
                    centre: centre + way * (half - arm),
                    half: arm,
                    rounding: 0.0,
                },
                AMBER.opaque(),
            );
        }
    }
}
