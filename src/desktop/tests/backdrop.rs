//! The backdrop, which is drawn only where the seabed and the surface leave it to be seen.

use glam::Vec3;

use super::lit_scenery;
use crate::base::assets::RepoStorage;
use crate::base::maths::{Rng, direction};
use crate::gpu::frame::{Frame, RenderTarget};
use crate::gpu::pica::Pica;
use crate::render::underwater::{Backdrop, Waves};
use crate::render::{FrameBuilder, GpuResources, QuadBatch, StereoCamera, StereoPass, WorldDraws};
use crate::sim::sea::World;
use crate::sim::sea::map::MAPS;

/// Draws random views of a bare map on black and on white, and returns the most pixels in any that
/// showed much of either.
fn widest_gap(map: &str, views: usize) -> usize {
    let mut world = World::load(&RepoStorage, map).unwrap();
    // Nothing else may hide a gap. Rock that fades by the eye would also seem to be one, since it
    // keeps out the ground that is drawn after it.
    world.rocks.clear();
    world.floes.clear();
    world.landmarks.clear();
    world.map.growth.clear();
    let resources = &mut GpuResources::default();
    let (light, scenery) = lit_scenery(&world, resources);
    let (backdrop, waves) = (
        Backdrop::new(resources),
        Waves::new(&world.surface, resources),
    );
    let quad_indices = QuadBatch::create_indices(resources);
    let (mut pica, frame) = (Pica::new().unwrap(), &mut Frame::default());
    let mut rng = Rng::new(1, "views");
    let mut gap = || {
        let [x, z] = [(); 2].map(|()| rng.between(0.0, world.map.size_m()));
        let eye = Vec3::new(x, rng.between(world.seabed.height(x, z) + 1.0, -3.0), z);
        let bearing = rng.between(-3.2, 3.2);
        let forward = direction(bearing, rng.between(-0.9, 0.6));
        let right = direction(bearing, 0.0).cross(Vec3::Y);
        let camera = &StereoCamera::new(eye, forward, right, light.visibility_m() + 2.0, 0.0);
        let [black, white] = [0, 255].map(|level| {
            let builder = &mut FrameBuilder::new(frame, &mut []);
            let draws = WorldDraws {
                surface_m: None,
                clear_colour: [level; 3],
                light: &light.uniforms(camera, 0),
                solid: builder.record(|builder| {
                    backdrop.draw(builder, camera, &light, &world, None);
                    waves.draw(builder, camera, &light, &world, 0);
                    scenery.draw(builder, camera, &light, &world, 0);
                }),
                translucent: 0..0,
            };
            let pass = StereoPass {
                camera,
                depth_of_field: false,
                quad_indices,
            };
            pass.submit(builder, &draws, 0..0);
            resources.flush_uploads(frame);
            pica.run(frame, &[]).unwrap();
            pica.screenshot(RenderTarget::Left)
        });
        let reds = black.rgb.iter().zip(&white.rgb).step_by(3);
        reds.filter(|&(black, white)| white - black > 32).count()
    };
    (0..views).map(|_| gap()).max().unwrap()
}

/// The game clears to the water's colour, in which a gap of this many pixels can't be seen.
const HARMLESS_GAP: usize = 100;

#[test]
fn the_backdrop_leaves_no_gap_over_a_canyon() {
    assert!(widest_gap("canyon", 30) <= HARMLESS_GAP);
}

#[test]
fn sweep_the_backdrop_leaves_no_gap_on_any_map() {
    let gaps = MAPS.map(|map| widest_gap(map, 60));
    assert!(gaps.iter().all(|&gap| gap <= HARMLESS_GAP), "{gaps:?}");
}
