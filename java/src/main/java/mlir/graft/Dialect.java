// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import mlir.graft.internal.*;
import mlir.graft.reflect.DialectDescription;

/** The definition of a dialect. It is immutable, needs no closing, and belongs to no context. */
public final class Dialect extends Definition {
  /** Collects the parts of a dialect. Their names leave out its own: "div" for {@code calc.div}. */
  @SuppressWarnings("SameNameButDifferent")
  public static final class Builder extends Steps<Builder> {
    private final String name;

    private Builder(String name) {
      this.name = requireNonNull(name);
    }

    /**
     * Names the dialects whose ops, types or attributes this one's definitions and callbacks
     * create.
     *
     * @param dialects their names, as in {@code arith}
     * @return this builder
     */
    public Builder dependsOn(String... dialects) {
      List<String> names = List.of(dialects);
      return add(dialect -> names.forEach(name -> graftDialectAddDependency(dialect, name)));
    }

    /**
     * Defines an op.
     *
     * @param name as "div" for {@code calc.div}, with no spaces, quotes or control characters
     * @param define declares its parts, traits and models, and runs now
     * @return this builder
     */
    public Builder op(String name, Consumer<OpDefinition> define) {
      requireNonNull(name);
      LongConsumer parts = record(new OpDefinition(), define);
      return add(dialect -> parts.accept(graftDialectAddOp(dialect, name)));
    }

    /**
     * Defines a kind of type.
     *
     * @param name as "money" for {@code !calc.money}
     * @param define declares its parameters, syntax and models, and runs now
     * @return this builder
     */
    public Builder type(String name, Consumer<TypeDefinition> define) {
      requireNonNull(name);
      LongConsumer parts = record(new TypeDefinition(), define);
      return add(dialect -> parts.accept(graftDialectAddType(dialect, name)));
    }

    /**
     * Defines a kind of type that is identified by its first parameter, the string {@code name},
     * and so can contain itself. The parameters that {@code define} adds are its body, which {@link
     * Type#setBody} sets once. Its verifiers run then, and until then the body is absent.
     *
     * <p>{@code !t.node<"list">} names an instance, and {@code !t.node<"list", BODY>} also sets its
     * body, which is written in the kind's syntax.
     *
     * @param name as "node" for {@code !t.node}
     * @param define declares its parameters, syntax and models, and runs now
     * @return this builder
     */
    public Builder recursiveType(String name, Consumer<TypeDefinition> define) {
      requireNonNull(name);
      LongConsumer parts = record(new TypeDefinition(), define);
      return add(dialect -> parts.accept(graftDialectAddRecursiveType(dialect, name)));
    }

    /**
     * Defines a kind of attribute.
     *
     * @param name as "rate" for {@code #calc.rate}
     * @param define declares its parameters, syntax and models, and runs now
     * @return this builder
     */
    public Builder attribute(String name, Consumer<AttributeDefinition> define) {
      requireNonNull(name);
      LongConsumer parts = record(new AttributeDefinition(), define);
      return add(dialect -> parts.accept(graftDialectAddAttribute(dialect, name)));
    }

    /**
     * Defines an {@code EnumAttr}: an attribute whose one parameter, {@code value}, is the enum. It
     * is written as in {@code #gpu<dim x>}.
     *
     * @param name as "dim" for {@code #gpu<dim x>}
     * @param cases the enum or bit enum
     * @return this builder
     */
    public Builder enumAttribute(String name, EnumDefinition cases) {
      return enumAttribute(name, cases, attribute -> {});
    }

    /**
     * Defines an {@code EnumAttr}, whose one parameter, {@code value}, is the enum, and adds to it.
     *
     * @param name as "dim" for {@code #gpu<dim x>}
     * @param cases the enum or bit enum
     * @param define gives it a format, an alias or the like, and runs now
     * @return this builder
     */
    public Builder enumAttribute(
        String name, EnumDefinition cases, Consumer<AttributeDefinition> define) {
      requireNonNull(cases);
      requireNonNull(name);
      LongConsumer parts = record(new AttributeDefinition(), define);
      return add(
          dialect ->
              parts.accept(cases.use(raw -> graftDialectAddEnumAttribute(dialect, name, raw))));
    }

    /**
     * Adds the ops, types and attributes of the {@code irdl.dialect} that has this dialect's name.
     * They become first-class, and {@link #amendOp} can give them traits, a format and models.
     *
     * @param source the text of a module, whose mistakes {@link #build} reports
     * @return this builder
     */
    public Builder importIrdl(String source) {
      requireNonNull(source);
      return add(dialect -> Errors.check(graftDialectImportIrdl(dialect, source)));
    }

    /**
     * Adds the ops, types and attributes of the {@code irdl.dialect} that has this dialect's name,
     * from a file of text, which is read now.
     *
     * @param file holds a module with that {@code irdl.dialect}
     * @return this builder
     * @throws MlirException {@code NOT_FOUND} if the file cannot be opened or has no such dialect,
     *     {@code INVALID_IR} if it does not parse or verify, or {@code INVALID_DEFINITION} if it
     *     uses what cannot be imported, such as {@code irdl.c_pred}
     * @throws UncheckedIOException if the file is not UTF-8 text, or reading it fails midway
     */
    public Builder importIrdl(Path file) {
      // This first reading gives the errors, with the file's name in them.
      try (Owned scratch = new Owned(graftDialectCreate(name), Native::graftDialectDestroy)) {
        Errors.check(graftDialectImportIrdlFile(scratch.raw(), file.toString()));
        return importIrdl(Files.readString(file));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    /**
     * Adds all that the files say of the dialect that has this one's name. It must come before any
     * op, kind, interface or model, and may make this dialect depend on the files' others.
     *
     * <p>What is C++ there becomes {@linkplain DialectDescription#holes holes}, which the {@code
     * fill} methods take by name. White space in a name does not count. {@link #build} throws
     * {@code NOT_FOUND} for a name that the dialect lacks, with the nearest ones, and {@code
     * INVALID_DEFINITION} for that of another sort of hole. A hole of the dialect itself, such as
     * {@code calc:materializer}, is filled by {@link #implement(DialectModel)} or {@link
     * #canonicalization(String, String, RewritePattern)}.
     *
     * @param files the records of {@code .td} files
     * @return this builder
     */
    public Builder importTableGen(TableGen files) {
      return add(files::importInto);
    }

    /**
     * Fills a hole such as {@code calc.div:folder}, {@code :verifier}, {@code :syntax}, {@code
     * :canonicalizer} or {@code :InferTypeOpInterface}. {@code fill} gives the op that, in the
     * usual way.
     *
     * @param hole its name, as {@link DialectDescription#holes} lists it
     * @param fill supplies what is missing, and runs now
     * @return this builder
     */
    public Builder fillOp(String hole, Consumer<OpDefinition> fill) {
      requireNonNull(hole);
      LongConsumer parts = record(new OpDefinition(), fill);
      return add(dialect -> parts.accept(graftDialectFillOp(dialect, hole)));
    }

    /**
     * Fills a hole such as {@code !calc.money:verifier} or {@code :syntax}. {@code fill} gives the
     * type that, in the usual way.
     *
     * @param hole its name, as {@link DialectDescription#holes} lists it
     * @param fill supplies what is missing, and runs now
     * @return this builder
     * @throws IllegalArgumentException if the name is that of an attribute's hole
     */
    public Builder fillType(String hole, Consumer<TypeDefinition> fill) {
      if (hole.strip().startsWith("#")) {
        throw new IllegalArgumentException("the hole '" + hole + "' is for fillAttribute");
      }
      return fillKind(hole, record(new TypeDefinition(), fill));
    }

    /**
     * Fills a hole such as {@code #calc.rate:verifier} or {@code :syntax}. {@code fill} gives the
     * attribute that, in the usual way.
     *
     * @param hole its name, as {@link DialectDescription#holes} lists it
     * @param fill supplies what is missing, and runs now
     * @return this builder
     * @throws IllegalArgumentException if the name is that of a type's hole
     */
    public Builder fillAttribute(String hole, Consumer<AttributeDefinition> fill) {
      if (hole.strip().startsWith("!")) {
        throw new IllegalArgumentException("the hole '" + hole + "' is for fillType");
      }
      return fillKind(hole, record(new AttributeDefinition(), fill));
    }

    /**
     * Fills the hole of an interface or a trait of the dialect's own, such as {@code
     * calc.Costed:verifier}. {@code fill} gives it a verifier.
     *
     * @param <S> what the interface is for
     * @param iface one that has been imported
     * @param fill supplies what is missing, and runs now
     * @return this builder
     * @throws IllegalArgumentException unless the interface's name starts with this dialect's
     */
    public <S> Builder fillInterface(Interface<S> iface, Consumer<InterfaceDefinition<S>> fill) {
      String hole = name + "." + ownName(iface) + ":verifier";
      LongConsumer parts = record(new InterfaceDefinition<>(iface.subject), fill);
      return add(dialect -> parts.accept(graftDialectFillInterface(dialect, hole)));
    }

    /**
     * Fills a C++ predicate on types, wherever the dialect uses it. Its answer must depend on the
     * type alone.
     *
     * @param hole {@code predicate:} and the name of its record or else its code, as in {@code
     *     predicate:isSmall($_self)}
     * @param predicate stands for the C++ code
     * @return this builder
     */
    public Builder fillTypePredicate(String hole, Predicate<Type> predicate) {
      requireNonNull(hole);
      return add(
          (dialect, model) -> graftDialectFillTypePredicate(dialect, hole, model),
          Predicates.ofType(predicate));
    }

    /**
     * Fills a C++ predicate on attributes, wherever the dialect uses it. Its answer must depend on
     * the attribute alone.
     *
     * @param hole {@code predicate:} and the name of its record or else its code, as in {@code
     *     predicate:isEven($_self)}
     * @param predicate stands for the C++ code
     * @return this builder
     */
    public Builder fillAttributePredicate(String hole, Predicate<Attribute> predicate) {
      requireNonNull(hole);
      return add(
          (dialect, model) -> graftDialectFillAttributePredicate(dialect, hole, model),
          Predicates.ofAttribute(predicate));
    }

    /**
     * Fills {@code directive:Name}, which is {@code custom<Name>} in all the formats of ops and
     * kinds.
     *
     * @param hole its name, as {@link DialectDescription#holes} lists it
     * @param parse reads the directive's text into its arguments
     * @param print writes what {@code parse} reads
     * @return this builder
     */
    public Builder fillDirective(String hole, Consumer<Parser> parse, Consumer<Printer> print) {
      requireNonNull(hole);
      return add(
          (dialect, model) -> graftDialectFillDirective(dialect, hole, model),
          Syntax.callbacks(parse, print));
    }

    /**
     * Fills a {@code TypesMatchWith}, which is named by its source and its target: {@code
     * calc.cmp:rule:lhs:result}.
     *
     * @param hole its name, as {@link DialectDescription#holes} lists it
     * @param rule gives the target's type from the source's
     * @return this builder
     */
    public Builder fillTypeRule(String hole, TypeRule rule) {
      return fillTypeRule(hole, TypeSources.callbacks(rule));
    }

    /**
     * Fills a {@code TypesMatchWith} that has a comparator.
     *
     * @param hole its name, as {@link DialectDescription#holes} lists it
     * @param rule gives the target's type from the source's
     * @param matches tests an inferred type and an unequal actual one
     * @return this builder
     */
    public Builder fillTypeRule(String hole, TypeRule rule, BiPredicate<Type, Type> matches) {
      return fillTypeRule(hole, TypeSources.callbacks(rule, matches));
    }

    /**
     * Fills the default of an attribute or a parameter, such as {@code calc.div:default:scale},
     * with what {@code defaultText} spells.
     *
     * @param hole its name, as {@link DialectDescription#holes} lists it
     * @param defaultText the value in MLIR's syntax
     * @return this builder
     */
    public Builder fillDefault(String hole, String defaultText) {
      requireNonNull(hole);
      requireNonNull(defaultText);
      return add(dialect -> graftDialectFillDefault(dialect, hole, defaultText));
    }

    /**
     * Says that a hole of any sort needs nothing more, so that it counts as filled. Closing {@code
     * calc:types} or {@code calc:attributes} makes an unknown mnemonic an error.
     *
     * @param hole its name, as {@link DialectDescription#holes} lists it
     * @return this builder
     */
    public Builder closeHole(String hole) {
      requireNonNull(hole);
      return add(dialect -> graftDialectCloseHole(dialect, hole));
    }

    /**
     * Has {@link #build} throw {@code INVALID_DEFINITION} if an imported hole is still open.
     *
     * @return this builder
     */
    public Builder refuseOpenHoles() {
      return add(Native::graftDialectRefuseOpenHoles);
    }

    /**
     * Adds to an op that has been defined or imported.
     *
     * @param name leaves out the dialect's
     * @param amend adds to the definition, and runs now
     * @return this builder
     */
    public Builder amendOp(String name, Consumer<OpDefinition> amend) {
      requireNonNull(name);
      LongConsumer parts = record(new OpDefinition(), amend);
      return add(dialect -> parts.accept(graftDialectGetOp(dialect, name)));
    }

    /**
     * Adds to a kind of type that has been defined or imported.
     *
     * @param name leaves out the dialect's
     * @param amend adds to the definition, and runs now
     * @return this builder
     */
    public Builder amendType(String name, Consumer<TypeDefinition> amend) {
      requireNonNull(name);
      LongConsumer parts = record(new TypeDefinition(), amend);
      return add(dialect -> parts.accept(graftDialectGetType(dialect, name)));
    }

    /**
     * Adds to a kind of attribute that has been defined or imported.
     *
     * @param name leaves out the dialect's
     * @param amend adds to the definition, and runs now
     * @return this builder
     */
    public Builder amendAttribute(String name, Consumer<AttributeDefinition> amend) {
      requireNonNull(name);
      LongConsumer parts = record(new AttributeDefinition(), amend);
      return add(dialect -> parts.accept(graftDialectGetAttribute(dialect, name)));
    }

    /**
     * Adds to an interface or a trait that has been declared or imported.
     *
     * @param <S> what the interface is for
     * @param iface one of this dialect's
     * @param amend adds to the definition, and runs now
     * @return this builder
     * @throws IllegalArgumentException unless the interface's name starts with this dialect's
     */
    public <S> Builder amendInterface(Interface<S> iface, Consumer<InterfaceDefinition<S>> amend) {
      String own = ownName(iface);
      LongConsumer parts = record(new InterfaceDefinition<>(iface.subject), amend);
      return add(dialect -> parts.accept(graftDialectGetInterface(dialect, own)));
    }

    /**
     * Gives the dialect an {@link Inliner}, a {@link Materializer} or the like.
     *
     * @param model what the class of an interface has made
     * @return this builder
     */
    public Builder implement(DialectModel model) {
      return add(model.addTo);
    }

    /**
     * Gives the dialect an interface of your own, whose methods are those of {@code object}.
     *
     * @param <T> the Java interface that has the methods
     * @param iface the interface or trait, which a dialect declares
     * @param object the implementation, which MLIR's threads may call at once
     * @return this builder
     */
    public <T> Builder implement(UserInterface<Dialect, T> iface, T object) {
      return add(iface.implementedBy(iface.holding(object)));
    }

    /**
     * Gives the dialect a trait, or an interface of C with all its default methods.
     *
     * @param iface the interface or trait, which a dialect declares
     * @return this builder
     */
    public Builder implement(Interface<Dialect> iface) {
      return add(iface.implementedBy(Implementation.DEFAULTS));
    }

    /**
     * Gives the dialect an interface of C, with methods in Java.
     *
     * @param table the interface and its methods
     * @return this builder
     */
    public Builder implement(NativeTable<Dialect> table) {
      return add(table.iface.implementedBy(table.implementation()));
    }

    /**
     * Declares an interface, which any dialect or extension can then implement.
     *
     * @param iface names it, as in {@code calc.Costed}
     * @return this builder
     * @throws IllegalArgumentException unless the interface's name starts with this dialect's
     */
    public Builder declareInterface(Interface<?> iface) {
      return declareInterface(iface, definition -> {});
    }

    /**
     * Declares an interface, which any dialect or extension can then implement, and adds to it.
     *
     * @param <S> what the interface is for
     * @param iface names it, as in {@code calc.Costed}
     * @param define gives it bases, verifiers and documentation, and runs now
     * @return this builder
     * @throws IllegalArgumentException unless the interface's name starts with this dialect's
     */
    public <S> Builder declareInterface(
        Interface<S> iface, Consumer<InterfaceDefinition<S>> define) {
      String own = ownName(iface);
      LongConsumer parts = record(new InterfaceDefinition<>(iface.subject), define);
      return add(
          dialect -> parts.accept(graftDialectAddInterface(dialect, iface.subject.raw, own)));
    }

    /**
     * Declares an interface without methods, which need not be implemented where it is a base.
     *
     * @param iface names it, as in {@code calc.Costed}
     * @return this builder
     * @throws IllegalArgumentException unless the interface's name starts with this dialect's
     */
    public Builder declareTrait(Interface<?> iface) {
      return declareTrait(iface, definition -> {});
    }

    /**
     * Declares an interface without methods, which need not be implemented where it is a base, and
     * adds to it.
     *
     * @param <S> what the interface is for
     * @param iface names it, as in {@code calc.Costed}
     * @param define gives it bases, verifiers and documentation, and runs now
     * @return this builder
     * @throws IllegalArgumentException unless the interface's name starts with this dialect's
     */
    public <S> Builder declareTrait(Interface<S> iface, Consumer<InterfaceDefinition<S>> define) {
      String own = ownName(iface);
      LongConsumer parts = record(new InterfaceDefinition<>(iface.subject), define);
      return add(dialect -> parts.accept(graftDialectAddTrait(dialect, iface.subject.raw, own)));
    }

    /**
     * Adds a pattern that {@code canonicalize} applies while this dialect is loaded. Its {@code
     * disable-patterns} and {@code enable-patterns} select it by {@code name}, or by the dialect's.
     *
     * @param name of letters, digits, {@code _}, {@code -} and {@code .}
     * @param root the full name of an op, of any dialect, or of an interface of your own, or empty
     *     for all ops
     * @param pattern rewrites one op, or declines
     * @return this builder
     */
    public Builder canonicalization(String name, String root, RewritePattern pattern) {
      return canonicalization(name, root, 1, pattern);
    }

    /**
     * Adds a pattern with a benefit, which {@code canonicalize} applies while this dialect is
     * loaded. Its {@code disable-patterns} and {@code enable-patterns} select it by {@code name},
     * or by the dialect's.
     *
     * @param name of letters, digits, {@code _}, {@code -} and {@code .}
     * @param root the full name of an op, of any dialect, or of an interface of your own, or empty
     *     for all ops
     * @param benefit from 0 to 65534; patterns with a higher one are tried first
     * @param pattern rewrites one op, or declines
     * @return this builder
     */
    public Builder canonicalization(String name, String root, int benefit, RewritePattern pattern) {
      requireNonNull(name);
      requireNonNull(root);
      return add(
          (dialect, model) -> graftDialectAddCanonicalization(dialect, name, root, benefit, model),
          PatternSet.callbacks(pattern));
    }

    /**
     * Documents the dialect.
     *
     * @param summary one line of plain text, or empty
     * @param description Markdown, or empty
     * @return this builder
     */
    public Builder documentation(String summary, String description) {
      return document(Native::graftDialectSetDocumentation, summary, description);
    }

    /**
     * Checks the parts so far, and makes a dialect of them.
     *
     * @return the dialect
     * @throws MlirException for the first mistake in the definition: {@code ALREADY_EXISTS} for
     *     what is given twice, {@code NOT_FOUND} for a name that refers to nothing, {@code
     *     INVALID_IR} for IRDL that does not parse or verify, and mostly {@code INVALID_DEFINITION}
     *     for the rest
     */
    public Dialect build() {
      Dialect dialect = new Dialect(name, snapshot());
      dialect.shared.check(Native::graftDialectVerify);
      return dialect;
    }

    private Builder fillKind(String hole, LongConsumer parts) {
      return add(dialect -> parts.accept(graftDialectFillKind(dialect, hole)));
    }

    private Builder fillTypeRule(String hole, GraftTypeRuleModel rule) {
      requireNonNull(hole);
      return add((dialect, model) -> graftDialectFillTypeRule(dialect, hole, model), rule);
    }

    private String ownName(Interface<?> iface) {
      String full = iface.declaredName();
      if (!full.startsWith(name + ".")) {
        throw new IllegalArgumentException("dialect '" + name + "' cannot declare '" + full + "'");
      }
      return full.substring(name.length() + 1);
    }

    @Override
    Builder self() {
      return this;
    }
  }

  private final String name;
  private final Shared shared;

  private Dialect(String name, LongConsumer parts) {
    this.name = name;
    this.shared = new Shared(() -> graftDialectCreate(name), parts, Native::graftDialectDestroy);
  }

  /**
   * {@return a builder of a dialect that has nothing yet}
   *
   * @param name the prefix of its ops, as in {@code calc}
   */
  public static Builder builder(String name) {
    return new Builder(name);
  }

  /** {@return the dialect's name, as in {@code calc}} */
  public String name() {
    return name;
  }

  /** {@return all that this dialect declares} */
  public DialectDescription describe() {
    long[] description = new long[1];
    shared.check(dialect -> graftDialectDescribe(dialect, description));
    return adopt(description[0]);
  }

  /** Reads a native description, and destroys it. */
  static DialectDescription adopt(long raw) {
    try (Owned description = new Owned(raw, Native::graftDescriptionDestroy)) {
      return DialectDescription.fromJson(
          Printed.text(out -> graftDescriptionWriteJson(description.raw(), out)));
    }
  }

  @Override
  void register(long registry) {
    shared.check(dialect -> graftDialectRegister(dialect, registry));
  }

  @Override
  void addTo(Context context) {
    context.loadDialect(name);
  }

  @Override
  Owned share() {
    return shared.acquire();
  }
}
