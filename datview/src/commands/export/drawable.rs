//! A thing that has a shape: what `export` saves as glTF.

use crate::source::File;
use acdream_engine::dat::RecordKind;
use acdream_engine::land::Model;
use acdream_engine::physics::{CollisionBlock, CollisionBlocks, Outline};
use acdream_engine::space::CellId;
use anyhow::{Context, bail};
use std::sync::Arc;

pub(crate) enum Drawable {
    Model(Arc<Model>),
    IndoorCell(Arc<CollisionBlock>, CellId),
    Landblock(Arc<CollisionBlock>),
}

impl Drawable {
    pub(crate) fn load(blocks: &CollisionBlocks, file: &File) -> anyhow::Result<Self> {
        let id = file.id();
        let cell = CellId(file.id().0);
        let block = || {
            blocks
                .get(cell.landblock())
                .with_context(|| format!("the terrain of landblock {} cannot be read", cell.landblock()))
        };
        Ok(match file.kind() {
            Some(RecordKind::GfxObj | RecordKind::Setup) => {
                Self::Model(blocks.assets().model(id).with_context(|| format!("{id} cannot be read"))?)
            }
            Some(RecordKind::LandBlock | RecordKind::LandBlockInfo) => Self::Landblock(block()?),
            Some(RecordKind::EnvCell) => {
                let block = block()?;
                block
                    .landblock
                    .indoor_cell(cell)
                    .with_context(|| format!("{id} cannot be read, or its landblock does not count it"))?;
                Self::IndoorCell(block, cell)
            }
            _ => bail!(
                "{id} is of type {}, which has no shape; try a GfxObj, a Setup, an EnvCell or a landblock",
                file.kind_name()
            ),
        })
    }

    pub(crate) fn outline(&self) -> Outline {
        let outline = match self {
            Self::Model(model) => Outline::of_model(model),
            Self::IndoorCell(block, cell) => block
                .landblock
                .indoor_cell(*cell)
                .map(|indoor_cell| Outline::of_indoor_cell(block, indoor_cell))
                .unwrap_or_default(),
            Self::Landblock(block) => Outline::of_block(block),
        };
        if outline.0.is_empty() {
            tracing::warn!("it has no collision shapes");
        }
        outline
    }
}
