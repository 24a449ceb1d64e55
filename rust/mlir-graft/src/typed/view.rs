// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! What makes a type the view of an op.

use crate::{Adaptor, Constants, OperationView};

/// The form in which callbacks are given their op: an [`OperationView`], or the
/// view of a [`TypedOp`].
///
/// A view is generic over the lifetime of the IR. Where it only says which op is
/// meant, as in `Op<Div<'static>>` or `op.cast::<Div>()`, that lifetime plays no part.
pub trait OpView: Copy {
    /// This view, of IR that lives for `'a`.
    type At<'a>: OpView + Into<OperationView<'a>>;

    /// What inference knows of the op, and what a conversion's pattern is given for
    /// its converted operands.
    type Adaptor<'a>: Copy;

    /// What folders and control flow know of the op's operands.
    type Constants<'a>: Copy;

    /// Views `op` without looking at its name, unlike [`OperationView::cast`].
    ///
    /// # Panics
    ///
    /// Unless the op is declared with the view's parts.
    fn wrap(op: OperationView<'_>) -> Self::At<'_>;

    /// Views the adaptor of such an op.
    ///
    /// # Panics
    ///
    /// Where [`wrap`](Self::wrap) does.
    fn wrap_adaptor(adaptor: Adaptor<'_>) -> Self::Adaptor<'_>;

    /// Views the constant operands of an op that [`wrap`](Self::wrap) has accepted.
    fn wrap_constants(constants: Constants<'_>) -> Self::Constants<'_>;
}

/// The view of the ops of one name, with an accessor for each of their parts.
pub trait TypedOp: OpView {
    /// The full name, as in `calc.div`.
    const NAME: &'static str;
}

/// Stands for no op in particular: callbacks are given an [`OperationView`].
pub type Untyped = OperationView<'static>;

impl OpView for OperationView<'_> {
    type At<'a> = OperationView<'a>;
    type Adaptor<'a> = Adaptor<'a>;
    type Constants<'a> = Constants<'a>;

    #[inline]
    fn wrap(op: OperationView<'_>) -> OperationView<'_> {
        op
    }

    #[inline]
    fn wrap_adaptor(adaptor: Adaptor<'_>) -> Adaptor<'_> {
        adaptor
    }

    #[inline]
    fn wrap_constants(constants: Constants<'_>) -> Constants<'_> {
        constants
    }
}

/// Says that a model whose callbacks take this view can be given to an
/// [`Op<V>`](crate::Op): it is for that very op, or is [`Untyped`].
#[diagnostic::on_unimplemented(message = "a model for `{Self}` does not fit an op of `{V}`")]
pub trait Fits<V> {}

impl<V: OpView> Fits<V> for V {}

impl<V: TypedOp> Fits<V> for Untyped {}

impl<'a> OperationView<'a> {
    /// The op's typed view, if it has `V`'s name.
    ///
    /// # Panics
    ///
    /// If the context knows an op with other parts under that name.
    #[inline]
    pub fn cast<V: TypedOp>(self) -> Option<V::At<'a>> {
        self.is(V::NAME).then(|| V::wrap(self))
    }
}
