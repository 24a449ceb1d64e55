// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// How C types look in Java. Marshal.h has the conversions.

%include "enumsimple.swg"
%javaconst(1);

// Declares the Java side of a C type that crosses JNI unchanged.
%define %graft_java(CTYPE, JNI, JAVA)
%typemap(jni) CTYPE "JNI"
%typemap(jtype) CTYPE "JAVA"
%typemap(jstype) CTYPE "JAVA"
%typemap(javain) CTYPE "$javainput"
%typemap(javaout) CTYPE { return $jnicall; }
%enddef

// SWIG would make intptr_t an int, and uint64_t a BigInteger.
%apply long long { intptr_t, int64_t, uint64_t, size_t };
%apply int { int32_t, uint32_t, unsigned };
%apply short { int16_t, uint16_t };
%apply signed char { int8_t, uint8_t };

// Any struct passed by value is a handle. One that is not fails to compile.
%graft_java(SWIGTYPE, jlong, long)
%typemap(in) SWIGTYPE "$1 = fromWord<$1_ltype>($input);"
%typemap(out) SWIGTYPE "$result = toWord<$1_ltype>($1);"

// Any pointer is an array or an out-parameter, with one long for each element.
%graft_java(SWIGTYPE *, jlongArray, long[])
%typemap(in) SWIGTYPE * (Words<$*1_ltype> words) "$1 = words.read(jenv, $input);"
%typemap(argout) SWIGTYPE * "words$argnum.writeBack(jenv, $input);"
%typemap(argout) SWIGTYPE const * ""

// Each float is its bits.
%typemap(in) const float * (Words<int32_t> words) "$1 = reinterpret_cast<float *>(words.read(jenv, $input));"

// But these are addresses.
%define %graft_address(CTYPE)
%graft_java(CTYPE, jlong, long)
%typemap(in) CTYPE "$1 = fromWord<$1_ltype>($input);"
%typemap(argout) CTYPE ""
%typemap(out) CTYPE "$result = toWord($1);"
%enddef
%graft_address(void *)
%graft_address(const void *)
%graft_address(SWIGTYPE const *model)
%graft_address(const GraftImplementationModel *)

%graft_java(MlirLogicalResult, jboolean, boolean)
%typemap(out) MlirLogicalResult "$result = mlirLogicalResultIsSuccess($1);"

// The name, then the attribute.
%graft_java(MlirNamedAttribute, jlongArray, long[])
%typemap(out) MlirNamedAttribute "$result = toArray(jenv, $1);"

%typemap(in) const MlirNamedAttribute * (Words<jlong> words) %{
  $1 = reinterpret_cast<$1_ltype>(words.read(jenv, $input));
%}

// JNI's own strings are not UTF-8, so strings cross as bytes.
%graft_java(MlirStringRef, jbyteArray, byte[])
%typemap(jstype) MlirStringRef "String"
%typemap(javain) MlirStringRef "Strings.encode($javainput)"
%typemap(javaout) MlirStringRef { return Strings.decode($jnicall); }
%typemap(in) MlirStringRef (Bytes bytes) "$1 = bytes.read(jenv, $input);"
%typemap(out) MlirStringRef "$result = toArray(jenv, $1);"

%graft_java(const char *, jbyteArray, byte[])
%typemap(jstype) const char * "String"
%typemap(javain) const char * "Strings.encode($javainput)"
%typemap(in) const char * (Bytes bytes) "$1 = const_cast<char *>(bytes.read(jenv, $input).data);"
%typemap(argout) const char * ""
%typemap(freearg) const char * ""

// The source of a module may be bytecode.
%typemap(jstype) MlirStringRef module "byte[]"
%typemap(javain) MlirStringRef module "java.util.Objects.requireNonNull($javainput)"

%graft_java(MlirStringRef INTERNED, jlong, long)
%typemap(jstype) MlirStringRef INTERNED "String"
%typemap(javain) MlirStringRef INTERNED "Strings.intern($javainput)"
%typemap(in) MlirStringRef INTERNED "$1 = *fromWord<const MlirStringRef *>($input);"

%define %graft_strings(CTYPE, FIELD)
%graft_java(CTYPE, jobjectArray, byte[][])
%typemap(jstype) CTYPE "String[]"
%typemap(javain) CTYPE "Strings.encode($javainput)"
%typemap(in) CTYPE (StringArray strings) %{
  strings.read(jenv, $input);
  $1 = const_cast<$1_ltype>(strings.FIELD.data());
%}
%typemap(argout) CTYPE ""
%enddef
%graft_strings(const MlirStringRef *, refs)
%graft_strings(const char *const *, pointers)

// An out-parameter.
%graft_java(MlirStringRef *, jobjectArray, byte[][])
%typemap(in) MlirStringRef * (MlirStringRef text = {}) "$1 = &text;"
%typemap(argout) MlirStringRef * "writeBack(jenv, $input, *$1);"

// The bytes of a wide number, and room for them.
%define %graft_bytes(PAIR)
%typemap(jni) PAIR "jbyteArray"
%typemap(jtype) PAIR "byte[]"
%typemap(jstype) PAIR "byte[]"
%typemap(javain) PAIR "java.util.Objects.requireNonNull($javainput)"
%typemap(in) PAIR (Bytes copy) %{
  $1 = copy.read(jenv, $input).length;
  $2 = copy.data();
%}
%enddef
%graft_bytes((intptr_t size, const void *bytes))
%graft_bytes((intptr_t capacity, void *bytes))
%typemap(argout) (intptr_t capacity, void *bytes) "copy$argnum.writeBack(jenv, $input);"

// What a function prints arrives whole, as element 0 of the array.
%typemap(jni) (MlirStringCallback callback, void *userData) "jobjectArray"
%typemap(jtype) (MlirStringCallback callback, void *userData) "byte[][]"
%typemap(jstype) (MlirStringCallback callback, void *userData) "byte[][]"
%typemap(javain) (MlirStringCallback callback, void *userData) "$javainput"
%typemap(in) (MlirStringCallback callback, void *userData) (Sink sink) %{
  $1 = Sink::append;
  $2 = &sink;
%}
%typemap(argout) (MlirStringCallback callback, void *userData) "writeBack(jenv, $input, sink$argnum.get());"

%typemap(in, numinputs=0) JNIEnv * "$1 = jenv;"
%typemap(argout) JNIEnv * ""
