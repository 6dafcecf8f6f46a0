//! Starts a game and works its controls, as a player would.

use serde_json::Value;

use crate::app::game::Game;
use crate::app::input::{Buttons, Event, EventKind};
use crate::app::options::Options;
use crate::app::ui::Shape;
use crate::base::testing::FakeSdCard;
use crate::gpu::frame::FrameCost;
use crate::net::transport::Network;

/// A game with no fish and its data folder at `d`, loaded and on its first tick.
pub fn start(card: &FakeSdCard, options: &str) -> Game {
    start_on(
        Box::new(crate::app::platform::Sockets::loopback_only()),
        card,
        options,
    )
}

pub fn start_on(network: Box<dyn Network>, card: &FakeSdCard, options: &str) -> Game {
    let mut game = still_loading(network, card, options);
    step(&mut game, &[]);
    game
}

pub fn still_loading(network: Box<dyn Network>, card: &FakeSdCard, options: &str) -> Game {
    let words = format!("--seed 1 --set fish=0 --data d {options}");
    let options = Options::parse(words.split_whitespace()).unwrap();
    Game::new(options, Box::new(card.clone()), network, 0).unwrap()
}

/// Plays a tick with these events at its start, and any load that follows.
pub fn step(game: &mut Game, kinds: &[EventKind]) {
    let events = Vec::from_iter(kinds.iter().map(|&kind| Event { moment: 0, kind }));
    game.tick(&events).unwrap();
    while game.is_loading() {
        game.tick(&[]).unwrap();
    }
}

pub fn wait(game: &mut Game, ticks: u32) {
    (0..ticks).for_each(|_| step(game, &[]));
}

/// Makes each of some [`moves`], a tick each, and returns the report.
#[track_caller]
pub fn press(game: &mut Game, script: &str) -> Value {
    for one in moves(script) {
        step(game, &events_for(game, one));
    }
    report(game)
}

/// Splits a script such as `[Free dive] START DOWN A` into its moves. A word presses that button
/// of the console. `[Label]` touches the menu's button with that label, and `[Label#2]` the second.
pub fn moves(script: &str) -> impl Iterator<Item = &str> {
    let mut rest = script;
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let end = match rest.chars().next()? {
            '[' => rest.find(']').expect("a label is closed") + 1,
            _ => rest.find(' ').unwrap_or(rest.len()),
        };
        let (one, after) = rest.split_at(end);
        rest = after;
        Some(one)
    })
}

/// The press and the release that make one of the [`moves`].
#[track_caller]
pub fn events_for(game: &Game, one: &str) -> [EventKind; 2] {
    let Some(label) = one.strip_prefix('[').and_then(|it| it.strip_suffix(']')) else {
        let button = Buttons::from_name(one).expect("a button of the console");
        return [EventKind::Press(button), EventKind::Release(button)];
    };
    let (label, number) = label.split_once('#').unwrap_or((label, "1"));
    let menus = game.flow.menus.as_ref().expect("a menu is open");
    let Some(shape) = (menus.buttons_labelled(label)).nth(number.parse::<usize>().unwrap() - 1)
    else {
        panic!("there is no button {one} among: {}", menus.text());
    };
    tap(shape)
}

/// A touch in the middle of a shape, and its release.
pub fn tap(shape: Shape) -> [EventKind; 2] {
    let pixel = shape.centre.to_array().map(|along| along as u16);
    [EventKind::Touch(pixel), EventKind::Untouch]
}

pub fn report(game: &Game) -> Value {
    serde_json::to_value(game.report(&FrameCost::default())).unwrap()
}

/// All that the open page says, on both screens.
pub fn menu_text(game: &Game) -> String {
    game.flow.menus.as_ref().unwrap().text()
}

/// The key that the player would be known by online.
#[cfg(test)]
pub fn fingerprint(game: &Game) -> crate::net::transport::Fingerprint {
    game.services.comms.session.fingerprint()
}
