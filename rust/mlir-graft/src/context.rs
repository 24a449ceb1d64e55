// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! What the library adds to melior's contexts.

use crate::{
    Error, ErrorKind, Interface, ParameterList, Result, Subject, ThreadPool, Trait, UserInterface,
    brief::{self, Brief},
    emitted::observe_on,
    error::check,
    ffi::*,
    reflection::Description,
    user_interface::find_object,
    version::require_same_mlir,
};
use melior::{
    Context,
    ir::{Attribute, AttributeLike, Module, Type, TypeLike},
};
use std::{
    cell::Cell,
    collections::BTreeMap,
    fs, mem,
    path::Path,
    sync::{Mutex, PoisonError},
    thread,
};

pub(crate) trait Sealed {}
impl Sealed for Context {}

/// Methods for [`melior::Context`].
#[expect(private_bounds, reason = "sealed, so that methods can be added")]
pub trait ContextExt: Sealed {
    /// Returns the first failure of a callback that the context has kept, and
    /// forgets it.
    ///
    /// A failure is an error diagnostic at the op, and MLIR gets the cautious
    /// answer: not speculatable, any effect, no shape, invalid. Under a function
    /// of this crate, that function reports it. Under one of melior's, the
    /// running pass fails and the context keeps it for this method.
    ///
    /// # Errors
    ///
    /// The failure that was kept, if there is one.
    ///
    /// # Panics
    ///
    /// If the callback panicked, on whatever thread, that panic resumes here.
    fn take_failure(&self) -> Result<()>;

    /// Reads a module from text or bytecode and verifies it. Unlike
    /// [`Module::parse`], it reports a callback's failure.
    ///
    /// # Errors
    ///
    /// `InvalidIr`, with diagnostics, if the source does not parse or verify, and `InvalidArgument`
    /// if it is too deep for the thread's stack. A callback's failure is returned.
    fn parse_module(&self, source: impl AsRef<[u8]>) -> Result<Module<'_>>;

    /// Reads a module from a file, whose name the locations then have, and verifies it.
    ///
    /// # Errors
    ///
    /// `NotFound` if the file cannot be read. Otherwise it fails as
    /// [`parse_module`](Self::parse_module) does.
    fn parse_file(&self, file: impl AsRef<Path>) -> Result<Module<'_>>;

    /// Parses a type. In a callback, the dialects that the text names must be loaded.
    ///
    /// # Errors
    ///
    /// `InvalidIr` for a syntax error, which says why and is no diagnostic, and `InvalidArgument`
    /// for text that is too deep for the thread's stack. A callback's failure is returned.
    fn parse_type(&self, text: &str) -> Result<Type<'_>>;

    /// Parses an attribute, as [`parse_type`](Self::parse_type) does a type.
    ///
    /// # Errors
    ///
    /// `InvalidIr` for a syntax error, which says why and is no diagnostic, and `InvalidArgument`
    /// for text that is too deep for the thread's stack. A callback's failure is returned.
    fn parse_attribute(&self, text: &str) -> Result<Attribute<'_>>;

    /// A ranked tensor type. `None` is a dynamic size.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` for a negative size, and for an element that no tensor can hold.
    fn tensor_type<'c>(
        &'c self,
        sizes: &[Option<i64>],
        element: impl Into<Type<'c>>,
    ) -> Result<Type<'c>>;

    /// The instance of a type's [`Kind`](crate::Kind), by its full name. A
    /// parameter that is a type is wrapped in a type attribute.
    ///
    /// # Errors
    ///
    /// Unless a loaded dialect has defined the kind through this library. Parameters that do not
    /// fit or verify are `InvalidIr`, and no diagnostic.
    fn get_type(&self, kind: &str, parameters: &[Attribute]) -> Result<Type<'_>>;

    /// The instance of an attribute's [`Kind`](crate::Kind), by its full name.
    ///
    /// # Errors
    ///
    /// Unless a loaded dialect has defined the kind through this library. Parameters that do not
    /// fit or verify are `InvalidIr`, and no diagnostic.
    fn get_attribute(&self, kind: &str, parameters: &[Attribute]) -> Result<Attribute<'_>>;

    /// The instance of a type's [`Kind`](crate::Kind), by its full name and a tuple of
    /// [plain values](crate::ToParameter), as in `(element, 4, "rows")`. The last may
    /// be left out if they are optional or have defaults. A recursive type is only
    /// named if it is given one value.
    ///
    /// # Errors
    ///
    /// Unless a loaded dialect has defined the kind through this library. Parameters that do not
    /// fit or verify are `InvalidIr`, and no diagnostic.
    fn get_type_with<'c>(
        &'c self,
        kind: &str,
        parameters: impl Into<ParameterList<'c>>,
    ) -> Result<Type<'c>>;

    /// The instance of an attribute's [`Kind`](crate::Kind), by its full name and a
    /// tuple of plain values, which [`get_type_with`](Self::get_type_with) describes.
    ///
    /// # Errors
    ///
    /// Unless a loaded dialect has defined the kind through this library. Parameters that do not
    /// fit or verify are `InvalidIr`, and no diagnostic.
    fn get_attribute_with<'c>(
        &'c self,
        kind: &str,
        parameters: impl Into<ParameterList<'c>>,
    ) -> Result<Attribute<'c>>;

    /// Whether the op of this name has an interface. Loads its dialect.
    ///
    /// # Errors
    ///
    /// If the context knows no such op.
    fn op_has_interface(&self, name: &str, interface: Interface) -> Result<bool>;

    /// Whether the op of this name has a trait. Loads its dialect.
    ///
    /// # Errors
    ///
    /// If the context knows no such op.
    fn op_has_trait(&self, name: &str, r#trait: Trait) -> Result<bool>;

    /// Whether a loaded dialect has an interface or a trait of your own.
    fn dialect_has_interface(&self, dialect: &str, interface: Interface) -> bool;

    /// A dialect's implementation of an [interface of your own](crate::interface!), or `None` if it
    /// lacks that or is not loaded.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the implementation is no object of this very trait, as when it is Java's.
    fn dialect_interface<I: UserInterface + ?Sized>(&self, dialect: &str) -> Result<Option<&I>>;

    /// Describes a stock dialect of the context's, or one that was defined through this
    /// library, as by a plugin, and loads it if need be. What has been attached to it is
    /// no part of that.
    ///
    /// # Errors
    ///
    /// `NotFound` for a dialect that the context does not know, and in a pass for one that is not
    /// loaded. It also fails if loading does, and for a dialect that is neither stock nor defined
    /// through this library.
    fn describe_dialect(&self, name: &str) -> Result<Description>;

    /// Checks that the context belongs to the copies of MLIR and of the library that this crate
    /// uses. Everything that registers checks this itself.
    ///
    /// # Errors
    ///
    /// `IncompatibleLibrary`, with a message that says how to link, if it does not, or if the
    /// library was built for another major version of MLIR.
    fn check_compatible(&self) -> Result<()>;

    /// For a host that has replaced the context's action handler: promises to
    /// run each pass that looks through calls inside
    /// `graft-protect-calls{pipeline=...}`.
    ///
    /// # Errors
    ///
    /// Where [`check_compatible`](Self::check_compatible) fails.
    fn protect_calls_manually(&self) -> Result<()>;

    /// Ends the context's own threads, and has it use the pool's. This enables multithreading.
    /// Unlike [`Context::set_thread_pool`] it is safe: the context keeps the pool alive, and
    /// nothing that borrows it can be at work.
    ///
    /// # Errors
    ///
    /// Where [`check_compatible`](Self::check_compatible) fails.
    fn set_thread_pool_checked(&mut self, pool: &ThreadPool) -> Result<()>;
}

impl ContextExt for Context {
    fn take_failure(&self) -> Result<()> {
        unsafe { check(graftContextTakeFailure(self.to_raw())) }
    }

    fn parse_module(&self, source: impl AsRef<[u8]>) -> Result<Module<'_>> {
        parse(self, source.as_ref(), Path::new("-"))
    }

    fn parse_file(&self, file: impl AsRef<Path>) -> Result<Module<'_>> {
        let file = file.as_ref();
        let source = fs::read(file).map_err(|cause| {
            Error::with_kind(
                ErrorKind::NotFound,
                format!("cannot read {}: {cause}", file.display()),
            )
        })?;
        parse(self, &source, file)
    }

    fn tensor_type<'c>(
        &'c self,
        sizes: &[Option<i64>],
        element: impl Into<Type<'c>>,
    ) -> Result<Type<'c>> {
        let element = element.into();
        let tensor = unsafe {
            let raw: Vec<_> = sizes
                .iter()
                .map(|size| size.unwrap_or(mlirShapedTypeGetDynamicSize()))
                .collect();
            let location = mlirLocationUnknownGet(self.to_raw());
            Type::from_option_raw(mlirRankedTensorTypeGetChecked(
                location,
                signed(raw.len()),
                raw.as_ptr(),
                element.to_raw(),
                NULL_ATTRIBUTE,
            ))
        };
        tensor.ok_or_else(|| {
            let sizes = brief::abbreviate(&format!("{sizes:?}"), brief::QUOTATION);
            Error::with_kind(
                ErrorKind::InvalidArgument,
                format!(
                    "no tensor has the sizes {sizes} and holds '{}'",
                    Brief(element)
                ),
            )
        })
    }

    fn parse_type(&self, text: &str) -> Result<Type<'_>> {
        query(NULL_TYPE, |out| unsafe {
            graftTypeParse(self.to_raw(), string(text), out)
        })
        .map(|parsed| unsafe { Type::from_raw(parsed) })
    }

    fn parse_attribute(&self, text: &str) -> Result<Attribute<'_>> {
        query(NULL_ATTRIBUTE, |out| unsafe {
            graftAttributeParse(self.to_raw(), string(text), out)
        })
        .map(|parsed| unsafe { Attribute::from_raw(parsed) })
    }

    fn get_type(&self, kind: &str, parameters: &[Attribute]) -> Result<Type<'_>> {
        let raw: Vec<_> = parameters.iter().map(Attribute::to_raw).collect();
        query(NULL_TYPE, |out| unsafe {
            graftTypeGet(
                self.to_raw(),
                string(kind),
                signed(raw.len()),
                raw.as_ptr(),
                out,
            )
        })
        .map(|instance| unsafe { Type::from_raw(instance) })
    }

    fn get_attribute(&self, kind: &str, parameters: &[Attribute]) -> Result<Attribute<'_>> {
        let raw: Vec<_> = parameters.iter().map(Attribute::to_raw).collect();
        query(NULL_ATTRIBUTE, |out| unsafe {
            graftAttributeGet(
                self.to_raw(),
                string(kind),
                signed(raw.len()),
                raw.as_ptr(),
                out,
            )
        })
        .map(|instance| unsafe { Attribute::from_raw(instance) })
    }

    fn get_type_with<'c>(
        &'c self,
        kind: &str,
        parameters: impl Into<ParameterList<'c>>,
    ) -> Result<Type<'c>> {
        let parameters = parameters.into();
        query(NULL_TYPE, |out| unsafe {
            graftTypeGetWith(self.to_raw(), string(kind), parameters.to_raw(), out)
        })
        .map(|instance| unsafe { Type::from_raw(instance) })
    }

    fn get_attribute_with<'c>(
        &'c self,
        kind: &str,
        parameters: impl Into<ParameterList<'c>>,
    ) -> Result<Attribute<'c>> {
        let parameters = parameters.into();
        query_attribute(|out| unsafe {
            graftAttributeGetWith(self.to_raw(), string(kind), parameters.to_raw(), out)
        })
    }

    fn op_has_interface(&self, name: &str, interface: Interface) -> Result<bool> {
        query(false, |has| unsafe {
            graftOpNameHasInterface(self.to_raw(), string(name), interface.to_raw(), has)
        })
    }

    fn op_has_trait(&self, name: &str, r#trait: Trait) -> Result<bool> {
        query(false, |has| unsafe {
            graftOpNameHasTrait(self.to_raw(), string(name), r#trait as i32, has)
        })
    }

    fn dialect_has_interface(&self, dialect: &str, interface: Interface) -> bool {
        !unsafe {
            graftContextGetDialectImplementation(self.to_raw(), string(dialect), interface.to_raw())
        }
        .is_null()
    }

    fn dialect_interface<I: UserInterface + ?Sized>(&self, dialect: &str) -> Result<Option<&I>> {
        const {
            assert!(
                matches!(I::SUBJECT, Subject::Dialect),
                "the interface is not for dialects"
            )
        };
        unsafe {
            find_object(|interface| {
                graftContextGetDialectImplementation(self.to_raw(), string(dialect), interface)
            })
        }
    }

    fn describe_dialect(&self, name: &str) -> Result<Description> {
        Description::query(|out| unsafe {
            graftContextDescribeDialect(self.to_raw(), string(name), out)
        })
    }

    fn check_compatible(&self) -> Result<()> {
        require_same_mlir()?;
        unsafe { check(graftContextCheckCompatible(self.to_raw())) }
    }

    fn protect_calls_manually(&self) -> Result<()> {
        unsafe { check(graftContextProtectCallsManually(self.to_raw())) }
    }

    fn set_thread_pool_checked(&mut self, pool: &ThreadPool) -> Result<()> {
        unsafe { check(graftContextSetThreadPool(self.to_raw(), pool.to_raw())) }
    }
}

fn parse<'c>(context: &'c Context, source: &[u8], name: &Path) -> Result<Module<'c>> {
    require_same_mlir()?;
    // Large bytecode is read on a thread of its own.
    let thread = (!source.starts_with(b"ML\xefR")).then(|| thread::current().id());
    observe_on(thread, context, || {
        query(NULL_MODULE, |module| unsafe {
            graftModuleParse(context.to_raw(), bytes(source), path(name), module)
        })
    })
    .map(|module| unsafe { Module::from_raw(module) })
}

/// A `&Context` for a raw handle, as melior's constructors want.
///
/// The reference needs a place that holds the handle and outlives any view. So
/// each address at which a context has been seen gets one word, for good. It
/// holds that address and no state, so it is right for a later context there.
pub(crate) unsafe fn borrow<'a>(raw: MlirContext) -> &'a Context {
    static WORDS: Mutex<BTreeMap<usize, &'static usize>> = Mutex::new(BTreeMap::new());
    thread_local!(static LAST: Cell<&'static usize> = const { Cell::new(&0) });

    let address = raw.ptr.expose_provenance();
    if *LAST.get() != address {
        let mut words = WORDS.lock().unwrap_or_else(PoisonError::into_inner);
        LAST.set(
            words
                .entry(address)
                .or_insert_with(|| Box::leak(Box::new(address))),
        );
    }
    // A `Context` is its handle, which melior's `ContextRef::to_ref` relies on too.
    const { assert!(size_of::<Context>() == size_of::<usize>()) };
    unsafe { mem::transmute::<&usize, &Context>(LAST.get()) }
}
