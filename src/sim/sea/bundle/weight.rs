//! The limits that a shared map has on top of any map's. A player whose own map is slow to load or
//! fills the heap can change it, and their guests can't.

use std::collections::BTreeSet;

use crate::base::assets::{Diagnostic, TextFile};
use crate::sim::sea::relief::swept_m2;
use crate::sim::sea::{Map, SceneryModels};

/// The seabed is shaped in one tick, which must end well before a console's connection times out.
const MAX_RELIEF_KM2: f32 = 4.0;
/// The mesh of each kind of landmark and growth is on the heap until the scenery is baked.
const MAX_MODEL_TRIANGLES: usize = 30_000;

pub fn check(map: &Map, file: &TextFile, models: &mut SceneryModels) -> Result<(), Diagnostic> {
    let refuse = |cause: String| {
        let cause = format!("{cause} is too much to share");
        Err(Diagnostic::in_file(&file.name, cause))
    };
    let curtains = map.roof.iter().flat_map(|roof| &roof.curtains);
    let forms = map.ridges.iter().chain(&map.channels).chain(curtains);
    let forms = forms.map(|it| swept_m2(&it.centre_line(), it.reach_m(), map));
    let currents = (map.currents.iter()).map(|it| swept_m2(&it.centre_line(), it.reach_m(), map));
    let km2 = forms.chain(currents).sum::<f32>() / 1e6;
    if km2 > MAX_RELIEF_KM2 {
        return refuse(format!(
            "its ridges, channels, curtains and currents sweep {km2:.1} square km, and over {MAX_RELIEF_KM2}"
        ));
    }
    let landmarks = BTreeSet::from_iter(map.landmarks.iter().map(|it| &it.model));
    let kinds = (landmarks.into_iter()).chain(map.growth.iter().map(|it| &it.model));
    // The map's validation reports a model that can't be read, with its line.
    let read = kinds.map_while(|id| models.get(id).ok()).flatten();
    let triangles: usize = read.map(|model| model.triangles()).sum();
    if triangles > MAX_MODEL_TRIANGLES {
        return refuse(format!(
            "its models have {triangles} triangles between them, and over {MAX_MODEL_TRIANGLES}"
        ));
    }
    Ok(())
}
