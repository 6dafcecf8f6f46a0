//! The keyboard layouts that scatter W, A, S and D. On these the default keys keep their places, and go
//! by what is printed there.

use super::Control;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum KeyboardLayout {
    /// Also any other layout: a key goes by its letter, and then by its place.
    #[default]
    Qwerty,
    Dvorak,
    Colemak,
}

impl KeyboardLayout {
    pub const ALL: [Self; 3] = [Self::Qwerty, Self::Dvorak, Self::Colemak];

    /// Its word in `settings.toml`.
    pub fn name(self) -> &'static str {
        ["qwerty", "dvorak", "colemak"][self as usize]
    }

    /// The key that is where a US keyboard has `control`.
    pub fn in_place_of(self, control: Control) -> Control {
        let a_to_z = match self {
            Self::Qwerty => return control,
            Self::Dvorak => b"AXJE.UIDCHTNMBRL'POYGK,QF;",
            Self::Colemak => b"ABCSFTDHUNEIMKY;QPRGLVWXJZ",
        };
        match control {
            Control::Character(letter @ 'A'..='Z') => {
                Control::Character(a_to_z[letter as usize - 'A' as usize].into())
            }
            _ => control,
        }
    }
}
