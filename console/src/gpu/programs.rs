//! The shaders in `shaders/`, assembled by picasso at build time.

use citro3d::macros::include_shader;
use citro3d_sys as c3d;
use ctru_sys::{DVLB_s, shaderProgram_s};
use halocline::platform::frame::{Attribute, GeometryStage, PASS_THROUGH_INPUTS, Program, Scalar};

use crate::Outcome;

/// A program's vertex shader, and its geometry shader if it has one.
fn binaries(program: Program) -> (&'static [u8], Option<&'static [u8]>) {
    static FISH: &[u8] = include_shader!("../../../shaders/fish.v.pica");
    match program {
        Program::Flat | Program::Sheet => (include_shader!("../../../shaders/flat.v.pica"), None),
        Program::Sprite => (
            include_shader!("../../../shaders/sprite.v.pica"),
            Some(include_shader!("../../../shaders/sprite.g.pica")),
        ),
        Program::Solid => (include_shader!("../../../shaders/solid.v.pica"), None),
        Program::Surface => (include_shader!("../../../shaders/surface.v.pica"), None),
        Program::Poster => (include_shader!("../../../shaders/poster.v.pica"), None),
        Program::Beam => (include_shader!("../../../shaders/beam.v.pica"), None),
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

/// Every program, in the order of [`Program::ALL`], and then each again with the pass-through
/// geometry shader, if it can take that.
pub struct Programs {
    /// Never grown once filled, because citro3d keeps a pointer to the one that is bound.
    programs: Vec<shaderProgram_s>,
    parsed: Vec<*mut DVLB_s>,
}

impl Programs {
    pub fn new() -> Outcome<Self> {
        let mut all = Self {
            programs: Vec::new(),
            parsed: Vec::new(),
        };
        let plain = Program::ALL.map(|program| (program, false));
        let passing = Program::ALL.map(|program| (program, program.has_pass_through()));
        for (program, passes_through) in plain.into_iter().chain(passing) {
            let (vertex, mut geometry) = binaries(program);
            let mut inputs = program.geometry_inputs();
            if passes_through {
                geometry = Some(PASS_THROUGH);
                inputs = PASS_THROUGH_INPUTS;
            }
            let (vertex, geometry) = (
                all.parse(vertex)?,
                geometry.map(|binary| all.parse(binary)).transpose()?,
            );
            // SAFETY: the structure is numbers and pointers, for which zero is valid, and the shaders
            // are freed only after it.
            let results = unsafe {
                let raw = all.programs.push_mut(std::mem::zeroed());
                [
                    ctru_sys::shaderProgramInit(raw),
                    ctru_sys::shaderProgramSetVsh(raw, vertex),
                    geometry.map_or(0, |shader| {
                        ctru_sys::shaderProgramSetGsh(raw, shader, inputs as u8)
                    }),
                ]
            };
            if results != [0; 3] {
                return Err(format!("libctru refused the shaders of {program:?}").into());
            }
        }
        Ok(all)
    }

    fn parse(&mut self, binary: &'static [u8]) -> Outcome<*mut ctru_sys::DVLE_s> {
        let words: &[u32] = bytemuck::cast_slice(binary);
        // SAFETY: picasso made the binary, which is aligned, lives for ever and is only read.
        let parsed = unsafe {
            ctru_sys::DVLB_ParseFile(words.as_ptr().cast_mut(), binary.len() as u32).as_mut()
        };
        let parsed = parsed.ok_or("there is no memory for a shader")?;
        self.parsed.push(parsed);
        Ok(parsed.DVLE)
    }

    /// Binds a program and the layout of its vertices.
    pub fn bind(&mut self, program: Program, stage: GeometryStage) {
        let first = usize::from(stage == GeometryStage::PassThrough) * Program::ALL.len();
        // SAFETY: citro3d is running, and the program stays where it is until citro3d has stopped.
        unsafe {
            c3d::C3D_BindProgram(&mut self.programs[first + program as usize]);
            let layout = c3d::C3D_GetAttrInfo();
            c3d::AttrInfo_Init(layout);
            for (register, &Attribute(scalar, count)) in (0..).zip(program.attributes()) {
                let format = match scalar {
                    Scalar::I8 => ctru_sys::GPU_BYTE,
                    Scalar::U8 => ctru_sys::GPU_UNSIGNED_BYTE,
                    Scalar::I16 => ctru_sys::GPU_SHORT,
                    Scalar::F32 => ctru_sys::GPU_FLOAT,
                };
                c3d::AttrInfo_AddLoader(layout, register, format, count as i32);
            }
        }
    }
}

impl Drop for Programs {
    fn drop(&mut self) {
        // SAFETY: each was made once in `new`, and citro3d, which used them, has stopped.
        unsafe {
            self.programs
                .iter_mut()
                .for_each(|program| _ = ctru_sys::shaderProgramFree(program));
            self.parsed
                .iter()
                .for_each(|&parsed| ctru_sys::DVLB_Free(parsed));
        }
    }
}
