//! Paints a portrait into one texture: the face at rest, and beside it the patches that blink and
//! speak.
//!
//! Shapes become runs of samples, which are filled with the shape's number on a canvas of bytes.
//! Each pixel is then the mean of a square of samples.

use std::ops::Range;

use arrayvec::ArrayVec;
use glam::Vec2;

use super::format::{CurvePoint, GRID, INK, MIRROR_X, Outline, PortraitDef, PortraitShape, Shown};
use crate::base::maths::{FastMinMax, floor};
use crate::render::Image;

/// The numbers on the canvas of the background, of edges, and of the first shape.
const BACKGROUND: u8 = 0;
const EDGE: u8 = 1;
const FIRST_SHAPE: u8 = 2;
/// An edge's thickness, in samples.
const EDGE_SAMPLES: i32 = 2;
/// A curve is cut into straight pieces about this many samples long.
const PIECE_SAMPLES: f32 = 6.0;
/// A row crosses a shape's outline at most so many times.
const MAX_CROSSINGS: usize = 14;
/// How much of its height a mouth has when it is half open.
const HALF_OPEN: f32 = 0.55;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PortraitSize {
    Small,
    Large,
}

impl PortraitSize {
    /// The side of the picture.
    pub const fn pixels(self) -> usize {
        self.texture_side() * 5 / 8
    }

    pub const fn texture_side(self) -> usize {
        match self {
            Self::Small => 64,
            Self::Large => 128,
        }
    }

    fn samples_per_pixel(self) -> usize {
        match self {
            Self::Small => 3,
            Self::Large => 2,
        }
    }
}

/// A rectangle of the texture that is laid over the face.
#[derive(Clone, Copy, Debug, Default)]
pub struct Patch {
    pub texel: [u16; 2],
    /// Its place on the face.
    pub pixel: [u16; 2],
    pub size: [u16; 2],
}

pub struct PaintedPortrait {
    /// The face is in its first corner.
    pub image: Image,
    pub blink: Patch,
    /// The mouth half open, and wide open.
    pub mouths: [Patch; 2],
}

/// A run of samples in one row.
#[derive(Clone, Copy)]
struct Span {
    row: i16,
    from: i16,
    to: i16,
}

/// A shape as runs of samples.
struct Traced {
    spans: Vec<Span>,
    /// The side of the square brush that paints them.
    brush: i32,
    /// The lowest and the highest corner of the box that it paints in.
    bounds: [[i32; 2]; 2],
}

struct Canvas {
    side: i32,
    samples: Vec<u8>,
    /// The columns and the rows that may be painted.
    scissor: [Range<i32>; 2],
    crossings: Vec<ArrayVec<i16, MAX_CROSSINGS>>,
}

impl PaintedPortrait {
    pub fn new(def: &PortraitDef, size: PortraitSize) -> Self {
        let per_pixel = size.samples_per_pixel();
        let (pixels, side) = (size.pixels(), size.texture_side());
        let mut canvas = Canvas::new(pixels * per_pixel);
        let mut traced = Vec::from_iter(def.shapes.iter().map(|it| canvas.trace(def, it, None)));
        let colours = [def.background(), INK].into_iter();
        let mut palette = [0; 256];
        for (word, colour) in
            (palette.iter_mut()).zip(colours.chain(def.shapes.iter().map(|it| def.colour(it))))
        {
            let [red, green, blue, _] = colour.opaque().map(u64::from);
            *word = red << 32 | green << 16 | blue;
        }
        let mut image = Image::new(side, side);
        let mut paint = |canvas: &mut Canvas, traced: &[Traced], patch: Patch, shown| {
            canvas.scissor = [0, 1].map(|axis| {
                let first = i32::from(patch.pixel[axis]) * per_pixel as i32;
                first..first + i32::from(patch.size[axis]) * per_pixel as i32
            });
            canvas.paint(def, traced, shown);
            canvas.resolve(&palette, per_pixel, patch, &mut image);
            patch
        };
        let patch = |place: usize, traced: &[Traced], changing: [Shown; 2]| {
            let shapes = def.shapes.iter().zip(traced);
            let boxes = shapes.filter(|it| changing.contains(&it.0.shown));
            let [low, high] = (boxes.map(|it| it.1.bounds).reduce(union)).unwrap_or_default();
            let pixel_of = |sample: i32| (sample.max(0) as usize / per_pixel).min(pixels - 1);
            let room = [side - pixels, side / 3];
            let extent =
                |axis: usize| (pixel_of(high[axis]) + 1).saturating_sub(pixel_of(low[axis]));
            Patch {
                texel: [pixels as u16, (place * room[1]) as u16],
                pixel: low.map(|it| pixel_of(it) as u16),
                size: [0, 1].map(|axis| extent(axis).min(room[axis]) as u16),
            }
        };
        let face = Patch {
            size: [pixels as u16; 2],
            ..Patch::default()
        };
        paint(&mut canvas, &traced, face, [Shown::EyesOpen, Shown::Quiet]);
        let eyes = patch(0, &traced, [Shown::EyesOpen, Shown::EyesShut]);
        let blink = paint(&mut canvas, &traced, eyes, [Shown::EyesShut, Shown::Quiet]);

        let talking = [Shown::EyesOpen, Shown::Talking];
        let mouth = |place, traced: &[Traced]| patch(place, traced, [Shown::Quiet, Shown::Talking]);
        let wide = paint(&mut canvas, &traced, mouth(1, &traced), talking);
        let mut lip = None;
        for (shape, traced) in def.shapes.iter().zip(&mut traced) {
            if shape.shown == Shown::Talking {
                let lip = *lip.get_or_insert(traced.bounds[0][1] + EDGE_SAMPLES);
                *traced = canvas.trace(def, shape, Some(lip as f32));
            }
        }
        let half = paint(&mut canvas, &traced, mouth(2, &traced), talking);
        Self {
            image,
            blink,
            mouths: [half, wide],
        }
    }
}

fn union(a: [[i32; 2]; 2], b: [[i32; 2]; 2]) -> [[i32; 2]; 2] {
    [
        [a[0][0].min(b[0][0]), a[0][1].min(b[0][1])],
        [a[1][0].max(b[1][0]), a[1][1].max(b[1][1])],
    ]
}

/// The corners of an ellipse, of which a small one needs few.
fn oval(centre: Vec2, radii: Vec2) -> Vec<Vec2> {
    // The cosine and sine of a twelfth of a turn, and of a twenty-fourth.
    let (count, step) = if radii.x.at_least(radii.y) < 2.0 * PIECE_SAMPLES {
        (12, Vec2::new(0.866_025, 0.5))
    } else {
        (24, Vec2::new(0.965_926, 0.258_819))
    };
    let ways = std::iter::successors(Some(Vec2::X), |way| Some(step.rotate(*way)));
    ways.take(count).map(|way| centre + way * radii).collect()
}

/// A Catmull-Rom curve, cut into straight pieces.
fn curve(points: &[CurvePoint], is_closed: bool, place: impl Fn(Vec2) -> Vec2) -> Vec<Vec2> {
    let count = points.len();
    let point = |index: usize| match index {
        0 if is_closed => points[count - 1],
        _ if is_closed && index > count => points[index - count - 1],
        _ => points[index.clamp(1, count) - 1],
    };
    let mut all = Vec::with_capacity(4 * count);
    for index in 1..count + usize::from(is_closed) {
        let (first, second) = (point(index), point(index + 1));
        let (from, to) = (place(first.at), place(second.at));
        let way = to - from;
        all.push(from);
        if first.is_corner && second.is_corner {
            continue;
        }
        let tangent = |it: CurvePoint, across: Vec2| if it.is_corner { way } else { across / 2.0 };
        let leaving = tangent(first, to - place(point(index - 1).at));
        let arriving = tangent(second, place(point(index + 2).at) - from);
        let cubic = leaving + arriving - 2.0 * way;
        let square = way - leaving - cubic;
        let pieces = (way.abs().element_sum() / PIECE_SAMPLES) as u8 / 2 + 3;
        let step = 1.0 / f32::from(pieces);
        all.extend((1..pieces).map(|piece| {
            let share = f32::from(piece) * step;
            from + (leaving + (square + cubic * share) * share) * share
        }));
    }
    all.extend((!is_closed).then(|| place(points[count - 1].at)));
    all
}

impl Canvas {
    fn new(side: usize) -> Self {
        Self {
            side: side as i32,
            samples: vec![BACKGROUND; side * side],
            scissor: [0..0, 0..0],
            crossings: vec![ArrayVec::new(); side],
        }
    }

    /// With a `lip`, the shape is squashed up towards that row.
    fn trace(&mut self, def: &PortraitDef, shape: &PortraitShape, lip: Option<f32>) -> Traced {
        let scale = self.side as f32 / GRID;
        let points = def.points(shape);
        let mut corners = match shape.outline {
            Outline::Oval => oval(points[0].at * scale, points[1].at * scale),
            outline => curve(points, outline == Outline::Blob, |it| it * scale),
        };
        if let Some(lip) = lip {
            (corners.iter_mut()).for_each(|it| it.y = lip + (it.y - lip) * HALF_OPEN);
        }
        let mut spans = Vec::new();
        let brush = match shape.outline {
            Outline::Line(width) => {
                let brush = floor(width * scale + 0.5).max(1);
                stroke(&corners, brush, &mut spans);
                let reach = brush / 2 + EDGE_SAMPLES;
                spans.retain(|it| (-reach..self.side + reach).contains(&it.row.into()));
                brush
            }
            _ => {
                self.fill(&corners, &mut spans);
                1
            }
        };
        if shape.is_mirrored {
            let twice = floor(2.0 * MIRROR_X * scale) as i16 - i16::from(brush % 2 == 0);
            for index in 0..spans.len() {
                let Span { row, from, to } = spans[index];
                spans.push(Span {
                    row,
                    from: twice - to,
                    to: twice - from,
                });
            }
        }
        let reach = brush / 2 + EDGE_SAMPLES * i32::from(shape.has_edge);
        let boxes = spans.iter().map(|span| {
            let [row, from, to] = [span.row, span.from, span.to].map(i32::from);
            [[from - reach, row - reach], [to + reach - 1, row + reach]]
        });
        Traced {
            bounds: boxes.reduce(union).unwrap_or_default(),
            spans,
            brush,
        }
    }

    /// Adds the spans inside a polygon, by the even-odd rule.
    fn fill(&mut self, corners: &[Vec2], spans: &mut Vec<Span>) {
        let row_of = |y: f32| floor(y + 0.5).clamp(0, self.side) as usize;
        let (mut first, mut last) = (self.crossings.len(), 0);
        let mut before = corners[corners.len() - 1];
        for &corner in corners {
            let (top, foot) = if before.y < corner.y {
                (before, corner)
            } else {
                (corner, before)
            };
            before = corner;
            let rows = row_of(top.y)..row_of(foot.y);
            if rows.is_empty() {
                continue;
            }
            first = first.min(rows.start);
            last = last.max(rows.end);
            let slope = (foot.x - top.x) / (foot.y - top.y);
            let mut x = top.x + (rows.start as f32 + 0.5 - top.y) * slope + 0.5;
            for row in &mut self.crossings[rows] {
                _ = row.try_push(floor(x) as i16);
                x += slope;
            }
        }
        spans.reserve(last.saturating_sub(first));
        for row in first..last {
            let crossings = &mut self.crossings[row];
            crossings.sort_unstable();
            let row = row as i16;
            let pairs = crossings.as_chunks().0.iter();
            spans.extend(pairs.map(|&[from, to]| Span { row, from, to }));
            crossings.clear();
        }
    }

    /// Paints what is within the scissor, with the eyes and the mouth that are `shown`.
    fn paint(&mut self, def: &PortraitDef, traced: &[Traced], shown: [Shown; 2]) {
        let [columns, rows] = self.scissor.clone();
        for row in rows.clone() {
            self.paint_run(row, columns.clone(), BACKGROUND, BACKGROUND);
        }
        let mut parent = BACKGROUND;
        for ((number, shape), traced) in (FIRST_SHAPE..).zip(&def.shapes).zip(traced) {
            if shape.shown != Shown::Always && !shown.contains(&shape.shown) {
                continue;
            }
            let least = if shape.is_inside {
                parent
            } else {
                parent = number;
                BACKGROUND
            };
            let [low, high] = traced.bounds;
            if high[0] < columns.start
                || high[1] < rows.start
                || low[0] >= columns.end
                || low[1] >= rows.end
            {
                continue;
            }
            if shape.has_edge && !shape.is_inside {
                self.stamp(&traced.spans, traced.brush + 2 * EDGE_SAMPLES, EDGE, least);
            }
            self.stamp(&traced.spans, traced.brush, number, least);
        }
    }

    /// Paints spans with a square brush whose corners are cut off.
    fn stamp(&mut self, spans: &[Span], brush: i32, number: u8, least: u8) {
        let (before, after) = ((brush - 1) / 2, brush / 2);
        let corner = (brush + 1) / 4 - i32::from(brush == 3);
        let rows = self.scissor[1].clone();
        for span in spans {
            let [middle, from, to] = [span.row, span.from, span.to].map(i32::from);
            for row in (middle - before).max(rows.start)..(middle + after + 1).min(rows.end) {
                let inset = (corner - (row - middle + before).min(middle + after - row)).max(0);
                self.paint_run(
                    row,
                    from - before + inset..to + after - inset,
                    number,
                    least,
                );
            }
        }
    }

    /// Paints over the samples of a row whose numbers are at least `least`.
    #[inline(always)]
    fn paint_run(&mut self, row: i32, run: Range<i32>, number: u8, least: u8) {
        let columns = &self.scissor[0];
        let (from, to) = (run.start.max(columns.start), run.end.min(columns.end));
        if from < to {
            let run =
                &mut self.samples[(row * self.side + from) as usize..][..(to - from) as usize];
            if least == BACKGROUND {
                run.fill(number);
            } else {
                (run.iter_mut().filter(|it| **it >= least)).for_each(|it| *it = number);
            }
        }
    }

    /// Writes a patch's pixels. A colour of `palette` has 16 bits for each channel, to be summed.
    fn resolve(&self, palette: &[u64; 256], per_pixel: usize, patch: Patch, image: &mut Image) {
        let [[left, top], [width, height], [across, down]] =
            [patch.pixel, patch.size, patch.texel].map(|it| it.map(usize::from));
        let share = 65_536_u32.div_ceil((per_pixel * per_pixel) as u32);
        let side = self.side as usize;
        for y in 0..height {
            for x in 0..width {
                let first = ((top + y) * side + left + x) * per_pixel;
                let mut sum = 0;
                for row in 0..per_pixel {
                    for &number in &self.samples[first + row * side..][..per_pixel] {
                        sum += palette[usize::from(number)];
                    }
                }
                let mean = |shift: u32| ((u32::from((sum >> shift) as u16) * share) >> 16) as u8;
                image.set(across + x, down + y, [mean(32), mean(16), mean(0), 255]);
            }
        }
    }
}

/// Adds a span for each row that an open curve passes through.
fn stroke(corners: &[Vec2], brush: i32, spans: &mut Vec<Span>) {
    // An even brush has its middle between two samples.
    let nudge = if brush % 2 == 0 { -0.5 } else { 0.0 };
    for pair in corners.windows(2) {
        let way = pair[1] - pair[0];
        let steps = way.abs().max_element() as u16 + 1;
        let step = way / f32::from(steps);
        let mut at = pair[0] + nudge;
        for _ in 0..=steps {
            let (x, row) = (floor(at.x) as i16, floor(at.y) as i16);
            match spans.last_mut().filter(|it| it.row == row) {
                Some(span) => {
                    span.from = span.from.min(x);
                    span.to = span.to.max(x + 1);
                }
                None => spans.push(Span {
                    row,
                    from: x,
                    to: x + 1,
                }),
            }
            at += step;
        }
    }
}
