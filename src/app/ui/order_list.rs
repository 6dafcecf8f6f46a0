//! The orders that bots obey, as the morse panel lists them in the lines that a message leaves free.

use crate::chat::{CommandVerb, ParsedCommand};

/// What the panel says of orders.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OrderList {
    /// For each line of the message, what stands in its place.
    pub lines: [Option<&'static str>; 2],
    /// Whether the text is what the message will do.
    pub is_understood: bool,
}

impl OrderList {
    /// For a panel that no bot listens to.
    pub const NONE: Self = Self {
        lines: [None; 2],
        is_understood: false,
    };
    const WITH_MEANINGS: [&'static str; 2] = [
        "SOS help  FLW follow  ATK attack",
        "DEF guard  WHERE report  B4 go",
    ];
    const WORDS: &'static str = "SOS  FLW  ATK  DEF  WHERE  B4";

    /// The list beside a message that takes `lines_used` lines.
    pub fn beside(message: &str, lines_used: usize) -> Self {
        match lines_used {
            0 => Self {
                lines: Self::WITH_MEANINGS.map(Some),
                is_understood: false,
            },
            1 => {
                let meaning = meaning(ParsedCommand::parse(message));
                Self {
                    lines: [None, meaning.or(Some(Self::WORDS))],
                    is_understood: meaning.is_some(),
                }
            }
            _ => Self::NONE,
        }
    }
}

fn meaning(command: ParsedCommand) -> Option<&'static str> {
    Some(match (command.verb, command.square) {
        (Some(CommandVerb::Help), _) => "Order: come and help me",
        (Some(CommandVerb::Follow), _) => "Order: follow me",
        (Some(CommandVerb::Attack), None) => "Order: attack my target",
        (Some(CommandVerb::Attack), Some(_)) => "Order: attack that square",
        (Some(CommandVerb::Defend), None) => "Order: guard this place",
        (Some(CommandVerb::Defend), Some(_)) => "Order: guard that square",
        (Some(CommandVerb::Report), _) => "Order: say where you are",
        (None, Some(_)) => "Order: search that square",
        (Some(CommandVerb::Compliment), _) | (None, None) => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::ui::UiResources;
    use crate::base::assets::RepoStorage;
    use crate::render::GpuResources;

    #[test]
    fn each_listed_word_is_a_different_order_and_every_line_fits_the_glass() {
        let ui = UiResources::load(&RepoStorage, &mut GpuResources::default()).unwrap();
        let mut lines = Vec::from(OrderList::WITH_MEANINGS);
        lines.push(OrderList::WORDS);
        for word in OrderList::WORDS.split_whitespace() {
            assert!(OrderList::WITH_MEANINGS.concat().contains(word), "{word}");
            let list = OrderList::beside(word, 1);
            let meaning = list.lines[1].unwrap();
            assert!(list.is_understood && !lines.contains(&meaning), "{word}");
            lines.push(meaning);
        }
        for line in lines {
            assert!(ui.font.width(line) <= 180.0, "{line}");
        }
        let greeting = OrderList::beside("HI", 1);
        assert_eq!(greeting.lines, [None, Some(OrderList::WORDS)]);
    }
}
