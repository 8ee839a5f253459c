//! Spells and their components.

use super::prelude::*;

open_enum! {
    MagicSchool: u32 {
        None = 0,
        War = 1,
        Life = 2,
        ItemEnchantment = 3,
        CreatureEnchantment = 4,
        Void = 5,
    }
}

open_enum! {
    SpellType: u32 {
        None = 0,
        Enchantment = 1,
        Projectile = 2,
        Boost = 3,
        Transfer = 4,
        PortalLink = 5,
        PortalRecall = 6,
        PortalSummon = 7,
        PortalSending = 8,
        Dispel = 9,
        LifeProjectile = 10,
        FellowBoost = 11,
        FellowEnchantment = 12,
        FellowPortalSending = 13,
        FellowDispel = 14,
        EnchantmentProjectile = 15,
    }
}

impl SpellType {
    fn lasts(self) -> bool {
        matches!(self, Self::Enchantment | Self::FellowEnchantment)
    }
}

flags! {
    SpellFlags: u32 {
        RESISTABLE = 0x1,
        PK_SENSITIVE = 0x2,
        BENEFICIAL = 0x4,
        SELF_TARGETED = 0x8,
        REVERSED = 0x10,
        NOT_INDOOR = 0x20,
        NOT_OUTDOOR = 0x40,
        NOT_RESEARCHABLE = 0x80,
        PROJECTILE = 0x100,
        CREATURE_SPELL = 0x200,
        EXCLUDED_FROM_ITEM_DESCRIPTIONS = 0x400,
        IGNORES_MANA_CONVERSION = 0x800,
        NON_TRACKING_PROJECTILE = 0x1000,
        FELLOWSHIP = 0x2000,
        FAST_CAST = 0x4000,
        INDOOR_LONG_RANGE = 0x8000,
        DAMAGE_OVER_TIME = 0x10000,
    }
}

flags! {
    /// The broad kinds of object.
    ItemType: u32 {
        NONE = 0x0 as "None",
        MELEE_WEAPON = 0x1 as "MeleeWeapon",
        ARMOR = 0x2 as "Armor",
        CLOTHING = 0x4 as "Clothing",
        JEWELRY = 0x8 as "Jewelry",
        CREATURE = 0x10 as "Creature",
        FOOD = 0x20 as "Food",
        MONEY = 0x40 as "Money",
        MISC = 0x80 as "Misc",
        MISSILE_WEAPON = 0x100 as "MissileWeapon",
        CONTAINER = 0x200 as "Container",
        USELESS = 0x400 as "Useless",
        GEM = 0x800 as "Gem",
        SPELL_COMPONENTS = 0x1000 as "SpellComponents",
        WRITABLE = 0x2000 as "Writable",
        KEY = 0x4000 as "Key",
        CASTER = 0x8000 as "Caster",
        PORTAL = 0x10000 as "Portal",
        LOCKABLE = 0x20000 as "Lockable",
        PROMISSORY_NOTE = 0x40000 as "PromissoryNote",
        MANA_STONE = 0x80000 as "ManaStone",
        SERVICE = 0x100000 as "Service",
        MAGIC_WIELDABLE = 0x200000 as "MagicWieldable",
        CRAFT_COOKING_BASE = 0x400000 as "CraftCookingBase",
        CRAFT_ALCHEMY_BASE = 0x800000 as "CraftAlchemyBase",
        CRAFT_FLETCHING_BASE = 0x2000000 as "CraftFletchingBase",
        CRAFT_ALCHEMY_INTERMEDIATE = 0x4000000 as "CraftAlchemyIntermediate",
        CRAFT_FLETCHING_INTERMEDIATE = 0x8000000 as "CraftFletchingIntermediate",
        LIFE_STONE = 0x10000000 as "LifeStone",
        TINKERING_TOOL = 0x20000000 as "TinkeringTool",
        TINKERING_MATERIAL = 0x40000000 as "TinkeringMaterial",
        GAMEBOARD = 0x80000000 as "Gameboard",
        PORTAL_MAGIC_TARGET = 0x10010000 as "PortalMagicTarget",
        LOCKABLE_MAGIC_TARGET = 0x280 as "LockableMagicTarget",
        VESTEMENTS = 0x6 as "Vestements",
        WEAPON = 0x101 as "Weapon",
        WEAPON_OR_CASTER = 0x8101 as "WeaponOrCaster",
        ITEM = 0x2DFBEF as "Item",
        REDIRECTABLE_ITEM_ENCHANTMENT_TARGET = 0x8107 as "RedirectableItemEnchantmentTarget",
        ITEM_ENCHANTABLE_TARGET = 0x88B8F as "ItemEnchantableTarget",
        VENDOR_SHOP_KEEP = 0x480467A7 as "VendorShopKeep",
        VENDOR_GROCER = 0x446220 as "VendorGrocer",
    }
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct SpellTable {
    pub id: DataId,
    #[wire(with = Bucketed(Plain))]
    pub spells: Table<u32, Spell>,
    #[wire(with = Bucketed(Plain))]
    pub spells_sets: Table<u32, SpellSet>,
}

impl SpellTable {
    pub const ID: Id<Self> = Id::new(0x0E00_000E);
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
#[doc(alias = "SpellBase")]
pub struct Spell {
    #[wire(with = Obfuscated)]
    pub name: String,
    #[wire(with = Obfuscated)]
    pub description: String,
    pub school: MagicSchool,
    pub icon: Id<RenderSurface>,
    pub category: u32,
    pub bitfield: SpellFlags,
    pub base_mana: u32,
    pub base_range_constant: f32,
    pub base_range_mod: f32,
    pub power: u32,
    pub spell_economy_mod: f32,
    pub formula_version: u32,
    pub component_loss: f32,
    pub meta_spell_type: SpellType,
    pub meta_spell_id: u32,
    #[wire(when = meta_spell_type.lasts())]
    pub duration: Option<f64>,
    #[wire(when = meta_spell_type.lasts())]
    pub degrade_modifier: Option<f32>,
    #[wire(when = meta_spell_type.lasts())]
    pub degrade_limit: Option<f32>,
    #[wire(when = *meta_spell_type == SpellType::PortalSummon)]
    pub portal_lifetime: Option<f64>,
    #[wire(with = Enciphered::by(name, description))]
    pub components: SpellFormula,
    pub caster_effect: PlayScript,
    pub target_effect: PlayScript,
    pub fizzle_effect: PlayScript,
    pub recovery_interval: f64,
    pub recovery_amount: f32,
    pub display_order: u32,
    pub non_component_target_type: ItemType,
    pub mana_mod: u32,
}

/// Eight slots, deciphered but otherwise as stored.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct SpellFormula(pub [Option<u32>; 8]);

impl SpellFormula {
    /// Keys into the component table. Some retail slots decipher with rubbish above their low byte.
    pub fn components(&self) -> impl Iterator<Item = u32> {
        self.0.into_iter().flatten().map(|slot| slot & 0xFF).filter(|component| *component != 0)
    }

    /// Whether its description, which is the list of components, says all that the slots hold.
    pub(in crate::dat) fn is_described_in_full(&self) -> bool {
        let described = self.components().map(Some).chain(std::iter::repeat(None));
        described.take(self.0.len()).eq(self.0)
    }
}

impl Describe for SpellFormula {
    fn describe(&self) -> Node {
        self.components().collect::<Vec<_>>().describe()
    }
}

impl RecordPart for SpellFormula {
    fn rebuild(json: Json<'_>) -> std::result::Result<Self, RebuildError> {
        let components = Vec::<u8>::rebuild(json)?;
        let formula = Self(std::array::from_fn(|slot| components.get(slot).copied().map(u32::from)));
        if components.len() > formula.0.len() {
            return Err(RebuildError::new(format!("a spell has at most {} components", formula.0.len())));
        }
        Ok(formula)
    }
}

/// A formula's slots are stored with a key added that comes from the spell's texts.
struct Enciphered(u32);

impl Enciphered {
    fn by(name: &str, description: &str) -> Self {
        Self((text_hash(name) % 0x1210_7680).wrapping_add(text_hash(description) % 0xBEAD_CF45))
    }
}

/// The PJW hash, over bytes taken as signed.
pub(crate) fn text_hash(text: &str) -> u32 {
    to_windows_1252(text).unwrap_or_default().into_iter().fold(0, |hash, byte| {
        let hash = (hash << 4).wrapping_add_signed(byte.cast_signed().into());
        (hash ^ (hash & 0xF000_0000) >> 24) & 0x0FFF_FFFF
    })
}

impl Codec<SpellFormula> for Enciphered {
    fn decode(&self, reader: &mut Reader<'_, impl Observer>) -> Result<SpellFormula> {
        Ok(SpellFormula(reader.read::<[u32; 8]>()?.map(|slot| (slot != 0).then(|| slot.wrapping_sub(self.0)))))
    }
    fn encode(&self, formula: &SpellFormula, writer: &mut Writer) {
        writer.write(&formula.0.map(|slot| slot.map_or(0, |component| component.wrapping_add(self.0))));
    }
}

/// The spells that a set of equipment gives, by the number of pieces worn.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct SpellSet {
    #[wire(with = Bucketed(Plain))]
    pub spell_set_tiers: Table<u32, SpellSetTier>,
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct SpellSetTier {
    pub spells: Vec<u32>,
}

open_enum! {
    ComponentType: u32 {
        None = 0,
        Scarab = 1,
        Herb = 2,
        Powder = 3,
        Potion = 4,
        Talisman = 5,
        Taper = 6,
        Pea = 7,
    }
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct SpellComponentTable {
    pub id: DataId,
    #[wire(with = Bucketed(Plain))]
    pub components: Table<u32, SpellComponent>,
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct SpellComponent {
    #[wire(with = Obfuscated)]
    pub name: String,
    pub category: u32,
    pub icon: Id<RenderSurface>,
    pub r#type: ComponentType,
    pub gesture: MotionCommand,
    pub time: f32,
    #[wire(with = Obfuscated)]
    pub text: String,
    pub cdm: f32,
}

impl SpellComponentTable {
    pub const ID: Id<Self> = Id::new(0x0E00_000F);
}
