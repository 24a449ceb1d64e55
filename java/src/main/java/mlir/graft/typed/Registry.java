// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.typed;

import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Finds what a generated class has registered when it was initialised. That takes no reflective
 * access, so its module need not be open to this one.
 */
final class Registry<V> extends ClassValue<AtomicReference<@Nullable V>> {
  @Override
  protected AtomicReference<@Nullable V> computeValue(Class<?> type) {
    return new AtomicReference<>();
  }

  void add(Class<?> type, V value) {
    if (!get(type).compareAndSet(null, value)) {
      throw new IllegalArgumentException(type.getName() + " is registered already");
    }
  }

  V find(Class<?> type) {
    V found = get(type).get();
    return found != null ? found : initialise(type);
  }

  private V initialise(Class<?> type) {
    try {
      Class.forName(type.getName(), true, type.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new IllegalArgumentException(type.getName() + " is not a generated class", e);
    }
    V found = get(type).get();
    if (found == null) {
      throw new IllegalArgumentException(type.getName() + " is not a generated class");
    }
    return found;
  }
}
