//! Markers of things in the world: enemies, friends and where to go. They stand round or over a
//! hull, and never on it.

use std::fmt::Write;

use arrayvec::{ArrayString, ArrayVec};
use glam::{Vec2, Vec3};

use super::layout::Layout;
use super::{ENEMY_NAME, draw_bar};
use crate::app::ui::shape::Shape;
use crate::app::ui::{AIR, INK, IVORY, Painter2d, TextStyle, blips};
use crate::base::maths::{Capsule, FastMinMax, ramp};
use crate::chat::{PlayerName, Square};
use crate::render::{StereoCamera, TOP_SIZE};
use crate::sim::combat::{Battle, LOCK_TICKS, MAX_SHIPS, MAX_SUBS, Perception, Target};
use crate::sim::sea::World;
use crate::sim::sea::marker_colours::{ENEMY, FRIEND, GOAL};

/// Arrows to what is out of sight keep within this of the screen's middle.
const ARROWS_HALF: Vec2 = Vec2::new(188.0, 76.0);
/// An enemy this near has its hull's bar shown, or an arrow if it is out of sight. So has the one
/// that is nearest to the line of sight its name.
const HULL_SHOWN_M: f32 = 120.0;
/// Any other boat has its name shown from this near.
const NAME_SHOWN_M: f32 = 80.0;
/// More names than this can't be read in a fight.
const MAX_NAMES: usize = 3;
/// How far above its axis a boat reaches, in radii, and a ship in metres.
const TOWER_RADII: f32 = 2.2;
const MAST_M: f32 = 14.0;
/// A little more than a beacon's.
const GOAL_RADIUS_M: f32 = 4.5;
/// The height of a line of a label, with its backing, and of a hull's bar.
const LABEL_PX: f32 = 13.0;
const BAR_PX: f32 = 5.0;

/// The pixel of a point of the world, if it is on the screen.
#[inline(never)]
pub(super) fn on_screen(camera: &StereoCamera, at: Vec3) -> Option<Vec2> {
    let offset = at - camera.position;
    let pixel = camera.project(offset);
    let is_inside = (pixel - TOP_SIZE / 2.0)
        .abs()
        .cmple(TOP_SIZE / 2.0 - 4.0)
        .all();
    (offset.dot(camera.forward) > StereoCamera::NEAR_M && is_inside).then_some(pixel)
}

/// The box round a hull that rises `top_m` above its axis, if its middle is on the screen.
#[inline(never)]
fn hull_box(camera: &StereoCamera, hull: &Capsule, top_m: f32) -> Option<Shape> {
    let middle = hull.a.midpoint(hull.b);
    on_screen(camera, middle)?;
    let px_per_m = camera.focal_px() / (middle - camera.position).dot(camera.forward);
    let [a, b] = [hull.a, hull.b].map(|end| camera.project(end - camera.position));
    let corner = a.min(b) - Vec2::new(hull.radius, top_m) * px_per_m;
    let size = a.max(b) + hull.radius * px_per_m - corner;
    Some(Shape::rectangle(corner.x, corner.y, size.x, size.y))
}

/// Points from the screen's edge to something that is off it.
#[inline(never)]
fn draw_edge_arrow(painter: &mut Painter2d, camera: &StereoCamera, at: Vec3, colour: [u8; 4]) {
    let offset = at - camera.position;
    let behind = (-offset.dot(camera.forward)).at_least(0.0);
    let way = Vec2::new(
        offset.dot(camera.right),
        behind * 0.25 - offset.dot(camera.up),
    )
    .normalize_or(Vec2::Y);
    let pixel = TOP_SIZE / 2.0 + way / (way.abs() / ARROWS_HALF).max_element();
    draw_pointer(painter, pixel, way, colour);
}

#[inline(never)]
fn draw_pointer(painter: &mut Painter2d, pixel: Vec2, way: Vec2, colour: [u8; 4]) {
    blips::pointer(painter, pixel + 1.0, way, INK.with_alpha(0.8));
    blips::pointer(painter, pixel, way, colour);
}

/// A boat or a ship that is on the screen, and may get a label.
struct Subject {
    target: Target,
    /// Round its hull and its marker.
    shape: Shape,
    distance_m: f32,
    /// The share of an enemy's hull that is left. `None` for a friend.
    health: Option<f32>,
    /// The lowest has the first choice of a place for its label.
    rank: u16,
}

type Subjects = ArrayVec<Subject, { MAX_SUBS + MAX_SHIPS }>;

/// What the markers are drawn from.
#[derive(Clone, Copy)]
pub struct Markers<'a> {
    /// Only the hulls of friends and of live contacts are read from it.
    pub battle: &'a Battle,
    pub perception: Perception<'a>,
    pub camera: &'a StereoCamera,
    /// Where to go.
    pub goal: Option<Vec3>,
    pub name: &'a dyn Fn(Target) -> Option<PlayerName>,
}

impl Markers<'_> {
    /// Marks everything, and then labels the goal, enemies and friends, in that order.
    pub fn draw(&self, painter: &mut Painter2d, layout: &mut Layout) {
        let mut subjects = Subjects::new();
        self.mark_enemies(painter, &mut subjects);
        if self.camera.position.y <= 0.0 {
            self.mark_friends(painter, layout, &mut subjects);
        }
        for subject in &subjects {
            layout.reserve(subject.shape);
        }
        if let Some(at) = self.goal {
            self.draw_goal(painter, layout, at, &subjects);
        }
        let mut names = 0;
        while let Some(index) = (0..subjects.len()).min_by_key(|&index| subjects[index].rank) {
            let subject = subjects.swap_remove(index);
            let range_m = match subject.health {
                Some(_) if names == 0 => self.enemy_range_m(),
                _ => NAME_SHOWN_M,
            };
            let alpha = ramp(subject.distance_m, range_m, range_m * 0.9);
            let name = (names < MAX_NAMES && alpha > 0.0).then(|| (self.name)(subject.target));
            let name = name.flatten();
            names += usize::from(name.is_some());
            self.draw_tag(painter, layout, &subject, name.as_deref(), alpha);
        }
    }

    /// Through the periscope all that is found can be seen.
    fn enemy_range_m(&self) -> f32 {
        if self.camera.position.y > 0.0 {
            f32::MAX
        } else {
            HULL_SHOWN_M
        }
    }

    fn box_of(&self, target: Target) -> Option<Shape> {
        let (_, hull, _) = match target {
            Target::Sub(id) if self.battle.subs[id].team == self.perception.own.team => {
                self.battle.afloat(target)?
            }
            _ => self.battle.apparent(target)?,
        };
        let top_m = match target {
            Target::Ship(_) if self.camera.position.y > 0.0 => MAST_M,
            _ => hull.radius * TOWER_RADII,
        };
        hull_box(self.camera, &hull, top_m)
    }

    fn mark_enemies(&self, painter: &mut Painter2d, subjects: &mut Subjects) {
        let own = self.perception.own;
        let is_above_water = self.camera.position.y > 0.0;
        for contact in self.perception.contacts() {
            if !contact.is_live || is_above_water && contact.position.y < -3.0 {
                continue;
            }
            let distance_m = contact.position.distance(own.boat.position);
            let Some(hull) = self.box_of(contact.target) else {
                if distance_m < self.enemy_range_m() {
                    draw_edge_arrow(painter, self.camera, contact.position, ENEMY.opaque());
                }
                continue;
            };
            draw_enemy_frame(painter, hull, distance_m < self.enemy_range_m());
            if let Some(lock) = own.lock.filter(|lock| lock.target == contact.target) {
                let open = 1.0 - f32::from(lock.ticks) / f32::from(LOCK_TICKS);
                draw_lock_brackets(painter, hull.grown(5.0 + 20.0 * open));
            }
            let off_centre_px = (hull.centre.x - TOP_SIZE.x / 2.0).abs();
            _ = subjects.try_push(Subject {
                target: contact.target,
                shape: Shape {
                    half: (hull.half + Vec2::new(9.0, 1.0)).max(Vec2::splat(8.0)),
                    ..hull
                },
                distance_m,
                health: Some(contact.health),
                rank: (off_centre_px + distance_m / 2.0) as u16,
            });
        }
    }

    /// A friend's mark gives way to the HUD's boxes, whose letters it would spoil.
    fn mark_friends(&self, painter: &mut Painter2d, layout: &Layout, subjects: &mut Subjects) {
        for (id, friend) in self.perception.friends() {
            let target = Target::Sub(id);
            let Some(mut shape) = self.box_of(target) else {
                continue;
            };
            let pip = Shape::circle(shape.centre.x, shape.corner().y - 5.0, 3.5);
            if layout.is_free(pip) {
                painter.fill(pip, IVORY.opaque());
                painter.fill(pip.grown(-1.0), FRIEND.opaque());
            }
            shape.centre.y -= 4.5;
            shape.half.y += 4.5;
            let distance_m = (friend.boat.position).distance(self.perception.own.boat.position);
            _ = subjects.try_push(Subject {
                target,
                shape,
                distance_m,
                health: None,
                // After every enemy.
                rank: (10_000.0 + distance_m) as u16,
            });
        }
    }

    /// Draws a name, and a damaged enemy's bar, if there is room.
    fn draw_tag(
        &self,
        painter: &mut Painter2d,
        layout: &mut Layout,
        subject: &Subject,
        name: Option<&str>,
        alpha: f32,
    ) {
        let is_near = subject.distance_m < self.enemy_range_m();
        let health = subject.health.filter(|&health| health < 1.0 && is_near);
        let bar = health.map_or(Vec2::ZERO, |_| Vec2::new(24.0, BAR_PX));
        let line = name.map_or(Vec2::ZERO, |name| label_size(painter, name));
        let size = Vec2::new(bar.x.at_least(line.x), bar.y + line.y);
        if size.y == 0.0 {
            return;
        }
        let Some(tag) = layout.place_label(subject.shape, size) else {
            return;
        };
        if let Some(name) = name {
            let colour = subject.health.map_or(AIR, |_| ENEMY_NAME);
            write_label(painter, tag, colour.with_alpha(alpha), name);
        }
        if let Some(health) = health {
            let top = tag.corner().y + line.y + 1.0;
            let bar = Shape::rectangle(tag.centre.x - 11.0, top, 22.0, 2.0);
            draw_bar(painter, bar, health, ENEMY);
        }
    }

    /// Points at the goal, and gives its range if there is room.
    #[inline(never)]
    fn draw_goal(
        &self,
        painter: &mut Painter2d,
        layout: &mut Layout,
        at: Vec3,
        subjects: &Subjects,
    ) {
        let place = Capsule::sphere(at, GOAL_RADIUS_M);
        let Some(place) = hull_box(self.camera, &place, GOAL_RADIUS_M) else {
            return draw_edge_arrow(painter, self.camera, at, GOAL.opaque());
        };
        let mut hulls = subjects.iter().map(|subject| subject.shape);
        let subject = (hulls.find(|hull| hull.contains(place.centre))).unwrap_or(place);
        layout.reserve(subject);
        let name = match self.perception.prize() {
            Some(prize) if prize.position == at => "PRIZE ",
            Some(_) => "HOME ",
            None => "",
        };
        let distance_m = at.distance(self.perception.own.boat.position) as u32;
        let mut text = ArrayString::<20>::new();
        // The longest name and the largest number fit.
        _ = write!(text, "{name}{distance_m} m");
        let size = label_size(painter, &text) + Vec2::Y * LABEL_PX;
        let Some(mut label) = layout.place_label(subject, size) else {
            let over = subject
                .centre
                .with_y((subject.corner().y - 7.0).at_least(6.0));
            return draw_pointer(painter, over, Vec2::Y, GOAL.opaque());
        };
        // The pointer is on the side of the label that faces the goal.
        let way = Vec2::Y * (subject.centre.y - label.centre.y).signum();
        let pointer = label.centre.with_x(subject.centre.x) + way * (LABEL_PX / 2.0 - 1.0);
        draw_pointer(painter, pointer, way, GOAL.opaque());
        label.centre -= way * LABEL_PX / 2.0;
        label.half.y = LABEL_PX / 2.0;
        write_label(painter, label, GOAL.opaque(), &text);
    }
}

fn label_size(painter: &Painter2d, text: &str) -> Vec2 {
    Vec2::new(painter.ui.font().width(text) + 6.0, LABEL_PX)
}

#[inline(never)]
fn write_label(painter: &mut Painter2d, label: Shape, colour: [u8; 4], text: &str) {
    let style = TextStyle::new(colour).centred().with_backing();
    painter.text_str(label.centre.with_y(label.corner().y + 2.0), style, text);
}

/// The two halves of a diamond, one at each end of a hull. A far one's are smaller.
#[inline(never)]
fn draw_enemy_frame(painter: &mut Painter2d, hull: Shape, is_near: bool) {
    let size = if is_near { 1.0 } else { 0.7 };
    for side in [-size, size] {
        let end = hull.centre + Vec2::X * (hull.half.x + 2.0).copysign(side);
        let halves = [
            ([8.0, -1.0, 1.5, 8.5], INK.with_alpha(0.75)),
            ([6.5, 0.0, 2.5, 6.5], ENEMY.opaque()),
        ];
        for ([tip, arms, notch, height], colour) in halves {
            let outline = [(tip, 0.0), (arms, height), (notch, 0.0), (arms, -height)];
            painter.polygon(outline.map(|(x, y)| end + Vec2::new(x, y) * side), colour);
        }
    }
}

#[inline(never)]
fn draw_lock_brackets(painter: &mut Painter2d, frame: Shape) {
    let mut way = Vec2::ONE;
    for _ in 0..4 {
        for arm in [Vec2::new(3.0, 1.0), Vec2::new(1.0, 3.0)] {
            let shape = Shape {
                centre: frame.centre + way * (frame.half - arm),
                half: arm,
                rounding: 0.0,
            };
            painter.fill(shape, GOAL.opaque());
        }
        way = way.perp();
    }
}

/// Shows the way to a square that a message has marked, fading as `left` nears 0. It gives way to
/// all else.
#[inline(never)]
pub fn draw_marked_square(
    painter: &mut Painter2d,
    layout: &mut Layout,
    camera: &StereoCamera,
    square: Square,
    world: &World,
    left: f32,
) {
    let name = square.name();
    if let Some(pixel) = on_screen(camera, world.square_centre(square))
        && let place = Shape::circle(pixel.x, pixel.y, 0.0)
        && let Some(label) = layout.place_label(place, label_size(painter, &name))
    {
        write_label(
            painter,
            label,
            GOAL.with_alpha((6.0 * left).at_most(0.9)),
            &name,
        );
    }
}
