//! Captures as other servers number them and other tools save them.

use acdream_engine::capture::{Capture, CaptureError, Losses, MessageOrder, Tap};
use acdream_engine::net::messages::{ClientMessage, ServerMessage};
use acdream_engine::net::{ConnectRequest, Fragment, KeyStream, Packet};
use acdream_engine::wire::{Blob, Wire};
use acdream_tests::traffic::*;
use etherparse::{IpFragOffset, IpNumber, Ipv4Header, Ipv6FragmentHeader, Ipv6Header};
use pcap_file::DataLink;
use proptest::prelude::*;
use std::io::Cursor;
use std::net::{Ipv4Addr, SocketAddrV4};

const IPV4_HEADER: usize = 20;

/// The bytes of each message, and what is said of the losses.
fn read(file: Vec<u8>, order: MessageOrder) -> Result<(Vec<Vec<u8>>, String), CaptureError> {
    let mut capture = Capture::new(Cursor::new(file))?;
    let mut tap = Tap::new(order);
    let mut messages = Vec::new();
    for frame in &mut capture {
        let frame = frame?;
        if let Some(datagram) = frame.datagram {
            messages.extend(tap.handle_datagram(frame.time, &datagram));
        }
    }
    messages.extend(tap.finish());
    if messages.is_empty() {
        return Err(capture.why_no_messages(&tap));
    }
    Ok((messages.into_iter().map(|message| message.payload).collect(), Losses::of(&capture, &tap).to_string()))
}

#[track_caller]
fn assert_whole(file: Vec<u8>, expected: &[Vec<u8>]) {
    for order in [MessageOrder::Completion, MessageOrder::Delivery] {
        assert_eq!(read(file.clone(), order).unwrap(), (expected.to_vec(), String::new()), "{order:?}");
    }
}

fn refusal(file: Vec<u8>) -> String {
    read(file, MessageOrder::Completion).unwrap_err().to_string()
}

fn lines(numbers: impl IntoIterator<Item = u32>) -> Vec<Vec<u8>> {
    numbers.into_iter().map(|number| announcement(&format!("line {number}"))).collect()
}

/// One packet from the server for each fragment.
fn from_server(fragments: impl IntoIterator<Item = Fragment>) -> Vec<Vec<u8>> {
    (2..).zip(fragments).map(|(sequence, fragment)| ip(SERVER, CLIENT, &packet(sequence, fragment))).collect()
}

fn halves(whole: Fragment) -> [Fragment; 2] {
    let (first, second) = whole.data.0.split_at(16);
    [(0, first), (1, second)].map(|(index, data)| Fragment { count: 2, index, data: Blob(data.into()), ..whole })
}

fn block(kind: u32, body: &[u8]) -> Vec<u8> {
    let padded = body.len().next_multiple_of(4);
    let length = (padded as u32 + 12).to_le_bytes();
    [&kind.to_le_bytes(), &length, body, &vec![0; padded - body.len()], &length].concat()
}

/// A pcapng file of one adapter. It has a comment and a name in Windows-1252, and counts time in milliseconds.
fn pcapng(link: u8, frames: impl IntoIterator<Item = Vec<u8>>) -> Vec<u8> {
    let mut file = block(0x0A0D_0D0A, b"\x4D\x3C\x2B\x1A\x01\0\0\0\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\x01\0\x04\0caf\xE9");
    file.extend(block(1, &[&[link, 0, 0, 0, 0, 0, 0, 0], &b"\x02\0\x06\0r\xE9seau\0\0\x09\0\x01\0\x03"[..]].concat()));
    for (time, frame) in (1..).zip(frames) {
        let header = [0, 0, time, frame.len() as u32, frame.len() as u32].map(u32::to_le_bytes).concat();
        file.extend(block(6, &[header, frame].concat()));
    }
    file
}

#[test]
fn messages_are_told_apart_by_both_words_of_their_ids() {
    let ids = [(0x030C_0001, 0x70_0000), (RETAIL_ID, 9), (RETAIL_ID + 1, 9), (RETAIL_ID + 2, 9), (0x030C_0002, 4)];
    let mut fragments = ids.into_iter().zip(lines(1..=5)).map(|((high, low), line)| fragment(high, low, line));
    let mut sent = Vec::from_iter(fragments.next());
    // The pieces of two messages with one low word are interleaved, and then all is sent again.
    let [second_start, second_end] = halves(fragments.next().unwrap());
    let [third_start, third_end] = halves(fragments.next().unwrap());
    sent.extend([second_start, third_end, second_end, third_start].into_iter().chain(fragments));
    let packets = from_server(sent);
    assert_whole(raw_pcap([packets.clone(), packets].concat()), &lines(1..=5));
}

#[test]
fn one_client_port_talks_to_several_servers_at_once() {
    let neighbour = SocketAddrV4::new(*SERVER.ip(), SERVER.port() - 2);
    let other_host = SocketAddrV4::new(Ipv4Addr::new(192, 0, 2, 11), SERVER.port());
    for id in [ACE_ID, RETAIL_ID] {
        let turns =
            [1, 2].into_iter().flat_map(|number| [SERVER, neighbour, other_host].map(|server| (server, number)));
        let packets = turns
            .zip(lines(1..=6))
            .map(|((server, number), line)| ip(server, CLIENT, &packet(number, fragment(id, number, line))));
        assert_whole(raw_pcap(packets), &lines(1..=6));
    }
}

#[test]
fn a_referral_a_parting_and_a_sealed_request_to_resend_are_no_losses() {
    let mut referral = Packet { sequence: 2, referral: Some([7; 32]), ..Packet::default() };
    let mut parting = Packet { sequence: 3, net_error_disconnect: Some([1, 8]), ..Packet::default() };
    let [referral, parting] = [&mut referral, &mut parting].map(|packet| packet.seal(Some(1)).unwrap());
    assert_eq!([referral.len(), parting.len()], [52, 28]);
    let request = Packet { sequence: 4, request_retransmit: Some(vec![9]), ..Packet::default() }.seal(Some(1)).unwrap();
    let last = packet(5, fragment(ACE_ID, 2, announcement("line 2")));
    let later = [referral, parting, request, last].map(|datagram| ip(SERVER, CLIENT, &datagram));
    assert_whole(raw_pcap([ace_line(1)].into_iter().chain(later)), &lines(1..=2));
}

proptest! {
    #![proptest_config(acdream_tests::mutation::seeded(48))]
    #[test]
    fn retails_events_are_delivered_in_the_order_of_their_stamps(stamps in Just(Vec::from_iter(1..=12)).prop_shuffle()) {
        // The stamps begin anew when the character logs in again.
        let ready = vec![ServerMessage::CharacterEnterWorldServerReady.to_bytes().unwrap()];
        let login = |stamps: Vec<u32>| [ready.clone(), stamps.into_iter().map(stamped_event).collect()].concat();
        let sent = [login(stamps.clone()), login(stamps)].concat();
        let fragments = (0..).zip(sent.clone()).map(|(count, payload)| fragment(RETAIL_ID + count, 9, payload));
        let file = raw_pcap(from_server(fragments));
        prop_assert_eq!(read(file.clone(), MessageOrder::Completion).unwrap().0, sent);
        let in_order = [login((1..=12).collect()), login((1..=12).collect())].concat();
        prop_assert_eq!(read(file, MessageOrder::Delivery).unwrap().0, in_order);
    }
}

#[test]
fn an_event_that_completes_late_is_waited_for_in_a_capture_that_begins_during_play() {
    let event = |stamp| fragment(RETAIL_ID + stamp, stamp, stamped_event(stamp));
    let [start, end] = halves(event(700));
    let file = raw_pcap(from_server([start, event(701), end, event(703)]));
    assert_eq!(read(file, MessageOrder::Delivery).unwrap().0, [700, 701, 703].map(stamped_event));
}

#[test]
fn what_comes_before_the_client_can_be_told_from_the_server_is_read_too() {
    let either_side = ClientMessage::CharacterLogOff.to_bytes().unwrap();
    let first = ip(CLIENT, SERVER, &packet(8, fragment(ACE_ID, 8, either_side.clone())));
    assert_whole(raw_pcap([first.clone(), ace_line(1)]), &[either_side, announcement("line 1")]);
    assert!(refusal(raw_pcap([first])).ends_with("1 packet of no known connection"));
}

#[test]
fn a_message_that_comes_after_it_was_given_up_on_is_still_delivered() {
    let numbers: Vec<u32> = [1].into_iter().chain(3..12_000).chain([2]).collect();
    assert_whole(raw_pcap(numbers.iter().copied().map(ace_line)), &lines(numbers));
}

#[test]
fn a_wrong_key_is_counted_and_a_gap_of_any_length_costs_only_what_is_in_it() {
    let request = ConnectRequest { server_seed: 77, ..ConnectRequest::default() };
    let mut datagrams = vec![Packet { connect_request: Some(request), ..Packet::default() }.seal(None).unwrap()];
    let mut keys = KeyStream::new(request.server_seed);
    let kept: Vec<u32> = (0..3).chain(3003..3010).collect();
    for (number, line) in (0..).zip(lines(0..3010)) {
        let fragments = Some(vec![fragment(ACE_ID, number, line)]);
        let mut packet = Packet { sequence: number + 2, fragments, ..Packet::default() };
        let key = keys.next_key();
        if number == 1 {
            datagrams.push(packet.seal(Some(!key)).unwrap());
        }
        if kept.contains(&number) {
            datagrams.push(packet.seal(Some(key)).unwrap());
        }
    }
    let file = raw_pcap(datagrams.iter().map(|datagram| ip(SERVER, CLIENT, datagram)));
    let losses = "1 packet damaged, 3000 packets missing, at least 3000 messages missing";
    assert_eq!(read(file, MessageOrder::Delivery).unwrap(), (lines(kept), losses.into()));
}

#[test]
fn what_is_cut_or_missing_is_counted() {
    let (messages, losses) = read(capture_with_losses(), MessageOrder::Delivery).unwrap();
    assert_eq!((messages, format!("the capture is not whole: {losses}")), (lines([1, 3, 5]), LOSSES.into()));

    let [start, _] = halves(fragment(RETAIL_ID, 9, stamped_event(1)));
    let mut file = raw_pcap(from_server([fragment(RETAIL_ID, 8, announcement("line 1")), start.clone(), start]));
    file.pop();
    let losses = "at least 1 message missing, the end of the file cut off";
    assert_eq!(read(file, MessageOrder::Completion).unwrap(), (lines([1]), losses.into()));

    let headers_only = (1..=3).map(|number| ace_line(number)[..40].to_vec());
    assert!(refusal(raw_pcap(headers_only)).ends_with("from its 3 frames: 3 packets cut short"));
}

#[test]
fn the_events_that_ace_only_names_are_decoded() {
    for (body, name, fields) in [
        ("03000000 00000000", "AllegianceUpdateAborted", r#"{"failure_type":0}"#),
        ("ca010000", "FellowshipFellowStatsDone", "{}"),
        ("cb010000 00000000", "ItemAppraiseDone", r#"{"unknown":0}"#),
        (
            "e2010000 02000050 0200416c 02004869",
            "Emote",
            r#"{"sender_id":"0x50000002","sender_name":"Al","text":"Hi"}"#,
        ),
        ("fe010000 02000050", "OpenTrade", r#"{"object_id":"0x50000002"}"#),
        ("01020000 09000080 02000000", "RemoveFromTrade", r#"{"object_id":"0x80000009","side":2}"#),
        ("ae020000 07000000", "AdminQueryPluginList", r#"{"context_id":7}"#),
        ("b1020000 07000000 02005654", "AdminQueryPlugin", r#"{"context_id":7,"plugin_name":"VT"}"#),
        (
            "b3020000 01006100 01006200 01006300 01006400 01006500",
            "AdminQueryPluginResponse",
            r#"{"first":"a","second":"b","third":"c","fourth":"d","fifth":"e"}"#,
        ),
    ] {
        let payload = hex::decode(format!("b0f70000 01000050 01000000 {body}").replace(' ', "")).unwrap();
        assert_eq!(ServerMessage::from_bytes(&payload).unwrap().to_bytes().unwrap(), payload);
        let file = raw_pcap(from_server([fragment(RETAIL_ID, 1, payload)]));
        let frame = Capture::new(Cursor::new(file)).unwrap().next().unwrap().unwrap();
        let mut messages = Tap::new(MessageOrder::Completion).handle_datagram(frame.time, &frame.datagram.unwrap());
        let decoded = messages.remove(0).decode();
        assert_eq!((decoded.name, serde_json::to_string(&decoded.fields().unwrap()).unwrap()), (name, fields.into()));
    }
}

#[test]
fn every_common_kind_of_link_is_read() {
    const ETHERNET: &str = "020000000001 020000000002";
    const WIFI: &str = "0000 020000000001 020000000002 020000000003 0000";
    const SNAP: &str = "aaaa03000000 0800";
    for (link, header) in [
        (DataLink::LINUX_SLL, "0000 0001 0006 0000000000000000 8100 0005 0800".into()),
        (DataLink::LINUX_SLL2, "8100 0000 00000002 0001 00 06 0000000000000000 0005 0800".into()),
        (DataLink::ETHERNET, format!("{ETHERNET} 88a8 0001 8100 0002 0800")),
        (DataLink::ETHERNET, format!("{ETHERNET} 8864 1100 0001 0060 0021")),
        (DataLink::ETHERNET, format!("{ETHERNET} 8100 0007 8864 1100 0001 0060 0021")),
        // This is how pktmon saves Wi-Fi.
        (DataLink::ETHERNET, format!("0802 {WIFI} {SNAP}")),
        (DataLink::IEEE802_11, format!("8802 {WIFI} 0000 {SNAP}")),
        (DataLink::IEEE802_11_RADIOTAP, format!("0000 0800 00000000 8802 {WIFI} 0000 {SNAP}")),
        (DataLink::PPP, "ff03 0021".into()),
        (DataLink::PPP_ETHER, "1100 0001 0060 0021".into()),
    ] {
        let header = hex::decode(header.replace(' ', "")).unwrap();
        assert_whole(pcap(link, [1, 2].map(|number| [header.clone(), ace_line(number)].concat())), &lines(1..=2));
    }
    let encrypted = hex::decode(format!("0842 {WIFI} 0123456789abcdef").replace(' ', "")).unwrap();
    assert!(refusal(pcap(DataLink::IEEE802_11, [encrypted])).contains("1 frame unreadable (encrypted"));
    const USB_LINUX: u8 = 189;
    assert!(refusal(pcapng(USB_LINUX, [ace_line(1)])).ends_with("cannot be read (USB_LINUX)"));
}

#[test]
fn names_in_a_code_page_packing_and_joining_make_no_difference() {
    const RAW_IP: u8 = 101;
    let first = pcapng(RAW_IP, [ace_line(1)]);
    assert_eq!(Capture::new(Cursor::new(first.clone())).unwrap().next().unwrap().unwrap().time.as_micros(), 1000);
    for file in
        [[first, pcapng(RAW_IP, [ace_line(2)])].concat(), [raw_pcap([ace_line(1)]), raw_pcap([ace_line(2)])].concat()]
    {
        assert_whole(padded_gzip(&file), &lines(1..=2));
        assert_whole(file, &lines(1..=2));
    }
}

#[test]
fn datagrams_that_ip_has_split_are_joined() {
    let over_ipv4 = |identification: u16, offset, more_fragments, bytes: &[u8]| {
        let header = Ipv4Header::new(bytes.len() as u16, 64, IpNumber::UDP, SERVER.ip().octets(), CLIENT.ip().octets());
        let header = Ipv4Header { identification, more_fragments, fragment_offset: offset, ..header.unwrap() };
        [&header.to_bytes()[..], bytes].concat()
    };
    let over_ipv6 = |identification: u16, offset, more_fragments, bytes: &[u8]| {
        let header = Ipv6Header {
            payload_length: bytes.len() as u16 + 8,
            next_header: IpNumber::IPV6_FRAGMENTATION_HEADER,
            source: [1; 16],
            destination: [2; 16],
            ..Default::default()
        };
        let extension = Ipv6FragmentHeader::new(IpNumber::UDP, offset, more_fragments, identification.into());
        [&header.to_bytes()[..], &extension.to_bytes(), bytes].concat()
    };
    for wrap in [over_ipv4, over_ipv6] {
        let split = |number: u16| {
            let whole = ace_line(number.into());
            let (start, end) = whole[IPV4_HEADER..].split_at(32);
            [wrap(number, IpFragOffset::ZERO, true, start), wrap(number, IpFragOffset::try_new(4).unwrap(), false, end)]
        };
        let [[first_start, first_end], [second_start, second_end]] = [1, 2].map(split);
        let frames = [second_end, first_start, first_end.clone(), first_end, second_start];
        assert_whole(raw_pcap(frames.clone()), &lines(1..=2));
        let lacking = read(raw_pcap(frames.into_iter().take(4)), MessageOrder::Completion).unwrap();
        assert_eq!(lacking, (lines([1]), "1 datagram with IP fragments missing".into()));
    }
}

#[test]
fn a_huge_frame_is_passed_over_and_a_false_length_is_named() {
    let frames = [ace_line(1), vec![0; 9 << 20], ace_line(2)];
    for file in [raw_pcap(frames.clone()), pcapng(101, frames)] {
        let (messages, losses) = read(file.clone(), MessageOrder::Completion).unwrap();
        assert!(messages == lines(1..=2) && losses.starts_with("1 frame unreadable"), "{losses}");
        assert!(refusal(file[..1000].into()).starts_with("it is damaged after frame 1: the next claims to have 9437"));
    }
}

#[test]
fn no_message_is_lost_among_a_great_many_connections() {
    let to_each = |clients: u32, sequence: u32, piece: Fragment| {
        let datagram = packet(sequence, piece);
        (0..clients).map(move |client| ip(SERVER, SocketAddrV4::new((0x0A00_0000 + client).into(), 9000), &datagram))
    };
    let whole = fragment(ACE_ID, 1, announcement("line 1"));
    let [start, end] = halves(whole.clone());
    let at_once = raw_pcap(to_each(20_000, 2, start).chain(to_each(20_000, 3, end)));
    // This is more than are followed at once.
    let in_turn = raw_pcap(to_each(70_000, 2, whole));
    for (file, count) in [(at_once, 20_000), (in_turn, 70_000)] {
        let (messages, losses) = read(file, MessageOrder::Delivery).unwrap();
        assert_eq!((messages.len(), losses.as_str()), (count, ""));
    }
}

#[test]
fn a_recording_of_the_first_release_opens_whole() {
    let file = include_bytes!("../../contract/files/walk.pcap");
    for order in [MessageOrder::Completion, MessageOrder::Delivery] {
        let (messages, losses) = read(file.into(), order).unwrap();
        // That release's own `logscope packets` lists as many.
        assert_eq!((messages.len(), losses.as_str()), (94, ""));
        let is_decoded =
            |bytes: &Vec<u8>| ServerMessage::from_bytes(bytes).is_ok() || ClientMessage::from_bytes(bytes).is_ok();
        assert!(messages.iter().all(is_decoded));
    }
}
