// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.exec;

import java.lang.invoke.LambdaConversionException;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;

/** Implements a functional interface by a method handle, as a lambda would: with no boxing. */
final class Bindings {
  /**
   * From a handle to an instance, for each interface. A lambda's class lasts as long as the class
   * that it is made in, so that keeps its factory. An interface of the JDK's would keep it, and the
   * class loader, for ever.
   */
  private static final ClassValue<Map<Class<?>, MethodHandle>> FACTORIES =
      new ClassValue<>() {
        @Override
        protected Map<Class<?>, MethodHandle> computeValue(Class<?> host) {
          return new ConcurrentHashMap<>();
        }
      };

  private Bindings() {}

  /** Throws an {@link IllegalArgumentException} unless the type is a functional interface. */
  static Method methodOf(Class<?> type) {
    List<Method> methods =
        Arrays.stream(type.getMethods())
            .filter(method -> Modifier.isAbstract(method.getModifiers()) && !isOfObject(method))
            .toList();
    if (!type.isInterface()
        || type.isSealed()
        || methods.stream().map(each -> each.getName() + typeOf(each)).distinct().count() != 1) {
      throw new IllegalArgumentException(
          type.getName() + " is not an interface with one abstract method");
    }
    return methods.get(0);
  }

  static <T> T bind(
      Class<T> type,
      Supplier<MethodHandles.Lookup> lookup,
      Function<MethodType, MethodHandle> handles) {
    Method method = methodOf(type);
    MethodHandle handle = handles.apply(typeOf(method));
    MethodHandles.Lookup host = lookup.get();
    MethodHandle factory =
        FACTORIES
            .get(host.lookupClass())
            .computeIfAbsent(type, unused -> factory(type, method, host));
    try {
      return type.cast(factory.invoke(handle));
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new LinkageError("cannot make a " + type.getName(), e);
    }
  }

  /** One in whose package a class can implement the interface, if this module can have one. */
  static MethodHandles.Lookup lookupFor(Class<?> type) {
    MethodHandles.Lookup own = MethodHandles.lookup();
    Bindings.class.getModule().addReads(type.getModule());
    try {
      return type.getModule() == Bindings.class.getModule()
          ? MethodHandles.privateLookupIn(type, own)
          : own;
    } catch (IllegalAccessException e) {
      throw new IllegalArgumentException(outOfReach(type), e);
    }
  }

  private static String outOfReach(Class<?> type) {
    return type.getName() + " is out of reach; give bind your own MethodHandles.lookup()";
  }

  private static MethodHandle factory(Class<?> type, Method method, MethodHandles.Lookup lookup) {
    MethodType signature = typeOf(method);
    try {
      if (lookup.findClass(type.getName()) != type) {
        throw new IllegalArgumentException(outOfReach(type));
      }
      return LambdaMetafactory.metafactory(
              lookup,
              method.getName(),
              MethodType.methodType(type, MethodHandle.class),
              signature,
              MethodHandles.exactInvoker(signature),
              signature)
          .getTarget();
    } catch (ReflectiveOperationException | LambdaConversionException e) {
      throw new IllegalArgumentException(outOfReach(type), e);
    }
  }

  private static MethodType typeOf(Method method) {
    return MethodType.methodType(method.getReturnType(), method.getParameterTypes());
  }

  private static boolean isOfObject(Method method) {
    return Arrays.stream(Object.class.getMethods())
        .anyMatch(
            own ->
                own.getName().equals(method.getName())
                    && Arrays.equals(own.getParameterTypes(), method.getParameterTypes()));
  }
}
