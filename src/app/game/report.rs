//! Gathers the report on a run from whatever scene is loaded.

use super::flow::Flow;
use super::services::Services;
use crate::app::report::{Report, SceneReport};
use crate::gpu::frame::FrameCost;
use crate::sim::mission::Scene;

/// The report's `screen`.
pub fn screen_name(flow: &Flow, services: &Services) -> &'static str {
    match &flow.menus {
        Some(menus) => menus.name(&services.comms),
        None if flow.loader.playback().is_some() => "replay",
        None if flow.lessons.screen.is_some() => "lesson",
        None if flow.loader.heist_screen().is_some() => "aboard",
        None => "voyage",
    }
}

/// None while a scene is loading.
pub fn gather(flow: &Flow, services: &Services, tick: u32, cost: &FrameCost) -> Option<Report> {
    let Services {
        storage,
        profile,
        comms,
        ..
    } = services;
    let scene = match flow.loader.heist_screen() {
        Some(screen) => {
            let overlay = flow.loader.overlay(&**storage, profile.folder());
            SceneReport::in_heist(screen, overlay.as_ref().map_or(&**storage, |it| it))
        }
        None if flow.loader.scene == Scene::PATROL && !flow.loader.is_loading() => {
            SceneReport::at_chart()
        }
        None => SceneReport::at_sea(flow.loader.sea_screen()?),
    };
    let screen = screen_name(flow, services);
    let mut report = Report::new(tick, screen, scene, profile, comms, cost);
    if let Some((lesson, sea)) = flow.lessons.screen.as_ref().zip(flow.loader.sea_screen()) {
        report.add_lesson(lesson, sea, profile, &services.content.syllabus);
    }
    if let Some(patrol) = &flow.patrol.patrol {
        report.add_patrol(patrol);
    }
    report.add_replays(&services.replays, flow.loader.sea_screen(), comms);
    let timing = flow.perf.timing_report(services.options.model);
    Some(report.with_timing(timing, flow.perf.bench_result.clone()))
}
