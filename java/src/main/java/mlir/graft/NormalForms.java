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
  /** NormalFormCheckedOpInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface GUARANTEE = new OpInterface(graftInterfaceGetFormGuarantee());

  /**
   * Decides whether an op is in a normal form. A rejection is definite, unless it is made {@link
   * Verdict#silenceable}.
   */
  @FunctionalInterface
  public interface Check {
    /**
     * Checks that an op is in a normal form, and changes nothing.
     *
     * @param form the attribute that names the form
     * @param op the op to check, with all in it
     * @param verdict takes the rejection, if the op is not in the form
     */
    void check(Attribute form, Operation op, Verdict verdict);
  }

  /** A {@link Check} that also gives discardable attributes to set on the op. */
  @FunctionalInterface
  public interface AnnotatingCheck {
    /**
     * Checks that an op is in a normal form, and says how to annotate it.
     *
     * @param form the attribute that names the form
     * @param op the op to check, with all in it
     * @param verdict takes the rejection, if the op is not in the form
     * @return the discardable attributes to set on the op, by name; it may be empty
     */
    Map<String, Attribute> check(Attribute form, Operation op, Verdict verdict);
  }

  private NormalForms() {}

  /**
   * Makes a kind of attribute a normal form.
   *
   * @param check decides whether an op is in the form
   * @return the model, to give to a kind of attribute
   */
  public static AttributeModel model(Check check) {
    requireNonNull(check);
    return annotatingModel(
        (form, op, verdict) -> {
          check.check(form, op, verdict);
          return Map.of();
        });
  }

  /**
   * Makes a kind of attribute a normal form whose check may set discardable attributes on the op.
   *
   * @param check decides whether an op is in the form
   * @return the model, to give to a kind of attribute
   */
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

  /**
   * Has an op guarantee normal forms. Its verifier checks them, after the ops in its regions.
   *
   * @param forms gives those of an op, of which no two are of one kind
   * @return the model, for {@link OpModels#implement(OpModel)}
   */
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

  /**
   * {@return whether an attribute is a normal form}
   *
   * @param attribute any attribute
   * @throws IllegalStateException if {@code attribute} has ended
   */
  public static boolean isNormalForm(Attribute attribute) {
    return graftAttributeIsNormalForm(attribute.handle());
  }

  /**
   * The former name of {@link #isNormalForm}.
   *
   * @param attribute any attribute
   * @return whether it is a normal form
   * @deprecated Use {@link #isNormalForm}.
   */
  @Deprecated(since = "0.2")
  public static boolean isForm(Attribute attribute) {
    return isNormalForm(attribute);
  }

  /**
   * {@return the normal forms that an op guarantees}
   *
   * @param op an op with the interface
   * @throws MlirException {@code UNSUPPORTED} if the op lacks the interface, {@code INVALID_IR} if
   *     the op does not verify, or {@code CALLBACK_FAILED} if a model gives a wrong answer
   * @throws IllegalStateException if {@code op} has ended
   */
  public static List<Attribute> guaranteedForms(Operation op) {
    try (Owned forms = Owned.attributeList()) {
      op.call(raw -> graftOperationGetGuaranteedForms(raw, forms.raw()));
      return Lists.readAttributes(op.scope, forms.raw());
    }
  }

  /**
   * The former name of {@link #guaranteedForms}.
   *
   * @param op an op with the interface
   * @return its forms
   * @deprecated Use {@link #guaranteedForms}.
   */
  @Deprecated(since = "0.2")
  public static List<Attribute> guaranteedBy(Operation op) {
    return guaranteedForms(op);
  }

  /**
   * Checks that ops are in normal forms. It goes op by op, and for each through the forms in order.
   * A definite failure throws at once. Otherwise the first silenceable one is thrown.
   *
   * @param forms normal forms, of which no two are of one kind
   * @param ops ops of one module; if there are none, nothing is checked
   * @throws MlirException {@code INVALID_IR} for a definite failure or an op that does not verify,
   *     {@code SILENCEABLE} for a silenceable one, or {@code INVALID_ARGUMENT} if an attribute is
   *     no normal form or two are of one kind
   * @throws IllegalArgumentException if the ops are of several modules, or a form belongs to
   *     another context
   * @throws IllegalStateException if an op or a form has ended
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
