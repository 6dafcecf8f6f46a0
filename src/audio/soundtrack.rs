//! The tunes and the ambience of one scene. Their clips are made as it loads, in the place of the
//! last scene's.

use arrayvec::ArrayVec;

use super::ambience::AmbienceDef;
use super::frame::SoundFrame;
use super::{Mixer, MusicScore};
use crate::base::assets::{Diagnostic, Storage, read_romfs_text};
use crate::sim::{Ambience, Tune};

/// What [`Tune::Battle`] may turn out to be.
const BATTLE_TUNES: [Tune; 3] = [Tune::Broadside, Tune::Wolfpack, Tune::Undertow];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Soundtrack {
    /// Each tune as it is asked for, and the one that then plays.
    pub(super) tunes: ArrayVec<(Tune, Tune), { Tune::MAX_IN_SCENE }>,
    pub(super) ambience: Ambience,
}

impl Soundtrack {
    /// One `variety` and the next have different tunes for a battle.
    pub fn new(tunes: impl IntoIterator<Item = Tune>, ambience: Ambience, variety: u64) -> Self {
        let mut made = Self {
            tunes: ArrayVec::new(),
            ambience,
        };
        for tune in tunes {
            let played = match tune {
                Tune::Battle => BATTLE_TUNES[(variety % BATTLE_TUNES.len() as u64) as usize],
                _ => tune,
            };
            if !made.tunes.is_full() && !made.tunes.contains(&(tune, played)) {
                made.tunes.push((tune, played));
            }
        }
        made
    }

    /// The tunes that play, with [`Tune::Battle`] decided.
    #[cfg(test)]
    pub fn tunes(&self) -> Vec<Tune> {
        self.tunes.iter().map(|it| it.1).collect()
    }
}

/// A file of `romfs/` is named after its tune or its ambience.
fn file_stem(name: impl std::fmt::Debug) -> String {
    format!("{name:?}").to_lowercase()
}

pub(super) fn read_score(storage: &dyn Storage, tune: Tune) -> Result<MusicScore, Diagnostic> {
    let name = format!("music/{}.tune", file_stem(tune));
    MusicScore::parse(&read_romfs_text(storage, &name)?)
}

/// Gives a mixer a soundtrack, a step in each tick.
pub struct SoundtrackLoader {
    pub soundtrack: Soundtrack,
    stage: Stage,
}

enum Stage {
    Releasing,
    /// While the files are read, the DSP lets go of the last soundtrack, whose memory is then free.
    Reading,
    Synthesizing(AmbienceDef, Vec<(Tune, MusicScore)>),
    Done,
}

impl SoundtrackLoader {
    pub fn new(soundtrack: Soundtrack) -> Self {
        Self {
            soundtrack,
            stage: Stage::Releasing,
        }
    }

    pub fn is_done(&self) -> bool {
        matches!(self.stage, Stage::Done)
    }

    pub fn tick(
        &mut self,
        storage: &dyn Storage,
        mixer: &mut Mixer,
        frame: &mut SoundFrame,
    ) -> Result<(), Diagnostic> {
        match &mut self.stage {
            Stage::Releasing => {
                mixer.release_soundtrack(frame);
                self.stage = Stage::Reading;
            }
            Stage::Reading => {
                let name = format!("ambience/{}.toml", file_stem(self.soundtrack.ambience));
                let ambience = AmbienceDef::parse(&read_romfs_text(storage, &name)?)?;
                let read =
                    |&(asked, played)| read_score(storage, played).map(|score| (asked, score));
                let scores = self.soundtrack.tunes.iter().rev().map(read);
                self.stage = Stage::Synthesizing(ambience, scores.collect::<Result<_, _>>()?);
            }
            Stage::Synthesizing(ambience, scores) => {
                if let Some((tune, score)) = scores.pop() {
                    mixer.clips.add_tune(tune, score);
                } else {
                    mixer.ambience = mixer.clips.add_ambience(ambience);
                    self.stage = Stage::Done;
                }
                mixer.clips.send_uploads(frame);
            }
            Stage::Done => {}
        }
        Ok(())
    }
}

#[cfg(any(test, feature = "bench"))]
impl Mixer {
    /// A mixer with every sound and a soundtrack, made in one call. Its first tick uploads them.
    pub fn load(storage: &dyn Storage, soundtrack: Soundtrack) -> Result<Self, Diagnostic> {
        let mut mixer = Self::new(super::Clips::load(storage)?);
        let mut loader = SoundtrackLoader::new(soundtrack);
        let mut frame = SoundFrame::default();
        while !loader.is_done() {
            loader.tick(storage, &mut mixer, &mut frame)?;
        }
        mixer.clips.uploads = frame.uploads;
        Ok(mixer)
    }
}
