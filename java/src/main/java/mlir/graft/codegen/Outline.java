// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.codegen;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import mlir.graft.reflect.DialectDescription;
import mlir.graft.reflect.Documented;
import mlir.graft.reflect.KindDescription;

/** The classes that a dialect gets, and their names. */
final class Outline {
  final DialectDescription dialect;
  final String packageName;
  final String className;

  /** The kinds that get a view. */
  final List<KindDescription> types;

  final List<KindDescription> attributes;

  private final Map<Documented, String> classNames = new HashMap<>();

  Outline(DialectDescription dialect, String packageName, String className) {
    this.dialect = dialect;
    this.packageName = packageName;
    this.className = className;
    // Only C++ can reach the parameters of a stock kind.
    boolean isStock = DialectDescription.stockNames().contains(dialect.name());
    types = isStock ? List.of() : dialect.types().stream().filter(Outline::canView).toList();
    attributes =
        isStock
            ? List.of()
            : dialect.attributes().stream()
                .filter(kind -> canView(kind) && !kind.isEnum())
                .toList();

    Names names = Names.ofClassesIn(className);
    dialect.ops().forEach(op -> classNames.put(op, names.className(mnemonic(op), "Op")));
    dialect.enums().forEach(each -> classNames.put(each, names.className(each.name(), "Enum")));
    types.forEach(kind -> classNames.put(kind, names.className(mnemonic(kind) + " type", "Kind")));
    attributes.forEach(
        kind -> classNames.put(kind, names.className(mnemonic(kind) + " attr", "Kind")));
  }

  /** The simple name of the class of an op, an enum, or a kind that has a view. */
  String nameOf(Documented declared) {
    return requireNonNull(classNames.get(declared));
  }

  /** That class as the code of {@code user} spells it. */
  String nameOf(Documented declared, Outline user) {
    return user == this ? nameOf(declared) : packageName + "." + className + "." + nameOf(declared);
  }

  /** The name of an op or a kind, without the dialect's. */
  String mnemonic(Documented declared) {
    String prefix = dialect.name() + ".";
    return declared.name().substring(declared.name().startsWith(prefix) ? prefix.length() : 0);
  }

  /** A verbatim kind has no parameters, and a recursive one may be yet to get them. */
  private static boolean canView(KindDescription kind) {
    return !kind.syntax().equals("verbatim") && !kind.isRecursive();
  }
}
