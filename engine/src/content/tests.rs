use super::database::Database;
use super::*;
use crate::dat::records::*;
use crate::dat::{Archive, ArchiveWriter, DatKind, Dats, Id};
use crate::land::Assets;
use crate::net::messages::{PropertyBool, PropertyInt, WeenieType};
use crate::wire::Table;
use proptest::prelude::*;

const RAT: &str = "
DELETE FROM `weenie` WHERE `class_Id` = 7;
INSERT INTO `weenie` (`class_Id`, `class_Name`, `type`, `last_Modified`)
VALUES (7, 'rat', 10, '2005-02-09 10:00:00') /* Creature; of a kind */;
INSERT INTO `weenie_properties_int` (`object_Id`, `type`, `value`)
VALUES (7,   1,         16) /* ItemType */
     , (7,   6,         -1) /* It's ItemsCapacity */;
INSERT INTO `weenie_properties_emote` (`object_Id`, `quest`) VALUES (7, 'a;b\\''); -- it's skipped
SET @parent_id = LAST_INSERT_ID();
INSERT INTO weenie_properties_string (object_id, type, value) VALUES (7, 1, 'Ash''s \\\"Rat\\\" /* no */');
INSERT INTO `weenie_properties_d_i_d` (`object_Id`, `type`, `value`) VALUES (7, 1, 0x02000001)";

fn run(files: &[&str]) -> (Content, Vec<String>) {
    let mut database = Database::default();
    let mut faults = Vec::new();
    for statement in files.iter().flat_map(|text| sql::parse(text)) {
        match statement {
            Ok(statement) => database.run(statement),
            Err(error) => faults.push(error.why),
        }
    }
    (database.into_content(), faults)
}

fn content_of(files: &[&str]) -> Content {
    let (content, faults) = run(files);
    assert_eq!(faults, [""; 0]);
    content
}

#[test]
fn a_weenie_is_read_past_comments_escapes_and_other_tables() {
    let content = content_of(&[RAT]);
    let rat = content.weenie_named("RAT").unwrap();
    assert_eq!(rat.name(), "Ash's \"Rat\" /* no */");
    assert_eq!(rat.properties.weenie_type, WeenieType::Creature);
    assert_eq!(rat.properties.int(PropertyInt::ItemsCapacity), Some(-1));
    assert_eq!(content.weenies_with_setup(DataId(0x0200_0001)).count(), 1);
}

#[test]
fn later_files_replace_change_and_delete_what_earlier_ones_made() {
    let dumped =
        "INSERT INTO `weenie_properties_bool` VALUES (1,7,1,_binary '\x01'),(2,7,13,_binary '\\0'),(3,7,14,b'1');";
    let changed = "UPDATE ace_world.weenie_properties_int SET value = '3' WHERE (object_Id = 7) AND type IN (6, 7);
        DELETE FROM weenie_properties_int WHERE `object_id` > 0 AND `type` <= 1;";
    let content = content_of(&[RAT, dumped, changed]);
    let properties = &content.weenie(WeenieClassId(7)).unwrap().properties;
    assert_eq!([PropertyInt::ItemType, PropertyInt::ItemsCapacity].map(|key| properties.int(key)), [None, Some(3)]);
    assert_eq!([1, 13, 14].map(|key| properties.bool(PropertyBool::from(key))), [true, false, true].map(Some));

    let replaced =
        "DELETE FROM weenie WHERE class_Id = 7; INSERT INTO weenie (class_Id, class_Name) VALUES (7, 'new');";
    assert_eq!(content_of(&[RAT, replaced]).weenie(WeenieClassId(7)).unwrap().name(), "new");
    assert_eq!(content_of(&[RAT, "DROP TABLE IF EXISTS `weenie`;"]).weenies().count(), 0);
}

#[test]
fn spawns_and_portals_are_found_by_landblock() {
    let columns = "obj_Cell_Id, origin_X, origin_Y, origin_Z, angles_W, angles_X, angles_Y, angles_Z";
    let spawn = |guid: u32, cell: u32| {
        format!(
            "INSERT INTO landblock_instance (guid, weenie_Class_Id, {columns}) VALUES ({guid}, 9, {cell}, 1, 2, 3e0, 1, 0, 0, 0);"
        )
    };
    let portal = format!(
        "INSERT INTO weenie (class_Id, class_Name, type) VALUES (9, 'gate', 7);
        INSERT INTO weenie_properties_position (object_Id, position_Type, {columns}) VALUES (9, 2, 0x01250100, 0, 0, 0, 1, 0, 0, 0);"
    );
    let cleared = "DELETE FROM `landblock_instance` WHERE `landblock` = 0xA9B4;";
    let content =
        content_of(&[&portal, &spawn(1, 0xA9B4_0001), &spawn(2, 0xA9B5_0001), cleared, &spawn(3, 0xA9B4_0002)]);
    let portals = content.portals_in(LandblockId(0xA9B4));
    let found: Vec<_> =
        portals.map(|(spawn, _, end)| (spawn.guid.0, spawn.position.frame.origin.z, end.cell.0)).collect();
    assert_eq!(found, [(3, 3.0, 0x0125_0100)]);
    assert_eq!(content.spawns().count(), 2);
}

#[test]
fn a_statement_that_cannot_be_run_is_named_and_the_next_is_run() {
    for (statement, fault) in [
        ("INSERT INTO weenie (class_Id, colour) VALUES (1, 2);", "weenie has no column called colour"),
        ("INSERT INTO weenie (class_Id, type) VALUES (1);", "a row has 1 values for 2 columns"),
        ("INSERT INTO weenie (class_Id) VALUES ('one');", "class_Id takes a number, not \"one\""),
        ("INSERT INTO weenie (class_Id, type) VALUES (1, @kind);", "the SQL from `@kind);` on is not understood"),
        ("DELETE FROM weenie WHERE class_Id = 1 OR type = 1;", "the SQL from `OR type = 1;` on is not understood"),
        ("INSRET INTO weenie;", "the SQL from `INSRET INTO weenie;` on is not understood"),
    ] {
        let (content, faults) = run(&[&format!("{statement}{RAT}")]);
        assert_eq!(faults, [fault]);
        assert_eq!(content.weenies().count(), 1);
    }
}

#[test]
fn a_creature_wears_its_clothes_in_their_colours_and_armour_goes_on_top() {
    let mut writer = ArchiveWriter::new(DatKind::Portal);
    let shades = PalSet { id: DataId(0x0F00_0001), palettes: [0x0400_0001, 0x0400_0002].map(Id::new).into() };
    writer.add(shades.id, &shades).unwrap();
    for number in [1, 2] {
        let part = ClothingPart { index: 9, model_id: Id::new(0x0100_0000 + number), ..ClothingPart::default() };
        let dye = |template: u32| {
            let ranges = vec![ColorRange { offset: 8 * template, num_colors: 16 }];
            let clo_sub_palettes = vec![ClothingPalette { ranges, palette_set: shades.id.typed() }];
            (template, ClothingDye { clo_sub_palettes, ..ClothingDye::default() })
        };
        let table = ClothingTable {
            id: DataId(0x1000_0000 + number),
            clothing_base_effects: Table::from_iter([(
                Id::new(0x0200_0001),
                ClothingFit { clo_object_effects: vec![part] },
            )]),
            clothing_sub_pal_effects: [4, 5].map(dye).into_iter().collect(),
        };
        writer.add(table.id, &table).unwrap();
    }
    let archives = vec![(DatKind::Portal, Archive::new("test".into(), writer.finish().unwrap()).unwrap())];
    let assets = Assets::of_any(Dats::from_archives(Default::default(), archives).unwrap().into());
    let wardrobe = "INSERT INTO weenie (class_Id, class_Name) VALUES (1, 'shirt'), (2, 'breastplate');
        INSERT INTO weenie_properties_int (object_Id, type, value) VALUES (1, 1, 4), (1, 9, 2), (2, 1, 2), (2, 9, 512);
        INSERT INTO weenie_properties_d_i_d (object_Id, type, value) VALUES (1, 7, 0x10000001), (2, 7, 0x10000002), (7, 6, 0x04000009);
        INSERT INTO weenie_properties_create_list (object_Id, destination_Type, weenie_Class_Id, palette, shade)
        VALUES (7, 2, 2, 0, 0), (7, 2, 1, 5, 0.9), (7, 4, 1, 4, 0);";
    let content = content_of(&[RAT, wardrobe]);
    let changes = content.look_of(&assets, content.weenie(WeenieClassId(7)).unwrap()).unwrap().changes;
    assert_eq!(changes.palette_id, Some(Id::new(0x0400_0009)));
    assert_eq!(changes.anim_part_changes, [PartChange { part_index: 9, part_id: Id::new(0x0100_0002) }]);
    let dyes: Vec<_> = changes.sub_palettes.iter().map(|dye| (dye.sub_id.0, dye.offset, dye.num_colors)).collect();
    assert_eq!(dyes, [(0x0400_0002, 5, 2), (0x0400_0001, 4, 2)]);
}

#[test]
fn a_comment_with_no_end_is_one_fault() {
    let (content, faults) = run(&[&format!("{RAT}; SET @a = 1 {}", "/* ; ".repeat(3))]);
    assert_eq!(faults, ["a comment has no end"]);
    assert_eq!(content.weenies().count(), 1);
}

proptest! {
    #![proptest_config(crate::seeded(512))]

    #[test]
    fn any_damage_gives_a_fault_or_at_most_the_one_weenie(at: prop::sample::Index, cut in 0..12_usize, junk in "[ -~\\né]{0,3}") {
        let at = at.index(RAT.len());
        let (content, _) = run(&[&format!("{}{junk}{}", &RAT[..at], &RAT[RAT.len().min(at + cut)..])]);
        prop_assert!(content.weenies().count() <= 1);
    }
}
