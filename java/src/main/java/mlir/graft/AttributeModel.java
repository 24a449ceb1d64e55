// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import java.util.function.LongConsumer;

/** An attribute's implementation of an interface. It is immutable, as an {@link OpModel} is. */
public class AttributeModel {
  final LongConsumer addTo;

  AttributeModel(LongConsumer addTo) {
    this.addTo = addTo;
  }
}
