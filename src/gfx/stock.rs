//! Names the buffers and textures that the GPU holds, and queues their uploads.

use bytemuck::Pod;

use super::frame::{BufferId, Frame, Sampled, Texture, TextureId, Upload};

/// How much a stock held at one time. Things are retired in the reverse of the order they were made in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Level {
    buffers: u16,
    textures: u16,
}

/// The uploads that the next frame will carry.
#[derive(Debug, Default)]
pub struct Stock {
    waiting: Vec<Upload>,
    level: Level,
    /// The ids below this have been delivered, and not retired since.
    delivered: Level,
}

impl Stock {
    /// Creates a buffer of vertices or indices.
    pub fn buffer<T: Pod>(&mut self, items: &[T]) -> BufferId {
        let id = BufferId(self.level.buffers);
        self.level.buffers += 1;
        self.waiting
            .push(Upload::Buffer(id, bytemuck::cast_slice(items).to_vec()));
        id
    }

    /// Creates a texture.
    pub fn texture(&mut self, texture: Texture) -> Sampled {
        let id = TextureId(self.level.textures);
        self.level.textures += 1;
        self.waiting.push(Upload::Texture(id, texture));
        Sampled::Texture(id)
    }

    /// How much it holds.
    pub fn level(&self) -> Level {
        self.level
    }

    /// Retires all that was made since it was at a level, whose ids are then used again.
    pub fn retire_to(&mut self, level: Level) {
        self.waiting.retain(|upload| match upload {
            Upload::Buffer(id, _) => id.0 < level.buffers,
            Upload::Texture(id, _) => id.0 < level.textures,
            Upload::RetireBuffer(_) | Upload::RetireTexture(_) => true,
        });
        let Level { buffers, textures } = &mut self.delivered;
        self.waiting.extend(
            (level.buffers..*buffers)
                .map(BufferId)
                .map(Upload::RetireBuffer),
        );
        self.waiting.extend(
            (level.textures..*textures)
                .map(TextureId)
                .map(Upload::RetireTexture),
        );
        *buffers = level.buffers.min(*buffers);
        *textures = level.textures.min(*textures);
        self.level = level;
    }

    /// Moves what is waiting into a frame.
    pub fn deliver(&mut self, frame: &mut Frame) {
        frame.uploads.append(&mut self.waiting);
        self.delivered = self.level;
    }
}
