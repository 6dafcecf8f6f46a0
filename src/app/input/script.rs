//! Input scripts, version 1: one event a line, after its time in ticks, which may have a fraction.
//!
//! ```text
//! version 1             # may be left out
//! 0     pad 0 1         # also `cstick X Y` and `walk X Y`; -1 to 1
//! 60    +Y              # press A B X Y L R ZL ZR START SELECT UP DOWN LEFT RIGHT LR
//! 66.5  -Y
//! 90    touch 160 120
//! 95    untouch
//! 99    slider 0.5
//! 99    gyro 0 12.5 0   # degrees a second
//! 100   mouse 40 -3     # counts, right and up
//! 100   wheel 1         # notches, away from the player
//! 110   freelook on     # or `off`
//! 110   pointer free    # or `absent`, `hovering`, `grabbed` or `captured`
//! 120   stall 250       # milliseconds that a slow machine left unplayed
//! 125   suspend         # the controls are lost, as to HOME or to another window
//! 126   quit            # the window is asked to close
//! 130   type k          # one letter, in its own case, or `space` or `hash`
//! 140   device keyboard # for the hints: console, keyboard, mouse, xbox, playstation or nintendo
//! 150   key Left mouse  # or `gamepad RT`: a control that has no job, or is to be bound
//! ```

use std::fmt::{Display, Write};
use std::path::Path;
use std::str::FromStr;

use super::keymap::{Control, ControlKind, Device};
use super::{Buttons, Event, EventKind, FULL, MouseState, TOUCH_SIZE};
use crate::base::assets::{Diagnostic, Diagnostics, Storage, TextFile, read_long_text};
use crate::base::unicode::composed;

const GYRO_STEPS_PER_DEGREE: f64 = 10.0;
const GYRO_LIMIT_DEGREES: f64 = 3000.0;
/// The words of the longest line, `0 gyro X Y Z`.
const MAX_WORDS: usize = 5;
/// The console's heap can't hold a longer recording, and it would not replay one.
const MAX_RECORDED_BYTES: Option<usize> = if cfg!(target_os = "horizon") {
    Some(TextFile::MAX_LONG_BYTES - 256)
} else {
    None
};
const FULL_COMMENT: &str = "# the recording is full, and stops here\n";

/// Events to replay.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct InputScript {
    events: Vec<(u32, Event)>,
    next: usize,
}

impl InputScript {
    pub fn read(storage: &dyn Storage, path: &Path) -> Result<Self, Diagnostic> {
        Self::parse(&read_long_text(storage, path)?)
    }

    /// Parses a script. Its lines may stand in any order of time.
    pub fn parse(file: &TextFile) -> Result<Self, Diagnostic> {
        let mut events = Vec::new();
        let mut diagnostics = Diagnostics::new(file);
        for (line, statement) in file.versioned_statements(&mut diagnostics)? {
            let lower = statement.to_ascii_lowercase();
            let words: Vec<&str> = lower.split_whitespace().take(MAX_WORDS + 1).collect();
            let parsed = match words.as_slice() {
                ["version", ..] => Err("`version` and its number must be the first line".into()),
                [time, action @ ..] => {
                    timed_event(time, action, statement).map(|event| events.push(event))
                }
                [] => Ok(()),
            };
            parsed.unwrap_or_else(|cause| diagnostics.add_on_line(line, cause));
        }
        diagnostics.finish()?;
        events.shrink_to_fit();
        events.sort_by_key(|(tick, event)| (*tick, event.moment));
        Ok(Self { events, next: 0 })
    }

    /// Takes the events up to and including those of `tick`.
    pub fn due(&mut self, tick: u32) -> impl Iterator<Item = Event> {
        let rest = &self.events[self.next..];
        let count = rest.iter().take_while(|(at, _)| *at <= tick).count();
        self.next += count;
        rest[..count].iter().map(|(_, event)| *event)
    }
}

fn timed_event(time: &str, words: &[&str], statement: &str) -> Result<(u32, Event), String> {
    let ticks = number(time, 0.0, f64::from(u32::MAX), "a time in ticks")?;
    let steps = libm::round(ticks * f64::from(FULL)) as u64;
    let event = Event {
        moment: (steps % FULL as u64) as i16,
        kind: event_kind(words, statement)?,
    };
    Ok(((steps / FULL as u64) as u32, event))
}

/// `words` are in lower case, and `statement` is the whole line as it was written.
fn event_kind(words: &[&str], statement: &str) -> Result<EventKind, String> {
    let steps = |word, low, what| {
        number(word, low, 1.0, what).map(|share| libm::round(share * f64::from(FULL)) as i16)
    };
    let axis = |word| steps(word, -1.0, "an axis");
    let pixel =
        |word, size: u16| number(word, 0.0, f64::from(size - 1), "a pixel").map(|n| n as u16);
    let rate = |word| {
        number(
            word,
            -GYRO_LIMIT_DEGREES,
            GYRO_LIMIT_DEGREES,
            "degrees a second",
        )
        .map(|degrees| libm::round(degrees * GYRO_STEPS_PER_DEGREE) as i16)
    };
    let counts = |word| whole_number(word, i16::MIN, i16::MAX, "a whole number of counts");
    Ok(match *words {
        ["pad", x, y] => EventKind::Pad([axis(x)?, axis(y)?]),
        ["cstick", x, y] => EventKind::CStick([axis(x)?, axis(y)?]),
        ["walk", x, y] => EventKind::Walk([axis(x)?, axis(y)?]),
        ["mouse", x, y] => EventKind::Mouse([counts(x)?, counts(y)?]),
        ["wheel", notches] => EventKind::Wheel(whole_number(
            notches,
            i8::MIN,
            i8::MAX,
            "a whole number of notches",
        )?),
        ["freelook", "on"] => EventKind::FreeLook(true),
        ["freelook", "off"] => EventKind::FreeLook(false),
        ["pointer", word] => EventKind::Pointer(mouse_state(word)?),
        ["touch", x, y] => EventKind::Touch([pixel(x, TOUCH_SIZE[0])?, pixel(y, TOUCH_SIZE[1])?]),
        ["untouch"] => EventKind::Untouch,
        ["suspend"] => EventKind::Suspend,
        ["quit"] => EventKind::Quit,
        ["slider", share] => EventKind::Slider(steps(share, 0.0, "a slider position")?),
        ["gyro", x, y, z] => EventKind::Gyro([rate(x)?, rate(y)?, rate(z)?]),
        ["stall", ms] => EventKind::Stall(number(ms, 0.0, u16::MAX.into(), "milliseconds")? as u16),
        ["type", "space"] => EventKind::Type(' '),
        ["type", "hash"] => EventKind::Type('#'),
        ["type", word] => (statement.split_whitespace().next_back())
            .and_then(|word| word.parse().or_else(|_| composed(word).parse()).ok())
            .and_then(EventKind::typing)
            .ok_or_else(|| format!("`{word}` is not `space`, `hash` or one letter"))?,
        ["device", name] => EventKind::Device(device(name)?),
        ["key", _, ..] => EventKind::Unbound(control(ControlKind::Key, &words[1..])?),
        ["gamepad", _, ..] => EventKind::Unbound(control(ControlKind::Gamepad, &words[1..])?),
        ["+", name] => EventKind::Press(button(name)?),
        ["-", name] => EventKind::Release(button(name)?),
        [word] if word.starts_with('+') => EventKind::Press(button(&word[1..])?),
        [word] if word.starts_with('-') => EventKind::Release(button(&word[1..])?),
        [] => return Err("an event must follow the time".into()),
        _ => {
            return Err(format!(
                "`{}` is not an event: use +BUTTON, -BUTTON, pad X Y, cstick X Y, touch X Y, \
                 untouch, slider N, gyro X Y Z, walk X Y, mouse X Y, wheel N, freelook on|off, \
                 pointer STATE, stall MS, suspend, quit, type LETTER, device NAME, key NAME or gamepad NAME",
                words.join(" ")
            ));
        }
    })
}

fn number(word: &str, low: f64, high: f64, what: &str) -> Result<f64, String> {
    let number = word
        .parse()
        .ok()
        .filter(|number| (low..=high).contains(number));
    number.ok_or_else(|| format!("`{word}` is not {what}, from {low} to {high}"))
}

fn whole_number<T: FromStr + Display>(
    word: &str,
    low: T,
    high: T,
    what: &str,
) -> Result<T, String> {
    (word.parse()).map_err(|_| format!("`{word}` is not {what}, from {low} to {high}"))
}

fn mouse_state(word: &str) -> Result<MouseState, String> {
    let found = MouseState::WORDS.into_iter().find(|&(_, it)| it == word);
    found.map(|(state, _)| state).ok_or_else(|| {
        let words = MouseState::WORDS.map(|(_, word)| word).join(" ");
        format!("`{word}` is not a state of the pointer: use {words}")
    })
}

fn button(name: &str) -> Result<Buttons, String> {
    let name = name.to_ascii_uppercase();
    Buttons::from_name(&name).ok_or_else(|| {
        let names: Vec<_> = Buttons::all().iter_names().map(|(name, _)| name).collect();
        format!("`{name}` is not a button: use {}", names.join(" "))
    })
}

fn device(name: &str) -> Result<Device, String> {
    let found = Device::ALL.into_iter().find(|it| it.name() == name);
    let names = || Device::ALL.map(Device::name).join(" ");
    found.ok_or_else(|| format!("`{name}` is not a device: use {}", names()))
}

fn control(kind: ControlKind, words: &[&str]) -> Result<Control, String> {
    let name = words.join(" ");
    Control::from_name(kind, &name).ok_or_else(|| format!("`{name}` is no {}", kind.noun()))
}

/// Writes events down as a script.
#[derive(Clone, Debug)]
pub struct InputRecorder(String);

impl InputRecorder {
    /// Starts a script, with a comment on how to replay it.
    pub fn new(comment: &str) -> Self {
        Self(format!("version 1\n# {comment}\n"))
    }

    pub fn record(&mut self, tick: u32, event: Event) {
        let share = |steps: i16| f64::from(steps) / f64::from(FULL);
        let degrees = |steps: i16| f64::from(steps) / GYRO_STEPS_PER_DEGREE;
        let out = &mut self.0;
        if MAX_RECORDED_BYTES.is_some_and(|most| out.len() >= most) {
            if !out.ends_with(FULL_COMMENT) {
                out.push_str(FULL_COMMENT);
            }
            return;
        }
        // Writing to a `String` cannot fail.
        let _ = match event.moment {
            0 => write!(out, "{tick} "),
            moment => write!(out, "{tick}.{moment:03} "),
        };
        let _ = match event.kind {
            EventKind::Press(button) => writeln!(out, "+{}", button.name()),
            EventKind::Release(button) => writeln!(out, "-{}", button.name()),
            EventKind::Pad([x, y]) => writeln!(out, "pad {} {}", share(x), share(y)),
            EventKind::CStick([x, y]) => writeln!(out, "cstick {} {}", share(x), share(y)),
            EventKind::Walk([x, y]) => writeln!(out, "walk {} {}", share(x), share(y)),
            EventKind::Mouse([x, y]) => writeln!(out, "mouse {x} {y}"),
            EventKind::Wheel(notches) => writeln!(out, "wheel {notches}"),
            EventKind::FreeLook(true) => writeln!(out, "freelook on"),
            EventKind::FreeLook(false) => writeln!(out, "freelook off"),
            EventKind::Pointer(state) => writeln!(out, "pointer {}", state.word()),
            EventKind::Touch([x, y]) => writeln!(out, "touch {x} {y}"),
            EventKind::Untouch => writeln!(out, "untouch"),
            EventKind::Slider(steps) => writeln!(out, "slider {}", share(steps)),
            EventKind::Suspend => writeln!(out, "suspend"),
            EventKind::Quit => writeln!(out, "quit"),
            EventKind::Stall(ms) => writeln!(out, "stall {ms}"),
            EventKind::Device(device) => writeln!(out, "device {}", device.name()),
            EventKind::Unbound(control) => match control.kind() {
                ControlKind::Key => writeln!(out, "key {control}"),
                ControlKind::Gamepad => writeln!(out, "gamepad {control}"),
            },
            EventKind::Type(' ') => writeln!(out, "type space"),
            EventKind::Type('#') => writeln!(out, "type hash"),
            EventKind::Type(letter) => writeln!(out, "type {letter}"),
            EventKind::Gyro([x, y, z]) => {
                writeln!(out, "gyro {} {} {}", degrees(x), degrees(y), degrees(z))
            }
        };
    }

    pub fn text(&self) -> &str {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::testing::seeded;

    fn parse(text: &str) -> Result<InputScript, String> {
        InputScript::parse(&TextFile::from_text(text)).map_err(|diagnostic| diagnostic.to_string())
    }

    #[test]
    fn events_come_due_in_order_of_time_whatever_their_case() {
        let mut script = parse("Version 1\n\n 6.25 -y # up\n6\t+ Y\n2 PAD 0 -1").unwrap();
        assert_eq!(script.due(1).count(), 0);
        assert_eq!(
            script.due(2).next().unwrap().kind,
            EventKind::Pad([0, -FULL])
        );
        let due: Vec<_> = script
            .due(6)
            .map(|event| (event.moment, event.kind))
            .collect();
        assert_eq!(
            due,
            [
                (0, EventKind::Press(Buttons::Y)),
                (250, EventKind::Release(Buttons::Y))
            ]
        );
    }

    #[test]
    fn any_letter_is_typed_in_its_own_case_composed_or_not() {
        let mut script = parse("0 TYPE Ö\n0 type o\u{308}\n0 type ł\n0 type Hash").unwrap();
        let kinds: Vec<_> = script.due(0).map(|event| event.kind).collect();
        assert_eq!(kinds, ['Ö', 'ö', 'ł', '#'].map(EventKind::Type));
    }

    #[test]
    fn an_error_is_named_with_its_line() {
        for (text, expected) in [
            ("0 +A\n\n5 +Q", "test:3: `Q` is not a button"),
            ("soon +A", "test:1: `soon` is not a time in ticks"),
            ("-1 +A", "test:1: `-1` is not a time"),
            ("0 pad nan 0", "test:1: `nan` is not an axis, from -1 to 1"),
            (
                "0 touch 320 0",
                "test:1: `320` is not a pixel, from 0 to 319",
            ),
            (
                "0 mouse 1.5 0",
                "test:1: `1.5` is not a whole number of counts, from -32768",
            ),
            ("0 pad 1", "test:1: `pad 1` is not an event"),
            ("0 type ab", "test:1: `ab` is not `space`, `hash` or one"),
            ("7", "test:1: an event must follow"),
            (
                "version 2",
                "test:1: this game reads version 1 of the format, not version 2",
            ),
        ] {
            let message = parse(text).unwrap_err();
            assert!(message.starts_with(expected), "{message}");
        }
    }

    fn any_action() -> impl Strategy<Value = EventKind> {
        let button = || (0..15u16).prop_map(|bit| Buttons::from_bits_retain(1u16 << bit));
        prop_oneof![
            button().prop_map(EventKind::Press),
            button().prop_map(EventKind::Release),
            [-FULL..=FULL, -FULL..=FULL].prop_map(EventKind::Pad),
            [-FULL..=FULL, -FULL..=FULL].prop_map(EventKind::CStick),
            [-FULL..=FULL, -FULL..=FULL].prop_map(EventKind::Walk),
            any::<[i16; 2]>().prop_map(EventKind::Mouse),
            any::<i8>().prop_map(EventKind::Wheel),
            any::<bool>().prop_map(EventKind::FreeLook),
            prop::sample::select(&MouseState::WORDS).prop_map(|it| EventKind::Pointer(it.0)),
            [0..320u16, 0..240u16].prop_map(EventKind::Touch),
            prop::sample::select(vec![
                EventKind::Untouch,
                EventKind::Suspend,
                EventKind::Quit
            ]),
            any::<char>().prop_filter_map("a control code", EventKind::typing),
            any::<u16>().prop_map(EventKind::Stall),
            prop::sample::select(&Device::ALL[..]).prop_map(EventKind::Device),
            prop::sample::select(Vec::from_iter(Control::all())).prop_map(EventKind::Unbound),
            (0..=FULL).prop_map(EventKind::Slider),
            prop::array::uniform3(-30000..=30000i16).prop_map(EventKind::Gyro),
        ]
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn a_recorded_event_replays_exactly(tick: u32, moment in 0..FULL, kind in any_action()) {
            let mut recorder = InputRecorder::new("a test");
            recorder.record(tick, Event { moment, kind });
            let script = parse(recorder.text()).unwrap();
            prop_assert_eq!(script.events, [(tick, Event { moment, kind })]);
        }

        #[test]
        fn any_line_is_read_or_refused_in_one_line(line in "[0-9e.-]{0,6} (pad|touch|\\+|-)\\PC{0,8}") {
            if let Err(message) = parse(&line) {
                prop_assert!(message.starts_with("test:1: ") && !message.contains('\n'));
            }
        }
    }
}
