// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.function.LongConsumer;
import mlir.graft.internal.Native;

/** A native object that is needed for one {@code try} block. */
record Owned(long raw, LongConsumer destroy) implements AutoCloseable {
  static Owned typeList() {
    return new Owned(graftTypeListCreate(), Native::graftTypeListDestroy);
  }

  static Owned valueList() {
    return new Owned(graftValueListCreate(), Native::graftValueListDestroy);
  }

  static Owned valueList(Scope scope, List<Value> values) {
    long[] handles =
        List.copyOf(values).stream().mapToLong(value -> value.handleIn(scope)).toArray();
    Owned list = valueList();
    for (long handle : handles) {
      graftValueListAppend(list.raw, handle);
    }
    return list;
  }

  static Owned attributeList() {
    return new Owned(graftAttributeListCreate(), Native::graftAttributeListDestroy);
  }

  static Owned operationList() {
    return new Owned(graftOperationListCreate(), Native::graftOperationListDestroy);
  }

  static Owned indexList() {
    return new Owned(graftIndexListCreate(), Native::graftIndexListDestroy);
  }

  @Override
  public void close() {
    destroy.accept(raw);
  }
}
