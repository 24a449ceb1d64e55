// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The diagnostics that an error carries, and how they are gathered.

use crate::{LocationExt, Result, brief, ffi::*};
use melior::{Context, ir::Location};
use std::{
    ffi::c_void,
    fmt,
    sync::{Mutex, PoisonError},
    thread::{self, ThreadId},
};

/// How grave a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[allow(missing_docs)]
pub enum Severity {
    Error,
    Warning,
    Note,
    Remark,
}

/// A place in a file.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub struct Position {
    /// The file's name. It is `-` for text that was parsed from memory.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// The column, from 1.
    pub column: usize,
}

/// A copy of one of MLIR's diagnostics, which outlives the context. It displays as
/// `file:line:column: error: message`, with a line for each note.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// How grave it is.
    pub severity: Severity,
    /// The first place in a file that its location names.
    pub position: Option<Position>,
    /// What it says.
    pub message: String,
    /// What is attached to it.
    pub notes: Vec<Diagnostic>,
}

impl Diagnostic {
    /// What it displays as, without its notes.
    fn headline(&self) -> String {
        match &self.position {
            Some(position) => format!("{position}: {}: {}", self.severity, self.message),
            None => format!("{}: {}", self.severity, self.message),
        }
    }

    #[allow(non_upper_case_globals)]
    unsafe fn copy(raw: MlirDiagnostic) -> Self {
        unsafe {
            let ((), message) = collect(|append, text| mlirDiagnosticPrint(raw, append, text));
            Self {
                severity: match mlirDiagnosticGetSeverity(raw) {
                    MlirDiagnosticSeverity_MlirDiagnosticWarning => Severity::Warning,
                    MlirDiagnosticSeverity_MlirDiagnosticNote => Severity::Note,
                    MlirDiagnosticSeverity_MlirDiagnosticRemark => Severity::Remark,
                    _ => Severity::Error,
                },
                position: Location::from_raw(mlirDiagnosticGetLocation(raw)).position(),
                message: String::from_utf8_lossy(&message).into_owned(),
                notes: (0..mlirDiagnosticGetNumNotes(raw))
                    .map(|index| Self::copy(mlirDiagnosticGetNote(raw, index)))
                    .collect(),
            }
        }
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
            Self::Remark => "remark",
        })
    }
}

impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}:{}", self.file, self.line, self.column)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.headline())?;
        self.notes
            .iter()
            .try_for_each(|note| write!(formatter, "\n{note}"))
    }
}

/// A few short lines for any diagnostics, in their order. Errors are the last to be left out.
pub(crate) fn summarize(diagnostics: &[Diagnostic]) -> Vec<String> {
    const MOST_DIAGNOSTICS: usize = 5;
    const MOST_NOTES: usize = 3;

    let mut shown: Vec<_> = (0..diagnostics.len()).collect();
    shown.sort_by_key(|&index| diagnostics[index].severity != Severity::Error);
    shown.truncate(MOST_DIAGNOSTICS);
    shown.sort_unstable();

    let line = |diagnostic: &Diagnostic| brief::abbreviate(&diagnostic.headline(), brief::MESSAGE);
    let rest = |count: usize, most, noun| {
        (count > most).then(|| format!("and {} more {noun}(s)", count - most))
    };
    let mut lines = Vec::new();
    for diagnostic in shown.into_iter().map(|index| &diagnostics[index]) {
        lines.push(line(diagnostic));
        lines.extend(diagnostic.notes.iter().take(MOST_NOTES).map(line));
        lines.extend(rest(diagnostic.notes.len(), MOST_NOTES, "note"));
    }
    lines.extend(rest(diagnostics.len(), MOST_DIAGNOSTICS, "diagnostic"));
    lines
}

/// Runs `call`, and gives its error the diagnostics of this thread. MLIR repeats those of
/// its workers on the thread that waits for them.
pub(crate) fn observe<T>(context: &Context, call: impl FnOnce() -> Result<T>) -> Result<T> {
    observe_on(Some(thread::current().id()), context, call)
}

/// Runs `call`, and gives its error the diagnostics of one thread, or else of all. In a
/// diagnostic handler there may be no room for an observer, and the error then has none.
pub(crate) fn observe_on<T>(
    thread: Option<ThreadId>,
    context: &Context,
    call: impl FnOnce() -> Result<T>,
) -> Result<T> {
    if !unsafe { graftContextCanAttachDiagnosticHandler(context.to_raw()) } {
        return call();
    }
    let observer = Observer {
        thread,
        seen: Mutex::default(),
    };
    let result = {
        let data = (&raw const observer).cast_mut().cast();
        let id =
            unsafe { mlirContextAttachDiagnosticHandler(context.to_raw(), Some(hear), data, None) };
        let _attachment = Attachment(context, id);
        call()
    };
    let seen = observer
        .seen
        .into_inner()
        .unwrap_or_else(PoisonError::into_inner);
    result.map_err(|error| error.with_diagnostics(seen))
}

struct Observer {
    thread: Option<ThreadId>,
    seen: Mutex<Vec<Diagnostic>>,
}

/// It handles nothing, so MLIR goes on to the earlier handlers.
unsafe extern "C" fn hear(raw: MlirDiagnostic, observer: *mut c_void) -> MlirLogicalResult {
    let Observer { thread, seen } = unsafe { &*observer.cast() };
    if thread.is_none_or(|thread| thread == thread::current().id()) {
        let copy = unsafe { Diagnostic::copy(raw) };
        seen.lock()
            .unwrap_or_else(PoisonError::into_inner)
            .push(copy);
    }
    MlirLogicalResult { value: 0 }
}

/// Detaches a handler, also when a callback's panic resumes.
struct Attachment<'c>(&'c Context, MlirDiagnosticHandlerID);

impl Drop for Attachment<'_> {
    fn drop(&mut self) {
        unsafe { mlirContextDetachDiagnosticHandler(self.0.to_raw(), self.1) }
    }
}
