//! What the player sees, hears and is told of the guards.

use super::*;
use crate::sim::heist::play::{Alert, HeistEvent};

#[test]
fn the_guards_footsteps_are_captioned_only_if_captions_are_on() {
    for captions in [false, true] {
        let mut rig = HeistRig::when(|heist| heist.floor_state().is_some());
        rig.settings.captions = captions;
        let is_told = (0..3000).any(|_| {
            rig.tick(&[]);
            rig.screen
                .hud
                .captions
                .lines()
                .concat()
                .contains("Footsteps")
        });
        assert_eq!(is_told, captions);
    }
}

#[test]
fn each_hiding_place_in_the_players_room_has_an_arrow() {
    let rig = HeistRig::when(|heist| heist.floor_state().is_some_and(|it| it.room().is_some()));
    let now = rig.floor_state();
    let markers = scene::hide_markers(&rig.screen.heist, now);
    assert!(markers.len() >= 2);
    for hide in now.hiding_places() {
        let is_marked = (markers.iter()).any(|it| it.tip.xz().distance(hide.entry) < 0.5);
        assert_eq!(is_marked, now.floor.objects[hide.object].room == now.room());
    }
}

#[test]
fn the_nights_tune_breaks_into_a_run_when_a_guard_gives_chase() {
    use crate::audio::{Intensity, SoundFrame, Soundtrack};
    use crate::sim::heist::play::{HeistPhase, testing::raise_alarm};
    use crate::sim::{Ambience, Tune};

    let mut rig =
        HeistRig::when(|it| it.phase() == HeistPhase::Night && it.floor_state().is_some());
    let soundtrack = Soundtrack::new([Tune::Inspection, Tune::Night], Ambience::Sea, 0);
    rig.mixer = Mixer::load(&RepoStorage, soundtrack).unwrap();
    // A bar and a little more, with the guards held as they are.
    let mut listen = |heist: &Heist| {
        for _ in 0..140 {
            sfx::play_ambience(heist, &mut rig.mixer);
            rig.mixer.mix(&mut SoundFrame::default());
        }
        rig.mixer.music().unwrap()
    };
    assert_eq!(listen(&rig.screen.heist), (Tune::Night, Intensity::Low));
    raise_alarm(&mut rig.screen.heist);
    assert_eq!(listen(&rig.screen.heist), (Tune::Night, Intensity::Peak));
}

impl HeistRig {
    fn task(&self) -> &'static str {
        hud::task_text(self.floor_state(), self.screen.heist.def())
    }

    /// Stands in front of a hiding place, in a room with a guard or without, until there is a chase.
    fn chased_at_cover(is_guarded: bool) -> Self {
        let mut rig = Self::on_floor(deck("salvage-1"), 0, true);
        let now = rig.floor_state();
        let is_wanted = |hide: &&crate::sim::heist::HidingPlace| {
            let mut guards = now.guards.members.iter();
            guards.any(|guard| now.has_line_of_sight(guard.at, hide.entry)) == is_guarded
        };
        let hide = *now.hiding_places().iter().find(is_wanted).unwrap();
        let way = hide.at - hide.entry;
        let bearing_rad = bearing_of(Vec3::new(way.x, 0.0, way.y));
        testing::place_player(&mut rig.screen.heist, hide.entry, bearing_rad);
        if !is_guarded {
            testing::raise_alarm(&mut rig.screen.heist);
        }
        rig.wait_for(|it| it.floor_state().unwrap().guards.alert() == Alert::Chasing);
        rig
    }
}

#[test]
fn a_chased_player_is_told_to_run_and_once_hidden_to_stay_unless_they_were_seen() {
    for (is_seen, advice) in [(false, "Stay hidden"), (true, "Come out")] {
        let mut rig = HeistRig::chased_at_cover(is_seen);
        assert!(rig.task().starts_with("Run!"));
        rig.hold(Buttons::A, 5);
        assert!(rig.task().starts_with(advice), "{}", rig.task());
    }
}

#[test]
fn the_bell_says_nothing_over_a_chase() {
    for is_chased in [false, true] {
        let mut rig = HeistRig::on_floor(deck("salvage-1"), 0, true);
        rig.wait_for(|it| it.floor_state().unwrap().guards.lull_s() < Some(3.2));
        if is_chased {
            testing::raise_alarm(&mut rig.screen.heist);
        }
        rig.wait_for(|it| it.events().contains(&HeistEvent::Bell));
        assert_eq!(rig.screen.hud.notice.text.contains("bell"), !is_chased);
    }
}

#[test]
fn each_capture_says_what_went_wrong() {
    let mut asleep = HeistRig::on_floor(deck("salvage-1"), 0, true);
    testing::fall_asleep(&mut asleep.screen.heist, false);
    let mut hidden = HeistRig::chased_at_cover(true);
    hidden.hold(Buttons::A, 0);
    for (mut rig, cause) in [
        (asleep, "Wrong room"),
        (hidden, "He saw you hide."),
        (HeistRig::chased_at_cover(true), "He ran you down"),
    ] {
        rig.wait_for(|it| it.phase() == HeistPhase::Caught);
        assert!(rig.screen.hud.notice.text.starts_with(cause), "{cause}");
    }
}
