//! The endings of messages that tell the player where to find help. They differ on the console,
//! which has no command line.

const fn per_platform(desktop: &'static str, console: &'static str) -> &'static str {
    if cfg!(target_os = "horizon") {
        console
    } else {
        desktop
    }
}

/// After a name that is no setting.
pub const SETTINGS: &str = per_platform(
    "`halocline --help` lists them",
    "check its spelling, or take it out and use the Settings menu",
);
/// After a name that is no scene.
pub const SCENES: &str = per_platform(
    "`halocline scenes` lists them",
    "try title, reef, mission-1, battle-reef, periscope-1, salvage-1 or morse-school",
);
/// After a word that is no option.
pub const OPTIONS: &str = per_platform(
    "see `halocline --help`",
    "the usual options are --scene NAME, --set KEY=VALUE, --join ADDRESS and --autopilot",
);
/// After the first of a file's several diagnostics.
pub const MORE_DIAGNOSTICS: &str = per_platform(
    "Mend these to see the next, or run `halocline check` on it.",
    "Mend these, and start the game again to see the next.",
);

/// For a console that has no sound. It must fit the four lines that a notice has above a chart.
pub const NO_DSP_FIRMWARE: &str = "There is no sound without /3ds/dspfirm.cdc. To make it, press \
    L, Down and SELECT, choose Miscellaneous options, then Dump DSP firmware, and restart the game. \
    Settings has captions.";
