// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Read-only views of IR.
//!
//! melior lets safe code change IR through any of its references, so callbacks
//! get these instead. Each kind of callback then gets just the power to change
//! that it may use, as a separate argument that lends out views: a
//! [`Builder`](crate::Builder) adds ops, an [`AttributeEditor`] sets attributes.

mod adaptor;
mod attribute_editor;
mod block;
mod operation;
mod part;
mod region;
mod uses;
mod value;
mod walk;

pub use adaptor::Adaptor;
pub use attribute_editor::AttributeEditor;
pub use block::BlockView;
pub use operation::OperationView;
pub use part::{Key, PartKind, Parts};
pub use region::RegionView;
pub use uses::Use;
pub use value::{ValueView, int_value};

/// Declares a view: a copyable handle that is tied to its thread and to `'a`.
macro_rules! view {
    ($(#[$doc:meta])* $name:ident($raw:ident)) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name<'a> {
            raw: $raw,
            _ir: std::marker::PhantomData<&'a ()>,
        }

        impl $name<'_> {
            /// Wraps a C handle.
            ///
            /// # Safety
            ///
            /// The handle must not be null, and must stay valid while the view lives.
            #[inline]
            pub unsafe fn from_raw(raw: $raw) -> Self {
                Self { raw, _ir: std::marker::PhantomData }
            }

            /// Wraps a C handle, or gives `None` for a null one.
            ///
            /// # Safety
            ///
            /// A handle that is not null must stay valid while the view lives.
            #[inline]
            pub unsafe fn from_option_raw(raw: $raw) -> Option<Self> {
                (!raw.ptr.is_null()).then(|| unsafe { Self::from_raw(raw) })
            }

            /// The C handle.
            #[inline]
            pub fn to_raw(self) -> $raw {
                self.raw
            }
        }

        impl PartialEq for $name<'_> {
            fn eq(&self, other: &Self) -> bool {
                self.raw.ptr == other.raw.ptr
            }
        }

        impl Eq for $name<'_> {}

        impl std::hash::Hash for $name<'_> {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                self.raw.ptr.hash(state);
            }
        }

        impl std::fmt::Debug for $name<'_> {
            fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                write!(formatter, "{}({:p})", stringify!($name), self.raw.ptr)
            }
        }
    };
}
pub(crate) use view;
