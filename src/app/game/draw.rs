//! Puts a frame together: the scene or its loading screen, what lies over it, and the transition.

use super::Game;
use super::scene_loader::SceneState;
use crate::app::screens::{Menus, draw_loading_screen, draw_notice};
use crate::app::ui::{Painter2d, hud, paint_bottom_screen};
use crate::gpu::frame::Frame;
use crate::render::FrameBuilder;
use crate::sim::mission::Scene;

impl Game {
    /// Fills a frame, and the buffer of [`STREAM_BYTES`](crate::gpu::frame::STREAM_BYTES) lent with
    /// it. The front end must carry out every frame's uploads.
    pub fn draw(&mut self, frame: &mut Frame, stream: &mut [u32]) {
        let (builder, is_loading) = (&mut FrameBuilder::new(frame, stream), self.is_loading());
        builder.detail = self.detail();
        self.transition.capture(builder, is_loading);
        match is_loading {
            true => self.draw_loading(builder),
            false => self.draw_scene(builder),
        }
        let eyes = 1 + usize::from(self.slider() > 0.0);
        (self.transition).draw(builder, self.ui.quad_indices, eyes, is_loading);
        self.resources.flush_uploads(frame);
    }

    fn draw_loading(&self, builder: &mut FrameBuilder) {
        let (loader, scene) = (&self.loader, self.loader.scene);
        let plan = self.content.info(scene).filter(|_| scene != Scene::Title);
        let fixed = loader.seat.map(|(fixture, _)| fixture.mode);
        let mode = (scene.is_battle()).then(|| fixed.unwrap_or(self.profile.settings.mode));
        let share = match &loader.state {
            SceneState::LoadingSea(loading) => loading.progress(),
            SceneState::Heist(aboard) => aboard.load_progress(),
            SceneState::LoadingHeist(..) | SceneState::Sea(_) => 0.0,
        };
        draw_loading_screen(builder, &self.ui, loader.art.as_ref(), plan, mode, share);
    }

    fn draw_scene(&mut self, builder: &mut FrameBuilder) {
        let (detail, timings, slider) = (builder.detail, self.timings(), self.slider());
        let dive_tick = self
            .sea_screen()
            .map(|sea_screen| sea_screen.session.battle.tick);
        let (ui, settings, comms) = (&self.ui, &self.profile.settings, &self.comms);
        let (menus, lesson_screen) = (self.menus.as_ref(), self.lesson.as_ref());
        let Some(art) = &self.loader.art else {
            return;
        };
        let overlay = |painter: &mut Painter2d| {
            match (menus, lesson_screen) {
                (Some(menus), _) => menus.draw_top(painter, art, comms),
                (None, Some(lesson_screen)) => lesson_screen.draw_top(painter, art, comms),
                (None, None) => {}
            }
            if let Some((reading, fish)) = timings {
                hud::draw_timings(painter, reading, fish, &detail, dive_tick);
            }
            if let Some(text) = self.profile.notice() {
                draw_notice(painter, art, text, menus.is_some_and(Menus::shows_chart));
            }
        };
        let is_clear = menus.is_none() && lesson_screen.is_none();
        match (&mut self.loader.state, &self.shipyard) {
            (SceneState::Sea(_), Some(preview)) => preview.draw(builder, ui, slider, overlay),
            (SceneState::Sea(sea_screen), None) => {
                let comms = is_clear.then_some(comms);
                sea_screen.draw_top(builder, ui, settings, slider, comms, overlay);
            }
            (SceneState::Heist(aboard), _) => {
                aboard.draw_top(builder, ui, slider, is_clear, overlay);
            }
            (SceneState::LoadingSea(_) | SceneState::LoadingHeist(..), _) => {}
        }
        match (menus, lesson_screen, &self.loader.state) {
            (Some(menus), ..) => paint_bottom_screen(builder, ui, |painter| {
                menus.draw_bottom(painter, art, comms)
            }),
            (None, Some(lesson_screen), _) => {
                paint_bottom_screen(builder, ui, |painter| {
                    lesson_screen.draw_bottom(painter, art, comms)
                });
            }
            (None, None, SceneState::Sea(sea_screen)) => sea_screen.draw_bottom(builder, ui, comms),
            (None, None, SceneState::Heist(aboard)) => {
                paint_bottom_screen(builder, ui, |painter| {
                    aboard.draw_bottom(painter, art, comms)
                });
            }
            (None, None, SceneState::LoadingSea(_) | SceneState::LoadingHeist(..)) => {}
        }
    }
}
