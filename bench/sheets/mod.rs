//! Writes contact sheets of every scene and screen, and of the content, for an author to look at.

mod aboard;
mod at_sea;
mod scenes;
mod screens;
mod trailer;

use std::fs::{self, File};
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use crate::desktop::Outcome;
use crate::gpu::pica::Screenshot;
use crate::sim::mission::Scene;

/// Writes one kind of sheet into a folder.
type WriteSheets = fn(&Path) -> Outcome;

const KINDS: [(&str, WriteSheets); 9] = [
    ("scenes", scenes::all),
    ("screens", screens::all),
    ("rooms", aboard::rooms),
    ("differences", aboard::differences),
    ("submarines", aboard::submarines),
    ("boats", at_sea::boats),
    ("skylines", at_sea::skylines),
    ("shots", at_sea::shots),
    ("trailer", trailer::frames),
];
/// The top screen's width. A narrower picture is centred in it.
const CELL_WIDTH: usize = 400;
const CELL_HEIGHT: usize = 240;

/// Writes sheets into the folder that the first argument names. Any others name the kinds of sheet,
/// or the scenes, that are wanted.
pub fn main() -> Outcome {
    let mut arguments = std::env::args().skip(1);
    let folder = PathBuf::from(arguments.next().ok_or("usage: sheets FOLDER [NAME...]")?);
    write_named(&folder, &Vec::from_iter(arguments))
}

/// With no names, it writes every sheet.
fn write_named(folder: &Path, names: &[String]) -> Outcome {
    fs::create_dir_all(folder)?;
    if names.is_empty() {
        return KINDS.iter().try_for_each(|(_, sheets)| sheets(folder));
    }
    for name in names {
        if let Some((_, sheets)) = KINDS.iter().find(|kind| kind.0 == name) {
            sheets(folder)?;
        } else if let Some(scene) = Scene::all().find(|scene| scene.to_string() == *name) {
            scenes::one(folder, scene)?;
        } else {
            let kinds = KINDS.map(|kind| kind.0).join(", ");
            return Err(format!("`{name}` is neither a scene nor one of: {kinds}").into());
        }
    }
    Ok(())
}

/// Writes pictures in rows, as one PNG.
fn write(folder: &Path, name: &str, columns: usize, pictures: &[Screenshot]) -> Outcome {
    let rows = pictures.len().div_ceil(columns).max(1);
    let (width, height) = (CELL_WIDTH * columns, CELL_HEIGHT * rows);
    let mut rgb = vec![0; width * height * 3];
    for (index, picture) in pictures.iter().enumerate() {
        let left = index % columns * CELL_WIDTH + (CELL_WIDTH - picture.width) / 2;
        for (y, row) in picture.rgb.chunks(picture.width * 3).enumerate() {
            let start = (index / columns * CELL_HEIGHT + y) * width + left;
            rgb[start * 3..][..row.len()].copy_from_slice(row);
        }
    }
    let path = folder.join(format!("{name}.png"));
    let file = BufWriter::new(File::create(&path)?);
    let mut encoder = png::Encoder::new(file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rgb)?;
    writer.finish()?;
    println!("{}", path.display());
    Ok(())
}
