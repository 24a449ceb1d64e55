// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.codegen;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.Diagnostic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each mistake is a compile error, and its correction is none. */
class CompileErrorTest {
  private static final String PROGRAM =
      """
      import generated.Calc;
      import java.util.*;
      import mlir.graft.*;
      import mlir.graft.dialects.*;

      class User {
        void use(Builder b, Value x, Calc.Div div, Conversion.Builder conversion) {
          %s;
        }
      }
      """;
  private static final String NO_SUCH_METHOD = "compiler.err.cant.resolve.location.args";
  private static final String WRONG_TYPE = "compiler.err.prob.found.req";
  private static final String NO_OVERLOAD = "compiler.err.cant.apply.symbols";

  @TempDir Path folder;

  private List<String> errors(String statement) throws IOException {
    Path file = Files.writeString(folder.resolve("User.java"), PROGRAM.formatted(statement));
    return Javac.compile(folder, List.of(file)).stream()
        .filter(each -> each.getKind() == Diagnostic.Kind.ERROR)
        .map(Diagnostic::getCode)
        .toList();
  }

  private void check(String statement, String right, String wrong, String error)
      throws IOException {
    assertEquals(List.of(), errors(statement.formatted(right)));
    assertEquals(List.of(error), errors(statement.formatted(wrong)));
  }

  @Test
  void aMisspeltPart() throws IOException {
    check("div.%s()", "rhs", "rsh", NO_SUCH_METHOD);
    check("Arith.addf(b, x, x, add -> add.%s(Set.of()))", "fastmath", "fastMath", NO_SUCH_METHOD);
    check(
        "conversion.pattern(Calc.Div.class, (op, operands, rewriter, types) -> operands.%s())",
        "lhs", "quotient", NO_SUCH_METHOD);
  }

  @Test
  void anAttributeOfTheWrongType() throws IOException {
    check("Arith.cmpi(b, %s, x, x)", "Arith.CmpIPredicate.SLT", "2", WRONG_TYPE);
    check("Arith.cmpi(b, Arith.%s, x, x)", "CmpIPredicate.ULT", "CmpFPredicate.ULT", WRONG_TYPE);
    check("Calc.div(b, x, x, op -> op.rounding(%s))", "Calc.Rounding.UP", "\"up\"", WRONG_TYPE);
    check("%s rounding = div.rounding()", "Calc.Rounding", "int", WRONG_TYPE);
  }

  @Test
  void aMissingOperand() throws IOException {
    check("Arith.addi(b, %s)", "x, x", "x", NO_OVERLOAD);
  }
}
