//! The shipyard, where each boat, hand and paint is bought once and kept for good.

use glam::Vec2;

use super::layout::{DIM, Layout, RED, UNDER_TABS, cell, ink, rule};
use super::library::Library;
use super::page::{Act, Facts, Page};
use crate::fleet::{BERTHS, BOATS, Outfit, Stat};
use crate::maths::Limit;
use crate::save::{Progress, Shelf};
use crate::ui::menu::{BRASS, Icon, Mark, Plate, Role, Shape};
use crate::ui::{AMBER, INK, IVORY, PHOSPHOR};

const SHELVES: [(Shelf, &str); 3] = [
    (Shelf::Boats, "Boats"),
    (Shelf::Crew, "Crew"),
    (Shelf::Paints, "Paint"),
];
const BAR_WIDTH: f32 = 44.0;
/// A bar is full at this much of the best boat's figure, which leaves room for a crew.
const BAR_HEADROOM: f32 = 1.1;

/// Something on sale, by its place on its shelf.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ware(Shelf, usize);

/// What the shipyard says of a ware.
struct Label<'a> {
    id: &'a str,
    name: &'a str,
    blurb: &'a str,
    price: u32,
}

impl Ware {
    fn all(shelf: Shelf, library: &Library) -> impl Iterator<Item = Self> {
        let counts = [
            BOATS.len(),
            library.catalogue.crew.len(),
            library.paints.len(),
        ];
        (0..counts[shelf as usize]).map(move |index| Self(shelf, index))
    }

    fn label(self, library: &Library) -> Label<'_> {
        let Self(shelf, index) = self;
        match shelf {
            Shelf::Boats => {
                let boat = &library.catalogue.boats[index];
                Label {
                    id: BOATS[index],
                    name: &boat.name,
                    blurb: &boat.blurb,
                    price: boat.price,
                }
            }
            Shelf::Crew => {
                let hand = &library.catalogue.crew[index];
                Label {
                    id: &hand.id,
                    name: &hand.name,
                    blurb: &hand.blurb,
                    price: hand.price,
                }
            }
            Shelf::Paints => {
                let paint = &library.paints[index];
                Label {
                    id: &paint.id,
                    name: &paint.name,
                    blurb: "Suits every boat, and changes only its looks.",
                    price: paint.price,
                }
            }
        }
    }

    fn is_fitted(self, outfit: &Outfit, library: &Library) -> bool {
        let id = self.label(library).id;
        match self.0 {
            Shelf::Boats => outfit.boat == id,
            Shelf::Crew => outfit.crew.iter().any(|hand| hand == id),
            Shelf::Paints => outfit.paint == id,
        }
    }

    /// Puts it to use. A hand who is aboard goes ashore, and one who has no berth stays there.
    pub(super) fn fit(self, outfit: &mut Outfit, library: &Library) {
        let id = self.label(library).id;
        match self.0 {
            Shelf::Boats => outfit.boat = id.into(),
            Shelf::Paints => outfit.paint = id.into(),
            Shelf::Crew if self.is_fitted(outfit, library) => outfit.crew.retain(|hand| hand != id),
            Shelf::Crew if aboard(outfit, library).count() < BERTHS => outfit.crew.push(id.into()),
            Shelf::Crew => {}
        }
    }

    /// Buys it and puts it to use, and says whether it could.
    pub(super) fn buy(self, progress: &mut Progress, library: &Library) -> bool {
        let Label { id, price, .. } = self.label(library);
        let is_sold = progress.buy(self.0, id, price);
        if is_sold && !self.is_fitted(&progress.outfit, library) {
            self.fit(&mut progress.outfit, library);
        }
        is_sold
    }

    /// What A does with it: in a word, in a line, and in deed.
    fn offer(self, facts: &Facts) -> (&'static str, String, Act) {
        let (progress, Label { id, price, .. }) =
            (&facts.profile.progress, self.label(facts.library));
        let (is_fitted, fit) = (
            self.is_fitted(&progress.outfit, facts.library),
            Act::Fit(self),
        );
        if !progress.owns(self.0, id, price) {
            return match price.checked_sub(progress.salvage) {
                Some(short @ 1..) => (
                    "Buy",
                    format!("Costs {price}: you need {short} more"),
                    Act::Refuse,
                ),
                _ => (
                    "Buy",
                    format!("Costs {price}"),
                    Act::Open(Page::Purchase(self)),
                ),
            };
        }
        let (verb, line, act) = match self.0 {
            Shelf::Crew if is_fitted => ("Put ashore", "Aboard", fit),
            Shelf::Crew if aboard(&progress.outfit, facts.library).count() >= BERTHS => {
                ("No berth", "Put somebody ashore first", Act::Refuse)
            }
            Shelf::Crew => ("Take aboard", "Hired, and ashore", fit),
            _ if is_fitted => ("In use", "In use", Act::Refuse),
            _ => ("Use", "Yours", fit),
        };
        (verb, line.into(), act)
    }
}

/// The hands aboard, less any that this game does not know.
fn aboard<'a>(outfit: &'a Outfit, library: &'a Library) -> impl Iterator<Item = Ware> {
    Ware::all(Shelf::Crew, library).filter(|ware| ware.is_fitted(outfit, library))
}

pub(super) fn lay_out(layout: &mut Layout, facts: &Facts, shelf: Shelf) {
    let (progress, library) = (&facts.profile.progress, facts.library);
    let wares: Vec<_> = Ware::all(shelf, library).collect();
    layout.heading(facts, "SHIPYARD");
    layout.tabs(
        facts,
        SHELVES.map(|(shelf, name)| (name, Act::Turn(Page::Shipyard(shelf)))),
        shelf as usize,
    );
    let shown = layout.begin(
        wares
            .iter()
            .position(|ware| ware.is_fitted(&progress.outfit, library))
            .unwrap_or(0),
    );
    let columns = if shelf == Shelf::Crew { 4 } else { 3 };
    for (index, ware) in wares.iter().enumerate() {
        let shape = cell(UNDER_TABS, [columns, wares.len().div_ceil(columns)], index);
        let (
            (verb, _, act),
            Label {
                id, name, price, ..
            },
        ) = (ware.offer(facts), ware.label(library));
        let colour = layout.key(shape, Role::Item, verb, act);
        let (bottom, Vec2 { x, y }) = (&mut layout.bottom, shape.centre);
        bottom.text(x, y - 11.0, ink(colour).centred(), name);
        let (icon, colour, word) = match (
            ware.is_fitted(&progress.outfit, library),
            progress.owns(shelf, id, price),
        ) {
            (true, _) => (
                Some((Icon::Tick, PHOSPHOR)),
                PHOSPHOR,
                if shelf == Shelf::Crew {
                    "Aboard"
                } else {
                    "In use"
                }
                .into(),
            ),
            (_, true) => (None, DIM, "Yours".into()),
            _ => (
                Some((Icon::Salvage, IVORY)),
                if price <= progress.salvage {
                    AMBER
                } else {
                    RED.times(0.85)
                },
                price.to_string(),
            ),
        };
        if let Some((icon, tint)) = icon {
            bottom.add(Mark::Icon(
                icon,
                Vec2::new(x - facts.kit.font().width(&word) / 2.0 - 2.0, y + 6.0),
                tint,
            ));
        }
        bottom.text(
            x + if icon.is_some() { 7.0 } else { 0.0 },
            y + 2.0,
            ink(colour).centred(),
            word,
        );
    }
    layout.foot(facts, Some(("Back", Act::Back)));
    wares
        .get(shown)
        .into_iter()
        .for_each(|&ware| describe(layout, facts, ware));
}

pub(super) fn confirm(layout: &mut Layout, facts: &Facts, ware: Ware) {
    let (Label { name, price, .. }, salvage) =
        (ware.label(facts.library), facts.profile.progress.salvage);
    let verb = if ware.0 == Shelf::Crew { "Hire" } else { "Buy" };
    layout.heading(facts, "SHIPYARD");
    let bottom = &mut layout.bottom;
    bottom.plate(Plate::Glass, 10.0, 33.0, 300.0, 124.0);
    bottom.text(
        160.0,
        46.0,
        ink(IVORY).large().centred(),
        format!("{verb} {name}?"),
    );
    bottom.text(
        160.0,
        70.0,
        ink(DIM).centred(),
        "You pay once, and it is for good.",
    );
    for (top, words, sum, colour) in [
        (94.0, "You have", salvage, IVORY),
        (110.0, "The price", price, AMBER),
        (
            134.0,
            "That leaves",
            salvage.saturating_sub(price),
            PHOSPHOR,
        ),
    ] {
        bottom.text(84.0, top, ink(colour), words);
        bottom.text(222.0, top, ink(colour).to_the_left(), sum);
        bottom.icon(Icon::Salvage, 232.0, top + 4.0);
    }
    rule(bottom, 84.0, 126.0, 154.0);
    layout.begin(1);
    for (index, (name, act)) in [("Not now", Act::Back), (verb, Act::Buy(ware))]
        .into_iter()
        .enumerate()
    {
        layout.button(
            cell(Shape::rectangle(10.0, 163.0, 300.0, 38.0), [2, 1], index),
            name,
            act,
        );
    }
    layout.foot(facts, Some(("Back", Act::Back)));
    describe(layout, facts, ware);
}

/// Shows the boat as it would be with a ware, and how it would differ.
fn describe(layout: &mut Layout, facts: &Facts, ware: Ware) {
    let (library, own) = (facts.library, &facts.profile.progress.outfit);
    let (
        catalogue,
        Label {
            id, name, blurb, ..
        },
    ) = (&library.catalogue, ware.label(library));
    let (mut without, mut with) = (own.clone(), own.clone());
    if ware.0 == Shelf::Crew {
        // A hand is measured beside as many of the others as leave a berth.
        let others = aboard(own, library)
            .filter(|&other| other != ware)
            .take(BERTHS - 1);
        without.crew = others.map(|other| other.label(library).id.into()).collect();
        with.crew = [&without.crew[..], &[id.into()]].concat();
    } else {
        ware.fit(&mut with, library);
    }
    let (top, (_, offer, act)) = (&mut layout.top, ware.offer(facts));
    let is_short = act == Act::Refuse && !ware.is_fitted(own, library);
    top.plate(Plate::Card, 6.0, 6.0, 388.0, 44.0);
    top.text(16.0, 13.0, ink(IVORY).large(), name);
    top.text(
        384.0,
        17.0,
        ink(if is_short { RED } else { AMBER }).to_the_left(),
        offer,
    );
    top.text(16.0, 35.0, ink(DIM.mix(IVORY, 0.4)), blurb);
    if ware.0 == Shelf::Crew {
        let mut hands = aboard(own, library);
        for left in (0..BERTHS).map(|berth| 6.0 + berth as f32 * 131.0) {
            top.plate(Plate::Card, left, 54.0, 126.0, 18.0);
            let (colour, name) = hands.next().map_or((DIM, "Empty berth"), |hand| {
                (PHOSPHOR, hand.label(library).name)
            });
            top.text(left + 63.0, 59.0, ink(colour).centred(), name);
        }
    }
    if ware.0 != Shelf::Paints {
        top.plate(Plate::Card, 6.0, 186.0, 388.0, 48.0);
        for left in [135.0, 264.0] {
            top.add(Mark::Fill(
                Shape::rectangle(left, 191.0, 1.0, 38.0),
                BRASS.with_alpha(0.5),
            ));
        }
        let [before, after] = [&without, &with].map(|outfit| catalogue.stats(outfit));
        for (index, stat) in Stat::ALL.into_iter().enumerate() {
            let (left, row) = (
                13.0 + (index / 3) as f32 * 129.0,
                193.0 + (index % 3) as f32 * 13.0,
            );
            let best = catalogue.boats.iter().fold(f32::EPSILON, |best, boat| {
                best.at_least(stat.of(&boat.stats()))
            });
            let [old, new] = [&before, &after].map(|stats| stat.of(stats));
            let colour = if new > old { PHOSPHOR } else { RED };
            let mut bar = |figure: f32, colour| {
                let width = (figure / best / BAR_HEADROOM).at_most(1.0) * BAR_WIDTH;
                top.add(Mark::Fill(
                    Shape::rectangle(left + 42.0, row + 1.0, width, 6.0),
                    colour,
                ));
            };
            bar(f32::MAX, INK.mix(DIM, 0.25).opaque());
            bar(old.at_least(new), colour.opaque());
            bar(old.at_most(new), AMBER.times(0.85).opaque());
            top.text(left, row, ink(IVORY), stat.name());
            let (change, unit) = if stat == Stat::Homing || old == 0.0 {
                (new - old, "")
            } else {
                ((new / old - 1.0) * 100.0, "%")
            };
            if change.abs() >= 0.5 {
                top.text(
                    left + 45.0 + BAR_WIDTH,
                    row,
                    ink(colour),
                    format!("{change:+.0}{unit}"),
                );
            }
        }
    }
    layout.exhibit = Some(with);
}
