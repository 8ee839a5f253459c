//! What the engine's viewer is given for something that the user has named.

use crate::source::{File, Source};
use crate::target::Target;
use acdream_engine::dat::DataId;
use acdream_engine::net::messages::{PaletteTemplate, PropertyDataId, PropertyFloat, PropertyInt};
use acdream_engine::viewer::{Dressed, RecordKey, Subject};
use anyhow::Context;

impl File {
    /// `None` for a file of no known type.
    pub(crate) fn key(&self) -> Option<RecordKey> {
        Some(RecordKey { kind: self.kind()?, id: self.id() })
    }
}

impl Source {
    /// A record or, for a weenie, its model with its clothes and tables.
    pub(crate) fn subject(&self, target: &Target) -> anyhow::Result<Subject> {
        let file = self.find_target(target)?;
        let record = file.key().with_context(|| format!("{} is of no known type", file.id()))?;
        let Some((weenie, content)) = self.weenie(target)?.zip(self.content()?) else { return Ok(record.into()) };
        let named = |key| weenie.record(key).unwrap_or(DataId(0));
        let template = weenie.properties.int(PropertyInt::PaletteTemplate);
        let dressed = Dressed {
            changes: content.look_of(&self.assets(), weenie).unwrap_or_default().changes,
            motion_table: named(PropertyDataId::MotionTable).typed(),
            script_table: named(PropertyDataId::PhysicsEffectTable).typed(),
            clothing: named(PropertyDataId::ClothingBase).typed(),
            palette_template: template.map(|number| PaletteTemplate::from(number.cast_unsigned())),
            shade: weenie.properties.float(PropertyFloat::Shade).unwrap_or(0.0),
        };
        Ok(Subject { record, dressed })
    }
}
