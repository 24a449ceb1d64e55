// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Finding, inserting and renaming symbols.

use crate::{
    Error, ErrorKind, OperationView, Result, Rewriter, error::check, ffi::*, list, rewrite::pending,
};
use melior::ir::{Attribute, AttributeLike, attribute::StringAttribute};
use std::{marker::PhantomData, ptr};

/// What makes an op a symbol of its table, with or without the interface.
const NAME: &str = "sym_name";

/// The symbols of one op, with lookups in constant time.
///
/// It follows the changes that are made through this crate. A symbol or a user that a
/// [`Rewriter`] has erased no longer counts, so another symbol can take its name, and its uses.
/// The erased op then has a spare name until it leaves the IR.
///
/// ```
/// # use mlir_graft::melior::{Context, dialect::DialectRegistry, utility::register_all_dialects};
/// # let registry = DialectRegistry::new();
/// # register_all_dialects(&registry);
/// # let context = Context::new_with_registry(&registry, true);
/// use mlir_graft::{ContextExt, ModuleExt, SymbolTable};
///
/// let module = context.parse_module("func.func private @log()")?;
/// let symbols = SymbolTable::new(module.view())?;
/// assert!(symbols.lookup("log")?.is_some());
/// assert_eq!(symbols.unique_name("log")?, "log_0");
/// # Ok::<(), mlir_graft::Error>(())
/// ```
pub struct SymbolTable<'a> {
    handle: Owned<GraftSymbolTable>,
    _ir: PhantomData<&'a ()>,
}

impl<'a> SymbolTable<'a> {
    /// The table of `op`.
    ///
    /// # Errors
    ///
    /// `Unsupported` unless the op has the trait [`SymbolTable`](crate::Trait::SymbolTable).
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
    ///
    /// # Errors
    ///
    /// `Stale` in a conversion, and once the table's op has been erased or moved.
    pub fn lookup(&self, name: &str) -> Result<Option<OperationView<'a>>> {
        self.first_named(name)?.map_or(Ok(None), heir_of)
    }

    /// The symbol that has had this name longest, which may be erased.
    fn first_named(&self, name: &str) -> Result<Option<OperationView<'a>>> {
        query(NULL_OPERATION, |out| unsafe {
            graftSymbolTableLookup(self.handle.raw, string(name), out)
        })
        .map(|raw| unsafe { OperationView::from_option_raw(raw) })
    }

    /// The symbol that a reference such as `@a::@b` leads to, if any.
    ///
    /// # Errors
    ///
    /// For an attribute that is no symbol reference, and `Stale` if it leads into an erased table.
    /// It also fails where [`lookup`](Self::lookup) does.
    pub fn resolve(
        &self,
        reference: impl Into<Attribute<'a>>,
    ) -> Result<Option<OperationView<'a>>> {
        let reference = reference.into().to_raw();
        query(NULL_OPERATION, |out| unsafe {
            graftSymbolTableResolve(self.handle.raw, reference, out)
        })
        .map(|raw| unsafe { OperationView::from_option_raw(raw) })?
        .map_or(Ok(None), heir_of)
    }

    /// The ops whose attributes name `symbol`, or a symbol nested in it. Those around the table
    /// count, unless `symbol` is private. The first call after a change reads all of the table.
    ///
    /// # Errors
    ///
    /// If `symbol` is not in the table, and `Unsupported` if an unregistered op with a region may
    /// hide uses. It also fails where [`lookup`](Self::lookup) does.
    pub fn users(&self, symbol: OperationView) -> Result<Vec<OperationView<'a>>> {
        let mut users = list::query_ops(|out| unsafe {
            graftSymbolTableGetUsers(self.handle.raw, symbol.to_raw(), out)
        })?;
        users.retain(|&user| !pending::covers(user));
        Ok(users)
    }

    /// `wanted` if no symbol has that name, and otherwise a free one such as `wanted_0`.
    ///
    /// # Errors
    ///
    /// For an empty name, and where [`lookup`](Self::lookup) fails.
    pub fn unique_name(&self, wanted: &str) -> Result<&'a str> {
        match self.first_named(wanted)?.and_then(name_of) {
            Some(released) if self.lookup(wanted)?.is_none() => Ok(released),
            _ => self.unused_name(wanted),
        }
    }

    /// A name that not even an erased symbol has.
    fn unused_name(&self, wanted: &str) -> Result<&'a str> {
        let name = query(string(""), |out| unsafe {
            graftSymbolTableGetUniqueName(self.handle.raw, string(wanted), out)
        })?;
        unsafe { to_str(name) }
    }

    /// Moves `symbol` to the end of the table, unless it is in it already, and gives its name.
    /// If another has that name it gets a unique one; no use is changed, as those name the other.
    ///
    /// # Errors
    ///
    /// If the op is no symbol or is erased, if it or the table is [out of reach](crate#errors), and
    /// where [`lookup`](Self::lookup) fails.
    pub fn insert(&self, rewriter: Rewriter<'a>, symbol: OperationView<'a>) -> Result<&'a str> {
        self.release_name_of(rewriter, symbol)?;
        rewriter.note_move();
        let name = query(string(""), |out| unsafe {
            graftSymbolTableInsert(self.handle.raw, rewriter.to_raw(), symbol.to_raw(), out)
        })?;
        unsafe { to_str(name) }
    }

    /// Renames `symbol`, and its uses in the attributes of its users. Uses in the types of values
    /// stay.
    ///
    /// # Errors
    ///
    /// `AlreadyExists` if the name is taken. It also fails if `symbol` is erased, and where
    /// [`users`](Self::users) does.
    pub fn rename(
        &self,
        rewriter: Rewriter<'a>,
        symbol: OperationView<'a>,
        name: &str,
    ) -> Result<()> {
        self.release_name_of(rewriter, symbol)?;
        self.release(rewriter, name)?;
        unsafe {
            check(graftSymbolTableRename(
                self.handle.raw,
                rewriter.to_raw(),
                symbol.to_raw(),
                string(name),
            ))
        }
    }

    /// Takes the name of `symbol` from the erased symbols that have had it longer.
    fn release_name_of(&self, rewriter: Rewriter<'a>, symbol: OperationView<'a>) -> Result<()> {
        if pending::covers(symbol) {
            let message = format!("'{}' is erased", symbol.name());
            return Err(Error::with_kind(ErrorKind::InvalidArgument, message));
        }
        name_of(symbol).map_or(Ok(()), |name| self.release(rewriter, name))
    }

    /// Gives spare names to the erased symbols that hold `name`, and leaves its uses as they are.
    fn release(&self, rewriter: Rewriter<'a>, name: &str) -> Result<()> {
        while let Some(erased) = self.first_named(name)?.filter(|&op| pending::covers(op)) {
            let spare = self.unused_name(&format!("{name}_erased"))?;
            let spare = StringAttribute::new(erased.context(), spare);
            rewriter.set_attribute(erased, NAME, spare)?;
        }
        Ok(())
    }
}

fn name_of(op: OperationView<'_>) -> Option<&str> {
    let name = op.attribute(NAME).filter(AttributeLike::is_string)?;
    unsafe { to_str(mlirStringAttrGetValue(name.to_raw())) }.ok()
}

/// `symbol`, or if that is erased, another of its name beside it.
fn heir_of(symbol: OperationView) -> Result<Option<OperationView>> {
    if !pending::covers(symbol) {
        return Ok(Some(symbol));
    }
    if symbol.parent().is_some_and(pending::covers) {
        return Err(pending::stale("look the symbol up"));
    }
    let name = symbol.attribute(NAME);
    let mut others = symbol
        .block()
        .into_iter()
        .flat_map(|block| block.operations());
    Ok(others.find(|&other| other.attribute(NAME) == name && !pending::covers(other)))
}
