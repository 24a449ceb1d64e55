// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The parameters of types and attributes, as attributes and as plain values.

mod give;
mod read;

pub use give::{ParameterList, ToParameter};
pub use read::{FromParameter, Parameter};

use crate::{Key, Result, context, ffi::*, int_value, view::view};
use melior::{
    Context,
    ir::{Attribute, Type, attribute::TypeAttribute},
};

view! {
    /// The parameters of a type or an attribute whose [`Kind`](crate::Kind) this library
    /// defined. One that is optional may be absent, and so is the body of a recursive
    /// type until it is set.
    Parameters(GraftParameters)
}

impl<'a> Parameters<'a> {
    /// Those of a type whose kind this library defined.
    pub(crate) unsafe fn of_type(instance: MlirType) -> Self {
        unsafe { Self::from_raw(graftTypeGetParameters(instance)) }
    }

    /// Those of an attribute whose kind this library defined.
    pub(crate) unsafe fn of_attribute(instance: MlirAttribute) -> Self {
        unsafe { Self::from_raw(graftAttributeGetParameters(instance)) }
    }

    /// The context, for melior's constructors of types and attributes.
    pub fn context(self) -> &'a Context {
        unsafe { context::borrow(graftParametersGetContext(self.raw)) }
    }

    /// A parameter as a [plain value](FromParameter), as in `read::<Vec<u32>>("sizes")`.
    ///
    /// # Errors
    ///
    /// An unknown name is `NotFound`, and so is an absent parameter unless `T` is an `Option` or a
    /// `Vec`. One that `T` cannot hold exactly is `InvalidArgument`.
    pub fn read<T: FromParameter<'a>>(self, name: &str) -> Result<T> {
        Parameter::find(self, name)?.read()
    }

    /// All that are present, in the order of their declaration.
    pub fn all(self) -> impl ExactSizeIterator<Item = Attribute<'a>> + DoubleEndedIterator {
        self.all_optional()
            .flatten()
            .collect::<Vec<_>>()
            .into_iter()
    }

    /// All in the order of their declaration, with `None` for those that are absent.
    pub fn all_optional(
        self,
    ) -> impl ExactSizeIterator<Item = Option<Attribute<'a>>> + DoubleEndedIterator {
        (0..unsafe { graftParametersGetSize(self.raw) } as usize)
            .map(move |index| self.optional(index))
    }

    /// The parameter at a position, or of a name.
    ///
    /// # Panics
    ///
    /// If there is none, as indexing does, and if it is absent.
    #[track_caller]
    pub fn get<'k>(self, key: impl Into<Key<'k>>) -> Attribute<'a> {
        let key = key.into();
        match self.optional(key) {
            Some(parameter) => parameter,
            None => panic!("parameter {key} is absent"),
        }
    }

    /// The parameter at a position, or of a name, unless it is absent.
    ///
    /// # Panics
    ///
    /// If the kind declares none, as indexing does.
    #[track_caller]
    pub fn optional<'k>(self, key: impl Into<Key<'k>>) -> Option<Attribute<'a>> {
        let key = key.into();
        let raw = match key {
            Key::Index(index) => unsafe { graftParametersGetAt(self.raw, signed(index)) },
            Key::Name(name) => unsafe { graftParametersGet(self.raw, string(name)) },
        };
        assert!(
            !raw.ptr.is_null() || self.declares(key),
            "there is no parameter {key}"
        );
        unsafe { Attribute::from_option_raw(raw) }
    }

    /// That parameter as [`int_value`] reads it, unless it is absent.
    #[track_caller]
    pub fn int<'k>(self, key: impl Into<Key<'k>>) -> Option<i64> {
        int_value(self.optional(key)?)
    }

    /// That parameter, if it is present and a type.
    #[track_caller]
    pub fn r#type<'k>(self, key: impl Into<Key<'k>>) -> Option<Type<'a>> {
        TypeAttribute::try_from(self.optional(key)?)
            .ok()
            .map(|attribute| attribute.value())
    }

    pub(crate) fn declares(self, key: Key) -> bool {
        match key {
            Key::Index(index) => signed(index) < unsafe { graftParametersGetSize(self.raw) },
            Key::Name(name) => self.count(name).is_ok(),
        }
    }

    /// The number of values in a parameter.
    fn count(self, name: &str) -> Result<isize> {
        query(0, |count| unsafe {
            graftParametersGetCount(self.raw, string(name), count)
        })
    }
}
