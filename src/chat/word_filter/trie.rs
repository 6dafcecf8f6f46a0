//! The trie that holds every listed word.

use bitflags::bitflags;

/// The first nodes, which the game's lists fill, keep the set of their children's symbols. The rest
/// work it out when asked, and so leave more room for a player's words.
const INDEXED_NODES: usize = 10 << 10;
/// As many nodes as fit in 252 KiB, which keeps the filter under 256 whatever a player adds.
const MAX_NODES: usize =
    ((252 << 10) - INDEXED_NODES * size_of::<SymbolSet>()) / size_of::<TrieNode>();
/// The tree grows by this many nodes, since doubling would pass the limit.
const GROWTH_NODES: usize = 1024;

/// A lower-case letter of any script, a digit, or [`SPACE`].
pub type Symbol = u16;
/// Separates the words of a phrase. From the root it leads to the words of `victim` lines.
pub const SPACE: Symbol = b' ' as Symbol;

/// A set of symbols: a bit for each of `a` to `z`, one for the space, and one for all the rest.
pub type SymbolSet = u32;
/// `a` to `z`.
pub const LETTERS: SymbolSet = (1 << 26) - 1;

/// The set that holds a symbol.
pub const fn bit(symbol: Symbol) -> SymbolSet {
    match symbol {
        0x61..=0x7a => 1 << (symbol - 0x61),
        SPACE => 1 << 26,
        _ => 1 << 27,
    }
}

/// Whose list a word is on. A word is allowed only by a list that ranks at least as high as the one
/// that hides it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum ListSource {
    /// It is on no list.
    #[default]
    Unlisted,
    /// The lists in `romfs/`.
    Game,
    /// `words.txt`.
    Player,
}

bitflags! {
    /// What the lists say of the word that ends at a node.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct WordRoles: u16 {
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
        /// The player's list hides it.
        const PLAYER_HIDES = 1 << 5;
        /// Allowed as a word.
        const ALLOW = 1 << 6;
        /// Allowed at the start of any word.
        const ALLOW_AT_START = 1 << 7;
        /// Allowed at the end of any word.
        const ALLOW_AT_END = 1 << 8;
        /// Allowed in the middle of any word.
        const ALLOW_WITHIN = 1 << 9;
        /// The player's list allows it.
        const PLAYER_ALLOWS = 1 << 10;
        /// Harmless alone, but makes compounds with hidden words.
        const JOINS = 1 << 11;
        /// May follow a hidden word.
        const ENDING = 1 << 12;
        /// Its wildcards stand for any letters, and not just for what could be another word.
        const ANY_LETTERS = 1 << 13;
        /// Hidden together with a victim that follows it.
        const HARMS = 1 << 14;
        /// Allowed where it is written as a name is, with one capital.
        const NAME = 1 << 15;
    }
}

impl WordRoles {
    /// `Player` if these roles include the flag `players`, and otherwise `Game`.
    pub fn source(self, players: Self) -> ListSource {
        if self.contains(players) {
            ListSource::Player
        } else {
            ListSource::Game
        }
    }
}

/// A place in the tree.
pub type TrieNodeId = u16;
/// Where every word starts. As a child or a sibling it means that there is none.
pub const ROOT: TrieNodeId = 0;

/// One symbol of one or more words.
#[derive(Clone, Copy, Debug, Default)]
pub struct TrieNode {
    child: TrieNodeId,
    sibling: TrieNodeId,
    /// The symbol that leads here.
    pub symbol: Symbol,
    /// What is said of the word that ends here.
    pub roles: WordRoles,
}

/// Nodes 1 to 26 are `a` to `z`.
#[derive(Clone, Debug)]
pub struct Trie {
    nodes: Vec<TrieNode>,
    /// For each of the first nodes, the symbols of its children.
    index: Vec<SymbolSet>,
    /// Where each letter leads from the root and from `a` to `z`, which have the most children.
    shortcuts: Box<[[TrieNodeId; 26]; 27]>,
}

/// There is no room for another word.
pub struct TrieFull;

impl Trie {
    pub fn new() -> Self {
        let mut nodes = vec![TrieNode::default(); 27];
        let mut index = vec![0; nodes.len()];
        index[0] = LETTERS;
        for (node, letter) in nodes[1..].iter_mut().zip(b'a'..) {
            node.symbol = letter.into();
        }
        let mut shortcuts = Box::new([[ROOT; 26]; 27]);
        shortcuts[0] = std::array::from_fn(|letter| letter as TrieNodeId + 1);
        Self {
            nodes,
            index,
            shortcuts,
        }
    }

    pub fn node(&self, id: TrieNodeId) -> &TrieNode {
        &self.nodes[usize::from(id)]
    }

    /// The symbols of a node's children.
    #[inline]
    pub fn child_symbols(&self, id: TrieNodeId) -> SymbolSet {
        match self.index.get(usize::from(id)) {
            Some(&symbols) => symbols,
            None => self.unindexed_child_symbols(id),
        }
    }

    #[cold]
    fn unindexed_child_symbols(&self, parent: TrieNodeId) -> SymbolSet {
        let mut symbols = 0;
        let mut id = self.node(parent).child;
        while id != ROOT {
            symbols |= bit(self.node(id).symbol);
            id = self.node(id).sibling;
        }
        symbols
    }

    /// Where a symbol leads from a node.
    #[inline(always)]
    pub fn child(&self, parent: TrieNodeId, symbol: Symbol) -> Option<TrieNodeId> {
        let id = match shortcut(parent, symbol) {
            Some((row, column)) => self.shortcuts[row][column],
            None if self.child_symbols(parent) & bit(symbol) == 0 => return None,
            None => {
                let mut id = self.node(parent).child;
                while id != ROOT && self.node(id).symbol != symbol {
                    id = self.node(id).sibling;
                }
                id
            }
        };
        (id != ROOT).then_some(id)
    }

    /// Where each of some letters leads from a node.
    pub fn children(
        &self,
        parent: TrieNodeId,
        letters: SymbolSet,
    ) -> impl Iterator<Item = TrieNodeId> {
        let mut left = letters & self.child_symbols(parent);
        std::iter::from_fn(move || {
            let letter = left.checked_ilog2()?;
            left ^= 1 << letter;
            self.child(parent, 0x61 + letter as Symbol)
        })
    }

    /// Adds a word, or adds roles to one that is there.
    pub fn insert(
        &mut self,
        word: impl Iterator<Item = Symbol>,
        roles: WordRoles,
    ) -> Result<(), TrieFull> {
        let mut id = ROOT;
        for symbol in word {
            id = match self.child(id, symbol) {
                Some(child) => child,
                None => self.add_child(id, symbol)?,
            };
        }
        self.nodes[usize::from(id)].roles |= roles;
        Ok(())
    }

    #[inline(always)]
    fn add_child(&mut self, parent: TrieNodeId, symbol: Symbol) -> Result<TrieNodeId, TrieFull> {
        let count = self.nodes.len();
        if count == MAX_NODES {
            return Err(TrieFull);
        }
        if count == self.nodes.capacity() {
            (self.nodes).reserve_exact(GROWTH_NODES.min(MAX_NODES - count));
            (self.index).reserve_exact(GROWTH_NODES.min(INDEXED_NODES - self.index.len()));
        }
        if count < INDEXED_NODES {
            self.index.push(0);
        }
        if let Some(symbols) = self.index.get_mut(usize::from(parent)) {
            *symbols |= bit(symbol);
        }
        if let Some((row, column)) = shortcut(parent, symbol) {
            self.shortcuts[row][column] = count as TrieNodeId;
        }
        let parent = &mut self.nodes[usize::from(parent)];
        let sibling = std::mem::replace(&mut parent.child, count as TrieNodeId);
        self.nodes.push(TrieNode {
            sibling,
            symbol,
            ..TrieNode::default()
        });
        Ok(count as TrieNodeId)
    }

    /// All the memory that it holds.
    #[cfg(test)]
    pub fn memory_bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&*self.shortcuts)
            + self.nodes.capacity() * size_of::<TrieNode>()
            + self.index.capacity() * size_of::<SymbolSet>()
    }

    /// How many more nodes fit.
    #[cfg(test)]
    pub fn free_nodes(&self) -> usize {
        MAX_NODES - self.nodes.len()
    }
}

/// The place in `shortcuts` of a step from the root or a first letter, by a letter.
#[inline(always)]
fn shortcut(parent: TrieNodeId, symbol: Symbol) -> Option<(usize, usize)> {
    let letter = usize::from(symbol).wrapping_sub(0x61);
    (parent <= 26 && letter < 26).then_some((parent.into(), letter))
}
