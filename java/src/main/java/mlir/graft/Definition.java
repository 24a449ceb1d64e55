// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import java.util.LinkedHashSet;
import java.util.List;

/** What a context can be made with: a {@link Dialect}, an {@link Extension} or a {@link Pass}. */
public abstract sealed class Definition permits Dialect, Extension, Pass {
  Definition() {}

  abstract void register(long registry);

  /** Naming one definition twice is as naming it once. */
  static void registerAll(long registry, Definition... definitions) {
    for (Definition definition : new LinkedHashSet<>(List.of(definitions))) {
      definition.register(registry);
    }
  }
}
