//! One picture of a scene: what its camera sees, and the buffers and attachments that it is drawn with.

mod attachments;
mod draw_list;
mod frame_buffer;
mod gather;
mod lights;
mod pass;
mod portals;
mod shadow;

use super::resources::{Figures, Resources};
use super::wanted::{Want, Wants};
use super::world::World;
use super::{Quality, Scene};
use attachments::Attachments;
use frame_buffer::FrameBuffer;
use gather::Contents;
pub use gather::Counts;
pub(super) use gather::Purpose;
use std::sync::{Arc, Weak};

/// The main picture, a paper doll and a thumbnail are each a view.
#[derive(Default)]
pub struct View {
    /// The renderer that its buffers and attachments were made for.
    owner: Weak<()>,
    contents: Contents,
    /// These two are made when it is first drawn.
    buffer: Option<FrameBuffer>,
    attachments: Option<Attachments>,
}

impl View {
    /// What its last frame took.
    pub fn counts(&self) -> Counts {
        self.contents.counts
    }

    /// Begins afresh if another renderer drew it last, as happens when the quality or the dats have changed.
    pub(super) fn adopt(&mut self, owner: &Arc<()>) {
        let owner = Arc::downgrade(owner);
        if !self.owner.ptr_eq(&owner) {
            *self = Self { owner, ..Self::default() };
        }
    }

    pub(super) fn wants(&self) -> &Wants {
        &self.contents.wants
    }

    pub(super) fn nearest_for_later(&mut self, count: usize) -> &[Want] {
        self.contents.wants.nearest_for_later(count)
    }

    /// Finds what the scene's camera sees, and what of that has yet to load.
    pub(super) fn gather(
        &mut self,
        figures: &mut Figures,
        world: &World,
        scene: &Scene<'_>,
        purpose: Purpose,
        size: [u32; 2],
        quality: Quality,
    ) {
        self.contents.gather(figures, world, scene, purpose, size[0] as f32 / size[1] as f32, quality);
    }

    /// Draws what was last gathered.
    pub(super) fn encode(
        &mut self,
        resources: &Resources,
        world: &World,
        scene: &Scene<'_>,
        target: &wgpu::Texture,
        encoder: &mut wgpu::CommandEncoder,
    ) {
        let attachments = self.attachments.take().filter(|attachments| attachments.size == target.size());
        let attachments = self.attachments.insert(attachments.unwrap_or_else(|| Attachments::new(resources, target)));
        if self.contents.shadow.is_some() {
            attachments.add_shadow_map(resources);
        }
        let buffer = FrameBuffer::write(&mut self.buffer, resources, world, scene, &self.contents);
        let frame = pass::Frame { resources, world, scene, contents: &self.contents, buffer, attachments };
        let shadow_calls = frame.encode_shadows(encoder);
        let draw_calls = frame.encode(target, encoder);
        self.contents.counts = Counts { draw_calls, shadow_calls, ..self.contents.counts };
    }
}
