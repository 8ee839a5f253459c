//! The viewer, with the dats and the overlay that it shows.

use crate::picture_arguments::ViewArguments;
use crate::source::Source;
use acdream_engine::dat::{Dats, OverlayWatcher};
use acdream_engine::land::Assets;
use acdream_engine::viewer::{Choices, Stage, Viewer};
use std::sync::Arc;

/// All that the window shows, and what that comes from.
pub(super) struct Workbench {
    pub viewer: Viewer,
    dats: Arc<Dats>,
    watcher: Option<OverlayWatcher>,
}

impl Workbench {
    pub(super) fn new(
        source: &Source,
        arguments: &ViewArguments,
        watcher: Option<OverlayWatcher>,
    ) -> anyhow::Result<Self> {
        let assets = source.assets();
        let mut viewer = Viewer::new(assets.clone());
        viewer.overlays = arguments.stage.overlays();
        for weenie in source.content()?.into_iter().flat_map(|content| content.weenies()) {
            if let Some(model) = weenie.setup() {
                viewer.add_name(model, weenie.name().into());
            }
        }
        let choices = arguments.stage.choices();
        let has_choices = choices != Choices::default();
        match &arguments.id {
            Some(target) => {
                let subject = source.subject(target)?;
                if has_choices {
                    // A mistake on the command line is told there.
                    Stage::new(&assets, &subject, &choices)?;
                }
                viewer.open_with(subject, choices, arguments.stage.camera);
            }
            None => anyhow::ensure!(!has_choices, "name the record that those options are for"),
        }
        Ok(Self { viewer, dats: source.dats.clone(), watcher })
    }

    /// Returns whether the overlay has changed.
    pub(super) fn follow_overlay(&mut self) -> bool {
        let Some(overlay) = self.watcher.as_mut().and_then(OverlayWatcher::poll) else { return false };
        self.viewer.use_assets(&Assets::of_any(Arc::new(self.dats.with_overlay(Arc::new(overlay)))));
        true
    }
}
