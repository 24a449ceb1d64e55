// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.exec;

import static mlir.graft.internal.Native.*;

import java.lang.invoke.MethodType;
import java.lang.ref.WeakReference;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import mlir.graft.MlirException;
import mlir.graft.internal.*;
import org.jspecify.annotations.Nullable;

/** How compiled code gets to a {@link HostFunction}. */
final class HostCalls {
  private HostCalls() {}

  /** The model does not keep the function from the collector; the {@link Code} does. */
  static GraftHostFunctionModel model(String name, HostFunction function) {
    WeakReference<HostFunction> weak = new WeakReference<>(function);
    return new GraftHostFunctionModel()
        .call(
            (scope, arguments, results) -> {
              Object answer =
                  Objects.requireNonNull(weak.get()).call(NativeValues.borrow(arguments, scope));
              if (answer instanceof List<?> several) {
                several.forEach(result -> append(name, results, result));
              } else if (answer != null) {
                append(name, results, answer);
              }
            });
  }

  /** Calls the one method of a functional interface, with arguments of exactly its types. */
  static <T> HostFunction of(String name, Class<T> type, T implementation) {
    Method method = Bindings.methodOf(type);
    if (!method.trySetAccessible()) {
      throw new IllegalArgumentException(
          type.getName() + " must be public and exported, or in a package that is open");
    }
    List<Class<?>> boxes =
        MethodType.methodType(void.class, method.getParameterTypes()).wrap().parameterList();
    return arguments -> {
      if (arguments.size() != boxes.size()
          || !IntStream.range(0, boxes.size())
              .allMatch(i -> boxes.get(i).isInstance(arguments.get(i)))) {
        throw failure(
            name,
            "is given %s, which %s does not take"
                .formatted(arguments.stream().map(Slot::describe).toList(), method));
      }
      return invoke(method, implementation, arguments);
    };
  }

  private static @Nullable Object invoke(Method method, Object target, List<Object> arguments) {
    try {
      return method.invoke(target, arguments.toArray());
    } catch (InvocationTargetException e) {
      Throwable thrown = e.getCause();
      if (thrown instanceof RuntimeException || thrown instanceof Error) {
        Errors.throwIfPresent(thrown);
      }
      throw new UndeclaredThrowableException(thrown);
    } catch (IllegalAccessException e) {
      throw new LinkageError("an accessible method is not", e);
    }
  }

  private static void append(String name, long results, @Nullable Object result) {
    Primitive primitive = Primitive.ofValue(result);
    if (primitive == null) {
      throw failure(name, "has returned " + Slot.describe(result) + ", which is no scalar");
    }
    graftNativeValuesAddScalar(results, primitive.kind, primitive.toWord(result));
  }

  private static MlirException failure(String name, String what) {
    return Errors.of(
        MlirException.Code.CALLBACK_FAILED, "the host function '" + name + "' " + what);
  }
}
