//! Messages on the HUD: the task, prompts and a cutscene's letterbox.

use std::fmt::{Display, Write};

use arrayvec::ArrayString;
use glam::Vec2;

use super::layout::{LEFT_COLUMN, Layout, NOTICE_ROW, bottom_of};
use super::{BACKING_ALPHA, MIDDLE, PLAIN, draw_bar};
use crate::app::ui::{ALARM, AMBER, Clock, INK, IVORY, Layer, Painter2d, Shape, TextStyle};
use crate::base::maths::TICKS_PER_SECOND;
use crate::sim::mission::ObjectiveView;

const LETTERBOX_PX: f32 = 22.0;
/// The task ends short of the gauge, and the gauge's name short of the compass.
const TASK_PX: f32 = 282.0;
const GAUGE_NAME_PX: f32 = 126.0;

/// Shows what to do, at the top left, and a score or a gauge at the top right.
pub fn draw_task(painter: &mut Painter2d, objective: Option<&ObjectiveView>, score: Option<u32>) {
    let ticks_left = objective.and_then(|it| it.ticks_left);
    let counters = Counters {
        // A gauge has its corner.
        score: score.filter(|_| objective.is_none_or(|it| it.gauge.is_none())),
        seconds: ticks_left.map(|ticks| ticks.div_ceil(TICKS_PER_SECOND)),
        progress: objective.and_then(|it| it.progress),
    };
    painter.layer(Layer::Clock, &counters, draw_counters);
    let Some(objective) = objective else { return };
    let task = Task {
        text: objective.text,
        is_under_counters: counters.seconds.is_some() || counters.progress.is_some(),
        gauge: objective.gauge.map(|(name, _)| name),
    };
    painter.layer(Layer::Task, &task, draw_task_text);
    if let Some((_, share)) = objective.gauge {
        let bar = Shape::rectangle(294.0, 17.0, 100.0, 5.0);
        draw_bar(painter, bar, share, AMBER);
    }
}

#[derive(Hash)]
struct Counters {
    score: Option<u32>,
    seconds: Option<u32>,
    progress: Option<(u16, u16)>,
}

fn draw_counters(painter: &mut Painter2d, counters: &Counters) {
    if let Some(score) = counters.score {
        painter.text(Vec2::new(394.0, 5.0), PLAIN.large().right_aligned(), score);
    }
    let mut corner = Vec2::new(6.0, 5.0);
    if let Some(seconds) = counters.seconds {
        let colour = if seconds <= 20 { ALARM } else { IVORY };
        painter.text(
            corner,
            TextStyle::new(colour.opaque()).with_backing(),
            Clock { seconds },
        );
        corner.x += 34.0;
    }
    if let Some((done, all)) = counters.progress {
        painter.text(
            corner,
            TextStyle::new(IVORY.opaque()).with_backing(),
            format_args!("{done} of {all}"),
        );
    }
}

#[derive(Hash)]
struct Task<'a> {
    text: &'a str,
    is_under_counters: bool,
    /// The name over the gauge.
    gauge: Option<&'a str>,
}

fn draw_task_text(painter: &mut Painter2d, task: &Task) {
    let mut text = ArrayString::<160>::new();
    _ = write!(text, "{}", painter.ui.name_controls(task.text));
    let text = painter.ui.font().fitting(&text, TASK_PX);
    // Beside the compass there is room for a short task only.
    let is_short = !task.is_under_counters && painter.width(text) < 127.0;
    let top = if is_short { 5.0 } else { 22.0 };
    painter.text(
        Vec2::new(6.0, top),
        TextStyle::new(AMBER.opaque()).with_backing(),
        text,
    );
    if let Some(name) = task.gauge {
        painter.text(
            Vec2::new(394.0, 5.0),
            TextStyle::new(IVORY.opaque())
                .right_aligned()
                .with_backing(),
            painter.ui.font().fitting(name, GAUGE_NAME_PX),
        );
    }
}

/// Says what play is waiting for.
#[inline(never)]
pub fn draw_status(painter: &mut Painter2d, layout: &mut Layout, text: &str) {
    layout.reserve(NOTICE_ROW);
    let style = TextStyle::new(AMBER.opaque()).centred().with_backing();
    painter.text(Vec2::new(MIDDLE, NOTICE_ROW.corner().y + 2.0), style, text);
}

/// Shows how many have voted to kick a player, of how many it takes, and where to vote.
#[inline(never)]
pub fn draw_kick_vote(
    painter: &mut Painter2d,
    layout: &mut Layout,
    name: &str,
    [votes, needed]: [usize; 2],
) {
    let place = bottom_of(LEFT_COLUMN, 26.0);
    layout.reserve(place);
    let start = painter.ui.keycaps.of(crate::app::input::Buttons::START);
    let tally = format_args!("? {votes} of {needed}.");
    let room = 2.0 * place.half.x - 4.0 - painter.width("Kick ") - painter.width(tally);
    let name = painter.ui.font().fitting(name, room);
    painter.fill(place, INK.with_alpha(BACKING_ALPHA));
    let style = TextStyle::new(ALARM.opaque());
    let pen = place.corner() + Vec2::new(3.0, 3.0);
    painter.text(pen, style, format_args!("Kick {name}{tally}"));
    let how = format_args!("Vote: {start}, Captains");
    painter.text(pen + Vec2::Y * 12.0, style, how);
}

/// Names a control, and then what it would do. `align` is how much of that lies left of the anchor.
pub fn draw_prompt(
    painter: &mut Painter2d,
    anchor: Vec2,
    align: f32,
    control: impl Display,
    verb: impl Display,
) {
    let indent = painter.width(&control) + 5.0;
    let width = indent + painter.width(&verb);
    let start = anchor - Vec2::X * width * align;
    let bed = Shape::rectangle(start.x - 3.0, start.y - 2.0, width + 5.0, 13.0);
    painter.fill(bed, INK.with_alpha(BACKING_ALPHA));
    painter.text(start, TextStyle::new(AMBER.opaque()), control);
    painter.text(
        start + Vec2::X * indent,
        TextStyle::new(IVORY.opaque()),
        verb,
    );
}

/// Captions the kill cam, on the bars of its letterbox.
pub fn draw_kill_cam_caption(painter: &mut Painter2d, caption: impl Display) {
    painter.fill(Shape::circle(12.0, 11.0, 3.0), ALARM.opaque());
    painter.text(Vec2::new(20.0, 8.0), PLAIN, "THE FINAL HIT");
    painter.text(
        Vec2::new(MIDDLE, 225.0),
        TextStyle::new(AMBER.opaque()).centred(),
        caption,
    );
}

/// Frames a cutscene, and says how to skip it if it `can_skip`, more brightly by `emphasis`, from 0
/// to 1.
#[inline(never)]
pub fn draw_letterbox(painter: &mut Painter2d, can_skip: bool, emphasis: f32) {
    for top in [0.0, 240.0 - LETTERBOX_PX] {
        painter.fill(
            Shape::rectangle(0.0, top, 400.0, LETTERBOX_PX),
            INK.opaque(),
        );
    }
    if !can_skip {
        return;
    }
    let skip = painter.ui.keycaps.of(crate::app::input::Buttons::A);
    painter.text(
        Vec2::new(392.0, 225.0),
        TextStyle::new(IVORY.mix(AMBER, emphasis).with_alpha(0.6 + emphasis)).right_aligned(),
        format_args!("{skip}: skip"),
    );
}
