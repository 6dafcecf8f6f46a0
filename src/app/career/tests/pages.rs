//! The pages that show a rank: the results, a promotion, the shipyard and the logbook.

use super::*;
use crate::app::save::ItemKind;

fn won_battle(card: &FakeSdCard) -> Game {
    let mut stage = Stage::new(card, "");
    (ENEMY..8).for_each(|boat| stage.sink(boat));
    play_until(&mut stage.game, probe::has_menus);
    stage.game
}

#[track_caller]
fn assert_shows(game: &Game, words: &[&str]) {
    let text = menu_text(game);
    assert!(
        words.iter().all(|it| text.contains(it)),
        "{words:?} in {text}"
    );
}

#[test]
fn the_results_give_way_once_to_a_promotion_that_says_what_it_has_opened() {
    let mut game = won_battle(&FakeSdCard::default());
    let gained = logbook(&mut game).experience();
    assert_shows(&game, &["VICTORY", &format!("+{gained} XP")]);
    wait(&mut game, 3 * SECOND);
    assert_eq!(report(&game)["screen"], "promotion");
    assert_shows(
        &game,
        &[
            "PROMOTED TO RANK 3",
            "Garfish",
            "Mackerel",
            "Feat: Clean Sweep",
            "and Skate",
        ],
    );
    wait(&mut game, SECOND);
    assert_eq!(press(&mut game, "A")["screen"], "results");
    wait(&mut game, 10);
    assert_eq!(press(&mut game, "R")["screen"], "earnings");
    assert_shows(&game, &["First win", "NEXT, AT RANK 4"]);
    assert_eq!(press(&mut game, "[Carry on]")["progress"]["rank"], 3);
}

#[test]
fn sweep_a_player_who_hurries_past_the_results_is_promoted_at_the_title() {
    let mut game = won_battle(&FakeSdCard::default());
    wait(&mut game, SECOND);
    press(&mut game, "B B");
    wait(&mut game, SECOND);
    assert_eq!(report(&game)["screen"], "promotion");
    assert_shows(&game, &["Feat: Clean Sweep"]);
    assert_eq!(press(&mut game, "B")["screen"], "title");
}

#[test]
fn the_shipyard_holds_back_what_is_above_the_players_rank_unless_they_own_it() {
    let mut progress = at_rank(2);
    progress.salvage = 9000;
    assert!(progress.buy(ItemKind::Boats, "walrus", 1, Rank::FIRST));
    let mut game = start(&card_with(&progress), "");
    assert_shows(&game, &["Next: Grebe"]);
    assert_eq!(
        press(&mut game, "[Shipyard] X [Grebe] A")["screen"],
        "shipyard"
    );
    assert_shows(&game, &["Costs 800, from rank 3"]);
    let outfit = |game: &mut Game, moves| press(game, moves)["progress"]["outfit"].clone();
    assert_eq!(outfit(&mut game, "X [Garfish] A A")["boat"], "garfish");
    assert_eq!(outfit(&mut game, "[Walrus] A")["boat"], "walrus");
    assert_eq!(outfit(&mut game, "L X [Lifeboat] A")["paint"], "works");
    assert_shows(&game, &["Yours at rank 7"]);
    assert_eq!(outfit(&mut game, "[Mackerel] A")["paint"], "mackerel");
    press(&mut game, "R L");
    assert_shows(&game, &["Mackerel", "In use"]);
}

#[test]
fn the_logbook_works_by_buttons_and_by_touch_and_no_two_ranks_in_a_row_open_nothing() {
    let mut progress = at_rank(12);
    progress.logbook.offer(Best::BoatHitM, 93);
    let mut game = start(&card_with(&progress), "");
    assert_eq!(press(&mut game, "X")["screen"], "logbook");
    assert_shows(&game, &["Midshipman", "Your rank", "Gunner", "and Walrus"]);
    let bare = Rank::all().map(|rank| {
        press(&mut game, &format!("[{rank}]"));
        assert_shows(&game, &[rank.title()]);
        menu_text(&game).contains("Another mark")
    });
    assert!(
        !Vec::from_iter(bare)
            .windows(2)
            .any(|pair| pair == [true; 2])
    );
    press(&mut game, "R RIGHT");
    assert_shows(&game, &["Longest hit on a boat 93 m"]);
    press(&mut game, "[Feats] DOWN");
    assert_shows(&game, &["NOT YET", "First Blood", "0 of 34 earned"]);
    assert_eq!(press(&mut game, "[Back] [Logbook] B")["screen"], "title");
}
