//! Every map's scenery leaves a battle its share of the frame, and of memory.

use glam::Vec3;

use crate::content::Checkout;
use crate::gfx::frame::{Frame, Upload};
use crate::gfx::underwater::{Light, Scenery, Sower, Waves};
use crate::gfx::{Canvas, Lens, Stock};
use crate::maths::{Dice, direction};
use crate::sea::Place;
use crate::sea::map::MAPS;

const TRIANGLES: usize = 11_500;
const DRAWS: usize = 45;
const UPLOAD_BYTES: usize = 9 << 20;

#[test]
fn every_map_leaves_room_for_a_battle_from_any_view() {
    let mut over = Vec::new();
    for name in MAPS {
        let place = Place::load(&Checkout, name).unwrap();
        let (stock, frame) = (&mut Stock::default(), &mut Frame::default());
        let mut light = Light::new(&place.map.water, stock);
        let (sower, mut scenery) = (Sower::new(&place, &Checkout).unwrap(), Scenery::default());
        while !(light.is_grown() && scenery.covers(&place)) {
            light.grow(stock);
            sower.grow(&mut scenery, &place, stock);
        }
        let waves = Waves::new(&place.surface, stock);
        stock.deliver(frame);
        let size = |upload: &Upload| match upload {
            Upload::Buffer(_, bytes) => bytes.len(),
            Upload::Texture(_, texture) => texture.bytes.len(),
            _ => 0,
        };
        let bytes: usize = frame.uploads.iter().map(size).sum();

        let (mut dice, mut triangles, mut draws) = (Dice::new(1, "views"), 0, 0);
        for _ in 0..3000 {
            let [x, z] = [(); 2].map(|()| dice.between(0.0, place.map.size_m()));
            let eye = Vec3::new(x, dice.between(place.seabed.height(x, z) + 2.0, -3.0), z);
            let bearing = dice.between(-3.2, 3.2);
            let forward = direction(bearing, dice.between(-0.5, 0.2));
            let right = direction(bearing, 0.0).cross(Vec3::Y);
            let lens = Lens::new(eye, forward, right, light.visibility_m(), 1.0);
            let canvas = &mut Canvas::new(frame, &mut []);
            waves.draw(canvas, &lens, &light, &place, 0);
            scenery.draw(canvas, &lens, &light, &place, 0);
            triangles = triangles.max(canvas.triangles());
            draws = draws.max(frame.draws.len());
        }
        let cost = format!("{name}: {triangles} triangles, {draws} draws, {bytes} bytes");
        println!("{cost}");
        over.extend(
            (triangles > TRIANGLES || draws > DRAWS || bytes > UPLOAD_BYTES).then_some(cost),
        );
    }
    assert!(over.is_empty(), "{over:#?}");
}
