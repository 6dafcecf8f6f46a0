//! Sets uniforms and draws, through citro3d or by a short cut.
//!
//! Before each draw citro3d searches 192 uniforms for changes, and then makes a call for each
//! register. Two draws in three change nothing but their uniforms and their triangles, so the few
//! registers for those are written here, straight into its command buffer.

use citro3d_sys as c3d;
use ctru_sys as gpu;
use halocline::platform::frame::limits::SHADER_UNIFORMS;
use halocline::platform::frame::{GeometryStage, Program};

/// A command holds 256 values at most.
const VECTORS_PER_COMMAND: usize = 64;
/// The top bit asks for 32-bit floats of a uniform, 16 bits of an index, and of a command's header,
/// that each value goes to the next register.
const TOP_BIT: u32 = 1 << 31;
/// The mask of a command that writes all four of a register's bytes.
const WHOLE: u32 = 0b1111;

/// The state for issuing draws.
pub struct DrawWriter {
    /// Whether citro3d has no state waiting to be sent, so that the short cut is safe.
    is_in_sync: bool,
    /// The bound program's. Indices that go to a geometry shader are not drawn as triangles.
    pub stage: GeometryStage,
    buffers: c3d::C3D_BufInfo,
}

/// A command is its first value, this, its other values, and a word of padding if they are odd.
fn header(register: impl Into<u32>, byte_mask: u32, values: usize) -> u32 {
    register.into() | byte_mask << 16 | (values as u32 - 1) << 20
}

/// Appends `words` words to the open frame's commands, for `fill` to write.
fn append(words: usize, fill: impl FnOnce(&mut [u32])) {
    // SAFETY: only the game's thread uses libctru's buffer, whose size is 0 outside a frame. The
    // words are within it, and the GPU is not yet reading them.
    let buffer = unsafe {
        let (start, end) = (gpu::gpuCmdBufOffset, gpu::gpuCmdBufOffset + words as u32);
        assert!(end <= gpu::gpuCmdBufSize, "the command buffer is full");
        gpu::gpuCmdBufOffset = end;
        std::slice::from_raw_parts_mut(gpu::gpuCmdBuf.add(start as usize), words)
    };
    fill(buffer);
}

impl DrawWriter {
    pub fn new() -> Self {
        // SAFETY: the structure is plain numbers, for which zero is valid, and the call fills it in.
        let buffers = unsafe {
            let mut buffers = std::mem::zeroed();
            c3d::BufInfo_Init(&mut buffers);
            buffers
        };
        Self {
            is_in_sync: false,
            stage: GeometryStage::Off,
            buffers,
        }
    }

    /// Notes that citro3d holds new state, which only one of its own draw calls will send.
    pub fn mark_out_of_sync(&mut self) {
        self.is_in_sync = false;
    }

    /// Sets the vertex shader's uniforms, from a register on.
    pub fn set_uniforms(&mut self, first: usize, vectors: &[[f32; 4]]) {
        assert!(first + vectors.len() <= SHADER_UNIFORMS);
        self.is_in_sync &= (1..=VECTORS_PER_COMMAND).contains(&vectors.len());
        if self.is_in_sync {
            return write_uniforms(first, vectors);
        }
        // SAFETY: the registers exist, as was just checked, and citro3d lends them until the next draw.
        let registers = unsafe {
            let start =
                c3d::C3D_FVUnifWritePtr(gpu::GPU_VERTEX_SHADER, first as i32, vectors.len() as i32);
            std::slice::from_raw_parts_mut(start, vectors.len())
        };
        for (register, &[x, y, z, w]) in registers.iter_mut().zip(vectors) {
            register.c = [w, z, y, x];
        }
    }

    /// Draws triangles of 16-bit indices, or with none, hands each vertex to the geometry shader.
    ///
    /// # Safety
    /// Both slices must be in the linear heap, and unchanged until the GPU has finished the frame.
    pub unsafe fn draw(
        &mut self,
        program: Program,
        (vertices, stride): (&[u8], usize),
        indices: Option<&[u8]>,
    ) {
        let attributes = program.attributes().len() as i32;
        let order = 0xba98_7654_3210 & ((1 << (4 * attributes)) - 1);
        self.buffers.bufCount = 0;
        // SAFETY: a frame is open, and the caller vouches for the slices.
        unsafe {
            let start = vertices.as_ptr().cast();
            c3d::BufInfo_Add(&mut self.buffers, start, stride as isize, attributes, order);
            if let Some(indices) = indices.filter(|_| self.is_in_sync) {
                let address = gpu::osConvertVirtToPhys(indices.as_ptr().cast());
                return self.write_triangles(address, indices.len() as u32 / 2);
            }
            c3d::C3D_SetBufInfo(&mut self.buffers);
            match indices {
                Some(indices) => c3d::C3D_DrawElements(
                    match self.stage {
                        GeometryStage::Off => gpu::GPU_TRIANGLES,
                        _ => gpu::GPU_GEOMETRY_PRIM,
                    },
                    indices.len() as i32 / 2,
                    c3d::C3D_UNSIGNED_SHORT.into(),
                    indices.as_ptr().cast(),
                ),
                None => {
                    c3d::C3D_DrawArrays(gpu::GPU_GEOMETRY_PRIM, 0, (vertices.len() / stride) as i32)
                }
            }
        }
        self.is_in_sync = true;
    }

    /// Writes the commands that citro3d would, without the eleven vertex buffers that are never
    /// used. With a geometry shader, four of the writes clear bits that are already clear.
    fn write_triangles(&self, indices_address: u32, count: u32) {
        let c3d::C3D_BufCfg { offset, flags } = self.buffers.buffers[0];
        let indices = TOP_BIT | (indices_address - self.buffers.base_paddr);
        let write = |register, byte_mask, value: u32| [value, header(register, byte_mask, 1)];
        let as_triangles = |is_on: u32| {
            [gpu::GPUREG_GEOSTAGE_CONFIG, gpu::GPUREG_GEOSTAGE_CONFIG2]
                .map(|register| write(register, 0b0010, is_on << 8))
        };
        let [on, on_too] = as_triangles((self.stage == GeometryStage::Off).into());
        let [off, off_too] = as_triangles(0);
        let three_registers = TOP_BIT | header(gpu::GPUREG_ATTRIBBUFFER0_OFFSET, WHOLE, 3);
        let primitive = u32::from(gpu::GPU_GEOMETRY_PRIM);
        let commands = [
            [offset, three_registers],
            flags,
            write(gpu::GPUREG_PRIMITIVE_CONFIG, 0b0010, primitive),
            write(gpu::GPUREG_RESTART_PRIMITIVE, WHOLE, 1),
            write(gpu::GPUREG_INDEXBUFFER_CONFIG, WHOLE, indices),
            write(gpu::GPUREG_NUMVERTICES, WHOLE, count),
            write(gpu::GPUREG_VERTEX_OFFSET, WHOLE, 0),
            on,
            on_too,
            write(gpu::GPUREG_START_DRAW_FUNC0, 0b0001, 0),
            write(gpu::GPUREG_DRAWELEMENTS, WHOLE, 1),
            write(gpu::GPUREG_START_DRAW_FUNC0, 0b0001, 1),
            off,
            off_too,
            write(gpu::GPUREG_VTX_FUNC, WHOLE, 1),
            write(gpu::GPUREG_PRIMITIVE_CONFIG, 0b1000, 0),
            write(gpu::GPUREG_PRIMITIVE_CONFIG, 0b1000, 0),
        ];
        let words = commands.as_flattened();
        append(words.len(), |buffer| buffer.copy_from_slice(words));
    }
}

fn write_uniforms(first: usize, vectors: &[[f32; 4]]) {
    let values = 4 * vectors.len();
    append(values + 4, |buffer| {
        let slots = buffer[3..].as_chunks_mut().0.iter_mut();
        for (slot, &[x, y, z, w]) in slots.zip(vectors) {
            *slot = [w, z, y, x].map(f32::to_bits);
        }
        buffer[0] = TOP_BIT | first as u32;
        buffer[1] = header(gpu::GPUREG_VSH_FLOATUNIFORM_CONFIG, WHOLE, 1);
        buffer[2] = buffer[3];
        buffer[3] = header(gpu::GPUREG_VSH_FLOATUNIFORM_DATA, WHOLE, values);
        buffer[values + 3] = 0;
    });
}
