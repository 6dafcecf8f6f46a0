//! Tests of the simulated network.

use std::task::Poll;

use super::*;
use crate::net::transport::Network;

const ANY_PORT: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::UNSPECIFIED), 0);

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
            loss: 0.2,
            delay_ms: 100,
            jitter_ms: 40,
            duplicate: 0.05,
            reorder: 0.0,
        };
        let network = SimNetwork::new(seed, conditions);
        let [(mut from, _), (mut to, at)] =
            [(); 2].map(|()| network.add_machine().udp(ANY_PORT).unwrap());
        (0..2000).for_each(|_| from.send(NetAddress::Ip(at), b"abc"));
        let traffic = network.traffic(at.ip());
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
