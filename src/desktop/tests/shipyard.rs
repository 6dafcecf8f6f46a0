//! The boats, their paints and the stand that shows them.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Vec3};

use super::{difference, pixel};
use crate::content::model::{Joint, Model};
use crate::content::paint::{Paint, paints};
use crate::content::{Checkout, load};
use crate::desktop::pica::{Pica, Picture};
use crate::gfx::frame::limits::BUDGET_TRIANGLES;
use crate::gfx::frame::{BufferId, Frame, STREAM_BYTES, Target};
use crate::gfx::underwater::{Light, Pose, Vessel};
use crate::gfx::{Canvas, Eyes, Lens, Quads, Stand, Stock, TOP_SIZE, World, distance_m, shapes};
use crate::maths::{direction, rotation};
use crate::sea::Map;

/// Each one's model, length and hull radius.
pub const BOATS: [(&str, f32, f32); 12] = [
    ("dabchick", 9.0, 1.3),
    ("sprat", 7.0, 1.0),
    ("garfish", 10.0, 1.0),
    ("limpet", 8.0, 1.7),
    ("pike", 10.0, 1.3),
    ("skate", 8.0, 1.4),
    ("grebe", 9.0, 1.3),
    ("lamprey", 9.0, 1.1),
    ("nautilus", 7.0, 1.6),
    ("dogfish", 9.0, 1.3),
    ("angler", 8.0, 1.5),
    ("walrus", 10.0, 1.7),
];
pub const BOSSES: [(&str, f32, f32); 2] = [("dredger", 22.0, 3.5), ("leviathan", 28.0, 4.0)];

fn model(name: &str) -> Model {
    load(&Checkout, "models", name).unwrap()
}

/// A GPU, with what it takes to show a vessel in open water or on the stand.
pub struct Yard {
    pica: Pica,
    frame: Frame,
    stock: Stock,
    light: Light,
    stand: Stand,
    quad_indices: BufferId,
}

impl Yard {
    pub fn new() -> Self {
        let mut stock = Stock::default();
        let reef: Map = load(&Checkout, "maps", "reef").unwrap();
        let mut light = Light::new(&reef.water, &mut stock);
        light.grow(&mut stock);
        Self {
            pica: Pica::new().unwrap(),
            frame: Frame::default(),
            stand: Stand::new(&Checkout, &mut stock).unwrap(),
            quad_indices: Quads::indices(&mut stock),
            stock,
            light,
        }
    }

    pub fn vessel(&mut self, name: &str, paint: Option<&Paint>) -> Vessel {
        Vessel::new(&model(name), paint, &mut self.stock)
    }

    fn shoot(&mut self, list: impl FnOnce(&mut Canvas, &Self)) -> Picture {
        let (mut frame, mut stream) = (Frame::default(), vec![0; STREAM_BYTES / 4]);
        list(&mut Canvas::new(&mut frame, &mut stream), self);
        self.stock.deliver(&mut frame);
        (self.pica.run(&frame, bytemuck::cast_slice(&stream))).unwrap();
        self.frame = frame;
        self.pica.picture(Target::Left)
    }

    /// In open water, from as high as the chase view, and turned from showing its stern.
    pub fn at_sea(
        &mut self,
        vessel: &Vessel,
        range_m: f32,
        turn_rad: f32,
        opacity: f32,
    ) -> Picture {
        let (forward, spot) = (direction(0.0, -0.3), Vec3::NEG_Y * 12.0);
        let lens = &Lens::new(spot - forward * range_m, forward, Vec3::X, 90.0, 0.0);
        let pose = Pose {
            to_world: Affine3A::from_rotation_translation(rotation(Vec3::Y, turn_rad), spot),
            joints_rad: [0.3, 0.1, 0.1],
            opacity,
        };
        self.shoot(|canvas, yard| {
            let world = World {
                clear: [18, 128, 176],
                light: &yard.light.uniforms(lens, 0),
                solid: canvas.layer(|canvas| vessel.draw(canvas, lens, &yard.light, 0, &pose)),
                translucent: 0..0,
            };
            let eyes = Eyes {
                lens,
                depth_of_field: false,
                quad_indices: yard.quad_indices,
            };
            eyes.show(canvas, &world, 0..0);
        })
    }

    pub fn on_stand(&mut self, boat: &Vessel, length_m: f32, turn_rad: f32) -> Picture {
        self.shoot(|canvas, yard| {
            let indices = yard.quad_indices;
            (yard.stand).draw(canvas, indices, boat, length_m, turn_rad, 40, 1.0, 0..0);
        })
    }
}

fn differences<'a>(a: &'a Picture, b: &'a Picture) -> impl Iterator<Item = u32> + 'a {
    let spots = (0..a.height).flat_map(|y| (0..a.width).map(move |x| (x, y)));
    spots.map(|(x, y)| difference(pixel(a, x, y), pixel(b, x, y)))
}

#[test]
fn each_boat_is_within_its_triangles_and_its_size_and_has_all_its_joints() {
    for (fleet, most_triangles, most_height_m) in [(&BOATS[..], 520, 3.05), (&BOSSES, 1400, 11.0)] {
        for &(name, length_m, radius_m) in fleet {
            let model = model(name);
            let mesh = shapes::model(&model);
            let (centre, half) = mesh.bounds();
            assert!(mesh.triangles.len() <= most_triangles, "{name}");
            assert!((half.z * 2.0 / length_m - 1.0).abs() < 0.06, "{name}");
            assert!(centre.z.abs() < 0.3, "{name}");
            assert!(centre.y + half.y <= most_height_m, "{name}");
            let (_, hull) = shapes::part(&model.parts[0]).bounds();
            assert!(
                ((hull.x + hull.y) / 2.0 / radius_m - 1.0).abs() < 0.3,
                "{name}"
            );
            for joint in [Joint::Screw, Joint::Rudder, Joint::Planes] {
                assert!(model.parts.iter().any(|part| part.joint == joint), "{name}");
            }
        }
    }
}

#[test]
fn no_two_boats_have_the_same_silhouette_from_astern_or_abeam() {
    let mut yard = Yard::new();
    let boats = BOATS.map(|(name, ..)| (name, yard.vessel(name, None)));
    for turn_rad in [0.0, FRAC_PI_2] {
        let mut seen: Vec<(&str, Vec<bool>)> = Vec::new();
        for (name, boat) in &boats {
            yard.at_sea(boat, 15.5, turn_rad, 1.0);
            let depths = yard.pica.left_depths().into_iter();
            let shape: Vec<_> = depths.map(|depth| distance_m(depth).is_some()).collect();
            for (other, its) in &seen {
                let pairs = || shape.iter().zip(its);
                let both = pairs().filter(|(a, b)| **a && **b).count();
                let either = pairs().filter(|(a, b)| **a || **b).count();
                assert!(both * 100 < either * 80, "{name}, {other}: {both}/{either}");
            }
            seen.push((name, shape));
        }
    }
}

#[test]
fn works_is_the_boats_own_colours_and_every_other_paint_differs_from_all_the_rest() {
    let paints = paints(&Checkout).unwrap();
    assert_eq!((paints.len(), paints[0].id.as_str()), (12, "works"));
    let mut yard = Yard::new();
    for (name, ..) in BOATS {
        let mut picture = |paint| {
            let boat = yard.vessel(name, paint);
            yard.at_sea(&boat, 15.5, 1.0, 1.0)
        };
        let mut seen = vec![picture(None)];
        assert!(picture(paints.first()).rgb == seen[0].rgb);
        for paint in &paints[1..] {
            let new = picture(Some(paint));
            for old in &seen {
                let changed = differences(&new, old).filter(|&step| step > 60).count();
                assert!(changed > 400, "{name} in {}: {changed}", paint.id);
            }
            seen.push(new);
        }
    }
}

#[test]
fn a_distant_boat_is_one_draw_of_all_its_triangles() {
    let mut yard = Yard::new();
    let boat = yard.vessel("dabchick", None);
    let [near, far] = [15.0, 50.0].map(|range_m| {
        yard.at_sea(&boat, range_m, 1.0, 1.0);
        let draws = &yard.frame.draws;
        let triangles: usize = draws.iter().map(|draw| draw.triangles()).sum();
        (draws.len(), triangles)
    });
    assert_eq!((near.0, far), (4, (1, near.1)));
}

#[test]
fn a_ghost_is_fainter_than_the_boat() {
    let mut yard = Yard::new();
    let boat = yard.vessel("dabchick", None);
    let [none, ghost, solid] = [0.01, 0.3, 1.0].map(|share| yard.at_sea(&boat, 15.0, 1.0, share));
    let [ghost, solid] = [ghost, solid].map(|picture| differences(&picture, &none).sum::<u32>());
    assert!((solid / 5..solid / 2).contains(&ghost));
}

#[test]
fn the_stand_shows_each_boat_behind_the_screen_and_within_the_budget() {
    let mut yard = Yard::new();
    for (name, length_m, _) in BOATS {
        let boat = yard.vessel(name, None);
        let picture = yard.on_stand(&boat, length_m, 0.0);
        assert!(picture.rgb != yard.pica.picture(Target::Right).rgb);
        let depths = yard.pica.left_depths().into_iter();
        let mut distances = depths.filter_map(distance_m);
        assert!(distances.all(|metres| metres > 9.0), "{name}");
        let triangles = yard.frame.draws.iter().map(|draw| draw.triangles());
        assert!(triangles.sum::<usize>() < BUDGET_TRIANGLES / 4);
        assert!((yard.pica.fill()[0] as f32) < 5.0 * TOP_SIZE.element_product());
    }
}
