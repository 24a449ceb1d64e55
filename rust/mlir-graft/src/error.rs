// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Errors, and how they and panics travel through C.

use crate::{Diagnostic, brief, callback, emitted::summarize, ffi::*};
use std::{any::Any, ffi::c_void, fmt, panic};

/// The result of everything here that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

type Cause = Box<dyn std::error::Error + Send + Sync>;

c_enum! {
    /// What went wrong.
    #[non_exhaustive]
    ErrorKind {
        /// A bad index or the like.
        InvalidArgument = GraftErrorInvalidArgument,
        /// A definition or a model that makes no sense.
        InvalidDefinition = GraftErrorInvalidDefinition,
        /// The name is taken, or the op has the interface already.
        AlreadyExists = GraftErrorAlreadyExists,
        /// There is no dialect, op or part of that name.
        NotFound = GraftErrorNotFound,
        /// The op lacks the interface that was asked about.
        Unsupported = GraftErrorUnsupported,
        /// The IR does not parse or verify, cannot be built, or fails a pass.
        InvalidIr = GraftErrorInvalidIR,
        /// A callback returned an error, or an answer that cannot be right.
        CallbackFailed = GraftErrorCallbackFailed,
        /// The process holds a second copy of MLIR or of the library, or a build for another MLIR.
        IncompatibleLibrary = GraftErrorIncompatibleLibrary,
        /// The IR is not in a normal form, and is otherwise sound.
        Silenceable = GraftErrorSilenceable,
        /// What was asked has been computed for IR that has changed since.
        Stale = GraftErrorStale,
        /// A pipeline was cancelled.
        Cancelled = GraftErrorCancelled,
        /// A pipeline ran out of time.
        TimedOut = GraftErrorTimedOut,
        /// A file could not be read or written.
        InputOutput = GraftErrorInputOutput,
        /// Compiled code has failed an assertion.
        Trap = GraftErrorTrap,
    }
}

/// An error from the library, or the one with which a callback fails.
///
/// It displays as its message. `{:#}` adds up to five of its [diagnostics](Self::diagnostics),
/// one a line, with up to three notes each and without the middle of a long one. `{:?}` is as
/// sparing, and so is the panic of an `unwrap`.
pub struct Error {
    kind: ErrorKind,
    message: Box<str>,
    cause: Option<Cause>,
    diagnostics: Box<[Diagnostic]>,
    pass: Option<Box<str>>,
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)?;
        if formatter.alternate() {
            for line in summarize(&self.diagnostics) {
                write!(formatter, "\n{line}")?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let cause = brief::abbreviate(&format!("{:?}", self.cause), brief::MESSAGE);
        formatter
            .debug_struct("Error")
            .field("kind", &self.kind)
            .field("message", &self.message)
            .field("cause", &format_args!("{cause}"))
            .field("diagnostics", &summarize(&self.diagnostics))
            .field("pass", &self.pass)
            .finish()
    }
}

impl std::error::Error for Error {}

impl Error {
    /// The error with which a callback fails, from a message or from any error.
    /// Whoever receives it gets `cause` back from [`Error::downcast_ref`]. The message of
    /// one of melior's errors loses its middle if it is long.
    pub fn new(cause: impl Into<Cause>) -> Self {
        let cause = cause.into();
        let mut message = cause.to_string();
        // melior quotes whole ops and attributes.
        if cause.is::<melior::Error>() {
            message = brief::abbreviate(&message, brief::MESSAGE);
        }
        Self {
            kind: ErrorKind::CallbackFailed,
            message: message.into(),
            cause: Some(cause),
            diagnostics: Box::default(),
            pass: None,
        }
    }

    pub(crate) fn with_kind(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            message: message.into().into(),
            cause: None,
            diagnostics: Box::default(),
            pass: None,
        }
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// What MLIR reported during the call that failed, in order. Parsing, verifying, passes,
    /// patterns, conversions and builders keep these, each whole. The context's handlers get them too.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The argument of the pass in which a pipeline met the error, as in `cse`. It is `None`
    /// for an error from anywhere else.
    pub fn pass(&self) -> Option<&str> {
        self.pass.as_deref()
    }

    pub(crate) fn with_diagnostics(self, diagnostics: Vec<Diagnostic>) -> Self {
        Self {
            diagnostics: diagnostics.into(),
            ..self
        }
    }

    /// What was passed to [`Error::new`], if that was an `E`.
    pub fn downcast_ref<E: std::error::Error + 'static>(&self) -> Option<&E> {
        self.cause.as_ref()?.downcast_ref()
    }

    #[cold]
    pub(crate) fn into_raw(self) -> GraftError {
        match self.cause {
            Some(cause) => Payload::Cause(cause).into_raw(&self.message),
            None => unsafe { graftErrorCreate(string(&self.message)) },
        }
    }
}

impl From<melior::Error> for Error {
    fn from(error: melior::Error) -> Self {
        Self::new(error)
    }
}

/// What rides in a `GraftError` from a callback to the caller.
enum Payload {
    Cause(Cause),
    Panic(Box<dyn Any + Send>),
}

/// The library knows our payloads by this address. It is in a static because a
/// function can have several.
static DESTROY_PAYLOAD: unsafe extern "C" fn(*mut c_void) = callback::destroy::<Option<Payload>>;

impl Payload {
    fn into_raw(self, message: &str) -> GraftError {
        let payload = Box::into_raw(Box::new(Some(self))).cast();
        unsafe { graftErrorCreateWithPayload(string(message), payload, Some(DESTROY_PAYLOAD)) }
    }
}

#[cold]
pub(crate) fn from_panic(panic: Box<dyn Any + Send>) -> GraftError {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    let message = match text.or_else(|| panic.downcast_ref::<&str>().copied()) {
        Some(text) => format!("panicked: {text}"),
        None => "panicked".to_owned(),
    };
    Payload::Panic(panic).into_raw(&message)
}

/// For the methods that panic where indexing would.
#[inline]
#[track_caller]
pub(crate) fn or_panic<T>(result: Result<T>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}

/// Consumes an error of the library. If a panic caused it, the panic resumes.
pub(crate) unsafe fn check(raw: GraftError) -> Result<()> {
    if raw.ptr.is_null() {
        return Ok(());
    }
    unsafe {
        let _owner = Owned::new(raw, graftErrorDestroy);
        let payload = graftErrorGetPayload(raw, Some(DESTROY_PAYLOAD)).cast::<Option<Payload>>();
        let cause = match payload.as_mut().and_then(Option::take) {
            Some(Payload::Panic(panic)) => panic::resume_unwind(panic),
            Some(Payload::Cause(cause)) => Some(cause),
            None => None,
        };
        Err(Error {
            kind: graftErrorGetCode(raw)
                .try_into()
                .unwrap_or(ErrorKind::IncompatibleLibrary),
            message: String::from_utf8_lossy(to_bytes(graftErrorGetMessage(raw))).into(),
            cause,
            diagnostics: Box::default(),
            pass: match to_bytes(graftErrorGetPass(raw)) {
                [] => None,
                pass => Some(String::from_utf8_lossy(pass).into()),
            },
        })
    }
}
