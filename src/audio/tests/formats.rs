//! Tests of the formats of sounds and tunes.

use super::*;

#[test]
fn an_error_in_a_tune_is_named_by_its_line() {
    let refusal = |text: &str| {
        MusicScore::parse(&TextFile::from_text(text))
            .unwrap_err()
            .to_string()
    };
    assert_eq!(refusal(""), "test:1: a tune starts with `version 1`");
    assert!(refusal("\nversion 2").starts_with("test:2: this game reads version 1"));
    for (body, start) in [
        ("step_ticks 0", "5: `0` is not a whole number from 2 to 120"),
        ("instrument pipe", "5: the name `pipe` is taken"),
        (
            "instrument b gain=nan",
            "5: `nan` is not a number from 0 to 1",
        ),
        ("instrument b loud", "5: `loud` is not a setting"),
        ("pipe a4 a4", "5: notes come after a `section`"),
        ("section a\norder a", "5: `a` has no bars"),
        ("section a\nbar_steps 3", "6: `bar_steps` comes before"),
        ("section a\nharp a4 a4", "6: there is no instrument `harp`"),
        ("section a\npipe a4 h4", "6: `h4` is not a note"),
        ("section a\npipe a4 é", "6: `é` is not a note"),
        ("section a\npipe a4:2 | a4", "6: bar 2 has 1 steps, not 2"),
        ("section a\npipe %", "6: bar 1 has 0 steps"),
        ("section a\npipe . -", "6: `-` has no note to hold"),
        ("section a\ndrums gong:2", "6: unknown variant `gong`"),
        ("section a\npipe a4:2", "6: a tune ends with the `order`"),
        (
            "step_ticks 120\nbar_steps 32\nsection a\npipe a6:32\norder a",
            "9: the tune's notes need too much memory",
        ),
        (
            "section a\npipe a4:2\norder b",
            "7: there is no section `b`",
        ),
        ("section a\npipe 1 r", "6: `pipe` needs `chords`"),
        ("section a\nchords Hm", "6: `Hm` is not a chord"),
        (
            "section a\nchords C+G",
            "6: `chords` has one chord at a time",
        ),
        ("section a\npipe as b.pipe", "6: there is no section `b`"),
        (
            "section a\ndrums kick:2\npipe as drums",
            "7: `pipe` can't play the bars of `drums`",
        ),
        (
            "section a\nsection b like a without pipe",
            "6: there is no `pipe` to leave out",
        ),
        (
            "kit b when=never",
            "5: `never` is not `low`, `high` or `peak`",
        ),
        ("kit b gain=1", "5: `gain=1` is not a setting of a kit"),
        ("level 2", "5: `2` is not a number from 0 to 1"),
        (
            "section a\npipe .:2|%|%\ndrums .:2|%",
            "7: the 2 bars of `drums`",
        ),
    ] {
        let said = refusal(&format!("{HEAD}{body}"));
        assert!(said.starts_with(&format!("test:{start}")), "{said}");
    }
}

/// Each note of a tune's last section, as its step, its length and its key.
fn notes(body: &str) -> Vec<(u16, u16, u8)> {
    let score = score(body);
    let note =
        |event: &score::ScoreEvent| Some((event.step, event.steps, score.note(event, 0)?.key));
    let events = &score.sections.last().unwrap().events;
    events.iter().filter_map(note).collect()
}

#[test]
fn an_accompaniment_follows_the_chords_and_holds_a_note_that_two_share() {
    let held = notes("section a\nchords C Am\npipe 1+3:2\norder a");
    assert_eq!(held, [(0, 2, 60), (0, 1, 67), (1, 1, 69)]);
    let bass = "instrument bass from=e2\nsection a\nchords D/Fs | Bbm\nbass r f | t o\norder a";
    assert_eq!(
        notes(bass),
        [(0, 1, 42), (1, 1, 45), (2, 1, 49), (3, 1, 58)]
    );
    let highest = "instrument top from=bs7\nsection a\nchords B5\ntop 8 o\norder a:12";
    assert_eq!(notes(highest), [(0, 1, 107), (1, 1, 107)]);
}

#[test]
fn a_part_can_double_another_and_a_section_can_leave_one_out() {
    let sections = "section a\npipe a4 c5\nsection b like a without pipe\nviol as a.pipe:-12";
    let doubled = notes(&format!("instrument viol\n{sections}\norder b"));
    assert_eq!(doubled, [(0, 1, 57), (1, 1, 60)]);
}

#[test]
fn an_older_tune_may_name_its_instruments_with_words_that_are_now_statements() {
    for name in ["chords", "kit", "level"] {
        let body = format!("instrument {name}\nsection a\n{name} a4:2\norder a");
        assert_eq!(notes(&body), [(0, 2, 69)]);
    }
}

#[test]
fn layers_that_add_up_to_too_much_are_turned_down_together() {
    let hum = "{ wave = 'sine', hertz = [100, 100], seconds = 1, gain = 1 }";
    let text = format!("version = 1\n[sounds]\nhit = [{hum}, {hum}, {hum}]");
    let clips = Clips::parse(&TextFile::from_text(&text)).unwrap();
    let clip = samples_of(&clips, Sound::Hit);
    assert!(clip.iter().any(|&level| level > 32_000));
    // Clipped, its sides would be three times as steep as the tone's own 3,120 a sample.
    assert!(clip.windows(2).all(|pair| pair[0].abs_diff(pair[1]) < 3300));
}

#[test]
fn the_wildest_layers_are_made_or_refused_by_line() {
    let parse = |layer: &str| {
        let text = format!("version = 1\n[sounds]\nsea = [{layer}]\nhit = [{layer}]");
        Clips::parse(&TextFile::from_text(&text))
    };
    for wave in ["sine", "metal", "bubbles", "noise", "hiss", "crackle"] {
        // Whole blocks are made, and none for the end of the decay.
        for (seconds, samples) in [(0.0, 0), (0.001, 0), (0.5, 6944)] {
            let keys = "hertz = [1, 8000], gain = 1, semitones = [-36, 36], throb_hertz = 100";
            let layer = format!("{{ wave = '{wave}', seconds = {seconds}, {keys} }}");
            let length = samples_of(&parse(&layer).unwrap(), Sound::Hit).len();
            assert_eq!(length, samples);
        }
    }
    let never = "{ wave = 'sine', hertz = [1, 1], seconds = 1, gain = 1, semitones = [] }";
    let said = parse(never).unwrap_err().to_string();
    assert!(
        said.ends_with(": `semitones` holds from 1 to 16 numbers (in `sounds.sea.semitones`)"),
        "{said}"
    );
}
