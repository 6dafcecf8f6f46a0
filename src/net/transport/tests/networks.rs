//! Tests of the simulated network.

use std::task::Poll;

use super::*;

fn finish<T>(
    network: &SimNetwork,
    mut job: impl FnMut() -> Poll<Result<T, String>>,
) -> Result<T, String> {
    loop {
        match job() {
            Poll::Ready(outcome) => return outcome,
            Poll::Pending => network.tick(),
        }
    }
}

#[test]
fn a_host_is_found_and_joined_over_real_sockets() {
    let mut sockets = Sockets::loopback_only();
    let [(mut host, at), (mut client, _)] = [(); 2].map(|()| {
        let (link, bound) = sockets.udp(any_address(0)).unwrap();
        (Endpoint::new(link, PROTOCOL, sockets.entropy()), bound)
    });
    assert_eq!([*at.ip()], sockets.neighbours()[..]);
    host.listen(Some(LIMITS));
    host.advertise(b"here");
    client.probe(NetAddress::Ip(at));
    let connection_id = client.connect(NetAddress::Ip(at));
    client.send(connection_id, NetChannel::Reliable, &[9; MAX_MESSAGE]);
    let mut events = Vec::new();
    while events.len() < 3 {
        std::thread::sleep(std::time::Duration::from_millis(5));
        host.tick();
        while let Some(event) = host.next_event() {
            if let TransportEvent::Message(connection_id, channel, message) = event {
                host.send(connection_id, channel, &message);
            }
        }
        client.tick();
        events.extend(client.next_event());
        assert!(!matches!(
            events.last(),
            Some(TransportEvent::Disconnected(..))
        ));
    }
    let echo = TransportEvent::Message(
        connection_id,
        NetChannel::Reliable,
        vec![9; MAX_MESSAGE].into(),
    );
    let found = TransportEvent::Discovered(NetAddress::Ip(at), b"here".to_vec());
    assert_eq!(
        events,
        [found, TransportEvent::Connected(connection_id), echo]
    );
}

#[test]
fn sockets_say_plainly_what_they_cannot_do() {
    let mut sockets = Sockets::loopback_only();
    let (_link, taken) = sockets.udp(any_address(0)).unwrap();
    let in_use = format!("Port {} is already in use.", taken.port());
    assert_eq!(sockets.udp(taken).err(), Some(in_use));
    for name in ["127.0.0.1", "localhost"] {
        assert_eq!(sockets.resolve(name, taken.port()), Poll::Ready(Ok(taken)));
    }
    // A literal is only parsed, so nothing is sent even if this guard fails.
    let refusal = "192.0.2.1 is out of reach: only loopback is allowed.".to_owned();
    assert_eq!(sockets.resolve("192.0.2.1", 1), Poll::Ready(Err(refusal)));
    let refusal = "Local wireless needs a 3DS.".to_owned();
    assert_eq!(sockets.scan_wireless(), Poll::Ready(Err(refusal)));
    assert_ne!(sockets.entropy(), sockets.entropy());
}

#[test]
fn a_wireless_network_is_found_joined_and_ends_with_its_host() {
    let network = SimNetwork::new(1, LinkConditions::default());
    let mut host = network.add_machine();
    let mut client = network.add_machine();
    let mut hosted = finish(&network, || host.host_wireless(b"old")).unwrap();
    host.advertise_wireless(b"new");
    let found = finish(&network, || client.scan_wireless()).unwrap();
    let wireless_host = found[0].0;
    assert_eq!(found, [(wireless_host, b"new".to_vec())]);

    let mut joined = finish(&network, || client.join_wireless(wireless_host)).unwrap();
    joined.send(NetAddress::Node(1), b"ahoy");
    network.tick();
    assert_eq!(hosted.receive(&mut [0; 9]), Some((NetAddress::Node(2), 4)));

    network.cut_off(host.ip(), true);
    assert!(!joined.is_broken());
    assert_eq!(finish(&network, || client.scan_wireless()), Ok(vec![]));
    assert!(joined.is_broken());
    network.cut_off(host.ip(), false);
    let joined = finish(&network, || client.join_wireless(wireless_host)).unwrap();
    assert!(!joined.is_broken());
    drop(hosted);
    assert!(joined.is_broken());
    assert!(finish(&network, || client.join_wireless(wireless_host)).is_err());
}

#[test]
fn link_conditions_lose_delay_and_repeat_datagrams_alike_for_a_seed() {
    let arrivals = |seed| {
        let conditions = LinkConditions {
            reorder: 0.0,
            ..BAD_NETWORK
        };
        let network = SimNetwork::new(seed, conditions);
        let [(mut from, _), (mut to, at)] =
            [(); 2].map(|()| network.add_machine().udp(any_address(0)).unwrap());
        (0..2000).for_each(|_| from.send(NetAddress::Ip(at), b"abc"));
        let traffic = network.traffic(*at.ip());
        assert_eq!((traffic.datagrams_in, traffic.bytes_in), (2000, 6000));
        [(); 12].map(|()| {
            network.tick();
            std::iter::from_fn(|| to.receive(&mut [0; 3])).count()
        })
    };
    let counts = arrivals(1);
    // 60 to 140 ms is the fourth tick to the ninth, and 80% arrive, 5% of them twice.
    assert!((0..12).all(|tick| (counts[tick] > 0) == (3..9).contains(&tick)));
    assert!(counts.iter().sum::<usize>().abs_diff(1680) < 60);
    assert_eq!(arrivals(1), counts);
    assert_ne!(arrivals(2), counts);
}
