//! What a frame costs the console: draws, triangles, command bytes, queue entries and VRAM.
//!
//! The sizes follow what citro3d and libctru write. citro3d holds changes of state back until the
//! next draw, so state that is set twice before one is written once.

use std::mem::take;

use super::limits::COMBINER_STAGES;
use super::{Command, Draw, Frame, GeometryStage, Program, RenderTarget};

/// The buffers in VRAM, in bytes: each screen, each eye's scene and its depth, the half scene, and
/// each eye's capture.
pub const VRAM_BUFFERS: [usize; 10] = {
    const fn bytes(target: RenderTarget) -> usize {
        target.size()[0] * target.size()[1] * 4
    }
    let scene = bytes(RenderTarget::Scene);
    [
        bytes(RenderTarget::Left),
        bytes(RenderTarget::Right),
        bytes(RenderTarget::Bottom),
        scene,
        scene,
        scene,
        scene,
        scene / 4,
        scene,
        scene,
    ]
};

/// All the VRAM that the game uses.
pub const VRAM_BYTES: usize = {
    let mut sum = 0;
    let mut index = 0;
    while index < VRAM_BUFFERS.len() {
        sum += VRAM_BUFFERS[index];
        index += 1;
    }
    sum
};

/// What a frame costs. Arrays are for the left eye, the right eye and the bottom screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FrameCost {
    /// Draw calls.
    pub draws: [usize; 3],
    /// Triangles, before clipping and culling.
    pub triangles: [usize; 3],
    /// An upper bound on the bytes of the command buffer that the frame fills.
    pub command_bytes: usize,
    /// Command lists, fills and transfers.
    pub queue_entries: usize,
}

/// A count for each screen. What goes into a scene counts for the screen that is drawn next while
/// that scene is selected.
#[derive(Clone, Copy, Debug, Default)]
pub struct ScreenCounts {
    screens: [usize; 3],
    scenes: [usize; 2],
    selected: usize,
}

impl ScreenCounts {
    /// Counts `amount` for a draw into `target`.
    pub fn add(&mut self, target: RenderTarget, amount: usize) {
        let scene = &mut self.scenes[self.selected];
        match target {
            RenderTarget::Scene => *scene += amount,
            screen => self.screens[screen as usize] += amount + take(scene),
        }
    }

    /// Follows [`Command::SelectScene`].
    pub fn select(&mut self, eye: RenderTarget) {
        self.selected = usize::from(eye == RenderTarget::Right);
    }

    /// The left eye's, the right's and the bottom screen's. A scene that no screen followed counts
    /// for its own eye.
    pub fn screens(&self) -> [usize; 3] {
        let [left, right, bottom] = self.screens;
        [left + self.scenes[0], right + self.scenes[1], bottom]
    }
}

/// The most that a program's shaders hold between them, with room to grow.
#[derive(Clone, Copy, Debug)]
pub struct CodeSize {
    /// Machine words.
    pub instructions: usize,
    /// Operand descriptors.
    pub descriptors: usize,
    /// `.constf` vectors.
    pub constants: usize,
}

impl Program {
    /// A bound on the size of this program, which a test holds against the assembler.
    pub const fn code_size(self) -> CodeSize {
        let (instructions, descriptors, constants) = match self {
            Self::Flat | Self::Flat2d => (16, 12, 2),
            Self::Sprite => (48, 24, 3),
            Self::Solid => (72, 48, 4),
            Self::Surface => (40, 28, 2),
            Self::NearFish => (176, 72, 6),
            Self::FarFish => (144, 72, 6),
            Self::Poster => (100, 64, 3),
            Self::Beam => (40, 32, 4),
        };
        CodeSize {
            instructions,
            descriptors,
            constants,
        }
    }
}

/// A bound on the size of the pass-through geometry shader.
pub const PASS_THROUGH_SIZE: CodeSize = CodeSize {
    instructions: 20,
    descriptors: 2,
    constants: 0,
};

/// A write to one register: the value and a header.
const WRITE: usize = 8;

/// The bytes that send `words` values in bursts of up to `most`, each with a header and padded to
/// 8.
const fn bursts(words: usize, most: usize) -> usize {
    let rest = words % most;
    let padded_rest = if rest == 0 {
        0
    } else {
        (rest + 1).next_multiple_of(2)
    };
    4 * (words / most * (most + 2) + padded_rest)
}

/// The bytes that send `words` values with one call to libctru.
const fn burst(words: usize) -> usize {
    bursts(words, 256)
}

/// The buffers' addresses, formats and access, then the viewport and the scissor.
const TARGET: usize = (5 * WRITE + burst(3) + burst(4)) + (burst(4) + WRITE) + burst(3);
/// Leaving a target that has been drawn into.
const TARGET_FLUSH: usize = 2 * WRITE;
/// The depth map, culling, the tests and blending, which citro3d sends together.
const EFFECT: usize = 12 * WRITE + burst(2) + burst(4);
/// All the stages, since those that a material leaves out are reset.
const COMBINER: usize = COMBINER_STAGES * burst(5);
/// One texture unit. Unbinding costs the same, since a placeholder is bound instead.
const TEXTURE: usize = burst(5) + WRITE;
/// Enabling units and emptying the texture cache.
const TEXTURE_STATUS: usize = 3 * WRITE;
/// The attributes' formats and order.
const ATTRIBUTES: usize = 2 * burst(2) + 2 * WRITE;
/// All twelve vertex buffers' settings.
const VERTEX_BUFFERS: usize = WRITE + burst(36);
const DRAW_ELEMENTS: usize = 15 * WRITE;
const DRAW_ARRAYS: usize = 11 * WRITE;
/// Flushing the target, and the write that ends a list.
const LIST_END: usize = 4 * WRITE;
/// A list is padded to this.
const LIST_ALIGNMENT: usize = 16;

/// Binding `program`. Its shaders are taken to share a binary, which libctru sends whole to each.
const fn program_bytes(program: Program, stage: GeometryStage) -> usize {
    const fn code(size: CodeSize) -> usize {
        3 * WRITE + bursts(size.instructions, 128) + burst(size.descriptors)
    }
    let size = program.code_size();
    let booleans = WRITE;
    let vertex = 14 * WRITE + burst(8) + code(size) + booleans + ATTRIBUTES;
    let setup = 2 * WRITE + burst(2) + booleans;
    let geometry = match stage {
        GeometryStage::Off => 0,
        GeometryStage::Points => setup + code(size),
        GeometryStage::PassThrough => setup + code(PASS_THROUGH_SIZE),
    };
    vertex + geometry + size.constants * burst(4)
}

/// Follows a frame's commands as citro3d would.
#[derive(Default)]
struct CostModel {
    bytes: usize,
    queue_entries: usize,
    draws: ScreenCounts,
    triangles: ScreenCounts,
    target: Option<RenderTarget>,
    is_drawn: [bool; RenderTarget::ALL.len()],
    list_has_draws: bool,
    effect_changed: bool,
    textures_changed: bool,
    /// Vectors set since the last draw. A pass's and a draw's are adjacent, so they go together.
    uniforms: usize,
}

impl CostModel {
    fn add_command(&mut self, command: Command) {
        match command {
            Command::Split => self.end_list(),
            Command::Clear(..) | Command::Downscale | Command::Capture(..) => {
                self.queue_entries += 1
            }
            Command::SelectScene(eye) => {
                self.draws.select(eye);
                self.triangles.select(eye);
            }
            Command::Present(screen) => {
                self.queue_entries += 1;
                self.is_drawn[screen as usize] = true;
                self.draws.add(screen, 0);
                self.triangles.add(screen, 0);
            }
            Command::Target(target) => {
                self.target = Some(target);
                self.bytes += TARGET + usize::from(self.list_has_draws) * TARGET_FLUSH;
            }
            Command::DepthMap(_) => self.effect_changed = true,
            Command::Program(program, stage) => self.bytes += program_bytes(program, stage),
            Command::Material(_) => {
                self.effect_changed = true;
                self.bytes += COMBINER;
            }
            Command::Texture(..) => {
                self.textures_changed = true;
                self.bytes += TEXTURE;
            }
            Command::Uniforms(_, vectors) => self.uniforms += vectors.len(),
            Command::Draw(draw) => self.draw(draw),
        }
    }

    fn draw(&mut self, draw: &Draw) {
        self.bytes += usize::from(take(&mut self.effect_changed)) * EFFECT;
        self.bytes += usize::from(take(&mut self.textures_changed)) * TEXTURE_STATUS;
        if self.uniforms > 0 {
            self.bytes += WRITE + burst(4 * take(&mut self.uniforms));
        }
        self.bytes += VERTEX_BUFFERS + draw.geometry.indices.map_or(DRAW_ARRAYS, |_| DRAW_ELEMENTS);
        self.list_has_draws = true;
        if let Some(target) = self.target {
            self.is_drawn[target as usize] = true;
            self.draws.add(target, 1);
            self.triangles.add(target, draw.triangles());
        }
    }

    fn end_list(&mut self) {
        if take(&mut self.list_has_draws) {
            self.bytes = (self.bytes + LIST_END).next_multiple_of(LIST_ALIGNMENT);
            self.queue_entries += 1;
        }
    }
}

impl Frame {
    /// What this frame costs the console.
    ///
    /// # Panics
    /// As [`Frame::commands`] does.
    pub fn cost(&self) -> FrameCost {
        let mut model = CostModel::default();
        self.commands(|command| model.add_command(command));
        model.end_list();
        // The frame ends with a transfer to each screen that was drawn.
        let [left, right, bottom, _] = model.is_drawn.map(usize::from);
        FrameCost {
            draws: model.draws.screens(),
            triangles: model.triangles.screens(),
            command_bytes: model.bytes,
            queue_entries: model.queue_entries + left + right + bottom,
        }
    }
}
