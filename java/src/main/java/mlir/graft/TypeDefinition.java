// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.Optional;
import java.util.function.Function;
import mlir.graft.internal.*;

/** A kind of type under definition. {@link Type#of} gives its instances. */
public final class TypeDefinition extends KindDefinition<TypeDefinition> {
  TypeDefinition() {}

  /**
   * Prints the values of this type as {@code %name}, unless their op names them. MLIR does not name
   * an op's results so if one has a builtin type.
   */
  public TypeDefinition valueName(String name) {
    requireNonNull(name);
    return add(kind -> graftKindDefinitionSetValueName(kind, name));
  }

  /**
   * Names values by their type's parameters. An empty answer leaves them the fixed name, if any.
   */
  public TypeDefinition valueName(Function<Parameters, Optional<String>> name) {
    Upcalls.Of2 callback = naming(name);
    return changeNames(model -> model.getValueName(callback::call));
  }

  /** MemRefElementTypeInterface. */
  public TypeDefinition memRefElement() {
    return add(kind -> graftKindDefinitionAddRole(kind, GraftTypeRoleMemRefElement));
  }

  /** VectorElementTypeInterface. */
  public TypeDefinition vectorElement() {
    return add(kind -> graftKindDefinitionAddRole(kind, GraftTypeRoleVectorElement));
  }

  /**
   * Gives every type of the kind one layout, with no callback. {@link DataLayout#model} is for one
   * that depends on the parameters. {@link Dialect.Builder#build} reports mistakes.
   *
   * @param alignment in bytes, and a power of two
   */
  public TypeDefinition dataLayout(long sizeInBits, long alignment) {
    return add(kind -> graftKindDefinitionSetDataLayout(kind, sizeInBits, alignment));
  }

  /**
   * Gives the type an interface, such as that of {@link Sroa#destructurable} or {@link
   * DataLayout#model}.
   */
  public TypeDefinition implement(TypeModel model) {
    return add(model.addTo);
  }

  /** Gives the type an interface of your own, whose methods are those of {@code object}. */
  public <T> TypeDefinition implement(UserInterface<Type, T> iface, T object) {
    return add(iface.implementedBy(iface.holding(object)));
  }

  /** Gives the type a trait, or an interface of C with all its default methods. */
  public TypeDefinition implement(Interface<Type> iface) {
    return add(iface.implementedBy(Implementation.DEFAULTS));
  }

  /** Gives the type an interface of C, with methods in Java. */
  public TypeDefinition implement(NativeTable<Type> table) {
    return add(table.iface.implementedBy(table.implementation()));
  }

  /**
   * Makes it a {@link ShapedType} with no callback, by two parameters that have been added: an i64
   * dense array, which is absent if the type is unranked, and a type.
   */
  public TypeDefinition shape(String shape, String element) {
    requireNonNull(shape);
    requireNonNull(element);
    return add(kind -> graftKindDefinitionSetShape(kind, shape, element));
  }

  @Override
  TypeDefinition self() {
    return this;
  }
}
