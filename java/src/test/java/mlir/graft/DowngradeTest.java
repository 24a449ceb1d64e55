// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.AttributeConstraint.I64_ATTR;
import static mlir.graft.Fixtures.assertContains;
import static mlir.graft.Fixtures.assertInvalid;
import static mlir.graft.Fixtures.assertRefused;
import static mlir.graft.Fixtures.assertUnsupported;
import static mlir.graft.Fixtures.only;
import static mlir.graft.TypeConstraint.ANY_TYPE;
import static mlir.graft.TypeConstraint.I32;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Version 2 has renamed an attribute, a parameter and nothing else. */
class DowngradeTest {
  private static final String SECOND = "%0 = \"t.op\"() <{after = 3}> : () -> !t.k<8>";

  private static Context release(String name, DialectModel... models) {
    Dialect.Builder dialect =
        Dialect.builder("t")
            .type("k", type -> type.parameter(name, I64_ATTR))
            .op("op", op -> op.attribute(name, I64_ATTR).result("made", ANY_TYPE));
    List.of(models).forEach(dialect::implement);
    return Context.with(dialect.build());
  }

  private static Map<String, Attribute> renamed(Attribute dictionary, String from, String to) {
    return Map.of(to, dictionary.asMap().get(from));
  }

  @Test
  void aFileGoesDownAndUpAgain() {
    DialectModel up =
        Versioning.model(2)
            .upgradeAttributes((from, op, stored, verdict) -> renamed(stored, "before", "after"))
            .upgradeParameters(
                (from, kind, stored, verdict) -> {
                  assertEquals("!t.k 1", kind + " " + from);
                  return renamed(stored, "before", "after");
                });
    DialectModel down =
        Downgrade.model(1)
            .downgrade(
                (to, root, rewriter, verdict) ->
                    rewriter.setAttribute(root, "t.old", Attribute.unit(root.context())))
            .downgradeAttributes((to, op, current, verdict) -> renamed(current, "after", "before"))
            .downgradeParameters(
                (to, kind, current, verdict) -> renamed(current, "after", "before"));
    try (Context first = release("before", Versioning.model(1));
        Context second = release("after", up, down)) {
      Module module = second.parseModule(SECOND);
      byte[] file = module.toBytecodeFor("t", 1);
      assertFalse(module.operation().hasAttribute("t.old"));
      Module old = first.parseModule(file);
      assertTrue(old.operation().hasAttribute("t.old"));
      assertContains("<{before = 3 : i64}> : () -> !t.k<8>", old.print());
      assertContains("<{after = 3 : i64}> : () -> !t.k<8>", second.parseModule(file).print());
      assertEquals(module.print(), second.parseModule(module.toBytecodeFor(Map.of())).print());
    }
  }

  @Test
  void aVersionThatCannotBeWrittenIsRefused() {
    try (Context context = release("after", Versioning.model(3), Downgrade.model(2))) {
      Module module = context.parseModule(SECOND);
      assertUnsupported(() -> module.toBytecodeFor("t", 1));
      assertUnsupported(() -> module.toBytecodeFor("t", 4));
      assertRefused(MlirException.Code.NOT_FOUND, "arith", () -> module.toBytecodeFor("arith", 1));
    }
  }

  @Test
  void aDowngradeRejectsOrThrows() {
    DialectModel rejects =
        Downgrade.model(1).downgrade((to, root, rewriter, verdict) -> verdict.reject("is too new"));
    DialectModel fails =
        Downgrade.model(1)
            .downgradeParameters(
                (to, kind, current, verdict) -> {
                  throw new ArithmeticException();
                });
    try (Context rejecting = release("after", Versioning.model(2), rejects);
        Context throwing = release("after", Versioning.model(2), fails)) {
      assertInvalid("is too new", () -> rejecting.parseModule(SECOND).toBytecodeFor("t", 1));
      assertThrows(
          ArithmeticException.class, () -> throwing.parseModule(SECOND).toBytecodeFor("t", 1));
    }
  }

  private static Context withOperands(DialectModel version, String... names) {
    return Context.with(
        Dialect.builder("t")
            .implement(version)
            .op(
                "op",
                op -> {
                  List.of(names).forEach(name -> op.variadicOperand(name, I32));
                  op.traits(Trait.ATTR_SIZED_OPERAND_SEGMENTS);
                })
            .build());
  }

  @Test
  void anUpgradeRunsBeforeSegmentSizesAreChecked() {
    DialectModel grows =
        Versioning.model(2)
            .upgrade(
                (from, root, rewriter, verdict) ->
                    root.findAll("t.op")
                        .forEach(
                            op ->
                                rewriter.setAttribute(
                                    op,
                                    "operandSegmentSizes",
                                    Attribute.ofInts(op.context(), 0, 1, 0))));
    try (Context first = withOperands(Versioning.model(1), "in", "out");
        Context second = withOperands(grows, "in", "out", "extra")) {
      byte[] file =
          first
              .parseModule(
                  """
          %0 = arith.constant 0 : i32
          "t.op"(%0) <{operandSegmentSizes = array<i32: 0, 1>}> : (i32) -> ()
          """)
              .toBytecode();
      assertEquals(1, only(second.parseModule(file), "t.op").operands("out").size());
    }
  }
}
