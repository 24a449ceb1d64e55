// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package twin;

import static mlir.graft.TypeConstraint.ANY_TYPE;
import static mlir.graft.TypeConstraint.I32;

import mlir.graft.Dialect;
import mlir.graft.MemoryEffects;
import mlir.graft.Speculation;
import mlir.graft.Trait;

/** The twins of ops that hold or end blocks. */
final class RegionOps {
  private RegionOps() {}

  static void define(Dialect.Builder twin) {
    twin.op(
        "test.recursively_speculatable_op",
        op ->
            op.sizedRegion("body", 1)
                .result("result", I32)
                .implement(Speculation.recursive())
                .implement(MemoryEffects.recursive()));
    twin.op(
        "test.region_yield",
        op ->
            op.operand("result", ANY_TYPE)
                .format("$result `:` type($result) attr-dict")
                .traits(Trait.TERMINATOR)
                .pure());
    twin.op(
        "test.single_no_terminator_op",
        op ->
            op.sizedRegion("body", 1)
                .graphRegion("body")
                .format("attr-dict `:` $body")
                .traits(Trait.SINGLE_BLOCK, Trait.NO_TERMINATOR));

    twin.op(
        "cf.br",
        op ->
            op.variadicOperand("destOperands", ANY_TYPE)
                .successor("dest")
                .format("$dest (`(` $destOperands^ `:` type($destOperands) `)`)? attr-dict")
                .traits(Trait.TERMINATOR)
                .pure());
  }
}
