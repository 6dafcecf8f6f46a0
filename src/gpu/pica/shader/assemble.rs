//! Assembles picasso's syntax into machine words, for shaders that are one straight procedure.
//!
//! It takes the directives `.fvec`, `.constf`, `.in`, `.out`, `.alias` and `.gsh point c0`, and the
//! instructions in `instruction`. Anything else is an error with its file and line.

use super::instruction::{
    Arithmetic, Emission, FIRST_TEMPORARY, FORMS, Instruction, Opcode, SourceOperand,
};
use super::operand::{self, RegisterBank, RegisterOperand, SymbolTable, syntax_error};
use crate::gpu::frame::limits;
use crate::gpu::pica::float::to_24_bits;
use crate::gpu::pica::{GpuFault, ShaderFault};

/// The outputs that can be wired to the rasteriser. Later ones only reach a geometry shader.
const WIRED_OUTPUTS: usize = 7;

/// What the rasteriser takes an output to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Semantic {
    Position,
    Colour,
    Coordinate(usize),
    /// Nothing: it is for a geometry shader.
    Dummy,
}

/// An `.out` directive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShaderOutput {
    pub semantic: Semantic,
    pub register: usize,
    pub mask: [bool; 4],
}

/// An assembled shader: what a `.shbin` holds, and where each word came from.
#[derive(Clone, Debug, Default)]
pub struct ShaderBinary {
    pub file: &'static str,
    pub is_geometry: bool,
    pub words: Vec<u32>,
    pub lines: Vec<usize>,
    pub descriptors: Vec<u32>,
    /// One more than the last register that `.fvec` took.
    pub uniforms: usize,
    /// Registers and their values, from the last register down.
    pub constants: Vec<(usize, [f32; 4])>,
    /// A bit for each register that `.in` took.
    pub inputs: u16,
    pub outputs: Vec<ShaderOutput>,
}

/// Whether the assembler is before, inside or after `.proc main`.
#[derive(Default, PartialEq)]
enum Section {
    #[default]
    Before,
    Inside,
    After,
}

#[derive(Default)]
struct Assembler {
    binary: ShaderBinary,
    names: SymbolTable,
    section: Section,
    /// The instruction behind each word that still needs its descriptor's number.
    pending: Vec<(usize, Arithmetic)>,
}

/// Assembles `text`, which `file` names in faults.
pub fn assemble(file: &'static str, text: &str) -> Result<ShaderBinary, GpuFault> {
    let mut assembler = Assembler::default();
    assembler.binary.file = file;
    for (line, statement) in (1..).zip(text.lines()) {
        assembler
            .statement(line, statement)
            .map_err(|cause| GpuFault::Shader { file, line, cause })?;
    }
    if assembler.section != Section::After {
        let cause = ShaderFault::Syntax("there is no `.proc main` closed by `.end`".into());
        return Err(GpuFault::Shader {
            file,
            line: text.lines().count(),
            cause,
        });
    }
    assembler.place_descriptors()
}

impl Assembler {
    fn statement(&mut self, line: usize, text: &str) -> Result<(), ShaderFault> {
        let text = text.split(';').next().unwrap_or_default().trim();
        let (head, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        if head.starts_with('.') {
            self.directive(head, rest.trim())
        } else if head.is_empty() {
            Ok(())
        } else if self.section == Section::Inside {
            let instruction = self.instruction(head, rest.trim())?;
            self.push(line, text, instruction)
        } else {
            Err(syntax_error(text, "inside `.proc main`"))
        }
    }

    fn directive(&mut self, name: &str, rest: &str) -> Result<(), ShaderFault> {
        let words: Vec<&str> = rest.split_whitespace().collect();
        match (name, &words[..]) {
            (".proc", ["main"]) if self.section == Section::Before => {
                self.section = Section::Inside
            }
            (".end", []) if self.section == Section::Inside => self.section = Section::After,
            (".gsh", ["point", "c0"]) => self.binary.is_geometry = true,
            (".alias", [name, register]) => {
                self.names.define(name, self.names.operand(register)?)?
            }
            (".fvec", _) => rest
                .split(',')
                .try_for_each(|item| self.uniform(item.trim()))?,
            (".constf", _) => self.constant(rest)?,
            (".in", [name, register @ ..]) if register.len() < 2 => {
                self.input(name, register.first().copied())?;
            }
            (".out", [name, semantic, register @ ..]) if register.len() < 2 => {
                self.output(name, semantic, register.first().copied())?;
            }
            _ => {
                return Err(syntax_error(
                    format!("{name} {rest}").trim(),
                    "a directive that the model covers",
                ));
            }
        }
        if self.binary.uniforms + self.binary.constants.len() > limits::SHADER_UNIFORMS {
            return Err(ShaderFault::TooManyUniforms);
        }
        Ok(())
    }

    fn uniform(&mut self, text: &str) -> Result<(), ShaderFault> {
        let (name, size) = text
            .strip_suffix(']')
            .and_then(|text| text.split_once('['))
            .unwrap_or((text, "1"));
        let size = size
            .parse::<u16>()
            .ok()
            .filter(|&size| size > 0)
            .ok_or_else(|| syntax_error(size, "a size"))?;
        self.names.define(
            name,
            RegisterOperand::new(RegisterBank::Uniform, self.binary.uniforms),
        )?;
        self.binary.uniforms += usize::from(size);
        Ok(())
    }

    fn constant(&mut self, text: &str) -> Result<(), ShaderFault> {
        let parse = || {
            let (name, list) = text.strip_suffix(')')?.split_once('(')?;
            // picasso reads a double and narrows it, which can round otherwise than reading a
            // float.
            let number = |text: &str| {
                text.trim()
                    .parse::<f64>()
                    .ok()
                    .map(|n| to_24_bits(n as f32))
            };
            let numbers: Vec<f32> = list.split(',').map(number).collect::<Option<_>>()?;
            let value = <[f32; 4]>::try_from(numbers).ok()?;
            value
                .iter()
                .all(|n| n.is_finite())
                .then_some((name.trim(), value))
        };
        let (name, value) =
            parse().ok_or_else(|| syntax_error(text, "a name and four finite numbers"))?;
        let register = (limits::SHADER_UNIFORMS - 1)
            .checked_sub(self.binary.constants.len())
            .ok_or(ShaderFault::TooManyUniforms)?;
        self.binary.constants.push((register, value));
        self.names
            .define(name, RegisterOperand::new(RegisterBank::Uniform, register))
    }

    fn register_of(&self, bank: RegisterBank, text: &str) -> Result<RegisterOperand, ShaderFault> {
        let operand = self.names.operand(text)?;
        (operand.bank == bank)
            .then_some(operand)
            .ok_or_else(|| syntax_error(text, "the right kind of register"))
    }

    fn input(&mut self, name: &str, register: Option<&str>) -> Result<(), ShaderFault> {
        if self.binary.inputs.count_ones() as usize == limits::ATTRIBUTES {
            return Err(ShaderFault::TooManyAttributes);
        }
        let number = match register {
            Some(text) => self.register_of(RegisterBank::Input, text)?.number,
            None => self.binary.inputs.trailing_ones() as usize,
        };
        if self.binary.inputs & 1 << number != 0 {
            return Err(syntax_error(name, "on an input register of its own"));
        }
        self.binary.inputs |= 1 << number;
        self.names
            .define(name, RegisterOperand::new(RegisterBank::Input, number))
    }

    fn output(
        &mut self,
        name: &str,
        kind: &str,
        register: Option<&str>,
    ) -> Result<(), ShaderFault> {
        let (kind, letters) = kind.split_once('.').unwrap_or((kind, "xyzw"));
        let semantic = match kind {
            "position" | "pos" => Semantic::Position,
            "color" | "clr" => Semantic::Colour,
            "texcoord0" | "tcoord0" => Semantic::Coordinate(0),
            "texcoord1" | "tcoord1" => Semantic::Coordinate(1),
            "texcoord2" | "tcoord2" => Semantic::Coordinate(2),
            "dummy" if !self.binary.is_geometry => Semantic::Dummy,
            _ => return Err(syntax_error(kind, "an output that the model covers")),
        };
        let outputs = &self.binary.outputs;
        let (register, mask) = match register {
            Some(text) => self
                .register_of(RegisterBank::Output, text)
                .map(|it| (it.number, it.mask()))?,
            None => {
                let free = (0..).find(|&number| outputs.iter().all(|it| it.register != number));
                (
                    free.unwrap_or_default(),
                    operand::mask(operand::swizzle(letters)?),
                )
            }
        };
        let collides = |other: &ShaderOutput| {
            (other.register == register && (0..4).any(|at| other.mask[at] && mask[at]))
                || (other.semantic == semantic && semantic != Semantic::Dummy)
        };
        let end = if semantic == Semantic::Dummy {
            FIRST_TEMPORARY
        } else {
            WIRED_OUTPUTS
        };
        if register >= end || outputs.iter().any(collides) {
            return Err(syntax_error(name, "on a free output"));
        }
        self.binary.outputs.push(ShaderOutput {
            semantic,
            register,
            mask,
        });
        match name {
            "-" => Ok(()),
            _ => self
                .names
                .define(name, RegisterOperand::new(RegisterBank::Output, register)),
        }
    }

    fn instruction(&self, name: &str, rest: &str) -> Result<Instruction, ShaderFault> {
        let arguments: Vec<&str> = rest.split(',').map(str::trim).collect();
        match (name, rest) {
            ("nop", "") => return Ok(Instruction::Nop),
            ("end", "") => return Ok(Instruction::End),
            ("break", "") => return Ok(Instruction::Break),
            ("emit" | "setemit", _) if !self.binary.is_geometry => {
                return Err(syntax_error(name, "allowed before `.gsh`"));
            }
            ("emit", "") => return Ok(Instruction::Emit),
            ("setemit", _) => return emission(rest).map(Instruction::SetEmit),
            _ => {}
        }
        let form = FORMS.iter().find(|form| form.name == name);
        let form =
            form.ok_or_else(|| syntax_error(name, "an instruction that the model covers"))?;
        if arguments.len() != form.sources + 1 {
            return Err(syntax_error(
                rest,
                &format!("the {} operands of {name}", form.sources + 1),
            ));
        }
        let (destination, mask) = match (form.opcode, arguments[0]) {
            (Opcode::Mova, text @ ("a0.x" | "a0.y" | "a0.xy")) => {
                (0, operand::mask(operand::swizzle(&text[3..])?))
            }
            (Opcode::Mova, text) => return Err(syntax_error(text, "a0.x, a0.y or a0.xy")),
            (_, text) => self.names.destination(text)?,
        };
        let mut sources = [SourceOperand::default(); 3];
        for (source, text) in sources.iter_mut().zip(&arguments[1..]) {
            *source = self.names.source(text)?;
        }
        Ok(Instruction::Arithmetic(Arithmetic {
            opcode: form.opcode,
            destination,
            mask,
            sources,
        }))
    }

    fn push(
        &mut self,
        line: usize,
        text: &str,
        instruction: Instruction,
    ) -> Result<(), ShaderFault> {
        if self.binary.words.len() == limits::SHADER_INSTRUCTIONS {
            return Err(ShaderFault::TooManyInstructions);
        }
        let word = instruction.encode();
        let word = word.ok_or_else(|| {
            syntax_error(text, "encodable: it has a uniform where none can stand")
        })?;
        if let Instruction::Arithmetic(arithmetic) = instruction {
            self.pending.push((self.binary.words.len(), arithmetic));
        }
        self.binary.words.push(word);
        self.binary.lines.push(line);
        Ok(())
    }

    /// Shares a descriptor between instructions that agree on the bits that matter to them.
    fn place_descriptors(mut self) -> Result<ShaderBinary, GpuFault> {
        // `mad` reaches only the start of the table, so it chooses first.
        self.pending
            .sort_by_key(|(_, arithmetic)| arithmetic.opcode != Opcode::Mad);
        let mut table: Vec<(u32, u32)> = Vec::new();
        for (at, arithmetic) in self.pending {
            let (bits, matter) = arithmetic.descriptor();
            let shared = table
                .iter()
                .position(|&(held, fixed)| (held ^ bits) & fixed & matter == 0);
            let number = shared.unwrap_or_else(|| {
                table.push((0, 0));
                table.len() - 1
            });
            let (limit, cause) = match arithmetic.opcode {
                Opcode::Mad => (limits::MAD_DESCRIPTORS, ShaderFault::TooManyMadDescriptors),
                _ => (limits::SHADER_DESCRIPTORS, ShaderFault::TooManyDescriptors),
            };
            if number >= limit {
                return Err(self.binary.fault(at, cause));
            }
            table[number] = (table[number].0 | bits, table[number].1 | matter);
            self.binary.words[at] |= number as u32;
        }
        self.binary.descriptors = table.into_iter().map(|(bits, _)| bits).collect();
        Ok(self.binary)
    }
}

fn emission(text: &str) -> Result<Emission, ShaderFault> {
    let (slot, flags) = text.split_once(',').unwrap_or((text, ""));
    let slot = slot
        .trim()
        .parse()
        .ok()
        .filter(|&slot| slot < 3)
        .ok_or_else(|| syntax_error(slot, "0, 1 or 2"))?;
    let mut emission = Emission {
        slot,
        ..Emission::default()
    };
    for flag in flags.split_whitespace() {
        match flag {
            "prim" | "primitive" => emission.triangle = true,
            "inv" | "invert" => emission.inverted = true,
            _ => return Err(syntax_error(flag, "`prim` or `inv`")),
        }
    }
    Ok(emission)
}

impl ShaderBinary {
    /// A fault on the line of word `at`, or on the first line if there is no such word.
    pub fn fault(&self, at: usize, cause: ShaderFault) -> GpuFault {
        let line = self.lines.get(at).copied().unwrap_or(1);
        GpuFault::Shader {
            file: self.file,
            line,
            cause,
        }
    }

    /// The output registers in use, in the order in which a geometry shader receives them.
    pub fn output_registers(&self) -> impl Iterator<Item = usize> {
        (0..FIRST_TEMPORARY).filter(|&number| self.outputs.iter().any(|it| it.register == number))
    }
}
