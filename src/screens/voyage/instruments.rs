//! Chooses what the HUD and the panel show of a voyage.

use glam::{Vec2, Vec3};

use super::Voyage;
use super::viewpoint::Kind;
use crate::gfx::{Canvas, Lens};
use crate::mission::{PLAYER, Scene};
use crate::net::{Act, Status};
use crate::screens::Shack;
use crate::ui::panel::Plot;
use crate::ui::{Kit, Middle, Sheet, hud};

/// Where the radio's box starts: under the task, or in a cutscene over the lower bar.
const RADIO_TOPS: [f32; 2] = [37.0, 186.0];
const CHAT_CORNER: Vec2 = Vec2::new(4.0, 84.0);
const CHAT_LINES: usize = 4;

impl Voyage {
    /// Draws the HUD. Without `gauges` there are only the story's words and the periscope.
    pub(super) fn draw_hud(&self, sheet: &mut Sheet, lens: &Lens, shack: &Shack, gauges: bool) {
        let (sortie, kind, scene) = (&self.sortie, self.viewpoint.kind, self.orders.scene);
        let (battle, task) = (&sortie.battle, sortie.task());
        let lookout = battle.lookout(self.viewpoint.watched);
        match kind {
            Kind::Cutscene => hud::letterbox(sheet, sortie.replica().is_none()),
            Kind::Periscope => hud::eyepiece(
                sheet,
                lookout,
                lens,
                self.viewpoint.zoom,
                self.orders.difficulty < 3,
            ),
            Kind::Chase | Kind::Bow => {}
        }
        if gauges && kind != Kind::Cutscene {
            hud::markers(
                sheet,
                lookout,
                lens,
                task.as_ref().and_then(|task| task.marker),
            );
            if let Some((square, left)) = shack.inbox.marks().last() {
                hud::square(sheet, lens, square, &self.place, left);
            }
            hud::names(sheet, lookout, lens, |index| self.name(shack, index));
            if self.own().is_afloat() {
                if kind != Kind::Periscope {
                    hud::sight(sheet, lookout, lens, self.scored);
                }
                hud::warnings(
                    sheet,
                    lookout,
                    self.place.way_back(lookout.own.boat.position) != Vec3::ZERO,
                    self.hurt,
                );
            } else {
                let is_watching = self.viewpoint.watched != PLAYER;
                hud::wait(
                    sheet,
                    self.own(),
                    battle.tick,
                    sortie.standing(),
                    is_watching,
                );
            }
            hud::compass(
                sheet,
                lookout
                    .own
                    .periscope
                    .unwrap_or(lookout.own.boat.bearing_rad),
            );
            hud::gauges(sheet, lookout.own);
            if let Some(standing) = sortie.standing() {
                hud::teams(sheet, battle, standing);
                hud::rules(sheet, standing.mode, battle.tick);
            }
            hud::task(sheet, task.as_ref(), sortie.score());
            if self.notice.1 > 0.0 {
                hud::notice(sheet, self.notice.0, self.notice.1);
            }
            if matches!(scene, Scene::Reef | Scene::Battle(_)) {
                hud::welcome(
                    sheet,
                    &self.place.map.name,
                    battle.tick,
                    kind != Kind::Periscope,
                );
            }
            hud::chat(sheet, &shack.inbox, CHAT_CORNER, CHAT_LINES, true);
        }
        self.draw_link(sheet, shack);
        if let Some((line, age_ticks)) = sortie.radio() {
            hud::radio(
                sheet,
                line,
                age_ticks,
                RADIO_TOPS[usize::from(kind == Kind::Cutscene)],
            );
        }
    }

    /// On the network: says what the match is waiting for, or whose hit is being replayed.
    fn draw_link(&self, sheet: &mut Sheet, shack: &Shack) {
        let Some(replica) = self.sortie.replica() else {
            return;
        };
        let name = |index| shack.name_in_room(index).unwrap_or_default();
        match replica.replayed() {
            _ if shack.session.status() == Status::Reconnecting => {
                hud::bulletin(sheet, "The host is not answering. Reconnecting...")
            }
            Some((sunk, Some(by))) => {
                hud::replay(sheet, format_args!("{} sinks {}", name(by), name(sunk)))
            }
            Some((sunk, None)) => hud::replay(sheet, format_args!("{} goes down", name(sunk))),
            None if replica.act == Act::Waiting => {
                hud::bulletin(sheet, "Waiting for the other captains...")
            }
            None => {}
        }
        if self.viewpoint.kind == Kind::Cutscene {
            hud::chat(sheet, &shack.inbox, CHAT_CORNER, CHAT_LINES, true);
        }
    }

    /// Draws the touch screen.
    pub fn draw_bottom(&self, canvas: &mut Canvas, kit: &Kit, shack: &Shack) {
        let (panel, battle) = (&self.view.panel, &self.sortie.battle);
        let plot = Plot {
            lookout: battle.lookout(self.viewpoint.watched),
            marker: self.sortie.task().and_then(|task| task.marker),
            place: &self.place,
            inbox: &shack.inbox,
        };
        kit.show_below(canvas, |sheet| {
            panel.draw(
                sheet,
                self.helm.levers(self.pilot),
                self.own().controls.fire,
                shack.key.is_down(),
            );
            match self.middle(shack) {
                Middle::Scope => panel.draw_instruments(sheet, plot, self.viewpoint.is_at_the_bow),
                Middle::Map => panel.draw_map(sheet, plot),
                Middle::Morse => {
                    panel.draw_morse_face(sheet);
                    shack.key.draw(sheet);
                }
            }
        });
    }
}
