// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import mlir.graft.internal.*;

/**
 * The native calls that make up part of a definition. They are recorded, and replayed for each use.
 *
 * @param <S> the subclass, so that calls chain
 */
abstract class Steps<S extends Steps<S>> {
  /** A C function that adds a named part with a constraint. */
  interface Declaration {
    void add(long definition, String name, long constraint);
  }

  /** A C function that sets a summary and a description. */
  interface Documenter {
    void set(long definition, String summary, String description);
  }

  private final List<LongConsumer> steps = new ArrayList<>();

  abstract S self();

  final S add(LongConsumer step) {
    steps.add(step);
    return self();
  }

  final S add(Callbacks.Adder adder, Callbacks callbacks) {
    return add(callbacks.addedBy(adder));
  }

  final S declare(Declaration declaration, String name, LongSupplier constraint) {
    requireNonNull(name);
    return add(definition -> declaration.add(definition, name, constraint.getAsLong()));
  }

  final S document(Documenter documenter, String summary, String description) {
    requireNonNull(summary);
    requireNonNull(description);
    return add(definition -> documenter.set(definition, summary, description));
  }

  /** Replays the steps so far. */
  LongConsumer snapshot() {
    List<LongConsumer> copy = List.copyOf(steps);
    return definition -> {
      for (LongConsumer step : copy) {
        step.accept(definition);
      }
    };
  }

  /** Has {@code define} fill in a new definition. */
  static <S extends Steps<S>> LongConsumer record(S empty, Consumer<S> define) {
    define.accept(empty);
    return empty.snapshot();
  }
}
