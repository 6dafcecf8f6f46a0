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
        let id = TextureId(self.mark.textures);
        self.mark.textures += 1;
        self.pending.push(Upload::Texture(id, texture));
        Sampled::Texture(id)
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
