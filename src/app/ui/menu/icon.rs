//! The menus' icons: their names, their strokes, and where each is in the texture.

use glam::Vec2;

use super::stroke::{PenStroke, PenStroke::*};
use crate::app::ui::Shape;

/// A small picture. All but the coin and the medals are white, to be tinted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Icon {
    Flag,
    Battle,
    Periscope,
    Fish,
    Anchor,
    Wheel,
    /// A way out.
    Hatch,
    Lock,
    /// An old door key.
    Key,
    Tick,
    Cross,
    /// A telegraph key, under a dot and a dash.
    Morse,
    /// A mast that is sending.
    Aerial,
    /// Waves that spread from a point.
    Wireless,
    /// Three machines on one wire.
    Lan,
    Globe,
    Star,
    /// A triangle in a ring.
    Play,
    Compass,
    Shield,
    Mine,
    Hook,
    Eye,
    Lifebelt,
    Skull,
    /// A brass nut, for salvage.
    Salvage,
    /// A small medal, from 1 for bronze to 3 for gold, or at 0 the place for one.
    Pip(u8),
    /// A medal on its ribbon, from 1 to 3.
    Medal(u8),
}

impl Icon {
    /// The icon's part of the texture.
    pub(super) fn part(self) -> Shape {
        let cell = match self {
            Self::Medal(rank) => {
                return Shape::rectangle(272.0 + 56.0 * f32::from(rank), 180.0, 52.0, 72.0);
            }
            Self::Pip(rank) => ICON_STROKES.len() + 1 + usize::from(rank),
            _ => ICON_STROKES
                .iter()
                .position(|(icon, _)| *icon == self)
                .unwrap_or(ICON_STROKES.len()),
        };
        Shape::rectangle(
            320.0 + 24.0 * (cell % 8) as f32,
            40.0 + 24.0 * (cell / 8) as f32,
            24.0,
            24.0,
        )
    }
}

/// Every icon that is drawn with the pen, each about its middle.
pub const ICON_STROKES: &[(Icon, &[PenStroke])] = &[
    (
        Icon::Flag,
        &[
            Path(&[(-6.0, 9.0), (-6.0, -8.0), (8.0, -3.5), (-6.0, 1.0)]),
            Path(&[
                (-5.0, -6.0),
                (4.0, -3.5),
                (-5.0, -1.0),
                (-4.0, -4.0),
                (0.0, -3.5),
            ]),
        ],
    ),
    (
        Icon::Battle,
        &[
            Ring(0.0, 0.0, 6.0),
            Path(&[(0.0, -9.0), (0.0, -4.0)]),
            Path(&[(0.0, 9.0), (0.0, 4.0)]),
            Path(&[(-9.0, 0.0), (-4.0, 0.0)]),
            Path(&[(9.0, 0.0), (4.0, 0.0)]),
            Disc(0.0, 0.0, 0.4),
        ],
    ),
    (
        Icon::Periscope,
        &[
            Path(&[
                (-3.0, 4.0),
                (-3.0, -6.0),
                (-1.0, -8.0),
                (5.0, -8.0),
                (5.0, -4.0),
                (0.5, -4.0),
                (0.5, 4.0),
            ]),
            Path(&[
                (-9.0, 8.0),
                (-6.0, 6.0),
                (-2.0, 8.0),
                (2.0, 6.0),
                (6.0, 8.0),
                (9.0, 6.0),
            ]),
        ],
    ),
    (
        Icon::Fish,
        &[
            Path(&[
                (9.0, 0.0),
                (6.0, -4.0),
                (1.0, -5.0),
                (-3.0, -2.0),
                (-9.0, 4.5),
                (-9.0, -4.5),
                (-3.0, 2.0),
                (1.0, 5.0),
                (6.0, 4.0),
                (9.0, 0.0),
            ]),
            Disc(4.0, -1.0, 0.2),
        ],
    ),
    (
        Icon::Anchor,
        &[
            Ring(0.0, -7.0, 2.2),
            Path(&[(0.0, -4.0), (0.0, 9.0)]),
            Path(&[(-4.0, -2.0), (4.0, -2.0)]),
            Arc(0.0, 1.0, 8.0, Vec2::Y, 0.2),
        ],
    ),
    (
        Icon::Wheel,
        &[
            Ring(0.0, 0.0, 6.0),
            Path(&[(0.0, -9.0), (0.0, 9.0)]),
            Path(&[(-7.8, -4.5), (7.8, 4.5)]),
            Path(&[(-7.8, 4.5), (7.8, -4.5)]),
        ],
    ),
    (
        Icon::Hatch,
        &[
            Arc(0.0, 1.0, 7.0, Vec2::Y, -0.75),
            Path(&[(0.0, -8.0), (0.0, 0.0)]),
        ],
    ),
    (
        Icon::Lock,
        &[
            Arc(0.0, -2.0, 2.6, Vec2::NEG_Y, -0.3),
            Path(&[
                (-3.0, 1.0),
                (3.0, 1.0),
                (3.0, 4.0),
                (-3.0, 4.0),
                (-3.0, 1.0),
                (-3.0, 2.5),
                (3.0, 2.5),
            ]),
        ],
    ),
    (
        Icon::Key,
        &[
            Ring(-4.5, -4.5, 3.8),
            Path(&[(-1.5, -1.5), (8.0, 8.0)]),
            Path(&[(7.0, 7.0), (9.5, 4.5)]),
            Path(&[(3.5, 3.5), (6.0, 1.0)]),
        ],
    ),
    (
        Icon::Tick,
        &[Path(&[(-4.0, 0.0), (-1.5, 3.0), (4.0, -3.0)])],
    ),
    (
        Icon::Cross,
        &[
            Path(&[(-3.0, -3.0), (3.0, 3.0)]),
            Path(&[(-3.0, 3.0), (3.0, -3.0)]),
        ],
    ),
    (
        Icon::Morse,
        &[
            Path(&[(-9.0, 8.0), (9.0, 8.0)]),
            Path(&[(-4.0, 8.0), (-4.0, 3.0)]),
            Path(&[(-8.0, 4.0), (6.0, 1.0), (5.6, -1.0)]),
            Path(&[(2.5, -1.0), (8.5, -2.2)]),
            Disc(-7.0, -7.0, 0.6),
            Path(&[(-2.0, -7.0), (4.0, -7.0)]),
        ],
    ),
    (
        Icon::Aerial,
        &[
            Path(&[(-4.0, 9.0), (0.0, -2.0), (4.0, 9.0)]),
            Disc(0.0, -3.0, 1.0),
            Arc(0.0, -3.0, 5.0, Vec2::X, 0.8),
            Arc(0.0, -3.0, 5.0, Vec2::NEG_X, 0.8),
            Arc(0.0, -3.0, 9.0, Vec2::X, 0.8),
            Arc(0.0, -3.0, 9.0, Vec2::NEG_X, 0.8),
        ],
    ),
    (
        Icon::Wireless,
        &[
            Disc(0.0, 6.5, 1.0),
            Arc(0.0, 7.0, 5.5, Vec2::NEG_Y, 0.75),
            Arc(0.0, 7.0, 9.5, Vec2::NEG_Y, 0.75),
            Arc(0.0, 7.0, 13.5, Vec2::NEG_Y, 0.75),
        ],
    ),
    (
        Icon::Lan,
        &[
            Disc(0.0, -6.0, 2.2),
            Disc(-6.0, 6.0, 2.2),
            Disc(6.0, 6.0, 2.2),
            Path(&[(0.0, -6.0), (0.0, 0.0)]),
            Path(&[(-6.0, 6.0), (-6.0, 0.0), (6.0, 0.0), (6.0, 6.0)]),
        ],
    ),
    (
        Icon::Globe,
        &[
            Ring(0.0, 0.0, 8.5),
            Path(&[(-8.0, 0.0), (8.0, 0.0)]),
            Arc(-8.0, 0.0, 11.5, Vec2::X, 0.72),
            Arc(8.0, 0.0, 11.5, Vec2::NEG_X, 0.72),
        ],
    ),
    (
        Icon::Play,
        &[
            Ring(0.0, 0.0, 8.5),
            Path(&[(-2.5, -4.0), (4.0, 0.0), (-2.5, 4.0), (-2.5, -4.0)]),
            Disc(-0.5, 0.0, 0.8),
        ],
    ),
    (
        Icon::Compass,
        &[
            Ring(0.0, 0.0, 8.5),
            Path(&[
                (4.0, -4.5),
                (1.2, 1.2),
                (-4.0, 4.5),
                (-1.2, -1.2),
                (4.0, -4.5),
            ]),
        ],
    ),
    (
        Icon::Shield,
        &[Path(&[
            (0.0, -8.5),
            (7.0, -6.0),
            (6.0, 3.0),
            (0.0, 9.0),
            (-6.0, 3.0),
            (-7.0, -6.0),
            (0.0, -8.5),
            (0.0, 9.0),
        ])],
    ),
    (
        Icon::Mine,
        &[
            Ring(0.0, -1.0, 5.2),
            Path(&[(-5.0, -1.0), (5.0, -1.0)]),
            Path(&[(0.0, -6.5), (0.0, -9.0)]),
            Path(&[(-4.5, -4.5), (-7.0, -7.0)]),
            Path(&[(4.5, -4.5), (7.0, -7.0)]),
            Path(&[(-4.5, 2.5), (-7.0, 4.5)]),
            Path(&[(4.5, 2.5), (7.0, 4.5)]),
            Path(&[(0.0, 4.5), (0.0, 9.5)]),
        ],
    ),
    (
        Icon::Hook,
        &[
            Ring(0.0, -7.0, 2.0),
            Path(&[
                (0.0, -5.0),
                (0.0, -1.5),
                (4.0, 1.0),
                (5.0, 5.0),
                (2.5, 8.5),
                (-2.0, 8.5),
                (-5.0, 6.0),
                (-5.0, 2.5),
            ]),
        ],
    ),
    (
        Icon::Eye,
        &[
            Arc(0.0, 5.0, 10.5, Vec2::NEG_Y, 0.48),
            Arc(0.0, -5.0, 10.5, Vec2::Y, 0.48),
            Disc(0.0, 0.0, 1.6),
        ],
    ),
    (
        Icon::Lifebelt,
        &[
            Ring(0.0, 0.0, 8.5),
            Ring(0.0, 0.0, 3.6),
            Disc(4.3, 4.3, 1.2),
            Disc(-4.3, 4.3, 1.2),
            Disc(4.3, -4.3, 1.2),
            Disc(-4.3, -4.3, 1.2),
        ],
    ),
    (
        Icon::Skull,
        &[
            Arc(0.0, -1.5, 7.5, Vec2::NEG_Y, -0.75),
            Path(&[(-4.5, 4.5), (-4.5, 9.0), (4.5, 9.0), (4.5, 4.5)]),
            Path(&[(0.0, 6.0), (0.0, 9.0)]),
            Disc(-3.2, -1.0, 1.1),
            Disc(3.2, -1.0, 1.1),
        ],
    ),
    (
        Icon::Star,
        &[Path(&[
            (0.0, -3.6),
            (0.0, 0.0),
            (3.4, -1.1),
            (0.0, 0.0),
            (2.1, 2.9),
            (0.0, 0.0),
            (-2.1, 2.9),
            (0.0, 0.0),
            (-3.4, -1.1),
        ])],
    ),
];
