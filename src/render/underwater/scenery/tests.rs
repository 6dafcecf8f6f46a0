//! The scenery of any valid map fits in the linear heap.

use super::renderer::MAX_STONE_COPIES;
use super::{Scenery, SceneryBaker};
use crate::base::assets::{OverlayStorage, RepoStorage, Storage};
use crate::base::testing::FakeSdCard;
use crate::gpu::frame::{Frame, Upload};
use crate::render::GpuResources;
use crate::sim::sea::World;
use crate::sim::sea::map::MAPS;

/// How many vertices a map's stone copies, and the bytes of its meshes.
fn bake(storage: &dyn Storage, name: &str) -> (usize, usize) {
    let world = World::load(storage, name).unwrap();
    let baker = SceneryBaker::new(&world, storage).unwrap();
    let (mut scenery, mut resources) = (Scenery::default(), GpuResources::default());
    while !scenery.is_loaded(&world) {
        baker.load_step(&mut scenery, &world, &mut resources);
    }
    let mut frame = Frame::default();
    resources.flush_uploads(&mut frame);
    let bytes = frame.uploads.iter().map(|upload| match upload {
        Upload::Buffer(_, bytes) => bytes.len(),
        _ => 0,
    });
    (scenery.stone_copies, bytes.sum())
}

#[test]
fn the_games_own_maps_have_all_their_stone() {
    for name in MAPS {
        let (copies, _) = bake(&RepoStorage, name);
        assert!((1..MAX_STONE_COPIES).contains(&copies), "{name}: {copies}");
    }
}

#[test]
fn a_map_at_every_limit_gives_up_stone_and_leaves_room_for_the_rest_of_the_game() {
    let tube = |sides: usize, rings: usize, base_m: f32, radius_m: f32| {
        let ring = |it: usize| [0.0, base_m + 0.1 * it as f32, 0.0, radius_m];
        let rings = Vec::from_iter((0..rings).map(ring));
        format!(
            "[[part]]\nshape.tube = {{ sides = {sides}, rings = {rings:?} }}\n\
            colours = ['808080']\nfaceted = true"
        )
    };
    let spot = |it: usize, south: usize| [40 + it % 16 * 34, south + it / 16 * 25];
    let mut map = "name = 'Heavy'\nblocks = 20\nbases = [[130, 340], [470, 260]]\n\
        seabed = { depth_m = 85, relief_m = 40, hills = 32 }\n\
        rocks = { heaps = 400, radius_m = [8, 8] }\n\
        [[landmark]]\nmodel = 'tower'\nat = [30, 60]\nrow = { to = [570, 60], count = 40 }\n\
        [[growth]]\nmodel = 'speck'\nclumps = 2000\neach = 5\n"
        .to_owned();
    for it in 0..64 {
        map += &format!("[[spire]]\nat = {:?}\n", spot(it, 90));
        map += &format!("[[ice.floes]]\nat = {:?}\nradius_m = 32\n", spot(it, 400));
        map += &format!("[[ice.bergs]]\nat = {:?}\nradius_m = 14\n", spot(it, 480));
    }
    for [east, south] in (0..32).map(|it| spot(it, 420)) {
        map += &format!(
            "[[arch]]\nfeet = {:?}\n",
            [[east, south], [east + 20, south]]
        );
    }
    let card = FakeSdCard::with_files(&[
        ("data/maps/heavy.toml", map.as_bytes()),
        ("data/models/tower.toml", tube(24, 27, 0.0, 1.0).as_bytes()),
        ("data/models/speck.toml", tube(5, 4, 6.0, 0.1).as_bytes()),
    ]);
    let (copies, bytes) = bake(&OverlayStorage::new(&card, "data".as_ref()), "heavy");
    assert_eq!(copies, MAX_STONE_COPIES);
    // Sound, screens, boats, the skyline and the instruments need the other 9 MiB.
    assert!((18 << 20..23 << 20).contains(&bytes), "{bytes}");
}
