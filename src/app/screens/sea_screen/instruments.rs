//! Chooses what the HUD and the instrument panel show at sea.

use glam::{Vec2, Vec3};

use super::chat;
use super::hud_state::HudState;
use super::input::SeaInput;
use super::replay_viewer::ReplayViewer;
use super::viewpoint::{ViewMode, Viewpoint};
use crate::app::input::InputAction;
use crate::app::screens::Comms;
use crate::app::settings::Settings;
use crate::app::ui::menu::MenuArt;
use crate::app::ui::panel::{Panel, Plot};
use crate::app::ui::{ALARM, Painter2d, PanelMode, hud};
use crate::net::{MatchPhase, Replica, SessionStatus};
use crate::render::StereoCamera;
use crate::sim::combat::{PLAYER, Sub, Target};
use crate::sim::mission::{PlaySession, Scene, SceneInfo, SceneParams};
use crate::sim::replay::Playback;
use crate::sim::sea::World;

/// The top of the radio's box: under the task, or in a cutscene over the lower bar.
const RADIO_TOPS: [f32; 2] = [37.0, 186.0];
/// Under the sight.
const NOTICE_TOP: f32 = 70.0;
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

/// The read-only state that the HUD and the panel are drawn from.
pub struct Instruments<'a> {
    pub params: &'a SceneParams,
    pub info: &'a SceneInfo,
    pub world: &'a World,
    pub session: &'a PlaySession,
    pub replica: Option<&'a Replica>,
    pub viewer: Option<(&'a ReplayViewer, &'a Playback)>,
    pub viewpoint: &'a Viewpoint,
    pub input: &'a SeaInput,
    pub state: &'a HudState,
    pub comms: &'a Comms,
}

impl Instruments<'_> {
    fn own(&self) -> &Sub {
        &self.session.battle.subs[PLAYER]
    }

    /// Draws the HUD. With the setting off there are only the dialogue, the captions and the
    /// periscope.
    pub fn draw_hud(&self, painter: &mut Painter2d, camera: &StereoCamera, settings: &Settings) {
        let session = self.session;
        let mode = self.viewpoint.mode;
        let scene = self.params.scene;
        let battle = &session.battle;
        let perception = battle.perception(self.viewpoint.watched);
        match mode {
            ViewMode::Cutscene => {
                let can_skip = self.input.can_skip(session);
                hud::draw_letterbox(painter, can_skip, self.state.refusal_glow);
            }
            ViewMode::Periscope => hud::draw_eyepiece(
                painter,
                perception,
                camera,
                self.viewpoint.zoom,
                self.params.difficulty < 3,
            ),
            ViewMode::Chase | ViewMode::Bow => {}
        }
        let mut captions = match mode {
            ViewMode::Cutscene => CAPTION_CORNERS[1],
            _ if settings.timings => CAPTION_CORNERS[2],
            _ => CAPTION_CORNERS[0],
        };
        if settings.hud && mode != ViewMode::Cutscene {
            let objective = session.objective();
            self.draw_markers(painter, camera, objective.as_ref().and_then(|it| it.marker));
            self.draw_gauges(painter);
            hud::draw_task(painter, objective.as_ref(), session.score());
            let is_unscripted = scene == Scene::Reef || scene.is_battle();
            if self.state.notice.is_shown() {
                self.state.notice.draw(painter, NOTICE_TOP);
            } else if is_unscripted {
                // A battle's own name has been through the word filter, if a stranger chose it.
                let place = if scene.is_battle() {
                    &self.info.name
                } else {
                    &self.world.map.name
                };
                hud::draw_place_name(painter, place, battle.tick);
            }
            if is_unscripted
                && self.viewer.is_none()
                && mode != ViewMode::Periscope
                && hud::draw_controls_list(painter, battle.tick)
            {
                captions = CAPTION_CORNERS[2];
            }
            hud::draw_chat(painter, &self.comms.inbox, CHAT_CORNER, CHAT_LINES, true);
        }
        if let Some((viewer, playback)) = self.viewer.filter(|_| settings.hud) {
            viewer.draw_hud(painter, playback, battle);
        }
        self.state.captions.draw(painter, captions);
        self.draw_network_status(painter);
        if let Some((line, age_ticks)) = session.radio() {
            hud::draw_radio(
                painter,
                line,
                age_ticks,
                RADIO_TOPS[usize::from(mode == ViewMode::Cutscene)],
            );
        }
    }

    /// Draws the markers that lie over things in the world.
    fn draw_markers(&self, painter: &mut Painter2d, camera: &StereoCamera, marker: Option<Vec3>) {
        let perception = self.session.battle.perception(self.viewpoint.watched);
        let labels = &mut hud::Labels::default();
        if let Some((square, left)) = self.comms.inbox.marked_squares().last() {
            hud::draw_marked_square(painter, camera, square, self.world, left, labels);
        }
        if self.own().is_afloat() && self.viewpoint.mode != ViewMode::Periscope {
            let lead = self.viewpoint.lead;
            hud::draw_sight(painter, perception, camera, lead, self.state.scored, labels);
        }
        let name = |id| match self.viewer {
            Some((viewer, playback)) => Some(viewer.captain_name(playback.seat().seat_of(id))),
            None => chat::captain_name(self.session, self.comms, id)
                .or(self.session.vessel_name(Target::Sub(id))),
        };
        hud::draw_markers(painter, perception, camera, marker, name, labels);
    }

    /// Draws the gauges round the screen's edges.
    fn draw_gauges(&self, painter: &mut Painter2d) {
        let session = self.session;
        let battle = &self.session.battle;
        let perception = battle.perception(self.viewpoint.watched);
        let watched = perception.own;
        let scoreboard = session.scoreboard();
        hud::draw_edge_glow(painter, ALARM, self.state.hurt);
        let ahead_rad = watched.boat.bearing_rad + self.viewpoint.free_look.rad.x;
        hud::draw_gauges(painter, watched, watched.periscope.unwrap_or(ahead_rad));
        // The viewer has its own prompts for a wreck, and for the end.
        let has_prompt = self.viewer.is_some_and(|(_, playback)| playback.is_over());
        if self.own().is_afloat() && !has_prompt {
            let is_off_the_map = self.world.offset_to_bounds(watched.boat.position) != Vec3::ZERO;
            hud::draw_warnings(
                painter,
                perception,
                is_off_the_map,
                self.hint(),
                self.viewer.is_none(),
            );
        } else if self.viewer.is_none() {
            hud::draw_respawn_wait(
                painter,
                self.own(),
                battle.tick,
                scoreboard,
                perception.id != PLAYER,
            );
        }
        if let Some(scoreboard) = scoreboard {
            hud::draw_teams(painter, battle, scoreboard);
            hud::draw_rules(painter, scoreboard.mode, battle.tick);
        }
    }

    /// A hint about the control that the player is using.
    pub fn hint(&self) -> Option<&'static str> {
        let own = self.own();
        Some(match self.state.periscope_ticks {
            _ if self.input.is_held(InputAction::Homing)
                && own.homing > 0
                && own.lock.is_none() =>
            {
                "Face a contact to lock on"
            }
            0 | PERISCOPE_HINT_TICKS.. => return None,
            _ if self.viewer.is_some() => return None,
            _ if self.info.is_periscope_only => "{steer}: turn, zoom    {fire}: fire",
            _ => "{steer}: turn, zoom   {periscope}: lower",
        })
    }

    /// In a network match, says what the match is waiting for, or whose hit the kill cam shows.
    fn draw_network_status(&self, painter: &mut Painter2d) {
        let Some(replica) = self.replica else {
            return;
        };
        let name = |index| self.comms.name_in_room(index).unwrap_or_default();
        match replica.kill_cam() {
            _ if matches!(self.comms.session.status(), SessionStatus::Reconnecting) => {
                hud::draw_status(painter, "The host is not answering. Reconnecting...")
            }
            Some((sunk, Some(by))) => hud::draw_kill_cam_caption(
                painter,
                format_args!("{} sinks {}", name(by), name(sunk)),
            ),
            Some((sunk, None)) => {
                hud::draw_kill_cam_caption(painter, format_args!("{} goes down", name(sunk)))
            }
            None if replica.phase == MatchPhase::Waiting => {
                hud::draw_status(painter, "Waiting for the other captains...")
            }
            None if replica.is_helm_idle() && self.own().is_afloat() => hud::draw_status(
                painter,
                "A bot has the helm. Steer or fire to take it back.",
            ),
            None => {}
        }
        if let Some((_, room)) = self.comms.session.room()
            && room.present().any(|(_, it)| it.kick_vote.is_some())
        {
            let tallies = room
                .present()
                .map(|(seat, it)| (room.kick_votes(seat), it.name));
            if let Some((tally, name)) = tallies.max().filter(|([votes, _], _)| *votes > 0) {
                hud::draw_kick_vote(painter, &name, tally);
            }
        }
        if self.viewpoint.mode == ViewMode::Cutscene {
            hud::draw_chat(painter, &self.comms.inbox, CHAT_CORNER, CHAT_LINES, true);
        }
    }

    /// Draws the touch screen.
    pub fn draw_panel(&self, painter: &mut Painter2d, panel: &Panel, art: &MenuArt) {
        let battle = &self.session.battle;
        let plot = || Plot {
            perception: battle.perception(self.viewpoint.watched),
            marker: self
                .session
                .objective()
                .and_then(|objective| objective.marker),
            world: self.world,
            inbox: &self.comms.inbox,
        };
        let is_bow_view = self.viewpoint.is_at_the_bow;
        if let Some((viewer, playback)) = self.viewer {
            panel.draw_face(painter);
            if viewer.shows_map {
                panel.draw_map(painter, &plot());
            } else {
                panel.draw_instruments(painter, &plot(), is_bow_view, true);
            }
            return viewer.panel(playback, battle).draw(painter, art);
        }
        panel.draw(
            painter,
            self.input.levers(),
            self.own().controls.fire,
            self.comms.key.is_down(),
        );
        match self.input.panel_mode(&self.comms.key) {
            PanelMode::Scope => panel.draw_instruments(painter, &plot(), is_bow_view, false),
            PanelMode::Map => panel.draw_map(painter, &plot()),
            PanelMode::Morse => {
                panel.draw_morse_face(painter);
                let lists_orders = chat::has_bot_friends(self.session, self.comms);
                self.comms.key.draw(painter, lists_orders);
            }
        }
    }
}
