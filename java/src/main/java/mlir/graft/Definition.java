// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.LinkedHashSet;
import java.util.List;
import mlir.graft.internal.*;

/**
 * What a context can be made with: a {@link Dialect}, an {@link Extension}, a {@link Pass} or a
 * {@link Plugin}.
 */
public abstract sealed class Definition permits Dialect, Extension, Pass, Plugin {
  Definition() {}

  abstract void register(long registry);

  /** Naming one definition twice is as naming it once. */
  static Owned registry(Definition... definitions) {
    Owned registry = new Owned(mlirDialectRegistryCreate(), Native::mlirDialectRegistryDestroy);
    try {
      mlirRegisterAllDialects(registry.raw());
      Errors.check(graftRegisterNormalForms(registry.raw()));
      for (Definition definition : new LinkedHashSet<>(List.of(definitions))) {
        definition.register(registry.raw());
      }
      return registry;
    } catch (RuntimeException | Error e) {
      registry.close();
      throw e;
    }
  }
}
