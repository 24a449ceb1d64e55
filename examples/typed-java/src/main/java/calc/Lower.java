// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package calc;

import generated.Calc;
import java.nio.file.Path;
import mlir.graft.Builder;
import mlir.graft.Context;
import mlir.graft.Conversion;
import mlir.graft.Module;
import mlir.graft.Rewriter;
import mlir.graft.TableGen;
import mlir.graft.TypeConverter;
import mlir.graft.dialects.Arith;

/** Lowers {@code calc} to {@code arith}. Its arguments are the dialect's file and a program's. */
public final class Lower {
  private Lower() {}

  public static void main(String[] arguments) {
    Conversion lowering =
        Conversion.builder()
            .illegal(Calc.NAME)
            .legal(Arith.NAME)
            .pattern(Calc.Div.class, Lower::divide)
            .build();
    try (Context context = Context.with(TableGen.read(Path.of(arguments[0])))) {
      context.loadDialect(Arith.NAME);
      Module module = context.parseModule(Path.of(arguments[1]));
      lowering.applyPartial(module.operation(), module.rewriter());
      System.out.print(module);
    }
  }

  private static void divide(
      Calc.Div div, Calc.Div.Adaptor operands, Rewriter rewriter, TypeConverter types) {
    Builder builder = rewriter.before(div);
    rewriter.replace(
        div,
        switch (div.rounding()) {
          case DOWN -> Arith.divui(builder, operands.lhs(), operands.rhs()).result();
          case UP -> Arith.ceildivui(builder, operands.lhs(), operands.rhs()).result();
        });
  }
}
