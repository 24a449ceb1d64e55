// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.internal;

import static mlir.graft.internal.Native.*;
import static mlir.graft.internal.SharedSecrets.ACCESS;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.LongFunction;
import java.util.function.LongUnaryOperator;
import mlir.graft.*;

/** Moves lists between Java and C. */
public final class Lists {
  private Lists() {}

  public static <T> List<T> of(long count, LongFunction<T> element) {
    List<T> list = new ArrayList<>((int) count);
    for (long i = 0; i < count; i++) {
      list.add(element.apply(i));
    }
    return Collections.unmodifiableList(list);
  }

  /** The elements of a linked list. */
  public static <T> List<T> chain(long first, LongUnaryOperator next, LongFunction<T> element) {
    List<T> list = new ArrayList<>();
    for (long raw = first; raw != 0; raw = next.applyAsLong(raw)) {
      list.add(element.apply(raw));
    }
    return Collections.unmodifiableList(list);
  }

  public static long index(int index, long count) {
    return Objects.checkIndex(index, count);
  }

  public static List<Type> readTypes(Scope scope, long list) {
    return of(graftTypeListGetSize(list), i -> ACCESS.type(scope, graftTypeListGet(list, i)));
  }

  public static List<Value> readValues(Scope scope, long list) {
    return of(graftValueListGetSize(list), i -> ACCESS.value(scope, graftValueListGet(list, i)));
  }

  public static void writeTypes(long context, long list, List<Type> types) {
    for (Type type : Answers.given(types)) {
      graftTypeListAppend(list, ACCESS.handleFor(Answers.given(type), context));
    }
  }

  /** For the answer of a callback. */
  public static void writeValues(Scope scope, long list, List<Value> values) {
    for (Value value : Answers.given(values)) {
      graftValueListAppend(list, ACCESS.handleIn(Answers.given(value), scope));
    }
  }

  public static List<Attribute> readAttributes(Scope scope, long list) {
    return of(
        graftAttributeListGetSize(list),
        i -> ACCESS.attribute(scope, graftAttributeListGet(list, i)));
  }

  public static void writeAttributes(long context, long list, List<Attribute> attributes) {
    for (Attribute attribute : Answers.given(attributes)) {
      graftAttributeListAppend(list, ACCESS.handleFor(Answers.given(attribute), context));
    }
  }

  public static List<Operation> readOperations(Scope scope, long list) {
    return of(
        graftOperationListGetSize(list),
        i -> ACCESS.operation(scope, graftOperationListGet(list, i)));
  }

  public static void writeOperations(Scope scope, long list, List<Operation> ops) {
    for (Operation op : ops) {
      graftOperationListAppend(list, ACCESS.handleIn(op, scope));
    }
  }

  public static List<Index> readIndices(Scope scope, long list) {
    long[] constant = new long[1];
    return of(
        graftIndexListGetSize(list),
        i ->
            graftIndexListGetConstant(list, i, constant)
                ? Index.of(constant[0])
                : Index.of(ACCESS.value(scope, graftIndexListGetValue(list, i))));
  }

  /** The entries of an index list that has only constants. */
  public static List<Long> readConstants(long list) {
    long[] constant = new long[1];
    return of(
        graftIndexListGetSize(list),
        i -> {
          graftIndexListGetConstant(list, i, constant);
          return constant[0];
        });
  }

  public static void writeConstants(long list, List<Long> constants) {
    for (Long constant : Answers.given(constants)) {
      graftIndexListAppendConstant(list, Answers.given(constant));
    }
  }

  public static void writeIndices(Scope scope, long list, List<Index> indices) {
    for (Index index : indices) {
      if (index instanceof Index.Constant constant) {
        graftIndexListAppendConstant(list, constant.value());
      } else {
        graftIndexListAppendValue(list, ACCESS.handleIn(((Index.Dynamic) index).value(), scope));
      }
    }
  }
}
