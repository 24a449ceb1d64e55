// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! What the library adds to melior's modules.

use crate::{
    AttributeEditor, Error, ErrorKind, InsertionPoint, OperationMut, OperationView, Pipeline,
    Result, context::Sealed, emitted::observe, error::check, ffi::*,
};
use melior::ir::{Module, OperationRef, operation::OperationPrintingFlags};

impl Sealed for Module<'_> {}

/// Methods for [`melior::ir::Module`].
#[expect(private_bounds, reason = "sealed, so that methods can be added")]
pub trait ModuleExt: Sealed {
    /// The module's op, from which to walk to any other and query it.
    fn view(&self) -> OperationView<'_>;

    /// The module's op, with the right to rewrite and convert what is in it.
    fn view_mut(&mut self) -> OperationMut<'_>;

    /// The place just before one of the module's ops, with that op's location.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` if the op is not in this module. It also fails for the module's own op,
    /// which is in no block.
    fn before(&self, op: OperationView) -> Result<InsertionPoint<'_>>;

    /// The right to change the attributes of one of the module's ops.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` if the op is not in this module.
    fn edit(&self, op: OperationView) -> Result<AttributeEditor<'_>>;

    /// A copy of the whole module, in the same context.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` for IR that is too deep for the thread's stack.
    fn try_clone(&self) -> Result<Self>
    where
        Self: Sized;

    /// Verifies the module, and runs passes by their names in `mlir-opt`, as in
    /// `cse,func.func(sccp)`.
    ///
    /// # Errors
    ///
    /// Where [`Pipeline::text`] and [`Pipeline::run`] fail.
    fn run_pipeline(&mut self, pipeline: &str) -> Result<()>;

    /// Verifies the module, and then the models that are attached to its ops.
    ///
    /// # Errors
    ///
    /// `InvalidIr`, with diagnostics, if the module is not valid, and `InvalidArgument` if it is
    /// too deep for the thread's stack. A callback's failure is returned.
    fn verify(&self) -> Result<()>;

    /// The module's text, in the generic form if it is invalid. Unlike melior's
    /// `Display`, it is safe on ops that were left malformed through this crate.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` for IR that is too deep for the thread's stack. The failure of a
    /// hand-written printer is not returned, but [kept](crate::ContextExt::take_failure).
    fn print(&self) -> Result<String>;

    /// The module as bytecode.
    ///
    /// # Errors
    ///
    /// Unlike melior's `write_bytecode`, it fails if ops were left malformed through this crate,
    /// and returns a callback's failure.
    fn to_bytecode(&self) -> Result<Vec<u8>>;

    /// The module as bytecode for the given versions of some dialects, and the current versions of
    /// all others. The module does not change.
    ///
    /// # Errors
    ///
    /// Where [`to_bytecode`](Self::to_bytecode) fails, if a dialect has no
    /// [downgrade](crate::Dialect::downgrade) to its version, and if that rejects.
    fn to_bytecode_for(&self, versions: &[(&str, usize)]) -> Result<Vec<u8>>;
}

impl ModuleExt for Module<'_> {
    fn view(&self) -> OperationView<'_> {
        self.as_operation().into()
    }

    fn view_mut(&mut self) -> OperationMut<'_> {
        unsafe { OperationMut::from_raw(self.view().to_raw()) }
    }

    fn before(&self, op: OperationView) -> Result<InsertionPoint<'_>> {
        InsertionPoint::before(own_op(self, op)?)
    }

    fn edit(&self, op: OperationView) -> Result<AttributeEditor<'_>> {
        own_op(self, op).map(AttributeEditor::from)
    }

    fn try_clone(&self) -> Result<Self> {
        query(NULL_MODULE, |copy| unsafe {
            graftModuleClone(self.to_raw(), copy)
        })
        .map(|copy| unsafe { Module::from_raw(copy) })
    }

    fn run_pipeline(&mut self, pipeline: &str) -> Result<()> {
        Pipeline::new().text(pipeline)?.run(self)
    }

    fn verify(&self) -> Result<()> {
        let root = self.view();
        observe(root.context(), || unsafe {
            check(graftOperationVerify(root.to_raw()))
        })
    }

    fn print(&self) -> Result<String> {
        self.view().print(OperationPrintingFlags::new())
    }

    fn to_bytecode(&self) -> Result<Vec<u8>> {
        self.to_bytecode_for(&[])
    }

    fn to_bytecode_for(&self, versions: &[(&str, usize)]) -> Result<Vec<u8>> {
        let (dialects, versions): (Vec<_>, Vec<_>) = versions
            .iter()
            .map(|&(dialect, version)| (string(dialect), signed(version)))
            .unzip();
        let root = self.view();
        observe(root.context(), || unsafe {
            let (error, file) = collect(|append, file| {
                graftOperationWriteBytecodeFor(
                    root.to_raw(),
                    signed(versions.len()),
                    dialects.as_ptr(),
                    versions.as_ptr(),
                    append,
                    file,
                )
            });
            check(error).map(|()| file)
        })
    }
}

fn own_op<'a>(module: &'a Module, op: OperationView) -> Result<OperationRef<'a, 'a>> {
    op.to_melior(module.as_operation()).ok_or_else(|| {
        let message = format!("'{}' is not in this module", op.name());
        Error::with_kind(ErrorKind::InvalidArgument, message)
    })
}
