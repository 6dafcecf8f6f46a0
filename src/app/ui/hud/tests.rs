//! Tests of the HUD as a whole: where its boxes and markers lie.

use std::cell::RefCell;
use std::f32::consts::FRAC_PI_2;

use glam::Vec3;

use super::layout::FIGHT;
use super::*;
use crate::app::ui::{ALARM, UiResources, paint_layer};
use crate::audio::Sound;
use crate::base::assets::RepoStorage;
use crate::chat::word_filter::WordFilter;
use crate::chat::{Audience, ChatMessage, Inbox, PlayerName, SenderRelation};
use crate::gpu::frame::{Frame, STREAM_BYTES};
use crate::render::{FrameBuilder, GpuResources, StereoCamera, Vertex2d};
use crate::sim::DialogueLine;
use crate::sim::combat::{
    Battle, BattleEvent, Bearing, BearingKind, Cause, PLAYER, Ship, ShipKind, Sub, SubId, Target,
    Team, Torpedo,
};
use crate::sim::loadout::{BOATS, BoatClass};
use crate::sim::match_rules::{MatchMode, Scoreboard};
use crate::sim::mission::ObjectiveView;
use crate::sim::sea::World;

const WIDEST_NAME: &str = "WWWWWWWWWWWW";
pub(super) const START: Vec3 = Vec3::new(300.0, -12.0, 300.0);
pub(super) const ENEMY_BOAT: SubId = SubId(1);

fn ui() -> UiResources {
    UiResources::load(&RepoStorage, &mut GpuResources::default()).unwrap()
}

pub(super) fn open_sea() -> World {
    World::load(&RepoStorage, "roads").unwrap()
}

/// The player at [`START`], facing north, and enemies at some offsets, all of them found.
pub(super) fn battle_with(world: &World, offsets: &[Vec3]) -> Battle {
    let stats = BoatClass::load(&RepoStorage, "dabchick").unwrap().stats();
    let mut battle = Battle::new(world);
    battle
        .subs
        .push(Sub::new(Team::Blue, stats.clone(), START, 0.0));
    for (turns, offset) in (0u8..).zip(offsets) {
        let bearing_rad = FRAC_PI_2 + f32::from(turns);
        let mut sub = Sub::new(Team::Red, stats.clone(), START + offset, bearing_rad);
        sub.hull *= 0.9;
        battle.subs.push(sub);
    }
    battle.set_contacts(Team::Blue, |_| true);
    battle
}

fn camera() -> StereoCamera {
    let eye = START + Vec3::new(0.0, 5.0, 19.0);
    StereoCamera::new(eye, Vec3::NEG_Z, Vec3::X, 200.0, 0.0)
}

/// The box round each quad that is painted.
fn quads(ui: &UiResources, draw: impl FnOnce(&mut Painter2d)) -> Vec<Shape> {
    let mut frame = Frame::default();
    let mut stream = vec![0; STREAM_BYTES / 4];
    paint_layer(
        &mut FrameBuilder::with_quad_cache(&mut frame, &mut stream),
        ui,
        draw,
    );
    let words = frame.draws.iter().flat_map(|draw| {
        stream[draw.geometry.offset / 4..][..draw.geometry.vertex_count * 3].chunks(12)
    });
    let bounds = words.map(|quad| {
        let pixel = |word: u32| {
            Vec2::new((word as i16).into(), ((word >> 16) as i16).into())
                / Vertex2d::STEPS_PER_PIXEL
        };
        let corners = [0, 3, 6, 9].map(|index| pixel(quad[index]));
        let low = corners.into_iter().fold(Vec2::MAX, Vec2::min);
        let size = corners.into_iter().fold(Vec2::MIN, Vec2::max) - low;
        Shape::rectangle(low.x, low.y, size.x, size.y)
    });
    bounds.collect()
}

fn overlap(one: &Shape, other: &Shape) -> bool {
    (one.half + other.half - (one.centre - other.centre).abs()).min_element() > 0.01
}

/// Draws pieces one after another into one layout, and checks that each shows, keeps to the screen,
/// and touches no other.
struct Sheet<'a> {
    ui: &'a UiResources,
    layout: Layout,
    pieces: Vec<(&'static str, Vec<Shape>)>,
}

impl<'a> Sheet<'a> {
    fn new(ui: &'a UiResources) -> Self {
        Self {
            ui,
            layout: Layout::default(),
            pieces: Vec::new(),
        }
    }

    fn add(&mut self, name: &'static str, draw: impl FnOnce(&mut Painter2d, &mut Layout)) {
        let drawn = quads(self.ui, |painter| draw(painter, &mut self.layout));
        assert!(!drawn.is_empty(), "{name} is left out");
        for quad in &drawn {
            let reach = (quad.centre - TOP_SIZE / 2.0).abs() + quad.half;
            assert!(
                reach.cmple(TOP_SIZE / 2.0).all(),
                "{name} is cut off: {quad:?}"
            );
            assert!(
                name == "sight" || !overlap(quad, &FIGHT),
                "{name} is in the middle: {quad:?}"
            );
            for (other, shapes) in &self.pieces {
                assert!(
                    !shapes.iter().any(|it| overlap(it, quad)),
                    "{name} is on {other}: {quad:?}"
                );
            }
        }
        self.pieces.push((name, drawn));
    }

    /// The fill of all the pieces, in screens.
    fn fill(&self) -> f32 {
        let shapes = self.pieces.iter().flat_map(|(_, shapes)| shapes);
        shapes
            .map(|it| 4.0 * it.half.element_product())
            .sum::<f32>()
            / TOP_SIZE.element_product()
    }

    /// Adds all that the two columns may hold at once, each at its largest.
    fn add_columns(&mut self, message: &str) {
        let mut captions = Captions::default();
        captions.tick(true);
        for sound in [Sound::Homing, Sound::Launch, Sound::Splash] {
            captions.hear(sound, 0.2, -1.0);
        }
        self.add("captions", |painter, layout| {
            captions.draw_at_sea(painter, layout)
        });
        let name = PlayerName::from(WIDEST_NAME).unwrap();
        let mut feed = Feed::default();
        feed.tick(&[Cause::Homing; 3].map(|cause| BattleEvent::Sunk {
            target: Target::Sub(PLAYER),
            by: Some(ENEMY_BOAT),
            cause,
            at: START,
        }));
        let party = |_| (SenderRelation::Enemy, name);
        self.add("feed", |painter, layout| feed.draw(painter, layout, &party));
        let mut inbox = Inbox::new(WordFilter::load(&RepoStorage).unwrap());
        for _ in 0..8 {
            inbox.receive(
                name,
                SenderRelation::Enemy,
                ChatMessage::new(Audience::Everybody, message),
            );
        }
        self.add("chat", |painter, layout| {
            draw_chat_column(painter, layout, &inbox)
        });
    }

    fn add_sight(&mut self, own: &Sub, rise_m: f32) {
        let lead = Some(START + Vec3::new(0.0, rise_m, -50.0));
        self.add("sight", |painter, layout| {
            draw_sight(painter, layout, own, &camera(), lead, 1.0)
        });
    }
}

pub(super) fn threat_in(battle: &Battle, last: Option<Threat>, world: &World) -> Option<Threat> {
    let perception = battle.perception(PLAYER);
    Threat::next(last, perception, perception.lock_direction(), None, world)
}

/// Fires a torpedo at the player, from an offset.
pub(super) fn shoot(battle: &mut Battle, offset: Vec3, heading: Vec3, target: Option<Target>) {
    let sub = &battle.subs[ENEMY_BOAT];
    let torpedo = Torpedo::launch(ENEMY_BOAT, sub, START + offset, heading, target);
    battle.torpedoes.push(torpedo);
}

pub(super) const FAR_OFF: [Vec3; 1] = [Vec3::new(200.0, 0.0, 0.0)];

#[test]
fn in_a_mission_no_box_lies_on_another_or_on_the_sight() {
    let (ui, world) = (ui(), open_sea());
    let mut battle = battle_with(&world, &FAR_OFF);
    shoot(&mut battle, Vec3::X * 40.0, Vec3::NEG_X, None);
    let threat = threat_in(&battle, None, &world).unwrap();
    let own = &battle.subs[PLAYER];
    let objective = ObjectiveView {
        text: &"W".repeat(40),
        progress: Some((59_999, 60_000)),
        marker: None,
        has_beacon: false,
        ticks_left: Some(54_000),
        gauge: Some((&"W".repeat(22), 0.5)),
    };
    let line = DialogueLine {
        speaker: WIDEST_NAME.into(),
        text: "WWWWWWWWW ".repeat(11),
    };
    for (rise_m, is_threatened) in [(-24.0, true), (0.0, false), (22.0, true), (33.0, false)] {
        let sheet = &mut Sheet::new(&ui);
        sheet.add("gauges", |it, layout| {
            draw_gauges(it, layout, own, 1.0, Some(true), RADIO_PX)
        });
        sheet.add("task", |it, _| {
            draw_task(it, Some(&objective), Some(59_999))
        });
        sheet.add("radio", |it, layout| {
            draw_radio(it, layout, (&line, 400), TOP_SIZE.y)
        });
        if is_threatened {
            sheet.add("threat", |it, layout| {
                draw_threat_plate(it, layout, &threat, Helm::UpClimbs, false)
            });
        } else {
            let notice = HudNotice::new("Lower the periscope first, with {periscope}");
            sheet.add("notice", |it, layout| notice.draw_at_sea(it, layout));
            sheet.add("hint", |it, layout| {
                draw_troubles(it, layout, own, true, None, 0)
            });
        }
        sheet.add_columns("SUB AT E4 HELP");
        sheet.add_sight(own, rise_m);
    }
}

#[test]
fn a_hit_with_a_warning_up_and_the_radio_speaking_takes_under_half_a_screen_of_fill() {
    let (ui, world) = (ui(), open_sea());
    let mut battle = battle_with(&world, &FAR_OFF);
    shoot(&mut battle, Vec3::X * 40.0, Vec3::NEG_X, None);
    let threat = threat_in(&battle, None, &world).unwrap();
    let own = &battle.subs[PLAYER];
    let line = DialogueLine {
        speaker: "Maud".into(),
        text: "Halfway, and you're ahead. There's a repair crate on the next bend. Just drive through it.".into(),
    };
    let sheet = &mut Sheet::new(&ui);
    sheet.add("gauges", |it, layout| {
        draw_gauges(it, layout, own, 1.0, Some(true), RADIO_PX)
    });
    sheet.add("radio", |it, layout| {
        draw_radio(it, layout, (&line, 400), TOP_SIZE.y)
    });
    sheet.add("threat", |it, layout| {
        draw_threat_plate(it, layout, &threat, Helm::UpClimbs, false)
    });
    (sheet.pieces).push((
        "glow",
        quads(&ui, |it| _ = draw_edge_glow(it, ALARM, GLOW_PX, 1.0)),
    ));
    assert!(sheet.fill() < 0.5, "{}", sheet.fill());
}

#[test]
fn a_bearing_is_marked_under_its_point_of_the_compass_or_at_the_end_that_is_nearer() {
    let ui = ui();
    let place = |rad| {
        let heard = [Bearing {
            rad,
            strength: 1.0,
            kind: BearingKind::Screws,
        }];
        quads(&ui, |it| draw_bearings(it, &heard, 3.0))[1]
            .centre
            .x
            .round()
    };
    assert_eq!(
        [3.0, 2.5, -3.0, -1.0, 0.5].map(place),
        [200.0, 172.0, 216.0, 260.0, 140.0]
    );
}

#[test]
fn in_a_match_no_box_lies_on_another_or_on_the_sight() {
    let (ui, world) = (ui(), open_sea());
    let battle = battle_with(&world, &[FAR_OFF[0]; 4]);
    let own = &battle.subs[PLAYER];
    type Headline = fn(&mut Painter2d, &mut Layout);
    let headlines: [Headline; 3] = [
        |it, layout| {
            draw_loss(
                it,
                layout,
                Some((Cause::Homing, Some(WIDEST_NAME))),
                Some(8),
            )
        },
        |it, layout| {
            draw_status(
                it,
                layout,
                "A bot has the helm. Steer or fire to take it back.",
            )
        },
        |it, layout| draw_rules(it, layout, MatchMode::Salvage, 0),
    ];
    for headline in headlines {
        let sheet = &mut Sheet::new(&ui);
        sheet.add("gauges", |it, layout| {
            draw_gauges(it, layout, own, 1.0, Some(false), 0)
        });
        sheet.add("teams", |it, _| {
            draw_teams(it, &battle, Scoreboard::new(MatchMode::Salvage))
        });
        sheet.add("watchers", |it, _| draw_replay_news(it, 8, None, true));
        sheet.add("headline", headline);
        sheet.add("vote", |it, layout| {
            draw_kick_vote(it, layout, WIDEST_NAME, [3, 4])
        });
        sheet.add_columns(&"W".repeat(32));
        sheet.add_sight(own, 25.0);
    }
}

#[test]
fn markers_and_names_in_a_melee_cover_no_hull_and_the_nearest_to_the_sight_is_named() {
    let (ui, world) = (ui(), open_sea());
    let offsets = [
        (22.0, 2.0, 50.0),
        (0.0, 0.0, 100.0),
        (-20.0, 9.0, 40.0),
        (-24.0, -9.0, 50.0),
        (25.0, -12.0, 45.0),
        (50.0, 25.0, 200.0),
    ];
    let battle = battle_with(
        &world,
        &offsets.map(|(x, y, ahead)| Vec3::new(x, y, -ahead)),
    );
    let camera = &camera();
    let named = RefCell::new(Vec::new());
    let markers = Markers {
        battle: &battle,
        perception: battle.perception(PLAYER),
        camera,
        goal: Some(battle.subs[ENEMY_BOAT].boat.position),
        name: &|target| {
            named.borrow_mut().push(target);
            PlayerName::from("FATHOM").ok()
        },
    };
    let drawn = quads(&ui, |painter| markers.draw(painter, &mut Layout::default()));
    for sub in battle.boats_of(Team::Red) {
        let hull = sub.capsule();
        let mut pixels = (0..=8u8).map(|step| {
            let pixel =
                camera.project(hull.a.lerp(hull.b, f32::from(step) / 8.0) - camera.position);
            let radius = hull.radius * camera.focal_px() / hull.a.distance(camera.position);
            Shape::circle(pixel.x, pixel.y, 0.8 * radius)
        });
        assert!(
            pixels
                .clone()
                .all(|part| !drawn.iter().any(|quad| overlap(quad, &part)))
        );
        assert!(pixels.any(|part| drawn.iter().any(|quad| overlap(quad, &part.grown(5.0)))));
    }
    let named = named.borrow();
    assert_eq!((named.len(), named[0]), (3, Target::Sub(SubId(2))));
}

#[test]
fn a_goal_under_a_box_is_pointed_at_from_outside_it() {
    let (ui, world) = (ui(), open_sea());
    let battle = battle_with(&world, &[]);
    let layout = &mut Layout::default();
    layout.reserve(layout::TOP_BAND);
    let markers = Markers {
        battle: &battle,
        perception: battle.perception(PLAYER),
        camera: &camera(),
        goal: Some(START + Vec3::new(0.0, 42.0, -81.0)),
        name: &|_| None,
    };
    let drawn = quads(&ui, |painter| markers.draw(painter, layout));
    assert!(drawn.len() > 2 && !drawn.iter().any(|quad| overlap(quad, &layout::TOP_BAND)));
}

#[test]
fn the_sight_is_never_drawn_on_the_players_boat() {
    let (ui, world) = (ui(), open_sea());
    let battle = battle_with(&world, &[]);
    let camera = &camera();
    let [tower, keel] = [2.9, -1.3].map(|y| camera.project(START + Vec3::Y * y - camera.position));
    let boat = Shape::rectangle(tower.x - 18.0, tower.y, 36.0, keel.y - tower.y);
    for drop_m in [0.0, 3.0, 6.0, 10.0, 14.0] {
        let lead = Some(START + Vec3::new(0.0, -drop_m, -40.0));
        let drawn = quads(&ui, |painter| {
            let own = &battle.subs[PLAYER];
            draw_sight(painter, &mut Layout::default(), own, camera, lead, 0.0)
        });
        assert!(!drawn.is_empty() && !drawn.iter().any(|quad| overlap(quad, &boat)));
    }
}

#[test]
fn the_periscopes_pointer_and_figures_lie_where_labels_are_kept_out() {
    let (ui, world) = (ui(), open_sea());
    let drawn = |ships: &[Vec2]| {
        let mut battle = battle_with(&world, &[]);
        battle.subs[PLAYER].boat.position.y = -2.0;
        battle.subs[PLAYER].controls.periscope = Some(0.0);
        let ship = |at: &Vec2| Ship::new(ShipKind::Freighter, Team::Red, vec![*at], 0.0, &world);
        ships.iter().for_each(|at| battle.ships.push(ship(at)));
        (0..60).for_each(|_| battle.step(&world));
        quads(&ui, |it| {
            draw_eyepiece(it, battle.perception(PLAYER), &camera(), 1.0, true)
        })
    };
    let glass = drawn(&[]);
    for east_m in [-70.0, 0.0, 70.0] {
        let mut marks = drawn(&[Vec2::new(START.x + east_m, START.z - 160.0)]);
        marks.retain(|quad| !glass.contains(quad));
        let reach = |quad: &Shape| (quad.centre - EYEPIECE_SCALE.centre).abs() + quad.half;
        let is_inside = |quad: &Shape| reach(quad).cmple(EYEPIECE_SCALE.half).all();
        assert!(marks.len() > 3 && marks.iter().all(is_inside), "{marks:?}");
    }
}

#[test]
fn a_friends_mark_is_left_off_a_box() {
    let (ui, world) = (ui(), open_sea());
    let mut battle = battle_with(&world, &[Vec3::new(0.0, 20.0, -50.0)]);
    battle.subs[ENEMY_BOAT].team = Team::Blue;
    battle.set_contacts(Team::Blue, |_| true);
    let markers = Markers {
        battle: &battle,
        perception: battle.perception(PLAYER),
        camera: &camera(),
        goal: None,
        name: &|_| None,
    };
    let layout = &mut Layout::default();
    assert!(!quads(&ui, |it| markers.draw(it, &mut Layout::default())).is_empty());
    layout.reserve(layout::HEADLINE);
    assert!(quads(&ui, |it| markers.draw(it, layout)).is_empty());
}

#[test]
fn the_gauges_names_fit_their_layer_in_every_boat_on_a_map_with_a_halocline() {
    let ui = ui();
    for boat in BOATS {
        let stats = BoatClass::load(&RepoStorage, boat).unwrap().stats();
        let own = Sub::new(Team::Blue, stats, START, 0.0);
        // What does not fit is streamed, and then longer words take more of the stream.
        let [without, with] = [None, Some(true)].map(|is_below_layer| {
            let (mut frame, mut stream) = (Frame::default(), vec![0; STREAM_BYTES / 4]);
            let builder = &mut FrameBuilder::with_quad_cache(&mut frame, &mut stream);
            paint_layer(builder, &ui, |painter| {
                draw_gauges(
                    painter,
                    &mut Layout::default(),
                    &own,
                    0.0,
                    is_below_layer,
                    0,
                )
            });
            frame.stream_bytes
        });
        assert_eq!(with, without, "{boat}");
    }
}
