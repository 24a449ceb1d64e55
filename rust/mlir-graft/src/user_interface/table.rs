// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Interfaces whose methods C lays out, and which therefore work across languages
//! and plugins. Within one Rust program, use [`interface!`](crate::interface!).
//!
//! Mirror the function pointers that follow `GRAFT_MODEL_HEADER` in a `#[repr(C)]`
//! struct. Nothing can check that against the declarer's, so this is `unsafe`.
//!
//! ```
//! use mlir_graft::table::{self, GraftError, Methods, MlirOperation, Table};
//! use mlir_graft::{ContextExt, Dialect, Interface, InterfaceDefinition, ModuleExt, Op, Subject};
//! use std::ffi::c_void;
//!
//! #[derive(Clone, Copy)]
//! #[repr(C)]
//! struct Costed {
//!     get_cycles: unsafe extern "C" fn(*mut c_void, MlirOperation, *mut isize) -> GraftError,
//! }
//!
//! unsafe extern "C" fn fixed(data: *mut c_void, _: MlirOperation, out: *mut isize) -> GraftError {
//!     table::guard(|| Ok(unsafe { *out = *data.cast::<isize>() }))
//! }
//!
//! let costed = Interface::named("cost.Costed");
//! let four = unsafe { Table::new(costed, 4_isize, Costed { get_cycles: fixed }) };
//! let context = mlir_graft::melior::Context::new();
//! Dialect::new("cost")
//!     .interface(InterfaceDefinition::new(Subject::Op, "Costed").method("getCycles"))
//!     .op(Op::new("wait").implement_table(four))
//!     .load(&context)?;
//!
//! let module = context.parse_module(r#""cost.wait"() : () -> ()"#)?;
//! let op = module.view().walk().last().unwrap();
//! let mut cycles = 0;
//! unsafe {
//!     let methods = Methods::<Costed>::of_op(op, costed)?.unwrap();
//!     table::check((methods.get_cycles)(methods.user_data(), op.to_raw(), &mut cycles))?;
//! }
//! assert_eq!(cycles, 4);
//! # Ok::<(), mlir_graft::Error>(())
//! ```

use crate::{Error, ErrorKind, Interface, OperationView, Result, callback, error, ffi::*};
use melior::{
    Context,
    ir::{Attribute, AttributeLike, Type, TypeLike},
};
use std::{ffi::c_void, fmt, ops::Deref, ptr};

#[doc(no_inline)]
pub use mlir_graft_sys::GraftError;
#[doc(no_inline)]
pub use mlir_sys::{MlirAttribute, MlirOperation, MlirType};

/// Runs the body of a method, and turns its error or its panic into the result.
#[inline]
pub fn guard(body: impl FnOnce() -> Result<()>) -> GraftError {
    callback::guard(body)
}

/// Consumes what a method returned.
///
/// # Errors
///
/// The error, unless it is null.
///
/// # Panics
///
/// If a panic in this binary caused the error, that resumes here.
///
/// # Safety
///
/// `error` must be null, or an error of the library that nothing else will use.
#[inline]
pub unsafe fn check(error: GraftError) -> Result<()> {
    unsafe { error::check(error) }
}

#[repr(C)]
struct Model<M> {
    header: GraftImplementationModel,
    methods: M,
}

type Receiver<'r> = &'r mut dyn FnMut(*const GraftImplementationModel);

/// An implementation, for [`Op::implement_table`](crate::Op::implement_table) and its like.
#[must_use]
pub struct Table {
    interface: Interface,
    /// Builds the model, and so gives up its data, only when the library takes it.
    lend: Box<dyn FnOnce(Receiver) + Send>,
}

impl Table {
    /// Each method gets a pointer to `data` as its `userData`. `data` is dropped with
    /// the last definition, registry or context that uses it.
    ///
    /// # Safety
    ///
    /// `M` must be a `#[repr(C)]` struct of function pointers that starts as the
    /// interface's table does. It may be shorter, and an `Option` that is `None` takes
    /// the default. The functions must be safe to call on any thread, and not unwind.
    pub unsafe fn new<D: Send + Sync + 'static, M: Copy + Send + 'static>(
        interface: Interface,
        data: D,
        methods: M,
    ) -> Self {
        let lend = move |receive: Receiver| {
            let header = GraftImplementationModel {
                structSize: size_of::<Model<M>>(),
                userData: Box::into_raw(Box::new(data)).cast(),
                destroy: Some(callback::destroy::<D>),
            };
            receive(ptr::from_ref(&Model { header, methods }).cast());
        };
        Self {
            interface,
            lend: Box::new(lend),
        }
    }

    /// The implementation that takes all the defaults.
    pub(super) fn named(interface: &str) -> Self {
        Self {
            interface: Interface::named(interface),
            lend: Box::new(|receive| receive(ptr::null())),
        }
    }

    /// `take` must pass the model to the library.
    pub(super) fn hand_over(
        self,
        mut take: impl FnMut(GraftInterface, *const GraftImplementationModel),
    ) {
        (self.lend)(&mut |model| take(self.interface.to_raw(), model));
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_tuple("Table")
            .field(&self.interface)
            .finish()
    }
}

/// The methods of an implementation in any language, with the defaults filled in.
/// It dereferences to the `M` that mirrors them.
///
/// Its constructors give `None` for what lacks the interface, and fail with
/// `Unsupported` if the table is shorter than `M`.
pub struct Methods<'a, M>(&'a Model<M>);

impl<'a, M> Methods<'a, M> {
    /// Those of an op.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the table has fewer methods than `M`.
    ///
    /// # Safety
    ///
    /// `M` must be a `#[repr(C)]` struct that starts as the interface's table does.
    #[inline]
    pub unsafe fn of_op(op: OperationView<'a>, interface: Interface) -> Result<Option<Self>> {
        unsafe {
            Self::find(interface, |raw| {
                graftOperationGetImplementation(op.to_raw(), raw)
            })
        }
    }

    /// Those of a type.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the table has fewer methods than `M`.
    ///
    /// # Safety
    ///
    /// `M` must be a `#[repr(C)]` struct that starts as the interface's table does.
    #[inline]
    pub unsafe fn of_type(r#type: Type<'a>, interface: Interface) -> Result<Option<Self>> {
        unsafe {
            Self::find(interface, |raw| {
                graftTypeGetImplementation(r#type.to_raw(), raw)
            })
        }
    }

    /// Those of an attribute.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the table has fewer methods than `M`.
    ///
    /// # Safety
    ///
    /// `M` must be a `#[repr(C)]` struct that starts as the interface's table does.
    #[inline]
    pub unsafe fn of_attribute(
        attribute: Attribute<'a>,
        interface: Interface,
    ) -> Result<Option<Self>> {
        unsafe {
            Self::find(interface, |raw| {
                graftAttributeGetImplementation(attribute.to_raw(), raw)
            })
        }
    }

    /// Those of a loaded dialect.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the table has fewer methods than `M`.
    ///
    /// # Safety
    ///
    /// `M` must be a `#[repr(C)]` struct that starts as the interface's table does.
    pub unsafe fn of_dialect(
        context: &'a Context,
        dialect: &str,
        interface: Interface,
    ) -> Result<Option<Self>> {
        unsafe {
            Self::find(interface, |raw| {
                graftContextGetDialectImplementation(context.to_raw(), string(dialect), raw)
            })
        }
    }

    /// The first argument of each method.
    #[inline]
    pub fn user_data(&self) -> *mut c_void {
        self.0.header.userData
    }

    #[inline]
    unsafe fn find(
        interface: Interface,
        find: impl FnOnce(GraftInterface) -> *const GraftImplementationModel,
    ) -> Result<Option<Self>> {
        let model = find(interface.to_raw());
        if model.is_null() {
            return Ok(None);
        }
        unsafe { Self::from_raw(model) }.map(Some).ok_or_else(|| {
            let message =
                format!("the table of '{interface:?}' has fewer methods than were asked for");
            Error::with_kind(ErrorKind::Unsupported, message)
        })
    }

    /// `None` if the model is too short.
    #[inline]
    pub(super) unsafe fn from_raw(model: *const GraftImplementationModel) -> Option<Self> {
        unsafe { ((*model).structSize >= size_of::<Model<M>>()).then(|| Self(&*model.cast())) }
    }
}

impl<M> Deref for Methods<'_, M> {
    type Target = M;

    #[inline]
    fn deref(&self) -> &M {
        &self.0.methods
    }
}

impl<M> fmt::Debug for Methods<'_, M> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Methods").finish_non_exhaustive()
    }
}
