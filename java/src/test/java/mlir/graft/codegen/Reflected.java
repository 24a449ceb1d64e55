// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.codegen;

import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import mlir.graft.Builder;
import mlir.graft.Value;
import mlir.graft.typed.TypedOp;

/**
 * All that the getters of a view give. Its class was compiled with {@code -parameters}.
 *
 * @param values by the name of the getter, and without the absent ones
 */
record Reflected(Class<?> type, Map<String, Object> values) {
  static Reflected read(TypedOp view) throws ReflectiveOperationException {
    Map<String, Object> values = new HashMap<>();
    for (Method getter : view.getClass().getMethods()) {
      if (getter.getDeclaringClass() == view.getClass() && getter.getParameterCount() == 0) {
        Object value = getter.invoke(view);
        (value instanceof Optional<?> optional ? optional : Optional.of(value))
            .ifPresent(present -> values.put(getter.getName(), present));
      }
    }
    return new Reflected(view.getClass(), values);
  }

  /** Gives each value to the parameter or the option of its name. */
  TypedOp build(Builder builder) throws ReflectiveOperationException {
    Method method =
        Stream.of(type.getEnclosingClass().getMethods())
            .filter(
                each ->
                    each.getReturnType() == type
                        && List.of(each.getParameterTypes()).contains(Consumer.class))
            .findFirst()
            .orElseThrow();
    List<Object> arguments = new ArrayList<>(List.of(builder));
    for (Parameter parameter :
        List.of(method.getParameters()).subList(1, method.getParameterCount() - 1)) {
      arguments.add(find(parameter.getName()).orElseThrow());
    }
    arguments.add((Consumer<Object>) this::setOptions);
    return (TypedOp) method.invoke(null, arguments.toArray());
  }

  private void setOptions(Object options) {
    try {
      for (Method setter : options.getClass().getMethods()) {
        Optional<Object> value = find(setter.getName());
        if (setter.getDeclaringClass() == options.getClass()
            && setter.getParameterCount() == 1
            && value.isPresent()) {
          setter.invoke(options, value.get());
        }
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The value of that name, or else the types of the result that it is named after. */
  private Optional<Object> find(String name) {
    String result = name.replaceFirst("Types?_?$", "");
    return Optional.ofNullable(values.get(name))
        .or(
            () ->
                Stream.of(result, result + "_", result + "s")
                    .filter(values::containsKey)
                    .findFirst()
                    .map(values::get)
                    .map(Reflected::types));
  }

  private static Object types(Object result) {
    return result instanceof List<?> many
        ? many.stream().map(Reflected::types).toList()
        : ((Value) result).type();
  }
}
