//! The shaders in `shaders/`, assembled, verified and linked into programs.

mod assemble;
mod instruction;
mod operand;
mod pass_through;
#[cfg(test)]
mod picasso;
#[cfg(test)]
mod tests;
mod unit;
mod verify;

pub use assemble::Semantic;
pub use unit::{LANES, Register, ShaderUnit, Uniforms};

use super::{GpuFault, ShaderFault};
use crate::gpu::frame::{Attribute, Program, limits};
use assemble::{ShaderBinary, assemble};
use instruction::Instruction;

/// A shader's file name and text.
type ShaderFile = (&'static str, &'static str);

macro_rules! embed {
    ($name:literal) => {
        (
            concat!("shaders/", $name),
            include_str!(concat!("../../../../shaders/", $name)),
        )
    };
}

const PASS_THROUGH: ShaderFile = embed!("pass_through.g.pica");

/// The vertex shader of `program`, and its geometry shader.
fn files(program: Program) -> (ShaderFile, Option<ShaderFile>) {
    match program {
        Program::Flat | Program::Flat2d => (embed!("flat.v.pica"), None),
        Program::Sprite => (embed!("sprite.v.pica"), Some(embed!("sprite.g.pica"))),
        Program::Speck => (embed!("speck.v.pica"), Some(embed!("sprite.g.pica"))),
        Program::Shaft => (embed!("shaft.v.pica"), Some(embed!("shaft.g.pica"))),
        Program::Solid => (embed!("solid.v.pica"), None),
        Program::Boat => (embed!("boat.v.pica"), None),
        Program::Scenery => (embed!("scenery.v.pica"), None),
        Program::Halocline => (embed!("halocline.v.pica"), None),
        Program::Growth => (embed!("growth.v.pica"), None),
        Program::Backdrop => (embed!("backdrop.v.pica"), None),
        Program::Surface => (embed!("surface.v.pica"), None),
        Program::Poster => (embed!("poster.v.pica"), None),
        Program::PosterFewLamps => (embed!("poster_few_lamps.v.pica"), None),
        Program::Beam => (embed!("beam.v.pica"), None),
        Program::Probe => (embed!("probe.v.pica"), None),
        Program::NearFish => (embed!("fish.v.pica"), Some(embed!("fish_near.g.pica"))),
        Program::FarFish => (embed!("fish.v.pica"), Some(embed!("fish_far.g.pica"))),
    }
}

/// A shader that is safe to run.
pub struct Shader {
    pub binary: ShaderBinary,
    pub code: Vec<Instruction>,
}

impl Shader {
    fn new((name, text): ShaderFile, inputs: usize) -> Result<Self, GpuFault> {
        let binary = assemble(name, text)?;
        Ok(Self {
            code: verify::verify(&binary, inputs)?,
            binary,
        })
    }

    /// The instructions of one run, with its `end`.
    pub fn instructions(&self) -> usize {
        self.code.len() + 1
    }

    /// Writes the shader's constants, as binding it does.
    pub fn load_constants(&self, uniforms: &mut Uniforms) {
        for &(register, value) in &self.binary.constants {
            uniforms[register] = value;
        }
    }

    /// The output register and component behind each component of `semantic`, in order.
    pub fn wires(&self, semantic: Semantic) -> impl Iterator<Item = (usize, usize)> {
        let outputs = self
            .binary
            .outputs
            .iter()
            .filter(move |it| it.semantic == semantic);
        outputs.flat_map(|it| (0..4).filter(|&at| it.mask[at]).map(|at| (it.register, at)))
    }

    fn require_equal(
        &self,
        about: &'static str,
        shader: usize,
        program: usize,
    ) -> Result<(), GpuFault> {
        if shader == program {
            return Ok(());
        }
        Err(self.binary.fault(
            0,
            ShaderFault::Disagrees {
                about,
                shader,
                program,
            },
        ))
    }
}

/// The shaders of a [`Program`], and the layout of its vertices.
pub struct LinkedProgram {
    pub vertex: Shader,
    pub geometry: Option<Shader>,
    /// The geometry shader that it takes once the stage can't be turned off, if it can take one.
    pub pass_through: Option<Shader>,
    /// Each attribute, after its offset in a vertex.
    pub attributes: Vec<(usize, Attribute)>,
    pub stride: usize,
    pub alignment: usize,
}

impl LinkedProgram {
    /// Assembles and links the embedded shaders of `program`.
    pub fn new(program: Program) -> Result<Self, GpuFault> {
        let (vertex, geometry) = files(program);
        let mut linked = Self::from_files(program, vertex, geometry)?;
        if program.has_pass_through() {
            linked.pass_through = Some(pass_through::verify(PASS_THROUGH, &linked.vertex)?);
        }
        Ok(linked)
    }

    /// Assembles and links shaders that take the vertices of `program`.
    pub fn from_files(
        program: Program,
        vertex: ShaderFile,
        geometry: Option<ShaderFile>,
    ) -> Result<Self, GpuFault> {
        let vertex = Shader::new(vertex, program.attributes().len())?;
        let geometry = geometry
            .map(|file| Shader::new(file, program.geometry_inputs()))
            .transpose()?;
        // The loader aligns each attribute to its component, and a whole vertex to the widest.
        let mut attributes = Vec::new();
        let mut end = 0_usize;
        let mut alignment = 1;
        for &attribute @ Attribute(scalar, count) in program.attributes() {
            let offset = end.next_multiple_of(scalar.bytes());
            attributes.push((offset, attribute));
            end = offset + scalar.bytes() * count;
            alignment = alignment.max(scalar.bytes());
        }
        let stride = end.next_multiple_of(alignment);
        let linked = Self {
            vertex,
            geometry,
            pass_through: None,
            attributes,
            stride,
            alignment,
        };
        linked.validate_against(program)?;
        Ok(linked)
    }

    fn validate_against(&self, program: Program) -> Result<(), GpuFault> {
        let vertex = &self.vertex;
        if self.attributes.len() > limits::ATTRIBUTES {
            return Err(vertex.binary.fault(0, ShaderFault::TooManyAttributes));
        }
        vertex.require_equal("`.gsh` directives", vertex.binary.is_geometry.into(), 0)?;
        vertex.require_equal(
            "inputs",
            vertex.binary.inputs.count_ones() as usize,
            self.attributes.len(),
        )?;
        if let Some(geometry) = &self.geometry {
            let mut triangles = 0;
            let mut armed = false;
            for instruction in &geometry.code {
                match instruction {
                    Instruction::SetEmit(emission) => armed = emission.triangle,
                    Instruction::Emit => triangles += usize::from(armed),
                    _ => {}
                }
            }
            vertex.require_equal(
                "outputs",
                vertex.binary.output_registers().count(),
                program.geometry_inputs(),
            )?;
            geometry.require_equal("triangles", triangles, program.triangles_per_point())?;
            geometry.require_equal("uniforms", geometry.binary.uniforms, 0)?;
        }
        let last = self.last_shader();
        last.require_equal(
            "components of position",
            last.wires(Semantic::Position).count(),
            4,
        )
    }

    /// The shader whose outputs reach the rasteriser.
    pub fn last_shader(&self) -> &Shader {
        self.geometry.as_ref().unwrap_or(&self.vertex)
    }
}
