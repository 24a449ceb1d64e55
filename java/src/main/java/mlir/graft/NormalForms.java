// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import mlir.graft.internal.*;

/**
 * Normal forms: attributes that name a property of IR, and check it. Every context has {@code
 * transform.payload} and {@code !transform.normalized_op}, which take lists of them.
 */
public final class NormalForms {
  /** NormalFormCheckedOpInterface. */
  public static final OpInterface GUARANTEE = new OpInterface(graftInterfaceGetFormGuarantee());

  /** A rejection is definite, unless it is made {@link Verdict#silenceable}. */
  @FunctionalInterface
  public interface Check {
    void check(Attribute form, Operation op, Verdict verdict);
  }

  /** A {@link Check} that also gives discardable attributes to set on the op. */
  @FunctionalInterface
  public interface AnnotatingCheck {
    Map<String, Attribute> check(Attribute form, Operation op, Verdict verdict);
  }

  private NormalForms() {}

  /** Makes a kind of attribute a normal form. */
  public static AttributeModel model(Check check) {
    requireNonNull(check);
    return annotatingModel(
        (form, op, verdict) -> {
          check.check(form, op, verdict);
          return Map.of();
        });
  }

  public static AttributeModel annotatingModel(AnnotatingCheck check) {
    requireNonNull(check);
    GraftNormalFormModel callbacks =
        new GraftNormalFormModel()
            .check(
                (scope, form, raw, verdict) -> {
                  Operation op = new Operation(scope, raw);
                  op.setAttributes(
                      check.check(new Attribute(scope, form), op, Verdict.on(scope, verdict, raw)));
                });
    return new AttributeModel(callbacks.addedBy(Native::graftKindDefinitionAddNormalForm));
  }

  /** The op guarantees these forms: its verifier checks them, after the ops in its regions. */
  public static OpModel guarantee(Function<Operation, List<Attribute>> forms) {
    requireNonNull(forms);
    return OpModel.of(
        Native::graftOpDefinitionAddFormGuarantee,
        new GraftFormGuaranteeModel()
            .getNormalForms(
                (scope, op, list) ->
                    Lists.writeAttributes(
                        mlirOperationGetContext(op), list, forms.apply(new Operation(scope, op)))));
  }

  public static boolean isNormalForm(Attribute attribute) {
    return graftAttributeIsNormalForm(attribute.handle());
  }

  /** The former name of {@link #isNormalForm}. */
  @Deprecated(since = "0.2")
  public static boolean isForm(Attribute attribute) {
    return isNormalForm(attribute);
  }

  /** Throws if the op lacks the interface. */
  public static List<Attribute> guaranteedForms(Operation op) {
    try (Owned forms = Owned.attributeList()) {
      op.call(raw -> graftOperationGetGuaranteedForms(raw, forms.raw()));
      return Lists.readAttributes(op.scope, forms.raw());
    }
  }

  /** The former name of {@link #guaranteedForms}. */
  @Deprecated(since = "0.2")
  public static List<Attribute> guaranteedBy(Operation op) {
    return guaranteedForms(op);
  }

  /**
   * Checks op by op, and for each the forms in order. A definite failure throws at once, as {@link
   * MlirException.Code#INVALID_IR}. Otherwise the first silenceable one is thrown, as {@link
   * MlirException.Code#SILENCEABLE}. The ops must be of one module, and no two forms of one kind.
   */
  public static void check(List<Attribute> forms, List<Operation> ops) {
    if (ops.isEmpty()) {
      return;
    }
    Operation first = ops.get(0);
    try (Owned formList = Owned.attributeList();
        Owned opList = Owned.operationList()) {
      Lists.writeAttributes(first.contextHandle(), formList.raw(), forms);
      Lists.writeOperations(first.scope, opList.raw(), ops);
      first.call(unused -> graftCheckNormalForms(formList.raw(), opList.raw()));
    }
  }
}
