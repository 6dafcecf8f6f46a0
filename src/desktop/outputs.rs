//! The files of `--out`: the last frame's pictures and fish, and the whole run's sound.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use hound::{SampleFormat, WavSpec, WavWriter};
use png::{BitDepth, ColorType};

use super::Outcome;
use crate::app::platform::disk::refuse_read_only;
use crate::app::platform::{Diagnostic, SAMPLE_RATE};
use crate::gpu::frame::RenderTarget;
use crate::gpu::pica::Pica;
use crate::render::boids::School;
use crate::render::distance_m;

const SOUND_FILE: &str = "audio.wav";
const DISTANCE_FILE: &str = "distance.png";
const FISH_FILE: &str = "fish.csv";
const SCREENS: [(&str, RenderTarget); 3] = [
    ("left.png", RenderTarget::Left),
    ("right.png", RenderTarget::Right),
    ("bottom.png", RenderTarget::Bottom),
];
/// A WAV file counts its bytes in 32 bits, so the sound stops after about eight hours.
const MAX_SAMPLES: u32 = 2_000_000_000;

/// The folder that `--out` names, with its sound file open.
pub struct OutputFolder {
    folder: PathBuf,
    sound: WavWriter<BufWriter<File>>,
}

fn in_file<T>(path: &Path, result: Result<T, impl Display>) -> Result<T, Diagnostic> {
    result.map_err(|error| Diagnostic::in_file(path.display(), error))
}

impl OutputFolder {
    /// Makes the folder if it is missing, and starts the sound's file.
    pub fn open(folder: &Path) -> Result<Self, Diagnostic> {
        in_file(folder, fs::create_dir_all(folder))?;
        for name in [SOUND_FILE, DISTANCE_FILE, FISH_FILE]
            .into_iter()
            .chain(SCREENS.map(|it| it.0))
        {
            let path = folder.join(name);
            in_file(&path, refuse_read_only(&path))?;
        }
        let spec = WavSpec {
            channels: 2,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: SampleFormat::Int,
        };
        let path = folder.join(SOUND_FILE);
        Ok(Self {
            folder: folder.into(),
            sound: in_file(&path, WavWriter::create(&path, spec))?,
        })
    }

    pub fn add_sound(&mut self, samples: &[[i16; 2]]) -> Result<(), Diagnostic> {
        let room = MAX_SAMPLES.saturating_sub(self.sound.len()) as usize;
        let written = samples
            .as_flattened()
            .iter()
            .take(room)
            .try_for_each(|&sample| self.sound.write_sample(sample));
        written.or_else(|error| in_file(&self.folder.join(SOUND_FILE), Err(error)))
    }

    /// Writes the last frame's pictures and fish, and closes the sound file.
    pub fn finish(self, pica: &Pica, school: Option<&School>) -> Result<(), Diagnostic> {
        let write = |name: &str, bytes: Outcome<Vec<u8>>| {
            let path = self.folder.join(name);
            in_file(&path, bytes.and_then(|bytes| Ok(fs::write(&path, bytes)?)))
        };
        for (name, screen) in SCREENS {
            write(
                name,
                encode_png(
                    screen,
                    ColorType::Rgb,
                    BitDepth::Eight,
                    &pica.screenshot(screen).rgb,
                ),
            )?;
        }
        let decimetres =
            |depth| distance_m(depth).map_or(u16::MAX, |metres| (metres * 10.0).round() as u16);
        let distances: Vec<u8> = pica
            .left_depths()
            .into_iter()
            .flat_map(|depth| decimetres(depth).to_be_bytes())
            .collect();
        write(
            DISTANCE_FILE,
            encode_png(
                RenderTarget::Left,
                ColorType::Grayscale,
                BitDepth::Sixteen,
                &distances,
            ),
        )?;
        write(FISH_FILE, Ok(fish_csv(school).into()))?;
        in_file(&self.folder.join(SOUND_FILE), self.sound.finalize())
    }
}

fn encode_png(
    screen: RenderTarget,
    colour: ColorType,
    depth: BitDepth,
    pixels: &[u8],
) -> Outcome<Vec<u8>> {
    let [height, width] = screen.viewport();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    writer.finish()?;
    Ok(bytes)
}

fn fish_csv(school: Option<&School>) -> String {
    let rows = school.into_iter().flat_map(|school| {
        school.fish().iter().map(|fish| {
            let [x, y, z] = school.position_m(fish).to_array();
            let [vx, vy, vz] = School::velocity_m_per_s(fish).to_array();
            format!("{x:.3},{y:.3},{z:.3},{vx:.3},{vy:.3},{vz:.3}\n")
        })
    });
    std::iter::once("x,y,z,vx,vy,vz\n".into())
        .chain(rows)
        .collect()
}
