//! The commands of the command line.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::Path;

use super::files::Files;
use super::metronome::Metronome;
use super::player::Player;
use super::{Outcome, check, filter, serve, trials};
use crate::content::long_text;
use crate::mission::Scene;
use crate::morse::decode_line;
use crate::shell::{Action, Event, FULL, Mistake, Options, TextFile};

/// Carries out the words after the program's name.
pub fn obey(words: Vec<OsString>) -> Outcome {
    let mut out = io::stdout();
    let text: Vec<&str> = words
        .iter()
        .map(|word| word.to_str().unwrap_or("?"))
        .collect();
    let usage = |usage: &str| Err(Mistake::new(format!("usage: halocline {usage}")).into());
    match text[..] {
        _ if text.iter().any(|word| matches!(*word, "--help" | "-h")) => {
            Ok(write!(out, "{}", include_str!("help.txt"))?)
        }
        ["help"] => Ok(write!(out, "{}", include_str!("help.txt"))?),
        ["--version" | "-V"] => Ok(writeln!(out, "halocline {}", env!("CARGO_PKG_VERSION"))?),
        ["scenes"] => Ok(Scene::all().try_for_each(|scene| writeln!(out, "{scene}"))?),
        ["scenes", ..] => usage("scenes"),
        ["morse", "decode", _] => decode(Path::new(&words[2])),
        ["morse", "filter"] => filter::lines(None),
        ["morse", "filter", "--data", _] => filter::lines(Some(Path::new(&words[3]))),
        ["morse", "filter", ..] => usage("morse filter [--data DIR]"),
        ["morse", ..] => usage("morse decode FILE, or halocline morse filter [--data DIR]"),
        ["serve", ..] => serve::run(&words[1..]),
        ["trials"] => trials::run(trials::BATTLES),
        ["trials", "--battles", battles] => trials::run(battles),
        ["trials", ..] => usage("trials [--battles N]"),
        ["check"] => usage("check FILE..."),
        ["check", ..] => check::files(&words[1..]),
        _ => match Options::parse(words)? {
            options if options.run => run(options),
            options => play(options),
        },
    }
}

fn run(options: Options) -> Outcome {
    let (draw_all, is_heard) = (options.draw_all, options.out.is_some());
    let mut player = Player::new(options)?;
    let signals = player.signals.clone();
    signals.catch()?;
    if !is_heard {
        player.game.mute();
    }
    // A desktop has no slider, so it is at the top unless a setting or a script moves it.
    player.tick(&[Event {
        moment: 0,
        action: Action::Slider(FULL),
    }])?;
    let mut metronome = None;
    while !player.is_over() {
        if player.game.is_online()
            && let Some(stall) = metronome.get_or_insert_with(Metronome::start).wait()
        {
            player.game.wake(stall.as_millis() as u64);
        }
        player.tick(&[])?;
        if draw_all {
            player.draw()?;
        }
    }
    if !draw_all {
        player.draw()?;
    }
    let report = player.finish()?;
    // A run that was cut short has its files, but no report that a script could take for the whole.
    signals.pass_on()?;
    if let Some(report) = report {
        writeln!(io::stdout(), "{}", report.to_json())?;
    }
    Ok(())
}

#[cfg(feature = "window")]
use super::window::play;

#[cfg(not(feature = "window"))]
fn play(_: Options) -> Outcome {
    Err(Mistake::new(
        "this build has no window: use `halocline run`, or build with the feature `window`",
    )
    .into())
}

fn decode(path: &Path) -> Outcome {
    let file = if path == Path::new("-") {
        let mut bytes = Vec::new();
        let read = io::stdin()
            .take(TextFile::MAX_LONG_BYTES as u64 + 1)
            .read_to_end(&mut bytes);
        TextFile::new("standard input".into(), read.map(|_| bytes))?
    } else {
        long_text(&Files, path)?
    };
    let mut texts = String::new();
    for (number, line) in (1..).zip(file.text.lines()) {
        texts += &decode_line(line).map_err(|cause| Mistake::on_line(&file.name, number, cause))?;
        texts.push('\n');
    }
    Ok(io::stdout().write_all(texts.as_bytes())?)
}
