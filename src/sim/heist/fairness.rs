//! Checks that a generated night is fair: only the marked room has changed, within its budget, and
//! every door and hiding place can be reached.

use glam::Vec2;

use super::room::PASSAGE;
use super::visibility_graph::THRESHOLD_M;
use super::{Floor, NavMap, Night};

/// Says how a night is unfair, if it is. It looks only at where things stand, not at how they were
/// chosen.
pub fn validate_night(floor: &Floor, night: &Night) -> Result<(), String> {
    validate_changes(floor, night)?;
    let nav = NavMap::new(floor, &night.layout);
    if !nav.is_free(floor.ladder) {
        return Err("the player starts inside something".into());
    }
    let reaches = |goal: Vec2| nav.is_free(goal) && nav.route(floor.ladder, goal).is_some();
    if !reaches(floor.hatch) {
        return Err("the hatch can't be reached".into());
    }
    for door in &floor.doors {
        let [near, far] = [-THRESHOLD_M, THRESHOLD_M].map(|way_m| door.at + door.across * way_m);
        if !nav.is_walkable(near, far) || !reaches(near) {
            let kind = door.rooms[1].map_or(PASSAGE, |room| &floor.rooms[room].kind.id);
            return Err(format!("a door of `{kind}` is blocked"));
        }
    }
    for (id, object) in floor.objects.with_ids() {
        let has_entry = || {
            nav.hiding_places
                .iter()
                .any(|it| it.object == id && nav.is_free(it.entry))
        };
        if object.hides && night.layout.objects[id].enabled && !has_entry() {
            return Err(format!("nobody can get to `{}` to hide", object.name));
        }
    }
    Ok(())
}

fn validate_changes(floor: &Floor, night: &Night) -> Result<(), String> {
    let day = &floor.day_layout().objects;
    let dark = &night.layout.objects;
    let changed = || {
        day.ids()
            .filter(|&object| day[object].differs_from(&dark[object]))
    };
    let marked = &floor.rooms[night.marked_room];
    if let Some(stray) =
        changed().find(|&object| floor.objects[object].room != Some(night.marked_room))
    {
        return Err(format!(
            "`{}` has changed outside the marked room",
            floor.objects[stray].name
        ));
    }
    if changed().next().is_none() {
        return Err(format!("nothing has changed in `{}`", marked.kind.id));
    }
    let costs = || night.changes.iter().map(|change| change.cost);
    if costs().sum::<u32>() > floor.plan.budget || costs().any(|cost| cost > floor.plan.max_cost) {
        return Err(format!(
            "`{}` has bought what it can't afford",
            marked.kind.id
        ));
    }
    Ok(())
}
