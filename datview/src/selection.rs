//! The records that a command is limited to.

use crate::parsing::{id_range, record_kind};
use acdream_engine::dat::{DataId, RecordKind};
use std::ops::RangeInclusive;

#[derive(clap::Args, Default)]
pub(crate) struct Selection {
    /// Only records of this type, such as Setup
    #[arg(long = "type", value_name = "T", value_parser = record_kind)]
    pub kind: Option<RecordKind>,
    /// The digits that ids begin with, or FIRST-LAST, of whole ids or of such digits
    #[arg(value_parser = id_range)]
    pub range: Option<RangeInclusive<DataId>>,
}
