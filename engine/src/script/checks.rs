//! Named checks, as gates and scripts make them, and their report for a build server.

use crate::wire::printable;
use std::cell::RefCell;
use std::rc::Rc;

/// The checks that a script has made with `check`.
pub type Checks = Rc<RefCell<Vec<Check>>>;

/// One thing that was checked.
#[derive(Debug, Clone, PartialEq, serde::Serialize)]
pub struct Check {
    pub name: String,
    pub passed: bool,
    /// What shows that it passed, or what went wrong.
    pub detail: Vec<String>,
}

impl Check {
    /// From the evidence that it passed, or the fault.
    pub fn new(name: impl Into<String>, result: Result<Vec<String>, String>) -> Self {
        Self { name: name.into(), passed: result.is_ok(), detail: result.unwrap_or_else(|fault| vec![fault]) }
    }

    /// As it is printed: its outcome and its name, and under them its detail.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        let heading = format!("{}  {}", if self.passed { "pass" } else { "FAIL" }, printable(&self.name));
        std::iter::once(heading).chain(self.detail.iter().map(|line| format!("      {}", printable(line))))
    }
}

/// All the checks of one run.
#[derive(Debug, Clone, PartialEq, serde::Serialize)]
pub struct CheckReport {
    /// False too if there are no checks.
    pub passed: bool,
    pub checks: Vec<Check>,
}

impl CheckReport {
    pub fn of(checks: Vec<Check>) -> Self {
        Self { passed: !checks.is_empty() && checks.iter().all(|check| check.passed), checks }
    }

    /// In JUnit's XML, as one suite with a test case for each check.
    pub fn to_junit(&self, suite: &str) -> String {
        let suite = escaped(suite);
        let tests = self.checks.len();
        let failures = self.checks.iter().filter(|check| !check.passed).count();
        let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
        xml += &format!("  <testsuite name=\"{suite}\" tests=\"{tests}\" failures=\"{failures}\" errors=\"0\">\n");
        for Check { name, passed, detail } in &self.checks {
            let lines: Vec<String> = detail.iter().map(|line| escaped(line)).collect();
            let text = lines.join("\n");
            let outcome = match lines.first() {
                None if *passed => String::new(),
                Some(_) if *passed => format!("<system-out>{text}</system-out>"),
                first => format!("<failure message=\"{}\">{text}</failure>", first.map_or("failed", String::as_str)),
            };
            xml += &format!("    <testcase classname=\"{suite}\" name=\"{}\">{outcome}</testcase>\n", escaped(name));
        }
        xml + "  </testsuite>\n</testsuites>\n"
    }
}

/// XML cannot hold control characters or the last two of the first plane, even as references.
fn escaped(text: &str) -> String {
    let text = printable(text).replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
