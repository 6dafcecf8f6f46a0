//! The strip of experience that heads a results page, and the page behind it: what a sortie has
//! earned, and any promotion.

use glam::Vec2;

use crate::app::input::Buttons;
use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::page::{MenuAction, Page};
use crate::app::screens::menus::rewards::{Reward, next_reward, rewards};
use crate::app::screens::menus::widgets::{ellipsize, rule};
use crate::app::ui::menu::insignia::{FILL_TICKS, REVEAL_TICK, RankItem};
use crate::app::ui::menu::{DisplayList, DrawItem, Icon, NinePatch};
use crate::app::ui::{AMBER, DIM, IVORY, LINE, PHOSPHOR, Shape, text_style};
use crate::audio::Sound;
use crate::base::rank::Rank;

/// It takes the place of a heading's name.
const STRIP: Shape = Shape::rectangle(10.0, 6.0, 230.0, 24.0);
/// A results page gives way to a promotion this long after it opens.
const PROMOTION_TICK: u32 = FILL_TICKS.end + 25;
const EARNED_ROWS: usize = 7;
const REWARD_ROWS: usize = 3;

/// Heads a page with the player's rank, whose bar fills by `gained`. A touch on it opens `page`.
/// With one, call this after the page's other buttons are added.
pub fn add_strip(
    layout: &mut PageLayout,
    view: &MenuView,
    gained: u32,
    note: &str,
    page: Option<Page>,
) {
    let experience = view.profile.progress.logbook.experience();
    layout.heading(view, "");
    let bottom = &mut layout.bottom;
    bottom.add(DrawItem::Plate(NinePatch::Glass, STRIP));
    let span = [experience.saturating_sub(gained), experience];
    bottom.add(DrawItem::Rank(RankItem::Strip(STRIP, span)));
    let colour = if gained > 0 { PHOSPHOR } else { DIM };
    let title = view.profile.progress.logbook.rank().title();
    let note = ellipsize(view, note, 162.0 - view.ui.font().width(title));
    bottom.text(234.0, 10.0, text_style(colour).right_aligned(), note);
    if let Some(page) = page {
        layout.touch_area(STRIP, MenuAction::Open(page));
    }
}

/// Heads a results page with what its sortie has earned. Call it last.
pub fn add_earnings(layout: &mut PageLayout, view: &MenuView) {
    let gained = view.profile.career.earnings.total();
    let note = format!("+{gained} XP ({})", view.ui.keycaps.of(Buttons::R));
    add_strip(layout, view, gained, &note, Some(Page::Earnings));
    (layout.shortcuts).push((Buttons::R, MenuAction::Open(Page::Earnings)));
    layout.promotion_tick = Some(PROMOTION_TICK);
    if gained > 0 {
        (layout.sounds).extend(FILL_TICKS.step_by(10).map(|age| (age, Sound::Click)));
    }
}

/// What the last sortie has earned. With `from`, it is also a promotion from that rank.
pub fn lay_out(layout: &mut PageLayout, view: &MenuView, from: Option<Rank>) {
    let progress = &view.profile.progress;
    let rank = progress.logbook.rank();
    add_strip(layout, view, 0, "", None);
    add_lines(&mut layout.bottom, view);
    layout.begin_buttons(0);
    let button = Shape::rectangle(10.0, 175.0, 300.0, 28.0);
    layout.button(button, "Carry on", MenuAction::Back);
    layout.footer(view, Some(("Back", MenuAction::Back)));

    let top = &mut layout.top;
    let centre = Vec2::new(200.0, 76.0);
    top.plate(NinePatch::Card, 60.0, 6.0, 280.0, 152.0);
    let Some(from) = from else {
        top.add(DrawItem::Rank(RankItem::Insignia {
            centre,
            rank,
            scale: 4.0,
            is_held: true,
        }));
        top.text(
            200.0,
            14.0,
            text_style(AMBER).centred(),
            format!("RANK {rank}"),
        );
        top.text(
            200.0,
            130.0,
            text_style(IVORY).large().centred(),
            rank.title(),
        );
        let next = next_reward(view.content, progress);
        if let Some(reward) = &next {
            top.plate(NinePatch::Card, 30.0, 163.0, 340.0, 42.0);
            top.text(
                44.0,
                171.0,
                text_style(AMBER),
                format!("NEXT, AT RANK {}", reward.rank),
            );
            add_reward(top, view, Vec2::new(44.0, 186.0), reward);
        }
        return;
    };
    layout.follows_play = true;
    let drum = [1, 15, 26, 34, 40, 44, 47].map(|age| (age, Sound::Click));
    layout.sounds.extend(drum);
    layout.sounds.push((REVEAL_TICK, Sound::Promotion));
    top.add(DrawItem::Rank(RankItem::Ceremony(centre, [from, rank])));
    top.add(DrawItem::Cue(REVEAL_TICK));
    let heading = format!("PROMOTED TO RANK {rank}");
    top.text(200.0, 14.0, text_style(AMBER).centred().shadowed(), heading);
    let style = text_style(PHOSPHOR).large().centred().shadowed();
    top.text(200.0, 130.0, style, rank.title());

    let mut opened = rewards(view.content, progress);
    opened.retain(|it| from < it.rank && it.rank <= rank);
    if opened.is_empty() {
        return;
    }
    let rows = opened.len().min(REWARD_ROWS);
    top.add(DrawItem::Cue(REVEAL_TICK + 40));
    top.plate(
        NinePatch::Card,
        30.0,
        163.0,
        340.0,
        28.0 + 14.0 * rows as f32,
    );
    top.text(44.0, 171.0, text_style(AMBER), "NOW OPEN");
    if opened.len() > rows {
        let more = format!("and {} more in the logbook", opened.len() - rows);
        top.text(356.0, 171.0, text_style(DIM).right_aligned(), more);
    }
    for (row, reward) in (0u8..).zip(&opened[..rows]) {
        let age = REVEAL_TICK + 60 + 22 * u32::from(row);
        top.add(DrawItem::Cue(age));
        layout.sounds.push((age, Sound::Buy));
        add_reward(
            top,
            view,
            Vec2::new(44.0, 186.0 + 14.0 * f32::from(row)),
            reward,
        );
    }
}

/// Writes a reward on one line.
pub fn add_reward(list: &mut DisplayList, view: &MenuView, corner: Vec2, reward: &Reward) {
    list.add(DrawItem::Icon(Icon::Star, corner + 4.0, AMBER));
    list.text(corner.x + 13.0, corner.y, text_style(IVORY), &reward.name);
    let after = corner.x + 21.0 + view.ui.font().width(&reward.name);
    list.text(after, corner.y, text_style(DIM), &reward.note);
}

/// How far off the next promotion is, and what the next reward is.
pub fn outlook(view: &MenuView) -> String {
    let progress = &view.profile.progress;
    let logbook = &progress.logbook;
    let Some(next) = logbook.rank().next() else {
        return "There is no higher rank.".into();
    };
    let reward = next_reward(view.content, progress);
    let rank = reward.as_ref().map_or(next, |it| it.rank);
    let short = rank.threshold() - logbook.experience();
    match reward {
        Some(reward) => format!("{short} XP more for rank {rank}, and {}", reward.name),
        None => format!("{short} XP more for rank {rank}"),
    }
}

fn add_lines(bottom: &mut DisplayList, view: &MenuView) {
    let earnings = &view.profile.career.earnings;
    let mut lines: Vec<_> = (earnings.lines.iter())
        .map(|&(name, points)| (name.to_owned(), points))
        .chain((earnings.feats.iter()).map(|it| (format!("Feat: {}", it.name()), it.experience())))
        .collect();
    if lines.len() > EARNED_ROWS {
        let rest = lines.split_off(EARNED_ROWS - 1);
        let points = rest.iter().map(|(_, points)| points).sum();
        lines.push((format!("{} more feats", rest.len()), points));
    }
    bottom.plate(NinePatch::Glass, 10.0, 33.0, 300.0, 138.0);
    if lines.is_empty() {
        let advice = "Hits, wins, medals and feats earn experience.";
        bottom.text(160.0, 82.0, text_style(DIM).centred(), advice);
    }
    for (row, (name, points)) in lines.into_iter().enumerate() {
        let top = 41.0 + LINE * row as f32;
        bottom.text(24.0, top, text_style(IVORY), name);
        bottom.text(
            296.0,
            top,
            text_style(PHOSPHOR).right_aligned(),
            format!("+{points}"),
        );
    }
    rule(bottom, 24.0, 134.0, 272.0);
    bottom.text(24.0, 140.0, text_style(AMBER), "Experience earned");
    let total = format!("+{}", earnings.total());
    bottom.text(296.0, 140.0, text_style(AMBER).right_aligned(), total);
    bottom.text(24.0, 155.0, text_style(DIM), outlook(view));
}
