//! That each moment of a heist is shown as it is told.

use super::*;
use crate::app::ui::menu::MenuArtBuilder;
use crate::chat::morse::MorsePattern;
use crate::gpu::frame::{Frame, STREAM_BYTES};

impl HeistRig {
    /// Sleeps in the changed room, and watches the accomplice wink and tap.
    fn watch_the_accomplice(&mut self) {
        testing::fall_asleep(&mut self.screen.heist, true);
        while !self.screen.hud.notice.text.contains("winks") {
            self.tick(&[]);
        }
        let at = self.floor_state().accomplice().unwrap().at;
        let gesture = |rig: &HeistRig| rig.screen.staging.gesture(&rig.screen.heist);
        self.tick(&[]);
        assert!(gesture(self).unwrap().wink > 0.0 && self.shows(Vec3::new(at.x, 1.6, at.y)));
        let (mut strikes, mut was_down) = (0, false);
        while let Some(gesture) = gesture(self) {
            let is_down = self.floor_state().tapper.is_down();
            assert_eq!(gesture.strike == 1.0, is_down);
            assert!(!is_down || gesture.raise == 1.0 && self.shows(Vec3::new(at.x, 2.3, at.y)));
            strikes += usize::from(is_down && !was_down);
            was_down = is_down;
            self.tick(&[EventKind::Mouse([40, 10])]);
        }
        let code = self.floor_state().tapper.revealed();
        assert!(code.len() >= 3 && strikes == MorsePattern::marks_of(code).count());
    }

    /// Whether the touch screen holds a morse panel with this heading.
    fn is_headed(&self, heading: &'static str) -> bool {
        let resources = &mut GpuResources::default();
        let ui = UiResources::load(&RepoStorage, resources).unwrap();
        let mut art = MenuArtBuilder::default();
        let art = std::iter::repeat_with(|| art.tick(resources))
            .flatten()
            .next();
        let vertices = |draw: &dyn Fn(&mut Painter2d)| {
            let mut frame = Frame::default();
            let mut stream = vec![0; STREAM_BYTES / 4];
            paint_layer(&mut FrameBuilder::new(&mut frame, &mut stream), &ui, draw);
            let geometries = frame.draws.iter().map(|draw| &draw.geometry);
            let words = geometries.flat_map(|it| &stream[it.offset / 4..][..it.vertex_count * 3]);
            Vec::from_iter(words.copied())
        };
        let screen = &self.screen;
        let whole = vertices(&|it| screen.draw_bottom(it, art.as_ref().unwrap(), &self.comms));
        let panel = vertices(&|it| {
            screen
                .morse_widgets
                .draw_panel(it, &self.comms.key, heading)
        });
        whole.windows(panel.len()).any(|run| run == panel)
    }
}

#[test]
fn in_every_heist_the_wink_the_spanner_the_lock_and_the_prize_are_shown_to_one_who_faces_a_wall() {
    for def in every_heist() {
        let has_prize = !def.is_endless();
        let depth = def.floor_count() - 1;
        let mut rig = HeistRig::on_floor(def, depth, true);
        rig.watch_the_accomplice();

        let hatch = rig.floor_state().floor.hatch;
        testing::place_player(&mut rig.screen.heist, hatch, 1.4);
        rig.wait(100);
        assert!(rig.shows(rig.goal()) && rig.stage().lid.open == 0.0);
        let heading = ["HATCH LOCK", "STRONGBOX LOCK"][usize::from(has_prize)];
        assert!(rig.is_headed(heading) && !rig.is_headed("PRACTICE"));
        let code = rig.floor_state().tapper.revealed().to_owned();
        rig.key(&code);
        rig.wait(70);
        assert!(rig.shows(rig.goal()) && rig.stage().lid.open == 1.0);

        rig.hold(Buttons::A, 0);
        // No move of the mouse loses the moment.
        (0..200).for_each(|_| rig.tick(&[EventKind::Mouse([30, 5])]));
        let prize = PrizePose::shown_at(&rig.floor_state().floor);
        assert_eq!(
            rig.stage().prize.taken_s > Some(3.0) && rig.shows(prize),
            has_prize
        );
        assert_eq!(rig.screen.is_loading(), !has_prize);
    }
}

#[test]
fn the_hatch_or_the_strongbox_never_leaves_the_picture_of_one_who_walks_up_to_it() {
    for (depth, is_night, has_mouse) in [(0, false, false), (0, true, true), (2, true, false)] {
        let mut rig = HeistRig::on_floor(deck("salvage-1"), depth, is_night);
        let start = rig.goal().xz() + Vec2::new(0.3, 5.5);
        testing::place_player(&mut rig.screen.heist, start, 0.0);
        rig.tick(&[EventKind::Walk([0, 1000])]);
        for _ in 0..170 {
            let tremor = [EventKind::Mouse([0, 1])];
            rig.tick(&tremor[..usize::from(has_mouse)]);
            let range_m = rig.floor_state().player.at.distance(rig.goal().xz());
            assert!(rig.shows(rig.goal()), "at {range_m} m");
            assert!(range_m > 3.1 || rig.screen.heist.prompt().is_some());
        }
    }
}

#[test]
fn a_code_is_keyed_only_from_the_alcove_where_no_guard_can_see() {
    let mut rig = HeistRig::on_floor(deck("salvage-1"), 0, true);
    rig.watch_the_accomplice();
    for (range_m, prompt) in [(2.5, Prompt::StepUp), (1.2, Prompt::KeyCode)] {
        let at = rig.goal().xz() + Vec2::Y * range_m;
        testing::place_player(&mut rig.screen.heist, at, 0.0);
        assert_eq!(rig.screen.heist.prompt(), Some(prompt));
    }
}

#[test]
fn a_boarding_shows_a_crippled_boat_and_calls_its_prize_what_the_chart_did() {
    let rig = HeistRig::on_floor(every_heist().pop().unwrap(), 0, true);
    let heist = &rig.screen.heist;
    let promise = format!("In her strongbox: {}.", heist.prize_name());
    assert_eq!(heist.def().summary, promise);
    assert!(rig.screen.cutscene.boat_pose(heist).is_crippled);
}

#[test]
#[cfg_attr(
    target_arch = "arm",
    ignore = "a whole inspection is slow under emulation"
)]
fn the_view_turns_to_the_hatch_which_opens_and_is_climbed_into_before_the_next_floor() {
    let mut rig = HeistRig::when(|heist| heist.prompt() == Some(Prompt::KeyCode));
    // Up against the wall beyond it.
    rig.tick(&[EventKind::Pad([0, 1000])]);
    rig.wait(90);
    assert!(rig.shows(rig.goal()) && rig.stage().lid.open == 0.0);
    rig.tick(&[EventKind::Pad([400, 0])]);
    rig.wait(40);
    assert!(!rig.shows(rig.goal()), "turning gives the view back");
    rig.tick(&[EventKind::Pad([0, 0])]);

    let code = rig.floor_state().tapper.revealed().to_owned();
    rig.key(&code);
    rig.wait(70);
    assert!(rig.shows(rig.goal()) && rig.stage().lid.open == 1.0);
    rig.hold(Buttons::A, 35);
    let eye = rig
        .screen
        .staging
        .camera(&rig.floor_state().player, 0.0)
        .position;
    assert!(
        !rig.screen.is_loading() && eye.distance(rig.goal()) < 1.1,
        "{eye}"
    );
    rig.wait(10);
    assert!(rig.screen.is_loading());
}

#[test]
#[cfg_attr(
    target_arch = "arm",
    ignore = "a whole inspection is slow under emulation"
)]
fn the_strongbox_opens_and_the_prize_is_held_up_in_the_middle_of_the_picture() {
    let mut rig = HeistRig::when(|heist| heist.prompt() == Some(Prompt::TakePrize));
    rig.hold(Buttons::A, 50);
    assert!(rig.shows(rig.goal() + Vec3::Y * 0.4) && rig.stage().prize.taken_s.is_none());
    rig.wait(200);
    assert!(rig.stage().lid.open == 1.0 && rig.stage().prize.taken_s > Some(3.0));
    assert!(rig.shows(PrizePose::shown_at(&rig.floor_state().floor)) && !rig.screen.is_loading());
}
