//! Names the buffers and textures that the GPU holds, and queues their uploads.

use bytemuck::Pod;

use super::frame::{BufferId, Frame, Sampled, Texture, TextureId, Upload};

/// The uploads that the next frame will carry.
#[derive(Debug, Default)]
pub struct Stock {
    waiting: Vec<Upload>,
    buffers: u16,
    textures: u16,
}

impl Stock {
    /// Creates a buffer of vertices or indices.
    pub fn buffer<T: Pod>(&mut self, items: &[T]) -> BufferId {
        let id = BufferId(self.buffers);
        self.buffers += 1;
        self.waiting
            .push(Upload::Buffer(id, bytemuck::cast_slice(items).to_vec()));
        id
    }

    /// Creates a texture.
    pub fn texture(&mut self, texture: Texture) -> Sampled {
        let id = TextureId(self.textures);
        self.textures += 1;
        self.waiting.push(Upload::Texture(id, texture));
        Sampled::Texture(id)
    }

    /// Moves what is waiting into a frame.
    pub fn deliver(&mut self, frame: &mut Frame) {
        frame.uploads.append(&mut self.waiting);
    }
}
