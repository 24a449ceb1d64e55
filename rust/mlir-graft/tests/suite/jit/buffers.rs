// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use super::function;
use crate::support::*;
use mlir_graft::native::{Buffer, NativeType, NativeValues, ScalarKind};

#[test]
fn slices_are_read_and_written_in_place() -> Result<()> {
    let add = function(
        "func.func @f(%x: memref<?xf32>, %y: memref<?xf32>) {
           linalg.add ins(%x, %y : memref<?xf32>, memref<?xf32>) outs(%y : memref<?xf32>)
           return
         }",
    );
    let (x, mut y) = ([1.0_f32, 2.0, 3.0], vec![10.0_f32; 3]);
    add.call::<()>((&x, &mut y))?;
    add.call::<()>((&x[1..], &mut y[..2]))?;
    add.call::<()>((&x[..0], &mut y[..0]))?;
    assert_eq!(y, [13.0, 15.0, 13.0]);
    Ok(())
}

const COPY: &str = "
    func.func @f(%x: memref<?x2xi16, strided<[?, ?]>>) -> (memref<?x2xi16>, index) {
      %c0 = arith.constant 0 : index
      %rows = memref.dim %x, %c0 : memref<?x2xi16, strided<[?, ?]>>
      %y = memref.alloc(%rows) : memref<?x2xi16>
      linalg.copy ins(%x : memref<?x2xi16, strided<[?, ?]>>) outs(%y : memref<?x2xi16>)
      return %y, %rows : memref<?x2xi16>, index
    }";

type Copied = (Buffer<Vec<i16>>, usize);

#[test]
fn shaped_buffers_go_in_and_come_out() -> Result<()> {
    let copy = function(COPY);
    let (element, rank) = (ScalarKind::I16, Some(2));
    assert_eq!(copy.arguments(), [NativeType::Buffer { element, rank }]);
    assert_eq!(
        [0, 1, 2].map(|at| copy.static_size(0, at)),
        [None, Some(2), None]
    );

    let elements = [1_i16, 2, 3, 4, 5, 6];
    let (mut dense, rows): Copied = copy.call(Buffer::strided(&elements[..], [(3, 1), (2, 3)]))?;
    assert_eq!((rows, dense.sizes()), (3, &[3, 2][..]));
    assert_eq!(dense.elements(), [1, 4, 2, 5, 3, 6]);
    dense[[2, 0]] = -1;
    assert_eq!(
        copy.call::<Copied>(&dense)?.0.into_elements(),
        [1, 4, 2, 5, -1, 6]
    );
    let (empty, _): Copied = copy.call(Buffer::new(&elements[..0], [0, 2]))?;
    assert_eq!((empty.sizes(), empty.get(&[0, 0])), (&[0, 2][..], None));
    Ok(())
}

#[test]
fn a_buffer_that_does_not_fit_is_refused() {
    let (copy, six) = (function(COPY), &[0_i16; 6][..]);
    for outcome in [
        copy.call::<Copied>(six),
        copy.call(Buffer::new(six, [2, 3])),
        copy.call(Buffer::new(six, [4, 2])),
        copy.call(Buffer::new(six, [usize::MAX, 2])),
        copy.call(Buffer::strided(six, [(3, usize::MAX), (2, 1)])),
        copy.call(Buffer::new(&[0_i32; 6][..], [3, 2])),
    ] {
        refusal(outcome, ErrorKind::InvalidArgument);
    }
    let flat = copy.call::<(Vec<i16>, usize)>(Buffer::new(six, [3, 2]));
    assert_has(&refusal(flat, ErrorKind::InvalidArgument), "Vec<i16>");
}

#[test]
fn an_unranked_memref_takes_any_rank() -> Result<()> {
    let same =
        function("func.func @f(%x: memref<*xi1>) -> memref<*xi1> { return %x : memref<*xi1> }");
    let flags = [true, false];
    assert_eq!(same.call::<Vec<bool>>(&flags)?, flags);
    let single: Buffer<Vec<bool>> = same.call(Buffer::new(&flags[..1], []))?;
    assert!(single[[]]);
    let cube = same.call::<Vec<bool>>(Buffer::new(&flags[..], [1, 2, 1]));
    assert_has(&refusal(cube, ErrorKind::InvalidArgument), "rank 1");
    Ok(())
}

#[test]
fn a_list_of_results_has_views_of_the_arguments() -> Result<()> {
    let odd = function(
        "func.func @f(%x: memref<5xi64>) -> memref<2xi64, strided<[2], offset: 1>> {
           %y = memref.subview %x[1] [2] [2] : memref<5xi64> to memref<2xi64, strided<[2], offset: 1>>
           return %y : memref<2xi64, strided<[2], offset: 1>>
         }",
    );
    let elements = [0_i64, 10, 20, 30, 40];
    let mut arguments = NativeValues::new();
    arguments.push(Buffer::new(&elements[..], [6]));
    refusal(odd.call_with(&mut arguments), ErrorKind::InvalidArgument);
    arguments.clear();
    assert!(arguments.is_empty());
    arguments.push(&elements);

    let results = odd.call_with(&mut arguments)?;
    let view = results.view::<i64>(0)?;
    assert_eq!(
        (results.len(), view.strides(), view[[1]]),
        (1, &[2][..], 30)
    );
    assert!(std::ptr::eq(view.elements(), &elements[1..4]));
    assert_eq!(results.get::<Vec<i64>>(0)?, [10, 30]);
    refusal(results.view::<f64>(0), ErrorKind::InvalidArgument);
    refusal(results.get::<Vec<f64>>(0), ErrorKind::InvalidArgument);
    refusal(results.get::<i64>(0), ErrorKind::InvalidArgument);
    refusal(results.describe(1), ErrorKind::InvalidArgument);
    Ok(())
}
