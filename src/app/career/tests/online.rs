//! Ranks in a room, and what a match there earns.

use super::*;

#[test]
fn a_rank_shows_by_its_players_name_in_the_lobby_the_captains_and_the_results() {
    let mut rig = OnlineRig::new();
    let [ada, ben] = [17, 4].map(|rank| {
        let options = format!("--join {SERVER} --set name=R{rank}");
        let who = rig.add_player(&card_with(&at_rank(rank)), &options);
        rig.until(|rig| rig.screen(who) == "lobby");
        who
    });
    let chips = |rig: &OnlineRig| {
        Vec::from_iter(
            probe::chips(&rig.games[ben])
                .iter()
                .map(|it| it.index() + 1),
        )
    };
    rig.press(ada, "A");
    assert_eq!(chips(&rig), [17, 4]);
    rig.press(ben, "[Captains]");
    assert_eq!(chips(&rig), [17]);
    rig.press(ben, "B [READY]");
    rig.until(|rig| rig.screen(ben) == "results");
    assert_eq!(chips(&rig), [4, 17]);
}

#[test]
fn sweep_a_match_pays_each_player_once_and_nothing_to_one_whose_bot_did_the_work() {
    let mut rig = OnlineRig::new();
    rig.restart_server(|config| config.rules.match_ticks = Some(150 * SECOND));
    let players = ["--autopilot", "--autopilot", ""].map(|options| {
        let options = format!("--join {SERVER} --scene battle-reef --ticks 999999 {options}");
        let who = rig.add_player(&FakeSdCard::default(), &options);
        rig.games[who].mute();
        rig.until(|rig| rig.screen(who) == "lobby");
        who
    });
    let [.., idler] = players;
    rig.press(idler, "A");
    while rig.roster(idler).results.is_none() {
        rig.wait(SECOND);
    }
    rig.until(|rig| {
        players
            .iter()
            .all(|&who| probe::screen(&rig.games[who]) == "results")
    });
    let results = rig.roster(idler).results.unwrap();
    let logbooks = players.map(|who| logbook(&mut rig.games[who]));
    assert_eq!(logbooks[idler].experience(), 0);
    for who in [0, 1] {
        let session = &rig.games[who].sea_screen().unwrap().session;
        let seat = session.online_seat().unwrap();
        let hits = results.rows[seat].combat_stats.hits;
        let is_won = session.debrief().unwrap().outcome == Outcome::Won;
        let logbook = &logbooks[who];
        assert!(hits > 0 && logbook.experience() > 0);
        assert_eq!(
            [Total::Hits, Total::OnlineBattles].map(|it| logbook.total(it)),
            [hits, 1]
        );
        assert_eq!(logbook.feats().contains(Feat::WellMet), is_won);
        assert_eq!(
            rig.roster(idler).seats[seat].unwrap().choice.rank,
            logbook.rank()
        );
    }
    assert!(logbooks.iter().any(|it| it.feats().contains(Feat::WellMet)));
}
