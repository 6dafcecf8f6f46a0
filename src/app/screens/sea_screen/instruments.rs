//! Chooses what the HUD and the instrument panel show at sea.

use std::fmt::Write;

use arrayvec::ArrayString;
use glam::{Vec2, Vec3};

use super::hud_state::HudState;
use super::input::SeaInput;
use super::replay_viewer::ReplayViewer;
use super::viewpoint::{ViewMode, Viewpoint};
use super::water_hint::water_hint;
use super::{chat, distress};
use crate::app::input::{InputAction, MouseState};
use crate::app::screens::Comms;
use crate::app::settings::Settings;
use crate::app::ui::hud::{Helm, Layout};
use crate::app::ui::menu::MenuArt;
use crate::app::ui::panel::{Panel, Plot};
use crate::app::ui::{ALARM, IVORY, Painter2d, PanelMode, hud};
use crate::base::maths::{TICKS_PER_SECOND, bearing_of, direction};
use crate::chat::{PlayerName, SenderRelation};
use crate::net::{MatchPhase, Replica, SessionStatus};
use crate::render::{StereoCamera, TOP_SIZE};
use crate::sim::combat::{Bearing, PLAYER, Sub, Target, Team};
use crate::sim::mission::{PlaySession, Scene, SceneInfo, SceneParams};
use crate::sim::replay::Playback;
use crate::sim::sea::World;

/// In a cutscene the radio's box ends over the lower bar, and the captions start under the upper.
const CUTSCENE_RADIO_BOTTOM: f32 = 216.0;
const CUTSCENE_CAPTIONS: Vec2 = Vec2::new(394.0, 28.0);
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
    pub bearings: &'a [Bearing],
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
        let layout = &mut Layout::default();
        let threat = self.state.threat.as_ref().filter(|it| it.has_side());
        match self.viewpoint.mode {
            ViewMode::Cutscene => return self.draw_cutscene(painter, layout),
            ViewMode::Periscope => hud::draw_eyepiece(
                painter,
                session.battle.perception(self.viewpoint.watched),
                camera,
                self.viewpoint.zoom,
                self.params.difficulty < 3,
            ),
            ViewMode::Chase | ViewMode::Bow => {}
        }
        if settings.hud
            && !hud::draw_edge_glow(painter, ALARM, hud::GLOW_PX, self.state.hurt)
            && let Some(threat) = threat
        {
            hud::draw_threat_glow(painter, threat, camera);
        }
        if let Some(line) = session.radio() {
            let sunk_px = hud::RADIO_PX - self.state.lift_px;
            hud::draw_radio(painter, layout, line, TOP_SIZE.y + f32::from(sunk_px));
        }
        if settings.timings {
            layout.reserve(hud::TIMINGS);
        }
        self.draw_network_status(painter, layout);
        if !settings.hud {
            return self.state.captions.draw_at_sea(painter, layout);
        }
        let objective = session.objective();
        if let Some((viewer, playback)) = self.viewer {
            viewer.draw_hud(painter, layout, playback, &session.battle);
        }
        self.draw_gauges(painter, layout);
        hud::draw_task(painter, objective.as_ref(), session.score());
        self.draw_headline(painter, layout, camera, settings);
        if let Some(castaway) = distress::loudest(session) {
            let call = distress::call(castaway, session, bearing_of(camera.forward));
            hud::draw_distress_call(painter, layout, call);
        }
        self.draw_columns(painter, layout);
        self.draw_markers(painter, layout, camera, objective.and_then(|it| it.marker));
        if let Some(threat) = threat {
            hud::draw_threat_side(painter, threat, self.own(), camera);
        }
    }

    #[inline(never)]
    fn draw_cutscene(&self, painter: &mut Painter2d, layout: &mut Layout) {
        let can_skip = self.input.can_skip(self.session);
        hud::draw_letterbox(painter, can_skip, self.state.refusal_glow);
        self.state.captions.draw(painter, CUTSCENE_CAPTIONS);
        self.draw_network_status(painter, layout);
        if let Some(line) = self.session.radio() {
            hud::draw_radio(painter, layout, line, CUTSCENE_RADIO_BOTTOM);
        }
    }

    /// What a boat or a ship is called: in a match, by its captain's name.
    fn name_of(&self, target: Target) -> Option<PlayerName> {
        let captain = match (target, self.viewer) {
            (Target::Sub(id), Some((viewer, playback))) => {
                Some(viewer.captain_name(playback.seat().seat_of(id)))
            }
            (Target::Sub(id), None) => chat::captain_name(self.session, self.comms, id),
            (Target::Ship(_), _) => None,
        };
        captain.or_else(|| self.session.vessel_name(target))
    }

    fn party(&self, target: Target) -> hud::Party {
        let battle = &self.session.battle;
        let team = match target {
            Target::Sub(id) => battle.subs[id].team,
            Target::Ship(id) => battle.ships[id].team,
        };
        let relation = match team {
            _ if target == Target::Sub(PLAYER) && self.viewer.is_none() => SenderRelation::Own,
            Team::Blue => SenderRelation::Friend,
            Team::Red => SenderRelation::Enemy,
        };
        (relation, self.name_of(target).unwrap_or_default())
    }

    /// Draws the markers that lie over things in the world.
    fn draw_markers(
        &self,
        painter: &mut Painter2d,
        layout: &mut Layout,
        camera: &StereoCamera,
        goal: Option<Vec3>,
    ) {
        let battle = &self.session.battle;
        if self.viewpoint.mode == ViewMode::Periscope {
            layout.reserve(hud::EYEPIECE_SCALE);
        } else if self.own().is_afloat() {
            let lead = self.viewpoint.lead;
            if let Some(mouse) = &self.viewpoint.mouse
                && let Some(aim_rad) = mouse.aim_rad
            {
                let boat = &self.own().boat;
                let way = direction(boat.bearing_rad + aim_rad.x, aim_rad.y);
                let aim = boat.position + way * self.viewpoint.aim_range_m;
                hud::draw_aim(painter, camera, aim, mouse.slope);
            }
            hud::draw_sight(painter, layout, self.own(), camera, lead, self.state.scored);
        }
        let markers = hud::Markers {
            battle,
            perception: battle.perception(self.viewpoint.watched),
            camera,
            goal,
            name: &|target| self.name_of(target),
        };
        markers.draw(painter, layout);
        if let Some((square, left)) = self.comms.inbox.marked_squares().last() {
            hud::draw_marked_square(painter, layout, camera, square, self.world, left);
        }
    }

    /// Draws the gauges round the screen's edges.
    fn draw_gauges(&self, painter: &mut Painter2d, layout: &mut Layout) {
        let battle = &self.session.battle;
        let watched = &battle.subs[self.viewpoint.watched];
        let ahead_rad = watched.boat.bearing_rad + self.viewpoint.turn_rad();
        let is_below_layer = (self.world.halocline_y()).map(|y| watched.boat.position.y < y);
        let bearing_rad = watched.periscope.unwrap_or(ahead_rad);
        hud::draw_gauges(
            painter,
            layout,
            watched,
            bearing_rad,
            is_below_layer,
            self.state.lift_px,
        );
        hud::draw_bearings(painter, self.bearings, bearing_rad);
        if let Some(scoreboard) = self.session.scoreboard() {
            hud::draw_teams(painter, battle, scoreboard);
        }
    }

    /// Draws the most urgent of what goes over the middle: a threat, a loss, notices, or the rules.
    fn draw_headline(
        &self,
        painter: &mut Painter2d,
        layout: &mut Layout,
        camera: &StereoCamera,
        settings: &Settings,
    ) {
        let own = self.own();
        let tick = self.session.battle.tick;
        // A status, such as that the host is not answering, comes before all of these.
        let is_free = layout.is_free(hud::layout::HEADLINE);
        if let Some(threat) = self.state.threat.as_ref().filter(|_| is_free) {
            let helm = match settings.invert_y {
                _ if self.viewer.is_some() || self.info.is_periscope_only => Helm::Unmanned,
                true => Helm::UpDives,
                false => Helm::UpClimbs,
            };
            let target = own.lock.map(|lock| lock.target).or(self.viewpoint.target);
            let is_faint = (target.and_then(|target| self.session.battle.apparent(target)))
                .is_some_and(|(_, hull, _)| hud::is_behind_plate(camera, hull.a.midpoint(hull.b)));
            return hud::draw_threat_plate(painter, layout, threat, helm, is_faint);
        }
        if !own.is_afloat() && is_free && self.viewpoint.watched == PLAYER {
            return self.draw_loss(painter, layout);
        }
        self.state.notice.draw_at_sea(painter, layout);
        if own.is_afloat() {
            let is_off_the_map = self.world.offset_to_bounds(own.boat.position) != Vec3::ZERO;
            let mouse = painter.ui.mouse;
            let hint = (self.hint(mouse).or(self.state.coach.hint()))
                .or_else(|| water_hint(own, self.world));
            hud::draw_troubles(painter, layout, own, is_off_the_map, hint, tick);
        } else if self.viewpoint.watched != PLAYER {
            self.draw_wait(painter, layout);
        }
        if let Some(scoreboard) = self.session.scoreboard() {
            hud::draw_rules(painter, layout, scoreboard.mode, tick);
        }
    }

    /// The seconds until a sunk player has a new boat, if they will.
    fn respawn_s(&self) -> Option<u32> {
        let ticks =
            (self.session.scoreboard()?).respawn_ticks(self.own(), self.session.battle.tick)?;
        Some(ticks.div_ceil(TICKS_PER_SECOND).max(1))
    }

    #[inline(never)]
    fn draw_loss(&self, painter: &mut Painter2d, layout: &mut Layout) {
        let loss = self.state.loss;
        let owner = loss.and_then(|loss| self.name_of(Target::Sub(loss.by?)));
        hud::draw_loss(
            painter,
            layout,
            loss.map(|loss| (loss.cause, owner.as_deref())),
            self.respawn_s(),
        );
    }

    /// Tells a player who watches a friend what they can do, and how long they have to wait.
    #[inline(never)]
    fn draw_wait(&self, painter: &mut Painter2d, layout: &mut Layout) {
        let mut text = ArrayString::<64>::new();
        _ = match self.respawn_s() {
            Some(seconds) => write!(text, "New boat in {seconds}."),
            None => write!(text, "You are sunk."),
        };
        _ = text.try_push_str(" {fire} watches another boat");
        hud::draw_hint(painter, layout, &text, IVORY.opaque());
    }

    /// Draws what goes at the two sides, and what a scene opens with.
    fn draw_columns(&self, painter: &mut Painter2d, layout: &mut Layout) {
        let scene = self.params.scene;
        let tick = self.session.battle.tick;
        let is_unscripted = scene == Scene::Reef || scene.is_battle();
        if is_unscripted && self.viewer.is_none() && self.viewpoint.mode != ViewMode::Periscope {
            hud::draw_controls_list(painter, layout, tick);
        }
        self.state.captions.draw_at_sea(painter, layout);
        self.state
            .feed
            .draw(painter, layout, &|target| self.party(target));
        hud::draw_chat_column(painter, layout, &self.comms.inbox);
        if is_unscripted {
            // A battle's own name has been through the word filter, if a stranger chose it.
            let place = if scene.is_battle() {
                &self.info.name
            } else {
                &self.world.map.name
            };
            hud::draw_place_name(painter, layout, place, tick);
        }
    }

    /// A hint about the control that the player is using.
    pub fn hint(&self, mouse: MouseState) -> Option<&'static str> {
        let own = self.own();
        Some(match self.state.periscope_ticks {
            _ if self.input.is_held(InputAction::Homing)
                && own.homing > 0
                && own.lock.is_none() =>
            {
                let is_across = |lead| self.world.crosses_halocline(own.boat.position, lead);
                if self.viewpoint.lead.is_some_and(is_across) {
                    "No lock through the layer"
                } else {
                    "Face a contact to lock on"
                }
            }
            _ if mouse.hint().is_some() => return mouse.hint(),
            0 | PERISCOPE_HINT_TICKS.. => return None,
            _ if self.viewer.is_some() => return None,
            _ if self.info.is_periscope_only => "{aim}: turn, zoom    {fire}: fire",
            _ => "{aim}: turn, zoom   {periscope}: lower",
        })
    }

    /// In a network match, says what the match is waiting for, or whose hit the kill cam shows.
    fn draw_network_status(&self, painter: &mut Painter2d, layout: &mut Layout) {
        let Some(replica) = self.replica else {
            return;
        };
        let name = |index| self.comms.name_in_room(index).unwrap_or_default();
        match replica.kill_cam() {
            _ if matches!(self.comms.session.status(), SessionStatus::Reconnecting) => {
                hud::draw_status(
                    painter,
                    layout,
                    "The host is not answering. Reconnecting...",
                )
            }
            Some((sunk, Some(by))) => hud::draw_kill_cam_caption(
                painter,
                format_args!("{} sinks {}", name(by), name(sunk)),
            ),
            Some((sunk, None)) => {
                hud::draw_kill_cam_caption(painter, format_args!("{} goes down", name(sunk)))
            }
            None if replica.phase == MatchPhase::Waiting => {
                hud::draw_status(painter, layout, "Waiting for the other captains...")
            }
            None if replica.is_helm_idle() && self.own().is_afloat() => hud::draw_status(
                painter,
                layout,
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
                hud::draw_kick_vote(painter, layout, &name, tally);
            }
        }
        if self.viewpoint.mode == ViewMode::Cutscene {
            hud::draw_chat_column(painter, layout, &self.comms.inbox);
        }
    }

    /// Draws the touch screen.
    pub fn draw_panel(&self, painter: &mut Painter2d, panel: &Panel, art: &MenuArt) {
        let battle = &self.session.battle;
        let plot = || Plot {
            perception: battle.perception(self.viewpoint.watched),
            bearings: self.bearings,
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
            self.own(),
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
