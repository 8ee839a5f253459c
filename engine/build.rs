//! Gives the sandbox's cache its key: a hash of everything that can change the dats that are generated.
//!
//! All the sources count, and not a list of those that matter, since such a list could fall out of date.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{env, fs, io};

/// The lock file stands for the versions of our dependencies. It is not there if the engine is built by itself.
const INPUTS: [&str; 4] = ["src", "derive/src", "Cargo.toml", "../Cargo.lock"];
/// These can change how floats are rounded.
const SETTINGS: [&str; 2] = ["TARGET", "CARGO_ENCODED_RUSTFLAGS"];

fn hash_files(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if path.is_dir() {
        let mut children = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        children.sort();
        for child in children {
            hash_files(&child, hasher)?;
        }
    } else if path.is_file() && !path.ends_with("tests.rs") {
        // A new file counts only once another names it, so folders need no watching.
        println!("cargo::rerun-if-changed={}", path.display());
        path.hash(hasher);
        fs::read(path)?.hash(hasher);
    }
    Ok(())
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_FEATURE_SANDBOX").is_none() {
        return Ok(());
    }
    let mut hasher = DefaultHasher::new();
    SETTINGS.map(env::var_os).hash(&mut hasher);
    for input in INPUTS {
        hash_files(Path::new(input), &mut hasher)?;
    }
    println!("cargo::rustc-env=SOURCE_HASH={:016x}", hasher.finish());
    Ok(())
}
