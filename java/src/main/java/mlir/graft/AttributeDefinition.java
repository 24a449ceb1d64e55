// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import mlir.graft.internal.*;

/** A kind of attribute under definition. {@link Attribute#of} gives its instances. */
public final class AttributeDefinition extends KindDefinition<AttributeDefinition> {
  AttributeDefinition() {}

  /**
   * Makes the attribute a TypedAttr, whose type is this parameter. It is written after the rest, as
   * in {@code #calc.amount<3> : i32}.
   *
   * @param name that of the new parameter
   * @param type what the attribute's type must meet
   * @return this definition
   */
  public AttributeDefinition selfType(String name, TypeConstraint type) {
    return declare(Native::graftKindDefinitionAddSelfType, name, type::create);
  }

  /**
   * Gives the attribute an interface, such as that of {@link NormalForms}.
   *
   * @param model what the class of an interface has made
   * @return this definition
   */
  public AttributeDefinition implement(AttributeModel model) {
    return add(model.addTo);
  }

  /**
   * Gives the attribute an interface of your own, whose methods are those of {@code object}.
   *
   * @param <T> the Java interface that has the methods
   * @param iface the interface or trait, which a dialect declares
   * @param object the implementation, which MLIR's threads may call at once
   * @return this definition
   */
  public <T> AttributeDefinition implement(UserInterface<Attribute, T> iface, T object) {
    return add(iface.implementedBy(iface.holding(object)));
  }

  /**
   * Gives the attribute a trait, or an interface of C with all its default methods.
   *
   * @param iface the interface or trait, which a dialect declares
   * @return this definition
   */
  public AttributeDefinition implement(Interface<Attribute> iface) {
    return add(iface.implementedBy(Implementation.DEFAULTS));
  }

  /**
   * Gives the attribute an interface of C, with methods in Java.
   *
   * @param table the interface and its methods
   * @return this definition
   */
  public AttributeDefinition implement(NativeTable<Attribute> table) {
    return add(table.iface.implementedBy(table.implementation()));
  }

  @Override
  AttributeDefinition self() {
    return this;
  }
}
