//! Folders and names for what we keep on a user's behalf.

use std::fmt::Write;
use std::fs::DirBuilder;
use std::io;
use std::path::Path;

/// Makes a folder, and those above it, that only its owner can enter. On Windows, the user's data folder is so already.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// Any text as a part of a file's name. Two texts give the same only if they differ in nothing but letter case.
pub fn escaped_name(text: &str) -> String {
    let mut name = String::new();
    for byte in text.to_lowercase().bytes() {
        if byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_') {
            name.push(byte.into());
        } else {
            let _ = write!(name, "%{byte:02x}");
        }
    }
    name
}

#[test]
fn an_escaped_name_cannot_leave_its_folder() {
    assert_eq!(escaped_name("../Al'a C:\\é%"), "%2e%2e%2fal%27a%20c%3a%5c%c3%a9%25");
}
