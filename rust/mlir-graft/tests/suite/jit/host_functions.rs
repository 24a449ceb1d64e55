// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use super::compile_text;
use crate::support::*;
use mlir_graft::native::{Buffer, HostFunction};
use std::{
    num::TryFromIntError,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc, OnceLock,
        atomic::{AtomicI64, Ordering::Relaxed},
    },
};

fn calling<S>(source: &str, host: impl HostFunction<S>) -> JitFunction {
    let jit = compile_text(source, &JitOptions::new().host_function("host", host));
    jit.function("f").unwrap()
}

const SCALARS: &str = "
    func.func private @host(i64) -> i64
    func.func @f(%x: i64) -> i64 {
      %y = call @host(%x) : (i64) -> i64
      %z = arith.addi %y, %x : i64
      return %z : i64
    }";

#[test]
fn a_closure_lives_as_long_as_the_code() -> Result<()> {
    let total = Arc::new(AtomicI64::new(100));
    let shared = total.clone();
    let f = calling(SCALARS, move |x: i64| shared.fetch_add(x, Relaxed));
    assert!(f.may_call_host());
    assert_eq!([f.call::<i64>(1_i64)?, f.call(2_i64)?], [101, 103]);
    drop(f);
    assert_eq!(Arc::into_inner(total).unwrap().into_inner(), 103);
    Ok(())
}

#[test]
fn it_takes_and_returns_several_scalars() -> Result<()> {
    let f = calling(
        "func.func private @host(i8, f32, i1) -> (i1, f64, i8)
         func.func @f(%a: i8, %b: f32, %c: i1) -> (i1, f64, i8) {
           %r:3 = call @host(%a, %b, %c) : (i8, f32, i1) -> (i1, f64, i8)
           return %r#0, %r#1, %r#2 : i1, f64, i8
         }",
        |a: u8, b: f32, c: bool| (!c, f64::from(b), a - 1),
    );
    assert_eq!(
        f.call::<(bool, f64, u8)>((255_u8, -1.5_f32, false))?,
        (true, -1.5, 254)
    );
    Ok(())
}

#[test]
fn its_error_or_its_panic_reaches_the_caller_who_can_call_again() -> Result<()> {
    let f = calling(SCALARS, |x: i64| {
        assert!(x != 0, "broken on purpose");
        u64::try_from(x).map_err(Error::new)
    });
    let error = f.call::<i64>(-1_i64).unwrap_err();
    assert!(error.downcast_ref::<TryFromIntError>().is_some());
    let panic = catch_unwind(AssertUnwindSafe(|| f.call::<i64>(0_i64))).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&"broken on purpose"));
    assert_eq!(f.call::<i64>(4_i64)?, 8);
    Ok(())
}

#[test]
fn it_may_call_compiled_code_and_go_on_after_a_failure_there() -> Result<()> {
    static SUM: OnceLock<JitFunction> = OnceLock::new();
    let sum = SUM.get_or_init(|| {
        calling(SCALARS, |x: i64| match x {
            0 => Err(Error::new("the bottom")),
            _ => Ok(SUM.get().unwrap().call::<i64>(x - 1).unwrap_or(1000)),
        })
    });
    assert_eq!(sum.call::<i64>(4_i64)?, 1010);
    Ok(())
}

#[test]
fn one_that_does_not_fit_its_declaration_fails_the_call() {
    for f in [
        calling(SCALARS, || 0_i64),
        calling(SCALARS, |x: f64| x as i64),
        calling(SCALARS, |x: &[i64]| x[0]),
        calling(SCALARS, |x: i64| x as i32),
        calling(SCALARS, |_: i64| {}),
    ] {
        assert_has(
            &refusal(f.call::<i64>(1_i64), ErrorKind::CallbackFailed),
            "host",
        );
    }
}

/// `f` passes every `step`th of `%x`, and then `%y` or else `%x` itself.
const BUFFERS: &str = "
    func.func private @host(memref<2xi32, strided<[?]>>, memref<4xi32>)
    func.func @f(%x: memref<4xi32>, %y: memref<4xi32>, %step: index, %alias: i1) {
      %some = memref.subview %x[0] [2] [%step] : memref<4xi32> to memref<2xi32, strided<[?]>>
      %out = arith.select %alias, %x, %y : memref<4xi32>
      call @host(%some, %out) : (memref<2xi32, strided<[?]>>, memref<4xi32>) -> ()
      return
    }";

fn pass_buffers(f: &JitFunction, step: usize, alias: bool) -> Result<[i32; 4]> {
    let mut out = [0; 4];
    f.call::<()>((&mut [1, 2, 3, 4], &mut out, step, alias))?;
    Ok(out)
}

#[test]
fn it_reads_and_writes_buffers() -> Result<()> {
    let f = calling(BUFFERS, |from: &[i32], to: &mut [i32]| {
        to[2..].copy_from_slice(from)
    });
    assert_eq!(pass_buffers(&f, 1, false)?, [0, 0, 1, 2]);
    for step in [0, 3] {
        assert_has(
            &pass_buffers(&f, step, false).unwrap_err().to_string(),
            "`Buffer`",
        );
    }

    let f = calling(
        BUFFERS,
        |from: Buffer<&[i32]>, mut to: Buffer<&mut [i32]>| to[[0]] = from[[1]],
    );
    assert_eq!(pass_buffers(&f, 3, false)?, [4, 0, 0, 0]);
    Ok(())
}

#[test]
fn only_shared_buffers_may_overlap() -> Result<()> {
    let f = calling(BUFFERS, |_: &[i32], _: &mut [i32]| {});
    assert_has(
        &pass_buffers(&f, 1, true).unwrap_err().to_string(),
        "overlaps",
    );
    let f = calling(BUFFERS, |some: &[i32], all: &[i32]| {
        assert!(all.starts_with(some))
    });
    pass_buffers(&f, 1, true).map(drop)
}
