// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.function.BiConsumer;
import mlir.graft.internal.*;

/**
 * What an interface is for.
 *
 * @param <S> the class of those things
 */
final class Subject<S> {
  /** A C function that gives something an implementation. */
  interface Implementer {
    void implement(long definition, long iface, long model);
  }

  /** Makes the model of an interface's verifier. */
  interface Verifying<S> {
    GraftInterfaceVerifierModel of(BiConsumer<? super S, Verdict> verifier);
  }

  static final Subject<Operation> OP =
      new Subject<>(
          GraftSubjectOp,
          Native::graftOpDefinitionImplement,
          verifier ->
              new GraftInterfaceVerifierModel()
                  .verifyOp(
                      (scope, op, verdict) ->
                          verifier.accept(
                              new Operation(scope, op), Verdict.on(scope, verdict, op))));

  static final Subject<Type> TYPE =
      new Subject<>(
          GraftSubjectType,
          Native::graftKindDefinitionImplement,
          verifier ->
              new GraftInterfaceVerifierModel()
                  .verifyType(
                      (scope, type, verdict) ->
                          verifier.accept(
                              new Type(scope, type),
                              new Verdict(scope, verdict, mlirTypeGetContext(type)))));

  static final Subject<Attribute> ATTRIBUTE =
      new Subject<>(
          GraftSubjectAttribute,
          Native::graftKindDefinitionImplement,
          verifier ->
              new GraftInterfaceVerifierModel()
                  .verifyAttribute(
                      (scope, attribute, verdict) ->
                          verifier.accept(
                              new Attribute(scope, attribute),
                              new Verdict(scope, verdict, mlirAttributeGetContext(attribute)))));

  /** A dialect has no verifier, so C refuses the empty model. */
  static final Subject<Dialect> DIALECT =
      new Subject<>(
          GraftSubjectDialect,
          Native::graftDialectImplement,
          verifier -> new GraftInterfaceVerifierModel());

  final int raw;
  final Implementer implementer;
  final Verifying<S> verifying;

  private Subject(int raw, Implementer implementer, Verifying<S> verifying) {
    this.raw = raw;
    this.implementer = implementer;
    this.verifying = verifying;
  }
}
