// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.random;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import mlir.graft.Context;
import org.junit.jupiter.api.Test;

/**
 * Builds and edits stock ops at random, and then queries, folds, prints and verifies them.
 *
 * <p>Each round has a seed of its own, which names the thread, and so is in the JVM's crash log. To
 * see the steps of one: {@code -Dgraft.random.seed=SEED -Dgraft.random.edits=1
 * -Dgraft.random.trace}.
 *
 * <p>It does not require a pattern to fail for breaking a symbol use, the types of a call, or a
 * parent's rules about its body. The library does not check those after each pattern.
 */
class RandomEditsTest {
  private static final long FIRST_SEED = Long.getLong("graft.random.seed", 0);
  private static final int EDITS = Integer.getInteger("graft.random.edits", 10_000);
  private static final Consumer<Object> LOG =
      Boolean.getBoolean("graft.random.trace") ? System.out::println : unused -> {};

  @Test
  void everyStepSucceedsOrIsRefused() throws IOException {
    Round.Tallies tallies = new Round.Tallies();
    String thread = Thread.currentThread().getName();
    long seed = FIRST_SEED;
    try (Context context = Context.with()) {
      context.enableMultithreading(false);
      context.onDiagnostic(LOG);
      Corpus corpus = Corpus.read(context);
      for (; tallies.edits().total() < EDITS; seed++) {
        Thread.currentThread().setName("seed " + seed);
        new Round(corpus, seed, tallies, LOG).play(context);
      }
    } catch (RuntimeException | AssertionError e) {
      throw new AssertionError("in the round with the seed " + seed, e);
    } finally {
      Thread.currentThread().setName(thread);
    }
    System.out.println(seed - FIRST_SEED + " rounds: " + tallies);
    assertMixed(tallies.edits(), 20);
    assertMixed(tallies.patterns(), 10);
    assertMixed(tallies.queries(), 10);
    assertMixed(tallies.uses(), 20);
    assertEquals(List.of(), tallies.edits().neverSucceeded());
    assertEquals(List.of(), tallies.uses().neverSucceeded());
    // No stock op answers this one.
    assertEquals(List.of("guaranteedForms"), tallies.queries().neverSucceeded());
  }

  private static void assertMixed(Tally tally, int percent) {
    assertTrue(
        100L * Math.min(tally.succeeded(), tally.refused()) >= (long) percent * tally.total(),
        tally::toString);
  }
}
