//! Online play: from the command line into a room, and from the room into each match and out again.

use super::flow::Flow;
use super::scene_loader::SceneState;
use super::services::Services;
use super::watching::Watching;
use crate::app::mutes::Speaker;
use crate::app::options::Options;
use crate::app::screens::{Comms, ConnectRequest, Menus, Page};
use crate::app::{server_keys, servers};
use crate::base::assets::{Diagnostic, resolve_path};
use crate::net::{
    Advert, JoinRequest, LobbyChoice, ReceivedChat, Refusal, RoomId, RoomListing, SessionEvent,
    SessionFailure, SessionStatus,
};
use crate::sim::loadout::LoadoutIds;
use crate::sim::match_rules::{MatchMode, MatchResults};
use crate::sim::mission::Scene;
use crate::sim::sea::MapId;

pub struct OnlinePlay {
    /// Whether `--find` is still looking for a room.
    joins_first_room: bool,
    /// The rooms on which `--find` has tried the code of `--room`.
    tried_rooms: Vec<RoomId>,
    /// Whether the options' request waits for the player to choose a name.
    is_asking_for_name: bool,
    watching: Watching,
    /// The session's revision when the loaded scene was last found to be its undecided match.
    followed_revision: Option<u32>,
}

impl OnlinePlay {
    /// Notes where the options say to go, for the menus to try again if that fails.
    pub fn new(services: &mut Services) -> Self {
        (services.comms.session).set_map_folder(services.profile.folder());
        services.comms.connect_requests =
            Vec::from_iter(ConnectRequest::from_options(&services.options));
        Self {
            joins_first_room: false,
            tried_rooms: Vec::new(),
            is_asking_for_name: false,
            watching: Watching::default(),
            followed_revision: None,
        }
    }

    /// Once the title has loaded, goes where the options say, or first asks for a name or for consent.
    pub fn start(&mut self, flow: &mut Flow, services: &mut Services) {
        if services.options.net_target.is_none() {
            return;
        }
        self.is_asking_for_name = services.profile.needs_name();
        if self.is_asking_for_name {
            flow.open_menus(&[Page::Title, Page::NAME], None, services);
        } else if is_link_to_stranger(services) {
            let pages = [Page::Title, Page::Multiplayer, Page::ConfirmLink];
            flow.open_menus(&pages, None, services);
        } else {
            self.go_online(flow, services);
        }
    }

    fn go_online(&mut self, flow: &mut Flow, services: &mut Services) {
        self.connect(services);
        flow.open_menus(&Page::ONLINE, None, services);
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
        if let Scene::Own(file) = options.scene {
            comms.session.vote_for_map_file(file);
        }
        comms.session.choose(LobbyChoice {
            loadout: LoadoutIds::of(&profile.progress.outfit, &content.catalogue),
            map: match options.scene {
                Scene::Battle(name) => MapId::built_in(name),
                _ => None,
            },
            mode: Some(profile.settings.mode).filter(|mode| *mode != MatchMode::default()),
            ..LobbyChoice::default()
        });
        if let Some((address, password)) = request.named_address().zip(options.password) {
            comms.known_servers.set_password(address, password);
        }
        self.joins_first_room = matches!(request, ConnectRequest::Browse(_));
        comms.connect_requests.clear();
        comms.start_request(request);
    }

    /// Ticks the session, delivers its events and follows the room into or out of a match.
    pub fn update(&mut self, flow: &mut Flow, services: &mut Services) -> Result<(), Diagnostic> {
        if self.is_asking_for_name && !flow.menus.as_ref().is_some_and(Menus::is_typing) {
            self.is_asking_for_name = false;
            // A player who cancels stays at the title.
            if !services.profile.needs_name() {
                self.go_online(flow, services);
            }
        }

        let comms = &mut services.comms;
        if comms.session.is_idle() {
            self.joins_first_room = false;
            flow.replay_saver
                .update(&mut flow.loader, flow.menus.is_some(), services);
            return Ok(());
        }
        services.profile.keep_key(&*services.storage);
        comms
            .session
            .tick(&*services.storage, comms.inbox.filter())?;
        deliver_events(flow, services);
        remember_host(services);
        flow.replay_saver
            .update(&mut flow.loader, flow.menus.is_some(), services);
        // A run that only waits for a replay stays on the page that it ended on.
        if !flow.has_ended {
            self.act_for_player(services);
            self.watching.update(flow, services);
            let revision = Some(services.comms.session.revision());
            if self.followed_revision != revision || flow.loader.seat.is_none() {
                follow_room(flow, services);
                self.followed_revision = revision.filter(|_| is_in_undecided_match(flow, services));
            }
        }
        Ok(())
    }

    /// Joins the first room that suits. No advert holds a code, so one is tried on each room in turn.
    #[cold]
    fn find_room(&mut self, options: &Options, comms: &mut Comms) {
        match (comms.session.status(), comms.connect_requests.last()) {
            (SessionStatus::Connecting, _) => {}
            (SessionStatus::Failed(SessionFailure::Refused(Refusal::NoSuchRoom)), _) => {
                comms.go_back();
            }
            (SessionStatus::Browsing, Some(ConnectRequest::Browse(_))) => {
                let mut listings = comms.session.listings().iter();
                let found = listings.find_map(|it| Some((it, self.request_for(it, options)?)));
                if let Some((listing, join)) = found {
                    self.tried_rooms.extend(listing.room().map(|room| room.id));
                    comms.start_request(ConnectRequest::for_nearby(listing, Some(join)));
                }
            }
            _ => self.joins_first_room = false,
        }
    }

    /// What `--find` would ask of a host, if it suits the options.
    fn request_for(&self, listing: &RoomListing, options: &Options) -> Option<JoinRequest> {
        match (listing.advert, options.room) {
            (Advert::Room(room), _) if self.tried_rooms.contains(&room.id) => None,
            (Advert::Room(_), Some(code)) => Some(JoinRequest::Room(code)),
            (Advert::Room(room), None) => {
                let suits = !room.options.is_private && room.options.kind == options.room_kind;
                suits.then(|| listing.join_request())
            }
            // `--password` goes only to a server that the player has named.
            (Advert::Server(server), _) if server.has_password => None,
            (_, None) => Some(JoinRequest::Quick(options.room_kind)),
            (_, Some(_)) => None,
        }
    }

    /// Joins a room for `--find`, and gets ready in it for `--autopilot`.
    fn act_for_player(&mut self, services: &mut Services) {
        let Services { options, comms, .. } = services;
        if self.joins_first_room {
            self.find_room(options, comms);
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

/// Any site can send a browser to a link. The name and the key in the player's files would then tell
/// that site's server who its visitor is.
fn is_link_to_stranger(Services { comms, profile, .. }: &Services) -> bool {
    let is_known = |address| {
        comms.known_servers.key(address).is_some()
            || (profile.servers.iter()).any(|it| servers::is_same(it, address))
    };
    comms.session.is_in_browser()
        && profile.folder().is_some()
        && !comms.called_address().is_some_and(is_known)
}

/// Whether an unattended run must go on, until it has its replay and its guests have theirs.
pub fn is_awaiting_replay(flow: &Flow, services: &Services) -> bool {
    services.options.stops_at_outcome()
        && (flow.replay_saver.is_fetching() || services.comms.session.is_sending_replay())
}

/// Why an unattended run could not get into its room, or stay there.
pub fn failure(services: &Services) -> Option<String> {
    let options = &services.options;
    let is_unattended = options.net_target.is_some() && options.tick_limit().is_some();
    match services.comms.session.status() {
        SessionStatus::Failed(why) if is_unattended => Some(match remedy(&why, services) {
            Some(remedy) => format!("{why} {remedy}"),
            None => why.to_string(),
        }),
        _ => None,
    }
}

/// What to do about a failure, with no page to do it on.
fn remedy(failure: &SessionFailure, services: &Services) -> Option<String> {
    match failure {
        SessionFailure::Refused(Refusal::PasswordNeeded) => Some("Give it with --password.".into()),
        SessionFailure::Refused(Refusal::CodeNeeded) => Some("Give it with --room.".into()),
        SessionFailure::KeyChanged(key) => {
            let comms = &services.comms;
            let address = &comms.known_servers.key(comms.called_address()?)?.address;
            let folder = services.profile.folder()?;
            let file = resolve_path(&*services.storage, folder, server_keys::NAME);
            Some(format!(
                "To trust its new key, {key}, delete the line that starts with `{address}` from {}.",
                file.display()
            ))
        }
        _ => None,
    }
}

/// Notes the key of a host that has answered, and the room that a retry must return to.
fn remember_host(services: &mut Services) {
    let Services {
        comms,
        profile,
        storage,
        ..
    } = services;
    let key = comms.session.take_host_key();
    let Some(request) = comms.connect_requests.last_mut() else {
        return;
    };
    if let Some((address, key)) = request.named_address().zip(key) {
        (comms.known_servers).note_key(address, key, profile, &**storage);
    }
    if let (ConnectRequest::Connect(_, join), Some((_, room))) = (request, comms.session.room()) {
        *join = Some(JoinRequest::back_to(room));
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
            (SessionEvent::Chat(chat), _) => {
                let ReceivedChat {
                    name,
                    key,
                    relation,
                    message,
                } = chat;
                comms.receive_chat(Speaker { name, key }, relation, message);
            }
            (SessionEvent::ChatRateLimited, _) => {
                profile.notify_now("That was not sent: one message a second is the most.".into())
            }
            (SessionEvent::MapNotOffered(file), _) => {
                profile.notify_now(format!("The host does not offer {file}."))
            }
            (SessionEvent::OwnMapRefused(cause), _) => profile.notify_now(format!(
                "Not offered online: {}",
                profile.describe_error(&cause)
            )),
            (SessionEvent::Snapshot(snapshot), Some(replica)) => replica.receive(snapshot),
            (SessionEvent::Reconnected, Some(replica)) => replica.reconnect(),
            (_, None) => {}
        }
    }
}

fn is_in_undecided_match(flow: &Flow, services: &Services) -> bool {
    let room = (services.comms.session.room()).filter(|(_, room)| room.results.is_none());
    let seat = room.and_then(|(seat, room)| Some((room.setup?, seat)));
    seat.is_some() && seat == flow.loader.seat
}

/// Makes the loaded scene agree with the room: its match, or the lobby, or no room at all.
#[inline(never)]
fn follow_room(flow: &mut Flow, services: &mut Services) {
    let room = services.comms.session.room();
    let is_in_room = room.is_some();
    let seat = room.and_then(|(seat, room)| Some((room.setup?, seat)));
    // The player waits in the lobby for a map that has yet to come.
    let seat = seat.filter(|_| services.comms.session.map_download_percent().is_none());
    let loaded_round = flow.loader.seat.map(|(setup, _)| setup.round);
    let results = room.and_then(|(_, room)| room.results);
    let results = results.filter(|results| Some(results.round) == loaded_round);
    if let Some((results, screen)) = results.zip(flow.loader.sea_screen()) {
        (flow.autosave).save_match(results, &screen.params, &screen.session, services);
    }
    if !is_in_room && failure(services).is_some() {
        flow.has_ended = true;
    } else if let Some((setup, _)) = seat.filter(|_| seat != flow.loader.seat) {
        if let MapId::BuiltIn(map) = setup.map {
            flow.load_scene(Scene::Battle(map.name()), seat, Vec::new(), services);
        } else if let Some(bundle) = services.comms.session.map_bundle().cloned() {
            flow.load_bundle(bundle, seat, services);
        }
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
