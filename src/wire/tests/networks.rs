//! The two networks: real sockets on loopback, and the ether.

use std::task::Poll;

use super::*;

fn finish<T>(ether: &Ether, mut job: impl FnMut() -> Poll<Result<T, String>>) -> Result<T, String> {
    loop {
        match job() {
            Poll::Ready(outcome) => return outcome,
            Poll::Pending => ether.tick(),
        }
    }
}

#[test]
fn a_host_is_found_and_called_over_real_sockets() {
    let mut sockets = Sockets::loopback_only();
    let [(mut host, at), (mut guest, _)] = [(); 2].map(|()| {
        let (link, bound) = sockets.udp(any(0)).unwrap();
        (Exchange::new(link, PROTOCOL, sockets.entropy()), bound)
    });
    assert_eq!([*at.ip()], sockets.neighbours()[..]);
    host.listen(Some(LIMITS));
    host.advertise(b"here");
    guest.probe(Address::Ip(at));
    let line = guest.call(Address::Ip(at));
    guest.send(line, Channel::Reliable, &[9; MAX_MESSAGE]);
    let mut events = Vec::new();
    while events.len() < 3 {
        std::thread::sleep(std::time::Duration::from_millis(5));
        host.tick();
        while let Some(event) = host.event() {
            if let Event::Message(line, channel, message) = event {
                host.send(line, channel, &message);
            }
        }
        guest.tick();
        events.extend(guest.event());
        assert!(!matches!(events.last(), Some(Event::Closed(..))));
    }
    let echo = Event::Message(line, Channel::Reliable, vec![9; MAX_MESSAGE].into());
    let found = Event::Found(Address::Ip(at), b"here".to_vec());
    assert_eq!(events, [found, Event::Answered(line), echo]);
}

#[test]
fn sockets_say_plainly_what_they_cannot_do() {
    let mut sockets = Sockets::loopback_only();
    let (_link, taken) = sockets.udp(any(0)).unwrap();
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
    let ether = Ether::new(1, Weather::default());
    let (mut host, mut guest) = (ether.station(), ether.station());
    let mut hosted = finish(&ether, || host.host_wireless(b"old")).unwrap();
    host.advertise_wireless(b"new");
    let found = finish(&ether, || guest.scan_wireless()).unwrap();
    let station = found[0].0;
    assert_eq!(found, [(station, b"new".to_vec())]);

    let mut joined = finish(&ether, || guest.join_wireless(station)).unwrap();
    joined.send(Address::Node(1), b"ahoy");
    ether.tick();
    assert_eq!(hosted.receive(&mut [0; 9]), Some((Address::Node(2), 4)));

    ether.cut_off(host.ip(), true);
    assert!(!joined.is_broken());
    assert_eq!(finish(&ether, || guest.scan_wireless()), Ok(vec![]));
    assert!(joined.is_broken());
    ether.cut_off(host.ip(), false);
    let joined = finish(&ether, || guest.join_wireless(station)).unwrap();
    assert!(!joined.is_broken());
    drop(hosted);
    assert!(joined.is_broken());
    assert!(finish(&ether, || guest.join_wireless(station)).is_err());
}

#[test]
fn the_weather_loses_delays_and_repeats_as_it_is_told_and_the_same_for_a_seed() {
    let arrivals = |seed| {
        let weather = Weather {
            reorder: 0.0,
            ..STORM
        };
        let ether = Ether::new(seed, weather);
        let [(mut from, _), (mut to, at)] = [(); 2].map(|()| ether.station().udp(any(0)).unwrap());
        (0..2000).for_each(|_| from.send(Address::Ip(at), b"abc"));
        let traffic = ether.traffic(*at.ip());
        assert_eq!((traffic.datagrams_in, traffic.bytes_in), (2000, 6000));
        [(); 12].map(|()| {
            ether.tick();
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
