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
   *
   * @param name the name, without {@code %}
   * @return this builder
   */
  public TypeDefinition valueName(String name) {
    requireNonNull(name);
    return add(kind -> graftKindDefinitionSetValueName(kind, name));
  }

  /**
   * Names values by their type's parameters. An empty answer leaves them the fixed name, if any.
   *
   * @param name gives the name, without {@code %}, from the parameters
   * @return this builder
   */
  public TypeDefinition valueName(Function<Parameters, Optional<String>> name) {
    Upcalls.Of2 callback = naming(name);
    return changeNames(model -> model.getValueName(callback::call));
  }

  /**
   * Lets the type be the element of a memref: MemRefElementTypeInterface.
   *
   * @return this builder
   */
  public TypeDefinition memRefElement() {
    return add(kind -> graftKindDefinitionAddRole(kind, GraftTypeRoleMemRefElement));
  }

  /**
   * Lets the type be the element of a vector: VectorElementTypeInterface.
   *
   * @return this builder
   */
  public TypeDefinition vectorElement() {
    return add(kind -> graftKindDefinitionAddRole(kind, GraftTypeRoleVectorElement));
  }

  /**
   * Gives every type of the kind one layout, with no callback. {@link DataLayout#model} is for one
   * that depends on the parameters. {@link Dialect.Builder#build} reports mistakes.
   *
   * @param sizeInBits the size of one value, which need not be whole bytes
   * @param alignment in bytes, and a power of two
   * @return this builder
   */
  public TypeDefinition dataLayout(long sizeInBits, long alignment) {
    return add(kind -> graftKindDefinitionSetDataLayout(kind, sizeInBits, alignment));
  }

  /**
   * Gives the type an interface, such as that of {@link Sroa#destructurable} or {@link
   * DataLayout#model}.
   *
   * @param model the type's implementation of that interface
   * @return this builder
   */
  public TypeDefinition implement(TypeModel model) {
    return add(model.addTo);
  }

  /**
   * Gives the type an interface of your own, whose methods are those of {@code object}.
   *
   * @param <T> the Java interface
   * @param iface the interface, which a dialect declares
   * @param object serves every type of the kind, on any thread
   * @return this builder
   */
  public <T> TypeDefinition implement(UserInterface<Type, T> iface, T object) {
    return add(iface.implementedBy(iface.holding(object)));
  }

  /**
   * Gives the type a trait, or an interface of C with all its default methods.
   *
   * @param iface the trait or the interface, which a dialect declares
   * @return this builder
   */
  public TypeDefinition implement(Interface<Type> iface) {
    return add(iface.implementedBy(Implementation.DEFAULTS));
  }

  /**
   * Gives the type an interface of C, with methods in Java.
   *
   * @param table the interface and its methods
   * @return this builder
   */
  public TypeDefinition implement(NativeTable<Type> table) {
    return add(table.iface.implementedBy(table.implementation()));
  }

  /**
   * Makes it a {@link ShapedType} with no callback, by two parameters that have been added: an i64
   * dense array, which is absent if the type is unranked, and a type.
   *
   * @param shape the name of the parameter that has the sizes
   * @param element the name of the parameter that has the type of the elements
   * @return this builder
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
