// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.feature;

import static mlir.graft.TypeConstraint.ANY_TYPE;
import static mlir.graft.internal.Native.*;
import static mlir.graft.internal.SharedSecrets.ACCESS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import mlir.graft.*;
import mlir.graft.Module;
import mlir.graft.internal.*;
import org.junit.jupiter.api.Test;

/** A package of its own can wrap an interface, with only the public API and the machinery. */
class FeatureTest {
  private static final OpInterface INTERFACE = ACCESS.opInterface(graftInterfaceGetViewLike());

  private static final String SOURCE =
      """
      func.func @f(%a: memref<4xi8>, %b: memref<4xi8>) {
        %view = "t.view"(%a, %b) : (memref<4xi8>, memref<4xi8>) -> memref<4xi8>
        return
      }
      """;

  private static OpModel model(Function<Operation, Value> source) {
    return ACCESS.opModel(
        new GraftViewLikeModel()
            .getSource(
                (scope, raw, operand) -> {
                  Operation op = ACCESS.operation(scope, raw);
                  writeWord(operand, op.operands().indexOf(Answers.given(source.apply(op))));
                })
            .addedBy(Native::graftOpDefinitionAddViewLike));
  }

  private static Value viewSource(Operation op) {
    Scope scope = ACCESS.scope(op);
    long raw = ACCESS.handle(op);
    return ACCESS.value(scope, scope.ask(out -> graftOperationGetViewSource(raw, out)));
  }

  private static Context contextWith(Function<Operation, Value> source) {
    return Context.with(
        Dialect.builder("t")
            .op(
                "view",
                op ->
                    op.variadicOperand("buffers", ANY_TYPE)
                        .result("view", ANY_TYPE)
                        .implement(model(source)))
            .build());
  }

  private static Operation find(Module module, String name) {
    return module.operation().findAll(name).get(0);
  }

  @Test
  void aQueryReachesAModel() {
    try (Context context = contextWith(op -> op.operand(1))) {
      Operation op = find(context.parseModule(SOURCE), "t.view");
      assertTrue(op.hasInterface(INTERFACE));
      assertEquals(op.operand(1), viewSource(op));
      assertEquals(op.operand(1), ViewLike.viewSource(op));
    }
  }

  @Test
  void errorsAndWhatACallbackThrowsComeBack() {
    RuntimeException boom = new ArithmeticException();
    AtomicBoolean armed = new AtomicBoolean();
    try (Context context =
        contextWith(
            op -> {
              if (armed.get()) {
                throw boom;
              }
              return op.operand(0);
            })) {
      Module module = context.parseModule(SOURCE);
      armed.set(true);
      assertSame(
          boom, assertThrows(ArithmeticException.class, () -> viewSource(find(module, "t.view"))));
      assertEquals(
          MlirException.Code.UNSUPPORTED,
          assertThrows(MlirException.class, () -> viewSource(find(module, "func.return"))).code());
    }
  }

  @Test
  void itsViewsEndAsAllOthersDo() {
    List<Operation> kept = new ArrayList<>();
    try (Context context =
        contextWith(
            op -> {
              kept.add(op);
              return op.operand(0);
            })) {
      Module module = context.parseModule(SOURCE);
      Value source = viewSource(find(module, "t.view"));
      assertThrows(IllegalStateException.class, kept.get(0)::name);
      Scope other = ACCESS.scope(context.newModule().operation());
      assertThrows(IllegalArgumentException.class, () -> ACCESS.handleIn(source, other));
      module.close();
      assertThrows(IllegalStateException.class, () -> ACCESS.handle(source));
    }
  }
}
