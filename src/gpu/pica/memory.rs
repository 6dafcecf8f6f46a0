//! The buffers and textures in the linear heap, and the bytes that a draw reads from them.

use super::texture::Sampler;
use super::{DrawFault, GpuFault, ResourceHandle};
use crate::gpu::frame::{BufferId, Geometry, STREAM_BYTES, Texture, TextureId, Upload, limits};

/// What a front end holds in the linear heap from the start: two command buffers and two vertex
/// stream buffers.
pub const RESERVED_BYTES: usize = 2 * limits::COMMAND_BUFFER_BYTES + 2 * STREAM_BYTES;

/// What else the console keeps there: the most sound clips that a scene has, and libctru's two buffers
/// for each eye and for the bottom screen.
pub const SOUND_AND_SCREEN_BYTES: usize = 3800 * 1024 + 2 * (2 * 400 + 320) * 240 * 3;

/// Resources by id, each with the bytes that it takes on the console.
struct Slots<T>(Vec<Option<(T, usize)>>);

impl<T> Slots<T> {
    fn get(&self, id: u16) -> Option<&T> {
        Some(&self.0.get(usize::from(id))?.as_ref()?.0)
    }

    fn slot(&mut self, id: u16) -> &mut Option<(T, usize)> {
        self.0
            .resize_with(self.0.len().max(usize::from(id) + 1), || None);
        &mut self.0[usize::from(id)]
    }
}

/// The console's linear heap: the main memory that the GPU can read.
pub struct LinearHeap {
    buffers: Slots<Vec<u8>>,
    textures: Slots<Sampler<Vec<u32>>>,
    used_bytes: usize,
    /// What this frame retired, which the GPU may still be reading for the frame before.
    retired_bytes: usize,
}

impl LinearHeap {
    pub fn new() -> Self {
        Self {
            buffers: Slots(Vec::new()),
            textures: Slots(Vec::new()),
            used_bytes: RESERVED_BYTES,
            retired_bytes: 0,
        }
    }

    /// The bytes that are in use, with those that the last frame retired.
    #[cfg(any(test, feature = "bench"))]
    pub fn used_bytes(&self) -> usize {
        self.used_bytes
    }

    /// Applies a frame's uploads, stopping at the first that is invalid.
    pub fn upload(&mut self, uploads: &[Upload]) -> Result<(), GpuFault> {
        self.used_bytes -= std::mem::take(&mut self.retired_bytes);
        for upload in uploads {
            match *upload {
                Upload::Buffer(id, ref bytes) => {
                    if self.buffers.get(id.0).is_some() {
                        return Err(GpuFault::CreatedTwice(ResourceHandle::Buffer(id)));
                    }
                    let taken = self.allocate(bytes.len())?;
                    *self.buffers.slot(id.0) = Some((bytes.clone(), taken));
                }
                Upload::Texture(id, ref texture) => {
                    if self.textures.get(id.0).is_some() {
                        return Err(GpuFault::CreatedTwice(ResourceHandle::Texture(id)));
                    }
                    validate_texture(id, texture)?;
                    let taken = self.allocate(texture.bytes.len())?;
                    *self.textures.slot(id.0) = Some((Sampler::decode(texture), taken));
                }
                Upload::RetireBuffer(id) => {
                    let held = self.buffers.slot(id.0).take();
                    self.retired_bytes += held
                        .ok_or(GpuFault::RetiredDead(ResourceHandle::Buffer(id)))?
                        .1;
                }
                Upload::RetireTexture(id) => {
                    let held = self.textures.slot(id.0).take();
                    self.retired_bytes += held
                        .ok_or(GpuFault::RetiredDead(ResourceHandle::Texture(id)))?
                        .1;
                }
            }
        }
        Ok(())
    }

    fn allocate(&mut self, bytes: usize) -> Result<usize, GpuFault> {
        let taken = bytes.next_multiple_of(limits::ALIGNMENT_BYTES);
        let bytes = SOUND_AND_SCREEN_BYTES + self.used_bytes + taken;
        if bytes > limits::LINEAR_HEAP_BYTES {
            return Err(GpuFault::LinearHeap { bytes });
        }
        self.used_bytes += taken;
        Ok(taken)
    }

    pub fn texture(&self, id: TextureId) -> Result<Sampler<&[u32]>, DrawFault> {
        self.textures
            .get(id.0)
            .map(Sampler::view)
            .ok_or(DrawFault::Dead(ResourceHandle::Texture(id)))
    }

    fn buffer(&self, id: BufferId) -> Result<&[u8], DrawFault> {
        self.buffers
            .get(id.0)
            .map(Vec::as_slice)
            .ok_or(DrawFault::Dead(ResourceHandle::Buffer(id)))
    }

    /// The bytes of a draw's vertices.
    pub fn vertices<'a>(
        &'a self,
        geometry: &Geometry,
        stream: &'a [u8],
    ) -> Result<&'a [u8], DrawFault> {
        let buffer = geometry.buffer.map_or(Ok(stream), |id| self.buffer(id))?;
        let end = geometry
            .vertex_count
            .saturating_mul(geometry.stride)
            .saturating_add(geometry.offset);
        buffer
            .get(geometry.offset..end)
            .ok_or(DrawFault::VerticesOutOfRange {
                end,
                bytes: buffer.len(),
            })
    }

    /// The bytes of a draw's indices, which are none for a draw of points.
    pub fn indices(&self, geometry: &Geometry) -> Result<&[u8], DrawFault> {
        let Some(indices) = geometry.indices else {
            return Ok(&[]);
        };
        let buffer = self.buffer(indices.buffer)?;
        let start = indices.first.saturating_mul(size_of::<u16>());
        let end = indices
            .count
            .saturating_mul(size_of::<u16>())
            .saturating_add(start);
        buffer.get(start..end).ok_or(DrawFault::IndicesOutOfRange {
            end,
            bytes: buffer.len(),
        })
    }
}

fn validate_texture(id: TextureId, texture: &Texture) -> Result<(), GpuFault> {
    let &Texture { width, height, .. } = texture;
    let fits = |side: usize| side.is_power_of_two() && limits::TEXTURE_SIDES.contains(&side);
    if !fits(width) || !fits(height) {
        return Err(GpuFault::TextureSize { id, width, height });
    }
    let texels = (0..texture.levels()).map(|level| (width >> level) * (height >> level));
    let needed = texels.sum::<usize>() * texture.format.bytes();
    let supplied = texture.bytes.len();
    if supplied != needed {
        return Err(GpuFault::TextureBytes {
            id,
            supplied,
            needed,
        });
    }
    Ok(())
}

/// Places buffers of these sizes in VRAM, each in the bank that has most room, as libctru does.
pub fn validate_vram(buffers: &[usize]) -> Result<(), GpuFault> {
    let mut room = [limits::VRAM_BANK_BYTES; limits::VRAM_BANKS];
    for &bytes in buffers {
        room.sort_unstable_by(|a, b| b.cmp(a));
        let taken = bytes.next_multiple_of(limits::ALIGNMENT_BYTES);
        room[0] = room[0].checked_sub(taken).ok_or(GpuFault::Vram { bytes })?;
    }
    Ok(())
}
