//! Chooses the element, the weapon, the shield and the ammunition for a monster, and takes them up.

use super::ammunition::{self, Recipe};
use super::armoury::{Armoury, Weapon};
use super::targets::Target;
use super::weaknesses::elements_against;
use crate::dat::records::Skill;
use crate::game::{Command, Destination, GameState};
use crate::net::messages::{CombatMode, DamageType, EquipMask};
use crate::profile::settings::{Element, ItemUses, OffHandChoice, WeaponChoice};
use crate::script::Result;
use crate::script::vtank::Macro;
use crate::space::Guid;
use rand::seq::SliceRandom;
use std::cmp::Reverse;

/// How a monster is to be fought.
#[derive(Clone, PartialEq)]
pub(super) struct Arms {
    pub mode: CombatMode,
    /// With none it is fists or, for magic, any wand.
    pub weapon: Option<Weapon>,
    pub off_hand: Option<Guid>,
    pub has_second_weapon: bool,
    pub supply: Option<Supply>,
    /// What the weapon will deal, and then what spells fall back on.
    pub elements: Vec<DamageType>,
}

/// Where a bow's ammunition comes from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Supply {
    Carried(Guid),
    ToBeMade(Recipe),
}

impl Arms {
    pub(super) fn element(&self) -> DamageType {
        self.elements[0]
    }
}

/// One way of fighting, with the place of its element among those that are wanted.
struct Candidate {
    weapon: Weapon,
    supply: Option<Supply>,
    rank: usize,
}

/// The place in the list of the first element that is dealt.
fn rank(wanted: &[DamageType], dealt: DamageType) -> usize {
    wanted.iter().position(|element| dealt.intersects(*element)).unwrap_or(wanted.len())
}

impl Macro {
    /// The elements in the order that a rule wants them.
    fn wanted_elements(&self, target: &Target) -> Vec<DamageType> {
        let mut elements = elements_against(target.species);
        if target.rule.element == Element::Random {
            elements.shuffle(&mut *self.bot().random());
        }
        if let Some(chosen) = target.rule.element.damage_type() {
            elements.retain(|element| *element != chosen);
            elements.insert(0, chosen);
        }
        elements
    }

    pub(super) fn arms_against(&self, target: &Target) -> Arms {
        let armoury = self.armoury();
        let mut elements = self.wanted_elements(target);
        let rule = &target.rule;
        let is_magic = rule.weapon == WeaponChoice::Wand
            || rule.weapon == WeaponChoice::Auto
                && matches!(rule.element, Element::Harm | Element::Drain | Element::Void);
        self.bot().read(|state| {
            let named = armoury.reserves.iter().find(|weapon| rule.weapon == WeaponChoice::Item(weapon.guid));
            let allowed = armoury.weapons.iter().filter(|weapon| {
                weapon.uses.contains(ItemUses::MAIN_HAND)
                    && rule.element != Element::Fists
                    && (weapon.mode == CombatMode::Magic || !is_magic)
            });
            let judge = |weapon: &Weapon| self.judge(state, &armoury, weapon, target, &elements);
            let chosen = named.and_then(judge).or_else(|| {
                allowed.filter_map(judge).max_by_key(|Candidate { weapon, rank, .. }| {
                    let is_asked_for = rule.element.damage_type().is_some() && *rank == 0;
                    let is_slayer = weapon.slays.is_some() && weapon.slays == target.species;
                    // A wand on the list of one who fights with weapons is there for buffs.
                    let is_for_fighting = weapon.mode != CombatMode::Magic || fights_with_spells(state);
                    (is_for_fighting, is_asked_for, is_slayer, Reverse(*rank), weapon.is_rending, weapon.damage)
                })
            });

            let weapon = chosen.as_ref().map(|chosen| chosen.weapon);
            let mode =
                weapon.map_or(if is_magic { CombatMode::Magic } else { CombatMode::Melee }, |weapon| weapon.mode);
            let is_free_to_choose = mode == CombatMode::Magic && rule.element.damage_type().is_some();
            let dealt = match &chosen {
                Some(chosen) if !is_free_to_choose => elements.get(chosen.rank).copied(),
                None if mode == CombatMode::Melee => Some(DamageType::BLUDGEON),
                _ => None,
            };
            let is_void_wand = weapon.is_some_and(|wand| wand.elements == DamageType::NETHER) && !is_free_to_choose;
            if let Some(dealt) = if is_void_wand { Some(DamageType::NETHER) } else { dealt } {
                elements.retain(|element| *element != dealt);
                elements.insert(0, dealt);
            }
            let has_free_hand = mode != CombatMode::Magic
                && weapon.is_none_or(|weapon| !weapon.is_two_handed && weapon.ammunition.is_none());
            let off_hand = off_hand(state, &armoury, target, weapon, &elements).filter(|_| has_free_hand);
            let has_second_weapon =
                off_hand.and_then(|item| state.weenie(item)?.equip_slots()) == Some(EquipMask::MELEE_WEAPON);
            Arms {
                mode,
                weapon,
                off_hand,
                has_second_weapon,
                supply: chosen.and_then(|chosen| chosen.supply),
                elements,
            }
        })
    }

    /// `None` if the weapon has gone, or has nothing to shoot.
    fn judge(
        &self,
        state: GameState<'_>,
        armoury: &Armoury,
        weapon: &Weapon,
        target: &Target,
        wanted: &[DamageType],
    ) -> Option<Candidate> {
        let weapon = Some(*weapon).filter(|weapon| state.owns(weapon.guid))?;
        let Some(kind) = weapon.ammunition else {
            let is_for_any = weapon.mode == CombatMode::Magic && weapon.elements.is_empty();
            // A plain wand casts the best element, though less well than one that is made for it.
            return Some(Candidate {
                weapon,
                supply: None,
                rank: if is_for_any { 0 } else { rank(wanted, weapon.elements) },
            });
        };
        let stacks = armoury.ammunition.iter().filter(|stack| stack.ammunition == Some(kind) && state.owns(stack.guid));
        let carried = stacks.map(|stack| (Supply::Carried(stack.guid), stack.elements, stack.damage));
        let recipes = self.untried(ammunition::recipes(state, &self.settings(), kind));
        let makeable = recipes.into_iter().map(|recipe| (Supply::ToBeMade(recipe), recipe.element, recipe.difficulty));
        // Prismatic ammunition deals the element of its bow.
        let dealt = |element| match element {
            DamageType::BASE if weapon.elements.is_empty() => DamageType::PIERCE,
            DamageType::BASE => weapon.elements,
            element => element,
        };
        let (supply, element, _) = carried.chain(makeable).max_by_key(|&(supply, element, strength)| {
            let is_asked_for = match target.rule.element {
                Element::Prismatic => element == DamageType::BASE,
                asked => asked.damage_type() == Some(dealt(element)),
            };
            let suits_bow = weapon.elements.intersects(dealt(element));
            let is_carried = matches!(supply, Supply::Carried(_));
            (is_asked_for, suits_bow, Reverse(rank(wanted, dealt(element))), is_carried, strength)
        })?;
        Some(Candidate { weapon, supply: Some(supply), rank: rank(wanted, dealt(element)) })
    }

    /// Puts the arms in the hands. For magic with no wand named, the spell does that.
    pub(super) async fn take_up(&self, arms: &Arms) -> Result<()> {
        let weapon = arms.weapon.map(|weapon| weapon.guid);
        if arms.mode == CombatMode::Magic && weapon.is_none() {
            return Ok(());
        }
        self.fights().armoury.borrow_mut().last_taken = weapon;
        let result = async {
            self.hold(EquipMask::MAIN_HAND, weapon).await?;
            self.hold(EquipMask::SHIELD, arms.off_hand).await?;
            match arms.supply {
                Some(Supply::Carried(stack)) => self.hold(EquipMask::MISSILE_AMMO, Some(stack)).await,
                _ => Ok(()),
            }
        };
        result.await.inspect_err(|_| self.fights().armoury.borrow_mut().forget())
    }

    /// Puts an item in a slot, or empties that.
    pub(super) async fn hold(&self, slot: EquipMask, item: Option<Guid>) -> Result<()> {
        let (held, is_elsewhere) = self
            .bot()
            .read(|state| (state.worn_in(slot).map(|held| held.guid), item.is_some_and(|item| state.is_worn(item))));
        match (held, item) {
            _ if held == item => Ok(()),
            (_, Some(item)) => {
                if is_elsewhere {
                    self.bot().run(Command::stow(item)).await?;
                }
                let wanted = if slot == EquipMask::SHIELD { slot } else { EquipMask::empty() };
                self.bot().run(Command::put(item, Destination::Body(wanted))).await
            }
            (Some(held), None) => self.bot().run(Command::stow(held)).await,
            (None, None) => Ok(()),
        }
    }
}

/// Whether the character's best skill of attack is one of magic.
fn fights_with_spells(state: GameState<'_>) -> bool {
    use Skill::*;
    let best = |skills: &[Skill]| {
        let trained = skills.iter().filter(|skill| state.sheet.is_trained(**skill));
        trained.map(|skill| state.sheet.skill(*skill)).max()
    };
    best(&[WarMagic, VoidMagic]) > best(&[HeavyWeapons, LightWeapons, FinesseWeapons, TwoHandedCombat, MissileWeapons])
}

fn off_hand(
    state: GameState<'_>,
    armoury: &Armoury,
    target: &Target,
    main: Option<Weapon>,
    wanted: &[DamageType],
) -> Option<Guid> {
    let shield = || armoury.shields.iter().copied().find(|shield| state.owns(*shield));
    let second_weapon = || {
        let main = main.filter(|main| main.mode == CombatMode::Melee)?;
        let others = armoury.weapons.iter().filter(|other| {
            other.mode == CombatMode::Melee
                && !other.is_two_handed
                && other.guid != main.guid
                && other.uses.contains(ItemUses::OFF_HAND)
                && state.owns(other.guid)
        });
        others.min_by_key(|other| rank(wanted, other.elements)).map(|other| other.guid)
    };
    match target.rule.off_hand {
        OffHandChoice::None => None,
        OffHandChoice::Shield => shield(),
        OffHandChoice::Weapon => second_weapon(),
        OffHandChoice::Item(item) => {
            Some(item).filter(|item| state.owns(*item) && main.is_none_or(|main| main.guid != *item))
        }
        OffHandChoice::Auto => {
            shield().or_else(|| second_weapon().filter(|_| state.sheet.is_trained(Skill::DualWield)))
        }
    }
}
