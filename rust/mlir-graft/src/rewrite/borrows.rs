// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use std::marker::PhantomData;

/// Says for how long the callbacks of a [`PatternSet`](crate::PatternSet) or a
/// [`Conversion`](crate::Conversion) borrow.
///
/// It is inferred, so one that is applied where it is made can borrow from its caller.
/// Name it only to return or store such a one, as in `PatternSet<Borrows<'f>>`. A plain
/// `PatternSet` borrows nothing.
#[derive(Debug)]
pub struct Borrows<'f>(PhantomData<&'f ()>);

impl Borrows<'_> {
    pub(crate) fn new() -> Self {
        Self(PhantomData)
    }
}

/// The callbacks are dropped with their owner, so the borrows must last until then.
impl Drop for Borrows<'_> {
    fn drop(&mut self) {}
}
