//! The overlay of frame times, and of the detail that the quality governor has dropped.

use std::fmt;

use glam::Vec2;

use super::welcome::LISTED_S;
use crate::app::timing::{MeterReading, REFRESH_MS, SceneTally};
use crate::app::ui::painter::TextStyle;
use crate::app::ui::shape::Shape;
use crate::app::ui::{ALARM, AMBER, INK, IVORY, PHOSPHOR, Painter2d};
use crate::base::maths::TICK_S;
use crate::render::Detail;

/// The overlay stands on the right, above the tubes or at first the list of controls, and grows
/// upwards.
const LEFT: f32 = 300.0;
const WIDTH: f32 = 97.0;
const BOTTOM_EDGES: [f32; 2] = [167.0, 129.0];
const ROW: f32 = 11.0;
/// Where it is while no detail is shed.
pub const TIMINGS: Shape = Shape::rectangle(LEFT, 123.0, WIDTH, BOTTOM_EDGES[0] - 123.0);

/// A time to a tenth, without the cost of formatting a float.
struct Tenths(f32);

impl fmt::Display for Tenths {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tenths = ((self.0 * 10.0 + 0.5) as u32).min(9999);
        write!(out, "{}.{}", tenths / 10, tenths % 10)
    }
}

/// Draws the mean and worst times, the frame rate, the number of fish, the scene's tally, and a bar
/// for each detail that is reduced. `tick` is the scene's tick at sea, and `None` elsewhere.
pub fn draw_timings(
    painter: &mut Painter2d,
    (reading, tally): (Option<MeterReading>, SceneTally),
    fish: usize,
    detail: &Detail,
    tick: Option<u32>,
) {
    let is_welcoming = tick.is_some_and(|tick| tick as f32 * TICK_S < LISTED_S);
    let shares = [
        ("Particles", detail.particles),
        ("Shafts", detail.fill),
        ("Scenery", detail.scenery),
        ("Blur", detail.depth_of_field),
    ];
    let shed = shares.into_iter().filter(|&(_, share)| share < 1.0);
    let rows = 3 + usize::from(tally.fewest_fish.is_some());
    let height = (rows + shed.clone().count()) as f32 * ROW + 3.0;
    let plate = Shape::rectangle(
        LEFT,
        BOTTOM_EDGES[usize::from(is_welcoming)] - height,
        WIDTH,
        height,
    );
    painter.fill(plate, INK.with_alpha(0.75));
    let at = |x: f32, row: usize| plate.corner() + Vec2::new(3.0 + x, 3.0 + row as f32 * ROW);
    let plain = TextStyle::new(IVORY.opaque());
    match reading {
        Some(reading) => {
            let times = [("CPU", reading.cpu_ms), ("GPU", reading.gpu_ms)];
            for (row, (name, [mean, worst])) in times.into_iter().enumerate() {
                let colour = if worst > REFRESH_MS { ALARM } else { PHOSPHOR };
                let times = format_args!("{} / {}", Tenths(mean), Tenths(worst));
                painter.text(at(0.0, row), plain, name);
                painter.text(at(25.0, row), TextStyle::new(colour.opaque()), times);
            }
            let rate = (reading.fps + 0.5) as u32;
            painter.text(at(0.0, 2), plain, format_args!("{rate} fps"));
        }
        None => painter.text(at(0.0, 0), plain, "Not measured"),
    }
    painter.text(at(37.0, 2), plain, format_args!("{fish} fish"));
    if let Some(fewest) = tally.fewest_fish {
        let late = tally.late_frames.min(999);
        painter.text(at(0.0, 3), plain, format_args!("{late} late"));
        painter.text(
            at(WIDTH - 6.0, 3),
            plain.right_aligned(),
            format_args!("min {fewest}"),
        );
    }
    for (row, (name, share)) in (rows..).zip(shed) {
        let corner = at(62.0, row);
        painter.text(at(0.0, row), TextStyle::new(AMBER.opaque()), name);
        for (width, alpha) in [(28.0, 0.25), (28.0 * share, 1.0)] {
            let bar = Shape::rectangle(corner.x, corner.y + 1.0, width, 6.0);
            painter.fill(bar, AMBER.with_alpha(alpha));
        }
    }
}
