//! The portraits that are in the GPU's memory, and how one is drawn as it blinks and speaks.

use glam::Vec2;

use super::{INK, Painter2d, Shape, metalwork::BRASS};
use crate::base::assets::{Diagnostic, Storage};
use crate::gpu::frame::{Sampled, TextureFilter, TextureFormat, TextureId, Wrap};
use crate::render::portrait::{PaintedPortrait, Patch, PortraitReader, PortraitSize};
use crate::render::{GpuResources, QuadMaterial, UvRect, materials};

/// The most portraits that a scene has. Any further speaker goes without.
const SCENE_SLOTS: usize = 8;
/// The shipyard shows one candidate and three berths.
const MENU_SLOTS: usize = 4;
/// The eyes shut at two uneven moments of each round of so many ticks.
const BLINK_ROUND_TICKS: u32 = 410;
const BLINKS: [u32; 2] = [75, 250];
const BLINK_TICKS: u32 = 8;
/// How far open the mouth is, from 0 to 2, for each beat of four ticks.
const SYLLABLES: [u8; 16] = [1, 2, 1, 0, 2, 2, 1, 2, 0, 1, 2, 1, 1, 0, 2, 0];

/// Who needs a portrait. Each user replaces its own, and leaves the other's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PortraitUser {
    Scene,
    Menus,
}

#[derive(Clone, Debug)]
struct Portrait {
    name: String,
    size: PortraitSize,
    blink: Patch,
    mouths: [Patch; 2],
}

#[derive(Clone, Debug)]
struct Slot {
    texture: TextureId,
    portrait: Option<Portrait>,
}

impl Slot {
    fn free(&mut self, resources: &mut GpuResources) {
        if self.portrait.take().is_some() {
            resources.empty_texture(self.texture);
        }
    }

    fn holds(&self, (name, size): (&str, PortraitSize)) -> bool {
        (self.portrait.as_ref()).is_some_and(|it| it.size == size && it.name == name)
    }
}

/// Portraits are painted only when they are needed. An empty slot takes no memory.
#[derive(Clone, Debug)]
pub struct Portraits {
    slots: [Slot; SCENE_SLOTS + MENU_SLOTS],
}

impl Portraits {
    pub fn new(resources: &mut GpuResources) -> Self {
        Self {
            slots: std::array::from_fn(|_| Slot {
                texture: resources.reserve_texture(),
                portrait: None,
            }),
        }
    }

    /// Frees all of the scene's portraits.
    pub fn free_scenes(&mut self, resources: &mut GpuResources) {
        (self.slots[..SCENE_SLOTS].iter_mut()).for_each(|slot| slot.free(resources));
    }

    /// Frees those of a user's portraits that are not `wanted`, and paints those that are missing.
    /// A file with a mistake is reported, and its owner gets a made-up face.
    pub fn show<'a>(
        &mut self,
        user: PortraitUser,
        wanted: impl Iterator<Item = (&'a str, PortraitSize)> + Clone,
        storage: &dyn Storage,
        resources: &mut GpuResources,
        mut report: impl FnMut(&Diagnostic),
    ) -> Result<(), Diagnostic> {
        // The menus use any that the scene has, rather than paint it again.
        let (slots, shared): (_, &[Slot]) = match (user, self.slots.split_at_mut(SCENE_SLOTS)) {
            (PortraitUser::Scene, (scene, _)) => (scene, &[]),
            (PortraitUser::Menus, (scene, menus)) => (menus, scene),
        };
        for slot in &mut *slots {
            if !wanted.clone().any(|it| slot.holds(it)) {
                slot.free(resources);
            }
        }
        let mut reader = None;
        for (name, size) in wanted {
            if (slots.iter().chain(shared)).any(|slot| slot.holds((name, size))) {
                continue;
            }
            let Some(slot) = slots.iter_mut().find(|it| it.portrait.is_none()) else {
                break;
            };
            let reader = match &mut reader {
                Some(reader) => reader,
                unread => unread.insert(PortraitReader::load(storage)?),
            };
            let def = match reader.read(storage, name).inspect_err(&mut report) {
                Ok(Some(def)) => def,
                _ => reader.stranger(storage, name)?,
            };
            let PaintedPortrait {
                image,
                blink,
                mouths,
            } = PaintedPortrait::new(&def, size);
            let texture =
                image.to_texture(TextureFormat::Rgba8, TextureFilter::Nearest, Wrap::Clamp);
            resources.fill_texture(slot.texture, texture);
            slot.portrait = Some(Portrait {
                name: name.into(),
                size,
                blink,
                mouths,
            });
        }
        Ok(())
    }

    /// The texture and the patches of a portrait, if it has been painted.
    fn find(&self, name: &str, size: PortraitSize) -> Option<(TextureId, &Portrait)> {
        let slot = self.slots.iter().find(|slot| slot.holds((name, size)))?;
        Some((slot.texture, slot.portrait.as_ref()?))
    }

    #[cfg(test)]
    pub fn names(&self) -> Vec<&str> {
        let portraits = self.slots.iter().flat_map(|slot| &slot.portrait);
        portraits.map(|it| it.name.as_str()).collect()
    }
}

/// A portrait's place on a screen.
#[derive(Clone, Copy, Debug)]
pub struct PortraitPlace {
    pub corner: Vec2,
    pub size: PortraitSize,
}

impl PortraitPlace {
    /// Draws a brass frame with a dark line round it, two pixels wide in all, if there is a portrait
    /// to go in it.
    pub fn draw_frame(self, painter: &mut Painter2d, name: &str) {
        if painter.ui.portraits.find(name, self.size).is_none() {
            return;
        }
        let side = self.size.pixels() as f32;
        for (margin, colour) in [(2.0, INK), (1.0, BRASS)] {
            let Vec2 { x, y } = self.corner - margin;
            let outer = side + 2.0 * margin;
            for along in [0.0, outer - 1.0] {
                painter.fill(Shape::rectangle(x, y + along, outer, 1.0), colour.opaque());
                painter.fill(Shape::rectangle(x + along, y, 1.0, outer), colour.opaque());
            }
        }
    }

    /// Draws somebody who began to say so many `letters`, `age_ticks` ago.
    #[inline(never)]
    pub fn draw(self, painter: &mut Painter2d, name: &str, age_ticks: u32, letters: usize) {
        let Some((texture, portrait)) = painter.ui.portraits.find(name, self.size) else {
            return;
        };
        let side = Vec2::splat(self.size.texture_side() as f32);
        let material = QuadMaterial::new(&materials::OVERLAY, Sampled::Texture(texture), side);
        let face = Patch {
            size: [self.size.pixels() as u16; 2],
            ..Patch::default()
        };
        // People side by side must not blink together.
        let blink_ticks = age_ticks + self.corner.y as u32;
        let blink = is_blinking(blink_ticks).then_some(&portrait.blink);
        let mouth =
            (mouth_opening(age_ticks, letters).checked_sub(1)).map(|it| &portrait.mouths[it]);
        let corner = self.corner.as_ivec2().to_array();
        for patch in [Some(&face), mouth, blink].into_iter().flatten() {
            let first = [0, 1].map(|axis| corner[axis] + i32::from(patch.pixel[axis]));
            let last = [0, 1].map(|axis| first[axis] + i32::from(patch.size[axis]));
            let quad =
                UvRect::from_texels(patch.texel, patch.size).whole_quad(first, last, [255; 4]);
            painter.quads.add(&material, quad);
        }
    }
}

fn is_blinking(ticks: u32) -> bool {
    let moment = ticks % BLINK_ROUND_TICKS;
    (BLINKS.iter()).any(|start| moment.wrapping_sub(*start) < BLINK_TICKS)
}

/// From 0 to 2. The text is typed faster than anybody speaks, so the mouth goes on after it.
fn mouth_opening(age_ticks: u32, letters: usize) -> usize {
    if age_ticks as usize >= 2 * letters {
        return 0;
    }
    SYLLABLES[(age_ticks as usize / 4 + letters) % SYLLABLES.len()].into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::assets::{OverlayStorage, RepoStorage};
    use crate::base::testing::FakeSdCard;
    use crate::gpu::frame::{Frame, Upload};

    #[test]
    fn a_mouth_moves_while_its_line_lasts_and_eyes_are_shut_only_now_and_then() {
        let openings = |ticks: std::ops::Range<u32>| {
            std::collections::BTreeSet::from_iter(ticks.map(|tick| mouth_opening(tick, 40)))
        };
        assert_eq!(openings(0..80), [0, 1, 2].into());
        assert_eq!(openings(80..400), [0].into());
        let shut = (0..600).filter(|&tick| is_blinking(tick)).count();
        assert!((8..40).contains(&shut), "{shut}");
    }

    #[test]
    fn only_what_is_missing_is_painted_and_the_menus_leave_the_scenes_portraits_alone() {
        let resources = &mut GpuResources::default();
        let mut portraits = Portraits::new(resources);
        let mut show = |user, names: &[&str]| {
            let wanted = names.iter().map(|&name| (name, PortraitSize::Small));
            (portraits.show(user, wanted, &RepoStorage, resources, |it| panic!("{it}"))).unwrap();
            let mut frame = Frame::default();
            resources.flush_uploads(&mut frame);
            let is_new = |it: &&Upload| matches!(it, Upload::Texture(..));
            let made = frame.uploads.iter().filter(is_new).count();
            (
                made,
                frame.uploads.len() - made,
                portraits.names().join(" "),
            )
        };
        let (scene, menus) = (PortraitUser::Scene, PortraitUser::Menus);
        assert_eq!(
            show(scene, &["Pip", "Bob", "Pip"]),
            (2, 0, "Pip Bob".into())
        );
        assert_eq!(show(menus, &["cook"]), (1, 0, "Pip Bob cook".into()));
        assert_eq!(
            show(scene, &["Maud", "Bob"]),
            (1, 1, "Maud Bob cook".into())
        );
        assert_eq!(show(menus, &[]), (0, 1, "Maud Bob".into()));
        assert_eq!(show(menus, &["a", "b", "c", "d", "e"]).0, MENU_SLOTS);
    }

    #[test]
    fn a_players_parts_are_ignored_and_their_broken_portrait_is_named_and_replaced() {
        let card = FakeSdCard::with_files(&[
            ("data/portraits/_parts.portrait", b"\ndefine monocle"),
            ("data/portraits/bob.portrait", b"part monocle"),
            ("data/portraits/ann.portrait", b"\xff\xfe\0"),
        ]);
        let storage = OverlayStorage::new(&card, "data".as_ref());
        let resources = &mut GpuResources::default();
        let mut portraits = Portraits::new(resources);
        let wanted = ["Pip", "Bob", "Ann"].map(|name| (name, PortraitSize::Small));
        let mut said = Vec::new();
        let report = |it: &Diagnostic| said.push(it.to_string());
        (portraits.show(
            PortraitUser::Scene,
            wanted.into_iter(),
            &storage,
            resources,
            report,
        ))
        .unwrap();
        assert_eq!(portraits.names(), ["Pip", "Bob", "Ann"]);
        assert_eq!(said.len(), 2, "{said:?}");
        assert!(
            said[0].ends_with("bob.portrait:1: there is no part `monocle`"),
            "{said:?}"
        );
        assert!(said[1].contains("ann.portrait"), "{said:?}");
    }
}
