//! Runs a static ARM Linux program, and counts the work in the spans that it marks.
//!
//! The program talks to the meter in lines on its standard output. Other lines are passed on.
//!
//! | Line | Effect |
//! |---|---|
//! | `@start` | Empties both caches and starts counting |
//! | `@stop` | Stops, and puts `INSTRUCTIONS DATA_MISSES CODE_MISSES` on its standard input |
//! | `@profile N` | With `--profile`, prints each function's cost since the last such line, over N |

mod cache;
mod linux;
mod tally;

use std::error::Error;
use std::io::Write;
use std::process::ExitCode;

use object::{Object, ObjectSymbol, SymbolKind};
use unicorn_engine::unicorn_const::{Arch, HookType, Mode, Permission, uc_error};
use unicorn_engine::{RegisterARM, Unicorn};

use crate::linux::{Process, Request};
use crate::tally::Tally;

type Cpu = Unicorn<'static, Tally>;

/// Unicorn's number for the exception that `svc` raises.
const SYSTEM_CALL: u32 = 2;

struct Meter {
    cpu: Cpu,
    watching: bool,
    process: Process,
    /// Addresses and names, in order. Empty unless a profile is wanted.
    functions: Vec<(u32, String)>,
    output: Vec<u8>,
    input: Vec<u8>,
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (program, profile) = match &arguments[..] {
        [program] => (program, false),
        [flag, program] if flag == "--profile" => (program, true),
        _ => return Err("usage: meter [--profile] PROGRAM".into()),
    };
    let bytes = std::fs::read(program).map_err(|error| format!("{program}: {error}"))?;
    let elf = object::File::parse(&*bytes)?;
    let mut functions: Vec<_> = (elf.symbols())
        .filter(|symbol| profile && symbol.kind() == SymbolKind::Text)
        .map(|symbol| {
            let name = rustc_demangle::demangle(symbol.name().unwrap_or("?"));
            (symbol.address() as u32, format!("{name:#}"))
        })
        .collect();
    functions.sort();
    let status = Meter::new(&elf, functions).and_then(Meter::run);
    let status = status.map_err(|error| format!("the emulator stopped: {error:?}"))?;
    Ok(status.into())
}

/// A processor that stops at each system call.
fn processor() -> Result<Cpu, uc_error> {
    let mut cpu = Unicorn::new_with_data(Arch::ARM, Mode::ARM, Tally::default())?;
    cpu.add_intr_hook(|cpu, exception| {
        assert_eq!(exception, SYSTEM_CALL, "the program crashed");
        cpu.emu_stop().expect("a running processor can stop");
    })?;
    Ok(cpu)
}

impl Meter {
    fn new(elf: &object::File, functions: Vec<(u32, String)>) -> Result<Self, uc_error> {
        let mut cpu = processor()?;
        Ok(Self {
            process: Process::load(&mut cpu, elf)?,
            cpu,
            watching: false,
            functions,
            output: Vec::new(),
            input: Vec::new(),
        })
    }

    fn run(mut self) -> Result<u8, uc_error> {
        loop {
            let resume = self.cpu.pc_read()?;
            self.cpu.emu_start(resume, 0, 0, 0)?;
            let served = match self.process.system_call(&mut self.cpu)? {
                None => continue,
                Some(Request::Exit(status)) => return Ok(status),
                Some(Request::Read { buffer, capacity }) => {
                    let length = self.input.len().min(capacity as usize);
                    self.cpu.mem_write(buffer.into(), &self.input[..length])?;
                    self.input.drain(..length).len()
                }
                Some(Request::Write { file: 1, bytes }) => {
                    for &byte in &bytes {
                        match byte {
                            b'\n' => self.end_line()?,
                            _ => self.output.push(byte),
                        }
                    }
                    bytes.len()
                }
                Some(Request::Write { bytes, .. }) => std::io::stderr().write(&bytes).unwrap_or(0),
            };
            self.cpu.reg_write(RegisterARM::R0, served as u64)?;
        }
    }

    fn end_line(&mut self) -> Result<(), uc_error> {
        let bytes = std::mem::take(&mut self.output);
        let line = String::from_utf8_lossy(&bytes);
        if line == "@start" {
            self.watch()?;
            self.cpu.get_data_mut().start();
        } else if line == "@stop" {
            let counts = self.cpu.get_data_mut().stop().unwrap_or_default();
            let (data, code) = (counts.data_misses, counts.code_misses);
            let reply = format!("{} {data} {code}\n", counts.instructions);
            self.input.extend(reply.bytes());
        } else if let Some(Ok(divisor)) = line.strip_prefix("@profile ").map(str::parse::<f64>) {
            for (name, counts) in self.cpu.get_data_mut().take_profile(&self.functions) {
                let instructions = counts.instructions as f64 / divisor;
                let misses = counts.data_misses as f64 / divisor;
                if instructions >= 0.1 {
                    println!("    {instructions:9.1} {misses:6.2}  {name}");
                }
            }
        } else {
            println!("{line}");
        }
        Ok(())
    }

    /// Moves the program to a processor that reports each block and access. That one is slower, so
    /// it is not used until the first span; and hooks miss code that was translated before them.
    fn watch(&mut self) -> Result<(), uc_error> {
        if std::mem::replace(&mut self.watching, true) {
            return Ok(());
        }
        let mut cpu = processor()?;
        for region in self.cpu.mem_regions()? {
            let size = (region.end + 1 - region.begin) as usize;
            cpu.mem_map(region.begin, size, Permission::ALL)?;
            cpu.mem_write(region.begin, &self.cpu.mem_read_as_vec(region.begin, size)?)?;
        }
        cpu.context_restore(&self.cpu.context_init()?)?;
        cpu.get_data_mut().profile_below(self.process.image_end());
        cpu.add_block_hook(|cpu, address, bytes| cpu.get_data_mut().run(address as u32, bytes))?;
        let accesses = HookType::MEM_READ | HookType::MEM_WRITE;
        cpu.add_mem_hook(accesses, 0, u64::MAX, |cpu, _, address, bytes, _| {
            cpu.get_data_mut().access(address as u32, bytes as u32);
            true
        })?;
        self.cpu = cpu;
        Ok(())
    }
}
