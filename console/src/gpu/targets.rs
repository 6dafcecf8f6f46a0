//! The render targets in VRAM, and the fills and transfers between them.
//!
//! Within a frame a transfer is only queued, so its result says nothing.

use citro3d::Instance;
use citro3d_sys as c3d;
use ctru_sys::{GX_TRANSFER_FMT_RGB8, GX_TRANSFER_FMT_RGBA8, GX_TRANSFER_SCALE_XY};
use halocline::platform::frame::{RenderTarget, TextureFilter};

use super::memory::OwnedTexture;
use crate::Outcome;

/// Written through the union's integer, since its other member would leave three bytes undefined.
const NO_DEPTH: c3d::C3D_DEPTHTYPE = c3d::C3D_DEPTHTYPE { __i: -1 };
const FARTHEST: u32 = 0xff_ffff;
/// The flag of a display transfer that leaves the pixels in their tiles.
const TILED_TO_TILED: u32 = 1 << 5;
/// The flag that makes a texture copy skip the gaps between rows.
const SKIP_GAPS: u32 = 1 << 2;
/// Pixels are stored in rows of tiles 8 high, so each pixel of width adds this to a row.
const BYTES_PER_COLUMN: usize = 8 * 4;

/// Every target. citro3d owns them, and frees them when it stops.
pub struct Targets {
    /// In the order of [`RenderTarget::ALL`], with the selected scene's last.
    raw: [*mut c3d::C3D_RenderTarget; RenderTarget::ALL.len()],
    scenes: [Scene; 2],
    selected: usize,
    pub half: OwnedTexture,
    captures: [OwnedTexture; 2],
}

/// One eye's scene.
pub struct Scene {
    raw: *mut c3d::C3D_RenderTarget,
    pub colour: OwnedTexture,
    /// The depth buffer, which is a texture as well.
    pub depth: OwnedTexture,
}

impl Scene {
    fn new() -> Outcome<Self> {
        let mut colour = OwnedTexture::in_vram(RenderTarget::Scene.size(), TextureFilter::Nearest)?;
        let depth = OwnedTexture::in_vram(RenderTarget::Scene.size(), TextureFilter::Nearest)?;
        // SAFETY: both textures are in VRAM, of one size and 4 bytes a pixel, and outlive citro3d.
        let raw = unsafe {
            let face = ctru_sys::GPU_TEXFACE_2D;
            let raw = c3d::C3D_RenderTargetCreateFromTex(colour.as_raw(), face, 0, NO_DEPTH);
            c3d::C3D_FrameBufDepth(
                &mut raw
                    .as_mut()
                    .ok_or("there is no memory for a target")?
                    .frameBuf,
                depth.texels().cast(),
                ctru_sys::GPU_RB_DEPTH24_STENCIL8,
            );
            raw
        };
        Ok(Self { raw, colour, depth })
    }
}

/// Two 16-bit numbers in a word, as transfers take their sizes.
fn pair([low, high]: [usize; 2]) -> u32 {
    (high << 16 | low) as u32
}

impl Targets {
    pub fn new(_running: &Instance) -> Outcome<Self> {
        let size = RenderTarget::Scene.size();
        let mut targets = Self {
            raw: [std::ptr::null_mut(); RenderTarget::ALL.len()],
            scenes: [Scene::new()?, Scene::new()?],
            selected: 0,
            half: OwnedTexture::in_vram(size.map(|pixels| pixels / 2), TextureFilter::Linear)?,
            captures: [
                OwnedTexture::in_vram(size, TextureFilter::Nearest)?,
                OwnedTexture::in_vram(size, TextureFilter::Nearest)?,
            ],
        };
        for target in RenderTarget::ALL {
            targets.raw[target as usize] = targets.create(target).ok_or("VRAM is full")?;
        }
        Ok(targets)
    }

    fn create(&mut self, target: RenderTarget) -> Option<*mut c3d::C3D_RenderTarget> {
        let (screen, side) = match target {
            RenderTarget::Left => (ctru_sys::GFX_TOP, ctru_sys::GFX_LEFT),
            RenderTarget::Right => (ctru_sys::GFX_TOP, ctru_sys::GFX_RIGHT),
            RenderTarget::Bottom => (ctru_sys::GFX_BOTTOM, ctru_sys::GFX_LEFT),
            RenderTarget::Scene => return Some(self.scene().raw),
        };
        let [width, height] = target.size().map(|pixels| pixels as i32);
        let to_screen = c3d::GX_TRANSFER_IN_FORMAT(GX_TRANSFER_FMT_RGBA8)
            | c3d::GX_TRANSFER_OUT_FORMAT(GX_TRANSFER_FMT_RGB8);
        // SAFETY: citro3d is running, and the screens are in their default format, which is RGB8.
        unsafe {
            let raw = c3d::C3D_RenderTargetCreate(width, height, ctru_sys::GPU_RB_RGBA8, NO_DEPTH)
                .as_mut()?;
            c3d::C3D_RenderTargetSetOutput(raw, screen, side, to_screen);
            Some(raw)
        }
    }

    /// Makes an eye's scene the one that is drawn into and read.
    pub fn select_scene(&mut self, eye: RenderTarget) {
        self.selected = usize::from(eye == RenderTarget::Right);
        self.raw[RenderTarget::Scene as usize] = self.scene().raw;
    }

    pub fn scene(&mut self) -> &mut Scene {
        &mut self.scenes[self.selected]
    }

    /// Draws into a target from now on. A screen's is shown when the frame ends.
    pub fn draw_on(&mut self, target: RenderTarget) {
        let [width, height] = target.viewport().map(|pixels| pixels as u32);
        // SAFETY: the target is live, and the viewport lies within it.
        unsafe {
            c3d::C3D_FrameDrawOn(self.raw[target as usize]);
            c3d::C3D_SetViewport(0, 0, width, height);
        }
    }

    pub fn clear(&mut self, target: RenderTarget, [red, green, blue]: [u8; 3]) {
        let buffers = if target == RenderTarget::Scene {
            c3d::C3D_CLEAR_ALL
        } else {
            c3d::C3D_CLEAR_COLOR
        };
        let colour = u32::from_be_bytes([red, green, blue, 255]);
        // SAFETY: the target is live, and only the scene's has a depth buffer.
        unsafe { c3d::C3D_RenderTargetClear(self.raw[target as usize], buffers, colour, FARTHEST) };
    }

    pub fn downscale(&mut self) {
        // Between tiled buffers, the engine takes the input's size for both sides.
        let size = pair(RenderTarget::Scene.size());
        let flags = TILED_TO_TILED | c3d::GX_TRANSFER_SCALING(GX_TRANSFER_SCALE_XY);
        // SAFETY: both are RGBA8 in VRAM, and the output is half the input's size each way.
        unsafe {
            _ = ctru_sys::GX_DisplayTransfer(
                self.scene().colour.texels(),
                size,
                self.half.texels(),
                size,
                flags,
            );
        };
    }

    pub fn present(&mut self, screen: RenderTarget) {
        let [scene, screen] = [
            viewport_of(self.scene().colour.texels()),
            self.rows_of(screen),
        ];
        // SAFETY: both are RGBA8 in VRAM, and hold an eye's picture.
        unsafe { copy_picture(scene, screen) };
    }

    pub fn capture(&mut self, screen: RenderTarget, eye: RenderTarget) {
        let [screen, capture] = [
            self.rows_of(screen),
            viewport_of(self.captured(eye).texels()),
        ];
        // SAFETY: both are RGBA8 in VRAM, and hold an eye's picture.
        unsafe { copy_picture(screen, capture) };
    }

    pub fn captured(&mut self, eye: RenderTarget) -> &mut OwnedTexture {
        &mut self.captures[usize::from(eye == RenderTarget::Right)]
    }

    fn rows_of(&self, screen: RenderTarget) -> Rows {
        // SAFETY: the target is live.
        (
            unsafe { (*self.raw[screen as usize]).frameBuf.colorBuf.cast() },
            0,
        )
    }
}

/// An eye's picture in VRAM: its first pixel, and the pixels beside each row that are not part of it.
type Rows = (*mut u32, usize);

/// The eye's picture within a texture of the scene's size. Rows are stored from the highest down,
/// so the picture's rows come last.
fn viewport_of(texels: *mut u32) -> Rows {
    let [whole_width, whole_height] = RenderTarget::Scene.size();
    let [width, height] = RenderTarget::Left.size();
    (
        texels.wrapping_add((whole_height - height) * whole_width),
        whole_width - width,
    )
}

/// Copies each row of tiles, and skips the gaps beside them.
///
/// # Safety
/// Each must be RGBA8 in VRAM, with room for an eye's picture.
unsafe fn copy_picture((from, from_gap): Rows, (to, to_gap): Rows) {
    let [width, height] = RenderTarget::Left.size();
    // A row and its gap are counted in 16 bytes.
    let row = |gap: usize| pair([width, gap].map(|pixels| pixels * BYTES_PER_COLUMN / 16));
    let bytes = (width * height * 4) as u32;
    let flags = c3d::GX_TRANSFER_RAW_COPY(true) | SKIP_GAPS;
    // SAFETY: the caller vouches for both.
    _ = unsafe { ctru_sys::GX_TextureCopy(from, row(from_gap), to, row(to_gap), bytes, flags) };
}
