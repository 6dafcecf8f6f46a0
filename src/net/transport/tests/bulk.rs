//! Tests of the bulk channel, and of the bandwidth that it keeps to.

use super::*;

fn pattern(length: usize) -> Vec<u8> {
    (0..length).map(|n| (n * 7 + n / 251) as u8).collect()
}

/// Runs for so many ticks, calling `other` before each. Returns the most bytes, with their headers,
/// that the client was sent in any one second.
fn worst_second(pair: &mut Pair, ticks: u32, mut other: impl FnMut(&mut Pair, u32)) -> u64 {
    let mut totals = Vec::new();
    for tick in 0..ticks {
        other(pair, tick);
        let traffic = pair.network.traffic(pair.client.machine.ip());
        totals.push(traffic.bytes_in + 28 * traffic.datagrams_in);
        pair.run(1);
    }
    totals.windows(61).map(|it| it[60] - it[0]).max().unwrap()
}

#[test]
fn the_longest_message_comes_at_over_6500_bytes_a_second_and_under_8000_on_the_wire() {
    let mut pair = Pair::perfect();
    let message = pattern(MAX_BULK_BYTES);
    (pair.host.endpoint).send_bulk(pair.to_client, message.clone().into());
    let mut last = 0;
    let ticks = (MAX_BULK_BYTES * 60 / 6500) as u32;
    let worst = worst_second(&mut pair, ticks, |pair, _| {
        if let Some([received, total]) = pair.client.endpoint.bulk_progress(pair.to_host) {
            assert!(received >= std::mem::replace(&mut last, received));
            assert_eq!(total, MAX_BULK_BYTES);
            let backlog = pair.host.endpoint.bulk_backlog(pair.to_client);
            assert!((total..total + 2000).contains(&(received + backlog)));
        }
    });
    assert!(worst < 8000, "{worst}");
    assert!(last > MAX_BULK_BYTES - 1000);
    assert!(pair.client.messages(NetChannel::Bulk) == [message]);
    assert_eq!(pair.client.endpoint.bulk_progress(pair.to_host), None);
    assert_eq!(pair.host.endpoint.bulk_backlog(pair.to_client), 0);
}

#[test]
fn bulk_of_any_length_comes_in_order_at_over_4000_bytes_a_second_on_a_bad_network() {
    for seed in 0..4 {
        let mut pair = Pair::new(seed, BAD_NETWORK);
        let lengths = [0, 1, 612, 620, 3, 40_000, 0, 624, 38_000].into_iter();
        let sent: Vec<_> = lengths.chain(1..30).map(pattern).collect();
        for message in &sent {
            (pair.host.endpoint).send_bulk(pair.to_client, message[..].into());
        }
        let worst = worst_second(&mut pair, 20 * 60, |_, _| {});
        assert!(worst < 8000, "{worst}");
        assert!(pair.client.messages(NetChannel::Bulk) == sent, "{seed}");
    }
}

#[test]
fn bulk_gives_way_to_a_match_that_starts_and_to_bursts_of_chat() {
    for snapshot_bytes in [100, 250, 330] {
        let mut pair = Pair::perfect();
        (pair.host.endpoint).send_bulk(pair.to_client, pattern(MAX_BULK_BYTES).into());
        let mut due = VecDeque::new();
        let mut slowest = 0;
        let worst = worst_second(&mut pair, 1800, |pair, tick| {
            for _ in pair.client.events.drain(..) {
                slowest = slowest.max(tick - due.pop_front().unwrap());
            }
            let host = &mut pair.host.endpoint;
            if tick % 200 == 100 {
                host.send(pair.to_client, NetChannel::Reliable, &[1; MAX_MESSAGE]);
                due.push_back(tick);
            }
            if (600..1750).contains(&tick) && tick % 4 == 0 {
                host.send(
                    pair.to_client,
                    NetChannel::Unreliable,
                    &vec![1; snapshot_bytes],
                );
                host.flush(pair.to_client);
                due.push_back(tick);
            }
        });
        assert!(worst < 8000, "{worst}");
        assert!(due.is_empty() && slowest <= 30, "{due:?} {slowest}");
        let [received, _] = pair.client.endpoint.bulk_progress(pair.to_host).unwrap();
        assert!(received > 70_000, "{received}");
    }
}

#[test]
fn a_connection_is_closed_rather_than_queue_bulk_without_end() {
    for (length, room) in [(MAX_BULK_BYTES + 1, 0), (500 << 10, 4), (1, 4096)] {
        let mut pair = Pair::perfect();
        let message: std::sync::Arc<[u8]> = vec![0; length].into();
        for sent in 0..=room {
            assert_eq!(pair.host.endpoint.next_event(), None, "after {sent}");
            pair.host
                .endpoint
                .send_bulk(pair.to_client, message.clone());
        }
        let closed = TransportEvent::Disconnected(pair.to_client, DisconnectReason::TimedOut);
        assert_eq!(pair.host.endpoint.next_event(), Some(closed));
    }
}
