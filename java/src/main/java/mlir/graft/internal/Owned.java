// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.internal;

import static mlir.graft.internal.Native.*;
import static mlir.graft.internal.SharedSecrets.ACCESS;

import java.util.List;
import java.util.function.LongConsumer;
import mlir.graft.Value;

/** A native object that is needed until it is closed, mostly for one {@code try} block. */
public record Owned(long raw, LongConsumer destroy) implements AutoCloseable {
  public static Owned typeList() {
    return new Owned(graftTypeListCreate(), Native::graftTypeListDestroy);
  }

  public static Owned valueList() {
    return new Owned(graftValueListCreate(), Native::graftValueListDestroy);
  }

  public static Owned valueList(Scope scope, List<Value> values) {
    long[] handles =
        List.copyOf(values).stream().mapToLong(value -> ACCESS.handleIn(value, scope)).toArray();
    Owned list = valueList();
    for (long handle : handles) {
      graftValueListAppend(list.raw, handle);
    }
    return list;
  }

  public static Owned attributeList() {
    return new Owned(graftAttributeListCreate(), Native::graftAttributeListDestroy);
  }

  public static Owned operationList() {
    return new Owned(graftOperationListCreate(), Native::graftOperationListDestroy);
  }

  public static Owned indexList() {
    return new Owned(graftIndexListCreate(), Native::graftIndexListDestroy);
  }

  /** Runs {@code steps} on the object, which is closed if they throw. */
  public Owned filledBy(LongConsumer steps) {
    try {
      steps.accept(raw);
      return this;
    } catch (RuntimeException | Error e) {
      close();
      throw e;
    }
  }

  @Override
  public void close() {
    destroy.accept(raw);
  }
}
