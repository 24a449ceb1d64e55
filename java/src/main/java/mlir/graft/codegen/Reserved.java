// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.codegen;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The names that generated code leaves alone. These are lists, and not lookups, so that a spelling
 * does not change with the JDK or with a release. Adding to one renames things in users' programs.
 */
final class Reserved {
  static final Set<String> KEYWORDS =
      words(
          """
          abstract assert boolean break byte case catch char class const continue default do double
          else enum extends false final finally float for goto if implements import instanceof int
          interface long native new null package private protected public return short static
          strictfp super switch synchronized this throw throws transient true try void volatile
          while _
          """);

  /** No method or parameter has one of these. */
  static final Set<String> MEMBERS =
      union(
          KEYWORDS,
          words("clone equals finalize getClass hashCode notify notifyAll toString wait"));

  /** The full names of all that generated code may import. */
  static final Set<String> IMPORTS =
      words(
          """
          java.math.BigInteger java.util.Collections java.util.EnumSet java.util.List java.util.Map
          java.util.Optional java.util.Set java.util.function.BiConsumer java.util.function.Consumer
          mlir.graft.Attribute mlir.graft.Block mlir.graft.Builder mlir.graft.Context
          mlir.graft.EnumDefinition mlir.graft.Operation mlir.graft.Region mlir.graft.Type
          mlir.graft.Value mlir.graft.typed.Adaptable mlir.graft.typed.Codec
          mlir.graft.typed.KindClass mlir.graft.typed.OpClass mlir.graft.typed.OpDraft
          mlir.graft.typed.OpOptions mlir.graft.typed.TypedAdaptor mlir.graft.typed.TypedAttribute
          mlir.graft.typed.TypedOp mlir.graft.typed.TypedType
          """);

  private static final Set<String> JAVA_LANG =
      words(
          """
          Appendable AutoCloseable Boolean Byte CharSequence Character Class ClassLoader ClassValue
          Cloneable Comparable Compiler Deprecated Double Enum Float FunctionalInterface
          InheritableThreadLocal Integer Iterable Long Math Module ModuleLayer Number Object
          Override Package Process ProcessBuilder ProcessHandle Readable Record Runnable Runtime
          RuntimePermission SafeVarargs SecurityManager Short StackTraceElement StackWalker
          StrictMath String StringBuffer StringBuilder SuppressWarnings System Thread ThreadDeath
          ThreadGroup ThreadLocal Throwable Void Error Exception
          """);

  private static final Set<String> JAVA_UTIL =
      words(
          """
          AbstractCollection AbstractList AbstractMap AbstractQueue AbstractSequentialList
          AbstractSet ArrayDeque ArrayList Arrays Base64 BitSet Calendar Collection Collections
          Comparator Currency Date Deque Dictionary DoubleSummaryStatistics EnumMap EnumSet
          Enumeration EventListener EventListenerProxy EventObject Formattable FormattableFlags
          Formatter GregorianCalendar HashMap HashSet Hashtable HexFormat IdentityHashMap
          IntSummaryStatistics Iterator LinkedHashMap LinkedHashSet LinkedList List ListIterator
          ListResourceBundle Locale LongSummaryStatistics Map NavigableMap NavigableSet Objects
          Observable Observer Optional OptionalDouble OptionalInt OptionalLong PrimitiveIterator
          PriorityQueue Properties PropertyPermission PropertyResourceBundle Queue Random
          RandomAccess ResourceBundle Scanner ServiceLoader Set SimpleTimeZone SortedMap SortedSet
          Spliterator Spliterators SplittableRandom Stack StringJoiner StringTokenizer TimeZone
          Timer TimerTask TreeMap TreeSet UUID Vector WeakHashMap
          """);

  private static final Set<String> MLIR_GRAFT =
      words(
          """
          Adaptor AffineExpr AffineMap Aliases Alignment ArithFlags AsmNames Attribute
          AttributeConstraint AttributeDefinition AttributeModel AttributeVerifier Block Branches
          BufferDeallocation BufferViewFlow Bufferizable Builder CallProtection Callables Calls Cast
          Compatibility Constants Context Conversion ConversionPattern DataLayout Definition
          DenseElements DestinationStyle Diagnostic Dialect DialectModel Downgrade Edge Effect
          EnumDefinition Extension Fold FunctionType Functions Index InferShapedType InferType
          Inliner IntRange IntRanges Interface InterfaceDefinition KindDefinition LanguageServer
          Location Loops Materialization Materializer Mem2Reg MemRefLayout MemoryEffects MemorySlot
          MemorySpaceCast MlirException Module NativeMethod NativeTable NormalForms
          OffsetSizeAndStride OpBuilder OpDefinition OpExtension OpInterface OpModel OpModels
          Operation Opt Parameters Parser Pass PatternSet Plugin PrintOption Printer PtrLike Range
          Region RegionBranches RegionExecution ReifyShapes Resource RewritePattern Rewriter
          RuntimeVerifiable SelectLike Selection ShapeComponents ShapedDim ShapedType Signature Size
          Slot Speculation Sroa Subset SymbolUsers Symbols TableGen TensorEncoding TensorLike Tile
          Tiling Trait Transforms Type TypeConstraint TypeConverter TypeDefinition TypeLayout
          TypeModel TypeRule TypeSources UserInterface Value ValueBounds VectorUnroll Verdict
          Verifier Version Versioning ViewLike WeightedBranch  StockDialects
          """);

  /** No class has one of these, which would hide what generated code uses. */
  static final Set<String> CLASSES =
      union(
          union(JAVA_LANG, words("Adaptor Options NAME CLASS")),
          IMPORTS.stream().map(Reserved::simpleName).collect(Collectors.toSet()));

  /** No dialect's class has one of these, which would be ambiguous among imports with a star. */
  static final Set<String> TOP_LEVEL_CLASSES = union(CLASSES, union(JAVA_UTIL, MLIR_GRAFT));

  private Reserved() {}

  static String simpleName(String fullName) {
    return fullName.substring(fullName.lastIndexOf('.') + 1);
  }

  private static Set<String> words(String text) {
    return Set.copyOf(List.of(text.strip().split("\\s+", -1)));
  }

  private static Set<String> union(Set<String> first, Set<String> second) {
    return Stream.concat(first.stream(), second.stream()).collect(Collectors.toUnmodifiableSet());
  }
}
