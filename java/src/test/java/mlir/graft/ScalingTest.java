// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.TypeConstraint.ANY_TYPE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Collections;
import org.junit.jupiter.api.Test;

/** Sixteen times the work takes far less than the 256 times as long that a square would. */
class ScalingTest {
  private static final Dialect DIALECT =
      Dialect.builder("t")
          .dependsOn("arith")
          .op(
              "wide",
              op ->
                  op.variadicOperand("left", ANY_TYPE)
                      .variadicOperand("right", ANY_TYPE)
                      .variadicResult("made", ANY_TYPE)
                      .traits(Trait.ATTR_SIZED_OPERAND_SEGMENTS)
                      .implement(MemoryEffects.always(Effect.Kind.ALLOCATE, "made")))
          .op("nest", op -> op.region("body"))
          .op("seed", op -> {})
          .build();

  private interface Work {
    void run(Module module, Builder builder, int size);
  }

  private static void assertLinear(int size, Work work) {
    try (Context context = Context.with(DIALECT)) {
      context.enableMultithreading(false);
      long large = leastTime(context, work, 16 * size);
      long small = leastTime(context, work, size);
      assertTrue(large < 80 * small, () -> large / small + " times as long");
    }
  }

  private static long leastTime(Context context, Work work, int size) {
    ThreadMXBean clock = ManagementFactory.getThreadMXBean();
    long least = Long.MAX_VALUE;
    for (int i = 0; i < 3; i++) {
      try (Module module = context.newModule()) {
        long start = clock.getCurrentThreadCpuTime();
        work.run(module, module.rewriter().atEnd(module.body()), size);
        least = Math.min(least, clock.getCurrentThreadCpuTime() - start);
      }
    }
    return least;
  }

  private static Value one(Builder builder) {
    return builder.constant(Type.index(builder.context()), 1);
  }

  @Test
  void effectsOfAWideOp() {
    assertLinear(
        2000,
        (module, builder, size) -> {
          Value one = one(builder);
          Operation wide =
              builder
                  .op("t.wide")
                  .operands("left", Collections.nCopies(size, one))
                  .results(Collections.nCopies(size, one.type()))
                  .build();
          assertEquals(size, MemoryEffects.of(wide).size());
        });
  }

  @Test
  void namedOperandsInTurn() {
    assertLinear(
        4000,
        (module, builder, size) -> {
          Value one = one(builder);
          OpBuilder wide = builder.op("t.wide").results();
          for (int i = 0; i < size; i++) {
            wide.operand("right", one).operand("left", one);
          }
          assertEquals(new Range(size, size), wide.build().operandRange("right"));
        });
  }

  @Test
  void aPatternThatBuildsOpsWithRegions() {
    assertLinear(
        1000,
        (module, builder, size) -> {
          builder.op("t.seed").build();
          PatternSet.builder()
              .add(
                  "t.seed",
                  (seed, rewriter) -> {
                    for (int i = 0; i < size; i++) {
                      rewriter.before(seed).op("t.nest").build();
                    }
                    rewriter.erase(seed);
                  })
              .build()
              .applyGreedily(module.operation(), module.rewriter());
          assertEquals(size, module.body().operations().size());
        });
  }

  @Test
  void changesAndQueriesInTurn() {
    assertLinear(
        1000,
        (module, builder, size) -> {
          Value sum = one(builder);
          for (int i = 0; i < size; i++) {
            sum = builder.op("arith.addi").operands(sum, sum).build().result();
            assertTrue(Speculation.isSpeculatable(sum.owner()));
          }
        });
  }
}
