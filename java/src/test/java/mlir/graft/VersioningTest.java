// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.AttributeConstraint.I64_ATTR;
import static mlir.graft.Fixtures.assertContains;
import static mlir.graft.Fixtures.assertInvalid;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Map;
import org.junit.jupiter.api.Test;

class VersioningTest {
  private static final String FIRST = "\"t.op\"() <{seconds = 2}> : () -> ()";

  private static Context contextOf(DialectModel version, String attribute) {
    return Context.with(
        Dialect.builder("t")
            .op("op", op -> op.attribute(attribute, I64_ATTR))
            .implement(version)
            .build());
  }

  private static byte[] writtenBy(long version) {
    try (Context context = contextOf(Versioning.model(version), "seconds")) {
      return context.parseModule(FIRST).toBytecode();
    }
  }

  @Test
  void anEarlierFileIsUpgraded() {
    DialectModel second =
        Versioning.model(2)
            .upgradeAttributes(
                (from, opName, stored, verdict) -> {
                  assertEquals("t.op 1", opName + " " + from);
                  Attribute seconds = stored.asMap().get("seconds");
                  return Map.of(
                      "millis", Attribute.ofInteger(seconds.type(), seconds.asLong() * 1000));
                })
            .upgrade(
                (from, root, rewriter, verdict) ->
                    root.findAll("t.op")
                        .forEach(
                            op ->
                                rewriter.setAttribute(
                                    op,
                                    "from",
                                    root.context().parseAttribute(Long.toString(from)))));
    try (Context context = contextOf(second, "millis")) {
      Module upgraded = context.parseModule(writtenBy(1));
      assertContains("<{millis = 2000 : i64}> {from = 1 : i64}", upgraded.toString());
      assertEquals(upgraded.toString(), context.parseModule(upgraded.toBytecode()).toString());
    }
  }

  @Test
  void aLaterFileIsRefused() {
    try (Context context = contextOf(Versioning.model(2), "seconds")) {
      assertInvalid("version 3", () -> context.parseModule(writtenBy(3)));
    }
  }

  @Test
  void anUpgradeRejectsOrThrows() {
    byte[] file = writtenBy(1);
    try (Context rejecting =
            contextOf(
                Versioning.model(2)
                    .upgrade((from, root, rewriter, verdict) -> verdict.reject("is too old")),
                "seconds");
        Context throwing =
            contextOf(
                Versioning.model(2)
                    .upgradeAttributes(
                        (from, opName, stored, verdict) -> {
                          throw new ArithmeticException();
                        }),
                "seconds")) {
      assertInvalid("is too old", () -> rejecting.parseModule(file));
      assertThrows(ArithmeticException.class, () -> throwing.parseModule(file));
    }
  }
}
