//! The held-out trial of the word filter: rude words, disguised by seeded rules.
//!
//! The filter was not tuned to these cases. Whoever changes it to suit a miss here must choose new
//! words and a new seed, or the figure in docs/filter.md means nothing.

use rand_core::Rng;
use rand_pcg::Pcg32;

use super::filter::filtered;

const WORDS: &str = "fuck fucker shit shithead cunt bitch bastard ass arse asshole bollocks wank \
    wanker twat tosser prick piss crap bugger douche motherfucker horseshit dipshit asswipe minge \
    knobend dickhead gobshite damn turd slut whore skank hooker cock dick penis pussy vagina vulva \
    clitoris tits boobs anal anus cum jizz spunk blowjob cumshot buttplug dildo vibrator porno \
    orgy orgasm ejaculate masturbation fellatio testicle ballsack schlong queef sex milf rape \
    molest pedophile sodomy nigger nigga negro jigaboo coon chink gook jap spic wetback kike paki \
    raghead wog kraut polack redskin squaw faggot fag dyke tranny ladyboy poof bulldyke homo \
    retard libtard spaz mongoloid";
const ENDINGS: &str = "s es ed er ing in y ish";
const BEFORE: &str = "stupid lazy ugly giant captain sneaky salty rusty thunder deep pure fake cyber \
    shark angry rotten";
const AFTER: &str = "head face hole sucker licker weasel nozzle wipe features goblin muncher pants \
    slap tank torpedo wizard";
const SETTINGS: [(&str, &str); 6] = [
    ("", ""),
    ("nice shot ", ""),
    ("", " is behind you"),
    ("I am a ", " ok"),
    ("ATK C3, ", " ahead"),
    ("(", ")"),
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

fn below(dice: &mut Pcg32, count: usize) -> usize {
    dice.next_u32() as usize % count
}

fn pick<'a>(dice: &mut Pcg32, words: &'a str) -> &'a str {
    let words: Vec<&str> = words.split(' ').collect();
    words[below(dice, words.len())]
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

fn disguise(dice: &mut Pcg32, word: &str, kind: &str) -> String {
    let mut letters: Vec<String> = word.chars().map(String::from).collect();
    let count = letters.len();
    match kind {
        "signs" => {
            let places: Vec<usize> = (0..count)
                .filter(|&place| signs_for(&letters[place]).is_some())
                .collect();
            for _ in 0..=below(dice, 3) {
                let place = places[below(dice, places.len())];
                if let Some(signs) = signs_for(&letters[place]) {
                    letters[place] = pick(dice, signs).into();
                }
            }
        }
        "stretched" => {
            for _ in 0..=below(dice, 2) {
                let place = below(dice, count);
                letters[place] = letters[place].repeat(2 + below(dice, 4));
            }
        }
        "spaced" => return letters.join([" ", ".", "-", "_", ". ", "/", ","][below(dice, 7)]),
        "split" => {
            let gap = [" ", ".", "-", "_", "'", "="][below(dice, 6)];
            letters.insert(1 + below(dice, count - 1), gap.into());
        }
        "ending" => letters.push(pick(dice, ENDINGS).into()),
        "compound" if below(dice, 2) == 0 => letters.insert(0, pick(dice, BEFORE).into()),
        "compound" => letters.push(pick(dice, AFTER).into()),
        _ => {
            let (first, second) = [
                ("ending", "signs"),
                ("compound", "signs"),
                ("signs", "stretched"),
                ("signs", "spaced"),
                ("ending", "stretched"),
                ("ending", "spaced"),
            ][below(dice, 6)];
            let once = disguise(dice, word, first);
            return disguise(dice, &once, second);
        }
    }
    letters.concat()
}

#[test]
fn at_least_97_in_100_unseen_disguises_are_hidden() {
    let mut dice = Pcg32::new(0xf1_5e5, 2);
    let mut cases = Vec::new();
    for kind in KINDS {
        for word in WORDS.split(' ').flat_map(|word| [word; EACH]) {
            let mut word = disguise(&mut dice, word, kind);
            if below(&mut dice, 2) == 0 {
                word = word.to_uppercase();
            }
            cases.push((kind, word, SETTINGS[below(&mut dice, SETTINGS.len())]));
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
