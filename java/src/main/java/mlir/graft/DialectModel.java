// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

/** A dialect's implementation of an interface. It is immutable, as an {@link OpModel} is. */
public abstract class DialectModel {
  DialectModel() {}

  abstract void addTo(long dialect);
}
