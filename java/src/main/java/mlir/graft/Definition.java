// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import mlir.graft.internal.*;

/**
 * What a context can be made with: a {@link Dialect}, the dialects of {@link TableGen} files, an
 * {@link Extension}, a {@link Pass} or a {@link Plugin}.
 */
public abstract sealed class Definition permits Dialect, Extension, Pass, Plugin, TableGen {
  Definition() {}

  abstract void register(long registry);

  /** What follows that for a context that is made with this. */
  void addTo(Context context) {}

  /** What follows it for a tool, which holds this until the process ends. */
  void addToProcess() {}

  /** Keeps the native definition for other contexts to share, if it has one to keep. */
  Owned share() {
    return new Owned(0, unused -> {});
  }

  /** Naming one definition twice is as naming it once. */
  static Owned registry(List<Definition> definitions) {
    List<Owned> shares = new ArrayList<>();
    Owned registry =
        new Owned(
            mlirDialectRegistryCreate(),
            raw -> {
              mlirDialectRegistryDestroy(raw);
              shares.forEach(Owned::close);
            });
    try {
      mlirRegisterAllDialects(registry.raw());
      Errors.check(graftRegisterNormalForms(registry.raw()));
      for (Definition definition : new LinkedHashSet<>(definitions)) {
        shares.add(definition.share());
        definition.register(registry.raw());
      }
      return registry;
    } catch (RuntimeException | Error e) {
      registry.close();
      throw e;
    }
  }
}
