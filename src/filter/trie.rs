//! Every listed word, in one tree of shared beginnings.

use bitflags::bitflags;

/// As many nodes as fit in 252 KiB, which keeps the filter under 256 whatever a player adds.
const MAX_NODES: usize = (252 << 10) / size_of::<Node>();
/// The tree grows by this many nodes, since doubling would pass the limit.
const GROWTH_NODES: usize = 1024;

/// A lower-case letter of any script, a digit, or [`SPACE`].
pub type Symbol = u16;
/// What parts the words of a phrase.
pub const SPACE: Symbol = b' ' as Symbol;

/// A set of symbols: a bit for each of `a` to `z`, one for the space, and one for all the rest.
pub type Symbols = u32;
/// `a` to `z`.
pub const LETTERS: Symbols = (1 << 26) - 1;

/// The set that holds a symbol.
pub const fn bit(symbol: Symbol) -> Symbols {
    match symbol {
        0x61..=0x7a => 1 << (symbol - 0x61),
        SPACE => 1 << 26,
        _ => 1 << 27,
    }
}

/// Whose list a word is on. A word is excused only by a voice as strong as the one that hides it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Voice {
    /// It is on no list.
    #[default]
    Nobody,
    /// The lists in `romfs/`.
    Game,
    /// `words.txt`.
    Player,
}

bitflags! {
    /// What the lists say of the word that ends at a node.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Roles: u16 {
        /// Hidden as a word.
        const HIDE = 1;
        /// Hidden at the start of any word.
        const HIDE_AT_START = 1 << 1;
        /// Hidden at the end of any word.
        const HIDE_AT_END = 1 << 2;
        /// Hidden in the middle of any word.
        const HIDE_WITHIN = 1 << 3;
        /// Hidden with endings and in compounds too.
        const GROWS = 1 << 4;
        /// It is the player who hides it.
        const PLAYER_HIDES = 1 << 5;
        /// Allowed as a word.
        const ALLOW = 1 << 6;
        /// Allowed at the start of any word.
        const ALLOW_AT_START = 1 << 7;
        /// Allowed at the end of any word.
        const ALLOW_AT_END = 1 << 8;
        /// Allowed in the middle of any word.
        const ALLOW_WITHIN = 1 << 9;
        /// It is the player who allows it.
        const PLAYER_ALLOWS = 1 << 10;
        /// Harmless alone, but makes compounds with hidden words.
        const JOINS = 1 << 11;
        /// May follow a hidden word.
        const ENDING = 1 << 12;
    }
}

impl Roles {
    /// The player's voice if `players` is among these, and otherwise the game's.
    pub fn voice(self, players: Self) -> Voice {
        match self.contains(players) {
            true => Voice::Player,
            false => Voice::Game,
        }
    }
}

/// A place in the tree.
pub type NodeId = u16;
/// Where every word starts. As a child or a sibling it means that there is none.
pub const ROOT: NodeId = 0;

/// One symbol of one or more words.
#[derive(Clone, Copy, Debug, Default)]
pub struct Node {
    /// The symbols of its children.
    pub next: Symbols,
    child: NodeId,
    sibling: NodeId,
    /// The symbol that leads here.
    pub symbol: Symbol,
    /// What is said of the word that ends here.
    pub roles: Roles,
}

/// The tree. Nodes 1 to 26 are `a` to `z`, so that the busiest step needs no search.
#[derive(Clone, Debug)]
pub struct Trie(Vec<Node>);

/// There is no room for another word.
pub struct Full;

impl Trie {
    /// A tree with no words.
    pub fn new() -> Self {
        let mut nodes = vec![Node::default(); 27];
        nodes[0].next = LETTERS;
        for (node, letter) in nodes[1..].iter_mut().zip(b'a'..) {
            node.symbol = letter.into();
        }
        Self(nodes)
    }

    /// A node.
    pub fn node(&self, id: NodeId) -> &Node {
        &self.0[usize::from(id)]
    }

    /// Where a symbol leads from a node.
    #[inline]
    pub fn child(&self, parent: NodeId, symbol: Symbol) -> Option<NodeId> {
        let node = self.node(parent);
        if node.next & bit(symbol) == 0 {
            return None;
        }
        if parent == ROOT && bit(symbol) & LETTERS != 0 {
            return Some(symbol - 0x60);
        }
        let mut id = node.child;
        while id != ROOT && self.node(id).symbol != symbol {
            id = self.node(id).sibling;
        }
        (id != ROOT).then_some(id)
    }

    /// Where each of some letters leads from a node.
    pub fn children(&self, parent: NodeId, letters: Symbols) -> impl Iterator<Item = NodeId> {
        let mut left = letters & self.node(parent).next;
        std::iter::from_fn(move || {
            let letter = left.checked_ilog2()?;
            left ^= 1 << letter;
            self.child(parent, 0x61 + letter as Symbol)
        })
    }

    /// Adds to what is said of a word.
    pub fn insert(&mut self, word: &[Symbol], roles: Roles) -> Result<(), Full> {
        let mut id = ROOT;
        for &symbol in word {
            id = match self.child(id, symbol) {
                Some(child) => child,
                None => self.sprout(id, symbol)?,
            };
        }
        self.0[usize::from(id)].roles |= roles;
        Ok(())
    }

    fn sprout(&mut self, parent: NodeId, symbol: Symbol) -> Result<NodeId, Full> {
        let count = self.0.len();
        if count == MAX_NODES {
            return Err(Full);
        }
        if count == self.0.capacity() {
            self.0.reserve_exact(GROWTH_NODES.min(MAX_NODES - count));
        }
        let parent = &mut self.0[usize::from(parent)];
        parent.next |= bit(symbol);
        let sibling = std::mem::replace(&mut parent.child, count as NodeId);
        self.0.push(Node {
            sibling,
            symbol,
            ..Node::default()
        });
        Ok(count as NodeId)
    }

    /// All the memory that it holds.
    #[cfg(test)]
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.0.capacity() * size_of::<Node>()
    }
}
