//! The pictures of retail's own interface that ours uses too, where the dats have them.

use super::{Assets, Icon};
use crate::dat::records::{Element, ElementState, LayoutDesc, Media, RenderSurface};
use crate::dat::{DatKind, Id};
use crate::net::messages::EquipMask;

/// The layout that has a template for each kind of square that holds an item.
const SQUARES: Id<LayoutDesc> = Id::new(0x2100_0037);
/// The part of a template that shows the icon.
const ICON_ELEMENT: u32 = 0x1000_033B;
/// The state that retail calls `ItemSlot_Empty`.
const EMPTY_STATE: u32 = 0x1000_001C;
/// A damaged template may name itself as its base.
const MOST_BASES: usize = 8;
const SALE_MARK: Id<RenderSurface> = Id::new(0x0600_12D9);
const TRADE_MARK: Id<RenderSurface> = Id::new(0x0600_1DAE);

const SLOT_TEMPLATES: [(EquipMask, u32); 24] = [
    (EquipMask::NECK_WEAR, 0x1000_0446),
    (EquipMask::WRIST_WEAR_LEFT, 0x1000_0447),
    (EquipMask::FINGER_WEAR_LEFT, 0x1000_0448),
    (EquipMask::WRIST_WEAR_RIGHT, 0x1000_0449),
    (EquipMask::FINGER_WEAR_RIGHT, 0x1000_044A),
    (EquipMask::MAIN_HAND, 0x1000_044B),
    (EquipMask::MISSILE_AMMO, 0x1000_044C),
    (EquipMask::SHIELD, 0x1000_044D),
    (EquipMask::CHEST_WEAR, 0x1000_044E),
    (EquipMask::UPPER_LEG_WEAR, 0x1000_044F),
    (EquipMask::TRINKET_ONE, 0x1000_058F),
    (EquipMask::SIGIL_ONE, 0x1000_0592),
    (EquipMask::SIGIL_TWO, 0x1000_0593),
    (EquipMask::SIGIL_THREE, 0x1000_0594),
    (EquipMask::HEAD_WEAR, 0x1000_05B4),
    (EquipMask::CHEST_ARMOR, 0x1000_05B5),
    (EquipMask::ABDOMEN_ARMOR, 0x1000_05B6),
    (EquipMask::UPPER_ARM_ARMOR, 0x1000_05B7),
    (EquipMask::LOWER_ARM_ARMOR, 0x1000_05B8),
    (EquipMask::HAND_WEAR, 0x1000_05B9),
    (EquipMask::UPPER_LEG_ARMOR, 0x1000_05BA),
    (EquipMask::LOWER_LEG_ARMOR, 0x1000_05BB),
    (EquipMask::FOOT_WEAR, 0x1000_05BD),
    (EquipMask::CLOAK, 0x1000_05EA),
];

/// A picture of retail's interface.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum InterfaceArt {
    /// What the doll shows where nothing is worn.
    EmptySlot(EquipMask),
    /// It lies over an item that is about to be sold.
    SaleMark,
    /// It lies over an item that is offered in a trade.
    TradeMark,
}

impl InterfaceArt {
    /// `None` if the dats lack it, which is no problem.
    pub fn icon(self, assets: &Assets) -> Option<Icon> {
        let picture = match self {
            Self::SaleMark => SALE_MARK,
            Self::TradeMark => TRADE_MARK,
            Self::EmptySlot(slots) => {
                let (_, template) = SLOT_TEMPLATES.into_iter().find(|(known, _)| *known == slots)?;
                let has_layout = assets.dats().contains(DatKind::Local, SQUARES.untyped());
                empty_picture(&*assets.record(has_layout.then_some(SQUARES)?)?, template)?
            }
        };
        assets.dats().contains(DatKind::Portal, picture.untyped()).then_some(Icon::bare(picture))
    }
}

/// A template that has no picture of its own takes its base's.
fn empty_picture(layout: &LayoutDesc, template: u32) -> Option<Id<RenderSurface>> {
    let in_layout = |id: u32| layout.elements.values().find_map(|element| find(element, id));
    let base_of = |element: &&Element| in_layout(element.base_element).filter(|_| element.base_layout_id == SQUARES);
    let templates = std::iter::successors(in_layout(template), base_of).take(MOST_BASES);
    let mut icons = templates.filter_map(|template| find(template, ICON_ELEMENT));
    icons.find_map(|icon| icon.states.get(EMPTY_STATE).and_then(picture_of).or_else(|| picture_of(&icon.state_desc)))
}

fn find(element: &Element, id: u32) -> Option<&Element> {
    if element.element_id == id { Some(element) } else { element.children.values().find_map(|child| find(child, id)) }
}

fn picture_of(state: &ElementState) -> Option<Id<RenderSurface>> {
    state.media.iter().find_map(|media| match media {
        Media::Image { file, .. } => file.typed().non_zero(),
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dat::DataId;
    use crate::dat::records::DrawMode;

    #[test]
    fn a_template_takes_its_picture_from_its_base_and_a_circle_of_bases_ends() {
        let image = Media::Image { file: DataId(0x0600_0001), draw_mode: DrawMode::Normal };
        let state = ElementState { media: vec![image], ..Default::default() };
        let states = [(EMPTY_STATE, state)].into_iter().collect();
        let icon = Element { element_id: ICON_ELEMENT, states, ..Default::default() };
        let based = |element_id, base_element| Element {
            element_id,
            base_element,
            base_layout_id: SQUARES,
            ..Default::default()
        };
        let base = Element { children: [(ICON_ELEMENT, icon)].into_iter().collect(), ..based(2, 0) };
        let elements = [(1, based(1, 2)), (2, base), (3, based(3, 3))].into_iter().collect();
        let layout = LayoutDesc { elements, ..Default::default() };
        assert_eq!(empty_picture(&layout, 1), Some(Id::new(0x0600_0001)));
        assert_eq!(empty_picture(&layout, 3), None);
    }
}
