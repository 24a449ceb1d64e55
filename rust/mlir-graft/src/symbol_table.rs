// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Finding, inserting and renaming symbols.

use crate::{OperationView, Result, Rewriter, error::check, ffi::*, list};
use melior::ir::{Attribute, AttributeLike};
use std::{marker::PhantomData, ptr};

/// The symbols of one op, with lookups in constant time.
///
/// It follows the changes that are made through this crate. A symbol or a user that a
/// [`Rewriter`] has erased counts until it leaves the IR.
pub struct SymbolTable<'a> {
    handle: Owned<GraftSymbolTable>,
    _ir: PhantomData<&'a ()>,
}

impl<'a> SymbolTable<'a> {
    /// The table of `op`. Fails with [`Unsupported`](crate::ErrorKind::Unsupported) unless that
    /// has the trait [`SymbolTable`](crate::Trait::SymbolTable).
    pub fn new(op: OperationView<'a>) -> Result<Self> {
        let null = GraftSymbolTable {
            ptr: ptr::null_mut(),
        };
        let raw = query(null, |out| unsafe {
            graftSymbolTableCreate(op.to_raw(), out)
        })?;
        Ok(Self {
            handle: unsafe { Owned::new(raw, graftSymbolTableDestroy) },
            _ir: PhantomData,
        })
    }

    /// Says that the IR has been changed through melior, which the table does not see.
    pub fn invalidate(&self) {
        unsafe { graftSymbolTableInvalidate(self.handle.raw) }
    }

    /// The symbol of this name, if there is one.
    pub fn lookup(&self, name: &str) -> Result<Option<OperationView<'a>>> {
        query(NULL_OPERATION, |out| unsafe {
            graftSymbolTableLookup(self.handle.raw, string(name), out)
        })
        .map(|raw| unsafe { OperationView::from_option_raw(raw) })
    }

    /// The symbol that a reference such as `@a::@b` leads to, if any. Fails for an attribute
    /// that is no symbol reference.
    pub fn resolve(
        &self,
        reference: impl Into<Attribute<'a>>,
    ) -> Result<Option<OperationView<'a>>> {
        let reference = reference.into().to_raw();
        query(NULL_OPERATION, |out| unsafe {
            graftSymbolTableResolve(self.handle.raw, reference, out)
        })
        .map(|raw| unsafe { OperationView::from_option_raw(raw) })
    }

    /// The ops whose attributes name `symbol`, or a symbol nested in it. Those around the table
    /// count, unless `symbol` is private. The first call after a change reads all of the table.
    ///
    /// Fails if `symbol` is not in the table, or if an unregistered op with a region may hide uses.
    pub fn users(&self, symbol: OperationView) -> Result<Vec<OperationView<'a>>> {
        list::query_ops(|out| unsafe {
            graftSymbolTableGetUsers(self.handle.raw, symbol.to_raw(), out)
        })
    }

    /// `wanted` if no symbol has that name, and otherwise a free one such as `wanted_0`.
    pub fn unique_name(&self, wanted: &str) -> Result<&'a str> {
        let name = query(string(""), |out| unsafe {
            graftSymbolTableGetUniqueName(self.handle.raw, string(wanted), out)
        })?;
        unsafe { to_str(name) }
    }

    /// Moves `symbol` to the end of the table, unless it is in it already, and gives its name.
    /// If another has that name it gets a unique one; no use is changed, as those name the other.
    ///
    /// Fails if the op is no symbol, or if it or the table is out of the rewriter's reach.
    pub fn insert(&self, rewriter: Rewriter<'a>, symbol: OperationView<'a>) -> Result<&'a str> {
        let name = query(string(""), |out| unsafe {
            graftSymbolTableInsert(self.handle.raw, rewriter.to_raw(), symbol.to_raw(), out)
        })?;
        unsafe { to_str(name) }
    }

    /// Renames `symbol`, and its uses in the attributes of its users. Uses in the types of values
    /// stay. Fails with [`AlreadyExists`](crate::ErrorKind::AlreadyExists) if the name is taken,
    /// and where [`users`](Self::users) does.
    pub fn rename(
        &self,
        rewriter: Rewriter<'a>,
        symbol: OperationView<'a>,
        name: &str,
    ) -> Result<()> {
        unsafe {
            check(graftSymbolTableRename(
                self.handle.raw,
                rewriter.to_raw(),
                symbol.to_raw(),
                string(name),
            ))
        }
    }
}
