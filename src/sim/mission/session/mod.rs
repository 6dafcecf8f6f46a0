//! One playing of a scene at sea: all the simulation state, which the report's `hash` covers.

mod aftermath;
mod boat_models;
mod debrief;
mod kind;
mod online;
mod setup;
mod standings;

use glam::Vec3;

use super::runner::{Castaway, MissionRunner, Searchlight};
use super::script::ForceKind;
use super::{
    Boss, CutsceneCamera, Debrief, ObjectiveView, Outcome, SceneInfo, SceneParams, SpecialAttack,
    autopilot, match_text,
};
use crate::base::assets::{Diagnostic, Storage};
use crate::base::maths::{Rng, StateHasher};
use crate::chat::{Audience, ChatMessage, PlayerName};
use crate::sim::DialogueLine;
use crate::sim::Tune;
use crate::sim::bots::{Bot, Skill};
use crate::sim::combat::{Battle, Loss, PLAYER, ShipKind, SubId, Target, Team};
use crate::sim::loadout::Catalogue;
use crate::sim::match_rules::{MatchResults, Scoreboard, Seat};
use crate::sim::replay::{Playback, Replay, ReplayError};
use crate::sim::sea::{Controls, World};
use aftermath::Aftermath;
use boat_models::BoatModels;
pub use debrief::pay_for_a_win;
use kind::SessionKind;
use online::OnlineMatch;
pub use online::OnlineStatus;
use setup::SessionSetup;
pub use standings::Standings;

/// A battle, together with the bots and the mission or match rules that drive it.
#[derive(Clone, Debug)]
pub struct PlaySession {
    pub battle: Battle,
    /// The model of every kind of boat that may appear, the player's first.
    pub models: Vec<String>,
    /// For each of the battle's boats, or in a replay each seat, an index into `models`.
    pub model_indices: Vec<usize>,
    /// The boat and message of a bot that keyed something in the last tick for the player to hear.
    pub bot_message: Option<(SubId, ChatMessage)>,
    kind: SessionKind,
    autopilot: Bot,
    difficulty: u8,
    /// The ticks of play, without cutscenes.
    ticks: u32,
    /// Set from the deciding hit on.
    aftermath: Option<Aftermath>,
    /// How the player was last sunk.
    last_loss: Option<Loss>,
}

impl PlaySession {
    pub fn new(
        info: &SceneInfo,
        world: &World,
        catalogue: &Catalogue,
        params: &SceneParams,
        storage: &dyn Storage,
    ) -> Result<Self, Diagnostic> {
        let setup = SessionSetup {
            world,
            catalogue,
            params,
        };
        let (kind, battle, boat_models) = setup.start(info, storage)?;
        let seed = Rng::new(params.seed, "autopilot").next_u32();
        let mut autopilot = Bot::new(Skill::Ace, seed.into());
        // A fixed mission is tuned by how the autopilot does in it without one.
        autopilot.uses_ability = info.script.is_none() || info.leg.is_some();
        let difficulty = params.difficulty;
        Ok(Self::of(kind, battle, boat_models, autopilot, difficulty))
    }

    /// A session that shows a replay. It never has a result, so it earns nothing.
    pub fn of_replay(
        replay: Replay,
        world: &World,
        catalogue: &Catalogue,
    ) -> Result<Self, Diagnostic> {
        let boat_models = BoatModels::of_replay(&replay.info, catalogue);
        let (playback, battle) = Playback::new(replay, catalogue, world)
            .ok_or_else(|| Diagnostic::in_file("the replay", ReplayError::TooBrief))?;
        let kind = SessionKind::Replay(Box::new(playback));
        let autopilot = Bot::new(Skill::Ace, 0);
        Ok(Self::of(kind, battle, boat_models, autopilot, 1))
    }

    fn of(
        kind: SessionKind,
        battle: Battle,
        boat_models: BoatModels,
        autopilot: Bot,
        difficulty: u8,
    ) -> Self {
        Self {
            battle,
            models: boat_models.models,
            model_indices: boat_models.model_indices,
            bot_message: None,
            kind,
            autopilot,
            difficulty,
            last_loss: None,
            ticks: 0,
            aftermath: None,
        }
    }

    pub fn playback(&self) -> Option<&Playback> {
        self.kind.playback()
    }

    /// A replay's playback, which takes the place of [`Self::step`], and the battle that it writes.
    pub fn playback_mut(&mut self) -> Option<(&mut Playback, &mut Battle)> {
        match &mut self.kind {
            SessionKind::Replay(playback) => Some((playback, &mut self.battle)),
            _ => None,
        }
    }

    /// A boat's index into `models`, or `None` for the one that wears the player's paint.
    pub fn model_index(&self, id: SubId) -> Option<usize> {
        let Some(playback) = self.playback() else {
            return (id != PLAYER).then(|| self.model_indices[id.0]);
        };
        let seat = playback.seat().seat_of(id);
        // To the other side it is red, like any enemy.
        let is_painted =
            playback.replay.info.owner() == Some(seat) && seat.team() == playback.seat().team();
        (!is_painted).then(|| self.model_indices[seat.index()])
    }

    /// Whether a ship of this kind can ever appear.
    pub fn may_have_ship(&self, kind: ShipKind) -> bool {
        let mut forces = self
            .runner()
            .into_iter()
            .flat_map(|it| it.script.forces.iter());
        forces.any(|force| matches!(&force.of, ForceKind::Ships(kinds) if kinds.contains(&kind)))
    }

    fn runner(&self) -> Option<&MissionRunner> {
        self.kind.runner()
    }

    /// Only a four-against-four match has one.
    pub fn scoreboard(&self) -> Option<Scoreboard> {
        self.kind.scoreboard()
    }

    /// What a bot would do in the player's seat in the coming tick.
    pub fn autopilot_controls(&mut self, world: &World) -> Controls {
        (self.kind).autopilot_controls(&mut self.autopilot, &self.battle, world)
    }

    /// A message that the bot in the player's seat sends in the coming tick.
    pub fn autopilot_message(&mut self) -> Option<String> {
        self.runner()
            .filter(|runner| runner.outcome.is_none())
            .and_then(autopilot::message)
    }

    /// Whether the bot in the player's seat presses the view's switch in the coming tick.
    pub fn autopilot_switches_view(&self) -> bool {
        self.runner().is_some_and(autopilot::switches_view)
    }

    /// Takes the player's choice of view, which a mission may ask for.
    pub fn set_bow_view(&mut self, is_at_the_bow: bool) {
        if let Some(runner) = self.kind.runner_mut() {
            runner.stats.is_at_the_bow = is_at_the_bow;
        }
    }

    /// A mission's boats that have armour, or are making a special attack.
    pub fn bosses(&self) -> impl Iterator<Item = (SubId, &Boss)> {
        self.runner().into_iter().flat_map(|it| it.forces.bosses())
    }

    pub fn castaways(&self) -> &[Castaway] {
        self.runner().map_or(&[], |runner| &runner.castaways)
    }

    pub fn castaways_mut(&mut self) -> &mut [Castaway] {
        (self.kind.runner_mut()).map_or(&mut [], |runner| &mut runner.castaways)
    }

    pub fn searchlights(&self) -> &[Searchlight] {
        self.runner().map_or(&[], |runner| &runner.searchlights)
    }

    pub fn special_threat(&self, world: &World) -> Option<(SpecialAttack, Vec3)> {
        self.runner()?.forces.special_threat(&self.battle, world)
    }

    pub fn step(&mut self, world: &World, player: Controls) {
        let battle = &mut self.battle;
        let end_tick = self.aftermath.as_ref().map(Aftermath::end_tick);
        match &mut self.kind {
            SessionKind::FreeDive(_) => {
                battle.set_controls(PLAYER, player);
                battle.step(world);
            }
            // See `update_online` and `playback_mut`.
            SessionKind::Online(_) | SessionKind::Replay(_) => return,
            SessionKind::Match(nav_grid, match_state) => {
                let players = Seat::ALL.map(|seat| (seat == Seat::of(PLAYER)).then_some(player));
                let keyed = match_state.step(battle, players, world, nav_grid);
                let heard = keyed.filter(|(seat, message)| {
                    message.audience == Audience::Everybody || seat.team() == Team::Blue
                });
                self.bot_message = heard.map(|(seat, message)| (seat.sub(), message));
            }
            SessionKind::Mission(nav_grid, runner) => {
                self.bot_message = None;
                if let Some(cutscene) = &mut runner.cutscene {
                    if !cutscene.step(battle, world) {
                        self.skip_cutscene();
                    }
                    return;
                }
                runner.step(player, end_tick.is_some(), battle, world, nav_grid);
                self.bot_message = runner.forces.next_answer(battle, world);
                self.model_indices.extend(
                    runner
                        .forces
                        .class_indices()
                        .skip(self.model_indices.len() - 1)
                        .map(|class| class + 1),
                );
                if end_tick == Some(self.ticks + 1)
                    && matches!(runner.outcome, Some((Outcome::Won, _)))
                {
                    runner.play_ending(battle, world);
                }
            }
        }
        self.ticks = self.ticks.saturating_add(1);
        self.note_loss();
        if self.aftermath.is_none() {
            self.aftermath = self.decide().map(|it| Aftermath::new(it, &self.battle));
            // Nothing that is still in the water can change the result.
            self.battle
                .subs
                .iter_mut()
                .for_each(|sub| sub.is_unsinkable |= self.aftermath.is_some());
        }
    }

    /// Takes a message that the player has sent in morse.
    pub fn receive_message(&mut self, world: &World, message: &ChatMessage) {
        self.kind.receive_message(message, &self.battle, world);
    }

    /// The name of another boat's captain, in a scene where they have names.
    pub fn captain_name(&self, id: SubId) -> Option<PlayerName> {
        let is_named = matches!(self.kind, SessionKind::Match(..)) && id != PLAYER;
        is_named.then(|| Seat::of(id).call_sign())
    }

    /// What a mission calls one of its boats or ships.
    pub fn vessel_name(&self, target: Target) -> Option<PlayerName> {
        self.runner()?.forces.names.of(target)
    }

    pub fn objective(&self) -> Option<ObjectiveView<'_>> {
        match self.scoreboard() {
            _ if self.aftermath.is_some() || self.cutscene().is_some() => None,
            Some(scoreboard) if scoreboard.verdict.is_some() && self.playback().is_some() => None,
            Some(scoreboard) => Some(match_text::objective(scoreboard, &self.battle)),
            None => Some(self.runner()?.objective_view(&self.battle)),
        }
    }

    /// What is being said, and for how many ticks it has been.
    pub fn radio(&self) -> Option<(&DialogueLine, u32)> {
        let runner = self.runner()?;
        runner
            .cutscene
            .as_ref()
            .map_or(runner.radio.line(), |cutscene| cutscene.line())
    }

    /// The camera, while a cutscene plays and the player has no control.
    pub fn cutscene(&self) -> Option<CutsceneCamera> {
        self.kind.cutscene()
    }

    pub fn skip_cutscene(&mut self) {
        if let Some(cutscene) = self.kind.runner_mut().and_then(|it| it.cutscene.take()) {
            cutscene.end(&mut self.battle);
        }
    }

    /// The music that suits the moment.
    pub fn music(&self) -> Option<Tune> {
        self.kind.music()
    }

    /// Every tune that [`Self::music`] may give.
    pub fn tunes(&self) -> Vec<Tune> {
        (self.runner()).map_or(Vec::from_iter(self.music()), |it| it.script.tunes())
    }

    /// The score so far, in a scene that keeps one.
    pub fn score(&self) -> Option<u32> {
        self.runner()?.score()
    }

    /// The result, from the deciding hit on.
    pub fn result(&self) -> Option<&Debrief> {
        self.aftermath.as_ref().map(|it| &it.debrief)
    }

    /// The result, once the aftermath and any closing cutscene have played.
    pub fn debrief(&self) -> Option<&Debrief> {
        let aftermath = self.aftermath.as_ref()?;
        let has_played = self.ticks >= aftermath.end_tick() && self.cutscene().is_none();
        (self.is_online() || has_played).then_some(&aftermath.debrief)
    }

    /// The player's seat, if this is an online match.
    pub fn online_seat(&self) -> Option<Seat> {
        Some(self.kind.online()?.seat)
    }

    pub fn is_online(&self) -> bool {
        self.online_seat().is_some()
    }

    /// Takes the place of [`Self::step`] in an online match, once the tick's battle is written.
    pub fn update_online(&mut self, status: OnlineStatus, world: &World) {
        if let SessionKind::Online(online) = &mut self.kind {
            online.update(status, &self.battle, world);
        }
        self.note_loss();
    }

    fn note_loss(&mut self) {
        self.last_loss = Loss::among(&self.battle.events, PLAYER).or(self.last_loss);
    }

    /// What the host's results mean for the player.
    pub fn debrief_for(&self, results: MatchResults) -> Option<Debrief> {
        let seat = self.online_seat()?;
        let scoreboard = results.scoreboard.seen_by(seat.team());
        debrief::of_match(
            scoreboard,
            results.rows[seat].combat_stats,
            &self.battle,
            self.difficulty,
            results.ticks,
        )
    }

    /// Ends the match with the host's results.
    pub fn apply_results(&mut self, results: MatchResults) {
        let debrief = self.debrief_for(results);
        if let SessionKind::Online(online) = &mut self.kind {
            self.battle.subs[PLAYER].combat_stats = results.rows[online.seat].combat_stats;
            online.finish(results);
            self.aftermath = debrief.map(|it| Aftermath::new(it, &self.battle));
        }
    }

    fn decide(&self) -> Option<Debrief> {
        let combat_stats = self.battle.subs[PLAYER].combat_stats;
        match self.scoreboard() {
            Some(scoreboard) => debrief::of_match(
                scoreboard,
                combat_stats,
                &self.battle,
                self.difficulty,
                self.ticks,
            ),
            None => debrief::of_mission(self.runner()?, &self.battle, self.difficulty, self.ticks),
        }
    }

    /// The hash of the state of play. The autopilot is left out: it is input, as a player is.
    pub fn hash(&self) -> u64 {
        let Self {
            battle,
            kind,
            aftermath,
            // Fixed for the whole session, or only for show.
            models: _,
            model_indices: _,
            difficulty: _,
            bot_message: _,
            autopilot: _,
            last_loss: _,
            // A mission and a battle each hash a clock of their own.
            ticks: _,
        } = self;
        if let Some(hash) = kind.online().and_then(OnlineMatch::results_hash) {
            return hash;
        }
        let mut hasher = StateHasher::default();
        battle.hash_into(&mut hasher);
        kind.hash_into(&mut hasher);
        if let Some(aftermath) = aftermath {
            hasher.write_u32(aftermath.debrief.ticks);
        }
        hasher.finish()
    }
}
