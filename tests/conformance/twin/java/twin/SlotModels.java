// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package twin;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import mlir.graft.Attribute;
import mlir.graft.Context;
import mlir.graft.Dialect;
import mlir.graft.Effect;
import mlir.graft.Mem2Reg;
import mlir.graft.MemoryEffects;
import mlir.graft.MemorySlot;
import mlir.graft.OpModel;
import mlir.graft.Operation;
import mlir.graft.Resource;
import mlir.graft.Rewriter;
import mlir.graft.ShapedType;
import mlir.graft.Sroa;
import mlir.graft.Type;
import mlir.graft.Value;
import mlir.graft.ValueBounds;

/**
 * The twin of {@code memref.alloca}, and what {@code mem2reg} and {@code sroa} need of accesses.
 */
final class SlotModels {
  private static final int MAX_SPLIT_ELEMENTS = 16;

  private SlotModels() {}

  static void define(Dialect.Builder twin) {
    twin.dependsOn("memref", "ub")
        .op(
            "memref.alloca",
            op ->
                MemRefOps.allocation(op)
                    .implement(
                        MemoryEffects.always(
                            Effect.Kind.ALLOCATE, "memref", Resource.AUTOMATIC_ALLOCATION_SCOPE))
                    .implement(Mem2Reg.allocation(SlotModels::promotableSlots))
                    .implement(
                        Sroa.allocation(
                            SlotModels::splittableSlots,
                            (alloca, slot, key, builder) ->
                                builder
                                    .op(alloca.name())
                                    .results(ShapedType.memRef(slot.elementType(key).orElseThrow()))
                                    .build()
                                    .result()))
                    .implement(ValueBounds.model().size(SlotModels::boundSize)));
    OpModel accessor = Sroa.accessor(SlotModels::canRewire, SlotModels::rewire);
    twin.amendOp(
        "memref.load",
        op -> op.implement(accessor).implement(promotable(Mem2Reg.Access.LOAD, Operation::result)));
    twin.amendOp(
        "memref.store",
        op ->
            op.implement(accessor)
                .implement(
                    promotable(Mem2Reg.Access.STORE, store -> store.operand("value"))
                        .stored((store, promotion, builder) -> store.operand("value"))));
  }

  private static ShapedType typeOf(Operation alloca) {
    return alloca.result().type().asShaped();
  }

  private static List<MemorySlot.Description> promotableSlots(Operation alloca) {
    ShapedType type = typeOf(alloca);
    return type.sizes().stream().allMatch(size -> size == 1)
        ? List.of(new MemorySlot.Description(alloca.result(), type.elementType()))
        : List.of();
  }

  private static List<MemorySlot.Description> splittableSlots(Operation alloca) {
    ShapedType type = typeOf(alloca);
    // In floating point, so that a huge shape does not wrap.
    double count = type.sizes().stream().mapToDouble(Long::doubleValue).reduce(1, (a, b) -> a * b);
    if (!type.hasStaticShape() || count < 2 || count > MAX_SPLIT_ELEMENTS) {
      return List.of();
    }
    Map<Attribute, Type> elements = new HashMap<>();
    MemRefOps.positions(type)
        .forEach(position -> elements.put(key(alloca.context(), position), type.elementType()));
    return List.of(new MemorySlot.Description(alloca.result(), type, elements));
  }

  private static void boundSize(
      Operation alloca, Value memref, int dimension, ValueBounds.Constraints constraints) {
    ShapedType type = typeOf(alloca);
    int earlier = Collections.frequency(type.sizes().subList(0, dimension), ShapedType.DYNAMIC);
    constraints.add(
        ValueBounds.Relation.EQUAL,
        type.isDynamic(dimension)
            ? constraints.of(alloca.operands("dynamicSizes").get(earlier))
            : constraints.of(type.size(dimension)));
  }

  private static Mem2Reg.AccessModel promotable(
      Mem2Reg.Access access, Function<Operation, Value> element) {
    return Mem2Reg.access(
        (op, slot) -> op.operand("memref").equals(slot.pointer()) ? access : Mem2Reg.Access.NONE,
        (op, promotion) ->
            promotion.blockingUses().size() == 1
                && onlyAccesses(op, promotion.slot())
                && element.apply(op).type().equals(promotion.slot().type()));
  }

  /** A store could also let the pointer escape as its value. */
  private static boolean onlyAccesses(Operation op, MemorySlot slot) {
    return op.operand("memref").equals(slot.pointer())
        && Collections.frequency(op.operands(), slot.pointer()) == 1;
  }

  private static boolean canRewire(Operation op, Sroa.Split split) {
    Optional<Attribute> key =
        accessedKey(op)
            .filter(
                each ->
                    onlyAccesses(op, split.slot()) && split.slot().elementType(each).isPresent());
    key.ifPresent(split::useElement);
    return key.isPresent();
  }

  private static MemorySlot.Fate rewire(Operation op, Sroa.Split split, Rewriter rewriter) {
    rewriter.setOperands(
        op, "memref", List.of(split.elementPointer(accessedKey(op).orElseThrow())));
    rewriter.setOperands(op, "indices", List.of());
    return MemorySlot.Fate.KEEP;
  }

  private static Optional<Attribute> accessedKey(Operation op) {
    List<Value> indices = op.operands("indices");
    List<Long> position =
        indices.stream().flatMapToLong(index -> index.constantInt().stream()).boxed().toList();
    return position.size() == indices.size()
        ? Optional.of(key(op.context(), position))
        : Optional.empty();
  }

  private static Attribute key(Context context, List<Long> position) {
    return Attribute.ofList(
        context,
        position.stream().map(index -> Attribute.ofInteger(Type.index(context), index)).toList());
  }
}
