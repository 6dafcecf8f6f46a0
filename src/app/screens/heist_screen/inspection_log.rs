//! Which rooms the player has been in by day, and the question that comes before a day ends with
//! some unseen.

use glam::Vec2;

use super::buttons::{HeistButtons, keycap};
use crate::app::input::{HeistAction, Input};
use crate::app::ui::{AMBER, INK, IVORY, LINE, PHOSPHOR, Painter2d, Shape, hud, text_style};
use crate::sim::heist::PerRoom;
use crate::sim::heist::dimensions::MAX_FLOORS;
use crate::sim::heist::play::{FloorState, Heist, SleepAction};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Question {
    #[default]
    NotAsked,
    /// The press that brought it up is still held.
    Asked,
    /// Another hold ends the day.
    Open,
}

#[derive(Debug, Default)]
pub struct InspectionLog {
    /// The depth of the first floor that the day has. There is none until the day begins.
    first_depth: Option<usize>,
    /// Whether the day was resumed from a save, which does not say what was seen before.
    is_resumed: bool,
    /// The rooms entered, for each floor from the first down.
    seen: [PerRoom<bool>; MAX_FLOORS],
    question: Question,
}

impl InspectionLog {
    /// Notes the player's room, and returns whether their sleep button counts as held.
    pub fn tick(&mut self, heist: &Heist, input: &Input, buttons: &HeistButtons) -> bool {
        let is_held = buttons.is_down(HeistAction::Sleep);
        let is_day = heist.sleep_action() == Some(SleepAction::WaitForNight);
        let Some(floor_state) = heist.floor_state().filter(|_| is_day) else {
            self.question = Question::NotAsked;
            return is_held;
        };
        let depth = floor_state.floor.plan.depth;
        // In endless mode each floor has a day of its own.
        let is_endless = heist.def().is_endless();
        let first_depth = Some(if is_endless { depth } else { 0 });
        if self.first_depth != first_depth {
            *self = Self {
                first_depth,
                is_resumed: !is_endless && heist.checkpoint().is_some(),
                ..Self::default()
            };
        }
        if let Some((index, room)) = self.index(depth).zip(floor_state.room()) {
            self.seen[index][room] = true;
        }
        let goes_on =
            buttons.was_pressed(HeistAction::Creep) || [input.pad, input.walk] != [Vec2::ZERO; 2];
        self.question = match self.question {
            Question::NotAsked if is_held && self.count_unseen(heist, floor_state) != [0; 2] => {
                Question::Asked
            }
            Question::Asked if !is_held => Question::Open,
            Question::Open if goes_on && !is_held => Question::NotAsked,
            unchanged => unchanged,
        };
        is_held && self.question != Question::Asked
    }

    pub fn is_asking(&self) -> bool {
        self.question != Question::NotAsked
    }

    fn index(&self, depth: usize) -> Option<usize> {
        (depth.checked_sub(self.first_depth?)).filter(|&index| index < MAX_FLOORS)
    }

    /// The rooms of a floor that have yet to be inspected. By night there are none.
    pub fn unseen(&self, floor_state: &FloorState) -> PerRoom<bool> {
        let floor = &floor_state.floor;
        let mut unseen = PerRoom::default();
        if let Some(index) = self
            .index(floor.plan.depth)
            .filter(|_| !floor_state.is_night())
        {
            for room in floor.rooms.ids() {
                unseen[room] = !self.seen[index][room];
            }
        }
        unseen
    }

    /// How many rooms have yet to be inspected: on this floor, and on the others.
    pub fn count_unseen(&self, heist: &Heist, floor_state: &FloorState) -> [usize; 2] {
        let count = |rooms: &PerRoom<bool>| rooms.iter().filter(|&&it| it).count();
        let def = heist.def();
        let others = (0..def.floor_count())
            .filter(|&depth| depth != floor_state.floor.plan.depth && !def.is_endless())
            .filter_map(|depth| {
                Some(def.room_count(depth) - count(&self.seen[self.index(depth)?]))
            });
        [count(&self.unseen(floor_state)), others.sum()]
    }

    /// Draws the question on the top screen, while it is asked.
    pub fn draw_question(&self, painter: &mut Painter2d, heist: &Heist) {
        let Some(floor_state) = heist.floor_state().filter(|_| self.is_asking()) else {
            return;
        };
        let [here, elsewhere] = self.count_unseen(heist, floor_state);
        let rows = here.div_ceil(2) + usize::from(elsewhere > 0);
        let height = 74.0 + rows as f32 * LINE;
        let panel = Shape::rectangle(46.0, 120.0 - height / 2.0, 308.0, height);
        painter.fill(panel.grown(1.0), AMBER.opaque());
        painter.fill(panel, INK.opaque());
        let mut anchor = Vec2::new(200.0, panel.corner().y + 7.0);
        painter.text(anchor, text_style(AMBER).large().centred(), "End the day?");
        anchor.y += 26.0;
        let rooms = |count: usize| if count == 1 { "room" } else { "rooms" };
        let total = here + elsewhere;
        let you = if self.is_resumed {
            "Since your return you"
        } else {
            "You"
        };
        let warning = format_args!("{you} have not inspected {total} {}:", rooms(total));
        painter.text(anchor, text_style(IVORY).centred(), warning);
        anchor.y += LINE + 2.0;

        let style = text_style(PHOSPHOR).centred();
        let unseen = self.unseen(floor_state);
        let named = (floor_state.floor.rooms.with_ids()).filter(|&(room, _)| unseen[room]);
        for (index, (_, room)) in named.enumerate() {
            let column = match index % 2 {
                0 if index + 1 == here => 0.0,
                0 => -1.0,
                _ => 1.0,
            };
            let cell = Vec2::new(column * 72.0, (index / 2) as f32 * LINE);
            painter.text(anchor + cell, style, &room.kind.name);
        }
        anchor.y += here.div_ceil(2) as f32 * LINE;
        if elsewhere > 0 {
            let and = if here > 0 { "and " } else { "" };
            painter.text(
                anchor,
                style,
                format_args!("{and}{elsewhere} on other floors"),
            );
            anchor.y += LINE;
        }

        let [creep, sleep] =
            [HeistAction::Creep, HeistAction::Sleep].map(|it| keycap(painter.ui, it));
        let foot = anchor.y + 9.0;
        hud::draw_prompt(painter, Vec2::new(58.0, foot), 0.0, creep, "keep looking");
        let again = format_args!("Hold {sleep} again");
        hud::draw_prompt(painter, Vec2::new(342.0, foot), 1.0, again, "end it anyway");
    }
}
