// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package inspector;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import mlir.graft.Attribute;
import mlir.graft.Effect;
import mlir.graft.Loops;
import mlir.graft.MemoryEffects;
import mlir.graft.OpInterface;
import mlir.graft.Operation;
import mlir.graft.Region;
import mlir.graft.RegionExecution;
import mlir.graft.Resource;
import mlir.graft.Speculation;
import mlir.graft.Symbols;
import mlir.graft.Trait;
import mlir.graft.Value;
import mlir.graft.reflect.DialectDescription;

/** The reasoning of {@code loop-invariant-code-motion} and of dead code elimination, in words. */
final class Rules {
  private final Map<Value, String> names;
  private final Set<Operation> hoisted = new HashSet<>();
  private final Set<String> openHoles = new HashSet<>();

  Rules(Map<Value, String> names, List<DialectDescription> imported) {
    this.names = names;
    imported.forEach(dialect -> dialect.openHoles().forEach(hole -> openHoles.add(hole.name())));
  }

  /** Ask in the order of the text: an op may leave a loop once those that it uses have. */
  Report.Ruling hoist(Operation op) {
    if (op.hasTrait(Trait.TERMINATOR)) {
      return Report.Ruling.no("it ends its block");
    }
    if (!MemoryEffects.isMemoryEffectFree(op)) {
      return Report.Ruling.no(effects(op));
    }
    if (!Speculation.isSpeculatable(op)) {
      return Report.Ruling.no(whyNotSpeculatable(op));
    }
    Operation parent = op.parent().orElseThrow();
    boolean isLoop = parent.hasInterface(Loops.INTERFACE);
    if (!isLoop && !mayRepeat(op.block().orElseThrow().region())) {
      return Report.Ruling.yes("it is pure, though in no loop");
    }
    Optional<Value> varying =
        operandsWithin(op).stream().filter(value -> varies(value, parent)).findFirst();
    if (varying.isPresent()) {
      return Report.Ruling.no(
          names.get(varying.get()) + " is defined in " + (isLoop ? "the loop" : parent.name()));
    }
    hoisted.add(op);
    return Report.Ruling.yes(
        isLoop
            ? "it is pure, and the same in every iteration"
            : "it is pure, though " + parent.name() + " does not say that it is a loop");
  }

  Report.Ruling erase(Operation op) {
    if (op.hasTrait(Trait.TERMINATOR)) {
      return Report.Ruling.no("it ends its block");
    }
    if (op.hasInterface(Symbols.INTERFACE)) {
      return Report.Ruling.no("it is a symbol, which only symbol-dce erases");
    }
    if (!MemoryEffects.wouldBeTriviallyDead(op)) {
      return Report.Ruling.no(effects(op));
    }
    return op.results().stream()
        .filter(Value::hasUses)
        .findFirst()
        .map(used -> Report.Ruling.no(names.get(used) + " is used"))
        .orElse(Report.Ruling.yes("it is unused, and changes nothing"));
  }

  private static boolean mayRepeat(Region region) {
    return !region.parent().hasTrait(Trait.ISOLATED_FROM_ABOVE)
        && RegionExecution.regionExecution(region.parent(), region.index()) != RegionExecution.ONCE;
  }

  private static List<Value> operandsWithin(Operation op) {
    List<Value> operands = new ArrayList<>();
    op.walk(nested -> operands.addAll(nested.operands()));
    return operands;
  }

  private boolean varies(Value value, Operation loop) {
    Operation owner = value.owner();
    return value.definingOp().isEmpty()
        ? owner.equals(loop)
        : owner.parent().equals(Optional.of(loop)) && !hoisted.contains(owner);
  }

  private String whyNotSpeculatable(Operation op) {
    if (!op.hasInterface(Speculation.INTERFACE)) {
      return isOpen(op, Speculation.INTERFACE)
          ? "only its C++ knows whether it is speculatable"
          : "it does not say that it is speculatable";
    }
    return Speculation.of(op) == Speculation.Answer.RECURSIVELY_SPECULATABLE
        ? "an op in it is not speculatable"
        : "it may trap, or never end";
  }

  private String effects(Operation op) {
    return MemoryEffects.recursivelyOf(op)
        .map(
            effects ->
                effects.stream()
                    .map(this::describe)
                    .distinct()
                    .collect(Collectors.joining(" and ", "it ", "")))
        .orElse(
            isOpen(op, MemoryEffects.INTERFACE)
                ? "only its C++ knows its effects"
                : "its effects are unknown");
  }

  /** Whether the op's {@code .td} file gives it the interface, and leaves the methods to C++. */
  private boolean isOpen(Operation op, OpInterface iface) {
    return openHoles.contains(op.name() + ":" + iface.name());
  }

  private String describe(Effect effect) {
    String verb =
        switch (effect.kind()) {
          case ALLOCATE -> "allocates ";
          case FREE -> "frees ";
          case READ -> "reads ";
          case WRITE -> "writes ";
        };
    return verb
        + effect
            .value()
            .map(names::get)
            .or(() -> effect.symbol().map(Attribute::toString))
            .orElse(
                effect.resource().equals(Resource.DEFAULT) ? "memory" : effect.resource().name());
  }
}
