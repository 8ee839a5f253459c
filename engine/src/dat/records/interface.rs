//! The retail client's panels.

use super::prelude::*;

/// The layout of one panel.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct LayoutDesc {
    pub id: DataId,
    pub width: u32,
    pub height: u32,
    #[wire(with = Indexed(Plain))]
    pub elements: Table<u32, Element>,
}

flags! {
    /// Which of an element's measures are its own, and not its base's.
    Incorporation: u32 {
        PASS_TO_CHILDREN = 0x1,
        X = 0x2,
        Y = 0x4,
        WIDTH = 0x8,
        HEIGHT = 0x10,
        Z_LEVEL = 0x20,
    }
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct Element {
    pub state_desc: ElementState,
    pub read_order: u32,
    pub element_id: u32,
    pub r#type: u32,
    pub base_element: u32,
    pub base_layout_id: Id<LayoutDesc>,
    pub default_state: u32,
    #[wire(when = state_desc.incorporation_flags.contains(Incorporation::X))]
    pub x: Option<i32>,
    #[wire(when = state_desc.incorporation_flags.contains(Incorporation::Y))]
    pub y: Option<i32>,
    #[wire(when = state_desc.incorporation_flags.contains(Incorporation::WIDTH))]
    pub width: Option<i32>,
    #[wire(when = state_desc.incorporation_flags.contains(Incorporation::HEIGHT))]
    pub height: Option<i32>,
    #[wire(when = state_desc.incorporation_flags.contains(Incorporation::Z_LEVEL))]
    pub z_level: Option<i32>,
    pub left_edge: u32,
    pub top_edge: u32,
    pub right_edge: u32,
    pub bottom_edge: u32,
    #[wire(with = Indexed(Plain))]
    pub states: Table<u32, ElementState>,
    #[wire(with = Indexed(Nested))]
    pub children: Table<u32, Element>,
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct ElementState {
    pub state_id: u32,
    #[wire(with = Byte)]
    pub pass_to_children: bool,
    pub incorporation_flags: Incorporation,
    #[wire(with = Indexed(Plain))]
    pub properties: Table<u32, Property>,
    #[wire(with = List(COMPRESSED, TaggedTwice))]
    pub media: Vec<Media>,
}

open_enum! {
    DrawMode: u32 {
        None = 0,
        Normal = 1,
        Overlay = 2,
        AlphaBlend = 3,
    }
}

/// One step of what an element shows or plays in a state.
#[derive(Wire, RecordPart, Debug, Clone, PartialEq)]
#[repr(u32)]
#[non_exhaustive]
pub enum Media {
    Movie {
        #[wire(with = Narrow)]
        file_name: String,
        #[wire(with = Byte)]
        stretch_to_full_screen: bool,
    } = 1,
    Alpha {
        file: DataId,
    } = 2,
    Animation {
        duration: f32,
        draw_mode: DrawMode,
        frames: Vec<DataId>,
    } = 3,
    Cursor {
        file: DataId,
        x_hotspot: u32,
        y_hotspot: u32,
    } = 4,
    Image {
        file: DataId,
        draw_mode: DrawMode,
    } = 5,
    Jump {
        jump_item_index: u32,
        probability: f32,
    } = 6,
    Message {
        id: u32,
        probability: f32,
    } = 7,
    Pause {
        min_duration: f32,
        max_duration: f32,
    } = 8,
    Sound {
        file: DataId,
        sound: SoundType,
    } = 9,
    State {
        state_id: u32,
        probability: f32,
    } = 10,
    Fade {
        start_alpha: f32,
        end_alpha: f32,
        duration: f32,
    } = 11,
}

#[derive(Clone, Copy)]
struct TaggedTwice;

impl Codec<Media> for TaggedTwice {
    fn decode(&self, reader: &mut Reader<'_, impl Observer>) -> Result<Media> {
        match reader.read_word::<[u32; 2]>("kind")? {
            [tag, again] if tag == again => Media::read_body(tag, reader),
            [tag, again] => Err(reader.invalid(format!("a medium gives its type as {tag} and as {again}"))),
        }
    }
    fn encode(&self, media: &Media, writer: &mut Writer) {
        writer.write(&media.tag());
        writer.write(media);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_elements_place_may_be_negative() {
        let state_desc = ElementState { incorporation_flags: Incorporation::X, ..ElementState::default() };
        let element = Element { state_desc, x: Some(-3), ..Element::default() };
        assert_eq!(Element::from_bytes(&element.to_bytes().unwrap()).unwrap().x, Some(-3));
    }
}
