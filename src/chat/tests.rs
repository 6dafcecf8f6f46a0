//! What the player sees and hears of a message.

use super::*;
use crate::audio::{Clips, Mixer, SAMPLES_PER_TICK};
use crate::content::Checkout;
use crate::filter::Filter;

fn inbox() -> Inbox {
    Inbox::new(Filter::load(&Checkout).unwrap())
}

fn send(inbox: &mut Inbox, name: &str, kin: Kin, audience: Audience, text: &str) {
    inbox.receive(Name::from(name).unwrap(), kin, Message::new(audience, text));
}

/// Whether each of so many ticks has a tone in it.
fn listen(inbox: &mut Inbox, ticks: usize) -> Vec<bool> {
    let (mut mixer, mut samples) = (Mixer::new(Clips::default()), [[0; 2]; SAMPLES_PER_TICK]);
    let hear = |_| {
        inbox.tick(&mut mixer);
        mixer.mix(&mut samples);
        samples[SAMPLES_PER_TICK / 2..]
            .iter()
            .any(|[left, _]| left.abs() > 1000)
    };
    (0..ticks).map(hear).collect()
}

fn shown(inbox: &Inbox) -> Vec<&str> {
    inbox.shown().map(|(_, text, _)| text).collect()
}

#[test]
fn a_message_is_heard_as_morse_while_its_letters_appear() {
    let mut inbox = inbox();
    send(&mut inbox, "EBB", Kin::Friend, Audience::Team, "ET");
    assert_eq!(
        listen(&mut inbox, 12),
        [[true; 3], [false; 3], [false; 3], [false; 3]].concat()
    );
    assert_eq!(shown(&inbox), ["E"]);
    assert_eq!(
        listen(&mut inbox, 10),
        [vec![true; 9], vec![false]].concat()
    );
    assert_eq!(shown(&inbox), ["ET"]);
}

#[test]
fn a_rude_word_from_a_modified_client_is_neither_seen_nor_heard() {
    let [mut rude, mut hidden] = [inbox(), inbox()];
    send(
        &mut rude,
        "Sh1thead",
        Kin::Foe,
        Audience::Everybody,
        "oh shit\n",
    );
    send(
        &mut hidden,
        "EBB",
        Kin::Foe,
        Audience::Everybody,
        "OH ****#",
    );
    assert_eq!(listen(&mut rude, 300), listen(&mut hidden, 300));
    assert_eq!(shown(&rude), ["OH ****#"]);
    assert_eq!(rude.shown().next().unwrap().0.name.as_str(), "********");
}

#[test]
fn a_muted_captain_is_not_heard_until_the_player_relents() {
    let mut inbox = inbox();
    let pest = Name::from("Pest").unwrap();
    send(&mut inbox, "Pest", Kin::Foe, Audience::Everybody, "ONE");
    inbox.toggle_mute(pest);
    send(&mut inbox, "PEST", Kin::Foe, Audience::Everybody, "TWO");
    assert!(!listen(&mut inbox, 60).contains(&true));
    inbox.toggle_mute(pest);
    send(&mut inbox, "Pest", Kin::Foe, Audience::Everybody, "THREE");
    assert!(inbox.texts().eq(["THREE"]));
}

#[test]
fn a_flood_of_messages_never_puts_the_news_far_behind() {
    let mut inbox = inbox();
    for number in 0..1000 {
        send(
            &mut inbox,
            "EBB",
            Kin::Friend,
            Audience::Team,
            &format!("NR {number}"),
        );
    }
    listen(&mut inbox, 10 * 60);
    assert_eq!(shown(&inbox).last(), Some(&"NR 999"));
    assert_eq!(inbox.texts().count(), 256);
}

#[test]
fn only_a_square_that_the_team_is_told_marks_the_map_and_not_for_ever() {
    let mut inbox = inbox();
    send(&mut inbox, "EBB", Kin::Foe, Audience::Everybody, "A1");
    send(&mut inbox, "GALE", Kin::Friend, Audience::Team, "SUB B4");
    assert_eq!(inbox.marks().count(), 0);
    listen(&mut inbox, 6 * 60);
    assert!(
        inbox
            .marks()
            .map(|(square, _)| square.to_string())
            .eq(["B4"])
    );
    listen(&mut inbox, 30 * 60);
    assert_eq!(inbox.marks().count(), 0);
}
