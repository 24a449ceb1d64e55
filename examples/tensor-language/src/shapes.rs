// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Shape inference: an interface, its implementations, and the pass that asks it.

use crate::tl::{Shape, UNKNOWN, matrix, shape_of};
use mlir_graft::{InterfaceDefinition, OperationView, Pass, Rejection, Result, Rewriter, Verdict};

/// An op whose shape follows from those of its operands.
pub trait ShapeInference: Send + Sync {
    /// The shape of the result, or why the operands do not fit together.
    fn infer(&self, op: OperationView) -> Result<Shape, String>;
}
mlir_graft::interface!(ShapeInference: "tl.ShapeInference" for ops);

pub struct Unary(pub fn([i64; 2]) -> [i64; 2]);

impl ShapeInference for Unary {
    fn infer(&self, op: OperationView) -> Result<Shape, String> {
        Ok(shape_of(op.operand(0)).map(self.0))
    }
}

/// Gives the shape, if those of the operands fit together.
pub struct Binary(pub fn([i64; 2], [i64; 2]) -> Shape);

impl ShapeInference for Binary {
    fn infer(&self, op: OperationView) -> Result<Shape, String> {
        let Some((lhs, rhs)) = shape_of(op.operand(0)).zip(shape_of(op.operand(1))) else {
            return Ok(UNKNOWN);
        };
        let verb = op.name().replace("tl.", "");
        match self.0(lhs, rhs) {
            None => Err(format!("cannot {verb} {lhs:?} and {rhs:?}")),
            shape => Ok(shape),
        }
    }
}

pub fn interface() -> InterfaceDefinition {
    InterfaceDefinition::of::<dyn ShapeInference>().op_verifier(verify)
}

/// Runs for each op that implements the interface.
fn verify(op: OperationView) -> Verdict {
    let inference = op.interface::<dyn ShapeInference>()?.expect("it has that");
    match (inference.infer(op), shape_of(op.result(0))) {
        (Err(message), _) => Err(Rejection::at(op.location(), message)),
        (Ok(Some(inferred)), Some(declared)) if inferred != declared => {
            Err(Rejection::new(format!("gives {inferred:?}")))
        }
        _ => Ok(()),
    }
}

/// Operands come before their users, and calls have been inlined, so one walk is
/// enough. The verifier then reports the shapes that do not fit.
fn infer_all<'a>(root: OperationView<'a>, rewriter: Rewriter<'a>) -> Result<()> {
    for op in root.walk() {
        if let Some(inference) = op.interface::<dyn ShapeInference>()?
            && let Ok(shape) = inference.infer(op)
        {
            rewriter.set_type(op.result(0), matrix(op.context(), shape))?;
        }
    }
    Ok(())
}

pub fn pass() -> Pass {
    Pass::new(
        "tl-infer-shapes",
        "Gives every matrix its shape",
        |root, _options| Ok(root.rewrite(infer_all)?),
    )
}
