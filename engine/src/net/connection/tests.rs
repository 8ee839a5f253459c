use super::*;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

const STEP: Duration = Duration::from_millis(50);

/// One end of a connection that is past its handshake, and about to number a packet and a message `first`.
fn end(own_seed: u32, other_seed: u32, first: u32) -> Connection {
    let mut connection = Connection::new(Credentials::new("a", String::from("b").into()).unwrap(), Duration::ZERO);
    let mut outbox = Outbox::new(5, own_seed, first);
    outbox.skip_to(first.wrapping_sub(1));
    let keys = KeyWindow::new(other_seed, WINDOW);
    let receipts = Receipts::new(first);
    let reassembler = Reassembler::new(first);
    connection.channel =
        Some(Channel { cookie: 0, server_id: 5, is_confirmed: true, keys, receipts, reassembler, outbox, gap: None });
    connection.transmits.clear();
    connection.deadlines[Timer::Login as usize] = None;
    connection.arm(Timer::Echo, Duration::ZERO);
    connection
}

fn message(number: u32) -> Vec<u8> {
    number.to_le_bytes().repeat(1 + number as usize * 37 % 300)
}

#[test]
fn messages_cross_the_wrap_once_and_in_order_over_a_bad_link() {
    let first = u32::MAX - 200;
    let mut ends = [end(1, 2, first), end(2, 1, first)];
    let mut received = [Vec::new(), Vec::new()];
    let mut random = Xoshiro256PlusPlus::seed_from_u64(3);
    let mut in_flight = Vec::new();
    for step in 0..2000 {
        let now = STEP * step;
        for (side, connection) in ends.iter_mut().enumerate() {
            if step < 1000 {
                connection.send(Queue::Weenie, &message(step));
            }
            for (_, _, datagram) in
                in_flight.extract_if(.., |(to, due, _): &mut (usize, u32, Vec<u8>)| *to == side && *due <= step)
            {
                connection.handle_datagram(&datagram, now);
            }
            connection.tick(now);
            while let Some(Transmit { datagram, .. }) = connection.poll_transmit() {
                for _ in 0..[0, 1, 1, 1, 2][random.random_range(0..5)] {
                    in_flight.push((1 - side, step + random.random_range(0..8), datagram.clone()));
                }
            }
            received[side].extend(std::iter::from_fn(|| connection.poll_incoming()));
        }
    }
    let expected: Vec<_> = (0..1000).map(|number| Incoming::Message(message(number))).collect();
    assert!(received[0] == expected && received[1] == expected);
    let mut channels = ends.iter().flat_map(|connection| &connection.channel);
    assert!(channels.all(|channel| channel.reassembler.held() == 0 && channel.outbox.in_flight() < 10));
}

#[test]
fn a_packet_with_another_connections_id_is_ignored_and_spends_no_key() {
    let mut ours = end(1, 2, FIRST_SEQUENCE);
    let mut theirs = end(2, 1, FIRST_SEQUENCE);
    theirs.send(Queue::Interface, b"news");
    theirs.tick(STEP);
    let genuine = theirs.poll_transmit().unwrap().datagram;
    let (packet, Seal::Keyed(key)) = Packet::parse(&genuine).unwrap() else { panic!("not keyed") };
    ours.handle_datagram(&Packet { id: 6, ..packet }.seal(Some(key)).unwrap(), STEP);
    assert_eq!(ours.poll_incoming(), None);
    ours.handle_datagram(&genuine, STEP);
    assert_eq!(ours.poll_incoming(), Some(Incoming::Message(b"news".into())));
}

#[test]
fn a_message_that_the_server_never_sends_is_passed_over_and_a_slow_one_is_waited_for() {
    use crate::{net::Fragment, wire::Blob};
    let mut ours = end(1, 2, FIRST_SEQUENCE);
    let mut theirs = Outbox::new(5, 2, FIRST_SEQUENCE);
    // Gives the first bytes of the messages that a piece of one lets through.
    let mut receive = |seconds, sequence: u32, index, count| {
        let now = Duration::from_secs(seconds);
        let piece = Fragment { sequence, index, count, data: Blob(vec![sequence as u8]), ..Fragment::default() };
        ours.handle_datagram(&theirs.numbered(Packet { fragments: Some(vec![piece]), ..Packet::default() }, now), now);
        let first_byte = |incoming| if let Incoming::Message(bytes) = incoming { bytes[0] } else { 0 };
        std::iter::from_fn(|| ours.poll_incoming()).map(first_byte).collect::<Vec<u8>>()
    };
    assert!(receive(0, 3, 0, 1).is_empty() && receive(3, 2, 0, 3).is_empty() && receive(6, 2, 1, 3).is_empty());
    assert_eq!(receive(9, 2, 2, 3), [2, 3]);
    assert!(receive(10, 4, 0, 2).is_empty() && receive(11, 5, 0, 1).is_empty());
    assert_eq!(receive(12, 6, 0, 1), [5, 6]);
    assert!(receive(13, 8, 0, 1).is_empty());
    assert_eq!(receive(15, 9, 0, 1), [8, 9]);
}

#[test]
fn a_peer_that_never_acknowledges_ends_the_connection_before_memory_does() {
    let mut ours = end(1, 2, FIRST_SEQUENCE);
    for _ in 0..LONGEST_BACKLOG + MOST_IN_FLIGHT + 1 {
        ours.send(Queue::Weenie, &[0; 400]);
    }
    ours.tick(STEP);
    assert_eq!(ours.poll_incoming(), Some(Incoming::Overflowed));
}

#[test]
fn a_gap_wider_than_the_window_is_asked_for_and_filled() {
    let mut ours = end(1, 2, FIRST_SEQUENCE);
    let mut theirs = end(2, 1, FIRST_SEQUENCE);
    let outbox = &mut theirs.channel.as_mut().unwrap().outbox;
    let mut latest = Vec::new();
    for _ in 0..2 * WINDOW {
        outbox.queue(Queue::Interface, b"news");
        latest = outbox.next_datagram(STEP).unwrap();
    }
    for step in 1..200 {
        ours.handle_datagram(&latest, STEP * step);
        ours.tick(STEP * step);
        while let Some(request) = ours.poll_transmit() {
            theirs.handle_datagram(&request.datagram, STEP);
        }
        while let Some(copy) = theirs.poll_transmit() {
            ours.handle_datagram(&copy.datagram, STEP * step);
        }
    }
    assert_eq!(std::iter::from_fn(|| ours.poll_incoming()).count(), 2 * WINDOW);
}

#[test]
fn errors_and_referrals_in_a_header_are_passed_on_and_a_switch_changes_nothing() {
    let referral_to = |id| {
        let mut referral = [0; 32];
        referral[8..16].copy_from_slice(&[2, 0, 0x23, 0x2C, 192, 0, 2, 7]);
        referral[24] = id;
        Packet { referral: Some(referral), ..Packet::default() }
    };
    let error = Some([NetError::ServerClosedConnection.into(), 8]);
    for (packet, expected) in [
        (
            Packet { net_error_disconnect: error, ..Packet::default() },
            Some(Incoming::Error(NetError::ServerClosedConnection)),
        ),
        (referral_to(6), Some(Incoming::Referred("192.0.2.7:9004".parse().unwrap()))),
        (referral_to(5), None),
        (Packet { server_switch: Some(1), ..Packet::default() }, None),
    ] {
        let mut ours = end(1, 2, FIRST_SEQUENCE);
        ours.handle_datagram(&Outbox::new(5, 2, 0).numbered(packet, STEP), STEP);
        assert_eq!(ours.poll_incoming(), expected);
    }
}

/// GDLE answers an echo under its latest number, and rejects under the number 0. Neither has a key.
#[test]
fn gdles_plain_packets_hide_no_loss_and_rejections_never_use_up_the_keys() {
    let mut ours = end(1, 2, FIRST_SEQUENCE);
    let mut theirs = Outbox::new(5, 2, FIRST_SEQUENCE);
    for lost in (FIRST_SEQUENCE..).step_by(2).take(2 * WINDOW) {
        theirs.numbered(Packet { time_sync: Some(1.0), ..Packet::default() }, STEP);
        let echo = theirs.unnumbered(Packet { echo_response: Some([0.0; 2]), ..Packet::default() }, STEP);
        ours.handle_datagram(&echo, STEP);
        assert!(ours.channel.as_ref().unwrap().receipts.missing().eq([lost]));
        let mut rejection = Packet { id: 5, reject_retransmit: Some(vec![lost]), ..Packet::default() };
        ours.handle_datagram(&seal(&mut rejection, None), STEP);
        theirs.queue(Queue::Interface, b"news");
        ours.handle_datagram(&theirs.next_datagram(STEP).unwrap(), STEP);
        assert_eq!(ours.poll_incoming(), Some(Incoming::Message(b"news".into())));
    }
}

#[test]
fn a_request_names_no_more_packets_than_the_server_allows() {
    for (emulator, most) in [(Emulator::Ace, 114), (Emulator::Gdle, 80)] {
        let mut ours = end(1, 2, FIRST_SEQUENCE);
        ours.credentials = ours.credentials.clone().on(emulator).unwrap();
        ours.handle_datagram(
            &seal(&mut Packet { sequence: 500, id: 5, ack: Some(1), ..Packet::default() }, None),
            STEP,
        );
        ours.tick(STEP * 2);
        let (request, _) = Packet::parse(&ours.poll_transmit().unwrap().datagram).unwrap();
        assert_eq!(request.request_retransmit.unwrap().len(), most);
    }
}
