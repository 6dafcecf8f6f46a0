//! Chooses what the HUD and the instrument panel show at sea.

use glam::{Vec2, Vec3};

use super::SeaScreen;
use super::viewpoint::ViewMode;
use crate::app::input::InputAction;
use crate::app::screens::Comms;
use crate::app::settings::Settings;
use crate::app::ui::panel::Plot;
use crate::app::ui::{ALARM, Painter2d, PanelMode, UiResources, hud};
use crate::net::{MatchPhase, SessionStatus};
use crate::render::{FrameBuilder, StereoCamera};
use crate::sim::combat::PLAYER;
use crate::sim::mission::Scene;

/// The top of the radio's box: under the task, or in a cutscene over the lower bar.
const RADIO_TOPS: [f32; 2] = [37.0, 186.0];
const CHAT_CORNER: Vec2 = Vec2::new(4.0, 84.0);
const CHAT_LINES: usize = 4;
/// The captions' top right: between the chat and the tubes; in a cutscene, under the upper bar; and
/// in the middle while the right has the frame times or a list of controls.
const CAPTION_CORNERS: [Vec2; 3] = [
    Vec2::new(394.0, 156.0),
    Vec2::new(394.0, 28.0),
    Vec2::new(257.0, 156.0),
];
/// A periscope's controls are named for this long after it goes up.
const PERISCOPE_HINT_TICKS: u32 = 420;

impl SeaScreen {
    /// Draws the HUD. With the setting off there are only the dialogue, the captions and the
    /// periscope.
    pub(super) fn draw_hud(
        &self,
        painter: &mut Painter2d,
        camera: &StereoCamera,
        comms: &Comms,
        settings: &Settings,
    ) {
        let (session, kind, scene) = (&self.session, self.viewpoint.mode, self.params.scene);
        let battle = &session.battle;
        let lookout = battle.perception(self.viewpoint.watched);
        match kind {
            ViewMode::Cutscene => {
                let can_skip = self.skip_button().is_some() && !self.skip_guard.is_up();
                hud::draw_letterbox(painter, can_skip, self.refusal_glow);
            }
            ViewMode::Periscope => hud::draw_eyepiece(
                painter,
                lookout,
                camera,
                self.viewpoint.zoom,
                self.params.difficulty < 3,
            ),
            ViewMode::Chase | ViewMode::Bow => {}
        }
        let mut captions = match kind {
            ViewMode::Cutscene => CAPTION_CORNERS[1],
            _ if settings.timings => CAPTION_CORNERS[2],
            _ => CAPTION_CORNERS[0],
        };
        if settings.hud && kind != ViewMode::Cutscene {
            self.draw_markers(painter, camera, comms);
            self.draw_gauges(painter);
            let is_unscripted = scene == Scene::Reef || scene.is_battle();
            if self.notice.1 > 0.0 {
                hud::draw_notice(painter, self.notice.0, self.notice.1);
            } else if is_unscripted {
                hud::draw_place_name(painter, &self.world.map.name, battle.tick);
            }
            if is_unscripted
                && kind != ViewMode::Periscope
                && hud::draw_controls_list(painter, battle.tick)
            {
                captions = CAPTION_CORNERS[2];
            }
            hud::draw_chat(painter, &comms.inbox, CHAT_CORNER, CHAT_LINES, true);
        }
        self.captions.draw(painter, captions);
        self.draw_network_status(painter, comms);
        if let Some((line, age_ticks)) = session.radio() {
            hud::draw_radio(
                painter,
                line,
                age_ticks,
                RADIO_TOPS[usize::from(kind == ViewMode::Cutscene)],
            );
        }
    }

    /// Draws the markers that lie over things in the world.
    fn draw_markers(&self, painter: &mut Painter2d, camera: &StereoCamera, comms: &Comms) {
        let lookout = self.session.battle.perception(self.viewpoint.watched);
        let labels = &mut hud::Labels::default();
        if let Some((square, left)) = comms.inbox.marked_squares().last() {
            hud::draw_marked_square(painter, camera, square, &self.world, left, labels);
        }
        if self.own().is_afloat() && self.viewpoint.mode != ViewMode::Periscope {
            hud::draw_sight(painter, lookout, camera, self.scored, labels);
        }
        let marker = self.session.objective().and_then(|task| task.marker);
        let name = |index| self.captain_name(comms, index);
        hud::draw_markers(painter, lookout, camera, marker, name, labels);
    }

    /// Draws the gauges round the screen's edges.
    fn draw_gauges(&self, painter: &mut Painter2d) {
        let (session, battle) = (&self.session, &self.session.battle);
        let lookout = battle.perception(self.viewpoint.watched);
        let (watched, standing) = (lookout.own, session.scoreboard());
        hud::draw_edge_glow(painter, ALARM, self.hurt);
        let ahead_rad = watched.boat.bearing_rad + self.viewpoint.free_look.rad.x;
        hud::draw_compass(painter, watched.periscope.unwrap_or(ahead_rad));
        hud::draw_gauges(painter, watched);
        if self.own().is_afloat() {
            let is_off_the_map = self.world.offset_to_bounds(watched.boat.position) != Vec3::ZERO;
            hud::draw_warnings(painter, lookout, is_off_the_map, self.hint());
        } else {
            hud::draw_respawn_wait(
                painter,
                self.own(),
                battle.tick,
                standing,
                lookout.id != PLAYER,
            );
        }
        if let Some(standing) = standing {
            hud::draw_teams(painter, battle, standing);
            hud::draw_rules(painter, standing.mode, battle.tick);
        }
        hud::draw_task(painter, session.objective().as_ref(), session.score());
    }

    /// A hint about the control that the player is using.
    pub(super) fn hint(&self) -> Option<&'static str> {
        let own = self.own();
        Some(match self.periscope_ticks {
            _ if self.control_state.is_held(InputAction::Homing)
                && own.homing > 0
                && own.lock.is_none() =>
            {
                "Face a contact to lock on"
            }
            0 | PERISCOPE_HINT_TICKS.. => return None,
            _ if self.info.is_periscope_only => "{steer}: turn, zoom    {fire}: fire",
            _ => "{steer}: turn, zoom   {periscope}: lower",
        })
    }

    /// In a network match, says what the match is waiting for, or whose hit is being replayed.
    fn draw_network_status(&self, painter: &mut Painter2d, comms: &Comms) {
        let Some(replica) = &self.replica else {
            return;
        };
        let name = |index| comms.name_in_room(index).unwrap_or_default();
        match replica.replayed() {
            _ if comms.session.status() == SessionStatus::Reconnecting => {
                hud::draw_status(painter, "The host is not answering. Reconnecting...")
            }
            Some((sunk, Some(by))) => {
                hud::draw_replay_caption(painter, format_args!("{} sinks {}", name(by), name(sunk)))
            }
            Some((sunk, None)) => {
                hud::draw_replay_caption(painter, format_args!("{} goes down", name(sunk)))
            }
            None if replica.phase == MatchPhase::Waiting => {
                hud::draw_status(painter, "Waiting for the other captains...")
            }
            None => {}
        }
        if self.viewpoint.mode == ViewMode::Cutscene {
            hud::draw_chat(painter, &comms.inbox, CHAT_CORNER, CHAT_LINES, true);
        }
    }

    /// Draws the touch screen.
    pub fn draw_bottom(&self, builder: &mut FrameBuilder, ui: &UiResources, comms: &Comms) {
        let (panel, battle) = (&self.assets.panel, &self.session.battle);
        let plot = Plot {
            perception: battle.perception(self.viewpoint.watched),
            marker: self.session.objective().and_then(|task| task.marker),
            world: &self.world,
            inbox: &comms.inbox,
        };
        ui.draw_bottom_screen(builder, |painter| {
            panel.draw(
                painter,
                self.control_state.levers(self.autopilot_controls),
                self.own().controls.fire,
                comms.key.is_down(),
            );
            match self.panel_mode(comms) {
                PanelMode::Scope => {
                    panel.draw_instruments(painter, plot, self.viewpoint.is_at_the_bow)
                }
                PanelMode::Map => panel.draw_map(painter, plot),
                PanelMode::Morse => {
                    panel.draw_morse_face(painter);
                    comms.key.draw(painter);
                }
            }
        });
    }
}
