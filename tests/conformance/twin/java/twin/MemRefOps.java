// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package twin;

import static mlir.graft.AttributeConstraint.BOOL_ATTR;
import static mlir.graft.AttributeConstraint.I64_ATTR;
import static mlir.graft.TypeConstraint.ANY_MEMREF;
import static mlir.graft.TypeConstraint.ANY_RANKED_OR_UNRANKED_MEMREF;
import static mlir.graft.TypeConstraint.ANY_TYPE;
import static mlir.graft.TypeConstraint.INDEX;

import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import mlir.graft.AsmNames;
import mlir.graft.Attribute;
import mlir.graft.AttributeConstraint;
import mlir.graft.Builder;
import mlir.graft.Dialect;
import mlir.graft.Effect;
import mlir.graft.MemoryEffects;
import mlir.graft.OpBuilder;
import mlir.graft.OpDefinition;
import mlir.graft.Operation;
import mlir.graft.ShapedType;
import mlir.graft.Trait;
import mlir.graft.Type;
import mlir.graft.Value;
import mlir.graft.Verdict;

/** The twins of {@code memref} ops. */
final class MemRefOps {
  private static final AttributeConstraint ALIGNMENT = I64_ATTR.positive().powerOfTwo();

  private MemRefOps() {}

  static void define(Dialect.Builder twin) {
    twin.op(
        "memref.alloc",
        op ->
            allocation(op)
                .implement(MemoryEffects.always(Effect.Kind.ALLOCATE, "memref"))
                .format(
                    "`(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)")
                .implement(AsmNames.result("memref", "alloc")));
    twin.op(
        "memref.dealloc",
        op ->
            op.operand("memref", ANY_RANKED_OR_UNRANKED_MEMREF)
                .format("$memref attr-dict `:` type($memref)")
                .implement(MemoryEffects.always(Effect.Kind.FREE, "memref")));
    twin.op(
        "memref.load",
        op ->
            access(op, Effect.Kind.READ)
                .result("result", ANY_TYPE)
                .typesMatchWith(
                    "result type matches element type of 'memref'",
                    "memref",
                    "result",
                    MemRefOps::elementType)
                .format("$memref `[` $indices `]` attr-dict `:` type($memref)"));
    twin.op(
        "memref.store",
        op ->
            access(op.operand("value", ANY_TYPE), Effect.Kind.WRITE)
                .typesMatchWith(
                    "type of 'value' matches element type of 'memref'",
                    "memref",
                    "value",
                    MemRefOps::elementType)
                .format("$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)"));
  }

  static OpDefinition allocation(OpDefinition op) {
    return op.variadicOperand("dynamicSizes", INDEX)
        .variadicOperand("symbolOperands", INDEX)
        .optionalAttribute("alignment", ALIGNMENT)
        .result("memref", ANY_MEMREF)
        .traits(Trait.ATTR_SIZED_OPERAND_SEGMENTS)
        .verifier(MemRefOps::verifyAlloc);
  }

  /** Starts a stock load or store, with the attribute that the C++ builder sets. */
  static OpBuilder stockAccess(Builder builder, String name) {
    return builder.op(name).attribute("nontemporal", Attribute.ofBool(builder.context(), false));
  }

  static void store(Builder builder, Value value, Value memref, List<Value> indices) {
    stockAccess(builder, "memref.store").operands(value, memref).operands(indices).build();
  }

  /** The indices of each element of a static shape, in row-major order. */
  static List<List<Long>> positions(ShapedType type) {
    List<List<Long>> positions = List.of(List.of());
    for (long size : type.sizes()) {
      positions =
          positions.stream()
              .flatMap(
                  outer ->
                      LongStream.range(0, size)
                          .mapToObj(
                              index -> Stream.concat(outer.stream(), Stream.of(index)).toList()))
              .toList();
    }
    return positions;
  }

  private static OpDefinition access(OpDefinition op, Effect.Kind effect) {
    return op.operand("memref", ANY_MEMREF)
        .variadicOperand("indices", INDEX)
        .optionalAttribute("nontemporal", BOOL_ATTR, "false")
        .optionalAttribute("alignment", ALIGNMENT)
        .implement(MemoryEffects.always(effect, "memref"))
        .verifier(MemRefOps::verifyAccess);
  }

  private static Type elementType(Type memref) {
    return memref.asShaped().elementType();
  }

  private static void verifyAlloc(Operation alloc, Verdict verdict) {
    ShapedType type = alloc.result().type().asShaped();
    if (alloc.operands("dynamicSizes").size()
        != Collections.frequency(type.sizes(), ShapedType.DYNAMIC)) {
      verdict.reject("needs one size for each dynamic dimension");
    } else if (alloc.operands("symbolOperands").size() != type.layoutMap().symbolCount()) {
      verdict.reject("needs one symbol operand for each symbol of the layout map");
    }
  }

  private static void verifyAccess(Operation access, Verdict verdict) {
    if (access.operands("indices").size() != access.operand("memref").type().asShaped().rank()) {
      verdict.reject("needs one index for each dimension");
    }
  }
}
