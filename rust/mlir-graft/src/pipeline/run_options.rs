// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::{
    Answer, Borrows, Cancellation, Error, OperationView, Result,
    callback::{Model, borrowing, model},
    ffi::*,
    view::view,
};
use std::{
    borrow::Cow,
    ffi::c_void,
    io::Write,
    path::Path,
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

/// Stands for each pass, where a [dump](RunOptions::dump) takes the name of one.
pub const ANY_PASS: &str = "";

c_enum! {
    /// When a [dump](RunOptions::dump) is written.
    #[non_exhaustive]
    DumpTime {
        /// Before the pass.
        Before = GraftDumpBefore,
        /// After the pass.
        After = GraftDumpAfter,
        /// After a pass that has changed the op, or failed.
        AfterChange = GraftDumpAfterChange,
        /// After a pass that has failed.
        AfterFailure = GraftDumpAfterFailure,
    }
}

view! {
    /// One pass on one op, as the observers of [`RunOptions`] see it.
    PassEvent(GraftPassEvent)
}

impl<'a> PassEvent<'a> {
    /// The pass's name in a pipeline, as in `cse`.
    pub fn pass(self) -> Cow<'a, str> {
        String::from_utf8_lossy(unsafe { to_bytes(graftPassEventGetPass(self.raw)) })
    }

    /// How long the pass has taken, with the verifier after it. Zero before it.
    pub fn duration(self) -> Duration {
        Duration::from_nanos(unsafe { graftPassEventGetNanoseconds(self.raw) } as u64)
    }

    /// Whether the pass has failed. Its op may then be invalid.
    pub fn has_failed(self) -> bool {
        unsafe { graftPassEventHasFailed(self.raw) }
    }
}

model!(ObserverModel for GraftPassObserverModel {
    beforePass(event: GraftPassEvent, op: MlirOperation);
    afterPass(event: GraftPassEvent, op: MlirOperation);
});

model!(StreamModel for GraftStreamModel {
    write(bytes: *const c_void, size: isize);
});

type Observer = Option<Box<dyn Fn(GraftPassEvent, MlirOperation) -> Result<()> + Send + Sync>>;

/// How a run of a [`Pipeline`](crate::Pipeline) is watched and stopped. Several runs may use
/// them at once. They keep their first mistake, which a run then reports.
///
/// Their observers and writers may borrow for `'f`, and are dropped with them. Each is called by
/// one thread at a time, which is that of the pass. One that fails stops the run with its error.
///
/// ```
/// use mlir_graft::{ContextExt, DumpTime, Pipeline, RunOptions, melior::Context};
///
/// let context = Context::new();
/// let mut module = context.parse_module("module {}")?;
/// let (mut passes, mut dumps) = (Vec::new(), Vec::new());
/// Pipeline::new().text("cse,symbol-dce")?.run_with(
///     &mut module,
///     &RunOptions::new()
///         .after_pass(|event, _op| passes.push(event.pass().into_owned()))
///         .dump(DumpTime::Before, "cse", &mut dumps),
/// )?;
/// assert_eq!(passes, ["cse", "symbol-dce"]);
/// assert!(String::from_utf8_lossy(&dumps).contains("module {"));
/// # Ok::<(), mlir_graft::Error>(())
/// ```
#[must_use]
pub struct RunOptions<'f> {
    raw: Owned<GraftRunOptions>,
    _borrows: Borrows<'f>,
}

// Only owners change them, and their callbacks are `Send` and behind locks.
unsafe impl Send for RunOptions<'_> {}
unsafe impl Sync for RunOptions<'_> {}

impl<'f> RunOptions<'f> {
    /// Starts options that neither watch nor stop a run.
    pub fn new() -> Self {
        Self {
            raw: unsafe { Owned::new(graftRunOptionsCreate(), graftRunOptionsDestroy) },
            _borrows: Borrows::new(),
        }
    }

    /// Ends a run with `Cancelled` once the request is made. It stops before its next pass, at
    /// the next callback of a pattern, a conversion or a data-flow analysis, and where a callback
    /// [asks](crate::check_interruption). A stock pass otherwise runs to its end.
    pub fn cancellation(self, cancellation: &Cancellation) -> Self {
        unsafe { graftRunOptionsSetCancellation(self.to_raw(), cancellation.to_raw()) };
        self
    }

    /// Ends a run that lasts longer with `TimedOut`, where a
    /// [`cancellation`](Self::cancellation) would stop it. At zero it runs no pass.
    pub fn timeout(self, timeout: Duration) -> Self {
        let nanoseconds = i64::try_from(timeout.as_nanos()).unwrap_or(i64::MAX);
        unsafe { graftRunOptionsSetTimeout(self.to_raw(), nanoseconds) };
        self
    }

    /// Calls `observe` before each pass, with the op that it runs on. It must not look outside
    /// that op, where other passes may be at work.
    pub fn before_pass<A: Answer<()>>(
        self,
        observe: impl FnMut(PassEvent, OperationView) -> A + Send + 'f,
    ) -> Self {
        self.observer(ObserverModel {
            beforePass: unsafe { observer(observe) },
            afterPass: None,
        })
    }

    /// Calls `observe` after each pass, one that has failed too, with the op that it ran on. It
    /// must not look outside that op, where other passes may be at work.
    pub fn after_pass<A: Answer<()>>(
        self,
        observe: impl FnMut(PassEvent, OperationView) -> A + Send + 'f,
    ) -> Self {
        self.observer(ObserverModel {
            beforePass: None,
            afterPass: unsafe { observer(observe) },
        })
    }

    /// Prints the op that a pass runs on, as `mlir-opt` would, and flushes `writer`. `pass` is a
    /// name in a pipeline, or [`ANY_PASS`]. [`Error::downcast_ref`] gives the writer's error.
    pub fn dump(self, time: DumpTime, pass: &str, writer: impl Write + Send + 'f) -> Self {
        unsafe {
            graftRunOptionsAddDump(self.to_raw(), time as i32, string(pass), &stream(writer))
        };
        self
    }

    /// Writes MLIR's report of the time in each pass and analysis when a run ends, and flushes
    /// `writer`. [`Error::downcast_ref`] gives the writer's error.
    pub fn timing_report(self, writer: impl Write + Send + 'f) -> Self {
        unsafe { graftRunOptionsSetTimingReport(self.to_raw(), &stream(writer)) };
        self
    }

    /// Leaves a file for `mlir-opt --run-reproducer`, with the IR and the pipeline, if a pass
    /// fails or the process dies. A file that is there already is an `InputOutput`, and stays.
    pub fn reproducer(self, file: impl AsRef<Path>) -> Self {
        unsafe { graftRunOptionsSetReproducer(self.to_raw(), path(file.as_ref())) };
        self
    }

    fn observer(self, model: ObserverModel) -> Self {
        unsafe { graftRunOptionsAddObserver(self.to_raw(), &model.into_raw()) };
        self
    }

    pub(super) fn to_raw(&self) -> GraftRunOptions {
        self.raw.raw
    }
}

impl Default for RunOptions<'_> {
    fn default() -> Self {
        Self::new()
    }
}

/// The result must go to options that live no longer than `observe` borrows.
unsafe fn observer<A: Answer<()>>(
    observe: impl FnMut(PassEvent, OperationView) -> A + Send,
) -> Observer {
    let observe = Mutex::new(observe);
    unsafe {
        borrowing!(move |event: GraftPassEvent, op: MlirOperation| {
            lock(&observe)(PassEvent::from_raw(event), OperationView::from_raw(op)).into_result()
        })
    }
}

/// The result must go to options that live no longer than `writer` borrows.
unsafe fn stream(writer: impl Write + Send) -> GraftStreamModel {
    let writer = Mutex::new(writer);
    let write = unsafe {
        borrowing!(move |bytes: *const c_void, size: isize| {
            let text = to_bytes(MlirStringRef {
                data: bytes.cast(),
                length: size as usize,
            });
            let mut writer = lock(&writer);
            writer
                .write_all(text)
                .and_then(|()| writer.flush())
                .map_err(Error::new)
        })
    };
    StreamModel { write }.into_raw()
}

/// A panic under the lock has reached the caller of its run.
fn lock<T>(callback: &Mutex<T>) -> MutexGuard<'_, T> {
    callback.lock().unwrap_or_else(PoisonError::into_inner)
}
