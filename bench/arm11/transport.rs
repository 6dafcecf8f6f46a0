//! What a handshake costs each end, on the worker and in the frame, and what a match's encrypted
//! datagrams cost.

use std::net::{IpAddr, SocketAddr};

use super::meter::{self, CpuCost};
use crate::net::testing::{LinkConditions, SimNetwork};
use crate::net::transport::{
    ConnectionId, ConnectionLimits, Endpoint, Identity, NetAddress, NetChannel, Network,
    TransportEvent,
};

const PORT: u16 = 9;
/// The longest snapshot, and a usual packet of input.
const SNAPSHOT_BYTES: usize = 380;
const INPUT_BYTES: usize = 70;

struct End {
    endpoint: Endpoint,
    ip: IpAddr,
    connection: Option<ConnectionId>,
    job_instructions: u64,
}

impl End {
    fn new(network: &SimNetwork) -> Self {
        let mut machine = network.add_machine();
        let ip = machine.ip();
        let (link, _) = machine.udp(SocketAddr::new(ip, PORT)).expect("it is free");
        let identity = Identity::from_secret(machine.entropy());
        Self {
            endpoint: Endpoint::new(link, 0, &identity, &mut machine),
            ip,
            connection: None,
            job_instructions: 0,
        }
    }

    fn connection(&self) -> ConnectionId {
        self.connection.expect("the handshake is over")
    }
}

pub fn measure() {
    let network = SimNetwork::new(1, LinkConditions::default());
    let [mut host, mut client] = [(); 2].map(|()| End::new(&network));
    meter::watch_data();
    measure_handshake(&network, &mut host, &mut client);
    measure_message("snapshot", SNAPSHOT_BYTES, &network, &mut host, &mut client);
    measure_message("input", INPUT_BYTES, &network, &mut client, &mut host);
    meter::profile(1.0);
}

fn measure_handshake(network: &SimNetwork, host: &mut End, client: &mut End) {
    host.endpoint.listen(Some(ConnectionLimits {
        total: 1,
        per_address: 1,
    }));
    let address = NetAddress::Ip(SocketAddr::new(host.ip, PORT));
    let mut dearest_tick = meter::measure(|| _ = client.endpoint.connect(address)).instructions;
    while client.connection.is_none() {
        let jobs_before = [host.ip, client.ip].map(|ip| network.jobs_run(ip));
        // The two ends take turns, so a tick of the network runs one job at most.
        let jobs = meter::measure(|| network.tick());
        for (end, jobs_before) in [&mut *host, &mut *client].into_iter().zip(jobs_before) {
            if network.jobs_run(end.ip) > jobs_before {
                end.job_instructions += jobs.instructions;
            }
            dearest_tick = dearest_tick.max(meter::measure(|| end.endpoint.tick()).instructions);
            match end.endpoint.next_event() {
                Some(TransportEvent::Connected(id, _) | TransportEvent::Accepted(id, ..)) => {
                    end.connection = Some(id)
                }
                Some(other) => panic!("the handshake gave {other:?}"),
                None => {}
            }
        }
    }
    let [on_host, on_client] = [host, client].map(|end| end.job_instructions);
    println!("A handshake, in instructions");
    println!("    on the worker: {on_host} for the host and {on_client} for the client");
    println!("    in the dearest frame of either: {dearest_tick}");
    meter::figure("handshake_host_instructions", on_host as f64);
    meter::figure("handshake_client_instructions", on_client as f64);
    meter::figure("handshake_frame_instructions", dearest_tick as f64);
}

/// Measures one datagram's way through the transport at each end, with the simulated socket.
fn measure_message(name: &str, bytes: usize, network: &SimNetwork, from: &mut End, to: &mut End) {
    let message = vec![7; bytes];
    let id = from.connection();
    let mut costs = [CpuCost::default(); 2];
    // The first round also brings the end of the handshake, and grows the buffers.
    for _ in 0..2 {
        to.endpoint.flush(to.connection());
        let sending = meter::measure(|| {
            from.endpoint.send(id, NetChannel::Unreliable, &message);
            from.endpoint.flush(id);
        });
        network.tick();
        costs = [sending, meter::measure(|| to.endpoint.tick())];
        from.endpoint.tick();
        let event = to.endpoint.next_event();
        assert!(matches!(event, Some(TransportEvent::Message(_, _, it)) if it == message));
    }
    println!("{bytes} bytes of {name}");
    for (work, cost) in ["encrypt", "decrypt"].into_iter().zip(costs) {
        let instructions = cost.instructions;
        let cycles = cost.cycles;
        println!("    to {work}: {instructions} instructions, {cycles} modelled cycles");
        meter::figure(&format!("{name}_{work}_instructions"), instructions as f64);
    }
}
