// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The raw Java layer: MLIR's C API and ours, as static methods of
// mlir.graft.internal.Native. java/CMakeLists.txt runs SWIG on this file.

%module Native

%{
#include "Buffers.h"
#include "Callbacks.h"
#include "Execution.h"
#include "Keepsakes.h"
#include "Marshal.h"
#include "Shortcuts.h"
#include "Streams.h"
#include "Tables.h"
#include "mlir-c/AffineMap.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"
#include "mlir-c/Diagnostics.h"
#include "mlir-c/Dialect/IRDL.h"
#include "mlir-c/Pass.h"
#include "mlir-c/RegisterEverything.h"
#include "mlir-graft/Graft.h"

using namespace graft::java;
%}

%pragma(java) jniclassclassmodifiers = "final class"
%pragma(java) moduleclassmodifiers = "public final class"
%pragma(java) jniclasscode = %{
  static {
    Libraries.load();
  }
%}

#define __attribute__(x)
// "typedef enum X X" reads as a redefinition once enums are plain integers.
%warnfilter(302) MlirDiagnosticSeverity;
%include "Typemaps.i"

// Structs are not wrapped: a handle is a long, and Callbacks.h fills models.
%rename("$ignore", %$isclass) "";

// These take bare function pointers, or structs and arrays that no typemap
// covers. Ops are created through GraftOpState.
%rename("$ignore", regextarget=1) "^mlirOperationState|^mlirUnmanaged|ExternalPass";
%rename("$ignore", regextarget=1) "^mlirPDL|PDLPatternModule|^mlirOpRewritePattern";
%rename("$ignore", regextarget=1) "^mlirDenseElementsAttr(Float|Double|String)Get$";
%rename("$ignore", regextarget=1) "^mlirLogicalResult|^mlirStringRef";
// A JVM loads plugins, and is none.
%rename("$ignore", regextarget=1) "^graftPlugin(Add|Enter)";
// Buffers.h calls these on Java's own memory.
%rename("$ignore", regextarget=1) "^graftDense(Elements|Resource)AttrGet$";
%rename("$ignore", regextarget=1) "^graftElementsAttr(CopyTo|GetBytes)$";
%ignore graftErrorCreateWithPayload;
%ignore graftErrorGetPayload;
%ignore mlirAffineMapCompressUnusedSymbols;
%ignore mlirContextAttachDiagnosticHandler;
%ignore mlirOperationCreate;
%ignore mlirOperationWalk;
%ignore mlirSymbolTableWalkSymbolTables;

%include "mlir-c/Support.h"
%include "mlir-c/IR.h"
%include "mlir-c/AffineExpr.h"
%include "mlir-c/AffineMap.h"
%include "mlir-c/IntegerSet.h"
%include "mlir-c/BuiltinAttributes.h"
%include "mlir-c/BuiltinTypes.h"
%include "mlir-c/Diagnostics.h"
%include "mlir-c/Dialect/IRDL.h"
%include "mlir-c/Pass.h"
%include "mlir-c/RegisterEverything.h"
%include "mlir-c/Rewrite.h"

%include "mlir-graft/Support.h"
%include "mlir-graft/Error.h"

// Callbacks ask for parts by name all the time, so those names are encoded once.
%apply MlirStringRef INTERNED { MlirStringRef name };
%include "mlir-graft/Adaptor.h"
%include "mlir-graft/Operation.h"
%clear MlirStringRef name;

// What is measured may be bytecode.
%apply MlirStringRef module { MlirStringRef text };
%include "mlir-graft/Nesting.h"
%clear MlirStringRef text;

// Written by CMake: an %include for each of our headers, each after its own.
%include "Headers.i"

%include "Buffers.h"
%include "Callbacks.h"
%include "Execution.h"
%include "Keepsakes.h"
%include "Streams.h"
%include "Tables.h"
%apply MlirStringRef INTERNED { MlirStringRef name };
%include "Shortcuts.h"
