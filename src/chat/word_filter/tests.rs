//! What the filter hides and what it leaves. The figures are measured in `tests/program/`.

use proptest::prelude::*;

use super::*;
use crate::base::assets::RepoStorage;
use crate::base::testing::seeded;

fn game() -> WordFilter {
    WordFilter::load(&RepoStorage).unwrap()
}

fn shown(filter: &WordFilter, text: &str) -> String {
    let mut out = String::new();
    filter.censor(text, &mut out).unwrap();
    out
}

/// Each text, of which `;` parts one from the next, is starred from end to end.
fn assert_hidden(texts: &str) {
    let filter = game();
    for text in texts.split(';').map(str::trim) {
        let stars = "*".repeat(text.chars().count());
        assert_eq!(shown(&filter, text), stars, "{text}");
    }
}

/// Each text is left alone, as it is written and as morse would send it.
fn assert_left(texts: &str) {
    let filter = game();
    for text in texts.split(';').map(str::trim) {
        assert_eq!(shown(&filter, text), text);
        assert_eq!(shown(&filter, &text.to_uppercase()), text.to_uppercase());
    }
}

fn with_players(list: &str) -> (WordFilter, Vec<String>) {
    let mut filter = game();
    let diagnostic = filter.add_list(&TextFile::from_text(list)).err();
    let diagnostics = diagnostic.iter().flat_map(Diagnostic::all);
    (filter, diagnostics.map(|it| it.to_string()).collect())
}

#[test]
fn no_allowed_word_lets_a_listed_one_through() {
    let lists = [LISTS[0], LISTS[1]].map(|name| read_romfs_text(&RepoStorage, name).unwrap());
    let lines = lists.iter().flat_map(|list| list.statements().skip(1));
    let lines = lines.filter(|(_, line)| {
        !["allow", "harm", "victim"]
            .iter()
            .any(|verb| line.starts_with(verb))
    });
    let entries = lines.flat_map(|(_, line)| line.split_once(' ').unwrap().1.split(','));
    let entries: Vec<String> = entries.map(|entry| entry.replace('*', "")).collect();
    assert!(entries.len() > 400);
    assert_hidden(&entries.join(";"));
}

#[test]
fn only_the_offending_word_is_hidden() {
    let filter = game();
    for (text, expected) in [
        ("YOU ASS, GO B4", "YOU ***, GO B4"),
        ("oh shit!", "oh ****!"),
        ("(cunt) \"twat\"", "(****) \"****\""),
        ("FUCK'S SAKE", "****'S SAKE"),
        ("WHAT A D I C K MOVE", "WHAT A ******* MOVE"),
        ("WHAT A A R S E", "WHAT A *******"),
        ("(bitchy) (FFFUCK)", "(******) (******)"),
        ("wank.er, fuck,go", "*******, ****,go"),
        ("what a @5s", "what a ***"),
        ("Y O U  A S S", "Y O U  *****"),
        ("G O F U C K O F F N O W", "G O ******* O F F N O W"),
        ("xXRudeAssXx", "xXRude*****"),
        ("JoeDickSmith", "Joe****Smith"),
        ("69tits69", "69****69"),
        ("你好fuck你好", "你好****你好"),
        ("SCUNTHORPE CUNT", "SCUNTHORPE ****"),
    ] {
        assert_eq!(shown(&filter, text), expected);
    }
}

#[test]
fn digits_signs_and_other_letters_hide_nothing() {
    assert_hidden(
        "sh1t; $h!t; @$$; A55; b00b5; 7wa7; c()ck; n1gg3r; p3n!s; fvck; azz; nlgger; kock",
    );
    assert_hidden("fück; ＦＵＣＫ; 𝐟𝐮𝐜𝐤; fu\u{441}k; f\u{200b}uck; shit\u{301}; PÉNIS; ⓐⓢⓢ");
}

#[test]
fn an_unknown_pattern_is_no_way_round() {
    assert_hidden("F#CK; F##K; #UCK; FUC#; N#GGER; A#S; F#U#C#K; FU#CK; f*cking; motherf*cker");
    assert_left("SHI#; #ANK; #HIT; D#VE; ###; # # # #; GOO#; T##D; S#S");
}

#[test]
fn stretched_parted_and_joined_words_are_hidden() {
    assert_hidden("fuuuuck; ffuucckk; sh1111t; aaasss; sluut; a s s s s");
    assert_hidden(
        "f.u.c.k; F - U - C - K; s*h*i*t; sh it; f uc k; dil do; fu.ckface; 4 s s; PenIs; an_al",
    );
    assert_hidden("raped; shitting; b1tch3s; assclown; xxassxx; absofuckinglutely; blow jobs");
    assert_hidden("K I S S M Y A S S; Y O U A R E A D I C K; r e t a r d e d");
}

#[test]
fn places_are_left_alone() {
    assert_left(
        "Scunthorpe; Penistone; Cockburn; Essex; Sussex; Middlesex; Clitheroe; Lightwater; Arsenal;
        Nigeria; Niger; Fukuoka; Phuket; Cape Horn; Cockermouth; Bass Strait; Assam; Cumbria; Uranus;
        Lake Titicaca; Rio Negro; Montenegro; Bangkok; Cook Islands; Japan; Pakistan; Lesbos;
        Chorlton-cum-Hardy; Offa's Dyke; Horniman; Wessex; Sexton; Assisi; Nassau; Dickinson",
    );
}

#[test]
fn names_from_anywhere_are_left_alone_in_a_name_and_in_morse() {
    assert_left(
        "Annalisa; Annaliese; Analía; Shota; Rakshit; Darshit; Nishit; Kshitij; Shital; Deekshitha;
        Takeshita; Shittu; Siriporn; Duangporn; Pornthip; Pornsak; Phúc; Nwankwo; Wanke; Cooney;
        Hitchcock; Cockerill; Dickstein; Dicko; Sexton; Assunta; Assmaa; Arsène; Pervez; Capecchi;
        Mingxin; Yocum; Reshitaj; Pissot; Abo Ali; Rakshit99; Siriporn_7; xXShotaXx",
    );
    assert_left("Jörg; Muñoz; François; Þórný; Aßmann; Næss; Cæcum; Bœuf; Søren; Gonçalves");
}

#[test]
fn a_name_that_is_nearly_a_rude_word_passes_only_as_a_name_is_written() {
    let filter = game();
    for name in ["Bích", "Poon", "Gaylord", "Kuck", "Lolli", "Zambo", "Shaat"] {
        assert_eq!(shown(&filter, name), name);
        assert_hidden(&name.to_lowercase());
    }
    assert_hidden("Dick; Fuuck; Shyt; Tiiit; T1t; Kunt");
}

#[test]
fn slips_and_sayings_are_left_alone() {
    assert_left(
        "plss help; plzzz; tit for tat; damn the torpedoes; a cock and bull story; txt me; attackkkk;
        QQQ; next exit; tx rx wx dx; co#pany; c#mpany; homo sapiens",
    );
}

#[test]
fn a_rude_word_is_found_in_a_run_together_user_name() {
    let filter = game();
    for (name, expected) in [
        ("sexbot42", "******42"),
        ("kkkpilot", "********"),
        ("cockzeppelin9", "************9"),
        ("zeppelinshit", "************"),
        ("p0rnzeppelin", "************"),
        ("iloveporn", "*********"),
        ("BigTits4U", "*********"),
        ("FagXQ", "***XQ"),
    ] {
        assert_eq!(shown(&filter, name), expected);
    }
    assert_left("SushiTime; bassdrop; assassin99; T1tan; grasshopper; scrapheap; peacock77");
}

#[test]
fn a_wrong_letter_hides_nothing() {
    assert_hidden("SHXT; fxck; bxstxrd; dxckhead; rxped; dixk; bjtch; wxnkers; fggt; bullsht");
}

#[test]
fn telling_somebody_to_harm_themselves_is_hidden() {
    for harm in [
        "kill", "K1LL", "k#ll", "k i l l", "hang", "neck", "un-alive", "go drown",
    ] {
        for victim in [
            " yourself",
            " ur self",
            "-your-selves",
            "urself",
            " y0urs3lfff",
        ] {
            assert_hidden(&format!("{harm}{victim}"));
        }
    }
    assert_hidden("kys; k.y.s; slit ur wrists; DrinkBleach; hope u get c4ncer; killyourselfnoob");
    assert_eq!(
        shown(&game(), "SO END YOUR LIFE, OK"),
        "SO *************, OK"
    );
}

#[test]
fn warnings_and_threats_to_a_boat_are_not_abuse() {
    assert_left(
        "don't kill yourself; you'll kill yourself on that mine; defend yourself; kill your engines;
        finish him off yourself; kill them yourself; cut yourself some slack; cut your lifeboat loose;
        you will die down there; hope you dive; go diesel; hang back; get a rope on that buoy",
    );
}

#[test]
fn the_talk_of_the_sea_and_of_battle_is_left_alone() {
    assert_left(
        "poop deck; seacock; sea cock; stopcock; cockpit; coxswain; seamen; dinghy; futtock; spanker;
        breastwork; bollard; sextant; booby; titanic; shipshape; wet dock; saltwater; compass;
        windlass; cutlass; dogwatch; night watch; baggywrinkle; bunghole; cockleshell; mizzen;
        kill them; die die die; shoot to kill; sink her; blow me up; hard on the rudder",
    );
}

#[test]
fn innocent_words_spell_nothing_across_a_gap() {
    assert_left(
        "this hit; push it; pen is; has sunk; an ally; who reloads; who're you; it's hit; go ok;
        a hole in the hull; bulls hit; boats hit; the rapids; but the ad; U.S. hit; mill feed",
    );
}

#[test]
fn grid_squares_bearings_and_call_signs_are_left_alone() {
    assert_left(
        "A5 S5; B4; G4ABC; 455 M; 455; 45 S; 45S; 5 HIT; D1 K; F4 G5; D11 F1; 9155M; 11111111111111111111111111111111; @55; TNX OM 73",
    );
}

#[test]
fn a_beginners_gap_after_every_letter_makes_no_clean_word_rude() {
    assert_left(
        "G L A S S; P A S S; C L A S S I C; E S S E X; S C U N T H O R P E; S O S H I T;
        T H I S H I T; P U S H I T; I F Y O U; B O A T W A T C H; W H O R E L O A D S; cl4ss; p@ss",
    );
}

#[test]
fn words_of_other_scripts_are_left_alone() {
    assert_left("сосу сумка соска; κακός; 潜水艦; غواصة");
}

#[test]
fn a_players_list_overrules_the_games() {
    let list = "version 1\nHide Barnacle, *bilge*, cockpit, 1488, дурак\nexact scum\nallow damn*";
    let (filter, diagnostics) = with_players(list);
    assert_eq!(diagnostics, [""; 0]);
    assert_eq!(
        shown(
            &filter,
            "B4RNACLES xbilgex cockpit 1488 ДУРАК scum scums damned crap"
        ),
        "********* ******* ******* **** ***** **** scums damned ****"
    );
}

#[test]
fn a_bad_line_is_named_and_the_rest_take_effect() {
    let long = "x".repeat(33);
    let list = format!("hide kelp\nwrack\nhide\nhide a$b, krill, {long}, -\nexact *eel");
    let (filter, diagnostics) = with_players(&list);
    assert_eq!(shown(&filter, "kelp wrack krill"), "**** wrack *****");
    assert_eq!(
        diagnostics,
        [
            "test:2: `wrack` is not hide, exact, allow, joins or ending: write `hide WORD`",
            "test:3: `hide` needs a word",
            "test:4: `a$b` should be plain letters and digits",
            &format!("test:4: `{long}` is longer than 32 characters"),
            "test:4: `-` has no letters",
            "test:5: `*eel` has a *, which only hide and allow take",
        ]
    );
    let (filter, diagnostics) = with_players("version 2\nhide kelp");
    assert_eq!(
        diagnostics,
        ["test:1: this game reads version 1 of the format, not version 2"]
    );
    assert_eq!(shown(&filter, "kelp"), "kelp");
}

#[test]
fn the_filter_stays_under_256_kib_whatever_a_player_adds() {
    let own = game().words.memory_bytes();
    println!("the game's lists take {own} bytes");
    assert!(own < 128 << 10);
    let list: String = (0..9999).map(|n| format!("hide q{n}kelp\n")).collect();
    let (filter, diagnostics) = with_players(&list);
    assert!((250 << 10..256 << 10).contains(&filter.words.memory_bytes()));
    assert!(matches!(&diagnostics[..], [one] if one.contains("the filter is full from `q")));
    assert_eq!(shown(&filter, "q1000kelp shit"), "********* ****");
}

#[test]
fn the_longest_list_that_any_release_took_still_fits() {
    const RELEASED_ROOM: usize = 16_000;
    assert!(game().words.free_nodes() >= RELEASED_ROOM);
}

#[test]
fn a_players_wildcard_stands_for_any_letters_and_a_players_harm_takes_any_victim() {
    let (filter, diagnostics) =
        with_players("hide *shit*\nharm keelhaul\nvictim your cat\nname Crap");
    assert_eq!(diagnostics, [""; 0]);
    assert_eq!(
        shown(
            &filter,
            "Shital, keelhaul yourself, kill your cat, Crap, CRAP"
        ),
        "******, *****************, *************, Crap, ****"
    );
}

#[test]
fn a_long_text_is_filtered_as_a_short_one_is() {
    let filter = game();
    let text = "SINK THAT B4STARD NOW. ".repeat(500);
    assert_eq!(shown(&filter, &text), text.replace("B4STARD", "*******"));
    assert_hidden(&format!("f{}ck", "u".repeat(100_000)));
}

#[test]
fn a_word_that_straddles_the_edge_of_a_window_is_judged_whole() {
    use stream::{MARGIN_CHARS, WINDOW_CHARS};
    let filter = game();
    let talk = " class f u c k assist Scunthorpe sh it ";
    let expected = shown(&filter, talk);
    assert_eq!(expected, " class ******* assist Scunthorpe ***** ");
    for margins in 0..3 {
        let edge = WINDOW_CHARS - margins * MARGIN_CHARS;
        let filler = ".,".repeat(WINDOW_CHARS / 2);
        for start in edge - talk.len()..=edge {
            let (before, after) = filler.split_at(start);
            let shown = shown(&filter, &[before, talk, after].concat());
            assert!(shown == [before, &expected, after].concat(), "{start}");
        }
    }
}

#[test]
fn a_message_built_to_be_slow_is_hidden_whole() {
    assert_hidden("5SS##EN@  5SS## 5S##.5SS##H 5S##");
    assert_left("S#S I A# HI# AT B4 C#ME QU#CK ##");
}

#[test]
fn any_text_keeps_its_length_and_a_second_filtering_changes_nothing() {
    let filter = game();
    let texts =
        "(ass|shit|fuck|cock|pit|hit|s o s|pen|is|[astickfu14$!#*'., ]{1,4}| | |\\PC){0,24}";
    proptest!(seeded(3000), |(text in texts)| {
        let once = shown(&filter, &text);
        prop_assert_eq!(once.chars().count(), text.chars().count());
        prop_assert!(once.chars().zip(text.chars()).all(|(new, old)| new == old || new == STAR));
        prop_assert_eq!(shown(&filter, &once), once);
    });
}
