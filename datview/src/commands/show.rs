//! `show`: a record, an object that the dats place, or a weenie.

use super::landblock::{fixture_row, name_of};
use crate::output::{HEADING, Output};
use crate::report::{list, row, text};
use crate::source::Source;
use crate::target::{Target, weenie_id};
use acdream_engine::content::{Content, Weenie};
use acdream_engine::dat::AnyRecord;
use acdream_engine::dat::records::Setup;
use acdream_engine::net::messages::PaletteTemplate;
use acdream_engine::viewer::described_for_people;
use acdream_engine::wire::{Describe, Node, Table, printable};
use std::io::Write;

pub(super) fn run(source: &Source, target: &Target, out: &mut Output) -> anyhow::Result<()> {
    if let Some(weenie) = source.weenie(target)?
        && let Some(content) = source.content()?
    {
        return show_weenie(source, content, weenie, out);
    }
    let file = source.find_target(target)?;
    let mut context = Vec::new();
    if let Target::Entity(id) = target {
        context.push(("entity", fixture_row(source.entity(*id)?.fixture())));
    }
    if file.is_setup()
        && let Some(content) = source.content()?
    {
        let weenie_row = |weenie: &Weenie| row! { id: text(weenie_id(weenie.class_id)), name: text(weenie.name()) };
        context.push(("weenies", list(content.weenies_with_setup(file.id()).map(weenie_row))));
    }
    if out.is_json {
        let Node::Struct(mut fields) = source.line(&file)? else { return Ok(()) };
        fields.extend(context);
        return out.print(&Node::Struct(fields));
    }
    let tree = match source.decode(&file)? {
        AnyRecord::Setup(setup) => setup_for_people(&setup),
        record => described_for_people(&source.dats, &record),
    };
    let heading = out.styled(HEADING, format_args!("{} {}", file.kind_name(), file.id()));
    writeln!(out, "{heading} in the {} dat, {} bytes", file.dat, file.entry.size)?;
    out.print(&Node::Struct(context))?;
    out.print(&tree)
}

/// Puts the three lists of parts side by side, and leaves the poses to `placements`.
fn setup_for_people(setup: &Setup) -> Node {
    let Node::Struct(mut fields) = setup.describe() else { return Node::Absent };
    fields.retain(|(name, _)| !matches!(*name, "parent_index" | "default_scale"));
    for (name, value) in &mut fields {
        let part = |(index, gfx_obj)| {
            let parent = setup
                .parent_index
                .as_ref()
                .and_then(|parents| parents.get(index))
                .filter(|parent| **parent != u32::MAX);
            row! { part: index as u32, gfx_obj: gfx_obj, parent: parent.copied(), default_scale: setup.scale_of(index) }
        };
        match *name {
            "parts" => *value = list(setup.parts.iter().copied().enumerate().map(part)),
            "placement_frames" => {
                *value = list(setup.placement_frames.iter().map(|(placement, _)| placement.describe()))
            }
            _ => {}
        }
    }
    Node::Struct(fields)
}

/// A table of properties, under their names in JSON too.
fn by_name<K: ToString, V>(table: &Option<Table<K, V>>, describe: impl Fn(&K, &V) -> Node) -> Node {
    let entries = table.iter().flat_map(|table| table.iter());
    Node::Map(entries.map(|(key, value)| (Node::Text(key.to_string()), describe(key, value))).collect())
}

fn show_weenie(source: &Source, content: &Content, weenie: &Weenie, out: &mut Output) -> anyhow::Result<()> {
    let properties = &weenie.properties;
    let create_list = weenie.create_list.iter().map(|entry| {
        row! {
            destination: entry.destination,
            weenie: text(weenie_id(entry.class_id)),
            palette_template: PaletteTemplate::from(entry.palette_template),
            shade: entry.shade,
            name: name_of(content, entry.class_id),
        }
    });
    let generates =
        weenie.generates.iter().map(|id| row! { weenie: text(weenie_id(*id)), name: name_of(content, *id) });
    let spawns = content.spawns().filter(|spawn| spawn.class_id == weenie.class_id);
    let id = weenie_id(weenie.class_id);
    if !out.is_json {
        let heading = out.styled(HEADING, format_args!("{id} {}", printable(weenie.name())));
        writeln!(out, "{heading}")?;
    }
    out.print(&row! {
        id: id,
        class_id: weenie.class_id,
        class_name: weenie.class_name,
        weenie_type: properties.weenie_type,
        strings: by_name(&properties.string_properties, |_, value| value.describe()),
        data_ids: by_name(&properties.data_properties, |_, value| value.describe()),
        ints: by_name(&properties.int_properties, |key, value| {
            key.value_name(*value).map_or(value.describe(), |name| Node::Named((*value).into(), name))
        }),
        floats: by_name(&properties.float_properties, |_, value| value.describe()),
        bools: by_name(&properties.bool_properties, |_, value| value.describe()),
        positions: by_name(&properties.position_properties, |_, value| text(value)),
        create_list: list(create_list),
        generates: list(generates),
        look: content.look_of(&source.assets(), weenie).map(|look| look.changes),
        spawns: list(spawns.map(|spawn| row! { guid: spawn.guid, loc: text(spawn.position) })),
    })
}
