//! Every class of object that the sandbox has. New content is a new entry here.

mod equipment;
mod hunting;
mod moor;
mod supplies;
mod town_life;

pub(super) use supplies::SCARAB_NAMES;

use super::spawns::{crypt_entrance, town_entrance};
use super::weenie::DestinationType::{Contain, Shop, Treasure, Wield};
use super::weenie::{DestinationType, EmoteAction, EmoteCategory, Weenie};
use crate::dat::records::{ItemType, Skill};
use crate::net::messages::PropertyDataId::{AlternateCurrency, MotionTable, Setup, Spell};
use crate::net::messages::PropertyInt::{self, *};
use crate::net::messages::{AmmoType, EquipMask, MaterialType, PhysicsState, RadarBehavior, Usable};
use crate::net::messages::{PositionType, PropertyBool, PropertyDataId, PropertyFloat, PropertyString};
use crate::net::messages::{UiEffects as Effects, WeenieClassId, WeenieDescription, WeenieType};
use crate::sandbox::content::{self, DOOR_MOTIONS, FLAME_BOLT, HEAL_SELF, HUMAN, Icon, ObjectModel, Prop};
use crate::space::Position;
use std::sync::LazyLock;

/// Of a school that no character here is trained in.
const NETHER_BOLT: u32 = 5349;
const TOKEN: u32 = 119;

static ALL: LazyLock<Vec<Weenie>> = LazyLock::new(|| {
    [
        gear(),
        goods(),
        creatures(),
        fixtures(),
        equipment::all(),
        supplies::all(),
        moor::all(),
        hunting::all(),
        town_life::all(),
    ]
    .into_iter()
    .flatten()
    .collect()
});

impl Weenie {
    fn portal(class: u32, class_name: &'static str, name: &str, destination: Position) -> Self {
        let portal = Self::new(class, class_name, name, WeenieType::Portal);
        let portal = portal.fixture(ItemType::PORTAL, Icon::Recall, Prop::Portal.id().0);
        portal.ethereal().on_radar().position(PositionType::Destination, destination)
    }

    pub(super) fn all() -> impl Iterator<Item = &'static Self> {
        ALL.iter()
    }

    /// By its class name, in any letter case.
    pub(super) fn named(class_name: &str) -> Option<&'static Self> {
        ALL.iter().find(|weenie| weenie.class_name.eq_ignore_ascii_case(class_name))
    }

    /// For a class that the server's own rules name.
    pub(super) fn known(class_name: &'static str) -> &'static Self {
        Self::named(class_name).expect("a class in this table")
    }

    pub(super) fn of_class(class: WeenieClassId) -> Option<&'static Self> {
        ALL.iter().find(|weenie| weenie.class == class)
    }

    fn looks_like(self, icon: Icon, setup: u32) -> Self {
        self.data(PropertyDataId::Icon, icon.id().0).data(Setup, setup)
    }

    /// Something that can be carried, with the value and burden of one.
    pub(super) fn item(self, item_type: ItemType, icon: Icon, value: u32, burden: u32) -> Self {
        use PhysicsState as State;
        let state = State::ETHEREAL | State::IGNORE_COLLISIONS | State::GRAVITY | State::LIGHTING_ON;
        let item = self.looks_like(icon, ObjectModel::Bundle.id().0).ints([(Value, value), (EncumbranceVal, burden)]);
        let item = item.int(PropertyInt::ItemType, item_type).int(PropertyInt::PhysicsState, state);
        if item_type == ItemType::MONEY { item } else { item.flag(PropertyBool::Inscribable) }
    }

    fn weapon(self, slot: EquipMask, skill: Skill, damage: u32, setup: u32) -> Self {
        self.int(ValidLocations, slot)
            .int(WeaponSkill, skill)
            .int(DamageType, crate::net::messages::DamageType::SLASH)
            .ints([(Damage, damage), (WeaponTime, 30)])
            .float(PropertyFloat::DamageVariance, 0.4)
            .data(Setup, setup)
    }

    pub(super) fn human(self) -> Self {
        let state = PhysicsState::REPORT_COLLISIONS | PhysicsState::GRAVITY | PhysicsState::EDGE_SLIDE;
        Self { max_health: 50, attributes: [60; 6], ..self }
            .looks_like(Icon::Person, HUMAN.0)
            .int(CreatureType, crate::net::messages::CreatureType::Human)
            .data(MotionTable, content::HUMAN_MOTION_TABLE.untyped().0)
            .int(PropertyInt::ItemType, ItemType::CREATURE)
            .int(PropertyInt::PhysicsState, state)
            .ints([(ItemsCapacity, 102), (ContainersCapacity, 7)])
            .flag(PropertyBool::Stuck)
            .on_radar()
    }

    pub(super) fn fixture(self, item_type: ItemType, icon: Icon, setup: u32) -> Self {
        let fixture = self.looks_like(icon, setup).int(PropertyInt::ItemType, item_type).flag(PropertyBool::Stuck);
        fixture.int(PropertyInt::PhysicsState, PhysicsState::REPORT_COLLISIONS | PhysicsState::LIGHTING_ON)
    }

    pub(super) fn ethereal(self) -> Self {
        let state = PhysicsState::from(self.number(PropertyInt::PhysicsState));
        self.int(PropertyInt::PhysicsState, state | PhysicsState::ETHEREAL)
    }

    fn on_radar(self) -> Self {
        self.int(ShowableOnRadar, u8::from(RadarBehavior::ShowAlways))
    }

    fn vendor(self, wares: &[(&'static str, u16)]) -> Self {
        self.human()
            .int(MerchandiseItemTypes, !ItemType::MONEY)
            .ints([(MerchandiseMaxValue, 25_000)])
            .float(PropertyFloat::BuyPrice, 0.8)
            .float(PropertyFloat::SellPrice, 1.2)
            .creates(Shop, wares)
    }
}

fn gear() -> Vec<Weenie> {
    use WeenieType::{Ammunition, Caster, Clothing, Generic, MeleeWeapon, MissileLauncher};
    let caster = |class, class_name, name, effects: Effects| {
        let caster = Weenie::new(class, class_name, name, Caster).item(ItemType::CASTER, Icon::Wand, 60, 50);
        caster.int(ValidLocations, EquipMask::HELD).int(UiEffects, effects).data(Setup, ObjectModel::Wand.id().0)
    };
    let aimed = Usable::SOURCE_WIELDED_TARGET_REMOTE_NEVER_WALK;
    vec![
        Weenie::new(100, "sword", "Short Sword", MeleeWeapon)
            .item(ItemType::MELEE_WEAPON, Icon::Sword, 40, 350)
            .weapon(EquipMask::MELEE_WEAPON, Skill::HeavyWeapons, 12, Prop::Sword.id().0),
        Weenie::new(101, "longsword", "Long Sword", MeleeWeapon)
            .item(ItemType::MELEE_WEAPON, Icon::LongSword, 200, 450)
            .weapon(EquipMask::MELEE_WEAPON, Skill::HeavyWeapons, 18, Prop::Sword.id().0),
        Weenie::new(105, "bow", "Bow", MissileLauncher)
            .item(ItemType::MISSILE_WEAPON, Icon::Bow, 80, 300)
            .weapon(EquipMask::MISSILE_WEAPON, Skill::MissileWeapons, 12, ObjectModel::Bow.id().0)
            .int(PropertyInt::AmmoType, AmmoType::ARROW),
        Weenie::new(106, "arrow", "Arrow", Ammunition)
            .item(ItemType::MISSILE_WEAPON, Icon::Arrow, 1, 2)
            .int(ValidLocations, EquipMask::MISSILE_AMMO)
            .int(PropertyInt::AmmoType, AmmoType::ARROW)
            .ints([(MaxStackSize, 100)]),
        caster(102, "wand", "Wand", Effects::MAGICAL),
        caster(120, "flamewand", "Wand of Flame", Effects::FIRE).data(Spell, FLAME_BOLT.0).int(ItemUseable, aimed),
        caster(121, "healingorb", "Healing Orb", Effects::BOOST_HEALTH)
            .data(Spell, HEAL_SELF.0)
            .int(ItemUseable, aimed),
        Weenie::new(104, "torch", "Torch", Generic)
            .item(ItemType::MISC, Icon::Torch, 5, 20)
            .int(ValidLocations, EquipMask::HELD)
            .data(Setup, ObjectModel::Torch.id().0),
        Weenie::new(107, "helm", "Helm", Clothing)
            .item(ItemType::ARMOR, Icon::Helm, 50, 300)
            .int(ValidLocations, EquipMask::HEAD_WEAR),
        Weenie::new(117, "buckler", "Buckler", Generic)
            .item(ItemType::ARMOR, Icon::Helm, 40, 400)
            .int(ValidLocations, EquipMask::SHIELD),
    ]
}

fn goods() -> Vec<Weenie> {
    use WeenieType::{Book, Coin, Container, CraftTool, Food, Gem, Generic, Healer, Scroll, SpellComponent, Stackable};
    let component = |class, class_name, name, icon, value, burden| {
        let component = Weenie::new(class, class_name, name, SpellComponent);
        component.item(ItemType::SPELL_COMPONENTS, icon, value, burden).ints([(MaxStackSize, 100)])
    };
    vec![
        Weenie::new(WeenieDescription::PYREAL.0, "pyreal", "Pyreal", Coin)
            .item(ItemType::MONEY, Icon::Coins, 1, 0)
            .ints([(MaxStackSize, 25_000)]),
        Weenie::new(TOKEN, "token", "Warden's Token", Stackable)
            .item(ItemType::MISC, Icon::Coins, 1, 0)
            .string(PropertyString::PluralName, "Warden's Tokens")
            .ints([(MaxStackSize, 1000)]),
        Weenie::new(103, "ruby", "Ruby", Gem)
            .item(ItemType::GEM, Icon::Ruby, 120, 5)
            .data(Setup, ObjectModel::Ruby.id().0)
            .int(PropertyInt::MaterialType, MaterialType::Ruby)
            .ints([(ItemWorkmanship, 5)]),
        // No vendor here will pay so much.
        Weenie::new(122, "crown", "Robber's Crown", Generic).item(ItemType::JEWELRY, Icon::Helm, 30_000, 100),
        // Each character may take one.
        Weenie::new(123, "signet", "Warden's Signet", Generic)
            .item(ItemType::JEWELRY, Icon::Coins, 10, 5)
            .string(PropertyString::Quest, "signet"),
        Weenie::new(109, "sack", "Sack", Container)
            .item(ItemType::CONTAINER, Icon::Sack, 20, 15)
            .ints([(ItemsCapacity, 24)]),
        Weenie::new(110, "apple", "Apple", Food)
            .item(ItemType::FOOD, Icon::Apple, 2, 10)
            .ints([(MaxStackSize, 100), (BoostValue, 5)]),
        Weenie::new(111, "healingkit", "Healing Kit", Healer)
            .item(ItemType::MISC, Icon::Kit, 25, 50)
            .int(ItemUseable, Usable::SOURCE_CONTAINED_TARGET_REMOTE_OR_SELF)
            .ints([(BoostValue, 15)]),
        Weenie::new(WeenieDescription::UST.0, "ust", "Ust", CraftTool).item(
            ItemType::TINKERING_TOOL,
            Icon::Ust,
            10,
            10,
        ),
        Weenie::new(113, "salvage", "Salvage", CraftTool)
            .item(ItemType::TINKERING_MATERIAL, Icon::Salvage, 30, 100)
            .int(ItemUseable, Usable::SOURCE_CONTAINED_TARGET_CONTAINED)
            .int(TargetType, ItemType::ITEM)
            .ints([(MaxStructure, super::salvage::FULL_BAG)]),
        Weenie::new(114, "book", "Journal", Book)
            .item(ItemType::WRITABLE, Icon::Book, 10, 25)
            .string(PropertyString::LongDesc, "The warden pays for rubies. The robbers in the crypt have them."),
        Weenie::new(118, "scroll", "Scroll", Scroll)
            .item(ItemType::WRITABLE, Icon::Book, 20, 30)
            .data(Spell, NETHER_BOLT),
        component(115, "scarab", "Lead Scarab", Icon::Scarab, 5, 4),
        component(116, "taper", "Prismatic Taper", Icon::Taper, 3, 1),
    ]
}

fn creatures() -> Vec<Weenie> {
    use EmoteAction::{AwardXp, Give, Tell};
    use WeenieType::{Creature, Vendor};
    const GREETING: &[EmoteAction] = &[Tell("Well met, traveller.")];
    let wares =
        ["longsword", "bow", "arrow", "helm", "wand", "sack", "apple", "healingkit", "ust", "book", "scarab", "taper"];
    let watchman = Weenie::new(201, "watchman", "Watchman", Creature).human().creates(Wield, &[("sword", 1)]);
    let robber = Weenie::new(202, "robber", "Grave Robber", Creature).human().flag(PropertyBool::Attackable);
    vec![
        Weenie::new(1, "human", "Human", Creature)
            .human()
            .creates(Wield, &[("sword", 1)])
            .creates(Contain, &[("wand", 1), ("pyreal", 500), ("scarab", 5), ("taper", 20)]),
        Weenie::new(200, "innkeeper", "Innkeeper", Creature)
            .human()
            .emote(EmoteCategory::Use, GREETING)
            .emote(EmoteCategory::Give(None), &[Tell("Thank you kindly.")]),
        Weenie { looks: Some(content::armoured(content::dyes(0x7A9B_4001))), ..watchman }
            .emote(EmoteCategory::Use, GREETING),
        // A robber notices nobody until it is struck, so a new character can take them one at a time.
        Weenie { max_health: 30, ..robber }
            .ints([(Damage, 4), (XpOverride, 300), (Level, 3)])
            .creates(Treasure, &[("ruby", 1), ("pyreal", 10)]),
        Weenie::new(203, "smith", "Smith", Vendor).vendor(&wares.map(|ware| (ware, 1))),
        Weenie::new(204, "warden", "Warden", Creature)
            .human()
            .emote(
                EmoteCategory::Use,
                &[Tell("Robbers have broken into the crypt, beyond the arch. Bring me a ruby of theirs.")],
            )
            .emote(
                EmoteCategory::Give(Some("ruby")),
                &[
                    Tell("That is one less for the robbers. Take this for your trouble."),
                    Give("pyreal", 200),
                    AwardXp(1000),
                ],
            ),
        Weenie::new(205, "quartermaster", "Quartermaster", Vendor)
            .vendor(&[("apple", 1)])
            .data(AlternateCurrency, TOKEN),
    ]
}

fn fixtures() -> Vec<Weenie> {
    use WeenieType::{Chest, Corpse, Door, House, LifeStone, ProjectileSpell};
    let chest = |class, class_name, name| {
        Weenie::new(class, class_name, name, Chest).fixture(ItemType::CONTAINER, Icon::Chest, ObjectModel::Chest.id().0)
    };
    let flying =
        PhysicsState::MISSILE | PhysicsState::INELASTIC | PhysicsState::REPORT_COLLISIONS | PhysicsState::LIGHTING_ON;
    vec![
        Weenie::portal(300, "portalcrypt", "Portal to the Crypt", crypt_entrance())
            .string(PropertyString::AppraisalPortalDestination, "The crypt"),
        Weenie::portal(301, "portaltown", "Portal to the Town", town_entrance())
            .string(PropertyString::AppraisalPortalDestination, "The town"),
        Weenie::new(302, "door", "Door", Door)
            .fixture(ItemType::MISC, Icon::Recall, ObjectModel::Door.id().0)
            .data(MotionTable, DOOR_MOTIONS.0),
        chest(303, "chest", "Chest").creates(Contain, &[("ruby", 1)]),
        chest(304, "bones", "Heap of Bones")
            .data(Setup, ObjectModel::Bones.id().0)
            .creates(Contain, &[("signet", 1), ("pyreal", 50), ("apple", 60)]),
        Weenie::new(305, "lifestone", "Lifestone", LifeStone)
            .fixture(ItemType::LIFE_STONE, Icon::Recall, ObjectModel::Lifestone.id().0)
            .on_radar(),
        Weenie::new(307, "house", "Cottage", House)
            .fixture(ItemType::MISC, Icon::Chest, ObjectModel::Lifestone.id().0)
            .int(
                PropertyInt::PhysicsState,
                PhysicsState::ETHEREAL | PhysicsState::IGNORE_COLLISIONS | PhysicsState::NO_DRAW,
            )
            .flag(PropertyBool::UiHidden),
        Weenie::new(21, "corpse", "Corpse", Corpse).fixture(ItemType::CONTAINER, Icon::Chest, HUMAN.0).ethereal(),
        Weenie::new(306, "flamebolt", "Flame Bolt", ProjectileSpell)
            .fixture(ItemType::empty(), Icon::Bolt, ObjectModel::Ruby.id().0)
            .int(PropertyInt::PhysicsState, flying)
            .flag(PropertyBool::UiHidden),
    ]
}

#[test]
fn each_class_has_its_own_number_and_name_and_all_that_is_named_is_there() {
    for weenie in ALL.iter() {
        assert!(std::ptr::eq(Weenie::known(weenie.class_name), weenie), "{}", weenie.class_name);
        assert!(std::ptr::eq(Weenie::of_class(weenie.class).unwrap(), weenie), "{}", weenie.class_name);
        let emoted = weenie.emotes.iter().flat_map(|emote| match *emote {
            (EmoteCategory::Give(wanted), EmoteAction::Give(given, _)) => [wanted, Some(given)],
            (EmoteCategory::Give(wanted), _) => [wanted, None],
            (_, EmoteAction::Give(given, _)) => [None, Some(given)],
            _ => [None, None],
        });
        for named in weenie.create_list.iter().map(|entry| entry.class_name).chain(emoted.flatten()) {
            assert!(Weenie::named(named).is_some(), "{named}");
        }
    }
}
