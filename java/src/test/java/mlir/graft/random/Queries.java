// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.random;

import static java.util.Map.entry;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import mlir.graft.*;
import mlir.graft.reflect.OpDescription;
import mlir.graft.reflect.PartDescription;

/** Every question that can be asked about an op. */
final class Queries {
  private static final List<Map.Entry<String, Consumer<Operation>>> READING =
      List.of(
          entry("verify", Operation::verify),
          entry("print", op -> op.print(PrintOption.LOCAL_SCOPE)),
          entry("parts", Queries::readParts),
          entry("Speculation.of", Speculation::of),
          entry("isSpeculatable", Speculation::isSpeculatable),
          entry("MemoryEffects.of", MemoryEffects::of),
          entry("recursivelyOf", MemoryEffects::recursivelyOf),
          entry("isMemoryEffectFree", MemoryEffects::isMemoryEffectFree),
          entry("wouldBeTriviallyDead", MemoryEffects::wouldBeTriviallyDead),
          entry("components", InferShapedType::components),
          entry("resultTypes", InferType::resultTypes),
          entry("callee", Calls::callee),
          entry("resolveCallee", Calls::resolveCallee),
          entry("forwardedOperands", Calls::forwardedOperands),
          entry("forwardedResults", Calls::forwardedResults),
          entry("Calls.verify", Calls::verify),
          entry("signature", Callables::signature),
          entry("Callables.region", Callables::region),
          entry("argumentAttribute", op -> Functions.argumentAttribute(op, 0, "t.tag")),
          entry("resultAttribute", op -> Functions.resultAttribute(op, 0, "t.tag")),
          entry("Symbols.name", Symbols::name),
          entry("visibility", Symbols::visibility),
          entry("isDeclaration", Symbols::isDeclaration),
          entry("lookup", op -> Symbols.lookup(op, Attribute.ofSymbol(op.context(), "defined"))),
          entry("successorOperands", op -> Branches.successorOperands(op, 0)),
          entry("entry successors", op -> RegionBranches.successors(op, Edge.PARENT)),
          entry("region successors", op -> RegionBranches.successors(op, 0)),
          entry("regionExecution", op -> RegionExecution.regionExecution(op, 0)),
          entry("Loops.bounds", Loops::bounds),
          entry("IntRanges.infer", op -> IntRanges.infer(op, Map.of())),
          entry("destinations", DestinationStyle::destinations),
          entry("viewSource", ViewLike::viewSource),
          entry("guaranteedForms", NormalForms::guaranteedForms),
          entry("areCompatible", op -> Cast.areCompatible(op, op.resultTypes(), op.operandTypes())),
          entry("SelectLike.operands", SelectLike::operands),
          entry("weights", WeightedBranch::weights),
          entry("VectorUnroll.shape", VectorUnroll::shape),
          entry("OffsetSizeAndStride.of", OffsetSizeAndStride::of),
          entry("ShapedDim.of", ShapedDim::of),
          entry("Subset.operands", Subset::operands),
          entry("Subset.slice", Subset::slice),
          entry("Subset.compare", op -> Subset.compare(op, op)),
          entry("Alignment.of", Alignment::of),
          entry("MemorySpaceCast.source", MemorySpaceCast::source),
          entry("fastMathFlags", ArithFlags::fastMathFlags),
          entry("overflowFlags", ArithFlags::overflowFlags),
          entry("roundingMode", ArithFlags::roundingMode),
          ofResults("PtrLike.describe", (op, result) -> PtrLike.describe(result.type())),
          ofResults("bufferType", (op, result) -> TensorLike.bufferType(result.type())),
          ofResults("aliasSources", BufferViewFlow::aliasSources),
          ofResults("DataLayout", (op, result) -> DataLayout.at(op).query(result.type())),
          ofResults("constant", (op, result) -> result.constant()),
          ofResults("mayEqual", (op, result) -> result.mayEqual(0)),
          ofResults("ValueBounds", (op, result) -> bound(result)));

  private static final List<Map.Entry<String, BiConsumer<Operation, Builder>>> BUILDING =
      List.of(
          entry("ReifyShapes.shapes", ReifyShapes::shapes),
          entry("ReifyShapes.dimension", (op, builder) -> ReifyShapes.dimension(op, builder, 0, 0)),
          entry("buildExtraction", Subset::buildExtraction),
          entry("generateChecks", RuntimeVerifiable::generateChecks),
          entry("shapeTensors", InferShapedType::shapeTensors));

  private Queries() {}

  static Stream<Step> reading(Operation op) {
    String name = op.name();
    return READING.stream()
        .map(query -> new Step(query.getKey(), name, () -> query.getValue().accept(op)));
  }

  static Stream<Step> building(Operation op, Rewriter rewriter) {
    return op.parent().isEmpty()
        ? Stream.empty()
        : BUILDING.stream()
            .map(
                query ->
                    new Step(
                        query.getKey(),
                        op.name(),
                        () -> query.getValue().accept(op, rewriter.before(op))));
  }

  private static Map.Entry<String, Consumer<Operation>> ofResults(
      String name, BiConsumer<Operation, Value> query) {
    return entry(name, op -> op.results().forEach(result -> query.accept(op, result)));
  }

  /** A part that is found must be among the op's own, whatever its sizes say. */
  private static void readParts(Operation op) {
    OpDescription declared = Declarations.of(op.name());
    for (PartDescription part : declared.operands()) {
      assertTrue(op.operands().containsAll(op.operands(part.name())));
      if (part.groupSizes().isPresent()) {
        op.groups(part.name()).forEach(group -> assertTrue(op.operands().containsAll(group)));
      }
    }
    declared
        .results()
        .forEach(part -> assertTrue(op.results().containsAll(op.results(part.name()))));
    declared
        .regions()
        .forEach(part -> assertTrue(op.regions().containsAll(op.regions(part.name()))));
    declared
        .successors()
        .forEach(part -> assertTrue(op.successors().containsAll(op.successors(part.name()))));
  }

  private static void bound(Value value) {
    if (!value.type().isShaped()) {
      ValueBounds.compute(value, ValueBounds.Relation.LESS_OR_EQUAL);
    } else if (value.type().asShaped().hasRank() && value.type().asShaped().rank() > 0) {
      ValueBounds.compute(value, 0, ValueBounds.Relation.EQUAL);
    }
  }
}
