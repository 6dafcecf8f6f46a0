//! Tests of the HUD as a whole: where its boxes and markers lie, and what it warns of.

use std::cell::RefCell;
use std::f32::consts::FRAC_PI_2;

use glam::Vec3;

use super::layout::FIGHT;
use super::threat::{Advice, Side};
use super::*;
use crate::app::ui::{ALARM, UiResources, paint_layer};
use crate::audio::Sound;
use crate::base::assets::RepoStorage;
use crate::base::maths::direction;
use crate::chat::word_filter::WordFilter;
use crate::chat::{Audience, ChatMessage, Inbox, PlayerName, SenderRelation};
use crate::gpu::frame::{Frame, STREAM_BYTES};
use crate::render::{FrameBuilder, GpuResources, StereoCamera, Vertex2d};
use crate::sim::DialogueLine;
use crate::sim::combat::{
    Battle, BattleEvent, Bearing, BearingKind, Cause, PLAYER, Sub, SubId, Target, Team, Torpedo,
};
use crate::sim::loadout::BoatClass;
use crate::sim::match_rules::{MatchMode, Scoreboard};
use crate::sim::mission::ObjectiveView;
use crate::sim::sea::{Controls, World};

const WIDEST_NAME: &str = "WWWWWWWWWWWW";
const START: Vec3 = Vec3::new(300.0, -12.0, 300.0);
const ENEMY_BOAT: SubId = SubId(1);

fn ui() -> UiResources {
    UiResources::load(&RepoStorage, &mut GpuResources::default()).unwrap()
}

fn open_sea() -> World {
    World::load(&RepoStorage, "roads").unwrap()
}

/// The player at [`START`], facing north, and enemies at some offsets, all of them found.
fn battle_with(world: &World, offsets: &[Vec3]) -> Battle {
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

fn threat_in(battle: &Battle, last: Option<Threat>, world: &World) -> Option<Threat> {
    let perception = battle.perception(PLAYER);
    Threat::next(last, perception, perception.lock_direction(), None, world)
}

/// Fires a torpedo at the player, from an offset.
fn shoot(battle: &mut Battle, offset: Vec3, heading: Vec3, target: Option<Target>) {
    let sub = &battle.subs[ENEMY_BOAT];
    let torpedo = Torpedo::launch(ENEMY_BOAT, sub, START + offset, heading, target);
    battle.torpedoes.push(torpedo);
}

const FAR_OFF: [Vec3; 1] = [Vec3::new(200.0, 0.0, 0.0)];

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
                draw_threat_plate(it, layout, &threat, Helm::UpClimbs)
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
        draw_threat_plate(it, layout, &threat, Helm::UpClimbs)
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
fn a_torpedo_on_course_is_warned_of_from_each_side_and_one_that_will_miss_is_not() {
    let world = open_sea();
    let sides = [
        (Vec3::NEG_Z, Side::Ahead),
        (Vec3::Z, Side::Astern),
        (Vec3::NEG_X, Side::Port),
        (Vec3::X, Side::Starboard),
        (Vec3::Y, Side::Above),
        (Vec3::NEG_Y, Side::Below),
    ];
    for (way, side) in sides {
        let seen = |heading: Vec3, target| {
            let mut battle = battle_with(&world, &FAR_OFF);
            shoot(&mut battle, way * 60.0, heading.normalize(), target);
            threat_in(&battle, None, &world).map(|it| (it.kind, it.side))
        };
        let wide = way.any_orthonormal_vector() * 0.3 - way;
        assert_eq!(seen(-way, None), Some((ThreatKind::Torpedo, side)));
        assert_eq!([seen(wide, None), seen(way, None)], [None; 2]);
        assert_eq!(
            seen(wide, Some(Target::Sub(PLAYER))),
            Some((ThreatKind::Homing, side))
        );
    }
}

#[test]
fn doing_as_a_warning_says_within_half_a_second_makes_a_torpedo_from_60_m_miss() {
    let world = open_sea();
    for (bearing_rad, is_homing) in [(0.0, false), (1.5, false), (3.0, false), (-2.0, true)] {
        let is_hit = |obeys: bool| {
            let mut battle = battle_with(&world, &FAR_OFF);
            let way = direction(bearing_rad, 0.0);
            shoot(
                &mut battle,
                way * 60.0,
                -way,
                is_homing.then_some(Target::Sub(PLAYER)),
            );
            let mut threat = None;
            for _ in 0..300 {
                threat = threat_in(&battle, threat, &world);
                let heeded = threat.filter(|it| obeys && it.age_ticks >= 30);
                let controls = match heeded.map(|it| it.advice) {
                    Some(Advice::Climb) => Controls {
                        ballast: 1.0,
                        ..Controls::default()
                    },
                    Some(Advice::Dive) => Controls {
                        ballast: -1.0,
                        ..Controls::default()
                    },
                    Some(Advice::Mask) => Controls {
                        toggle_mask: !battle.subs[PLAYER].is_masked,
                        ..Controls::default()
                    },
                    _ => Controls::default(),
                };
                battle.set_controls(PLAYER, controls);
                battle.step(&world);
            }
            battle.subs[PLAYER].health() < 1.0
        };
        assert_eq!(
            [is_hit(false), is_hit(true)],
            [true, false],
            "{bearing_rad}"
        );
    }
}

#[test]
fn advice_is_what_the_boat_can_do() {
    let world = open_sea();
    let advice = |target, change: fn(&mut Sub)| {
        let mut battle = battle_with(&world, &FAR_OFF);
        change(&mut battle.subs[PLAYER]);
        let offset = battle.subs[PLAYER].boat.position - START + Vec3::X * 40.0;
        shoot(&mut battle, offset, Vec3::NEG_X, target);
        threat_in(&battle, None, &world).unwrap().advice
    };
    let homing = Some(Target::Sub(PLAYER));
    assert_eq!(advice(homing, |_| {}), Advice::Mask);
    assert_eq!(advice(homing, |it| it.air_s = 1.0), Advice::FindCover);
    let over_the_layer = |it: &mut Sub| {
        it.air_s = 1.0;
        it.boat.position.y = open_sea().halocline_y().unwrap() + 3.0;
    };
    assert_eq!(advice(homing, over_the_layer), Advice::DiveThroughLayer);
    assert_eq!(advice(None, |it| it.boat.position.y = -3.0), Advice::Dive);
    assert_eq!(advice(None, |it| it.boat.velocity.y = -1.0), Advice::Climb);
    assert_eq!(
        advice(None, |it| it.periscope = Some(0.0)),
        Advice::LowerPeriscope
    );
}
