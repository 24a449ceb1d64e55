// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::ValueView;
use std::ptr;
use typed_arena::Arena;

/// The facts of a [`DataFlow`](crate::DataFlow) analysis of IR that lives for `'a`. A fact may
/// hold views and attributes of that IR.
///
/// The lattice needs no bottom: where nothing has got yet, there is no fact.
pub trait Lattice<'a>: PartialEq + Sized {
    /// How often the fact at one place may change before the analysis fails for not settling.
    const MAX_CHANGES: usize = 4096;

    /// The fact that holds whatever the program does. `value` is what it is about, and `None` in
    /// a dense analysis.
    fn unknown(value: Option<ValueView<'a>>) -> Self;

    /// The least fact that covers both `self` and `other`.
    fn join(&self, other: &Self) -> Self;
}

/// Keeps facts where they are. The library knows each by its address, and no fact by 0.
pub(super) struct Facts<L>(Arena<L>);

impl<L> Facts<L> {
    pub fn new() -> Self {
        Self(Arena::new())
    }

    #[inline]
    pub fn add(&self, fact: L) -> isize {
        ptr::from_mut(self.0.alloc(fact)).expose_provenance() as isize
    }

    /// `word` must be 0, or from [`add`](Self::add).
    #[inline]
    pub unsafe fn get(&self, word: isize) -> Option<&L> {
        unsafe { ptr::with_exposed_provenance::<L>(word as usize).as_ref() }
    }
}

impl<'a, L: Lattice<'a>> Facts<L> {
    /// Both words must be from [`add`](Self::add). The result is `known` unless the fact has
    /// changed, which is how the solver sees that it is done.
    pub unsafe fn join(&self, known: isize, added: isize) -> isize {
        let [old, new] =
            [known, added].map(|word| unsafe { self.get(word) }.expect("only facts are joined"));
        match old.join(new) {
            joined if joined == *old => known,
            joined if joined == *new => added,
            joined => self.add(joined),
        }
    }
}
