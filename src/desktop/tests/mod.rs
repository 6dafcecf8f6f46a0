//! Tests of the game's pictures, as the software GPU draws them.

mod budget;
mod depth_of_field;
mod differences;
mod maps;
mod menus;
mod posterised;
mod shedding;
mod sheets;
mod shipyard;
mod splotch;
mod stereo;
mod studio;
mod teeming;
mod topside;

use super::pica::Picture;
use super::player::Player;
use crate::input::{Action, Event};
use crate::options::Options;

/// A run with these options, played for `ticks`.
fn played(options: &str, ticks: u32) -> Player {
    let options = Options::parse(
        ["--scene", "reef", "--seed", "1"]
            .into_iter()
            .chain(options.split_whitespace()),
    )
    .unwrap();
    let mut player = Player::new(options).unwrap();
    while player.game.is_loading() {
        player.tick(&[]).unwrap();
    }
    wait(&mut player, ticks);
    player
}

/// The same, with its last frame drawn.
fn drawn(options: &str, ticks: u32) -> Player {
    let mut player = played(options, ticks);
    player.draw().unwrap();
    player
}

fn wait(player: &mut Player, ticks: u32) {
    (0..ticks).for_each(|_| player.tick(&[]).unwrap());
}

fn act(player: &mut Player, action: Action) {
    player.tick(&[Event { moment: 0, action }]).unwrap();
}

fn pixel(picture: &Picture, x: usize, y: usize) -> [u8; 3] {
    picture.rgb.as_chunks().0[y * picture.width + x]
}

fn difference(a: [u8; 3], b: [u8; 3]) -> u32 {
    a.into_iter()
        .zip(b)
        .map(|(a, b)| u32::from(a.abs_diff(b)))
        .sum()
}
