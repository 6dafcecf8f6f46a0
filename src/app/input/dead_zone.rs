//! The one dead zone, for every stick on every front end. Events and scripts hold a stick's true
//! position, and [`super::Input`] holds what the player means by it.

/// How far off centre a worn stick may rest, as a share of its reach: 36 of a Circle Pad's 150 units.
const DEAD_ZONE: f32 = 0.24;
/// From this position on, the tilt follows the straight line from [`LINE_START`] to the rim. Input
/// scripts were recorded against that line, and would steer differently if it moved.
const LINE_JOIN: f32 = 0.4;
const LINE_START: f32 = 0.12;

/// The tilt that a position on one axis means: 0 in the dead zone, rising with no jump to ±1.
///
/// Each axis has its own, so that a stick pushed ahead does not also steer by its drift.
pub const fn apply_dead_zone(position: f32) -> f32 {
    const fn on_line(distance: f32) -> f32 {
        (distance - LINE_START) / (1.0 - LINE_START)
    }
    let distance = position.abs();
    let tilt = if distance <= DEAD_ZONE {
        0.0
    } else if distance < LINE_JOIN {
        on_line(LINE_JOIN) * (distance - DEAD_ZONE) / (LINE_JOIN - DEAD_ZONE)
    } else {
        on_line(distance)
    };
    tilt.copysign(position)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_circle_pad_is_still_for_36_units_and_then_rises_in_small_steps_to_full_tilt() {
        let tilts: Vec<_> = (0..=150u8)
            .map(|units| apply_dead_zone(f32::from(units) / 150.0))
            .collect();
        assert_eq!(tilts[..=36], [0.0; 37]);
        for pair in tilts[36..].windows(2) {
            assert!((0.005..0.015).contains(&(pair[1] - pair[0])), "{pair:?}");
        }
        assert_eq!([tilts[150], apply_dead_zone(-1.0)], [1.0, -1.0]);
    }

    #[test]
    fn a_firm_tilt_means_what_it_did_in_the_first_input_scripts() {
        for position in [0.4f32, 0.5, 0.707, 0.9] {
            assert_eq!(apply_dead_zone(position), (position - 0.12) / (1.0 - 0.12));
        }
    }
}
