//! What can be carried.

use super::actor::weenie;
use crate::dat::records::{ItemType, ParentLocation, Placement};
use crate::net::messages::*;
use crate::sandbox::content::{Icon, ObjectModel, Prop};
use crate::space::{Guid, Position};

const HAND: ParentLocation = ParentLocation::RightHand;
const POSE: Placement = Placement::RightHandCombat;
/// The spell on a scroll.
const NETHER_BOLT: SpellId = SpellId(5349);
pub(super) const SACK_CAPACITY: u8 = 24;
const FIRST_WEENIE_CLASS: u32 = 100;

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString)]
#[strum(ascii_case_insensitive)]
pub(super) enum ItemKind {
    Sword,
    LongSword,
    Wand,
    Ruby,
    Torch,
    Bow,
    Arrow,
    Helm,
    Pyreal,
    Sack,
    Apple,
    HealingKit,
    Ust,
    Salvage,
    Book,
    Scarab,
    Taper,
    Buckler,
    /// The scroll's spell is of a school that no character here is trained in.
    Scroll,
}

impl ItemKind {
    pub(super) fn slot(self) -> Option<EquipMask> {
        match self {
            Self::Sword | Self::LongSword => Some(EquipMask::MELEE_WEAPON),
            Self::Wand | Self::Torch => Some(EquipMask::HELD),
            Self::Bow => Some(EquipMask::MISSILE_WEAPON),
            Self::Arrow => Some(EquipMask::MISSILE_AMMO),
            Self::Buckler => Some(EquipMask::SHIELD),
            Self::Helm => Some(EquipMask::HEAD_WEAR),
            _ => None,
        }
    }

    pub(super) fn max_stack_size(self) -> u16 {
        match self {
            Self::Pyreal => 25_000,
            Self::Arrow | Self::Apple | Self::Scarab | Self::Taper => 100,
            _ => 1,
        }
    }

    /// The damage of a weapon at half power.
    pub(super) fn damage(self) -> Option<u32> {
        match self {
            Self::Sword | Self::Bow => Some(10),
            Self::LongSword => Some(15),
            _ => None,
        }
    }

    fn template(self) -> ItemTemplate {
        let (name, r#type, icon, value, burden) = match self {
            Self::Sword => ("Short Sword", ItemType::MELEE_WEAPON, Icon::Sword, 40, 350),
            Self::LongSword => ("Long Sword", ItemType::MELEE_WEAPON, Icon::LongSword, 200, 450),
            Self::Wand => ("Wand", ItemType::CASTER, Icon::Wand, 60, 50),
            Self::Ruby => ("Ruby", ItemType::GEM, Icon::Ruby, 120, 5),
            Self::Torch => ("Torch", ItemType::MISC, Icon::Torch, 5, 20),
            Self::Bow => ("Bow", ItemType::MISSILE_WEAPON, Icon::Bow, 80, 300),
            Self::Arrow => ("Arrow", ItemType::MISSILE_WEAPON, Icon::Arrow, 1, 2),
            Self::Helm => ("Helm", ItemType::ARMOR, Icon::Helm, 50, 300),
            Self::Pyreal => ("Pyreal", ItemType::MONEY, Icon::Coins, 1, 0),
            Self::Sack => ("Sack", ItemType::CONTAINER, Icon::Sack, 20, 15),
            Self::Apple => ("Apple", ItemType::FOOD, Icon::Apple, 2, 10),
            Self::HealingKit => ("Healing Kit", ItemType::MISC, Icon::Kit, 25, 50),
            Self::Ust => ("Ust", ItemType::TINKERING_TOOL, Icon::Ust, 10, 10),
            Self::Salvage => ("Bag of Salvage", ItemType::TINKERING_MATERIAL, Icon::Sack, 30, 100),
            Self::Book => ("Journal", ItemType::WRITABLE, Icon::Book, 10, 25),
            Self::Scarab => ("Lead Scarab", ItemType::SPELL_COMPONENTS, Icon::Scarab, 5, 4),
            Self::Buckler => ("Buckler", ItemType::ARMOR, Icon::Helm, 40, 400),
            Self::Scroll => ("Scroll", ItemType::WRITABLE, Icon::Book, 20, 30),
            Self::Taper => ("Prismatic Taper", ItemType::SPELL_COMPONENTS, Icon::Taper, 3, 1),
        };
        ItemTemplate { name, r#type, icon, value, burden }
    }
}

/// What all items of one kind have in common. The value and the burden are those of a single item.
struct ItemTemplate {
    name: &'static str,
    r#type: ItemType,
    icon: Icon,
    value: u32,
    burden: u16,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Item {
    pub guid: Guid,
    pub kind: ItemKind,
    pub count: u16,
    pub is_wielded: bool,
    /// The side pack that it is in.
    pub pack: Option<Guid>,
    pub position: SequenceNumber,
}

impl Item {
    pub(super) fn new(guid: Guid, kind: ItemKind) -> Self {
        Self { guid, kind, count: 1, is_wielded: false, pack: None, position: SequenceNumber(0) }
    }

    pub(super) fn is_in_hand(&self) -> bool {
        self.is_wielded && self.kind.slot().is_some_and(|slot| slot.intersects(EquipMask::MAIN_HAND))
    }

    pub(super) fn value(&self) -> u32 {
        self.kind.template().value * u32::from(self.count)
    }

    pub(super) fn burden(&self) -> u16 {
        self.kind.template().burden * self.count
    }

    /// How its wielder's description lists it.
    pub(super) fn holding(&self) -> Holding {
        Holding { object_id: self.guid, location: HAND }
    }

    pub(super) fn content_profile(&self) -> ContentProfile {
        let container_type =
            if self.kind == ItemKind::Sack { ContainerType::Container } else { ContainerType::NonContainer };
        ContentProfile { object_id: self.guid, container_type }
    }

    pub(super) fn weenie(&self) -> WeenieDescription {
        let kind = self.kind;
        let ItemTemplate { name, r#type, icon, .. } = kind.template();
        let stack = Some(kind.max_stack_size()).filter(|most| *most > 1);
        let mut behavior = ObjectDescriptionFlag::empty();
        behavior.set(ObjectDescriptionFlag::INSCRIBABLE, kind != ItemKind::Pyreal);
        behavior.set(ObjectDescriptionFlag::BOOK, kind == ItemKind::Book);
        WeenieDescription {
            weenie_class_id: if kind == ItemKind::Ust {
                WeenieDescription::UST
            } else {
                WeenieClassId(FIRST_WEENIE_CLASS + kind as u32)
            },
            icon: icon.id(),
            value: Some(self.value()),
            burden: Some(self.burden()),
            valid_slots: kind.slot(),
            stack_size: stack.and(Some(self.count)),
            max_stack_size: stack,
            items_capacity: (kind == ItemKind::Sack).then_some(SACK_CAPACITY),
            ammunition_type: matches!(kind, ItemKind::Bow | ItemKind::Arrow).then_some(AmmoType::ARROW),
            useability: (kind == ItemKind::HealingKit).then_some(Usable::SOURCE_CONTAINED_TARGET_REMOTE_OR_SELF),
            material: (kind == ItemKind::Ruby).then_some(MaterialType::Ruby),
            spell_id: (kind == ItemKind::Scroll).then_some(NETHER_BOLT),
            workmanship: (kind == ItemKind::Ruby).then_some(5.0),
            ..weenie(name, r#type, behavior)
        }
    }

    /// As with ACE, an item in the hand has a position as well as a parent, and an instance that is not its parent's.
    pub(super) fn description(&self, keeper: Option<Guid>, at: Position) -> ObjectDescription {
        let setup = match self.kind {
            ItemKind::Sword | ItemKind::LongSword => Prop::Sword.id(),
            ItemKind::Wand => ObjectModel::Wand.id(),
            ItemKind::Torch => ObjectModel::Torch.id(),
            ItemKind::Ruby => ObjectModel::Ruby.id(),
            ItemKind::Bow => ObjectModel::Bow.id(),
            _ => ObjectModel::Bundle.id(),
        };
        let wielder_id = keeper.filter(|_| self.is_wielded);
        let container_id = if self.is_wielded { None } else { self.pack.or(keeper) };
        ObjectDescription {
            object_id: self.guid,
            physics_description: PhysicsDescription {
                state: PhysicsState::ETHEREAL
                    | PhysicsState::IGNORE_COLLISIONS
                    | PhysicsState::GRAVITY
                    | PhysicsState::LIGHTING_ON,
                setup_id: Some(setup.untyped()),
                placement: Some(if self.is_wielded { POSE } else { Placement::Resting }),
                position: (keeper.is_none() || self.is_in_hand()).then_some(at),
                parent: wielder_id.filter(|_| self.is_in_hand()).map(|object_id| Holding { object_id, location: HAND }),
                stamps: ObjectSequences { position: self.position, ..ObjectSequences::default() },
                ..PhysicsDescription::default()
            },
            weenie_description: WeenieDescription {
                wielder_id,
                container_id,
                slot: self.kind.slot().filter(|_| self.is_wielded),
                ..self.weenie()
            },
            ..ObjectDescription::default()
        }
    }

    pub(super) fn parenting(&mut self, parent_id: Guid, instance: SequenceNumber) -> ServerMessage {
        let child_id = self.guid;
        let child_position = self.position.advance();
        ServerMessage::ParentEvent(Parenting {
            parent_id,
            child_id,
            location: HAND,
            placement: POSE,
            instance,
            child_position,
        })
    }

    pub(super) fn pickup(&mut self) -> ServerMessage {
        ServerMessage::PickupEvent {
            object_id: self.guid,
            instance: SequenceNumber(0),
            position: self.position.advance(),
        }
    }

    pub(super) fn deletion(&self) -> ServerMessage {
        ServerMessage::ObjectDelete { object_id: self.guid, instance: PaddedSequence::default() }
    }
}
