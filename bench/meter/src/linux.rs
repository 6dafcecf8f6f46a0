//! As much of ARM Linux as a static, single-threaded program needs in order to start, to allocate
//! and to read files.

use std::collections::VecDeque;
use std::io::Read;

use object::{Object, ObjectSegment};
use unicorn_engine::unicorn_const::{Permission, uc_error};
use unicorn_engine::{RegisterARM, Unicorn};

/// The program and its heap lie below this, and its stack just under it.
const MEMORY_BYTES: u32 = 128 << 20;
const STACK_BYTES: u32 = 8 << 20;
const PAGE_BYTES: u32 = 4096;
const HELPER_PAGE: u32 = 0xffff_0000;
const NO_SUCH_FILE: i32 = -2;
const NO_SUCH_CALL: i32 = -38;
/// One file can be open, and this is its descriptor.
const FILE: u32 = 3;
const PATH_BYTES: usize = 256;

/// The kernel's helpers at fixed addresses, which a C library for ARMv5 calls.
const HELPERS: [(u32, &[u32]); 3] = [
    // A memory barrier: bx lr.
    (0xfa0, &[0xe12f_ff1e]),
    // Compare and exchange: ldr r3, [r2]; subs r3, r3, r0; streq r1, [r2]; rsbs r0, r3, #0; bx lr.
    (
        0xfc0,
        &[
            0xe592_3000,
            0xe053_3000,
            0x0582_1000,
            0xe273_0000,
            0xe12f_ff1e,
        ],
    ),
    // The thread pointer: mrc p15, 0, r0, c13, c0, 3; bx lr.
    (0xfe0, &[0xee1d_0f70, 0xe12f_ff1e]),
];

/// A system call that the caller must serve.
pub enum Request {
    Write { file: u32, bytes: Vec<u8> },
    Read { buffer: u32, capacity: u32 },
    Exit(u8),
}

/// A loaded program.
pub struct Process {
    heap_start: u32,
    heap_end: u32,
    heap_peak: u32,
    /// What is still to be read of the open file.
    file: VecDeque<u8>,
}

impl Process {
    /// Loads a program, with `words` as its arguments, and leaves the processor at its first
    /// instruction.
    pub fn load<D>(
        cpu: &mut Unicorn<D>,
        elf: &object::File,
        words: &str,
    ) -> Result<Self, uc_error> {
        cpu.mem_map(0, MEMORY_BYTES as usize, Permission::ALL)?;
        let (mut start, mut end) = (u32::MAX, 0);
        for segment in elf.segments() {
            cpu.mem_write(segment.address(), segment.data().unwrap_or_default())?;
            start = start.min(segment.address() as u32);
            end = end.max((segment.address() + segment.size()) as u32);
        }
        cpu.mem_map(HELPER_PAGE.into(), PAGE_BYTES as usize, Permission::ALL)?;
        for (offset, code) in HELPERS {
            write_words(cpu, HELPER_PAGE + offset, code)?;
        }

        let stack = MEMORY_BYTES - PAGE_BYTES;
        let mut arguments = Vec::new();
        let mut text = stack + PAGE_BYTES / 2;
        for word in ["program"].into_iter().chain(words.split_whitespace()) {
            cpu.mem_write(text.into(), word.as_bytes())?;
            arguments.push(text);
            text += word.len() as u32 + 1;
        }
        // After those and an empty environment comes the auxiliary vector: where the program headers
        // are, their size and number, the page size, and somewhere to find "random" bytes.
        let header = cpu.mem_read_as_vec(start.into(), 52)?;
        let field = |at: usize| u32::from(u16::from_le_bytes([header[at], header[at + 1]]));
        let auxiliary = [
            [3, start + field(28)],
            [4, field(42)],
            [5, field(44)],
            [6, PAGE_BYTES],
            [25, start],
        ];
        let count = [arguments.len() as u32];
        let vectors = [&count[..], &arguments, &[0, 0], auxiliary.as_flattened()];
        write_words(cpu, stack, &vectors.concat())?;
        cpu.reg_write(RegisterARM::SP, stack.into())?;
        cpu.reg_write(RegisterARM::PC, elf.entry())?;
        // Switch the floating-point unit on.
        cpu.reg_write(RegisterARM::C1_C0_2, 0xf << 20)?;
        cpu.reg_write(RegisterARM::FPEXC, 1 << 30)?;

        let heap_start = end.next_multiple_of(PAGE_BYTES);
        Ok(Self {
            heap_start,
            heap_end: heap_start,
            heap_peak: 0,
            file: VecDeque::new(),
        })
    }

    /// The most bytes that the heap has spanned, gaps and all.
    pub fn heap_peak(&self) -> u32 {
        self.heap_peak
    }

    /// Serves the system call that the processor has stopped at, or hands it on as a request.
    pub fn system_call<D>(&mut self, cpu: &mut Unicorn<D>) -> Result<Option<Request>, uc_error> {
        let read = |register| cpu.reg_read(register).map(|value| value as u32);
        let first = read(RegisterARM::R0)?;
        let buffer = read(RegisterARM::R1)?;
        let capacity = read(RegisterARM::R2)?;
        let result = match read(RegisterARM::R7)? {
            // open, openat, read
            5 => self.open(cpu, first)?,
            322 => self.open(cpu, buffer)?,
            3 if first == FILE => {
                let mut bytes = vec![0; capacity as usize];
                let length = self.file.read(&mut bytes).unwrap_or(0);
                cpu.mem_write(buffer.into(), &bytes[..length])?;
                length as i32
            }
            // read, write, exit_group
            3 => return Ok(Some(Request::Read { buffer, capacity })),
            4 => {
                let bytes = cpu.mem_read_as_vec(buffer.into(), capacity as usize)?;
                return Ok(Some(Request::Write { file: first, bytes }));
            }
            248 => return Ok(Some(Request::Exit(first as u8))),
            // brk, which malloc falls back on when mmap fails, and expects to give zeroes
            45 => {
                if (self.heap_start..MEMORY_BYTES - STACK_BYTES).contains(&first) {
                    let fresh = first.saturating_sub(self.heap_end) as usize;
                    cpu.mem_write(self.heap_end.into(), &vec![0; fresh])?;
                    self.heap_end = first;
                    self.heap_peak = self.heap_peak.max(first - self.heap_start);
                }
                self.heap_end as i32
            }
            // getrandom, which gives zeroes so that runs repeat
            384 => cpu
                .mem_write(first.into(), &vec![0; buffer as usize])
                .map(|()| buffer as i32)?,
            // close, mprotect, poll, rt_sigaction
            6 | 125 | 168 | 174 => 0,
            // set_tls
            0xf_0005 => cpu
                .reg_write(RegisterARM::C13_C0_3, first.into())
                .map(|()| 0)?,
            _ => NO_SUCH_CALL,
        };
        cpu.reg_write(RegisterARM::R0, u64::from(result as u32))?;
        Ok(None)
    }

    /// Only a relative path is opened, which keeps out devices that never end.
    fn open<D>(&mut self, cpu: &Unicorn<D>, path: u32) -> Result<i32, uc_error> {
        let bytes = cpu.mem_read_as_vec(path.into(), PATH_BYTES)?;
        let path = String::from_utf8_lossy(bytes.split(|&byte| byte == 0).next().unwrap_or(&[]));
        if path.starts_with('/') {
            return Ok(NO_SUCH_FILE);
        }
        Ok(std::fs::read(&*path).map_or(NO_SUCH_FILE, |bytes| {
            self.file = bytes.into();
            FILE as i32
        }))
    }
}

fn write_words<D>(cpu: &mut Unicorn<D>, address: u32, words: &[u32]) -> Result<(), uc_error> {
    let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    cpu.mem_write(address.into(), &bytes)
}
