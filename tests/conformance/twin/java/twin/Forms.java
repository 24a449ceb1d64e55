// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package twin;

import static mlir.graft.AttributeConstraint.BOOL_ATTR;
import static mlir.graft.AttributeConstraint.STR_ATTR;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import mlir.graft.Attribute;
import mlir.graft.Dialect;
import mlir.graft.NormalForms;
import mlir.graft.Operation;
import mlir.graft.Rewriter;
import mlir.graft.Trait;
import mlir.graft.Transforms;
import mlir.graft.Type;
import mlir.graft.TypeConstraint;
import mlir.graft.Verdict;

/** Three normal forms, an op that guarantees one, and a transform op. */
final class Forms {
  private static final String CHECKS = "twin.checks";

  private Forms() {}

  static void define(Dialect.Builder twin) {
    twin.attribute(
        "single_block",
        form ->
            form.parameter("nested", BOOL_ATTR).implement(NormalForms.model(Forms::singleBlock)));
    twin.attribute(
        "banned",
        form -> form.parameter("name", STR_ATTR).implement(NormalForms.model(Forms::banned)));
    twin.attribute("counted", form -> form.implement(NormalForms.annotatingModel(Forms::counted)));
    twin.op(
        "sealed",
        op ->
            op.region("body")
                .traits(Trait.NO_TERMINATOR)
                .implement(
                    NormalForms.guarantee(
                        each ->
                            List.of(
                                Attribute.of(
                                    each.context(),
                                    "twin.single_block",
                                    Attribute.ofBool(each.context(), true))))));
    twin.dependsOn("transform")
        .op(
            "mark",
            op ->
                op.operand("target", TypeConstraint.exactly("!transform.any_op"))
                    .attribute("label", STR_ATTR)
                    .result("marked", TypeConstraint.exactly("!transform.any_op"))
                    .implement(Transforms.model(Forms::mark).modifiesPayload()));
  }

  private static void singleBlock(Attribute form, Operation root, Verdict verdict) {
    List<Operation> offenders = new ArrayList<>();
    if (root.regions().size() != 1 || root.region(0).blocks().size() != 1) {
      offenders.add(root);
    } else if (form.parameters().get("nested").asBool()) {
      root.walk(
          op -> {
            if (op.regions().stream().anyMatch(region -> region.blocks().size() > 1)) {
              offenders.add(op);
            }
          });
    }
    if (!offenders.isEmpty()) {
      verdict.rejectAt(offenders.get(0).location(), "expected a single block").silenceable();
    }
  }

  private static void banned(Attribute form, Operation root, Verdict verdict) {
    root.findAll(form.parameters().get("name").asString()).stream()
        .findFirst()
        .ifPresent(op -> verdict.rejectAt(op.location(), "banned op"));
  }

  private static Map<String, Attribute> counted(Attribute form, Operation op, Verdict verdict) {
    long checks = op.findAttribute(CHECKS).map(count -> count.findLong().orElse(0)).orElse(0L);
    return Map.of(CHECKS, Attribute.ofInteger(Type.integer(op.context(), 64), checks + 1));
  }

  private static void mark(
      Operation op, Transforms.State state, Rewriter rewriter, Verdict verdict) {
    String label = op.attribute("label").asString();
    List<Operation> targets = state.ops(op.operand("target"));
    state.setOps(op.result(), targets);
    if (targets.stream().anyMatch(target -> target.hasAttribute(label))) {
      verdict.rejectAt(op.location(), "already marked").silenceable();
    } else {
      targets.forEach(target -> rewriter.setAttribute(target, label, Attribute.unit(op.context())));
    }
  }
}
