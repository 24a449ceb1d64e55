// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * The passes that any context has been given, while something else holds them. In release 0.1 the
 * whole process knew them, and {@link Module#run} and {@link Opt#run} still do.
 */
final class FormerPasses {
  private static final Map<Pass, Long> ORDER = new WeakHashMap<>();
  private static long count;

  private FormerPasses() {}

  static synchronized void add(Pass pass) {
    ORDER.putIfAbsent(pass, count++);
  }

  /** Of two with one name, the first is the one that release 0.1 would have taken. */
  static synchronized List<Pass> oldestFirst() {
    return List.copyOf(ORDER.keySet()).stream().sorted(Comparator.comparing(ORDER::get)).toList();
  }
}
