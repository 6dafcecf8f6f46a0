//! Depth of field, on walls of fine stripes at known distances, and on the reef.

use glam::{Vec2, Vec3};

use super::*;
use crate::gpu::frame::{
    Frame, Material, RenderTarget, STREAM_BYTES, TextureFilter, TextureFormat, Wrap,
};
use crate::gpu::pica::Pica;
use crate::render::{
    FULL_BLUR_M, FlatVertex, FrameBuilder, GpuResources, Image, QuadBatch, QuadMaterial,
    StereoCamera, StereoPass, WorldDraws, distance_m, materials,
};

static WALL: Material = Material {
    depth_write: true,
    ..materials::COPY_OVER_FARTHER
};

/// Both eyes' pictures of a wall that fills the view, striped black and white a pixel at a time.
fn wall_at(metres: f32) -> [Screenshot; 2] {
    wall_under(metres, None)
}

/// The same, where the blur is told of a surface overhead.
fn wall_under(metres: f32, surface_m: Option<f32>) -> [Screenshot; 2] {
    let mut frame = Frame::default();
    let mut stream = vec![0; STREAM_BYTES / 4];
    let mut resources = GpuResources::default();
    let stripes = Image::grey_from_uv(8, 8, |spot| ((spot.y * 8.0) as u8 % 2).into());
    let quad_material = QuadMaterial::new(
        &WALL,
        resources.create_texture(stripes.to_texture(
            TextureFormat::Luminance8,
            TextureFilter::Nearest,
            Wrap::Repeat,
        )),
        Vec2::splat(8.0),
    );
    let quad_indices = QuadBatch::create_indices(&mut resources);
    let builder = &mut FrameBuilder::new(&mut frame, &mut stream);
    let corner = |(x, y): (f32, f32)| {
        let pixel = Vec2::new(x, y) * 256.0;
        FlatVertex::new(
            (pixel / StereoCamera::FOCAL_PX).extend(-1.0) * metres,
            pixel,
            [255; 4],
        )
    };
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(corner);
    let solid = builder
        .record(|builder| QuadBatch::new(builder, quad_indices).add(&quad_material, corners));
    let camera = &StereoCamera::new(Vec3::ZERO, Vec3::NEG_Z, Vec3::X, 500.0, 1.0);
    // Red lies beside the viewport, where a careless filter would find it.
    let world = WorldDraws {
        surface_m,
        clear_colour: [255, 0, 0],
        light: &[],
        solid,
        translucent: 0..0,
    };
    StereoPass {
        camera,
        depth_of_field: true,
        quad_indices,
    }
    .submit(builder, &world, 0..0);
    resources.flush_uploads(&mut frame);
    let mut pica = Pica::new().unwrap();
    pica.run(&frame, bytemuck::cast_slice(&stream)).unwrap();
    [RenderTarget::Left, RenderTarget::Right].map(|eye| pica.screenshot(eye))
}

/// The contrast of the stripes in each eye, from 0 to 255.
fn sharpness_at(metres: f32) -> [u32; 2] {
    wall_at(metres)
        .map(|picture| difference(pixel(&picture, 200, 120), pixel(&picture, 200, 121)) / 3)
}

#[test]
fn blur_grows_with_distance_in_both_eyes() {
    let sharpness = [0.2, 0.49, 0.6, 0.75, 0.9].map(|share| sharpness_at(share * FULL_BLUR_M));
    assert_eq!(sharpness[..2], [[255; 2]; 2]);
    assert!(sharpness.iter().all(|[left, right]| left == right));
    assert!(
        sharpness[1..]
            .windows(2)
            .all(|pair| pair[1][0] + 30 < pair[0][0]),
        "{sharpness:?}"
    );
}

#[test]
fn no_sharp_band_shows_at_or_past_the_wrap() {
    for share in [0.985, 0.992, 0.996, 1.0, 1.004, 1.1, 1.45, 2.0, 2.2, 5.3] {
        let sharpness = sharpness_at(share * FULL_BLUR_M);
        assert!(
            sharpness.iter().all(|&contrast| contrast <= 8),
            "{share}: {sharpness:?}"
        );
    }
}

#[test]
fn the_blur_has_no_fringe_at_the_edges() {
    for picture in wall_at(2.0 * FULL_BLUR_M) {
        assert!(picture.rgb.iter().all(|level| (126..=129).contains(level)));
    }
}

#[test]
fn on_the_reef_near_pixels_and_the_hud_are_untouched_and_far_ones_are_not() {
    let [blurred, sharp] = ["on", "off"].map(|dof| drawn(&format!("--set dof={dof}"), 60));
    let depths = blurred.pica.left_depths();
    let [blurred, sharp] =
        [blurred, sharp].map(|runner| runner.pica.screenshot(RenderTarget::Left));
    let mut near = 0;
    let mut far_changed = 0;
    let mut lettering = 0;
    for (index, &depth) in depths.iter().enumerate() {
        let [with, without] =
            [&blurred, &sharp].map(|picture| pixel(picture, index % 400, index / 400));
        let is_near = distance_m(depth).is_some_and(|metres| metres < 0.49 * FULL_BLUR_M);
        let is_lettering = without[..] == crate::app::ui::IVORY.opaque()[..3];
        assert!(
            with == without || !(is_near || is_lettering),
            "pixel {index}"
        );
        near += u32::from(is_near);
        lettering += u32::from(is_lettering && !is_near);
        far_changed += u32::from(difference(with, without) > 6);
    }
    assert!(
        near > 5000 && lettering > 500 && far_changed > 2000,
        "{near} {lettering} {far_changed}"
    );
}

#[test]
fn no_fill_is_spent_on_blur_where_the_surface_is_too_near_for_any() {
    // This surface is where blur starts at a slope of a fifth, which is 51.4 pixels over the middle.
    for picture in wall_under(80.0, Some(FULL_BLUR_M / 2.0 / 5.0)) {
        let contrast = |y| difference(pixel(&picture, 200, y), pixel(&picture, 200, y + 1)) / 3;
        assert_eq!(
            [0, 66, 68, 200].map(|y| contrast(y) > 128),
            [true, true, false, false]
        );
    }
}
