// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The values that go in and out of the code that a [`Jit`](crate::Jit) has compiled.
//!
//! | MLIR | As an [`Argument`] | As a [`Returned`] value | As a host function's [`Parameter`] |
//! | --- | --- | --- | --- |
//! | A number | A [`Scalar`] | A `Scalar` | A `Scalar` |
//! | A memref of rank 1 | `&[T]`, `&mut [T]` | `Vec<T>` | `&[T]`, `&mut [T]` |
//! | Any memref | `Buffer<&[T]>`, `Buffer<&mut [T]>` | `Buffer<Vec<T>>` | `Buffer<&[T]>`, `Buffer<&mut [T]>` |
//!
//! Several arguments or results are a tuple, and none is `()`. [`NativeValues`] is for a
//! signature that is known only at run time.
//!
//! ```
//! # use mlir_graft::melior::{Context, dialect::DialectRegistry, utility::register_all_dialects};
//! # let registry = DialectRegistry::new();
//! # register_all_dialects(&registry);
//! # let context = Context::new_with_registry(&registry, true);
//! use mlir_graft::{ContextExt, Jit, native};
//!
//! let module = context.parse_module(
//!     "func.func @corner(%m: memref<2x2xi32>) -> i32 {
//!        %one = arith.constant 1 : index
//!        %x = memref.load %m[%one, %one] : memref<2x2xi32>
//!        return %x : i32
//!      }",
//! )?;
//! // SAFETY: The signature fixes the sizes, and the code only reads within them.
//! let corner = unsafe { Jit::new(&module) }?.function("corner")?;
//! let matrix = native::Buffer::new(vec![1, 2, 3, 4], [2, 2]);
//! assert_eq!(corner.call::<i32>((&matrix,))?, 4);
//! # Ok::<(), mlir_graft::Error>(())
//! ```

mod arguments;
mod buffer;
mod host_function;
mod results;
mod scalar;
mod values;

pub use arguments::{Argument, Arguments};
pub use buffer::Buffer;
pub use host_function::{HostFunction, HostResults, Parameter};
pub use results::{Results, Returned};
pub use scalar::{Bf16, F16, NativeType, Scalar, ScalarKind};
pub use values::NativeValues;

/// The longest tuple of arguments or of results.
pub(crate) const MAXIMUM_ARITY: usize = 12;

/// Invokes a macro for each length of tuple, with a type, a variable and a position for each item.
macro_rules! for_tuples {
    ($macro:ident) => {
        for_tuples!(@ $macro [] (A a 0) (B b 1) (C c 2) (D d 3) (E e 4) (F f 5) (G g 6) (H h 7)
            (I i 8) (J j 9) (K k 10) (L l 11));
    };
    (@ $macro:ident [$($done:tt)*]) => {
        $macro!($($done)*);
    };
    (@ $macro:ident [$($done:tt)*] $next:tt $($rest:tt)*) => {
        $macro!($($done)*);
        for_tuples!(@ $macro [$($done)* $next] $($rest)*);
    };
}
use for_tuples;
