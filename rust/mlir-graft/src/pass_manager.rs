// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Running passes so that a callback's failure reaches the caller.

use crate::{ModuleExt, Result, context::Sealed, emitted::observe, error::check, ffi::*};
use melior::{ir::Module, pass::PassManager};

impl Sealed for PassManager<'_> {}

/// Methods for [`melior::pass::PassManager`].
#[expect(private_bounds, reason = "sealed, so that methods can be added")]
pub trait PassManagerExt: Sealed {
    /// Verifies the module and runs the passes. Unlike [`PassManager::run`], it
    /// reports a callback's failure, and other threads may register passes meanwhile.
    ///
    /// # Errors
    ///
    /// `InvalidIr`, with diagnostics, if the module does not verify or a pass fails. A callback's
    /// failure is returned.
    fn run_checked(&self, module: &mut Module) -> Result<()>;
}

impl PassManagerExt for PassManager<'_> {
    fn run_checked(&self, module: &mut Module) -> Result<()> {
        let root = module.view();
        observe(root.context(), || unsafe {
            check(graftPassManagerRun(self.to_raw(), root.to_raw()))
        })
    }
}

/// Names a pass, by its command-line argument, that looks through calls. Calls
/// with consumed or produced values are then split around it, as they are
/// around `sccp`, in every context of the process.
///
/// # Errors
///
/// `InvalidArgument` for text that cannot be a pass's argument.
pub fn protect_calls_in_pass(argument: &str) -> Result<()> {
    unsafe { check(graftProtectCallsInPass(string(argument))) }
}
