// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package twin;

import static mlir.graft.AttributeConstraint.I32_ATTR;
import static mlir.graft.TypeConstraint.ANY_MEMREF;
import static mlir.graft.TypeConstraint.ANY_RANKED_OR_UNRANKED_MEMREF;

import java.util.List;
import java.util.Optional;
import mlir.graft.Alignment;
import mlir.graft.Attribute;
import mlir.graft.Cast;
import mlir.graft.Dialect;
import mlir.graft.MemorySpaceCast;
import mlir.graft.PtrLike;
import mlir.graft.Trait;
import mlir.graft.Type;

/** The twins that align memory, cast it between spaces, or pass over such casts. */
final class MemorySpaceOps {
  private MemorySpaceOps() {}

  static void define(Dialect.Builder twin) {
    twin.amendOp("memref.alloc", op -> op.implement(Alignment.model()));
    for (String access : List.of("memref.load", "memref.store")) {
      twin.amendOp(
          access,
          op ->
              op.implement(Alignment.model())
                  .implement(
                      MemorySpaceCast.consumerModel()
                          .acceptsSourceIf(
                              (each, operand, source) ->
                                  operand == each.operandRange("memref").start())));
    }
    twin.op(
        "memref.memory_space_cast",
        op ->
            op.operand("source", ANY_RANKED_OR_UNRANKED_MEMREF)
                .result("dest", ANY_RANKED_OR_UNRANKED_MEMREF)
                .pure()
                .implement(
                    Cast.model()
                        .compatibleIf(
                            (inputs, outputs) -> differOnlyInSpace(inputs.get(0), outputs.get(0))))
                .implement(
                    MemorySpaceCast.model()
                        .validCastIf((cast, source, target) -> differOnlyInSpace(source, target))
                        .sourcePromotableIf(
                            cast ->
                                PtrLike.describe(cast.result().type()).memorySpace().isEmpty())));
    twin.op(
        "memref.assume_alignment",
        op ->
            op.operand("memref", ANY_MEMREF)
                .attribute("alignment", I32_ATTR)
                .result("result", ANY_MEMREF)
                .traits(Trait.SAME_OPERANDS_AND_RESULT_TYPE)
                .pure()
                .implement(
                    MemorySpaceCast.consumerModel()
                        .rebuild(
                            (each, operand, source, builder) ->
                                builder
                                    .op(each.name())
                                    .operands(source)
                                    .attribute("alignment", each.attribute("alignment"))
                                    .results(source.type())
                                    .build()
                                    .results())));
  }

  private static boolean differOnlyInSpace(Type source, Type target) {
    Optional<Attribute> space = PtrLike.describe(target).memorySpace();
    Optional<Type> moved =
        space.isPresent()
            ? PtrLike.withMemorySpace(source, space.get())
            : PtrLike.withDefaultMemorySpace(source);
    return moved.equals(Optional.of(target));
  }
}
