//! The player's own keys, over retail's.

use super::{Action, ActionId, Chord, Modifiers};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The keys of the actions that the player has rebound. All other actions have their default keys.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bindings(BTreeMap<ActionId, Vec<Chord>>);

impl Bindings {
    /// A key that the player has given to one action no longer does its usual one.
    pub(crate) fn keys(&self, id: ActionId) -> Vec<Chord> {
        if let Some(keys) = self.0.get(&id) {
            return keys.clone();
        }
        let is_free = |chord: &Chord| !self.0.values().any(|taken| taken.contains(chord));
        id.default_keys().iter().filter_map(|key| key.parse().ok()).filter(is_free).collect()
    }

    /// The action that has just this chord.
    pub(crate) fn holder(&self, chord: Chord) -> Option<ActionId> {
        ActionId::all().find(|id| self.keys(*id).contains(&chord))
    }

    /// Shift and Alt are held to walk and to sidestep, so a key works under them unless it has a meaning with them.
    pub(crate) fn action(&self, chord: Chord) -> Option<Action> {
        let significant = if Modifiers::of(chord.key).is_empty() { Modifiers::CTRL } else { Modifiers::empty() };
        let fallback = Chord { modifiers: chord.modifiers & significant, ..chord };
        self.holder(chord).or_else(|| self.holder(fallback)).map(ActionId::action)
    }

    /// Returns the name of an action's first key, to be shown beside the action.
    pub(crate) fn hint(&self, action: Action) -> String {
        self.first_key(action).map_or("no key".into(), String::from)
    }

    pub(crate) fn first_key(&self, action: Action) -> Option<Chord> {
        ActionId::all().filter(|id| id.action() == action).flat_map(|id| self.keys(id)).next()
    }

    /// Binds a key to an action, and takes it from any action that had it.
    pub(crate) fn bind(&mut self, id: ActionId, chord: Chord) {
        for keys in self.0.values_mut() {
            keys.retain(|bound| *bound != chord);
        }
        let others = self.keys(id).into_iter().filter(|bound| *bound != chord);
        self.0.insert(id, others.chain([chord]).collect());
    }

    pub(crate) fn unbind(&mut self, id: ActionId, chord: Chord) {
        self.0.insert(id, self.keys(id).into_iter().filter(|bound| *bound != chord).collect());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Hold;
    use acdream_engine::game::KeyCommand;

    fn action(bindings: &Bindings, keys: &str) -> Option<Action> {
        bindings.action(keys.parse().unwrap())
    }

    #[test]
    fn each_usual_key_does_its_own_action() {
        for id in ActionId::all() {
            for key in id.default_keys() {
                assert_eq!(action(&Bindings::default(), key), Some(id.action()));
            }
        }
    }

    #[test]
    fn walking_hides_no_key_but_ctrl_does() {
        let usual = Bindings::default();
        assert_eq!(action(&usual, "Shift+W"), Some(Action::Hold(Hold::Forward)));
        assert_eq!(action(&usual, "Shift+Ctrl+2"), Some(Action::Key(KeyCommand::Shortcut(1))));
        assert_eq!(action(&usual, "Ctrl+C"), None);
    }

    #[test]
    fn a_key_that_is_given_away_leaves_its_old_action() {
        let mut bindings = Bindings::default();
        let id = |name: &str| ActionId::try_from(name.to_owned()).unwrap();
        bindings.bind(id("back"), "S".parse().unwrap());
        assert_eq!((action(&bindings, "S"), bindings.keys(id("stop"))), (Some(Action::Hold(Hold::Back)), vec![]));
        bindings.bind(id("jump"), "X".parse().unwrap());
        bindings.unbind(id("jump"), "Space".parse().unwrap());
        assert_eq!((action(&bindings, "X"), action(&bindings, "Space")), (Some(Action::Hold(Hold::Jump)), None));
    }
}
