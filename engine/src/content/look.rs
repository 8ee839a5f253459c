//! What an object of a weenie looks like, dressed and dyed as ACE's `CalculateObjDesc` does it.
//!
//! What ACE leaves to chance is left out: clothes that come as treasure, and the face of a person who has none set.

use super::{Content, CreateEntry, Destination, Weenie};
use crate::dat::records::{ClothingTable, ItemType, ObjDesc, PartChange, Setup, TextureChange};
use crate::dat::{DataId, Id};
use crate::land::{Assets, BodyColor};
use crate::net::messages::{EquipMask, PropertyBool, PropertyDataId, PropertyFloat, PropertyInt};
use crate::world::ModelAppearance;

/// The part of a person that is the head.
const HEAD: u8 = 16;
/// A mesh with nothing to draw.
const EMPTY_MESH: u32 = 0x0100_01EC;

/// A weenie's clothing table, in its colour.
struct Garment {
    table: ClothingTable,
    palette_template: Option<u32>,
    shade: Option<f64>,
}

impl Garment {
    fn of(assets: &Assets, weenie: &Weenie) -> Option<Self> {
        Some(Self {
            table: assets.read(weenie.record(PropertyDataId::ClothingBase)?.typed())?,
            palette_template: weenie.properties.int(PropertyInt::PaletteTemplate).map(i32::cast_unsigned),
            shade: weenie.properties.float(PropertyFloat::Shade),
        })
    }

    fn recolored_by(self, entry: &CreateEntry) -> Self {
        Self {
            palette_template: Some(entry.palette_template).filter(|template| *template > 0).or(self.palette_template),
            shade: Some(entry.shade).filter(|shade| *shade > 0.0).or(self.shade),
            ..self
        }
    }

    fn dye(&self, assets: &Assets, changes: &mut ObjDesc) {
        if let Some(dye) = self.table.dye_for(self.palette_template.unwrap_or(0)) {
            changes.dye(assets, dye, self.shade.unwrap_or(0.0));
        }
    }
}

impl Weenie {
    fn int_bits(&self, key: PropertyInt) -> u32 {
        self.properties.int(key).unwrap_or(0).cast_unsigned()
    }

    fn slots(&self) -> EquipMask {
        self.int_bits(PropertyInt::ValidLocations).into()
    }

    /// Where it comes among worn things: clothes and then armour, each from the inside out.
    fn layer(&self) -> (bool, u8, u32) {
        let is_armor = ItemType::from(self.int_bits(PropertyInt::ItemType)) == ItemType::ARMOR
            || self.slots().intersects(EquipMask::ARMOR | EquipMask::EXTREMITY);
        let top_layer = match self.properties.bool(PropertyBool::TopLayerPriority) {
            Some(false) if is_armor => 0,
            Some(true) if is_armor => 2,
            _ => 1,
        };
        (is_armor, top_layer, self.int_bits(PropertyInt::ClothingPriority))
    }

    /// The head, the face and the colours that its own properties give.
    fn body(&self) -> ObjDesc {
        use PropertyDataId as Key;
        let mut changes =
            ObjDesc { palette_id: self.record(Key::PaletteBase).map(DataId::typed), ..ObjDesc::default() };
        if let Some(head) = self.record(Key::HeadObject) {
            changes.replace_part(PartChange { part_index: HEAD, part_id: head.typed() });
        }
        let colors = [
            (Key::HairPalette, BodyColor::Hair),
            (Key::SkinPalette, BodyColor::Skin),
            (Key::EyesPalette, BodyColor::Eyes),
        ];
        for (key, color) in colors {
            changes.sub_palettes.extend(self.record(key).map(|palette| color.taken_from(palette.typed())));
        }
        for (old, new) in [
            (Key::DefaultEyesTexture, Key::EyesTexture),
            (Key::DefaultNoseTexture, Key::NoseTexture),
            (Key::DefaultMouthTexture, Key::MouthTexture),
        ] {
            if let Some((old, new)) = self.record(old).zip(self.record(new)) {
                let change = TextureChange { part_index: HEAD, old_texture: old.typed(), new_texture: new.typed() };
                changes.texture_changes.push(change);
            }
        }
        changes
    }
}

impl Content {
    /// What a creature always wears, in the order in which it is put on.
    fn worn_by<'a>(&'a self, weenie: &'a Weenie) -> Vec<(&'a CreateEntry, &'a Weenie)> {
        let wielded = weenie.create_list.iter().filter(|entry| entry.destination == Destination::WIELD);
        let mut worn: Vec<_> = wielded.filter_map(|entry| Some((entry, self.weenie(entry.class_id)?))).collect();
        worn.retain(|(_, item)| item.slots().intersects(EquipMask::CLOTHING | EquipMask::ARMOR | EquipMask::CLOAK));
        worn.sort_by_key(|(_, item)| item.layer());
        worn
    }

    /// Puts on what a creature wears, and says whether any of it shows.
    fn dress(&self, assets: &Assets, weenie: &Weenie, body: Id<Setup>, changes: &mut ObjDesc) -> bool {
        let mut is_covered = false;
        for (entry, item) in self.worn_by(weenie) {
            if item.record(PropertyDataId::ClothingBase).is_none() {
                // Such an item's own model is a whole body.
                let parts =
                    item.setup().and_then(|setup| assets.read::<Setup>(setup.typed())).unwrap_or_default().parts;
                for (part_index, part_id) in (0..=u8::MAX).zip(parts) {
                    if part_index != HEAD || part_id.0 != EMPTY_MESH {
                        changes.replace_part(PartChange { part_index, part_id });
                        is_covered = true;
                    }
                }
            } else if let Some(garment) = Garment::of(assets, item).map(|garment| garment.recolored_by(entry))
                && let Some(fit) = garment.table.fit_for(body)
            {
                changes.put_on(fit);
                garment.dye(assets, changes);
                is_covered |= !fit.clo_object_effects.is_empty();
            }
        }
        is_covered
    }

    /// A weenie's model, with the changes that its face, clothes and dyes make to it. `None` if it has no model.
    pub fn look_of(&self, assets: &Assets, weenie: &Weenie) -> Option<ModelAppearance> {
        let model = weenie.setup()?;
        let mut changes = weenie.body();
        let is_creature = ItemType::from(weenie.int_bits(PropertyInt::ItemType)).contains(ItemType::CREATURE);
        if is_creature && self.worn_by(weenie).is_empty() && weenie.own_look != ObjDesc::default() {
            for part in &weenie.own_look.anim_part_changes {
                changes.replace_part(*part);
            }
            changes.sub_palettes.extend(&weenie.own_look.sub_palettes);
            changes.texture_changes.extend(&weenie.own_look.texture_changes);
        } else if !(is_creature && self.dress(assets, weenie, model.typed(), &mut changes))
            && let Some(own) = Garment::of(assets, weenie)
            && let Some(fit) = own.table.clothing_base_effects.get(model.typed())
        {
            changes.put_on(fit);
            if own.palette_template.is_some() || own.shade.is_some() {
                own.dye(assets, &mut changes);
            }
        }
        // A base palette is sent only with colours to go in it.
        if changes.sub_palettes.is_empty() {
            changes.palette_id = None;
        }
        Some(ModelAppearance { model, changes })
    }
}
