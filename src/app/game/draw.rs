//! Puts a frame together: the scene or its loading screen, what lies over it, and the transition.

use super::flow::Flow;
use super::scene_loader::SceneState;
use super::services::Services;
use crate::app::screens::{Menus, Page, draw_feat_banner, draw_loading_screen, draw_notice};
use crate::app::ui::{Painter2d, hud, paint_bottom_screen};
use crate::gpu::frame::Frame;
use crate::render::dissolve::DissolveTransition;
use crate::render::{FrameBuilder, GpuResources};
use crate::sim::mission::Scene;

pub struct FrameComposer {
    transition: DissolveTransition,
}

impl FrameComposer {
    pub fn new(resources: &mut GpuResources) -> Self {
        Self {
            transition: DissolveTransition::new(resources),
        }
    }

    /// Advances the transition by a tick.
    pub fn update(&mut self, flow: &Flow) {
        self.transition.tick(flow.loader.is_loading());
    }

    /// Call before another program gets the GPU.
    pub fn suspend(&mut self) {
        self.transition.forget_pictures();
    }

    pub fn draw(
        &mut self,
        frame: &mut Frame,
        stream: &mut [u32],
        flow: &mut Flow,
        services: &mut Services,
    ) {
        let builder = &mut FrameBuilder::with_quad_cache(frame, stream);
        builder.detail = flow.perf.detail(flow.loader.scene, services);
        let is_loading = flow.loader.is_loading();
        self.transition.capture(builder, is_loading);
        if is_loading {
            draw_loading(builder, flow, services);
        } else {
            draw_top_screen(builder, flow, services);
            draw_bottom_screen(builder, flow, services);
        }
        let eyes = 1 + usize::from(services.stereo_depth() > 0.0);
        (self.transition).draw(builder, services.ui.quad_indices, eyes, is_loading);
        services.resources.flush_uploads(frame);
    }
}

fn draw_loading(builder: &mut FrameBuilder, flow: &Flow, services: &Services) {
    let loader = &flow.loader;
    let info = (services.content.info(loader.scene)).filter(|_| loader.scene != Scene::Title);
    let mode = (loader.seat).map_or(services.profile.settings.mode, |(setup, _)| setup.mode);
    let mode = match &loader.replay_info {
        Some(info) => info.mode(),
        None => loader.scene.is_battle().then_some(mode),
    };
    let art = loader.art.as_ref();
    let task = match flow.perf.probes.run() {
        Some(probes) => {
            probes.draw(builder);
            ("TIMING THE HARDWARE", probes.progress())
        }
        None => ("FLOODING THE TANKS", loader.state.progress()),
    };
    draw_loading_screen(builder, &services.ui, art, info, mode, task);
}

fn draw_top_screen(builder: &mut FrameBuilder, flow: &mut Flow, services: &Services) {
    let Services {
        ui, comms, profile, ..
    } = services;
    let Some(art) = &flow.loader.art else {
        return;
    };
    let menus = flow.menus.as_ref();
    let lesson = flow.lessons.screen.as_ref();
    let shows_timings =
        profile.settings.timings && menus.is_none_or(|menus| menus.page() == Page::SPEED);
    let detail = builder.detail;
    let fish = flow.loader.fish_swimming();
    let battle_tick = flow.loader.sea_screen().map(|it| it.session.battle.tick);
    let overlay = |painter: &mut Painter2d| {
        if let Some(menus) = menus {
            menus.draw_top(painter, art, comms);
        } else if let Some(lesson) = lesson {
            lesson.draw_top(painter, art, comms);
        }
        let watchers = comms.session.room().map_or(0, |(_, room)| room.watchers);
        let is_in_play = menus.is_none();
        hud::draw_replay_news(
            painter,
            if is_in_play { watchers } else { 0 },
            services.replays.download_percent,
            is_in_play,
        );
        if shows_timings {
            let measured = (flow.perf.meter.reading, flow.perf.tally);
            hud::draw_timings(painter, measured, fish, &detail, battle_tick);
        }
        if let Some((feat, age)) = profile.career.announcer.shown()
            && (profile.settings.hud || !is_in_play)
        {
            draw_feat_banner(painter, feat, age);
        }
        if let Some(text) = profile.notice() {
            draw_notice(painter, art, text, menus.is_some_and(Menus::shows_chart));
        }
    };
    let is_clear = menus.is_none() && lesson.is_none();
    let slider = services.stereo_depth();
    match (&mut flow.loader.state, &flow.shipyard) {
        (SceneState::Sea(_) | SceneState::Heist(_), Some(preview)) => {
            preview.draw(builder, ui, slider, overlay)
        }
        (SceneState::Sea(screen), None) => {
            let comms = is_clear.then_some(comms);
            screen.draw_top(builder, ui, &profile.settings, slider, comms, overlay);
        }
        (SceneState::Chart(screen), _) => screen.draw_top(builder, ui, slider, overlay),
        (SceneState::Heist(screen), None) => {
            screen.draw_top(builder, ui, slider, is_clear, overlay)
        }
        (SceneState::LoadingSea(_) | SceneState::LoadingHeist(..), _) => {}
    }
}

fn draw_bottom_screen(builder: &mut FrameBuilder, flow: &Flow, services: &Services) {
    let Services { ui, comms, .. } = services;
    let Some(art) = &flow.loader.art else {
        return;
    };
    if let Some(menus) = &flow.menus {
        paint_bottom_screen(builder, ui, |painter| {
            menus.draw_bottom(painter, art, comms)
        });
    } else if let Some(lesson) = &flow.lessons.screen {
        paint_bottom_screen(builder, ui, |painter| {
            lesson.draw_bottom(painter, art, comms)
        });
    } else if !flow.loader.is_loading() {
        match &flow.loader.state {
            SceneState::Sea(screen) => screen.draw_bottom(builder, ui, art, comms),
            SceneState::Heist(screen) => paint_bottom_screen(builder, ui, |painter| {
                screen.draw_bottom(painter, art, comms)
            }),
            SceneState::LoadingSea(_) | SceneState::LoadingHeist(..) | SceneState::Chart(_) => {}
        }
    }
}
