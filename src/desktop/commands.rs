//! Dispatches the command line to its commands.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::Path;

use super::files::DesktopStorage;
use super::runner::Runner;
use super::signals::SecondInterrupt;
use super::tick_timer::TickTimer;
use super::{Outcome, balance, check, filter, serve};
use crate::app::platform::{Diagnostic, Options, TextFile};
use crate::app::settings::Settings;
use crate::app::ui::Keycaps;
use crate::base::assets::read_long_text;
use crate::chat::morse::decode_line;
use crate::sim::mission::Scene;

/// Runs the command that the arguments after the program's name ask for.
pub fn execute(words: Vec<OsString>) -> Outcome {
    let mut out = io::stdout();
    let text: Vec<&str> = words
        .iter()
        .map(|word| word.to_str().unwrap_or("?"))
        .collect();
    let usage = |usage: &str| Err(Diagnostic::new(format!("usage: halocline {usage}")).into());
    match text[..] {
        _ if text.iter().any(|word| matches!(*word, "--help" | "-h")) => Ok(write_help(&mut out)?),
        ["help"] => Ok(write_help(&mut out)?),
        ["--version" | "-V"] => Ok(writeln!(out, "halocline {}", env!("CARGO_PKG_VERSION"))?),
        ["scenes"] => Ok(Scene::all().try_for_each(|scene| writeln!(out, "{scene}"))?),
        ["scenes", ..] => usage("scenes"),
        ["morse", "decode", _] => decode(Path::new(&words[2])),
        ["morse", "filter"] => filter::filter_stdin(None),
        ["morse", "filter", "--data", _] => filter::filter_stdin(Some(Path::new(&words[3]))),
        ["morse", "filter", ..] => usage("morse filter [--data DIR]"),
        ["morse", ..] => usage("morse decode FILE, or halocline morse filter [--data DIR]"),
        ["serve", ..] => serve::run(&words[1..]),
        ["trials"] => balance::run(balance::DEFAULT_BATTLES),
        ["trials", "--battles", battles] => balance::run(battles),
        ["trials", ..] => usage("trials [--battles N]"),
        ["check"] => usage("check FILE..."),
        ["check", ..] => check::check_files(&words[1..]),
        _ => match Options::parse(words)? {
            options if options.run => run(options),
            options => play(options),
        },
    }
}

fn run(options: Options) -> Outcome {
    let records_audio = options.out.is_some();
    let mut runner = Runner::new(options)?;
    let signals = runner.signals.clone();
    signals.install(SecondInterrupt::Kills)?;
    if !records_audio {
        runner.game.mute();
    }
    runner.start_run()?;
    let mut timer = None;
    while !runner.is_over() {
        if runner.game.is_online()
            && let Some(stall) = timer.get_or_insert_with(TickTimer::start).wait()
        {
            runner.game.wake(stall.as_millis() as u64);
        }
        runner.step_run()?;
    }
    runner.end_run()?;
    let report = runner.finish()?;
    // An interrupted run writes its files but prints no report, which a script could mistake for a
    // complete one.
    signals.reraise()?;
    if let Some(report) = report {
        writeln!(io::stdout(), "{}", report.to_json())?;
    }
    Ok(())
}

#[cfg(feature = "window")]
use super::window::play;

#[cfg(not(feature = "window"))]
fn play(_: Options) -> Outcome {
    Err(Diagnostic::new(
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
        read_long_text(&DesktopStorage, path)?
    };
    let mut texts = String::new();
    for (number, line) in (1..).zip(file.text.lines()) {
        texts +=
            &decode_line(line).map_err(|cause| Diagnostic::on_line(&file.name, number, cause))?;
        texts.push('\n');
    }
    Ok(io::stdout().write_all(texts.as_bytes())?)
}

fn write_help(out: &mut impl Write) -> std::io::Result<()> {
    writeln!(out, "{}", include_str!("help.txt"))?;
    writeln!(out, "Settings, for --set and settings.toml:")?;
    let bindings = Settings::default().bindings();
    for [usage, help] in Settings::usage() {
        let help = Keycaps::CONSOLE.expand(&help, &bindings);
        writeln!(out, "  {usage}\n      {help}")?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_help_lists_the_settings_with_their_values_and_names_their_controls() {
        let mut help = Vec::new();
        write_help(&mut help).unwrap();
        let help = String::from_utf8(help).unwrap();
        for text in [
            "\n  fish=auto|0..16384\n",
            "\n  view=mono|anaglyph|side-by-side\n",
            "\n  invert_y=on|off\n      When on, Circle Pad up dives,",
            "ACTION is faster, slower, fire,",
        ] {
            assert!(help.contains(text), "{text}: {help}");
        }
    }
}
