// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package inspector;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import mlir.graft.Calls;
import mlir.graft.Index;
import mlir.graft.Module;
import mlir.graft.Operation;
import mlir.graft.ReifyShapes;
import mlir.graft.Size;
import mlir.graft.Value;
import mlir.graft.reflect.DialectDescription;

/** Gathers a report for each op in a module. */
final class Inspection {
  private final Module module;
  private final Map<Value, String> names;
  private final Map<Operation, Integer> positions = new LinkedHashMap<>();
  private final Rules rules;

  private Inspection(Module module, List<DialectDescription> imported) {
    this.module = module;
    this.names = module.valueNames();
    this.rules = new Rules(names, imported);
    module.body().operations().forEach(top -> top.walk(op -> positions.put(op, positions.size())));
  }

  /** It leaves the ops that compute shapes in the module. */
  static List<Report> of(Module module, List<DialectDescription> imported) {
    return new Inspection(module, imported).reports();
  }

  private List<Report> reports() {
    // Those ops use values, which would change what can be erased. So the rulings come first.
    Map<Operation, Report.Ruling> hoist = new HashMap<>();
    Map<Operation, Report.Ruling> erase = new HashMap<>();
    for (Operation op : positions.keySet()) {
      hoist.put(op, rules.hoist(op));
      erase.put(op, rules.erase(op));
    }
    return positions.keySet().stream()
        .map(
            op ->
                new Report(
                    op.name(),
                    op.location().toString(),
                    positions.getOrDefault(op.parent().orElseThrow(), -1),
                    op.operands().stream().map(this::use).toList(),
                    namesOf(op.results()),
                    hoist.get(op),
                    erase.get(op),
                    call(op),
                    shapes(op)))
        .toList();
  }

  private Report.Use use(Value value) {
    return new Report.Use(names.get(value), positions.get(value.owner()));
  }

  private List<String> namesOf(List<Value> values) {
    return values.stream().map(names::get).toList();
  }

  private Optional<Report.Call> call(Operation op) {
    if (!op.hasInterface(Calls.INTERFACE)) {
      return Optional.empty();
    }
    Calls.Callee callee = Calls.callee(op);
    return Optional.of(
        new Report.Call(
            callee instanceof Calls.Callee.Indirect indirect
                ? names.get(indirect.value())
                : ((Calls.Callee.Direct) callee).symbol().toString(),
            namesOf(Calls.forwardedOperands(op).of(op.operands())),
            namesOf(Calls.forwardedResults(op).of(op.results()))));
  }

  private Map<String, List<String>> shapes(Operation op) {
    Map<String, List<String>> shapes = new LinkedHashMap<>();
    if (op.hasInterface(ReifyShapes.INTERFACE)) {
      for (Value result : op.results()) {
        if (result.type().isShaped() && result.type().asShaped().hasRank()) {
          List<Size> shape = ReifyShapes.shape(op, module.rewriter().before(op), result.index());
          shapes.put(names.get(result), shape.stream().map(this::describe).toList());
        }
      }
    }
    return shapes;
  }

  private String describe(Size size) {
    if (size instanceof Index.Constant constant) {
      return Long.toString(constant.value());
    }
    return size instanceof Index.Dynamic dynamic ? formula(dynamic.value()) : "?";
  }

  /** A value that was built for a shape, in terms of those that the file has. */
  private String formula(Value value) {
    if (names.containsKey(value)) {
      return names.get(value);
    }
    OptionalLong constant = value.constantInt();
    if (constant.isPresent()) {
      return Long.toString(constant.getAsLong());
    }
    Operation op = value.owner();
    String function = op.is("affine.apply") ? op.attribute("map").toString() : op.name();
    return op.operands().stream()
        .map(this::formula)
        .collect(Collectors.joining(", ", function + "(", ")"));
  }
}
