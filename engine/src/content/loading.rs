//! Finds the SQL files in some folders, and runs them in order.

use super::Content;
use super::database::Database;
use super::sql::{self, Statement};
use crate::files::read_text;
use rayon::prelude::*;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// A dump of ACE's whole world database is about 150 MB.
const LARGEST_FILE: u64 = 1 << 30;
/// So many files are parsed at once, on all cores.
const FILES_AT_A_TIME: usize = 1024;
/// A file with more faults than this is not SQL, and the rest of it is left unread.
const MOST_FAULTS_IN_A_FILE: usize = 5;

/// What could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ContentError {
    #[error("cannot read {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("there is no .sql file in {}", .0.display())]
    NoFiles(PathBuf),
    #[error("{}: {why}", path.display())]
    File { path: PathBuf, why: String },
}

/// SQL files, in the order in which they are run.
pub struct ContentFiles(Vec<PathBuf>);

impl ContentFiles {
    /// Takes each of the paths in turn. A folder gives the `.sql` files in and under it, in order of name.
    pub fn find(paths: &[PathBuf]) -> Result<Self, ContentError> {
        let mut files = Vec::new();
        for path in paths {
            let before = files.len();
            if path.is_file() {
                files.push(path.clone());
            } else {
                gather(path, &mut Vec::new(), &mut files)?;
            }
            if files.len() == before {
                return Err(ContentError::NoFiles(path.clone()));
            }
        }
        Ok(Self(files))
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Runs them. `progress` hears of each lot of files that is done, and `fault` of each file or statement that is
    /// passed over.
    pub fn load(&self, mut progress: impl FnMut(usize), mut fault: impl FnMut(ContentError)) -> Content {
        let mut database = Database::default();
        for batch in self.0.chunks(FILES_AT_A_TIME) {
            let parsed: Vec<_> = batch.par_iter().map(|path| parse_file(path)).collect();
            for (path, (statements, faults)) in batch.iter().zip(parsed) {
                for why in faults {
                    fault(ContentError::File { path: path.clone(), why });
                }
                for statement in statements {
                    database.run(statement);
                }
            }
            progress(batch.len());
        }
        database.into_content()
    }
}

/// `above` has the real paths of the folders on the way down, so that a link back to one of them is not followed.
fn gather(folder: &Path, above: &mut Vec<PathBuf>, files: &mut Vec<PathBuf>) -> Result<(), ContentError> {
    let failed = |cause| ContentError::Io { path: folder.into(), cause };
    let real = fs::canonicalize(folder).map_err(failed)?;
    if above.contains(&real) {
        return Ok(());
    }
    above.push(real);
    let mut entries: Vec<_> = fs::read_dir(folder).and_then(Iterator::collect).map_err(failed)?;
    // ACE's scripts run on Windows, which orders names whatever their letter case.
    entries.sort_by_cached_key(|entry: &fs::DirEntry| (entry.file_name().to_ascii_lowercase(), entry.file_name()));
    for entry in entries.iter().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
        let path = entry.path();
        let mut kind = entry.file_type().map_err(failed)?;
        if kind.is_symlink() {
            kind = fs::metadata(&path).map_or(kind, |target| target.file_type());
        }
        if kind.is_dir() {
            gather(&path, above, files)?;
        } else if kind.is_file() && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("sql")) {
            files.push(path);
        }
    }
    above.pop();
    Ok(())
}

fn parse_file(path: &Path) -> (Vec<Statement>, Vec<String>) {
    let text = match read_text(path, LARGEST_FILE) {
        Ok(text) => text,
        Err(error) => return (Vec::new(), vec![error.to_string()]),
    };
    let mut statements = Vec::new();
    let mut faults = Vec::new();
    for statement in sql::parse(&text) {
        match statement {
            Ok(statement) => statements.push(statement),
            Err(_) if faults.len() == MOST_FAULTS_IN_A_FILE => {
                faults.push("it has more faults, and the rest of it was not read".into());
                break;
            }
            Err(error) => {
                let line = 1 + memchr::memchr_iter(b'\n', &text.as_bytes()[..error.offset]).count();
                faults.push(format!("line {line}: {}", error.why));
            }
        }
    }
    (statements, faults)
}
