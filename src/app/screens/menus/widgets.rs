//! Small parts that several pages draw, and the geometry that they share.

use glam::Vec2;

use super::context::MenuView;
use crate::app::ui::menu::{DisplayList, DrawItem, Icon, NinePatch};
use crate::app::ui::metalwork::BRASS;
use crate::app::ui::{AIR, ALARM, AMBER, DIM, LINE, PHOSPHOR, Shape, text_style};
use crate::base::assets::Colour;
use crate::base::unicode::composed;
use crate::net::transport::Fingerprint;
use crate::sim::mission::{Medal, Scene};

/// The touch screen between the heading and the footer.
pub const BODY: Shape = Shape::rectangle(10.0, 32.0, 300.0, 170.0);
/// The same, under a row of tabs.
pub const UNDER_TABS: Shape = Shape::rectangle(10.0, 58.0, 300.0, 146.0);
/// The row of buttons under a report.
pub const CHOICE_ROW: Shape = Shape::rectangle(10.0, 163.0, 300.0, 38.0);
const GAP: f32 = 4.0;
/// The page's age when the medal drops into place.
pub const MEDAL_TICK: u32 = 70;

/// One cell of a grid over an area, counted along its rows.
pub fn grid_cell(area: Shape, [columns, rows]: [usize; 2], index: usize) -> Shape {
    let whole = |pixels: f32| pixels as i32 as f32;
    let pitch = ((area.half * 2.0 + GAP) / Vec2::new(columns as f32, rows as f32)).map(whole);
    let corner =
        area.corner() + pitch * Vec2::new((index % columns) as f32, (index / columns) as f32);
    Shape::rectangle(corner.x, corner.y, pitch.x - GAP, pitch.y - GAP)
}

/// As much of a text as fits a width, with "..." for the rest.
pub fn ellipsize(view: &MenuView, text: &str, width: f32) -> String {
    // The text may be a file's name, whose accents may be decomposed.
    let text = composed(text);
    let font = view.ui.font();
    if font.width(&text) <= width {
        return text.into();
    }
    let mut used = font.width("...");
    let fits = |&letter: &char| {
        used += f32::from(font.glyph(letter).width + 1);
        used <= width
    };
    text.chars().take_while(fits).chain("...".chars()).collect()
}

/// Writes a paragraph, and returns the top of the line after it.
pub fn paragraph(
    list: &mut DisplayList,
    view: &MenuView,
    corner: Vec2,
    width: f32,
    colour: Colour,
    text: &str,
) -> f32 {
    view.ui
        .font()
        .wrap(text, width)
        .fold(corner.y, |top, line| {
            list.text(corner.x, top, text_style(colour), line);
            top + LINE
        })
}

/// Adds a horizontal rule.
pub fn rule(list: &mut DisplayList, left: f32, top: f32, width: f32) {
    list.add(DrawItem::Fill(
        Shape::rectangle(left, top, width, 1.0),
        BRASS.with_alpha(0.5),
    ));
}

/// Adds a team's badge, and returns its colour. The teams differ by shape as well.
pub fn badge(list: &mut DisplayList, centre: Vec2, is_foe: bool, alpha: f32) -> Colour {
    let colour = if is_foe { ALARM } else { AIR };
    let tint = colour.with_alpha(alpha);
    list.add(if is_foe {
        DrawItem::Diamond(centre, tint)
    } else {
        DrawItem::Fill(Shape::circle(centre.x, centre.y, 4.0), tint)
    });
    colour
}

/// A medal as [`Icon::Pip`] counts it.
pub fn medal_rank(medal: Option<Medal>) -> u8 {
    medal.map_or(0, |medal| medal as u8 + 1)
}

/// Adds the card of a medal of some rank, which drops into place. Returns the left edge of the
/// card's text, under which the caller lists the medal's goals.
pub fn medal_card(list: &mut DisplayList, left: f32, width: f32, rank: u8) -> f32 {
    list.plate(NinePatch::Card, left, 138.0, width, 92.0);
    let (text_left, colour) = if rank > 0 {
        let centre = Vec2::new(left + 36.0, 184.0);
        list.add(DrawItem::DroppingIcon(
            Icon::Medal(rank),
            centre,
            MEDAL_TICK,
        ));
        (left + 70.0, AMBER)
    } else {
        (left + 16.0, DIM)
    };
    let name = ["NO MEDAL", "BRONZE MEDAL", "SILVER MEDAL", "GOLD MEDAL"][usize::from(rank)];
    list.text(text_left, 149.0, text_style(colour), name);
    text_left
}

/// Adds a tick, or the empty place for one.
pub fn tick_box(list: &mut DisplayList, centre: Vec2, is_ticked: bool) {
    list.add(if is_ticked {
        DrawItem::Icon(Icon::Tick, centre, PHOSPHOR)
    } else {
        DrawItem::Icon(Icon::Pip(0), centre, Colour::WHITE)
    });
}

/// The small line above a scene's name.
pub fn scene_overline(scene: Scene) -> String {
    match scene {
        Scene::Mission(number) => format!("MISSION {number} OF {}", Scene::MISSIONS),
        Scene::Periscope(number) => format!("PERISCOPE, ROUND {number}"),
        Scene::Battle(_) | Scene::Bundled => BATTLE.into(),
        Scene::ENDLESS => "THE SALVAGER, WITHOUT END".into(),
        Scene::Salvage(number) => format!("THE SALVAGER, BOAT {number} OF {}", Scene::HEISTS),
        Scene::Title | Scene::Reef | Scene::MorseSchool => "AT EASE".into(),
        Scene::PATROL => "TWELVE LEGS, ONE HULL".into(),
        Scene::Patrol(_) => "ON PATROL".into(),
        Scene::Bench => "HANDS OFF".into(),
        Scene::Own(custom) => format!("{custom}.toml"),
    }
}

/// The overline of every battle.
pub const BATTLE: &str = "BATTLE, FOUR AGAINST FOUR";

/// A key in groups of four digits, to be compared by eye.
pub fn key_in_groups(key: Fingerprint) -> String {
    let digits = Vec::from_iter(key.to_string().chars());
    Vec::from_iter(digits.chunks(4).map(String::from_iter)).join(" ")
}
