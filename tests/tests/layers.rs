//! Keeps the engine's modules depending one way, in the order that its `lib.rs` declares them.

use std::path::{Path, PathBuf};

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] })
        .filter(|path| path.extension().is_some_and(|extension| extension == "rs"))
        .collect()
}

fn first_word(text: &str) -> &str {
    text.trim_start().split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap()
}

/// The top modules that code names from the crate's root, by `crate::` or by `depth` times `super::`.
fn modules_used(source: &str, depth: usize) -> Vec<String> {
    let code =
        source.lines().take_while(|line| *line != "mod tests {").filter(|line| !line.trim_start().starts_with("//"));
    let code = code.collect::<String>().replace(&"super::".repeat(depth), "crate::");
    let mut used = Vec::new();
    for path in code.split("crate::").skip(1) {
        used.push(first_word(path));
        let mut level = 0;
        for (at, sign) in path.char_indices().take_while(|_| path.starts_with('{')) {
            level += i32::from(sign == '{') - i32::from(sign == '}');
            match (sign, level) {
                (_, 0) => break,
                ('{' | ',', 1) => used.push(first_word(&path[at + 1..])),
                _ => {}
            }
        }
    }
    used.into_iter().filter(|module| !module.is_empty()).map(String::from).collect()
}

#[test]
fn a_use_is_found_however_it_is_written() {
    let source =
        "/// [`crate::bot`]\nuse crate::{wire::{a, b},\n    game};\nuse super::c;\nfn f() { super::super::link::g() }";
    assert_eq!(modules_used(source, 2), ["wire", "game", "link"]);
}

#[test]
fn each_file_of_the_engine_says_its_job_and_uses_only_the_layers_before_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../engine/src");
    let declarations = std::fs::read_to_string(root.join("lib.rs")).unwrap();
    let layers: Vec<&str> = declarations.split("pub mod ").skip(1).map(first_word).collect();
    let place = |name: &str| layers.iter().position(|layer| *layer == name);
    let files = sources(&root);
    let mut faults = Vec::new();
    assert!(layers.len() > 10 && files.len() > 100);
    for path in files.iter().filter(|path| !path.ends_with("tests.rs") && !path.ends_with("lib.rs")) {
        let name = path.strip_prefix(&root).unwrap();
        let source = std::fs::read_to_string(path).unwrap();
        let own = place(first_word(name.to_str().unwrap()));
        let depth = name.iter().filter(|part| *part != "mod.rs").count();
        let later = modules_used(&source, depth).into_iter().filter(|module| place(module) > own);
        faults.extend(later.map(|module| format!("{} uses {module}", name.display())));
        faults.extend((!source.starts_with("//!")).then(|| format!("{} does not say its job", name.display())));
    }
    assert_eq!(faults, [""; 0]);
}
