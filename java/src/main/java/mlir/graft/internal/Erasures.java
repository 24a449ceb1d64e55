// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.internal;

import static mlir.graft.internal.SharedSecrets.ACCESS;

import java.util.HashMap;
import java.util.Map;
import mlir.graft.Operation;
import org.jspecify.annotations.Nullable;

/**
 * What has been erased in one scope, and when. A view remembers when it was made, so making one
 * costs no bookkeeping, and one whose address has been reused is still known to have ended.
 */
public final class Erasures {
  private record Erasure(long time, String reason) {}

  private static final String ERASED = "this has been erased";

  /** The op that outlasts all erasures. */
  private final long root;

  /** By the address of an op, value, block or region. */
  private final Map<Long, Erasure> erased = new HashMap<>();

  private Erasure ofEverything = new Erasure(0, "");
  private long now;

  Erasures(long root) {
    this.root = root;
  }

  public long now() {
    return now;
  }

  /** Null if what was at {@code address} at that time is still there. */
  public @Nullable String whyEnded(long address, long time) {
    if (time >= now || address == root) {
      return null;
    }
    Erasure erasure = erased.getOrDefault(address, ofEverything);
    return time < erasure.time() ? erasure.reason() : null;
  }

  /** Whether it is known to be gone, and not only to have been in the hands of MLIR. */
  public boolean isErased(long address, long time) {
    return ERASED.equals(whyEnded(address, time));
  }

  public void add(long[] addresses) {
    add(addresses, ERASED);
  }

  /** For what MLIR may do to the IR in {@code op} without telling. */
  public void addAllIn(Operation op, String reason) {
    if (ACCESS.handle(op) == root) {
      erased.clear();
      ofEverything = new Erasure(++now, reason);
    } else {
      add(ACCESS.addressesIn(op), reason);
    }
  }

  private void add(long[] addresses, String reason) {
    Erasure erasure = new Erasure(++now, reason);
    for (long address : addresses) {
      erased.put(address, erasure);
    }
  }
}
