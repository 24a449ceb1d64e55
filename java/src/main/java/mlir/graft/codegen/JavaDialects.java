// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.codegen;

import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import mlir.graft.Dialect;
import org.jspecify.annotations.Nullable;

/** Finds a {@link Dialect} on the class path. */
final class JavaDialects {
  private JavaDialects() {}

  /** {@code reference} names a static field or method, as in {@code calc.Calculator#DIALECT}. */
  static Dialect find(String reference) {
    String[] names = reference.split("#", 2);
    if (names.length != 2) {
      throw new IllegalArgumentException("'" + reference + "' is not of the form CLASS#MEMBER");
    }
    try {
      Class<?> type = Class.forName(names[0], true, Thread.currentThread().getContextClassLoader());
      if (read(type, names[1]) instanceof Dialect dialect) {
        return dialect;
      }
      throw new IllegalArgumentException(
          reference + " is no public static field or method that gives a Dialect");
    } catch (ClassNotFoundException e) {
      throw new IllegalArgumentException("the class path has no " + names[0], e);
    } catch (InvocationTargetException | ExceptionInInitializerError e) {
      throw new IllegalArgumentException(reference + " threw " + e.getCause(), e);
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException("cannot reach " + reference + ": " + e.getMessage(), e);
    }
  }

  private static @Nullable Object read(Class<?> type, String member)
      throws ReflectiveOperationException {
    for (Field field : type.getFields()) {
      if (field.getName().equals(member) && Modifier.isStatic(field.getModifiers())) {
        return field.get(null);
      }
    }
    for (Method method : type.getMethods()) {
      if (method.getName().equals(member)
          && Modifier.isStatic(method.getModifiers())
          && method.getParameterCount() == 0) {
        return method.invoke(null);
      }
    }
    return null;
  }
}
