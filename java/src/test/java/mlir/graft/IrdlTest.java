// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.only;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IrdlTest {
  private static final String IRDL =
      """
      irdl.dialect @t {
        irdl.type @token
        irdl.attribute @flat
        irdl.operation @op {
          %0 = irdl.is i32
          irdl.operands(x: %0)
          irdl.results(y: %0)
        }
      }
      """;

  @TempDir Path folder;

  @Test
  void anImportedOpMarkedPureIsMerged() throws IOException {
    Path file = Files.writeString(folder.resolve("t.irdl.mlir"), IRDL);
    Dialect dialect =
        Dialect.builder("t")
            .importIrdl(file)
            .amendOp("op", op -> op.pure().format("$x attr-dict `:` type($x) `->` type($y)"))
            .build();
    Files.delete(file);
    try (Context context = Context.with(dialect);
        Module module =
            context.parseModule(
                """
        func.func @f(%x: i32) -> (i32, i32) {
          %a = t.op %x : i32 -> i32
          %b = t.op %x : i32 -> i32
          return %a, %b : i32, i32
        }
        """)) {
      module.runPipeline("cse");
      assertEquals(2, only(module, "t.op").result("y").users().size());
    }
  }

  @Test
  void importedKindsAreAmendedToo() {
    Dialect dialect =
        Dialect.builder("t")
            .importIrdl(IRDL)
            .amendType("token", TypeDefinition::memRefElement)
            .amendAttribute(
                "flat", form -> form.implement(NormalForms.model((flat, op, verdict) -> {})))
            .build();
    try (Context context = Context.with(dialect)) {
      assertEquals(
          "t.token", context.parseType("memref<!t.token>").asShaped().elementType().kindName());
      assertTrue(NormalForms.isNormalForm(context.parseAttribute("#t.flat")));
    }
  }

  @Test
  void mistakesAreNamed() throws IOException {
    Path bad = Files.writeString(folder.resolve("bad.mlir"), "nonsense");
    assertFails(MlirException.class, "bad.mlir", () -> Dialect.builder("t").importIrdl(bad));
    assertFails(
        MlirException.class, "other", () -> Dialect.builder("other").importIrdl(IRDL).build());
    assertFails(
        MlirException.class,
        "absent",
        () -> Dialect.builder("t").importIrdl(IRDL).amendOp("absent", OpDefinition::pure).build());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "irdl.dialect @t { irdl.type @\"\" }",
        "irdl.dialect @t { irdl.attribute @\"\" }",
        "irdl.dialect @t { irdl.operation @\"\" }",
        "irdl.dialect @\"\" { irdl.operation @op }",
        "irdl.dialect @t { irdl.operation @op irdl.operation @op }",
        "irdl.dialect @t { irdl.operation @op { %0 = irdl.base @t::@absent irdl.operands(x: %0) } }",
        "irdl.dialect @t { irdl.operation @op { %0 = irdl.base \"\" irdl.operands(x: %0) } }"
      })
  void malformedIrdlIsRefused(String irdl) {
    assertThrows(MlirException.class, () -> Dialect.builder("t").importIrdl(irdl).build());
    try (Context context = Context.with()) {
      assertThrows(MlirException.class, () -> context.loadIrdl(irdl));
      context.loadIrdl(IRDL);
      assertEquals("t.token", context.parseType("!t.token").kindName());
    }
  }
}
