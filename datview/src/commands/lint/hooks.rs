//! Hooks that name a part which their model does not have. An emitter on such a part falls to the model's root.

use super::finding::{Check, Problem};
use acdream_engine::dat::records::{Hook, HookAction, Setup};
use acdream_engine::dat::{AnyRecord, DatKind, DataId, Dats};
use acdream_engine::text::counted;
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::{Arc, Mutex, PoisonError};

/// What one script, animation or table asks of the model that it plays on.
#[derive(Default)]
struct Demands {
    highest_part: Option<u32>,
    /// The scripts and animations that it plays in turn.
    plays: Vec<DataId>,
}

impl Demands {
    fn of_hooks<'a>(hooks: impl Iterator<Item = &'a Hook>) -> Self {
        let mut demands = Self::default();
        for hook in hooks {
            demands.highest_part = demands.highest_part.max(hook.action.part());
            if let HookAction::CallPES { pes, .. } = hook.action {
                demands.plays.push(pes.untyped());
            }
        }
        demands
    }

    fn of(record: &AnyRecord) -> Self {
        match record {
            AnyRecord::PhysicsScript(script) => Self::of_hooks(script.script_data.iter().map(|timed| &timed.hook)),
            AnyRecord::Animation(animation) => {
                Self::of_hooks(animation.part_frames.iter().flat_map(|frame| &frame.hooks))
            }
            AnyRecord::MotionTable(_) | AnyRecord::PhysicsScriptTable(_) => {
                let mut plays = Vec::new();
                record.find_reference(|id| {
                    plays.push(id);
                    false
                });
                plays.sort();
                plays.dedup();
                Self { highest_part: None, plays }
            }
            _ => Self::default(),
        }
    }
}

/// The demands of each record that has been looked at, as many models share them.
#[derive(Default)]
pub(super) struct HookParts(Mutex<FxHashMap<DataId, Arc<Demands>>>);

impl HookParts {
    fn demands(&self, dats: &Dats, id: DataId) -> Arc<Demands> {
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(demands) = known().get(&id) {
            return demands.clone();
        }
        let demands = Arc::new(dats.record(DatKind::Portal, id).map(|record| Demands::of(&record)).unwrap_or_default());
        known().insert(id, demands.clone());
        demands
    }

    /// The highest part that is named by a record or by any that it plays, and the record that names it.
    fn highest_part(&self, dats: &Dats, first: DataId) -> Option<(u32, DataId)> {
        let mut seen = FxHashSet::from_iter([first]);
        let mut waiting = vec![first];
        let mut highest = None;
        while let Some(id) = waiting.pop() {
            let demands = self.demands(dats, id);
            highest = highest.max(demands.highest_part.map(|part| (part, id)));
            waiting.extend(demands.plays.iter().filter(|id| seen.insert(**id)));
        }
        highest
    }

    pub(super) fn beyond(&self, dats: &Dats, setup: &Setup) -> Vec<Problem> {
        let played = [
            ("default_script", setup.default_script.untyped()),
            ("default_animation", setup.default_animation.untyped()),
            ("default_motion_table", setup.default_motion_table.untyped()),
            ("default_script_table", setup.default_script_table.untyped()),
        ];
        let own = Demands::of_hooks(setup.placement_frames.values().flat_map(|keyframe| &keyframe.hooks));
        let mut highest = vec![("placement_frames", own.highest_part.map(|part| (part, setup.id)))];
        highest.extend(
            played.into_iter().filter(|(_, id)| id.0 != 0).map(|(field, id)| (field, self.highest_part(dats, id))),
        );
        let problem = |(field, highest): (&str, Option<(u32, DataId)>)| {
            let (part, id) = highest.filter(|(part, _)| *part as usize >= setup.parts.len())?;
            let cause =
                format!("a hook of {id} names part {part}, and the model has {}", counted(setup.parts.len(), "part"));
            Some(Problem::new(Check::HookPart, field, cause))
        };
        highest.into_iter().filter_map(problem).collect()
    }
}
