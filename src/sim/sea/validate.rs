//! Validates a player's map: it must be small enough for the console, and fit for a battle.

use glam::{Vec2, Vec3Swizzles};
use serde::Deserialize;
use serde::de::IgnoredAny;
use toml::Spanned;

use super::collision_grid::CollisionGrid;
use super::map::MapSpot;
use super::pockets::useless_pocket;
use super::{Map, Placement, Roof, SceneryModels, Seabed, World};
use crate::base::assets::{AssetId, Diagnostic, Storage, TextFile, parse_toml};

/// Growth is packed straight into the linear heap, at up to 48 bytes a triangle. A roof's triangles
/// come out of the same room.
const MAX_GROWTH_TRIANGLES: usize = 300_000;
/// Each copy is listed on the heap while the map loads.
const MAX_GROWTH_COPIES: usize = 20_000;
/// A landmark is shaded on the heap first, at up to 140 bytes a triangle.
const MAX_LANDMARK_TRIANGLES: usize = 50_000;
/// Those of one block are all shaded in one tick.
const MAX_BLOCK_TRIANGLES: usize = 12_000;
/// A crack is a mesh, and all of them are on the heap while the map loads.
const MAX_LAVA_M: f32 = 4000.0;
/// A solid is stored once for each cell of the collision grid that it reaches.
const MAX_SOLID_CELLS: usize = 20_000;
/// A frame reads all the lights in a band across the map.
const MAX_LIGHTS: usize = 128;
/// Any nearer, and the teams would start among each other.
const MIN_BASE_GAP_M: f32 = 60.0;
const BASE_CLEARANCE_M: f32 = 4.0;
const CRATE_HEADROOM_M: f32 = 8.0;

/// Where the validated keys are in the map's file, for error messages.
#[derive(Deserialize)]
pub(super) struct MapSpans {
    bases: Spanned<IgnoredAny>,
    #[serde(default)]
    crates: Vec<Spanned<IgnoredAny>>,
    #[serde(default)]
    landmark: Vec<ModelSpan>,
    #[serde(default)]
    growth: Vec<ModelSpan>,
    #[serde(default)]
    ridge: Vec<Spanned<IgnoredAny>>,
    #[serde(default)]
    channel: Vec<Spanned<IgnoredAny>>,
    #[serde(default)]
    current: Vec<Spanned<IgnoredAny>>,
    roof: Option<RoofSpans>,
}

#[derive(Deserialize)]
struct RoofSpans {
    #[serde(default)]
    pockets: Vec<Spanned<IgnoredAny>>,
    #[serde(default)]
    pillars: Vec<Spanned<IgnoredAny>>,
    #[serde(default)]
    curtain: Vec<Spanned<IgnoredAny>>,
}

#[derive(Deserialize)]
struct ModelSpan {
    model: Spanned<AssetId>,
}

/// Reads and builds a map, with every check.
pub fn map(file: &TextFile, storage: &dyn Storage) -> Result<World, Diagnostic> {
    fit_for_battle(file, storage.into())
}

/// As [`map`], where some of its models have been parsed already.
pub(super) fn fit_for_battle(file: &TextFile, models: SceneryModels) -> Result<World, Diagnostic> {
    let (world, spans) = within_limits(file, models)?;
    match layout_problem(&world, &spans).or_else(|| cavern_problem(&world, &spans)) {
        Some((byte, cause)) => Err(file.diagnostic_at(byte, cause)),
        None => Ok(world),
    }
}

/// Builds a map, with only the checks that protect memory and time. Saved replays must pass these,
/// so a rule of play belongs in [`layout_problem`].
pub(super) fn within_limits(
    file: &TextFile,
    mut models: SceneryModels,
) -> Result<(World, MapSpans), Diagnostic> {
    let map: Map = parse_toml(file)?;
    let spans: MapSpans = parse_toml(file)?;
    let rows = (map.landmarks.iter()).map(|landmark| landmark.positions().len());
    let landmarks = spans.landmark.iter().zip(rows);
    check_model_budget(
        file,
        &mut models,
        "landmarks",
        landmarks,
        [usize::MAX, MAX_LANDMARK_TRIANGLES],
    )?;
    let copies = map
        .growth
        .iter()
        .map(|growth| *growth.clumps * *growth.each);
    let (what, roof_triangles) = match map.roof {
        Some(_) => (
            "growth under a roof",
            2 * (*map.blocks * Roof::CELLS_PER_BLOCK).pow(2),
        ),
        None => ("growth", 0),
    };
    let most = [MAX_GROWTH_COPIES, MAX_GROWTH_TRIANGLES - roof_triangles];
    check_model_budget(
        file,
        &mut models,
        what,
        spans.growth.iter().zip(copies),
        most,
    )?;

    let seabed = Seabed::new(&map);
    let placements = Placement::all(&map, &seabed, models)?;
    if let Some((byte, cause)) =
        lava_problem(&map, &spans).or(landmark_problem(&map, &placements, &spans))
    {
        return Err(file.diagnostic_at(byte, cause));
    }
    Ok((World::build(map, seabed, placements), spans))
}

/// Adds up copies of models and their triangles, and fails at the line that passes either limit.
fn check_model_budget<'a>(
    file: &TextFile,
    models: &mut SceneryModels,
    what: &str,
    lots: impl Iterator<Item = (&'a ModelSpan, usize)>,
    [most_copies, most_triangles]: [usize; 2],
) -> Result<(), Diagnostic> {
    let (mut all_copies, mut all_triangles) = (0, 0);
    for (ModelSpan { model }, copies) in lots {
        let triangles = (models.get_referenced(model, file)?).map_or(0, |it| it.triangles());
        all_copies += copies;
        all_triangles += copies * triangles;
        for (count, most, unit) in [
            (all_copies, most_copies, "copies"),
            (all_triangles, most_triangles, "triangles"),
        ] {
            if count > most {
                let cause = format!(
                    "this takes the {what} to {count} {unit}, and there is room for {most}"
                );
                return Err(file.diagnostic_at(model.span().start, cause));
            }
        }
    }
    Ok(())
}

/// If there is too much lava: the byte offset to report, and the message.
fn lava_problem(map: &Map, spans: &MapSpans) -> Option<(usize, String)> {
    let forms =
        (map.ridges.iter().zip(&spans.ridge)).chain(map.channels.iter().zip(&spans.channel));
    let mut lava_m = 0.0;
    for (form, line) in forms.filter(|(form, _)| form.lava.is_some()) {
        lava_m += (form.centre_line().windows(2))
            .map(|leg| leg[0].distance(leg[1]))
            .sum::<f32>();
        if lava_m > MAX_LAVA_M {
            let cause =
                format!("this takes the lava to {lava_m:.0} m, and there is room for {MAX_LAVA_M}");
            return Some((line.span().start, cause));
        }
    }
    None
}

/// If landmarks are too dense in one block, too solid or too many of them lit: the byte offset to report, and the
/// message.
fn landmark_problem(
    map: &Map,
    placements: &[Placement],
    spans: &MapSpans,
) -> Option<(usize, String)> {
    let grid = CollisionGrid::new(map.size_m());
    let mut cells = 0;
    let mut lights = 0;
    let mut blocks = vec![0; map.blocks.pow(2)];
    for placement in placements {
        let triangles = &mut blocks[map.block_at(placement.to_world.translation.xz())];
        *triangles += placement.model.triangles();
        cells += (placement.capsules())
            .map(|solid| grid.cells_under(&solid))
            .sum::<usize>();
        lights += usize::from(map.landmarks[placement.landmark_index].light.is_some());
        let cause = if *triangles > MAX_BLOCK_TRIANGLES {
            format!(
                "this takes one block's landmarks past {MAX_BLOCK_TRIANGLES} triangles: spread them out"
            )
        } else if cells > MAX_SOLID_CELLS {
            "this landmark brings too many solid parts, or too large: make fewer of them `solid`"
                .into()
        } else if lights > MAX_LIGHTS {
            format!("this takes the map past {MAX_LIGHTS} lights")
        } else {
            continue;
        };
        return Some((
            spans.landmark[placement.landmark_index].model.span().start,
            cause,
        ));
    }
    None
}

/// If a thing is off the map, or a base is badly placed: the byte offset to report, and the message.
fn layout_problem(world: &World, spans: &MapSpans) -> Option<(usize, String)> {
    let [one, other] = world.map.bases.map(|base| base.0);
    let bases = [one, other].map(|spot| (spot, &spans.bases, "bases"));
    let crates = world
        .map
        .crates
        .iter()
        .zip(&spans.crates)
        .map(|(spot, line)| (spot.0, line, "crates"));
    let size_m = world.map.size_m();
    let mut spots = Vec::from_iter(bases.into_iter().chain(crates));
    // A path may run off the map, so long as one of its points is on it.
    let innermost = |path: &[MapSpot]| {
        let spot = path
            .iter()
            .min_by_key(|it| it.0.max_element().ceil() as u32);
        spot.map_or(Vec2::ZERO, |it| it.0)
    };
    let currents = world.map.currents.iter().zip(&spans.current);
    spots.extend(currents.map(|(it, line)| (innermost(&it.path), line, "path")));
    if let Some((roof, spans)) = world.map.roof.as_ref().zip(spans.roof.as_ref()) {
        let pillars = roof.pillars.iter().zip(&spans.pillars);
        spots.extend(pillars.map(|(it, line)| (it.at.0, line, "pillars")));
        let curtains = roof.curtains.iter().zip(&spans.curtain);
        spots.extend(curtains.map(|(it, line)| (innermost(&it.path), line, "path")));
    }
    let mut spots = spots.into_iter();
    if let Some((spot, line, key)) = spots.find(|(spot, ..)| spot.max_element() > size_m) {
        let cause = format!("{spot} is off the map, whose side is {size_m} m (in `{key}`)");
        return Some((line.span().start, cause));
    }
    let is_foul = |base: &Vec2| {
        world
            .sphere_push_out(world.midwater(*base), BASE_CLEARANCE_M)
            .is_some()
    };
    let cause = match [one, other].into_iter().find(is_foul) {
        Some(base) => {
            format!("the base at {base} is inside something solid, or too near (in `bases`)")
        }
        None if one.distance(other) < MIN_BASE_GAP_M => {
            format!("the bases must be at least {MIN_BASE_GAP_M} m apart")
        }
        None => return None,
    };
    Some((spans.bases.span().start, cause))
}

/// If a map has a roof, and no air or a crate in the rock: the byte offset to report, and the message.
fn cavern_problem(world: &World, spans: &MapSpans) -> Option<(usize, String)> {
    let pockets = &world.map.roof.as_ref()?.pockets;
    if pockets.is_empty() {
        let cause =
            "a map with a `roof` needs at least one of its `pockets`, for the teams to breathe";
        return Some((spans.bases.span().start, cause.into()));
    }
    if let Some(spot) = useless_pocket(world) {
        let number = pockets.iter().position(|pocket| pocket.at.0 == spot)?;
        let line = spans.roof.as_ref()?.pockets.get(number)?;
        let cause =
            format!("the pocket at {spot} is blocked, or walled off from a base (in `pockets`)");
        return Some((line.span().start, cause));
    }
    let mut crates = world.map.crates.iter().zip(&spans.crates);
    let (spot, line) = crates.find(|(MapSpot(at), _)| {
        world.ceiling_height(at.x, at.y) - world.seabed.height(at.x, at.y) < CRATE_HEADROOM_M
    })?;
    let cause = format!(
        "the roof leaves no room for a crate at {} (in `crates`)",
        spot.0
    );
    Some((line.span().start, cause))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::assets::{OverlayStorage, RepoStorage, read_romfs_text};
    use crate::base::testing::FakeSdCard;
    use crate::sim::sea::map::MAPS;

    #[test]
    fn a_player_can_start_from_any_of_the_games_maps() {
        for name in MAPS {
            let file = read_romfs_text(&RepoStorage, &format!("maps/{name}.toml")).unwrap();
            map(&file, &RepoStorage).unwrap();
        }
    }

    #[test]
    fn a_cavern_with_no_air_in_reach_and_a_map_with_too_many_lights_are_refused() {
        let verdict = |more: &str| {
            let text = format!("name = 'Cave'\nblocks = 8\nbases = [[50, 80], [190, 80]]\n{more}");
            (map(&TextFile::from_text(&text), &RepoStorage).map(drop)).map_err(|it| it.to_string())
        };
        let roof = "[roof]\npockets = [{ at = [120, 190] }]\n";
        assert_eq!(verdict(roof), Ok(()));
        let wall = "[[roof.curtain]]\npath = [[0, 130], [240, 130]]\ndepth_m = 60\n";
        let lamps = "[[landmark]]\nmodel = 'street-lamp'\nat = [9, 9]\nlight = {}\n\
            row = { to = [230, 9], count = 40 }\n";
        for (more, expected) in [
            ("[roof]".into(), "needs at least one of its `pockets`"),
            (
                roof.replace("190", "900"),
                "test:5: the pocket at [120, 900]",
            ),
            (
                format!("{roof}pillars = [{{ at = [120, 190] }}]"),
                "is blocked",
            ),
            (format!("{roof}{}", wall), "walled off"),
            (
                format!("crates = [[2, 2]]\n{roof}"),
                "test:4: the roof leaves no room",
            ),
            (lamps.repeat(4), "past 128 lights"),
        ] {
            let refusal = verdict(&more).unwrap_err();
            assert!(refusal.contains(expected), "{refusal}");
        }
    }

    #[test]
    fn a_current_a_pillar_or_a_curtain_must_be_on_the_map() {
        for (keys, is_off) in [
            ("current = [{ path = [[900, 80], [900, 90]] }]", true),
            ("current = [{ path = [[120, 150], [900, 150]] }]", false),
            ("[roof]\npillars = [{ at = [80, 900] }]", true),
            (
                "[roof]\ncurtain = [{ path = [[900, 80]], depth_m = 20 }]",
                true,
            ),
        ] {
            let text = format!("name = 'Cave'\nbases = [[50, 80], [190, 80]]\n{keys}");
            let refusal = map(&TextFile::from_text(&text), &RepoStorage).err();
            let says_so = refusal.map(|it| it.to_string().contains("is off the map"));
            assert_eq!(says_so, is_off.then_some(true), "{keys}");
        }
    }

    #[test]
    fn a_map_that_is_too_heavy_or_unfit_for_a_battle_is_refused_at_its_line() {
        let reef = read_romfs_text(&RepoStorage, "maps/reef.toml")
            .unwrap()
            .text;
        let refusal = |text: &str| {
            map(&TextFile::from_text(text), &RepoStorage)
                .unwrap_err()
                .to_string()
        };
        let bases = reef
            .lines()
            .position(|line| line.starts_with("bases"))
            .unwrap();
        for (spots, cause) in [
            ("[[90, 90], [100, 90]]", "at least 60 m apart"),
            ("[[90, 90], [900, 90]]", "off the map"),
        ] {
            let old = reef.lines().nth(bases).unwrap();
            let refusal = refusal(&reef.replace(old, &format!("bases = {spots}")));
            let is_placed = refusal.starts_with(&format!("test:{}: ", bases + 1));
            assert!(is_placed && refusal.contains(cause), "{refusal}");
        }
        let growth = "clumps = 2000\neach = 16\nscale = [1, 1]\ntints = []\non = 'seabed'";
        let row = "at = [0, 0]\nrow = { to = [300, 300], count = 40 }";
        let kelp = format!("[[growth]]\nmodel = 'kelp'\n{growth}");
        let liner = format!("[[landmark]]\nmodel = 'liner'\n{row}\n");
        for (more, cause) in [
            (&*kelp, "copies, and there is room for 20000"),
            (&*liner.repeat(9), "takes the landmarks to"),
            (
                "[[landmark]]\nmodel = 'moon'\nat = [0, 0]",
                "there is no model `moon`",
            ),
        ] {
            let refusal = refusal(&format!("{reef}\n{more}"));
            let line: usize = refusal.split(':').nth(1).unwrap().parse().unwrap();
            assert!(
                line > reef.lines().count() && refusal.contains(cause),
                "{refusal}"
            );
        }
    }

    #[test]
    fn a_roof_takes_its_triangles_from_the_room_for_growth() {
        // A model of 30 triangles.
        let speck = "[[part]]\ncolours = ['808080']\nshape.tube = { sides = 5, rings = \
            [[0, 0, 0, 1], [0, 1, 0, 1], [0, 2, 0, 1], [0, 3, 0, 1]] }";
        let card = FakeSdCard::with_files(&[("data/models/speck.toml", speck.as_bytes())]);
        let storage = OverlayStorage::new(&card, "data".as_ref());
        let open = "name = 'Cave'\nblocks = 20\nbases = [[50, 80], [190, 80]]\n\
            [[growth]]\nmodel = 'speck'\nclumps = 2000\neach = 5\n";
        let verdict = |text: &str| map(&TextFile::from_text(text), &storage).map(drop);
        assert_eq!(verdict(open), Ok(()));
        let refusal = verdict(&format!("{open}[roof]")).unwrap_err().to_string();
        assert!(
            refusal.contains("under a roof") && refusal.ends_with("room for 248800"),
            "{refusal}"
        );
    }
}
