//! The chart: one sheet of nodes on the touch screen, and the one in focus described above.

use glam::Vec2;

use super::cards::{add_effects, add_footer, add_hull, add_speech, add_title, choose, icon_of};
use super::paper::{add_line, add_paper};
use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::page::MenuAction;
use crate::app::screens::menus::widgets::BODY;
use crate::app::ui::menu::{ButtonRole, DisplayList, DrawItem, Icon, MenuButton, NinePatch};
use crate::app::ui::{AIR, ALARM, AMBER, DIM, INK, IVORY, PHOSPHOR, RED, Shape, text_style};
use crate::base::assets::Colour;
use crate::sim::mission::Scene;
use crate::sim::patrol::{COLUMNS, Choice, LANES, LEGS, NodeId, Patrol, Phase, Role};
use crate::sim::sea::Weather;

const PAPER: Shape = Shape::rectangle(12.0, 34.0, 296.0, 166.0);
/// Where a sheet's lines start, its first node's middle, and the step to the next column and lane.
const HARBOUR: Vec2 = Vec2::new(21.0, 111.0);
const FIRST: Vec2 = Vec2::new(52.0, 61.0);
const PITCH: Vec2 = Vec2::new(46.0, 50.0);
/// Half the side of a node, and of a boss.
const HALF_PX: [f32; 2] = [13.0, 17.0];
const DASH_PX: f32 = 4.0;
/// By risk.
const RISKS: [(&str, Colour); 4] = [
    ("None", AIR),
    ("Low", PHOSPHOR),
    ("Fair", AMBER),
    ("High", ALARM),
];

/// How a node stands to the patrol.
#[derive(Clone, Copy, PartialEq)]
enum Standing {
    Sailed,
    Open,
    Ahead,
    Missed,
}

fn standing(patrol: &Patrol, open: &[NodeId], id: NodeId) -> Standing {
    if open.contains(&id) {
        Standing::Open
    } else if patrol.visited().any(|it| it == id) {
        Standing::Sailed
    } else if open.iter().any(|&from| patrol.chart.leads_to(from, id)) {
        Standing::Ahead
    } else {
        Standing::Missed
    }
}

fn shape_of(patrol: &Patrol, id: NodeId) -> Shape {
    let is_boss = patrol.kind(id).role.is_boss();
    let place = Vec2::new((id.depth % COLUMNS) as f32, id.lane as f32);
    // A little out of line, as places on a chart are.
    let seed = patrol.chart.node(id).seed;
    let drift = Vec2::new((seed % 5) as f32 - 2.0, (seed / 5 % 9) as f32 - 4.0);
    Shape {
        centre: FIRST + PITCH * place + if is_boss { Vec2::Y * PITCH.y } else { drift },
        half: Vec2::splat(HALF_PX[usize::from(is_boss)]),
        rounding: 0.0,
    }
}

pub fn lay_out(layout: &mut PageLayout, view: &MenuView, patrol: &Patrol) {
    let open = patrol.open_nodes();
    let Some(&first) = open.get(open.len() / 2) else {
        return;
    };
    let sheet = first.sheet();
    let depths = sheet * COLUMNS..(sheet + 1) * COLUMNS;
    let nodes = Vec::from_iter(depths.flat_map(|depth| patrol.chart.column(depth)));
    add_hull(layout, view, patrol, 0);
    layout.bottom.add(DrawItem::Plate(NinePatch::Glass, BODY));
    let gaps = (0..COLUMNS * (LANES - 1)).map(|gap| {
        let place = Vec2::new((gap % COLUMNS) as f32, (gap / COLUMNS) as f32 + 0.6);
        FIRST + PITCH * place
    });
    let seed = patrol.state().seed;
    add_paper(
        &mut layout.bottom,
        PAPER,
        &Vec::from_iter(gaps),
        sheet,
        seed,
    );

    let focus = nodes.iter().position(|&id| id == first).unwrap_or(0);
    let shown = nodes[layout.begin_buttons(focus)];
    add_lines(&mut layout.bottom, patrol, &open, &nodes, shown);
    for &id in &nodes {
        add_node(layout, patrol, id, standing(patrol, &open, id));
    }
    let bottom = &mut layout.bottom;
    bottom.add(DrawItem::Icon(Icon::Compass, Vec2::new(290.0, 56.0), IVORY));
    let style = text_style(IVORY).right_aligned().with_backing();
    bottom.text(303.0, 175.0, style, format!("Chart {}", sheet + 1));
    bottom.text(303.0, 188.0, style, format!("Seed {seed}"));
    add_footer(layout, view);
    describe(&mut layout.top, view, patrol, shown);
}

/// Draws the way that has been sailed in full, and the ways on in dashes.
fn add_lines(
    list: &mut DisplayList,
    patrol: &Patrol,
    open: &[NodeId],
    nodes: &[NodeId],
    shown: NodeId,
) {
    let from_harbour = nodes[..LANES].iter().map(|&to| (None, to));
    let between = (nodes.iter().take(nodes.len() - 1)).flat_map(|&from| {
        patrol
            .chart
            .after(Some(from))
            .map(move |to| (Some(from), to))
    });
    for (from, to) in from_harbour.chain(between) {
        let start = from.map_or(HARBOUR, |id| shape_of(patrol, id).centre);
        let end = shape_of(patrol, to).centre;
        let behind = from.map_or(Standing::Sailed, |id| standing(patrol, open, id));
        let is_taken = patrol.visited().any(|it| it == to);
        let (width_px, colour) = match (behind, standing(patrol, open, to)) {
            (Standing::Sailed, _) if is_taken => {
                add_line(list, [start, end], 2.0, AMBER.opaque());
                continue;
            }
            (Standing::Sailed, Standing::Open) => (2.0, PHOSPHOR.opaque()),
            (Standing::Open | Standing::Ahead, _) if from == Some(shown) => {
                (2.2, Colour::WHITE.opaque())
            }
            (Standing::Open | Standing::Ahead, _) => (1.6, AIR.with_alpha(0.8)),
            _ => (1.0, IVORY.with_alpha(0.14)),
        };
        let way = (end - start).normalize() * DASH_PX;
        for dash in 0..(start.distance(end) / (1.6 * DASH_PX)) as u8 {
            let at = start + way * 1.6 * f32::from(dash);
            add_line(list, [at, at + way], width_px, colour);
        }
    }
    list.add(DrawItem::Diamond(HARBOUR, AMBER.opaque()));
}

fn add_node(layout: &mut PageLayout, patrol: &Patrol, id: NodeId, standing: Standing) {
    let (kind, node) = (patrol.kind(id), patrol.chart.node(id));
    let shape = shape_of(patrol, id);
    let verb = match (standing, kind.role) {
        (Standing::Open, _) if patrol.state().phase == Phase::AtSea => "Resume",
        (Standing::Open, Role::Dock) => "Dock",
        (Standing::Open, _) => "Sail",
        (Standing::Sailed, _) => "Sailed",
        (Standing::Ahead, _) => "Later",
        (Standing::Missed, _) => "No way",
    };
    layout.buttons.push(MenuButton {
        shape,
        role: ButtonRole::Item,
        verb,
        action: match standing {
            Standing::Open => choose(Choice::Sail(id.lane)),
            _ => MenuAction::Refuse,
        },
    });
    let (plate, tint) = match (standing, kind.role) {
        (Standing::Sailed, _) => (NinePatch::Brass, INK),
        (Standing::Missed, _) => (NinePatch::Card, DIM.scaled(0.55)),
        (Standing::Open, _) => (NinePatch::Lit, Colour::WHITE),
        (_, Role::Captain | Role::Giant) => (NinePatch::Glass, ALARM),
        (_, Role::Dock) => (NinePatch::Glass, AIR),
        (_, Role::Prize) => (NinePatch::Glass, AMBER),
        (_, Role::Ordinary) => (NinePatch::Glass, IVORY),
    };
    let list = &mut layout.bottom;
    list.add(DrawItem::Plate(plate, shape));
    list.add(DrawItem::Icon(icon_of(kind.emblem), shape.centre, tint));
    let corner = shape.centre + shape.half * Vec2::new(1.0, -1.0);
    match standing {
        Standing::Sailed if patrol.state().route[id.depth].is_lost => {
            list.add(DrawItem::Icon(Icon::Cross, corner, ALARM))
        }
        Standing::Open | Standing::Ahead if node.risk > 0 => {
            let foot = shape.centre + Vec2::Y * shape.half.y;
            add_pips(
                list,
                shape.centre - Vec2::new(7.0, shape.half.y + 3.0),
                node.risk,
            );
            let pay = patrol.outlook(id).pay().to_string();
            let width = 6.0 * pay.len() as f32 + 3.0;
            let tag = Shape::rectangle(foot.x - width / 2.0, foot.y + 1.0, width, 11.0);
            list.add(DrawItem::Fill(tag, INK.with_alpha(0.8)));
            list.text(foot.x, foot.y + 2.0, text_style(AMBER).centred(), pay);
            if node.modifier.is_some() {
                list.add(DrawItem::Icon(Icon::Star, corner, Colour::WHITE));
            }
        }
        _ => {}
    }
}

/// Three bars, of which so many are lit.
fn add_pips(list: &mut DisplayList, corner: Vec2, risk: u8) {
    let backing = Shape::rectangle(corner.x - 1.0, corner.y - 1.0, 16.0, 6.0);
    list.add(DrawItem::Fill(backing, INK.opaque()));
    for pip in 0..3 {
        let colour = if pip < risk {
            RISKS[usize::from(risk)].1
        } else {
            INK.mix(DIM, 0.3)
        };
        let shape = Shape::rectangle(corner.x + 5.0 * f32::from(pip), corner.y, 4.0, 4.0);
        list.add(DrawItem::Fill(shape, colour.opaque()));
    }
}

fn describe(top: &mut DisplayList, view: &MenuView, patrol: &Patrol, id: NodeId) {
    let (kind, node, outlook) = (patrol.kind(id), patrol.chart.node(id), patrol.outlook(id));
    let map = view.content.info(Scene::Battle(node.map));
    let weather = match node.weather {
        Weather::Day => "",
        Weather::Dusk => ", at dusk",
        Weather::Storm => ", in a storm",
        Weather::Night => ", by night",
    };
    let place = format!("{}{weather}", map.map_or(node.map, |info| &info.name));
    add_title(top, &kind.name, &place, &kind.summary);
    let alarm = outlook.alarm_percent();
    if let Some(modifier) = outlook.modifier() {
        let text = format!("{}: {}", &*modifier.name, &*modifier.blurb);
        top.plate(NinePatch::Card, 6.0, 53.0, 388.0, 19.0);
        top.add(DrawItem::Icon(Icon::Star, Vec2::new(19.0, 62.0), IVORY));
        let after = Vec2::new(36.0 + view.ui.font().width(&text), 58.0);
        top.text(28.0, 58.0, text_style(IVORY), text);
        add_effects(top, view, after, modifier);
    } else if alarm > 0 {
        top.plate(NinePatch::Card, 6.0, 53.0, 388.0, 19.0);
        let text = format!("Warned by the legs that you lost: hull +{alarm}%");
        top.text(16.0, 58.0, text_style(RED), text);
    }

    top.plate(NinePatch::Card, 6.0, 151.0, 388.0, 33.0);
    let (risk, colour) = RISKS[usize::from(node.risk)];
    top.text(16.0, 157.0, text_style(DIM), "Risk");
    add_pips(top, Vec2::new(42.0, 160.0), node.risk);
    top.text(62.0, 157.0, text_style(colour), risk);
    top.text(16.0, 170.0, text_style(DIM), "Pay");
    top.text(42.0, 170.0, text_style(AMBER), outlook.pay());
    let offers = outlook.offers();
    let (label, reward) = match kind.role {
        Role::Prize => ("Prize", Some(outlook.prize())),
        _ => ("Refit", offers.first().copied()),
    };
    match reward {
        Some(reward) => {
            let name = match offers.len() - usize::from(kind.role != Role::Prize) {
                _ if kind.role == Role::Prize => format!("{}, if you board her", &*reward.name),
                0 => reward.name.to_string(),
                1 => format!("{}, or one other", &*reward.name),
                others => format!("{}, or {others} others", &*reward.name),
            };
            top.text(104.0, 157.0, text_style(DIM), label);
            top.text(136.0, 157.0, text_style(IVORY), name);
            add_effects(top, view, Vec2::new(136.0, 170.0), reward);
        }
        None if id.depth + 1 == LEGS => top.text(
            104.0,
            157.0,
            text_style(IVORY),
            "Sink it, and the patrol is won.",
        ),
        None => {}
    }
    add_speech(top, view, outlook.hail());
}
