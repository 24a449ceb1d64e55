// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use mlir_graft::{
    Analyses, DataFlow, FlowKind, Lattice, Mapping, ModuleExt, Result, SymbolTable, ValueView,
    melior::ir::Module,
};

fn analyses_past_a_pass(mut module: Module) -> Result<()> {
    let analyses = Analyses::new(module.view())?;
    module.run_pipeline("cse")?;
//  ^^^^^^^^^^^^^^^^^^^^^^^^^^ cannot borrow `module` as mutable
    analyses.callables().map(drop)
}

fn a_table_past_its_module(module: Module) -> Result<()> {
    let table = SymbolTable::new(module.view())?;
    drop(module);
//       ^^^^^^ cannot move out of `module`
    table.lookup("f").map(drop)
}

fn a_mapping_past_its_copies(original: Module, mut module: Module) -> Result<()> {
    let mut mapping = Mapping::new();
    module.view_mut().rewrite(|_, rewriter| {
        rewriter.clone_with(original.view(), &mut mapping).map(drop)
//      ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ borrowed data escapes
    })
}

#[derive(PartialEq)]
struct Nothing;

impl Lattice<'_> for Nothing {
    fn unknown(_: Option<ValueView>) -> Self {
        Self
    }

    fn join(&self, _: &Self) -> Self {
        Self
    }
}

fn a_fact_past_its_visit(analyses: &Analyses) {
    let mut kept = Vec::new();
    let _ = DataFlow::<Nothing>::solve(analyses, FlowKind::DenseForward, |_, transfer| {
        kept.push(transfer.input(0));
//      ^^^^^^^^^^^^^^^^^^^^^^^^^^^^ borrowed data escapes
    });
}
