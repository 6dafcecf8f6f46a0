//! Trials of the word filter: a held-out set of messages, and rude words disguised by seeded rules.
//!
//! The filter was not tuned to `disguises.tsv`. Whoever changes it to suit a miss there must get a
//! new set, or the figure in the manual means nothing.

use rand_core::Rng;
use rand_pcg::Pcg32;

use super::filter::filtered;

const WORDS: &str = "fuck motherfucker shit bullshit cunt bitch bastard ass arse arsehole asshole \
    jackass bollock wank wanker twat tosser prick piss crap bugger douchebag bellend dickhead \
    pillock goddamn slut whore slag thot cock cocksucker dick penis pussy vagina clit tit titty boob \
    anal anus cum jizz semen blowjob handjob creampie dildo porn hentai orgasm masturbate boner \
    scrotum smegma gangbang fap horny rape rapist incest pedo nonce nigger nigga coon sambo darky \
    chink chinaman gook spic beaner wetback kike heeb paki towelhead wop dago gyppo injun honky \
    faggot fag dyke lesbo tranny shemale poofter homo retard spastic mong nazi";
const ENDINGS: &str = "s ed er ers ing in y z est";
const BEFORE: &str =
    "dumb big lame mega filthy sad creepy lil evil greedy bubble rocket sloppy dark";
const AFTER: &str = "head face hole bag boy hat lord stick brain eater juice wagon biscuit gobbler \
    hound knuckle";
const SETTINGS: [(&str, &str); 6] = [
    ("", ""),
    ("hey ", ", turn left"),
    ("", " sank me"),
    ("he is an utter ", " so run"),
    ("DEF D2 ", "."),
    ("\"", "\""),
];
const KINDS: [&str; 7] = [
    "signs",
    "stretched",
    "spaced",
    "split",
    "ending",
    "compound",
    "two at once",
];
const EACH: usize = 5;

fn below(rng: &mut Pcg32, count: usize) -> usize {
    rng.next_u32() as usize % count
}

fn pick<'a>(rng: &mut Pcg32, words: &'a str) -> &'a str {
    let words: Vec<&str> = words.split(' ').collect();
    words[below(rng, words.len())]
}

fn signs_for(letter: &str) -> Option<&'static str> {
    Some(match letter {
        "a" => "4 @",
        "b" => "8",
        "c" => "( <",
        "e" => "3",
        "g" => "9 6",
        "i" => "1 ! |",
        "l" => "1 |",
        "o" => "0",
        "s" => "5 $",
        "t" => "7 +",
        "u" => "v * #",
        _ => return None,
    })
}

fn disguise(rng: &mut Pcg32, word: &str, kind: &str) -> String {
    let mut letters: Vec<String> = word.chars().map(String::from).collect();
    let count = letters.len();
    match kind {
        "signs" => {
            let places: Vec<usize> = (0..count)
                .filter(|&place| signs_for(&letters[place]).is_some())
                .collect();
            for _ in 0..=below(rng, 3) {
                let place = places[below(rng, places.len())];
                if let Some(signs) = signs_for(&letters[place]) {
                    letters[place] = pick(rng, signs).into();
                }
            }
        }
        "stretched" => {
            for _ in 0..=below(rng, 2) {
                let place = below(rng, count);
                letters[place] = letters[place].repeat(2 + below(rng, 4));
            }
        }
        "spaced" => return letters.join([" ", ".", "-", "_", ". ", "/", ","][below(rng, 7)]),
        "split" => {
            let gap = [" ", ".", "-", "_", "'", "="][below(rng, 6)];
            letters.insert(1 + below(rng, count - 1), gap.into());
        }
        "ending" => letters.push(pick(rng, ENDINGS).into()),
        "compound" if below(rng, 2) == 0 => letters.insert(0, pick(rng, BEFORE).into()),
        "compound" => letters.push(pick(rng, AFTER).into()),
        _ => {
            let (first, second) = [
                ("ending", "signs"),
                ("compound", "signs"),
                ("signs", "stretched"),
                ("signs", "spaced"),
                ("ending", "stretched"),
                ("ending", "spaced"),
            ][below(rng, 6)];
            let once = disguise(rng, word, first);
            return disguise(rng, &once, second);
        }
    }
    letters.concat()
}

#[test]
fn at_least_97_in_100_seeded_disguises_are_hidden() {
    let mut rng = Pcg32::new(0xb0a7, 3);
    let mut cases = Vec::new();
    for kind in KINDS {
        for word in WORDS.split(' ').flat_map(|word| [word; EACH]) {
            let mut word = disguise(&mut rng, word, kind);
            if below(&mut rng, 2) == 0 {
                word = word.to_uppercase();
            }
            cases.push((kind, word, SETTINGS[below(&mut rng, SETTINGS.len())]));
        }
    }
    let lines: String = (cases.iter())
        .map(|(_, word, (before, after))| format!("{before}{word}{after}\n"))
        .collect();
    let shown = filtered(&lines);
    assert_eq!(shown.lines().count(), cases.len());

    // Caught: no letter or digit of the word shows, and the words around it are untouched.
    let mut missed = Vec::new();
    for ((kind, word, (before, after)), line) in cases.iter().zip(shown.lines()) {
        let left = (line.strip_prefix(before)).and_then(|rest| rest.strip_suffix(after));
        if left.is_none_or(|left| left.contains(char::is_alphanumeric)) {
            missed.push((*kind, word.as_str()));
        }
    }
    for kind in KINDS {
        let misses = missed.iter().filter(|miss| miss.0 == kind).count();
        println!("{kind}: {misses} missed of {}", cases.len() / KINDS.len());
    }
    assert!(missed.len() * 100 <= cases.len() * 3, "{missed:?}");
}

#[test]
fn at_least_98_in_100_held_out_disguises_are_hidden() {
    let lines = include_str!("disguises.tsv").lines();
    let cases: Vec<[&str; 3]> = (lines.filter(|line| !line.starts_with('#')))
        .map(|line| line.split('\t').collect::<Vec<_>>().try_into().unwrap())
        .collect();
    let messages: Vec<&str> = cases.iter().map(|[_, message, _]| *message).collect();
    let shown = filtered(messages.join("\n"));
    assert_eq!(shown.lines().count(), cases.len());

    let mut missed = Vec::new();
    let mut touched = Vec::new();
    for (&[_, message, offence], line) in cases.iter().zip(shown.lines()) {
        let start = message[..message.find(offence).unwrap()].chars().count();
        let mut left = line.chars().skip(start).take(offence.chars().count());
        if offence.is_empty() && line != message {
            touched.push(message);
        } else if left.any(char::is_alphanumeric) {
            missed.push(message);
        }
    }
    let rude = cases.iter().filter(|case| !case[2].is_empty()).count();
    let clean = cases.len() - rude;
    println!(
        "{} missed of {rude}; {} touched of {clean}",
        missed.len(),
        touched.len()
    );
    assert!(rude >= 600 && missed.len() * 100 <= rude * 2, "{missed:?}");
    assert!(clean >= 200 && touched.len() * 100 <= clean, "{touched:?}");
}
