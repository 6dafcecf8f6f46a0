//! Online play: from the command line into a room, and from the room into each match and out again.

use super::flow::Flow;
use super::scene_loader::SceneState;
use super::services::Services;
use crate::app::mutes::Speaker;
use crate::app::screens::{Comms, ConnectRequest, Menus, Page};
use crate::base::assets::Diagnostic;
use crate::net::{
    Credentials, JoinRequest, LobbyChoice, ReceivedChat, Refusal, RoomCode, RoomId, SessionEvent,
    SessionFailure, SessionStatus,
};
use crate::sim::loadout::LoadoutIds;
use crate::sim::match_rules::{MatchMode, MatchResults};
use crate::sim::mission::Scene;
use crate::sim::sea::map::MAPS;

pub struct OnlinePlay {
    /// Whether `--find` is still looking for a room.
    joins_first_room: bool,
    /// The rooms on which `--find` has tried the code of `--room`.
    tried_rooms: Vec<RoomId>,
    /// Whether the options' request waits for the player to choose a name.
    is_asking_for_name: bool,
}

impl OnlinePlay {
    /// Notes where the options say to go, for the menus to try again if that fails.
    pub fn new(services: &mut Services) -> Self {
        services.comms.connect_requests =
            Vec::from_iter(ConnectRequest::from_options(&services.options));
        Self {
            joins_first_room: false,
            tried_rooms: Vec::new(),
            is_asking_for_name: false,
        }
    }

    /// Once the title has loaded, goes where the options say, or first asks for a name.
    pub fn start(&mut self, flow: &mut Flow, services: &mut Services) {
        if services.options.net_target.is_none() {
            return;
        }
        self.is_asking_for_name = services.profile.needs_name();
        if self.is_asking_for_name {
            flow.open_menus(&[Page::Title, Page::NAME], None, services);
        } else {
            self.connect(services);
            flow.open_menus(&Page::ONLINE, None, services);
        }
    }

    /// Connects as the options ask, if they do, with their scene as the player's vote.
    pub fn connect(&mut self, services: &mut Services) {
        let Services {
            options,
            profile,
            content,
            comms,
            ..
        } = services;
        let Some(request) = ConnectRequest::from_options(options) else {
            return;
        };
        comms.session.choose(LobbyChoice {
            loadout: LoadoutIds::of(&profile.progress.outfit, &content.catalogue),
            map: MAPS
                .iter()
                .position(|map| options.scene == Scene::Battle(map))
                .map(|map| map as u8),
            mode: Some(profile.settings.mode).filter(|mode| *mode != MatchMode::default()),
            is_ready: false,
        });
        request.start(&mut comms.session);
        self.joins_first_room = matches!(request, ConnectRequest::Browse(_));
    }

    /// Ticks the session, delivers its events and follows the room into or out of a match.
    pub fn update(&mut self, flow: &mut Flow, services: &mut Services) -> Result<(), Diagnostic> {
        if self.is_asking_for_name && !flow.menus.as_ref().is_some_and(Menus::is_typing) {
            self.is_asking_for_name = false;
            // A player who cancels stays at the title.
            if !services.profile.needs_name() {
                self.start(flow, services);
            }
        }
        let comms = &mut services.comms;
        if comms.session.is_idle() {
            return Ok(());
        }
        comms
            .session
            .tick(&*services.storage, comms.inbox.filter())?;
        deliver_events(flow, services);
        self.act_for_player(services);
        follow_room(flow, services);
        Ok(())
    }

    /// No advert holds a code, so one is tried on each room that is found.
    fn find_room(&mut self, code: Option<RoomCode>, comms: &mut Comms) {
        let session = &mut comms.session;
        let status = session.status();
        if status == SessionStatus::Failed(SessionFailure::Refused(Refusal::NoSuchRoom)) {
            (comms.connect_requests.first()).inspect(|browse| browse.start(session));
        }
        self.joins_first_room = status != SessionStatus::InRoom;
        let wanted = session.listings().iter().find_map(|listing| {
            let request = match (code, listing.room()) {
                (None, Some(room)) if room.options.is_private => return None,
                (None, _) => listing.join_request(),
                (Some(code), Some(room)) if !self.tried_rooms.contains(&room.id) => {
                    self.tried_rooms.push(room.id);
                    JoinRequest::Room(code)
                }
                (Some(_), _) => return None,
            };
            Some((listing.address.clone(), request))
        });
        if let Some((address, request)) = wanted.filter(|_| self.joins_first_room) {
            session.connect(address, Some(request), Credentials::default());
        }
    }

    /// Joins a room for `--find`, and gets ready in it for `--autopilot`.
    fn act_for_player(&mut self, services: &mut Services) {
        let Services { options, comms, .. } = services;
        if self.joins_first_room {
            self.find_room(options.room, comms);
        }
        let session = &mut comms.session;
        if options.autopilot && session.room().is_some_and(|(_, room)| room.setup.is_none()) {
            session.choose(LobbyChoice {
                is_ready: true,
                ..session.choice()
            });
        }
    }
}

/// Why an unattended run could not get into its room, or stay there.
pub fn failure(services: &Services) -> Option<String> {
    let options = &services.options;
    let is_unattended = options.net_target.is_some() && options.tick_limit().is_some();
    match services.comms.session.status() {
        SessionStatus::Failed(why) if is_unattended => Some(why.to_string()),
        _ => None,
    }
}

fn deliver_events(flow: &mut Flow, services: &mut Services) {
    let Services { comms, profile, .. } = services;
    while let Some(event) = comms.session.next_event() {
        let replica = match &mut flow.loader.state {
            SceneState::Sea(sea_screen) => sea_screen.replica.as_mut(),
            _ => None,
        };
        match (event, replica) {
            (
                SessionEvent::Chat(ReceivedChat {
                    name,
                    key,
                    relation,
                    message,
                }),
                _,
            ) => comms.receive_chat(Speaker { name, key }, relation, message),
            (SessionEvent::ChatRateLimited, _) => {
                profile.notify_now("That was not sent: one message a second is the most.".into())
            }
            (SessionEvent::Snapshot(snapshot), Some(replica)) => replica.receive(snapshot),
            (SessionEvent::Reconnected, Some(replica)) => replica.reconnect(),
            (_, None) => {}
        }
    }
}

/// Makes the loaded scene agree with the room: its match, or the lobby, or no room at all.
fn follow_room(flow: &mut Flow, services: &mut Services) {
    let room = services.comms.session.room();
    let is_in_room = room.is_some();
    let seat = room.and_then(|(seat, room)| Some((room.setup?, seat)));
    let loaded_round = flow.loader.seat.map(|(setup, _)| setup.round);
    let results = room.and_then(|(_, room)| room.results);
    let results = results.filter(|results| Some(results.round) == loaded_round);
    if let Some((results, screen)) = results.zip(flow.loader.sea_screen()) {
        (flow.autosave).save_match(results, &screen.params, &screen.session, services);
    }
    if !is_in_room && failure(services).is_some() {
        flow.has_ended = true;
    } else if let Some((setup, _)) = seat.filter(|_| seat != flow.loader.seat) {
        flow.load_scene(Scene::Battle(setup.map_name()), seat, Vec::new(), services);
    } else if !is_in_room && flow.loader.seat.is_some() {
        flow.load_scene(Scene::Title, None, Page::ONLINE.into(), services);
    } else if seat.is_none() && flow.loader.seat.is_some() {
        end_match(results, flow, services);
    }
}

/// Opens the results and the lobby, over the sea as the match left it.
fn end_match(results: Option<MatchResults>, flow: &mut Flow, services: &mut Services) {
    let SceneState::Sea(screen) = &mut flow.loader.state else {
        return;
    };
    flow.loader.seat = None;
    if let Some(results) = results {
        screen.session.apply_results(results);
    }
    let is_decided = screen.session.debrief().is_some();
    services.comms.key.release(&mut services.mixer);
    flow.open_menus(&Page::ONLINE, None, services);
    if is_decided && services.options.stops_at_outcome() {
        flow.end_on_open_page();
    }
}
