// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Trait objects as implementations: how they are stored, and found again.

use super::table::Table;
use crate::{Error, ErrorKind, Interface, OperationView, Result, Subject, ffi::*};
use std::{
    ffi::c_void,
    fmt,
    marker::PhantomData,
    ptr,
    sync::atomic::{AtomicPtr, Ordering},
};

/// Makes a Rust trait an MLIR interface, by giving it a full name and saying
/// whether it is for `ops`, `types`, `attributes` or `dialects`.
///
/// The trait must be dyn-compatible, and have `Send + Sync` as supertraits. Its
/// dialect then [declares](crate::InterfaceDefinition) it, and anything can
/// [implement](crate::Op::implement) it.
///
/// ```
/// use mlir_graft::{ContextExt, Dialect, InterfaceDefinition, ModuleExt, Op, OperationView};
///
/// trait Costed: Send + Sync {
///     fn cycles(&self, op: OperationView) -> usize;
/// }
/// mlir_graft::interface!(Costed: "calc.Costed" for ops);
///
/// struct Fixed(usize);
///
/// impl Costed for Fixed {
///     fn cycles(&self, _: OperationView) -> usize {
///         self.0
///     }
/// }
///
/// let context = mlir_graft::melior::Context::new();
/// Dialect::new("calc")
///     .interface(InterfaceDefinition::of::<dyn Costed>())
///     .op(Op::new("wait").implement::<dyn Costed>(Fixed(4)))
///     .load(&context)?;
///
/// let module = context.parse_module(r#""calc.wait"() : () -> ()"#)?;
/// let mut cycles = 0;
/// for op in module.view().walk() {
///     if let Some(costed) = op.interface::<dyn Costed>()? {
///         cycles += costed.cycles(op);
///     }
/// }
/// assert_eq!(cycles, 4);
/// # Ok::<(), mlir_graft::Error>(())
/// ```
#[macro_export]
macro_rules! interface {
    ($trait:path: $name:literal for $subject:ident) => {
        impl $crate::UserInterface for dyn $trait {
            const NAME: &'static str = $name;
            const SUBJECT: $crate::Subject = $crate::interface!(@subject $subject);

            #[inline]
            fn key() -> &'static $crate::InterfaceKey<Self> {
                static KEY: $crate::InterfaceKey<dyn $trait> = $crate::InterfaceKey::new();
                &KEY
            }
        }

        impl<Object: $trait + 'static> $crate::ImplementedBy<Object> for dyn $trait {
            fn boxed(object: Object) -> ::std::boxed::Box<Self> {
                ::std::boxed::Box::new(object)
            }
        }
    };
    (@subject ops) => {
        $crate::Subject::Op
    };
    (@subject types) => {
        $crate::Subject::Type
    };
    (@subject attributes) => {
        $crate::Subject::Attribute
    };
    (@subject dialects) => {
        $crate::Subject::Dialect
    };
}

/// The `dyn` type of a trait that is an MLIR interface.
/// [`interface!`](crate::interface!) implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an MLIR interface",
    note = "name its trait with `mlir_graft::interface!`"
)]
pub trait UserInterface: Send + Sync + 'static {
    /// The full name, as in `toy.ShapeInference`.
    const NAME: &'static str;

    /// What it is for.
    const SUBJECT: Subject;

    /// What identifies the trait in this binary. Every call gives one `static`.
    fn key() -> &'static InterfaceKey<Self>;
}

/// Says that `T` implements the trait whose `dyn` type this is.
/// [`interface!`](crate::interface!) implements it.
pub trait ImplementedBy<T>: UserInterface {
    /// Makes a trait object.
    fn boxed(object: T) -> Box<Self>;
}

/// Whatever implements the trait of the interface `I`.
pub trait Implements<I: ?Sized> {
    /// Makes a trait object.
    fn into_object(self) -> Box<I>;
}

impl<T, I: ImplementedBy<T> + ?Sized> Implements<I> for T {
    fn into_object(self) -> Box<I> {
        I::boxed(self)
    }
}

/// Marks the implementations that are objects of type `I` in this binary.
///
/// The mark is its address. It has a size and can change, so no other key shares
/// that, whatever the linker merges.
pub struct InterfaceKey<I: ?Sized> {
    /// Null until it is first needed.
    handle: AtomicPtr<c_void>,
    /// Invariant, so that a key stands for exactly one type.
    _object: PhantomData<fn(*mut I)>,
}

impl<I: UserInterface + ?Sized> InterfaceKey<I> {
    /// A key, for a `static`.
    pub const fn new() -> Self {
        Self {
            handle: AtomicPtr::new(ptr::null_mut()),
            _object: PhantomData,
        }
    }

    #[inline]
    pub(crate) fn handle(&self) -> GraftInterface {
        match self.handle.load(Ordering::Acquire) {
            ptr if ptr.is_null() => self.look_up(),
            ptr => GraftInterface { ptr },
        }
    }

    #[cold]
    fn look_up(&self) -> GraftInterface {
        let handle = Interface::named(I::NAME).to_raw();
        self.handle.store(handle.ptr, Ordering::Release);
        handle
    }
}

impl<I: UserInterface + ?Sized> Default for InterfaceKey<I> {
    fn default() -> Self {
        Self::new()
    }
}

impl<I: UserInterface + ?Sized> fmt::Debug for InterfaceKey<I> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_tuple("InterfaceKey")
            .field(&I::NAME)
            .finish()
    }
}

/// What follows the header of an object's model, whose `userData` is a `Box<I>`.
///
/// The mark lies beyond the last method that can be declared. If C has laid out
/// methods under the same name, the library finds them missing, and nothing calls the mark.
#[derive(Clone, Copy)]
#[repr(C)]
struct Marked {
    methods: [usize; 124],
    mark: usize,
}

#[inline]
fn mark<I: UserInterface + ?Sized>() -> usize {
    ptr::from_ref(I::key()).addr()
}

impl Table {
    pub(super) fn of<I: UserInterface + ?Sized>(object: Box<I>) -> Self {
        let marked = Marked {
            methods: [0; 124],
            mark: mark::<I>(),
        };
        unsafe { Self::new(Interface::of::<I>(), object, marked) }
    }
}

/// The object in the model that `find` gives, which must be null or live for `'a`.
#[inline]
pub(crate) unsafe fn find_object<'a, I: UserInterface + ?Sized>(
    find: impl FnOnce(GraftInterface) -> *const GraftImplementationModel,
) -> Result<Option<&'a I>> {
    let model = find(I::key().handle());
    if model.is_null() {
        return Ok(None);
    }
    match unsafe { super::table::Methods::<Marked>::from_raw(model) } {
        Some(found) if found.mark == mark::<I>() => {
            Ok(Some(unsafe { &**found.user_data().cast::<Box<I>>() }))
        }
        _ => Err(foreign(I::NAME)),
    }
}

#[cold]
fn foreign(interface: &str) -> Error {
    Error::with_kind(
        ErrorKind::Unsupported,
        format!(
            "the implementation of '{interface}' is no object of this trait: it has only a name, \
             or comes from another language, binary or trait"
        ),
    )
}

impl<'a> OperationView<'a> {
    /// The op's implementation of an [interface of your own](crate::interface!), or
    /// `None` if it lacks that. It neither locks nor allocates.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the implementation is not an object of this very trait, such as one from
    /// Java or from a plugin with its own copy of the trait. [`has_interface`](Self::has_interface)
    /// and verifiers work on those too.
    #[inline]
    pub fn interface<I: UserInterface + ?Sized>(self) -> Result<Option<&'a I>> {
        const {
            assert!(
                matches!(I::SUBJECT, Subject::Op),
                "the interface is not for ops"
            )
        };
        unsafe {
            find_object(|interface| graftOperationGetImplementation(self.to_raw(), interface))
        }
    }
}
