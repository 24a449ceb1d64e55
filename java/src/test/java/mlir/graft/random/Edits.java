// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.random;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import mlir.graft.*;
import mlir.graft.reflect.PartDescription;

/** Chooses a change to what is now nested in an op. Many are wrong. */
final class Edits {
  private record Place(String text, Supplier<Builder> builder, Block block, int position) {}

  private final Corpus corpus;
  private final Dice dice;
  private final Rewriter rewriter;
  private final Context context;
  private final List<Operation> ops = new ArrayList<>();
  private final List<Value> values = new ArrayList<>();
  private final List<Region> regions = new ArrayList<>();
  private final List<Block> blocks = new ArrayList<>();

  Edits(Corpus corpus, Dice dice, Operation root, Rewriter rewriter) {
    this.corpus = corpus;
    this.dice = dice;
    this.rewriter = rewriter;
    this.context = root.context();
    root.walk(ops::add);
    for (Operation op : ops) {
      values.addAll(op.results());
      regions.addAll(op.regions());
    }
    regions.forEach(region -> blocks.addAll(region.blocks()));
    blocks.forEach(block -> values.addAll(block.arguments()));
  }

  Step choose() {
    Operation op = dice.pick(ops);
    return switch (dice.below(27)) {
      case 0, 1, 2, 3, 4 -> build(dice.pick(corpus.shapes()), place());
      case 5 -> copy(op, place());
      case 6 -> setOperand(op, dice.pick(op.operands()));
      case 7 -> setOperands(op, dice.pick(Declarations.of(op.name()).operands()).name());
      case 8, 9, 10 -> setAttribute(op);
      case 11 -> removeAttribute(op, dice.pick(List.copyOf(op.attributes().keySet())));
      case 12 -> setType(dice.pick(values), anyType());
      case 13 -> new Step("erase", name(op), () -> rewriter.erase(op));
      case 14 -> replace(op);
      case 15 -> replaceAllUses(dice.pick(values));
      case 16 -> move(op, place());
      case 17 -> appendBlock(dice.pick(regions));
      case 18 -> moveRegion(dice.pick(regions), dice.pick(regions));
      case 19 -> new Step("splitBlock", name(op), () -> rewriter.splitBlock(op));
      case 20 -> mergeBlocks(dice.pick(blocks), dice.pick(blocks));
      case 21 -> eraseBlock(dice.pick(blocks));
      case 22 -> setSuccessor(dice.pick(blocks));
      case 23 -> replaceSomeUses(dice.pick(values));
      case 24 -> cloneOp(op, place());
      case 25 -> cloneRegion(dice.pick(regions), dice.pick(regions));
      default -> inline(dice.pick(blocks), place());
    };
  }

  private Step build(Corpus.Shape shape, Place place) {
    List<Value> operands =
        valuesFor(shape.operands().stream().map(context::parseType).toList(), place);
    List<Type> results =
        dice.spoil(shape.results().stream().map(context::parseType).toList(), this::anyType);
    List<String> parts = dice.oneIn(4) ? partsFor(shape.name(), operands.size()) : List.of();
    boolean inferred = dice.oneIn(4);
    Map<String, Attribute> attributes = new TreeMap<>();
    shape
        .attributes()
        .forEach(
            (name, value) -> {
              if (!dice.oneIn(12)) {
                attributes.put(
                    name, dice.oneIn(8) ? anyAttribute() : context.parseAttribute(value));
              }
            });
    int regionCount = dice.oneIn(10) ? dice.below(3) : shape.regions();
    List<Block> successors = new ArrayList<>();
    for (int i = dice.oneIn(20) ? dice.below(3) : shape.successors(); i > 0; i--) {
      successors.add(dice.pick(dice.oneIn(10) ? blocks : place.block().region().blocks()));
    }
    return new Step(
        "build",
        "%s%s as %s %s -> %s, %d regions, successors %s, %s"
            .formatted(
                shape.name(),
                names(operands),
                parts,
                attributes,
                inferred ? "inferred" : results,
                regionCount,
                successors.stream().map(this::name).toList(),
                place.text()),
        () -> {
          OpBuilder op = place.builder().get().op(shape.name());
          if (parts.isEmpty()) {
            op.operands(operands);
          }
          for (int i = 0; i < parts.size(); i++) {
            op.operand(parts.get(i), operands.get(i));
          }
          if (!inferred) {
            op.results(results);
          }
          attributes.forEach(op::attribute);
          successors.forEach(op::successor);
          for (int i = 0; i < regionCount; i++) {
            op.emptyRegion();
          }
          op.build();
        });
  }

  /** A name for each operand: mostly the declared ones in turn, and then the last for the rest. */
  private List<String> partsFor(String opName, int count) {
    List<PartDescription> declared = Declarations.of(opName).operands();
    List<String> parts = new ArrayList<>();
    for (int i = 0; i < count && !declared.isEmpty(); i++) {
      parts.add(
          (dice.oneIn(6) ? dice.pick(declared) : declared.get(Math.min(i, declared.size() - 1)))
              .name());
    }
    return parts;
  }

  private Step copy(Operation op, Place place) {
    List<Value> operands = valuesFor(op.operandTypes(), place);
    List<Type> results = dice.spoil(op.resultTypes(), this::anyType);
    return new Step(
        "copy",
        name(op) + names(operands) + " -> " + results + " " + place.text(),
        () -> place.builder().get().cloneOp(op, operands, results));
  }

  private Step setOperand(Operation op, Value old) {
    int index = op.operands().indexOf(old);
    Value value = valueFor(old.type(), before(op));
    return new Step(
        "setOperand",
        index + " of " + name(op) + " to " + name(value),
        () -> rewriter.setOperand(op, index, value));
  }

  private Step setOperands(Operation op, String part) {
    List<Value> values =
        valuesFor(dice.oneIn(3) ? List.of() : List.of(dice.pick(op.operandTypes())), before(op));
    return new Step(
        "setOperands",
        part + " of " + name(op) + " to " + names(values),
        () -> rewriter.setOperands(op, part, values));
  }

  /** Under a name that the op has or that another has, to a value of that name's or to any. */
  private Step setAttribute(Operation op) {
    Map<String, ?> named =
        dice.oneIn(4) ? dice.pick(corpus.shapes()).attributes() : op.attributes();
    String name = dice.pick(List.copyOf(named.keySet()));
    List<String> plausible =
        corpus.shapes().stream()
            .filter(shape -> shape.attributes().containsKey(name))
            .map(shape -> shape.attributes().get(name))
            .toList();
    Attribute value = dice.oneIn(2) ? anyAttribute() : context.parseAttribute(dice.pick(plausible));
    return new Step(
        "setAttribute",
        name + " of " + name(op) + " to " + value,
        () -> rewriter.setAttribute(op, name, value));
  }

  private Step removeAttribute(Operation op, String name) {
    return new Step(
        "removeAttribute", name + " of " + name(op), () -> rewriter.removeAttribute(op, name));
  }

  private Step setType(Value value, Type type) {
    return new Step("setType", name(value) + " to " + type, () -> rewriter.setType(value, type));
  }

  private Step replace(Operation op) {
    List<Value> others = valuesFor(op.resultTypes(), before(op));
    String details = name(op) + " by " + names(others);
    return dice.oneIn(3)
        ? new Step("replaceUses", details, () -> rewriter.replaceUses(op, others))
        : new Step("replace", details, () -> rewriter.replace(op, others));
  }

  private Step replaceAllUses(Value from) {
    Value to = valueFor(from.type(), before(from.owner()));
    return new Step(
        "replaceAllUses", name(from) + " by " + name(to), () -> rewriter.replaceAllUses(from, to));
  }

  private Step move(Operation op, Place place) {
    return new Step(
        "move", name(op) + " " + place.text(), () -> rewriter.moveOp(op, place.builder().get()));
  }

  private Step appendBlock(Region region) {
    List<Type> arguments = dice.oneIn(2) ? List.of() : List.of(anyType());
    return new Step(
        "appendBlock",
        arguments + " to " + name(region),
        () -> rewriter.appendBlock(region, arguments));
  }

  private Step moveRegion(Region from, Region to) {
    return new Step(
        "moveRegion", name(from) + " to " + name(to), () -> rewriter.moveRegion(from, to));
  }

  private Step inline(Block block, Place place) {
    List<Value> arguments = valuesFor(block.arguments().stream().map(Value::type).toList(), place);
    return new Step(
        "inline",
        name(block) + names(arguments) + " " + place.text(),
        () -> rewriter.inlineBlock(block, place.builder().get(), arguments));
  }

  private Step mergeBlocks(Block source, Block destination) {
    List<Value> arguments =
        valuesFor(source.arguments().stream().map(Value::type).toList(), atEnd(destination));
    return new Step(
        "mergeBlocks",
        name(source) + names(arguments) + " into " + name(destination),
        () -> rewriter.mergeBlocks(source, destination, arguments));
  }

  private Step eraseBlock(Block block) {
    return new Step("eraseBlock", name(block), () -> rewriter.eraseBlock(block));
  }

  private Step setSuccessor(Block anywhere) {
    Operation op = dice.pick(ops.stream().filter(each -> !each.successors().isEmpty()).toList());
    int index = dice.below(op.successors().size());
    Block block = dice.oneIn(4) ? anywhere : dice.pick(before(op).block().region().blocks());
    return new Step(
        "setSuccessor",
        index + " of " + name(op) + " to " + name(block),
        () -> rewriter.setSuccessor(op, index, block));
  }

  private Step replaceSomeUses(Value from) {
    Value to = valueFor(from.type(), before(from.owner()));
    int index = dice.below(2);
    return new Step(
        "replaceSomeUses",
        name(from) + " by " + name(to) + " as operand " + index,
        () -> rewriter.replaceSomeUses(from, to, use -> use.index() == index));
  }

  private Step cloneOp(Operation op, Place place) {
    List<Value> from = op.capturedValues();
    List<Value> to = from.stream().map(value -> valueFor(value.type(), place)).toList();
    return new Step(
        "cloneOp",
        name(op) + names(to) + " " + place.text(),
        () -> {
          Mapping mapping = new Mapping();
          for (int i = 0; i < from.size(); i++) {
            mapping.set(from.get(i), to.get(i));
          }
          place.builder().get().cloneOp(op, mapping);
        });
  }

  private Step cloneRegion(Region from, Region to) {
    return new Step(
        "cloneRegion",
        name(from) + " to " + name(to),
        () -> rewriter.cloneRegion(from, to, new Mapping()));
  }

  private Place place() {
    return dice.oneIn(5) ? atEnd(dice.pick(blocks)) : before(dice.pick(ops));
  }

  private Place atEnd(Block block) {
    return new Place(
        "at the end of " + name(block),
        () -> rewriter.atEnd(block),
        block,
        block.operations().size());
  }

  private Place before(Operation op) {
    Block block = op.block().orElseThrow(Dice.NothingToPick::new);
    return new Place(
        "before " + name(op), () -> rewriter.before(op), block, block.operations().indexOf(op));
  }

  private List<Value> valuesFor(List<Type> types, Place place) {
    return dice.spoil(
        types.stream().map(type -> valueFor(type, place)).toList(), () -> dice.pick(values));
  }

  /** Mostly a value of this type that may be used there. */
  private Value valueFor(Type type, Place place) {
    List<Value> candidates = dice.oneIn(6) ? values : visibleAt(place);
    List<Value> fitting = candidates.stream().filter(value -> value.type().equals(type)).toList();
    return dice.pick(fitting.isEmpty() || dice.oneIn(12) ? values : fitting);
  }

  private List<Value> visibleAt(Place place) {
    List<Value> visible = new ArrayList<>();
    if (blocks.contains(place.block())) {
      visible.addAll(place.block().arguments());
      place.block().operations().stream()
          .limit(place.position())
          .forEach(op -> visible.addAll(op.results()));
      Operation parent = place.block().parent();
      if (!parent.hasTrait(Trait.ISOLATED_FROM_ABOVE) && parent.block().isPresent()) {
        visible.addAll(visibleAt(before(parent)));
      }
    }
    return visible;
  }

  private Type anyType() {
    return context.parseType(dice.pick(corpus.types()));
  }

  private Attribute anyAttribute() {
    return context.parseAttribute(dice.pick(corpus.attributes()));
  }

  private String name(Operation op) {
    return op.name() + "#" + ops.indexOf(op);
  }

  private String name(Value value) {
    return (value.definingOp().isPresent() ? "result " : "argument ")
        + value.index()
        + " of "
        + name(value.owner());
  }

  private String name(Region region) {
    return "region " + region.index() + " of " + name(region.parent());
  }

  private String name(Block block) {
    return "block " + block.region().blocks().indexOf(block) + " of " + name(block.region());
  }

  private String names(List<Value> list) {
    return list.stream().map(this::name).toList().toString();
  }
}
