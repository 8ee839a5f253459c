//! The names of the keys, by which a hotkey is checked also where there is no window to press it in.

/// Calls a macro with each key of the keyboard, as its code in the web's standard and its name. A key may have several
/// names, of which the first is shown. The window binds keys by this list too.
#[macro_export]
#[rustfmt::skip]
macro_rules! named_keys {
    ($declare:ident) => {
        $declare! {
            KeyA "A", KeyB "B", KeyC "C", KeyD "D", KeyE "E", KeyF "F", KeyG "G", KeyH "H", KeyI "I", KeyJ "J",
            KeyK "K", KeyL "L", KeyM "M", KeyN "N", KeyO "O", KeyP "P", KeyQ "Q", KeyR "R", KeyS "S", KeyT "T",
            KeyU "U", KeyV "V", KeyW "W", KeyX "X", KeyY "Y", KeyZ "Z", Digit0 "0", Digit1 "1", Digit2 "2", Digit3 "3",
            Digit4 "4", Digit5 "5", Digit6 "6", Digit7 "7", Digit8 "8", Digit9 "9", F1 "F1", F2 "F2", F3 "F3", F4 "F4",
            F5 "F5", F6 "F6", F7 "F7", F8 "F8", F9 "F9", F10 "F10", F11 "F11", F12 "F12", F13 "F13", F14 "F14",
            F15 "F15", F16 "F16", F17 "F17", F18 "F18", F19 "F19", F20 "F20", F21 "F21", F22 "F22", F23 "F23",
            F24 "F24", ArrowUp "Up", ArrowDown "Down", ArrowLeft "Left", ArrowRight "Right", Space "Space",
            Enter "Enter", Tab "Tab", Escape "Escape", Backspace "Backspace", Insert "Insert", Delete "Delete",
            Home "Home", End "End", PageUp "PageUp", PageDown "PageDown", CapsLock "CapsLock", NumLock "NumLock",
            ScrollLock "ScrollLock", Pause "Pause", PrintScreen "PrintScreen", ContextMenu "ContextMenu",
            IntlBackslash "IntlBackslash", IntlRo "IntlRo", IntlYen "IntlYen", ShiftLeft "ShiftLeft",
            ShiftRight "ShiftRight", ControlLeft "ControlLeft", ControlRight "ControlRight", AltLeft "AltLeft",
            AltRight "AltRight", Numpad0 "Numpad0", Numpad1 "Numpad1", Numpad2 "Numpad2", Numpad3 "Numpad3",
            Numpad4 "Numpad4", Numpad5 "Numpad5", Numpad6 "Numpad6", Numpad7 "Numpad7", Numpad8 "Numpad8",
            Numpad9 "Numpad9", NumpadAdd "NumpadAdd", NumpadSubtract "NumpadSubtract", NumpadMultiply "NumpadMultiply",
            NumpadDivide "NumpadDivide", NumpadDecimal "NumpadDecimal", NumpadEnter "NumpadEnter", Backquote "`",
            Minus "-", Equal "=", BracketLeft "[", BracketRight "]", Backslash "\\", Semicolon ";", Quote "'",
            Comma ",", Period ".", Slash "/", Escape "Esc", Enter "Return", Delete "Del",
        }
    };
}

macro_rules! only_names {
    ($($code:ident $name:literal,)*) => { &[$($name),*] };
}

const KEYS: &[&str] = named_keys!(only_names);
const MOUSE_BUTTONS: &[&str] = &["Mouse4", "Mouse5"];
const MODIFIERS: &[&str] = &["Ctrl", "Alt", "Shift"];

/// Whether a text is such as `Ctrl+K`, in any letter case.
pub fn is_hotkey(text: &str) -> bool {
    let is_among = |word: &str, names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(word));
    let text = text.replace(' ', "");
    let mut words = text.rsplit('+');
    let has_key = words.next().is_some_and(|key| is_among(key, KEYS) || is_among(key, MOUSE_BUTTONS));
    has_key && words.all(|word| is_among(word, MODIFIERS))
}
