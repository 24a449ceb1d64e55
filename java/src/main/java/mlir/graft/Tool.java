// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import mlir.graft.internal.*;

/** Runs one of MLIR's command-line drivers, which keep their options in globals. */
final class Tool {
  /** A C function like {@code main}. */
  interface Main {
    int run(int argc, String[] argv, long registry);
  }

  private static final AtomicBoolean HAS_RUN = new AtomicBoolean();

  private Tool() {}

  static int run(Main main, String name, String[] arguments, Definition... definitions) {
    List<String> argv = new ArrayList<>(List.of(name));
    argv.addAll(List.of(arguments));
    List<Definition> given = List.of(definitions);
    try (Owned registry = Definition.registry(given)) {
      given.forEach(Tool::keep);
      if (HAS_RUN.getAndSet(true)) {
        throw new IllegalStateException("a process runs only one of MLIR's tools, and only once");
      }
      for (Pass pass : FormerPasses.oldestFirst()) {
        try {
          keep(pass);
        } catch (MlirException expected) {
          // Its name is taken.
        }
      }
      return main.run(argv.size(), argv.toArray(new String[0]), registry.raw());
    }
  }

  /** MLIR's globals may refer to it, and to this class loader's JNI library, from then on. */
  private static void keep(Definition definition) {
    Native.keepForGood(List.of(definition, definition.share()));
    definition.addToProcess();
  }
}
