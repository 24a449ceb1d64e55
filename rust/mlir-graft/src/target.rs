// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Code for any of LLVM's targets.

use crate::{ModuleExt, Pipeline, Result, emitted::observe, error::check, ffi::*};
use melior::ir::Module;
use std::{fmt, ptr};

c_enum! {
    /// What a [`Target`] emits.
    #[non_exhaustive]
    CodeKind {
        /// LLVM IR, as text.
        LlvmIr = GraftCodeLlvmIr,
        /// LLVM IR, as bitcode.
        Bitcode = GraftCodeBitcode,
        /// Assembly, as text.
        Assembly = GraftCodeAssembly,
        /// A position-independent object file.
        Object = GraftCodeObject,
    }
}

/// A machine to compile for. It belongs to no context, and is for any thread.
///
/// ```
/// # use mlir_graft::melior::{Context, dialect::DialectRegistry, utility::register_all_dialects};
/// # let registry = DialectRegistry::new();
/// # register_all_dialects(&registry);
/// # let context = Context::new_with_registry(&registry, true);
/// use mlir_graft::{CodeKind, ContextExt, Target};
///
/// let module = context.parse_module("func.func @f() { return }")?;
/// let object = Target::host()?.emit(&module, CodeKind::Object)?;
/// assert!(object.starts_with(b"\x7fELF"));
/// # Ok::<(), mlir_graft::Error>(())
/// ```
pub struct Target(Owned<GraftTarget>);

// Nothing changes a target.
unsafe impl Send for Target {}
unsafe impl Sync for Target {}

impl Target {
    /// The generic CPU of this machine's triple, at level 2.
    ///
    /// # Errors
    ///
    /// If LLVM lacks that target.
    pub fn host() -> Result<Self> {
        Self::builder().build()
    }

    /// Starts from what [`host`](Self::host) gives, to choose another machine or level.
    pub fn builder() -> TargetBuilder {
        TargetBuilder {
            triple: String::new(),
            cpu: String::new(),
            features: String::new(),
            level: 2,
        }
    }

    /// The triple, in its normal form.
    #[expect(clippy::missing_panics_doc, reason = "it was given as UTF-8")]
    pub fn triple(&self) -> &str {
        unsafe { to_str(graftTargetGetTriple(self.0.raw)) }.expect("it was given as UTF-8")
    }

    /// Lowers a copy of the module by [`Pipeline::lowering_to_llvm`], and compiles that.
    ///
    /// It loads dialects, and so is refused in a pass. LLVM ends the process if it cannot select
    /// an instruction, as for the intrinsic of another target.
    ///
    /// # Errors
    ///
    /// Where [`Pipeline::run`] fails, and `InvalidIr` for an op that is left and has no
    /// translation.
    pub fn emit(&self, module: &Module, kind: CodeKind) -> Result<Vec<u8>> {
        let ptr = ptr::null_mut();
        self.emit_raw(module, GraftPipeline { ptr }, kind)
    }

    /// Runs `lowering` on a copy of the module, and compiles that.
    ///
    /// # Errors
    ///
    /// Where [`Pipeline::run`] and [`emit`](Self::emit) fail.
    pub fn emit_with(
        &self,
        module: &Module,
        lowering: &Pipeline,
        kind: CodeKind,
    ) -> Result<Vec<u8>> {
        self.emit_raw(module, lowering.0.raw, kind)
    }

    fn emit_raw(
        &self,
        module: &Module,
        lowering: GraftPipeline,
        kind: CodeKind,
    ) -> Result<Vec<u8>> {
        let root = module.view();
        observe(root.context(), || unsafe {
            let (error, code) = collect(|append, code| {
                graftTargetEmit(
                    self.0.raw,
                    root.to_raw(),
                    lowering,
                    kind as i32,
                    append,
                    code,
                )
            });
            check(error).map(|()| code)
        })
    }
}

impl fmt::Debug for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Target({})", self.triple())
    }
}

/// The choices that make a [`Target`].
#[derive(Clone, Debug)]
#[must_use]
pub struct TargetBuilder {
    triple: String,
    cpu: String,
    features: String,
    level: usize,
}

impl TargetBuilder {
    /// Chooses a triple, as in `aarch64-linux-gnu`, in place of this machine's.
    pub fn triple(mut self, triple: &str) -> Self {
        triple.clone_into(&mut self.triple);
        self
    }

    /// Chooses a CPU in place of the generic one. `native` is this machine's, with its features.
    pub fn cpu(mut self, cpu: &str) -> Self {
        cpu.clone_into(&mut self.cpu);
        self
    }

    /// Adds and removes features of the CPU, as in `+avx2,-fma`.
    pub fn features(mut self, features: &str) -> Self {
        features.clone_into(&mut self.features);
        self
    }

    /// Says how much LLVM optimises, from 0 to 3. It is 2 unless set.
    pub fn level(mut self, level: usize) -> Self {
        self.level = level;
        self
    }

    /// Makes the target.
    ///
    /// # Errors
    ///
    /// `NotFound` for a name that LLVM does not know, and `InvalidArgument` for a level above 3.
    pub fn build(&self) -> Result<Target> {
        let [triple, cpu, features] =
            [&self.triple, &self.cpu, &self.features].map(|it| string(it));
        let ptr = ptr::null_mut();
        query(GraftTarget { ptr }, |target| unsafe {
            graftTargetCreate(triple, cpu, features, signed(self.level), target)
        })
        .map(|raw| Target(unsafe { Owned::new(raw, graftTargetDestroy) }))
    }
}
