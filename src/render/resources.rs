//! Names the buffers and textures that the GPU holds, and queues their uploads.

use bytemuck::Pod;

use crate::gpu::frame::{BufferId, Frame, Sampled, Texture, TextureId, Upload};

/// How much a stock held at one time. Things are retired in the reverse of the order they were made in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ResourceMark {
    buffers: u16,
    textures: u16,
}

/// The uploads that the next frame will carry.
#[derive(Debug, Default)]
pub struct GpuResources {
    pending: Vec<Upload>,
    mark: ResourceMark,
    /// The ids below this have been delivered, and not retired since.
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

    /// Creates a texture.
    pub fn create_texture(&mut self, texture: Texture) -> Sampled {
        let id = TextureId(self.mark.textures);
        self.mark.textures += 1;
        self.pending.push(Upload::Texture(id, texture));
        Sampled::Texture(id)
    }

    /// How much it holds.
    pub fn mark(&self) -> ResourceMark {
        self.mark
    }

    /// Retires all that was made since it was at a level, whose ids are then used again.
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

    /// Moves what is waiting into a frame.
    pub fn flush_uploads(&mut self, frame: &mut Frame) {
        frame.uploads.append(&mut self.pending);
        self.flushed = self.mark;
    }
}
