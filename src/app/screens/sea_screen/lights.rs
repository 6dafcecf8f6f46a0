//! Draws all that shines under water: haloes and beams, and the lamps of boats, weapons and missions.

use std::borrow::Cow;

use super::distress::is_lamp_lit;
use super::other_boats::OtherBoats;
use super::props::beacon;
use super::view::SeaView;
use super::visibility::BoatOpacity;
use crate::render::underwater::{
    LampBatch, SeaLight, Sprites, add_ability_lights, add_boss_lights, add_castaway_lights,
    add_searchlight_lamps,
};
use crate::render::{FrameBuilder, StereoCamera};
use crate::sim::combat::{Sub, SubId, lamplight};

/// The lights of one frame.
pub struct Lights<'a> {
    pub sprites: &'a Sprites,
    pub camera: &'a StereoCamera,
    pub view: &'a SeaView<'a>,
}

impl Lights<'_> {
    /// Draws the haloes of the map's lights, and the beams of boats in the dark.
    pub fn draw_glows(&self, builder: &mut FrameBuilder) {
        let (view, world) = (self.view, self.view.world);
        if !world.lights.is_empty() || world.map.water.dark.is_some() {
            let beams = view.session.battle.subs.ids().map(|id| beam_of(id, view));
            self.sprites.draw_glows(builder, self.camera, world, beams);
        }
    }

    /// Draws the watched boat's shadow, or in the dark the pool of its lamps.
    pub fn draw_pool_or_shadow(&self, builder: &mut FrameBuilder, light: &SeaLight) {
        let (sprites, camera, world) = (self.sprites, self.camera, self.view.world);
        let (sub, seabed) = (self.watched(), &world.seabed);
        if world.is_dark(sub.boat.position) {
            let brightness = lamplight(sub, world);
            sprites.draw_lamp_pool(builder, camera, light, &sub.boat, seabed, brightness);
        } else {
            let floor_m = (world.halocline_y()).filter(|&y| y < sub.boat.position.y);
            let floor_m = floor_m.unwrap_or(f32::MIN);
            sprites.draw_shadow(builder, camera, light, &sub.boat, seabed, floor_m);
        }
    }

    /// Draws any searchlights' beams, and then every lamp in one draw.
    pub fn draw_lamps(&self, builder: &mut FrameBuilder, others: &OtherBoats) {
        let (view, camera) = (self.view, self.camera);
        let (session, battle) = (view.session, &view.session.battle);
        if !session.searchlights().is_empty() {
            (self.sprites).draw_beams(builder, camera, session.searchlights(), battle.tick);
        }
        let mut lamps = self.sprites.lamp_batch(builder, camera, battle.tick);
        others.light(&mut lamps, view);
        if let Some(at) = beacon(session) {
            lamps.add_goal(at);
        }
        if !battle.hazards.laid.is_empty() || battle.subs.iter().any(|it| it.ability.is_active()) {
            lamps.renew_budget();
            let opacity = |id: SubId| view.presentation.boats[id.0].visibility.lamps;
            add_ability_lights(&mut lamps, battle, view.viewpoint.watched, &opacity);
        }
        if session.scoreboard().is_none() {
            self.add_mission_lamps(&mut lamps);
        }
        lamps.finish();
    }

    #[inline(never)]
    fn add_mission_lamps(&self, lamps: &mut LampBatch) {
        let (session, battle) = (self.view.session, &self.view.session.battle);
        lamps.renew_budget();
        let own = self.watched().boat.position;
        for castaway in session.castaways() {
            add_castaway_lights(lamps, castaway, is_lamp_lit(battle.tick), own);
        }
        add_searchlight_lamps(lamps, session.searchlights(), self.camera);
        lamps.renew_budget();
        for (id, boss) in session.bosses() {
            add_boss_lights(lamps, id, boss, battle, self.view.world);
        }
    }

    fn watched(&self) -> &Sub {
        &self.view.session.battle.subs[self.view.viewpoint.watched]
    }
}

/// The hull that casts a boat's beams, which is its decoy's while it has one, and how bright they are.
fn beam_of<'a>(id: SubId, view: &'a SeaView) -> (Cow<'a, Sub>, f32) {
    let (battle, watched) = (&view.session.battle, view.viewpoint.watched);
    let (hull, shown) = match battle.subs[id].double() {
        Some(double) => {
            let shown = BoatOpacity::of_decoy((id, &double), watched, battle, view.world);
            (Cow::Owned(double), shown)
        }
        None => (
            Cow::Borrowed(&battle.subs[id]),
            view.presentation.boats[id.0].visibility,
        ),
    };
    let brightness = lamplight(&hull, view.world) * shown.lamps;
    (hull, brightness)
}
