// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import java.util.function.LongConsumer;

/** A dialect's implementation of an interface. It is immutable, as an {@link OpModel} is. */
public abstract class DialectModel {
  final LongConsumer addTo;

  DialectModel(LongConsumer addTo) {
    this.addTo = addTo;
  }

  static DialectModel of(LongConsumer add) {
    return new DialectModel(add) {};
  }
}
