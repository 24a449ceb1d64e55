// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::{
    Error, ErrorKind, Result, brief,
    error::check,
    ffi::*,
    native::{Arguments, MAXIMUM_ARITY, NativeType, NativeValues, Results},
};
use std::{any::type_name, borrow::Cow, fmt};

/// A function of a [`Jit`](crate::Jit), which keeps its code alive. It is for any number of
/// threads.
pub struct JitFunction {
    raw: Owned<GraftJitFunction>,
    name: Box<str>,
    arguments: Vec<NativeType>,
    results: Vec<NativeType>,
    returns_only_scalars: bool,
}

// Nothing changes it, and its host functions are `Send + Sync`.
unsafe impl Send for JitFunction {}
unsafe impl Sync for JitFunction {}

type Count = unsafe extern "C" fn(GraftJitFunction) -> isize;
type Describe = unsafe extern "C" fn(GraftJitFunction, isize, *mut i32, *mut isize) -> GraftError;

impl JitFunction {
    pub(super) unsafe fn from_raw(raw: GraftJitFunction, name: &str) -> Result<Self> {
        let owned = unsafe { Owned::new(raw, graftJitFunctionDestroy) };
        let types = |count: Count, describe: Describe| -> Result<Vec<_>> {
            (0..unsafe { count(raw) })
                .map(|at| NativeType::query(|kind, rank| unsafe { describe(raw, at, kind, rank) }))
                .collect()
        };
        let arguments = types(
            graftJitFunctionGetNumArguments,
            graftJitFunctionDescribeArgument,
        )?;
        let results = types(
            graftJitFunctionGetNumResults,
            graftJitFunctionDescribeResult,
        )?;
        Ok(Self {
            raw: owned,
            name: name.into(),
            returns_only_scalars: results.iter().all(|it| matches!(it, NativeType::Scalar(_))),
            arguments,
            results,
        })
    }

    /// Calls the function with [Rust values](crate::native), as in
    /// `let total: f32 = sum.call((&values, 2_i64))?`. A call on scalars alone allocates nothing.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` for arguments or results that do not fit the signature, and nothing has
    /// run then. A failed `cf.assert` is a `Trap`. A host function's error is returned.
    ///
    /// # Panics
    ///
    /// If a host function has panicked, that panic resumes here.
    #[inline]
    pub fn call<R: Results>(&self, arguments: impl Arguments) -> Result<R> {
        if !R::all_fit(&self.results) {
            return Err(self.cannot_return(type_name::<R>()));
        }
        if self.returns_only_scalars
            && let Some(words) = arguments.words(&self.arguments)
        {
            let results = query([0; MAXIMUM_ARITY], |results| unsafe {
                graftJitFunctionCallScalars(
                    self.raw.raw,
                    signed(self.arguments.len()),
                    words.as_ptr(),
                    signed(self.results.len()),
                    results.as_mut_ptr(),
                )
            })?;
            return Ok(R::of_words(&results).expect("what fits scalars is scalars"));
        }
        let mut list = NativeValues::new();
        unsafe { arguments.append_all_to(list.list.raw) };
        let results = self.call_with(&mut list)?;
        unsafe { R::take_all(results.list.raw) }
    }

    /// Calls the function with a list of arguments, and copies no buffer that it returns. Such
    /// a one may be a view of an argument or of a global, so the results borrow both.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` for arguments that do not fit the signature. A failed `cf.assert` is a
    /// `Trap`. A host function's error is returned.
    ///
    /// # Panics
    ///
    /// If a host function has panicked, that panic resumes here.
    pub fn call_with<'a>(&'a self, arguments: &'a mut NativeValues) -> Result<NativeValues<'a>> {
        let results = NativeValues::new();
        let error =
            unsafe { graftJitFunctionCall(self.raw.raw, arguments.list.raw, results.list.raw) };
        unsafe { check(error) }.map(|()| results)
    }

    /// The signature as text, as in `(memref<?xf32>, i32) -> f32`.
    pub fn signature(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(unsafe { to_bytes(graftJitFunctionGetSignature(self.raw.raw)) })
    }

    /// The types of the arguments.
    pub fn arguments(&self) -> &[NativeType] {
        &self.arguments
    }

    /// The types of the results.
    pub fn results(&self) -> &[NativeType] {
        &self.results
    }

    /// The size that a memref argument must have in a dimension. `None` if it may have any, and
    /// if there is no such dimension.
    pub fn static_size(&self, argument: usize, dimension: usize) -> Option<usize> {
        unsafe { graftJitFunctionGetStaticSize(self.raw.raw, signed(argument), signed(dimension)) }
            .try_into()
            .ok()
    }

    /// Whether its module has a host function, which a call may then run.
    pub fn may_call_host(&self) -> bool {
        unsafe { graftJitFunctionMayCallHost(self.raw.raw) }
    }

    #[cold]
    fn cannot_return(&self, results: &str) -> Error {
        let name = &self.name;
        let signature = brief::abbreviate(&self.signature(), brief::QUOTATION);
        let message = format!("'{name}' is {signature}, and so cannot return `{results}`");
        Error::with_kind(ErrorKind::InvalidArgument, message)
    }
}

impl fmt::Debug for JitFunction {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(
            formatter,
            "JitFunction(@{}: {})",
            self.name,
            self.signature()
        )
    }
}
