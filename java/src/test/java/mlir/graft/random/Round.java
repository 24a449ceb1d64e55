// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.random;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;
import mlir.graft.*;
import mlir.graft.Module;

/** Changes one program a few times, and then has MLIR work on whatever has become of it. */
final class Round {
  /** What all rounds add to. {@code uses} counts folds, pipelines and the like. */
  record Tallies(Tally edits, Tally queries, Tally patterns, Tally uses) {
    Tallies() {
      this(new Tally(), new Tally(), new Tally(), new Tally());
    }
  }

  private static final PatternSet ONLY_FOLDS = PatternSet.builder().build();

  private final Corpus corpus;
  private final Dice dice;
  private final Tallies tallies;
  private final Consumer<Object> log;

  Round(Corpus corpus, long seed, Tallies tallies, Consumer<Object> log) {
    this.corpus = corpus;
    this.dice = new Dice(seed);
    this.tallies = tallies;
    this.log = log;
  }

  void play(Context context) {
    try (Module module = context.parseModule(dice.pick(corpus.programs()))) {
      if (dice.oneIn(3)) {
        editInPattern(module);
      } else {
        edit(module.operation(), module.rewriter());
      }
      List<Operation> ops = opsIn(module.operation());
      for (int i = 0; i < 2; i++) {
        query(dice.pick(ops), module.rewriter());
      }
      use(module);
    }
  }

  private void edit(Operation root, Rewriter rewriter) {
    for (int left = 1 + dice.below(dice.oneIn(3) ? 24 : 4); left > 0; left--) {
      Step step;
      try {
        step = new Edits(corpus, dice, root, rewriter).choose();
      } catch (Dice.NothingToPick e) {
        continue;
      }
      String before = root.print(PrintOption.GENERIC);
      log.accept(before);
      if (!attempt(step, tallies.edits())) {
        assertEquals(before, root.print(PrintOption.GENERIC), "a refused change changes nothing");
      }
      if (dice.oneIn(8)) {
        query(dice.pick(opsIn(root)), rewriter);
      }
    }
  }

  /** One run of a pattern makes the changes, and now and then fails after them. */
  private void editInPattern(Module module) {
    ONLY_FOLDS.applyGreedily(module.operation(), module.rewriter());
    String before = module.toString();
    List<Operation> ops = opsIn(module.operation());
    String anchor = dice.pick(ops.subList(1, ops.size())).name();
    boolean fails = dice.oneIn(3);
    AtomicBoolean ran = new AtomicBoolean();
    PatternSet patterns =
        PatternSet.builder()
            .add(
                anchor,
                (op, rewriter) -> {
                  if (!ran.getAndSet(true)) {
                    edit(rootOf(op), rewriter);
                    if (fails) {
                      throw new IllegalArgumentException("the pattern gives up");
                    }
                  }
                })
            .build();
    Step step =
        new Step(
            "pattern",
            "on " + anchor + (fails ? ", which fails" : ""),
            () -> patterns.applyGreedily(module.operation(), module.rewriter()));
    int queries = tallies.queries().total();
    boolean applied = attempt(step, tallies.patterns());
    assertTrue(ran.get());
    if (fails) {
      assertFalse(applied);
    }
    // Reading a constant from a malformed op fails the run, even if the pattern then mends the op.
    boolean hasQueried = tallies.queries().total() > queries;
    if (fails || (!applied && !hasQueried)) {
      assertEquals(before, module.toString(), "a pattern that fails is undone");
    }
  }

  private void query(Operation op, Rewriter rewriter) {
    Stream<Step> building = dice.oneIn(3) ? Queries.building(op, rewriter) : Stream.empty();
    Stream.concat(Queries.reading(op), building).forEach(step -> attempt(step, tallies.queries()));
  }

  private void use(Module module) {
    log.accept(module.print(PrintOption.GENERIC));
    use("print", module::print);
    use("valueNames", module::valueNames);
    // Verifying first would spare the others from finding out for themselves.
    boolean worked =
        switch (dice.below(4)) {
          case 0 ->
              use("bytecode", () -> module.context().parseModule(module.toBytecode()).close());
          case 1 -> use("copy", () -> module.copy().close());
          case 2 -> use("canonicalize", () -> module.runPipeline("canonicalize"));
          default ->
              use("fold", () -> ONLY_FOLDS.applyGreedily(module.operation(), module.rewriter()));
        };
    boolean valid = use("verify", module::verify);
    if (valid) {
      String text = module.print(PrintOption.GENERIC);
      assertTrue(use("parse", () -> module.context().parseModule(text).close()), "valid IR parses");
    } else {
      assertFalse(worked, "invalid IR is refused");
    }
  }

  private boolean use(String kind, Runnable call) {
    return attempt(new Step(kind, "the module", call), tallies.uses());
  }

  /** Lets every exception pass that is no refusal. */
  private boolean attempt(Step step, Tally tally) {
    log.accept(step);
    boolean succeeded = false;
    try {
      step.call().run();
      succeeded = true;
    } catch (MlirException | IllegalArgumentException | IndexOutOfBoundsException refusal) {
      log.accept(refusal);
    }
    tally.add(step.kind(), succeeded);
    return succeeded;
  }

  private static List<Operation> opsIn(Operation root) {
    List<Operation> ops = new ArrayList<>();
    root.walk(ops::add);
    return ops;
  }

  private static Operation rootOf(Operation op) {
    return op.parent().map(Round::rootOf).orElse(op);
  }
}
