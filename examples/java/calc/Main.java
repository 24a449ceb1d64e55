// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package calc;

import java.nio.file.Path;
import java.util.List;
import mlir.graft.Builder;
import mlir.graft.Calls;
import mlir.graft.Context;
import mlir.graft.Index;
import mlir.graft.MlirException;
import mlir.graft.Module;
import mlir.graft.Operation;
import mlir.graft.Range;
import mlir.graft.ReifyShapes;
import mlir.graft.Size;
import mlir.graft.Speculation;

/** Prints a program, asks about its {@code calc} ops, optimises it and prints it again. */
public final class Main {
  private static final String PIPELINE =
      "sccp,resolve-ranked-shaped-type-result-dims,loop-invariant-code-motion,cse";

  private Main() {}

  public static void main(String[] arguments) {
    if (arguments.length != 1) {
      System.err.println("usage: example-java FILE");
      System.exit(1);
    }
    try (Context context = Context.with(Calc.DIALECT);
        Module module = context.parseModule(Path.of(arguments[0]))) {
      run(module);
    } catch (MlirException e) {
      System.err.println(e.getMessage());
      System.exit(1);
    }
  }

  private static void run(Module module) {
    System.out.print("// Before\n" + module);

    // Reifying a size adds ops, so the questions go to a copy.
    System.out.println("\n// Queries");
    try (Module copy = module.copy()) {
      copy.walk(
          op -> {
            if (op.name().startsWith("calc.")) {
              describe(op, copy.rewriter().before(op));
            }
          });
    }

    module.runPipeline(PIPELINE);
    System.out.print("\n// After " + PIPELINE + "\n" + module);
  }

  private static void describe(Operation op, Builder builder) {
    System.out.println(
        op.name() + (Speculation.isSpeculatable(op) ? ": speculatable" : ": not speculatable"));
    if (op.hasInterface(Calls.INTERFACE)) {
      Range results = Calls.forwardedResults(op);
      System.out.println("  forwarded results: [" + results.start() + ", " + results.end() + ")");
    }
    if (op.hasInterface(ReifyShapes.INTERFACE)) {
      List<Size> shape = ReifyShapes.shape(op, builder, 0);
      for (int dimension = 0; dimension < shape.size(); dimension++) {
        System.out.println("  dimension " + dimension + ": " + describe(shape.get(dimension)));
      }
    }
  }

  private static String describe(Size size) {
    if (size instanceof Index.Constant constant) {
      return Long.toString(constant.value());
    }
    return size instanceof Index.Dynamic ? "computed from the operands" : "unknown";
  }
}
