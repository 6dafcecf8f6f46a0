//! The held-out trial of the word filter: rude words, disguised by seeded rules.
//!
//! The words and rules were fixed before the filter was tuned. Add nothing to the filter's lists to
//! suit a miss here, or the figure in docs/filter.md means nothing.

use rand_core::Rng;
use rand_pcg::Pcg32;

use super::filter::filtered;

const WORDS: &str = "fuck shit cunt bitch bastard ass arse asshole arsehole bollocks wank wanker \
    twat tosser prick piss crap bugger douche douchebag motherfucker bullshit jackass dumbass \
    bellend knobhead dickhead shite goddamn slut whore skank slag cock dick penis pussy vagina clit \
    tit boob anal anus cum jizz semen blowjob handjob rimjob dildo porn orgasm masturbate boner \
    scrotum cocksucker gangbang hentai milf rape rapist pedo paedophile incest horny bukkake \
    nigger nigga coon chink gook spic wetback beaner kike paki raghead towelhead wop dago honky \
    darkie golliwog gyppo pikey faggot fag dyke tranny shemale poofter lesbo homo retard spastic \
    spaz mong nazi";
const ENDINGS: &str = "s ed er ers ing in y z";
const BEFORE: &str = "big dumb fat mega super dirty old little king mr sea space wet turbo";
const AFTER: &str = "head face hole bag lord boy breath stain wad monkey brain lover master fish";
const SETTINGS: [(&str, &str); 6] = [
    ("", ""),
    ("you ", ""),
    ("", " off my tail"),
    ("what a ", " move"),
    ("sink that ", " now"),
    ("B4 ", "?"),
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
    let mut dice = Pcg32::new(0x5ea_d06, 1);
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
