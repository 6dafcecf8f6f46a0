//! Allocates the ids of the GPU's buffers and textures, and queues their uploads.

use bytemuck::Pod;

use crate::gpu::frame::{BufferId, Frame, Sampled, Texture, TextureId, Upload};

/// A position in the stack of [`GpuResources`], to release back to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ResourceMark {
    buffers: u16,
    textures: u16,
}

/// The GPU's buffers and textures, as a stack: they are released in the reverse of the order of
/// creation.
#[derive(Debug, Default)]
pub struct GpuResources {
    pending: Vec<Upload>,
    mark: ResourceMark,
    /// The ids below this have been sent to the GPU, and not released since.
    flushed: ResourceMark,
}

impl GpuResources {
    /// Creates a buffer of vertices or indices.
    pub fn create_buffer<T: Pod>(&mut self, items: &[T]) -> BufferId {
        let id = BufferId(self.mark.buffers);
        self.mark.buffers += 1;
        self.pending
            .push(Upload::Buffer(id, bytemuck::cast_slice(items).to_vec()));
        id
    }

    pub fn create_texture(&mut self, texture: Texture) -> Sampled {
        let id = self.reserve_texture();
        self.fill_texture(id, texture);
        Sampled::Texture(id)
    }

    /// An id with no texture yet, for one that comes and goes out of the stack's order. Nothing
    /// may be released to a mark that is below it.
    pub fn reserve_texture(&mut self) -> TextureId {
        self.mark.textures += 1;
        TextureId(self.mark.textures - 1)
    }

    /// Gives a texture to a reserved id that has none.
    pub fn fill_texture(&mut self, id: TextureId, texture: Texture) {
        self.pending.push(Upload::Texture(id, texture));
    }

    /// Frees the texture that a reserved id was given.
    pub fn empty_texture(&mut self, id: TextureId) {
        let is_its = |upload: &Upload| matches!(upload, Upload::Texture(it, _) if *it == id);
        match self.pending.iter().position(is_its) {
            Some(unsent) => _ = self.pending.remove(unsent),
            None => self.pending.push(Upload::RetireTexture(id)),
        }
    }

    /// The current top of the stack.
    pub fn mark(&self) -> ResourceMark {
        self.mark
    }

    /// Releases all that was created since `mark` was taken. The ids are then used again.
    pub fn release_to(&mut self, mark: ResourceMark) {
        self.pending.retain(|upload| match upload {
            Upload::Buffer(id, _) => id.0 < mark.buffers,
            Upload::Texture(id, _) => id.0 < mark.textures,
            Upload::RetireBuffer(_) | Upload::RetireTexture(_) => true,
        });
        let ResourceMark { buffers, textures } = &mut self.flushed;
        self.pending.extend(
            (mark.buffers..*buffers)
                .map(BufferId)
                .map(Upload::RetireBuffer),
        );
        self.pending.extend(
            (mark.textures..*textures)
                .map(TextureId)
                .map(Upload::RetireTexture),
        );
        *buffers = mark.buffers.min(*buffers);
        *textures = mark.textures.min(*textures);
        self.mark = mark;
    }

    /// Moves the pending uploads into a frame.
    pub fn flush_uploads(&mut self, frame: &mut Frame) {
        frame.uploads.append(&mut self.pending);
        self.flushed = self.mark;
    }
}
