// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import java.util.function.LongConsumer;

/** A type's implementation of an interface. It is immutable, as an {@link OpModel} is. */
public class TypeModel {
  final LongConsumer addTo;

  TypeModel(LongConsumer addTo) {
    this.addTo = addTo;
  }
}
