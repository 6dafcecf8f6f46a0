//! Lowers a frame to the fewest changes of GPU state. Both front ends and the cost model follow the
//! one list of commands.

use super::{
    Draw, Frame, FrameStep, GeometryStage, Material, Pass, Program, RenderTarget, Sampled,
    TEXTURE_UNITS,
};

/// One thing for a front end to do. No state carries over from the frame before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command<'a> {
    /// Ends the command list. Comes only after a draw.
    Split,
    /// See [`FrameStep::Clear`].
    Clear(RenderTarget, [u8; 3]),
    /// See [`FrameStep::SelectScene`]. A target is set again before the next draw.
    SelectScene(RenderTarget),
    /// See [`FrameStep::Downscale`].
    Downscale,
    /// See [`FrameStep::Present`]. The screen is made the target next.
    Present(RenderTarget),
    /// See [`FrameStep::Capture`]: from a screen, to an eye's capture.
    Capture(RenderTarget, RenderTarget),
    /// Draws into this target's viewport from now on.
    Target(RenderTarget),
    /// Sets [`Pass::depth_per_w`].
    DepthMap(f32),
    /// Binds shaders and their attribute layout.
    Program(Program, GeometryStage),
    /// Sets the fixed-function state.
    Material(&'static Material),
    /// Binds a texture unit. `None` must unbind it, since the texture may be drawn into next.
    Texture(usize, Option<Sampled>),
    /// Sets the vertex shader's uniforms, from this register on.
    Uniforms(usize, &'a [[f32; 4]]),
    /// Draws this draw's geometry with the state set so far.
    Draw(&'a Draw),
}

/// The GPU's state, as the commands so far have set it.
#[derive(Default)]
struct StateCache {
    target: Option<RenderTarget>,
    depth_per_w: Option<f32>,
    program: Option<(Program, GeometryStage)>,
    material: Option<&'static Material>,
    textures: [Option<Option<Sampled>>; TEXTURE_UNITS],
    drawn_since_split: bool,
    passes_through: bool,
}

impl StateCache {
    /// Ends the command list, if it has a draw.
    fn split<'a>(&mut self, execute: &mut impl FnMut(Command<'a>)) {
        if std::mem::take(&mut self.drawn_since_split) {
            execute(Command::Split);
            // Binding a texture anew is what empties the texture cache.
            self.textures = Default::default();
        }
    }
}

impl FrameStep {
    /// Fills and transfers queue beside command lists, so the list so far must go before them.
    pub fn ends_list(&self) -> bool {
        !matches!(
            self,
            Self::Pass(_) | Self::SelectScene(_) | Self::PassThrough
        )
    }
}

/// Stores `wanted`, and returns whether it differs from what was cached.
fn set_if_changed<T: PartialEq + Copy>(cached: &mut Option<T>, wanted: T) -> bool {
    cached.replace(wanted) != Some(wanted)
}

impl Frame {
    /// Calls `execute` with each command, in order.
    ///
    /// Panics if a pass or a draw refers past the end of the frame's own lists.
    pub fn commands<'a>(&'a self, mut execute: impl FnMut(Command<'a>)) {
        let mut cached = StateCache::default();
        for step in &self.steps {
            if step.ends_list() {
                cached.split(&mut execute);
            }
            match step {
                FrameStep::Clear { target, colour } => execute(Command::Clear(*target, *colour)),
                FrameStep::Pass(pass) => self.lower_pass(pass, &mut cached, &mut execute),
                FrameStep::SelectScene(eye) => {
                    execute(Command::SelectScene(*eye));
                    cached.target = None;
                    cached.textures = Default::default();
                }
                FrameStep::PassThrough => cached.passes_through = true,
                FrameStep::Split => {}
                FrameStep::Downscale => execute(Command::Downscale),
                FrameStep::Capture { from, to } => execute(Command::Capture(*from, *to)),
                FrameStep::Present(screen) => {
                    execute(Command::Present(*screen));
                    execute(Command::Target(*screen));
                    cached.target = Some(*screen);
                }
            }
        }
    }

    fn lower_pass<'a>(
        &'a self,
        pass: &Pass,
        cached: &mut StateCache,
        execute: &mut impl FnMut(Command<'a>),
    ) {
        let mut view_is_sent = false;
        for draw in &self.draws[pass.draws.clone()] {
            let stage = draw.program.geometry_stage(cached.passes_through);
            // The two kinds of geometry shader have different outputs. Ending the list lets the last
            // one finish before they are changed.
            if (cached.program).is_some_and(|(_, last)| last != stage && last != GeometryStage::Off)
            {
                cached.split(execute);
            }
            if set_if_changed(&mut cached.target, pass.target) {
                execute(Command::Target(pass.target));
            }
            if set_if_changed(&mut cached.depth_per_w, pass.depth_per_w) {
                execute(Command::DepthMap(pass.depth_per_w));
            }
            if set_if_changed(&mut cached.program, (draw.program, stage)) {
                execute(Command::Program(draw.program, stage));
                // A geometry shader borrows one of the four vertex units, uniforms and all.
                view_is_sent = false;
            }
            let view = draw
                .program
                .view_uniforms(&self.uniforms[pass.uniforms.clone()]);
            if !std::mem::replace(&mut view_is_sent, true) && !view.is_empty() {
                execute(Command::Uniforms(0, view));
            }
            if !cached
                .material
                .replace(draw.material)
                .is_some_and(|m| std::ptr::eq(m, draw.material))
            {
                execute(Command::Material(draw.material));
            }
            for (unit, &texture) in draw.textures.iter().enumerate() {
                if set_if_changed(&mut cached.textures[unit], texture) {
                    execute(Command::Texture(unit, texture));
                }
            }
            if !draw.uniforms.is_empty() {
                execute(Command::Uniforms(
                    view.len(),
                    &self.uniforms[draw.uniforms.clone()],
                ));
            }
            execute(Command::Draw(draw));
            cached.drawn_since_split = true;
        }
    }
}
