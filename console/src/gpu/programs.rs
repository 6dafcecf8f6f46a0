//! The shaders in `shaders/`, assembled by picasso at build time.

use citro3d::macros::include_shader;
use citro3d_sys as c3d;
use ctru_sys::{DVLB_s, DVLE_s, shaderProgram_s};
use halocline::platform::frame::{Attribute, GeometryStage, PASS_THROUGH_INPUTS, Program, Scalar};

use crate::Outcome;

/// A program's vertex shader, and its geometry shader if it has one.
fn binaries(program: Program) -> (&'static [u8], Option<&'static [u8]>) {
    static FISH: &[u8] = include_shader!("../../../shaders/fish.v.pica");
    match program {
        Program::Flat | Program::Flat2d => (include_shader!("../../../shaders/flat.v.pica"), None),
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

/// Every shader program, ready to bind.
pub struct Programs {
    /// In the order of [`Program::ALL`]. Neither list grows once it is filled, because citro3d keeps
    /// a pointer to the program that is bound.
    plain: Vec<shaderProgram_s>,
    /// The programs that can take the pass-through geometry shader, linked with it.
    passing_through: Vec<(Program, shaderProgram_s)>,
    parsed: Vec<*mut DVLB_s>,
}

impl Programs {
    pub fn new() -> Outcome<Self> {
        let mut all = Self {
            plain: Vec::new(),
            passing_through: Vec::new(),
            parsed: Vec::new(),
        };
        for program in Program::ALL {
            let (_, geometry) = binaries(program);
            let plain = all.link(program, geometry, program.geometry_inputs())?;
            all.plain.push(plain);
            if program.has_pass_through() {
                let linked = all.link(program, Some(PASS_THROUGH), PASS_THROUGH_INPUTS)?;
                all.passing_through.push((program, linked));
            }
        }
        Ok(all)
    }

    /// Links the vertex shader of `program` with a geometry shader, if one is given.
    ///
    /// Programs share no parsed shader, so citro3d sends all their code at each change of program,
    /// as the cost model assumes.
    fn link(
        &mut self,
        program: Program,
        geometry: Option<&'static [u8]>,
        geometry_inputs: usize,
    ) -> Outcome<shaderProgram_s> {
        let (vertex, _) = binaries(program);
        let vertex = self.parse(vertex)?;
        let geometry = geometry.map(|binary| self.parse(binary)).transpose()?;
        // SAFETY: the structure is numbers and pointers, for which zero is valid.
        let mut linked = unsafe { std::mem::zeroed() };
        // SAFETY: the shaders are freed only after the program, and libctru keeps no pointer to it.
        let results = unsafe {
            [
                ctru_sys::shaderProgramInit(&mut linked),
                ctru_sys::shaderProgramSetVsh(&mut linked, vertex),
                geometry.map_or(0, |shader| {
                    ctru_sys::shaderProgramSetGsh(&mut linked, shader, geometry_inputs as u8)
                }),
            ]
        };
        if results != [0; 3] {
            return Err(format!("libctru refused the shaders of {program:?}").into());
        }
        Ok(linked)
    }

    fn parse(&mut self, binary: &'static [u8]) -> Outcome<*mut DVLE_s> {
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
        let linked = if stage == GeometryStage::PassThrough {
            let found = self.passing_through.iter_mut().find(|it| it.0 == program);
            &mut found.expect("a frame passes through only what can").1
        } else {
            &mut self.plain[program as usize]
        };
        // SAFETY: citro3d is running, and the program stays where it is until citro3d has stopped.
        unsafe {
            c3d::C3D_BindProgram(linked);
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
            let passing_through = self.passing_through.iter_mut().map(|it| &mut it.1);
            (self.plain.iter_mut().chain(passing_through))
                .for_each(|program| _ = ctru_sys::shaderProgramFree(program));
            self.parsed
                .iter()
                .for_each(|&parsed| ctru_sys::DVLB_Free(parsed));
        }
    }
}
