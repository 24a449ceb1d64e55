// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.LongFunction;
import java.util.function.LongUnaryOperator;

/** Moves lists between Java and C. */
final class Lists {
  private Lists() {}

  static <T> List<T> of(long count, LongFunction<T> element) {
    List<T> list = new ArrayList<>((int) count);
    for (long i = 0; i < count; i++) {
      list.add(element.apply(i));
    }
    return Collections.unmodifiableList(list);
  }

  /** The elements of a linked list. */
  static <T> List<T> chain(long first, LongUnaryOperator next, LongFunction<T> element) {
    List<T> list = new ArrayList<>();
    for (long raw = first; raw != 0; raw = next.applyAsLong(raw)) {
      list.add(element.apply(raw));
    }
    return Collections.unmodifiableList(list);
  }

  static long index(int index, long count) {
    return Objects.checkIndex(index, count);
  }

  static List<Type> readTypes(Scope scope, long list) {
    return of(graftTypeListGetSize(list), i -> new Type(scope, graftTypeListGet(list, i)));
  }

  static List<Value> readValues(Scope scope, long list) {
    return of(graftValueListGetSize(list), i -> new Value(scope, graftValueListGet(list, i)));
  }

  static void writeTypes(long context, long list, List<Type> types) {
    for (Type type : Answers.given(types)) {
      graftTypeListAppend(list, Answers.given(type).handleFor(context));
    }
  }

  /** For the answer of a callback. */
  static void writeValues(Scope scope, long list, List<Value> values) {
    for (Value value : Answers.given(values)) {
      graftValueListAppend(list, Answers.given(value).handleIn(scope));
    }
  }

  static List<Attribute> readAttributes(Scope scope, long list) {
    return of(
        graftAttributeListGetSize(list), i -> new Attribute(scope, graftAttributeListGet(list, i)));
  }

  static void writeAttributes(long context, long list, List<Attribute> attributes) {
    for (Attribute attribute : Answers.given(attributes)) {
      graftAttributeListAppend(list, Answers.given(attribute).handleFor(context));
    }
  }

  static void writeOperations(Scope scope, long list, List<Operation> ops) {
    for (Operation op : ops) {
      graftOperationListAppend(list, op.handleIn(scope));
    }
  }

  static List<Index> readIndices(Scope scope, long list) {
    long[] constant = new long[1];
    return of(
        graftIndexListGetSize(list),
        i ->
            graftIndexListGetConstant(list, i, constant)
                ? Index.of(constant[0])
                : Index.of(new Value(scope, graftIndexListGetValue(list, i))));
  }

  static void writeIndices(Scope scope, long list, List<Index> indices) {
    for (Index index : indices) {
      if (index instanceof Index.Constant constant) {
        graftIndexListAppendConstant(list, constant.value());
      } else {
        graftIndexListAppendValue(list, ((Index.Dynamic) index).value().handleIn(scope));
      }
    }
  }
}
