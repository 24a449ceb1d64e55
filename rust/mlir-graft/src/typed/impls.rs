// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! What all generated views and builders implement alike.

/// The traits of a struct that wraps a handle in its field `inner`.
#[doc(hidden)]
#[macro_export]
macro_rules! __typed_wrapper {
    ($name:ident, $inner:ty) => {
        impl ::core::marker::Copy for $name<'_> {}

        impl ::core::clone::Clone for $name<'_> {
            #[inline]
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<'a> ::core::ops::Deref for $name<'a> {
            type Target = $inner;

            #[inline]
            fn deref(&self) -> &$inner {
                &self.inner
            }
        }

        impl ::core::fmt::Debug for $name<'_> {
            #[inline]
            fn fmt(&self, formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::fmt::Debug::fmt(&self.inner, formatter)
            }
        }
    };
}

/// The further traits of the view of an op, a type or an attribute.
#[doc(hidden)]
#[macro_export]
macro_rules! __typed_view {
    ($name:ident, $inner:ty) => {
        $crate::__typed_wrapper!($name, $inner);

        impl<'a> ::core::convert::From<$name<'a>> for $inner {
            #[inline]
            fn from(view: $name<'a>) -> Self {
                view.inner
            }
        }

        impl ::core::fmt::Display for $name<'_> {
            #[inline]
            fn fmt(&self, formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::fmt::Display::fmt(&self.inner, formatter)
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __typed_op {
    ($view:ident, $adaptor:ident, $constants:ident, $signature:literal) => {
        $crate::__typed_view!($view, $crate::OperationView<'a>);
        $crate::__typed_wrapper!($adaptor, $crate::Adaptor<'a>);
        $crate::__typed_wrapper!($constants, $crate::Constants<'a>);

        impl $crate::OpView for $view<'_> {
            type At<'a> = $view<'a>;
            type Adaptor<'a> = $adaptor<'a>;
            type Constants<'a> = $constants<'a>;

            #[inline]
            #[track_caller]
            fn wrap(inner: $crate::OperationView<'_>) -> $view<'_> {
                $crate::__typed::check_op(inner, Self::NAME, $signature);
                $view { inner }
            }

            #[inline]
            #[track_caller]
            fn wrap_adaptor(inner: $crate::Adaptor<'_>) -> $adaptor<'_> {
                $crate::__typed::check_adaptor(inner, Self::NAME, $signature);
                $adaptor { inner }
            }

            #[inline]
            fn wrap_constants(inner: $crate::Constants<'_>) -> $constants<'_> {
                $constants { inner }
            }
        }

        impl $crate::TypedOp for $view<'_> {
            const NAME: &'static str = Self::NAME;
        }

        /// Its results.
        impl<'a> ::core::iter::IntoIterator for $view<'a> {
            type Item = $crate::ValueView<'a>;
            type IntoIter = $crate::Parts<'a, $crate::ValueView<'a>>;

            #[inline]
            fn into_iter(self) -> Self::IntoIter {
                self.inner.results()
            }
        }
    };
}

/// Lets the view of an op stand for its one result.
#[doc(hidden)]
#[macro_export]
macro_rules! __typed_value {
    ($view:ident) => {
        impl<'a> ::core::convert::From<$view<'a>> for $crate::ValueView<'a> {
            #[inline]
            fn from(view: $view<'a>) -> Self {
                $crate::__typed::Results(view.inner).one($crate::__typed::Place::Fixed(0, 1))
            }
        }

        $crate::__typed_optional!($view, $crate::ValueView<'a>);
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __typed_optional {
    ($view:ident, $target:ty) => {
        impl<'a> $crate::typed::Optional<$target> for $view<'a> {
            #[inline]
            fn into_option(self) -> ::core::option::Option<$target> {
                ::core::option::Option::Some(::core::convert::From::from(self))
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __typed_builder {
    ($builder:ident, $view:ident) => {
        #[allow(dead_code)]
        impl<'a: 'f, 'f> $builder<'a, 'f> {
            /// Sets an attribute by its name, as one that the op does not declare needs.
            #[inline]
            pub fn discardable(
                self,
                name: &str,
                value: impl ::core::convert::Into<$crate::melior::ir::Attribute<'a>>,
            ) -> Self {
                Self {
                    state: self.state.discardable(name, value.into()),
                }
            }

            /// Creates and inserts the op.
            ///
            /// # Errors
            ///
            /// Where `OpState::build` fails, and if the view does not fit the context's op.
            #[inline]
            pub fn build(self) -> $crate::Result<$view<'a>> {
                self.state.build().map(|inner| $view { inner })
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __typed_kind {
    ($view:ident, $base:ident, $parameters:expr) => {
        $crate::__typed_view!($view, $crate::melior::ir::$base<'a>);
        $crate::__typed_optional!($view, $crate::melior::ir::$base<'a>);

        #[allow(dead_code)]
        impl<'a> $view<'a> {
            /// The view of an instance, if that is of this kind.
            ///
            /// # Panics
            ///
            /// If the context knows a kind with other parameters under that name.
            #[track_caller]
            pub fn cast(instance: $crate::melior::ir::$base<'a>) -> ::core::option::Option<Self> {
                $crate::__typed::Instance::recognise(instance, Self::NAME, $parameters)
                    .map(|inner| Self { inner })
            }
        }

        impl<'a> ::core::convert::TryFrom<$crate::melior::ir::$base<'a>> for $view<'a> {
            type Error = $crate::Error;

            fn try_from(instance: $crate::melior::ir::$base<'a>) -> $crate::Result<Self> {
                $crate::__typed::Instance::require(instance, Self::NAME, $parameters)
                    .map(|inner| Self { inner })
            }
        }

        impl<'a> $crate::typed::FromAttribute<'a> for $view<'a> {
            fn attribute_constraint() -> $crate::AttributeConstraint {
                $crate::__typed_kind!(@$base Self::constraint())
            }

            fn read(attribute: $crate::melior::ir::Attribute<'a>) -> $crate::Result<Self> {
                <$crate::melior::ir::$base<'a> as $crate::typed::FromAttribute<'a>>::read(attribute)
                    .and_then(::core::convert::TryFrom::try_from)
            }
        }

        impl<'a> $crate::typed::ToAttribute<'a> for $view<'a> {
            fn write(
                &self,
                context: &'a $crate::melior::Context,
            ) -> $crate::Result<$crate::melior::ir::Attribute<'a>> {
                $crate::typed::ToAttribute::<'a>::write(&self.inner, context)
            }
        }
    };
    (@Type $constraint:expr) => {
        $crate::attributes::type_of($constraint)
    };
    (@Attribute $constraint:expr) => {
        $constraint
    };
}
