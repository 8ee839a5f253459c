use super::*;
use crate::space::{CellId, EntityId, Guid, LandblockId};
use glam::Vec3;
use proptest::prelude::*;

/// The example in the C# client's format notes.
#[test]
fn a_resolve_line_has_the_published_form() {
    let cell = CellId(0xC6A9_001B);
    let origin = Vec3::new(84.4, 53.5, 42.0);
    let object = Some(PartId::new(EntityId(0xC6_A942), 0));
    let record = Resolve {
        mover: Guid(0xF4251),
        from: (cell, origin),
        target: origin.with_y(53.63),
        to: (cell, origin),
        ok: true,
        was_grounded: true,
        contact_plane: ContactPlane::Valid,
        hit: Some(HitSummary { normal: Vec3::NEG_Y, object, environment: true, objects: 2 }),
        is_on_walkable: true,
    };
    let expected = "[resolve] ent=0x000F4251 in=(84.400,53.500,42.000) cell=0xC6A9001B tgt=(84.400,53.630,42.000) \
            out=(84.400,53.500,42.000) cell=0xC6A9001B ok=True groundedIn=True cp=valid hit=yes n=(0.00,-1.00,0.00) \
            obj=0xC6A94200 env nObj=2 walkable=True";
    assert_eq!(record.to_string(), expected);
}

#[test]
fn an_entity_source_line_has_the_published_form() {
    let part = PartId::new(EntityId(0x7D_6463), 2);
    assert_eq!(
        Source { part, model: 0x0200_0A14, landblock: LandblockId(0x7D64), has_physics: true, is_whole_entity: false }
            .to_string(),
        "[entity-source] id=0x7D646302 entityId=0x7D6463 partIdx=2 src=0x02000A14 lb=0x7D640000 hasPhys=true"
    );
}

const OURS: [&str; 23] = [
    "[resolve] ent=0x50000001 in=(85.500,29.333,94.005) cell=0xA9B4001A tgt=(85.500,29.567,94.005) out=(85.500,29.333,-4.005) cell=0xA9B40103 ok=True groundedIn=False cp=lastKnown hit=yes n=(0.00,-1.00,0.00) obj=0x1A9B400000000 env nObj=2 walkable=True",
    "[resolve] ent=0x50000001 in=(1.000,2.000,3.000) cell=0xA9B40001 tgt=(NaN,inf,3.000) out=(1.000,2.000,3.000) cell=0xA9B40001 ok=False groundedIn=True cp=none hit=no walkable=False",
    "[resolve-bldg] obj=0x7D646302 entityId=0x7D6463 partIdx=2\n               src=0x02000A14 hasPhys=true bspR=7.20 vAabbR=7.14\n               entOrigin_lb=(108.0,132.0,12.0)\n               hitPoly: numVerts=1 plane=(0.000,-1.000,0.000,-4.500)\n                        v0_local=(-0.90,-4.50, 0.00)  v0_world=(107.10,127.50, 12.00)",
    "[resolve-bldg] obj=0x7D646300 entityId=0x7D6463 partIdx=0\n               src=0x02000A14 hasPhys=false bspR=0.00 vAabbR=7.14\n               entOrigin_lb=(108.0,132.0,12.0)\n               hitPoly: n/a (sphere)",
    "[entity-source] id=0x7D646302 entityId=0x7D6463 partIdx=2 src=0x02000A14 lb=0x7D640000 hasPhys=true",
    "[cell-transit] 0xC6A9001A -> 0xC6A9001B pos=(84.400,48.010,42.000) reason=resolver",
    "[bsp-query] cell=0xA9B40100 center=(2.5000,-5.4333,0.4800) r=0.4800 polyId=2 nodes=3\n[bsp-node] node=0 depth=0 side=back dist=-1.1000\n[bsp-node] node=1 depth=1 side=none\n[bsp-node] node=2 depth=1 leaf solid=true touches=(2,14)",
    "[child-cell] parent=0x50000031 child=0x80012B07 old=0x8B930014 new=0x8C930009 cause=propagate",
    "equipment: attached child=0x80012A40 parent=0x78B93012 location=RightHand placement=RightHandCombat",
    "[local-player] id=0x50000001",
    "[child-probe] on=true",
    "[probes] on=resolve,child-cell,only-player",
    "[blocker] ent=0x50000001 kind=building obj=0x1A9B400000000 src=0x0100011D origin=(83.00,35.00,94.00) shape=polygon polyId=2 verts=[(76.00,30.00,93.70),(86.60,30.00,93.70),(86.60,30.00,97.80)] doorway=0xA9B40103 sill=[(86.60,30.00,94.10),(88.50,30.00,94.10)]",
    "[blocker] ent=0x50000001 kind=room cell=0xA9B40100 shape=sphere doorway=none",
    "[blocker] ent=0x50000001 kind=ledge doorway=none",
    "[pes] begin: t=0.00",
    "[pes] Play: script=0x33000001 owner=0x7A9B4002 cause=default run=3 t=0.03",
    "[pes] emitter: owner=0x7A9B4002 id=7 script=0x33000001 run=3 info=0x32000001 part=2 parts=11 endless=true cell=0xA9B40022 pos=(106.000,33.000,94.500) t=0.03",
    "[pes] emitter: owner=0x4A9B4000004 id=8 script=0x00000000 run=0 info=0x32000001 part=root parts=1 endless=false cell=0xA9B40100 pos=(1.000,2.000,3.000) t=10.50",
    "[pes] ended: owner=0x7A9B4002 id=7 cause=removed t=12.00",
    "[pes] gone: owner=0x7A9B4002 t=12.00",
    "[pes] missing/empty script=0x33000FFF owner=0x000F4290",
    "[pes] load failed script=0x33000FFE: some error text",
];

fn whole(text: &str) -> Record {
    Record::parse(text.as_bytes()).filter(|reading| reading.is_whole).unwrap_or_else(|| panic!("{text}")).record
}

#[test]
fn each_record_parses_to_what_prints_it_again() {
    for text in OURS {
        assert_eq!(whole(text).to_string(), text);
    }
}

#[test]
fn every_key_that_is_printed_is_known() {
    for field in OURS.iter().flat_map(|text| fields(text.as_bytes())).filter(|field| !field.key.is_empty()) {
        assert!(is_printed_key(str::from_utf8(field.key).unwrap()), "{field:?}");
    }
    assert!(!is_printed_key("hti") && !is_printed_key(""));
}

#[test]
fn a_bots_line_keeps_its_fields_and_says_whose_it_is() {
    for text in OURS.iter().filter(|text| !text.starts_with("[pes] load failed")) {
        let shared = OfBot { bot: BotNumber(12), record: Box::new(whole(text)) }.to_string();
        assert_eq!(shared.replace(" bot=12", ""), *text);
        for (plain, shared) in text.lines().zip(shared.lines()).filter(|(plain, _)| !plain.starts_with(' ')) {
            assert_eq!(BotNumber::of_line(shared.as_bytes()), BotNumber(12));
            assert_eq!(BotNumber::of_line(plain.as_bytes()), BotNumber::FIRST);
        }
        // A log's reader takes the lines of a tree's path one by one.
        let records = if text.starts_with("[bsp-query]") { shared.lines().collect() } else { vec![&shared[..]] };
        for record in records {
            assert_eq!(whole(record).to_string(), whole(&record.replace(" bot=12", "")).to_string());
        }
    }
}

#[test]
fn a_tick_comes_before_the_bot_and_changes_no_field() {
    let record = Box::new(Record::AtTick(AtTick { tick: 90, record: Box::new(whole(OURS[0])) }));
    let shared = Record::OfBot(OfBot { bot: BotNumber(2), record });
    assert_eq!(shared.to_string(), format!("{} tick=90 bot=2", OURS[0]));
    assert_eq!(whole(&shared.to_string()).to_string(), shared.bare().to_string());
}

#[test]
fn the_released_clients_forms_are_read() {
    assert_eq!(Record::parse(b"[pes] Play: script=0x33000001 owner=0x00000007"), None);
    let source = whole(
        "[entity-source] id=0x000F4301 entityId=0x000f4301 src=0x020007DD gfxObj=0x020007DD lb=0xE348FFFF shapes=cyl1+bsp0 note=server-spawn-root state=0x00000418 flags=IsPlayer, IsCreature",
    );
    assert!(matches!(source, Record::Source(Source { is_whole_entity: true, landblock: LandblockId(0xE348), .. })));
    let headless = whole("[child-cell] parent=0x50000031 child=0x80012B07 new=0x8C930009 cause=headless-attach");
    assert!(matches!(headless, Record::ChildCell(ChildCell { cause: Cause::HeadlessAttach, old: CellId(0), .. })));
    let odd = whole("[cell-transit] 0x1 -> 0x2 pos=(-0.00, -Infinity, n/a) reason=a teleport");
    let Record::CellTransit(transit) = odd else { panic!("{odd:?}") };
    assert!(transit.origin.y == f32::NEG_INFINITY && transit.origin.z.is_nan());
}

#[test]
fn a_garbled_number_costs_only_its_own_field() {
    let reading = Record::parse(OURS[0].replace("29.567", "29.\u{FFFD}67").as_bytes()).unwrap();
    let Reading { record: Record::Resolve(step), is_whole: false } = reading else { panic!("{reading:?}") };
    assert!(
        step.target.is_nan() && step.to.0 == CellId(0xA9B4_0103) && step.object() == Some(PartId(0x1_A9B4_0000_0000))
    );
}

#[test]
fn fields_hold_together_in_brackets_quotes_and_flags() {
    let text = br#"[objects] t=1.5 "Sign obj=0x1" at=(1, -2) env flags=IsPlayer, IsCreature cp=[a=1 b=2] empty="#;
    let found: Vec<String> =
        fields(text).map(|field| String::from_utf8([field.key, b"|", field.value].concat()).unwrap()).collect();
    assert_eq!(
        found,
        [
            "|[objects]",
            "t|1.5",
            "|\"Sign obj=0x1\"",
            "at|(1, -2)",
            "|env",
            "flags|IsPlayer, IsCreature",
            "cp|[a=1 b=2]",
            "empty|"
        ]
    );
}

#[test]
fn eight_hex_digits_are_read_at_once_unless_one_is_anything_else() {
    for place in 0..8 {
        for byte in 0..=u8::MAX {
            let mut text = *b"09AF5C3E";
            text[place] = byte;
            let is_digit = matches!(byte, b'0'..=b'9' | b'A'..=b'F');
            let expected = is_digit.then(|| u32::from_str_radix(str::from_utf8(&text).unwrap(), 16).unwrap());
            assert_eq!(numbers::eight_hex_digits(text), expected);
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(3000))]
    #[test]
    fn a_number_is_read_as_the_standard_parser_reads_it(number in -2e4..2e4_f64, decimals in 0..9usize, is_scientific: bool) {
        let text = if is_scientific { format!("{number:.decimals$E}") } else { format!("{number:.decimals$}") };
        prop_assert_eq!(Cursor::new(text.as_bytes()).number(), text.parse::<f32>().unwrap());
    }

    #[test]
    fn a_usual_step_is_read_as_any_other_is(
        places in prop::array::uniform3(prop::array::uniform3(prop_oneof![-9.0..9.0_f32, -999.0..999.0_f32])),
        (mover, object, objects) in (any::<u32>(), prop::option::of(1..=u64::MAX), 2..10usize),
        [ok, was_grounded, has_hit, environment, is_on_walkable, is_shared] in any::<[bool; 6]>(),
        change in prop::option::of((any::<usize>(), prop_oneof![b' '..=b':', any::<u8>()])),
    ) {
        let [from, target, to] = places.map(Vec3::from);
        let step = Resolve {
            mover: Guid(mover),
            from: (CellId(!mover), from),
            target,
            to: (CellId(mover / 2), to),
            ok,
            was_grounded,
            contact_plane: [ContactPlane::Valid, ContactPlane::LastKnown, ContactPlane::None][objects % 3],
            hit: has_hit.then_some(HitSummary { normal: to, object: object.map(PartId), environment, objects }),
            is_on_walkable,
        };
        let mut text = format!("{step}{}", if is_shared { " tick=90 bot=2" } else { "" }).into_bytes();
        prop_assert!(Resolve::parse_usual(&text).is_some());
        if let Some((place, byte)) = change {
            let place = place % text.len();
            text[place] = byte;
        }
        if let Some(usual) = Resolve::parse_usual(&text) {
            prop_assert_eq!(Record::parse(&text), Some(Reading { record: Record::Resolve(usual), is_whole: true }));
        }
    }

    #[test]
    fn whatever_is_read_of_a_damaged_record_prints_as_one_that_reads(text in prop::sample::select(&OURS[..]), changes in prop::collection::vec(any::<(usize, u8)>(), 0..4), cut in prop::option::of(0..400usize)) {
        let mut bytes = text.as_bytes().to_vec();
        for (place, byte) in changes {
            bytes[place % text.len()] = byte;
        }
        bytes.truncate(cut.unwrap_or(usize::MAX));
        prop_assert!(fields(&bytes).map(|field| field.key.len() + field.value.len()).sum::<usize>() <= bytes.len());
        if let Some(Reading { record, is_whole: true }) = Record::parse(&bytes) {
            prop_assert!(Record::parse(record.to_string().as_bytes()).is_some_and(|again| again.is_whole));
        }
    }
}
