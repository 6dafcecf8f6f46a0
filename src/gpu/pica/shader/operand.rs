//! Parses a shader's operands: registers and their aliases, with offsets, swizzles and masks.

use std::collections::BTreeMap;

use super::instruction::{FIRST_TEMPORARY, FIRST_UNIFORM, SourceOperand};
use crate::gpu::frame::limits::SHADER_UNIFORMS;
use crate::gpu::pica::ShaderFault;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RegisterBank {
    Input,
    Output,
    Temporary,
    Uniform,
}

/// A register, as one place in a shader uses it.
#[derive(Clone, Copy, Debug)]
pub struct RegisterOperand {
    pub bank: RegisterBank,
    pub number: usize,
    index: Option<usize>,
    swizzle: [usize; 4],
    negated: bool,
}

/// The names that a shader has given to registers.
#[derive(Default)]
pub struct SymbolTable(BTreeMap<String, RegisterOperand>);

/// A fault that says `text` is not `expected`.
pub fn syntax_error(text: &str, expected: &str) -> ShaderFault {
    ShaderFault::Syntax(format!("`{text}` is not {expected}"))
}

/// Up to four components' letters. The last stands for those left out.
pub fn swizzle(text: &str) -> Result<[usize; 4], ShaderFault> {
    let component = |letter| {
        ["xyzw", "rgba", "stpq"]
            .iter()
            .find_map(|set| set.find(letter))
    };
    match text.chars().map(component).collect::<Option<Vec<_>>>() {
        Some(list) if (1..=4).contains(&list.len()) => {
            Ok(std::array::from_fn(|place| list[place.min(list.len() - 1)]))
        }
        _ => Err(syntax_error(text, "a swizzle")),
    }
}

/// The components that a swizzle names.
pub fn mask(swizzle: [usize; 4]) -> [bool; 4] {
    std::array::from_fn(|component| swizzle.contains(&component))
}

/// What stands in an operand's brackets: a component of the address register, an offset, or both.
fn subscript(text: &str) -> Result<(Option<usize>, usize), ShaderFault> {
    let address = |text: &str| {
        ["a0.x", "a0.y"]
            .iter()
            .position(|&name| name == text.trim())
    };
    let offset = |text: &str| text.trim().parse::<u8>().ok().map(usize::from);
    match text.split_once('+') {
        Some((left, right)) => address(left).map(Some).zip(offset(right)),
        None if address(text).is_some() => Some((address(text), 0)),
        None => offset(text).map(|offset| (None, offset)),
    }
    .ok_or_else(|| syntax_error(text, "an offset, a0.x or a0.y"))
}

impl RegisterOperand {
    /// The whole of a register.
    pub fn new(bank: RegisterBank, number: usize) -> Self {
        Self {
            bank,
            number,
            index: None,
            swizzle: [0, 1, 2, 3],
            negated: false,
        }
    }

    fn of_register(name: &str) -> Option<Self> {
        let bank = match name.chars().next()? {
            'v' => RegisterBank::Input,
            'o' => RegisterBank::Output,
            'r' => RegisterBank::Temporary,
            'c' => RegisterBank::Uniform,
            _ => return None,
        };
        Some(Self::new(bank, name[1..].parse::<u8>().ok()?.into()))
    }

    /// The components that this operand's swizzle names.
    pub fn mask(&self) -> [bool; 4] {
        mask(self.swizzle)
    }
}

impl SymbolTable {
    pub fn define(&mut self, name: &str, operand: RegisterOperand) -> Result<(), ShaderFault> {
        let is_letter = |letter: char| letter.is_ascii_alphabetic() || "_$".contains(letter);
        let well_formed = name.starts_with(is_letter)
            && name
                .chars()
                .all(|letter| is_letter(letter) || letter.is_ascii_digit());
        if !well_formed || RegisterOperand::of_register(name).is_some() || self.0.contains_key(name)
        {
            return Err(syntax_error(name, "a new name"));
        }
        if operand.index.is_some() {
            return Err(syntax_error(name, "allowed to hold an address register"));
        }
        self.0.insert(name.into(), operand);
        Ok(())
    }

    /// Parses `-name[subscript].swizzle`, of which only the name is needed.
    pub fn operand(&self, text: &str) -> Result<RegisterOperand, ShaderFault> {
        let unsigned = text.strip_prefix('-').unwrap_or(text);
        let (name, mut rest) =
            unsigned.split_at(unsigned.find(['[', '.']).unwrap_or(unsigned.len()));
        let known = self
            .0
            .get(name)
            .copied()
            .or_else(|| RegisterOperand::of_register(name));
        let mut operand =
            known.ok_or_else(|| syntax_error(name, "a register or a declared name"))?;
        operand.negated ^= unsigned.len() < text.len();
        if let Some((inside, after)) = rest.strip_prefix('[').and_then(|rest| rest.split_once(']'))
        {
            let (index, offset) = subscript(inside)?;
            operand.index = index;
            operand.number += offset;
            rest = after;
        }
        if !rest.is_empty() {
            let letters = rest
                .strip_prefix('.')
                .ok_or_else(|| syntax_error(text, "an operand"))?;
            operand.swizzle = swizzle(letters)?.map(|component| operand.swizzle[component]);
        }
        match operand.bank {
            RegisterBank::Uniform if operand.number < SHADER_UNIFORMS => Ok(operand),
            _ if operand.number >= FIRST_TEMPORARY => {
                Err(syntax_error(text, "a register that exists"))
            }
            _ if operand.index.is_some() => {
                Err(syntax_error(text, "a uniform, so it can't be indexed"))
            }
            _ => Ok(operand),
        }
    }

    /// Parses an operand that is read.
    pub fn source(&self, text: &str) -> Result<SourceOperand, ShaderFault> {
        let RegisterOperand {
            bank,
            number,
            index,
            swizzle,
            negated,
        } = self.operand(text)?;
        let register = match bank {
            RegisterBank::Input => number,
            RegisterBank::Temporary => FIRST_TEMPORARY + number,
            RegisterBank::Uniform => FIRST_UNIFORM + number,
            RegisterBank::Output => return Err(syntax_error(text, "readable")),
        };
        Ok(SourceOperand {
            register,
            index,
            swizzle,
            negated,
        })
    }

    /// Parses an operand that is written, into its register and its mask.
    pub fn destination(&self, text: &str) -> Result<(usize, [bool; 4]), ShaderFault> {
        let operand = self.operand(text)?;
        match (operand.bank, operand.negated) {
            (RegisterBank::Output, false) => Ok((operand.number, operand.mask())),
            (RegisterBank::Temporary, false) => {
                Ok((FIRST_TEMPORARY + operand.number, operand.mask()))
            }
            _ => Err(syntax_error(text, "writable")),
        }
    }
}
