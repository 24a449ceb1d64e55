// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! How callbacks reject IR, and how they warn.

use crate::{Error, ErrorKind, Result, error::check, ffi::*};
use melior::ir::Location;

/// The answer of a callback that checks IR.
pub type Verdict<'a> = Result<(), Rejection<'a>>;

/// Why IR is invalid: an ordinary answer, which becomes an error diagnostic.
///
/// `?` turns an [`Error`] into this type too. That stays a failure of the
/// callback.
#[derive(Debug)]
pub struct Rejection<'a>(Result<Report<'a>>);

#[derive(Debug)]
struct Report<'a> {
    location: Option<Location<'a>>,
    message: String,
    notes: Vec<(Option<Location<'a>>, String)>,
    silenceable: bool,
}

impl<'a> Rejection<'a> {
    /// Rejects the op at hand with `'dialect.name' op <message>`.
    pub fn new(message: impl Into<String>) -> Self {
        Self(Ok(Report {
            location: None,
            message: message.into(),
            notes: Vec::new(),
            silenceable: false,
        }))
    }

    /// Rejects with exactly this message, at this location.
    pub fn at(location: Location<'a>, message: impl Into<String>) -> Self {
        Self(Ok(Report {
            location: Some(location),
            message: message.into(),
            notes: Vec::new(),
            silenceable: false,
        }))
    }

    /// Adds a note, at the rejection's own location if given `None`.
    #[must_use]
    pub fn note(
        mut self,
        location: impl Into<Option<Location<'a>>>,
        message: impl Into<String>,
    ) -> Self {
        if let Ok(report) = &mut self.0 {
            report.notes.push((location.into(), message.into()));
        }
        self
    }

    /// Lets a transform script go on afterwards, if it chooses to. Only normal
    /// forms and transform ops tell the difference.
    #[must_use]
    pub fn silenceable(mut self) -> Self {
        if let Ok(report) = &mut self.0 {
            report.silenceable = true;
        }
        self
    }

    /// Takes an error that is about the IR for a rejection too.
    pub(crate) fn including_invalid_ir(self) -> Self {
        match self.0 {
            Err(error) if error.kind() == ErrorKind::InvalidIr => {
                Self::new(format!("failed a pass: {error}"))
            }
            other => Self(other),
        }
    }

    pub(crate) unsafe fn deliver(self, verdict: GraftVerdict) -> Result<()> {
        let report = self.0?;
        unsafe {
            match report.location {
                Some(location) => {
                    graftVerdictRejectAt(verdict, location.to_raw(), string(&report.message))
                }
                None => graftVerdictReject(verdict, string(&report.message)),
            }
            if report.silenceable {
                graftVerdictMakeSilenceable(verdict);
            }
            for (location, message) in &report.notes {
                graftVerdictAddNote(
                    verdict,
                    location.map_or(NULL_LOCATION, Location::to_raw),
                    string(message),
                );
            }
        }
        Ok(())
    }
}

impl From<Error> for Rejection<'_> {
    fn from(error: Error) -> Self {
        Self(Err(error))
    }
}

impl From<melior::Error> for Rejection<'_> {
    fn from(error: melior::Error) -> Self {
        Error::from(error).into()
    }
}

/// Emits a warning.
///
/// # Errors
///
/// None at present: the library refuses only a null location, which safe code cannot make.
pub fn emit_warning(location: Location, message: &str) -> Result<()> {
    unsafe { check(graftEmitWarning(location.to_raw(), string(message))) }
}

/// Emits a remark.
///
/// # Errors
///
/// None at present: the library refuses only a null location, which safe code cannot make.
pub fn emit_remark(location: Location, message: &str) -> Result<()> {
    unsafe { check(graftEmitRemark(location.to_raw(), string(message))) }
}
