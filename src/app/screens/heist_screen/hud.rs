//! The heist's HUD on the top screen: the task, the prompts, the memory gauge and the notices.

use std::fmt::Display;

use glam::Vec2;

use super::buttons::{HeistButtons, keycap};
use super::cutscene::CutscenePlayer;
use crate::app::input::{Buttons, HeistAction};
use crate::app::settings::Settings;
use crate::app::ui::hud::{Captions, HudNotice};
use crate::app::ui::morse_widgets::draw_marks;
use crate::app::ui::{
    AIR, ALARM, AMBER, Exact, INK, IVORY, Layer, PHOSPHOR, Painter2d, Shape, TextStyle, hud,
    text_style,
};
use crate::base::assets::Colour;
use crate::base::maths::{FastMinMax, TICK_S, ramp};
use crate::chat::morse::MorsePattern;
use crate::sim::heist::HeistDef;
use crate::sim::heist::play::{Alert, FloorState, Heist, HeistPhase, Prompt, SleepAction};

const MIDDLE: f32 = 200.0;

/// The captions' top right corner: under the headlines, and over the tapped code.
const CAPTION_CORNER: Vec2 = Vec2::new(394.0, 92.0);

const NOTICE_TOP: f32 = 36.0;
/// Under the face of a guard who fills the picture.
const LOW_NOTICE_TOP: f32 = 218.0;
const SUSPICION_GLOW_PX: f32 = 34.0;

/// What the HUD shows besides the heist's own state.
pub struct HeistHud {
    /// The `hud` setting, as of the last tick.
    is_on: bool,
    /// The name of the way that the player is moving, if it is not the usual one.
    gait: Option<&'static str>,
    pub notice: HudNotice,
    pub captions: Captions,
}

impl HeistHud {
    pub fn new(settings: &Settings) -> Self {
        Self {
            is_on: settings.hud,
            gait: None,
            notice: HudNotice::default(),
            captions: Captions::default(),
        }
    }

    /// Drops the notice and the captions, for a change of scene.
    pub fn reset(&mut self) {
        self.notice = HudNotice::default();
        self.captions = Captions::default();
    }

    pub fn tick(&mut self, buttons: &HeistButtons, settings: &Settings) {
        self.is_on = settings.hud;
        let gaits = [
            (HeistAction::Look, "Looking about"),
            (HeistAction::Creep, "Creeping"),
        ];
        self.gait =
            (gaits.into_iter()).find_map(|(action, name)| buttons.is_down(action).then_some(name));
        self.notice.tick();
        self.captions.tick(settings.captions);
    }

    /// Draws the HUD, or only the captions if the HUD is off.
    pub fn draw(&self, painter: &mut Painter2d, heist: &Heist, cutscene: &CutscenePlayer) {
        if self.is_on {
            if let Some(floor_state) = heist.floor_state() {
                self.draw_play(painter, heist, floor_state);
            } else if let Some(lines) = heist.lines() {
                cutscene.draw(painter, lines);
            }
        }
        self.captions.draw(painter, CAPTION_CORNER);
    }

    fn draw_play(&self, painter: &mut Painter2d, heist: &Heist, floor_state: &FloorState) {
        for top in [0.0, 240.0 - 120.0 * floor_state.eyelids.closure()]
            .into_iter()
            .filter(|_| floor_state.eyelids.closure() > 0.0)
        {
            painter.fill(
                Shape::rectangle(0.0, top, 400.0, 120.0 * floor_state.eyelids.closure()),
                INK.opaque(),
            );
        }
        if floor_state.tapper.is_tapping() {
            // Only a sleeper has the accomplice in front of them.
            let heading = match heist.phase() {
                HeistPhase::Asleep => "TAPPING ON THE PIPES",
                _ => "THE CODE AGAIN",
            };
            draw_taps(painter, floor_state, heading);
        }
        let headline =
            |painter: &mut Painter2d, colour: Colour, alpha: f32, top: f32, text: &str| {
                let style = TextStyle::new(colour.with_alpha(alpha))
                    .large()
                    .centred()
                    .with_backing();
                painter.text(Vec2::new(MIDDLE, top), style, text);
            };
        let seconds = heist.phase_ticks() as f32 * TICK_S;
        match heist.phase() {
            HeistPhase::Caught => {
                // Over the captor's hat.
                headline(painter, ALARM, 1.0, 10.0, "CAUGHT!");
                return self.notice.draw(painter, LOW_NOTICE_TOP);
            }
            HeistPhase::Prize => return draw_prize_caption(painter, heist),
            HeistPhase::Inspection | HeistPhase::Night
                if seconds < 2.5 && floor_state.tapper.revealed().is_empty() =>
            {
                headline(
                    painter,
                    IVORY,
                    ramp(seconds, 2.5, 1.8),
                    // Under the deck's own sign.
                    172.0,
                    &floor_state.floor.plan.name,
                )
            }
            _ => {}
        }
        // The accomplice has the picture to himself.
        if heist.phase() == HeistPhase::Asleep {
            return self.notice.draw(painter, LOW_NOTICE_TOP);
        }
        let task = task_text(floor_state, heist.def());
        painter.layer(Layer::Task, &task, |painter, task| {
            painter.text(Vec2::new(6.0, 5.0), text_style(AMBER).with_backing(), task);
        });
        if floor_state.is_night() {
            let suspicions = floor_state
                .guards
                .members
                .iter()
                .map(|guard| guard.suspicion);
            let most = suspicions.fold(0.0, f32::at_least);
            hud::draw_edge_glow(painter, AMBER.mix(ALARM, most), SUSPICION_GLOW_PX, most);
            let left = Exact(floor_state.memory.left());
            painter.layer(Layer::Gauges, &left, draw_memory_gauge);
        }
        self.notice.draw(painter, NOTICE_TOP);
        self.draw_prompts(painter, heist, floor_state);
    }

    fn draw_prompts(&self, painter: &mut Painter2d, heist: &Heist, floor_state: &FloorState) {
        let ui = painter.ui;
        let act = keycap(ui, HeistAction::Use);
        let anchor = Vec2::new(MIDDLE, 206.0);
        let plain = text_style(IVORY).centred().with_backing();
        let mut offer = |control: &str, verb: &dyn Display| {
            hud::draw_prompt(painter, anchor, 0.5, control, verb)
        };
        match heist.prompt() {
            Some(Prompt::Open(_)) => offer(act, &"open"),
            Some(Prompt::Shut(_)) => offer(act, &"shut"),
            Some(Prompt::Hide(object)) => offer(
                act,
                &format_args!("hide ({})", floor_state.floor.objects[object].prop.name),
            ),
            Some(Prompt::ComeOut) => offer(act, &"come out"),
            Some(Prompt::ClimbUp) => offer(act, &"climb up"),
            Some(Prompt::ClimbDown) => offer(act, &"climb down"),
            Some(Prompt::TakePrize) => offer(act, &"take it"),
            Some(Prompt::KeyCode) => offer(
                ui.keycaps.of(Buttons::Y),
                &format_args!("key {} in morse", floor_state.tapper.revealed()),
            ),
            Some(Prompt::Locked) => painter.text(anchor, plain, "Locked. It wants a code"),
            Some(Prompt::StepUp) => painter.text(anchor, plain, "Step up to the lock"),
            None => {}
        }
        if let Some(text) = self.gait.or(ui.mouse.hint()) {
            let style = text_style(AIR).with_backing();
            painter.text(Vec2::new(6.0, 226.0), style, ui.name_controls(text));
        }
        let verb = match heist.sleep_action() {
            Some(SleepAction::WaitForNight) => "wait for night",
            Some(SleepAction::Sleep(_)) => "sleep here",
            Some(SleepAction::Listen) if floor_state.guards.alert() == Alert::Chasing => return,
            Some(SleepAction::Listen) => "hear the code again",
            None => return,
        };
        painter.layer(Layer::Banner, &verb, |painter, verb| {
            let control = format_args!("Hold {}", keycap(painter.ui, HeistAction::Sleep));
            hud::draw_prompt(painter, Vec2::new(395.0, 226.0), 1.0, control, verb);
        });
    }
}

/// Names the prize, above it and below.
fn draw_prize_caption(painter: &mut Painter2d, heist: &Heist) {
    let style = |colour| text_style(colour).large().centred().with_backing();
    painter.text(Vec2::new(MIDDLE, 26.0), style(AMBER), "THE PRIZE IS YOURS");
    painter.text(Vec2::new(MIDDLE, 192.0), style(IVORY), heist.prize_name());
}

fn draw_memory_gauge(painter: &mut Painter2d, &Exact(left): &Exact<f32>) {
    let control = format_args!("Hold {}", keycap(painter.ui, HeistAction::Remember));
    let width = painter.width(control) + painter.width("remember") + 8.0;
    hud::draw_prompt(painter, Vec2::new(395.0, 5.0), 1.0, control, "remember");
    hud::draw_bar(
        painter,
        Shape::rectangle(396.0 - width, 17.0, width, 4.0),
        left,
        AIR,
    );
}

pub fn task_text(floor_state: &FloorState, def: &HeistDef) -> &'static str {
    let has_prize = floor_state.floor.plan.prize.is_some();
    let alert = floor_state.guards.alert();
    let is_hiding = floor_state.player.hiding.is_some();
    match (
        floor_state.is_night(),
        floor_state.tapper.revealed().is_empty(),
        floor_state.is_unlocked,
    ) {
        _ if is_hiding && floor_state.guards.saw_player_hide() => "Come out, and run!",
        _ if is_hiding && alert > Alert::Calm => "Stay hidden until he gives up",
        _ if alert == Alert::Chasing && !floor_state.floor.in_alcove(floor_state.player.at) => {
            "Run! Put a door between you, then hide"
        }
        (false, ..) if has_prize || def.is_endless() => {
            "Learn every room by heart, then wait for night"
        }
        (false, ..) => "Learn every room by heart, then take the hatch",
        _ if floor_state.tapper.is_tapping() => "Listen to the code",
        (true, _, true) if has_prize => "Take the prize",
        (true, _, true) => "Go down the hatch",
        (true, true, _) => "Find the changed room, and sleep there",
        (true, false, _) if has_prize => "Key the code at the strongbox, forward",
        (true, false, _) => "Key the code at the hatch, forward",
    }
}

/// Shows the code as it is tapped: each letter appears with its dots and dashes once it is
/// complete.
fn draw_taps(painter: &mut Painter2d, floor_state: &FloorState, heading: &str) {
    let count = floor_state.tapper.code_len();
    let width = count as f32 * 56.0 + 16.0;
    let top = 152.0;
    painter.fill(
        Shape::rectangle(MIDDLE - width / 2.0, top, width, 56.0),
        INK.with_alpha(0.85),
    );
    let colour = if floor_state.tapper.is_down() {
        Colour::WHITE
    } else {
        AMBER.scaled(0.75)
    };
    painter.text(
        Vec2::new(MIDDLE, top + 5.0),
        text_style(colour).centred(),
        heading,
    );
    let mut revealed = floor_state.tapper.revealed().chars();
    for slot in 0..count {
        let middle = Vec2::new(
            MIDDLE + (slot as f32 - (count - 1) as f32 / 2.0) * 56.0,
            top + 21.0,
        );
        let letter = revealed.next();
        painter.text(
            middle,
            text_style(PHOSPHOR).large().centred(),
            letter.unwrap_or('?'),
        );
        if let Some(pattern) = letter.and_then(MorsePattern::for_letter) {
            draw_marks(
                painter,
                middle + Vec2::Y * 23.0,
                4.0,
                pattern,
                AMBER.opaque(),
            );
        }
    }
}
