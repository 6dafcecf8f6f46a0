//! A picture in main memory, to paint on and turn into a texture.

use glam::Vec2;

use super::frame::{Filter, Format, Texture, Wrap, texel_index};
use crate::content::Colour;

/// RGBA pixels, row by row.
#[derive(Clone, Debug)]
pub struct Image {
    width: usize,
    height: usize,
    pixels: Vec<[u8; 4]>,
}

impl Image {
    /// A transparent image.
    pub fn new(width: usize, height: usize) -> Self {
        Self {
            width,
            height,
            pixels: vec![[0; 4]; width * height],
        }
    }

    /// An image with `shade` of each pixel's centre, as a share of the width and height.
    pub fn shaded(width: usize, height: usize, shade: impl Fn(Vec2) -> [u8; 4]) -> Self {
        let per_pixel = 1.0 / Vec2::new(width as f32, height as f32);
        let centres =
            (0..height).flat_map(|y| (0..width).map(move |x| Vec2::new(x as f32, y as f32) + 0.5));
        Self {
            width,
            height,
            pixels: centres.map(|centre| shade(centre * per_pixel)).collect(),
        }
    }

    /// Like [`shaded`](Self::shaded), in grey.
    pub fn grey(width: usize, height: usize, level: impl Fn(Vec2) -> f32) -> Self {
        Self::shaded(width, height, |spot| [(level(spot) * 255.0 + 0.5) as u8; 4])
    }

    /// Sets a pixel, if it is on the image.
    pub fn set(&mut self, x: usize, y: usize, pixel: [u8; 4]) {
        if x < self.width && y < self.height {
            self.pixels[y * self.width + x] = pixel;
        }
    }

    /// Paints over the pixels within `half` of `centre`. The brush gets a pixel's offset from the
    /// centre, and gives a colour and how much of the pixel it covers.
    pub fn paint(
        &mut self,
        centre: Vec2,
        half: Vec2,
        brush: impl Fn(Vec2) -> Option<(Colour, f32)>,
    ) {
        let (low, high) = (centre - half, centre + half + 1.0);
        for y in low.y as usize..(high.y as usize).min(self.height) {
            for x in low.x as usize..(high.x as usize).min(self.width) {
                let Some((colour, cover)) = brush(Vec2::new(x as f32, y as f32) + 0.5 - centre)
                else {
                    continue;
                };
                let pixel = &mut self.pixels[y * self.width + x];
                let cover = cover.clamp(0.0, 1.0);
                let under = f32::from(pixel[3]) / 255.0 * (1.0 - cover);
                if cover > 0.0 {
                    let old = Colour::hex(u32::from_be_bytes(*pixel) >> 8);
                    *pixel = old
                        .mix(colour, cover / (cover + under))
                        .with_alpha(cover + under);
                }
            }
        }
    }

    /// As the GPU stores it. Luminance is taken from red.
    pub fn texture(&self, format: Format, filter: Filter, wrap: Wrap) -> Texture {
        let (width, height) = (self.width, self.height);
        let mut bytes = vec![0; width * height * format.bytes()];
        for (y, row) in self.pixels.chunks(width).enumerate() {
            for (x, &[red, green, blue, alpha]) in row.iter().enumerate() {
                let index = texel_index(x, y, width, height);
                match format {
                    Format::Rgba8 => {
                        bytes[index * 4..][..4].copy_from_slice(&[alpha, blue, green, red])
                    }
                    Format::Luminance8 => bytes[index] = red,
                }
            }
        }
        Texture {
            width,
            height,
            format,
            filter,
            wrap,
            bytes,
        }
    }
}
