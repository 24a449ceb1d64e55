// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.*;
import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.Test;

class AttributeVerifierTest {
  private static Context with(AttributeVerifier.Model model) {
    return Context.with(Dialect.builder("t").implement(model).build());
  }

  @Test
  void eachPlaceHasItsCallback() {
    try (Context context =
        with(
            AttributeVerifier.model()
                .onOp(
                    (op, name, value, verdict) -> {
                      if (!value.isString()) {
                        verdict.reject("needs text in " + name);
                      }
                    })
                .onArgument(
                    (function, position, name, value, verdict) ->
                        verdict.reject("argument " + position + " has " + name))
                .onResult(
                    (function, position, name, value, verdict) ->
                        verdict.reject("result " + position + " has " + value)))) {
      context.parseModule("func.func private @f(i8 {u.note}) attributes {t.note = \"\"}");
      assertInvalid(
          "needs text in t.note", () -> context.parseModule("module attributes {t.note} {}"));
      assertInvalid(
          "argument 1 has t.note",
          () -> context.parseModule("func.func private @f(i8, i8 {t.note})"));
      assertInvalid(
          "result 0 has true",
          () -> context.parseModule("func.func private @f() -> (i8 {t.note = true})"));
    }
  }

  @Test
  void itNeedsACallbackAndWhatThatThrowsComesBack() {
    assertMisdefined("", () -> with(AttributeVerifier.model()));
    try (Context context =
        with(
            AttributeVerifier.model()
                .onOp((op, name, value, verdict) -> verdict.reject(value.asString())))) {
      context.parseModule("func.func private @f(i8 {t.note})");
      assertThrows(
          IllegalStateException.class, () -> context.parseModule("module attributes {t.note} {}"));
    }
  }
}
