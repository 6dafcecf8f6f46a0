//! Lists one picture's passes, and submits them for each eye.

use std::ops::Range;

use arrayvec::ArrayVec;
use glam::Vec2;

use super::lighting::UNIFORMS;
use super::strip::Strip;
use crate::content::palette::Rgb;
use crate::gfx::frame::{BufferId, Sampled, Step, Target};
use crate::gfx::{Canvas, Corner, Lens, Quads, Skin, TOP_SIZE, eyes, materials, screen_to_clip};

/// The sea's four, and for each of twelve cells its glass, what is solid and its beams, and the viewer's own.
const MOST_PASSES: usize = 4 + 3 * 12 + 1;

/// Draws that share a view and a light.
#[derive(Clone, Debug)]
struct Listed {
    strip: Strip,
    remoteness: f32,
    uniforms: ArrayVec<[f32; 4], UNIFORMS>,
    draws: Range<usize>,
}

/// A picture of the world, listed once for both eyes.
#[derive(Clone, Debug)]
pub struct Painting {
    /// The colour behind everything.
    pub clear: Rgb,
    /// What the depths of the next passes are multiplied by.
    pub remoteness: f32,
    passes: ArrayVec<Listed, MOST_PASSES>,
}

impl Default for Painting {
    fn default() -> Self {
        Self {
            clear: [0; 3],
            remoteness: 1.0,
            passes: ArrayVec::new(),
        }
    }
}

impl Painting {
    /// Adds a pass of the draws that `list` lists.
    pub fn pass(
        &mut self,
        canvas: &mut Canvas,
        strip: Strip,
        uniforms: &[[f32; 4]],
        list: impl FnOnce(&mut Canvas),
    ) {
        let draws = canvas.layer(list);
        if !draws.is_empty() {
            self.passes.push(Listed {
                strip,
                remoteness: self.remoteness,
                uniforms: uniforms.iter().copied().collect(),
                draws,
            });
        }
    }

    fn paint(&self, canvas: &mut Canvas, lens: &Lens, side: f32) {
        canvas.step(Step::Clear {
            target: Target::Scene,
            colour: self.clear,
        });
        for pass in &self.passes {
            let to_clip = pass.strip.to_clip(lens, side);
            let to_clip = to_clip.map(|row| row.map(|term| term * pass.remoteness));
            canvas.pass(
                Target::Scene,
                &[&to_clip, &pass.uniforms],
                pass.draws.clone(),
            );
        }
    }

    /// Adds the steps that show it, then a share of another over it, and then a HUD.
    pub fn show(
        &self,
        canvas: &mut Canvas,
        lens: &Lens,
        over: Option<(&Self, f32, BufferId)>,
        hud: Range<usize>,
    ) {
        let over = over.map(|(other, share, quad_indices)| {
            let skin = Skin::new(&materials::FADE_IN, Sampled::Scene, eyes::scene_size());
            let tint = [255, 255, 255, (share * 255.0 + 0.5) as u8];
            let Vec2 { x, y } = eyes::viewport();
            let corners = [[0.0, 0.0], [x, 0.0], [x, y], [0.0, y]]
                .map(|spot| Corner::new(Vec2::from(spot).extend(0.0), spot.into(), tint));
            let sheet = canvas.layer(|canvas| Quads::new(canvas, quad_indices).add(&skin, corners));
            (other, sheet)
        });
        let eyes = [(Target::Left, -1.0), (Target::Right, 1.0)];
        for &(screen, side) in &eyes[..if lens.slider > 0.0 { 2 } else { 1 }] {
            self.paint(canvas, lens, side);
            canvas.step(Step::Present(screen));
            if let Some((other, sheet)) = &over {
                other.paint(canvas, lens, side);
                canvas.step(Step::Split);
                canvas.pass(screen, &[&eyes::target_to_clip(1.0)], sheet.clone());
            }
            canvas.pass(screen, &[&screen_to_clip(TOP_SIZE)], hud.clone());
        }
    }
}
