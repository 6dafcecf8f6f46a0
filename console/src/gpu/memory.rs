//! The buffers and textures that frames upload, kept in the linear heap, where the GPU can read them.

use citro3d_sys as c3d;
use ctru::linear::LinearAllocator;
use halocline::platform::frame::{
    BufferId, Texture, TextureFilter, TextureFormat, TextureId, Upload, Wrap,
};

use crate::{Outcome, system};

/// Items in the linear heap.
pub type Linear<T> = Vec<T, LinearAllocator>;

/// Copies items to the linear heap.
pub fn linear<T: Copy>(items: &[T]) -> Outcome<Linear<T>> {
    let mut copy = Vec::new_in(LinearAllocator);
    copy.try_reserve_exact(items.len())
        .map_err(|_| "the linear heap is full")?;
    copy.extend_from_slice(items);
    system::flush(&copy);
    Ok(copy)
}

/// A texture of citro3d's. It is boxed, because citro3d keeps a pointer to one that is bound.
pub struct OwnedTexture(Box<c3d::C3D_Tex>);

impl OwnedTexture {
    /// An RGBA8 texture in VRAM, clamped at its edges, with nothing in it yet.
    pub fn in_vram(size: [usize; 2], filter: TextureFilter) -> Outcome<Self> {
        Self::new(
            c3d::C3D_TexInitVRAM,
            size,
            TextureFormat::Rgba8,
            filter,
            Wrap::Clamp,
        )
        .ok_or_else(|| "VRAM is full".into())
    }

    fn uploaded(texture: &Texture) -> Outcome<Self> {
        let size = [texture.width, texture.height];
        let tex = Self::new(
            c3d::C3D_TexInit,
            size,
            texture.format,
            texture.filter,
            texture.wrap,
        )
        .ok_or("the linear heap is full")?;
        // SAFETY: citro3d has just allocated this many bytes in the linear heap, for this texture alone.
        let texels = unsafe { std::slice::from_raw_parts_mut(tex.texels().cast(), tex.0.size()) };
        texels.copy_from_slice(&texture.bytes);
        system::flush::<u8>(texels);
        Ok(tex)
    }

    fn new(
        init: unsafe extern "C" fn(*mut c3d::C3D_Tex, u16, u16, ctru_sys::GPU_TEXCOLOR) -> bool,
        [width, height]: [usize; 2],
        format: TextureFormat,
        filter: TextureFilter,
        wrap: Wrap,
    ) -> Option<Self> {
        let format = match format {
            TextureFormat::Rgba8 => ctru_sys::GPU_RGBA8,
            TextureFormat::Luminance8 => ctru_sys::GPU_L8,
        };
        let filter = match filter {
            TextureFilter::Nearest => ctru_sys::GPU_NEAREST,
            TextureFilter::Linear => ctru_sys::GPU_LINEAR,
        };
        let wrap = match wrap {
            Wrap::Clamp => ctru_sys::GPU_CLAMP_TO_EDGE,
            Wrap::Repeat => ctru_sys::GPU_REPEAT,
        };
        // SAFETY: the structure is plain numbers, for which zero is valid, and `init` fills it in.
        unsafe {
            let mut tex = Box::new(std::mem::zeroed());
            init(&mut *tex, width as u16, height as u16, format).then(|| {
                c3d::C3D_TexSetFilter(&mut *tex, filter, filter);
                c3d::C3D_TexSetWrap(&mut *tex, wrap, wrap);
                Self(tex)
            })
        }
    }

    pub fn as_raw(&mut self) -> *mut c3d::C3D_Tex {
        &mut *self.0
    }

    pub fn texels(&self) -> *mut u32 {
        // SAFETY: this is no cube map, so the union holds `data`.
        unsafe { self.0.__bindgen_anon_1.data.cast() }
    }
}

impl Drop for OwnedTexture {
    fn drop(&mut self) {
        // SAFETY: it was initialised, and is dropped only while the GPU is idle.
        unsafe { c3d::C3D_TexDelete(self.as_raw()) }
    }
}

/// All that has been uploaded and not retired, by id.
pub struct GpuMemory {
    buffers: Vec<Option<Linear<u8>>>,
    textures: Vec<Option<OwnedTexture>>,
    placeholder: OwnedTexture,
}

fn slot<T>(slots: &mut Vec<Option<T>>, id: u16) -> &mut Option<T> {
    slots.resize_with(slots.len().max(usize::from(id) + 1), || None);
    &mut slots[usize::from(id)]
}

impl GpuMemory {
    pub fn new() -> Outcome<Self> {
        let black = Texture {
            width: 8,
            height: 8,
            format: TextureFormat::Luminance8,
            filter: TextureFilter::Nearest,
            wrap: Wrap::Clamp,
            bytes: vec![0; 64],
        };
        Ok(Self {
            buffers: Vec::new(),
            textures: Vec::new(),
            placeholder: OwnedTexture::uploaded(&black)?,
        })
    }

    /// Creates or frees something. The GPU must be idle.
    pub fn apply(&mut self, upload: &Upload) -> Outcome {
        match upload {
            Upload::Buffer(id, bytes) => *slot(&mut self.buffers, id.0) = Some(linear(bytes)?),
            Upload::Texture(id, texture) => {
                *slot(&mut self.textures, id.0) = Some(OwnedTexture::uploaded(texture)?)
            }
            Upload::RetireBuffer(id) => *slot(&mut self.buffers, id.0) = None,
            Upload::RetireTexture(id) => *slot(&mut self.textures, id.0) = None,
        }
        Ok(())
    }

    pub fn buffer(&self, id: BufferId) -> &[u8] {
        self.buffers[usize::from(id.0)]
            .as_ref()
            .expect("a frame draws only from live buffers")
    }

    pub fn texture(&mut self, id: TextureId) -> *mut c3d::C3D_Tex {
        self.textures[usize::from(id.0)]
            .as_mut()
            .expect("a frame binds only live textures")
            .as_raw()
    }

    pub fn placeholder(&mut self) -> *mut c3d::C3D_Tex {
        self.placeholder.as_raw()
    }
}
