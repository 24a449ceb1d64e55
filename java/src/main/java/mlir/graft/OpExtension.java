// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

/** An existing op that is to get models. MLIR fixed its parts and traits when it was registered. */
public final class OpExtension extends OpModels<OpExtension> {
  OpExtension() {}

  @Override
  OpExtension self() {
    return this;
  }
}
