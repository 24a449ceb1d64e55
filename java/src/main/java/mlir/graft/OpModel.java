// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import java.util.function.LongConsumer;
import mlir.graft.internal.*;

/**
 * An op's implementation of an interface. The class of each interface makes them, and they are
 * immutable: a method that adds a callback returns a new model.
 */
public abstract class OpModel {
  final LongConsumer addTo;

  OpModel(LongConsumer addTo) {
    this.addTo = addTo;
  }

  static OpModel of(Callbacks.Adder adder, Callbacks callbacks) {
    return of(callbacks.addedBy(adder));
  }

  static OpModel of(LongConsumer add) {
    return new OpModel(add) {};
  }
}
