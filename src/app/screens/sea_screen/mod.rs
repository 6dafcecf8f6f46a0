//! The sea screen: a play session, with its input, camera, fish, sound and instruments.

mod draw;
mod entity_meshes;
mod free_look;
mod input;
mod instruments;
mod loading;
mod match_events;
mod presentation;
mod sfx;
#[cfg(test)]
mod tests;
mod vessel_builder;
mod viewpoint;

pub use loading::SeaScreenLoader;

use super::Comms;
use crate::app::input::{Event, Input, SkipGuard};
use crate::app::settings::Settings;
use crate::app::ui::hud::Captions;
use crate::app::ui::{ControlState, PanelMode};
use crate::audio::Mixer;
use crate::base::maths::Capsule;
use crate::chat::{Audience, ChatMessage, PlayerName, SenderRelation};
use crate::net::Replica;
use crate::render::boids::{MAX_HULLS, MAX_THREATS, School, Surroundings};
use crate::render::effects::Effects;
use crate::sim::combat::{MAX_SUBS, PLAYER, Sub, SubId};
use crate::sim::match_rules::{SEATS, TEAM_BOATS};
use crate::sim::mission::{PlaySession, SceneInfo, SceneParams};
use crate::sim::sea::{Controls, World};
use draw::SeaAssets;
use presentation::{BOX_AHEAD_M, BoatAnimation};
use viewpoint::Viewpoint;

/// A scene being played at sea.
pub struct SeaScreen {
    pub params: SceneParams,
    pub info: SceneInfo,
    pub world: World,
    pub session: PlaySession,
    /// In an online match, moves the session's battle from the host's snapshots.
    pub replica: Option<Replica>,
    pub school: School,
    /// The number of fish drawn in the last frame.
    pub fish_drawn: usize,
    assets: SeaAssets,
    viewpoint: Viewpoint,
    effects: Effects,
    looks: [BoatAnimation; MAX_SUBS],
    control_state: ControlState,
    has_autopilot: bool,
    /// What the autopilot asked for in the last tick.
    autopilot_controls: Controls,
    shows_map: bool,
    /// The notice's text, and how much of its time is left, from 1 to 0.
    notice: (&'static str, f32),
    /// 1 when the player is hit, and when they score a hit; both fade.
    hurt: f32,
    scored: f32,
    /// 1 when a button is refused in a cutscene. It fades too.
    refusal_glow: f32,
    /// Raised by every tick of play, for the cutscene that may follow it.
    skip_guard: SkipGuard,
    /// How long the view has been through the periscope.
    periscope_ticks: u32,
    captions: Captions,
    hulls: Vec<Capsule>,
    threats: Vec<Capsule>,
    fish_rest: bool,
}

impl SeaScreen {
    fn new(
        loader: &SeaScreenLoader,
        info: SceneInfo,
        world: World,
        mut session: PlaySession,
        assets: SeaAssets,
    ) -> Self {
        let replica = (loader.params.online_seat)
            .map(|(setup, seat)| Replica::new(setup, seat, &mut session.battle));
        let (params, viewpoint) = (loader.params.clone(), Viewpoint::new(&session, &world));
        let hulls = [session.battle.subs[PLAYER].capsule()];
        let surroundings = Surroundings {
            centre: viewpoint.ahead_under_water(BOX_AHEAD_M),
            habitat: &world,
            hulls: &hulls,
            threats: &[],
        };
        Self {
            school: School::with_target_count(
                loader.fish[0],
                loader.fish[1],
                params.seed,
                &surroundings,
            ),
            fish_drawn: 0,
            effects: Effects::new(params.seed),
            looks: [BoatAnimation::AT_REST; MAX_SUBS],
            control_state: ControlState::default(),
            has_autopilot: loader.autopilot || params.scene.steers_itself(),
            autopilot_controls: Controls::default(),
            shows_map: false,
            notice: ("", 0.0),
            hurt: 0.0,
            scored: 0.0,
            refusal_glow: 0.0,
            skip_guard: SkipGuard::default(),
            periscope_ticks: 0,
            captions: Captions::default(),
            hulls: Vec::with_capacity(MAX_HULLS),
            threats: Vec::with_capacity(MAX_THREATS),
            fish_rest: false,
            params,
            info,
            world,
            session,
            replica,
            assets,
            viewpoint,
        }
    }

    /// Plays a tick. `input` is `None` while a menu has the input. A scene that steers itself
    /// ignores it.
    pub fn tick(
        &mut self,
        input: Option<(&Input, &[Event])>,
        settings: &Settings,
        comms: &mut Comms,
        mixer: &mut Mixer,
    ) {
        self.read_input(input, settings, comms, mixer);
        if self.has_autopilot {
            self.autopilot_controls = self.session.autopilot_controls(&self.world);
            if let Some(message) = self.session.autopilot_message() {
                self.send_chat(ChatMessage::new(Audience::Team, &message), comms, mixer);
            }
        }
        let before = self.audio_state();
        let controls = self.control_state.controls(self.autopilot_controls);
        match &mut self.replica {
            Some(replica) => {
                replica.step(controls, &mut self.session.battle, &self.world);
                self.session.update_online(replica.status(), &self.world);
            }
            None => self.session.step(&self.world, controls),
        }
        self.update_comms(comms, mixer);
        self.update_presentation();
        self.play_sounds(before, settings, mixer);
    }

    /// From the coming tick, sets how many fish swim, the share of particles made, and whether the
    /// fish rest.
    pub fn apply_lod(&mut self, fish: usize, particles: f32, fish_rest: bool) {
        self.school.set_target_count(fish);
        (self.effects.density, self.fish_rest) = (particles, fish_rest);
    }

    /// Whether the camera is above the water.
    pub fn is_above_water(&self) -> bool {
        self.viewpoint.is_above_water()
    }

    fn own(&self) -> &Sub {
        &self.session.battle.subs[PLAYER]
    }

    fn panel_mode(&self, comms: &Comms) -> PanelMode {
        match self.shows_map {
            _ if comms.key.is_open() => PanelMode::Morse,
            true => PanelMode::Map,
            false => PanelMode::Scope,
        }
    }

    fn send_chat(&mut self, message: ChatMessage, comms: &mut Comms, mixer: &mut Mixer) {
        if let Some(filtered) = comms.send_chat(message, mixer) {
            self.session.receive_message(&self.world, &filtered);
        }
    }

    /// The name of another boat's captain, in scenes where captains have names.
    fn captain_name(&self, comms: &Comms, id: SubId) -> Option<PlayerName> {
        comms
            .name_in_room(id)
            .filter(|_| id != PLAYER)
            .or(self.session.captain_name(id))
    }

    fn update_comms(&mut self, comms: &mut Comms, mixer: &mut Mixer) {
        let captain = |index: usize| {
            let relation = if index < TEAM_BOATS {
                SenderRelation::Friend
            } else {
                SenderRelation::Enemy
            };
            Some((self.captain_name(comms, SubId(index))?, relation))
        };
        let captains: [_; SEATS] = std::array::from_fn(captain);
        comms.captains.clear();
        comms.captains.extend(captains.iter().flatten());
        if let Some((seat, message)) = self.session.bot_message
            && let Some((name, relation)) = captains[seat]
        {
            comms.inbox.receive(name, relation, message);
        }
        if let Some(packet) = self.replica.as_mut().and_then(Replica::input_packet) {
            comms.session.send_input(packet);
        }
        if comms.inbox.update() {
            mixer.remote_tone();
        }
    }
}
