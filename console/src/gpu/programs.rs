//! The shaders in `shaders/`, which picasso assembles at build time, as the commands that load them.

use citro3d_macros::include_shader;
use ctru_sys::DVLB_s;
use halocline::platform::frame::encoder::{MemoryMap, program_subroutine};
use halocline::platform::frame::{GeometryStage, PASS_THROUGH_INPUTS, Program};

use super::memory::region;
use crate::Outcome;
use crate::linear_heap::{Linear, linear};

/// More than libctru writes for two shaders that fill their code, descriptors and uniforms.
const MAX_SETUP_WORDS: usize = 4096;

/// A program's vertex shader, and its geometry shader if it has one.
fn binaries(program: Program) -> (&'static [u8], Option<&'static [u8]>) {
    static FISH: &[u8] = include_shader!("../../../shaders/fish.v.pica");
    static SPRITE: &[u8] = include_shader!("../../../shaders/sprite.g.pica");
    match program {
        Program::Flat | Program::Flat2d => (include_shader!("../../../shaders/flat.v.pica"), None),
        Program::Sprite => (
            include_shader!("../../../shaders/sprite.v.pica"),
            Some(SPRITE),
        ),
        Program::Speck => (
            include_shader!("../../../shaders/speck.v.pica"),
            Some(SPRITE),
        ),
        Program::Shaft => (
            include_shader!("../../../shaders/shaft.v.pica"),
            Some(include_shader!("../../../shaders/shaft.g.pica")),
        ),
        Program::Solid => (include_shader!("../../../shaders/solid.v.pica"), None),
        Program::Boat => (include_shader!("../../../shaders/boat.v.pica"), None),
        Program::Scenery => (include_shader!("../../../shaders/scenery.v.pica"), None),
        Program::Halocline => (include_shader!("../../../shaders/halocline.v.pica"), None),
        Program::Growth => (include_shader!("../../../shaders/growth.v.pica"), None),
        Program::Backdrop => (include_shader!("../../../shaders/backdrop.v.pica"), None),
        Program::Surface => (include_shader!("../../../shaders/surface.v.pica"), None),
        Program::Poster => (include_shader!("../../../shaders/poster.v.pica"), None),
        Program::PosterFewLamps => (
            include_shader!("../../../shaders/poster_few_lamps.v.pica"),
            None,
        ),
        Program::Beam => (include_shader!("../../../shaders/beam.v.pica"), None),
        Program::Probe => (include_shader!("../../../shaders/probe.v.pica"), None),
        Program::NearFish => (
            FISH,
            Some(include_shader!("../../../shaders/fish_near.g.pica")),
        ),
        Program::FarFish => (
            FISH,
            Some(include_shader!("../../../shaders/fish_far.g.pica")),
        ),
    }
}

static PASS_THROUGH: &[u8] = include_shader!("../../../shaders/pass_through.g.pica");

/// Makes the subroutine that binds each program, and tells the map where it is.
pub fn load(map: &mut MemoryMap) -> Outcome<Vec<Linear<u32>>> {
    let mut subroutines = Vec::new();
    for program in Program::ALL {
        let (vertex, geometry) = binaries(program);
        let own = geometry.map(|binary| (binary, program.geometry_inputs()));
        let passing = (program.has_pass_through()).then_some((
            GeometryStage::PassThrough,
            Some((PASS_THROUGH, PASS_THROUGH_INPUTS)),
        ));
        for (stage, geometry) in passing
            .into_iter()
            .chain([(program.geometry_stage(false), own)])
        {
            let setup = setup_commands(vertex, geometry)
                .ok_or_else(|| format!("libctru refused the shaders of {program:?}"))?;
            let subroutine = linear(&program_subroutine(program, &setup))?;
            map.set_program(program, stage, region(&subroutine));
            subroutines.push(subroutine);
        }
    }
    Ok(subroutines)
}

/// A shader binary that libctru has parsed.
struct Parsed(*mut DVLB_s);

impl Parsed {
    fn new(binary: &'static [u8]) -> Option<Self> {
        let words: &[u32] = bytemuck::cast_slice(binary);
        // SAFETY: picasso made the binary, which is aligned, lives for ever and is only read.
        let parsed =
            unsafe { ctru_sys::DVLB_ParseFile(words.as_ptr().cast_mut(), binary.len() as u32) };
        (!parsed.is_null()).then(|| Self(parsed))
    }
}

impl Drop for Parsed {
    fn drop(&mut self) {
        // SAFETY: libctru made it, and the program that used it has been freed.
        unsafe { ctru_sys::DVLB_Free(self.0) }
    }
}

/// Records the commands with which libctru loads a vertex shader, and perhaps a geometry shader that
/// takes so many registers.
fn setup_commands(
    vertex: &'static [u8],
    geometry: Option<(&'static [u8], usize)>,
) -> Option<Vec<u32>> {
    let vertex = Parsed::new(vertex)?;
    let geometry = match geometry {
        Some((binary, inputs)) => Some((Parsed::new(binary)?, inputs as u8)),
        None => None,
    };
    let mut words = vec![0; MAX_SETUP_WORDS];
    let mut linked = ctru_sys::shaderProgram_s::default();
    // SAFETY: the shaders outlive the program. Only this function uses libctru's command buffer,
    // and it takes `words` back before they move.
    let (is_linked, len) = unsafe {
        ctru_sys::GPUCMD_SetBuffer(words.as_mut_ptr(), MAX_SETUP_WORDS as u32, 0);
        let is_linked = ctru_sys::shaderProgramInit(&mut linked) == 0
            && ctru_sys::shaderProgramSetVsh(&mut linked, (*vertex.0).DVLE) == 0
            && geometry.as_ref().is_none_or(|(shader, inputs)| {
                ctru_sys::shaderProgramSetGsh(&mut linked, (*shader.0).DVLE, *inputs) == 0
            })
            && ctru_sys::shaderProgramUse(&mut linked) == 0;
        let len = ctru_sys::gpuCmdBufOffset;
        ctru_sys::GPUCMD_SetBuffer(std::ptr::null_mut(), 0, 0);
        _ = ctru_sys::shaderProgramFree(&mut linked);
        (is_linked, len)
    };
    words.truncate(len as usize);
    is_linked.then_some(words)
}
