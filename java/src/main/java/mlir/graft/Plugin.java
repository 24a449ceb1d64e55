// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.nio.file.Path;
import mlir.graft.internal.*;

/**
 * A shared library with dialects, models and passes, written in C, Rust or C++. It is loaded when a
 * context is first made with it, and stays until the process ends. Every context then knows its
 * passes.
 */
public final class Plugin extends Definition {
  private final Path file;

  private Plugin(Path file) {
    this.file = file;
  }

  /**
   * Names a plugin, which is not yet loaded.
   *
   * @param file the shared library
   * @return what {@link Context#with} and {@link Opt#run} take
   */
  public static Plugin at(Path file) {
    return new Plugin(file.toAbsolutePath());
  }

  @Override
  void register(long registry) {
    Errors.check(graftPluginLoad(file.toString(), registry));
  }
}
