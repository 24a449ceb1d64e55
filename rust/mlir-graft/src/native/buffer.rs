// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use std::ops::{Deref, DerefMut, Index, IndexMut};

/// Elements with a shape: a memref of any rank. `S` is `&[T]`, `&mut [T]` or `Vec<T>`.
///
/// A shape that reaches beyond its elements is an `InvalidArgument` of the call that it is
/// passed to.
///
/// ```
/// use mlir_graft::native::Buffer;
///
/// let elements = [1, 2, 3, 4, 5, 6];
/// let matrix = Buffer::new(&elements[..], [2, 3]);
/// let transposed = Buffer::strided(&elements[..], [(3, 1), (2, 3)]);
/// assert_eq!((matrix[[1, 0]], transposed[[0, 1]]), (4, 4));
/// assert_eq!(matrix.get(&[0, 3]), None);
/// ```
#[derive(Clone, Debug)]
pub struct Buffer<S> {
    elements: S,
    sizes: Vec<usize>,
    strides: Vec<usize>,
}

impl<T, S: Deref<Target = [T]>> Buffer<S> {
    /// A dense buffer of these sizes, with the last dimension innermost.
    pub fn new(elements: S, sizes: impl IntoIterator<Item = usize>) -> Self {
        let sizes = Vec::from_iter(sizes);
        let mut strides = vec![1_usize; sizes.len()];
        for inner in (1..sizes.len()).rev() {
            strides[inner - 1] = strides[inner].saturating_mul(sizes[inner]);
        }
        Self {
            elements,
            sizes,
            strides,
        }
    }

    /// A buffer with a size and a stride, in elements, for each dimension.
    pub fn strided(elements: S, dimensions: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let (sizes, strides) = dimensions.into_iter().unzip();
        Self {
            elements,
            sizes,
            strides,
        }
    }

    /// The size of each dimension.
    pub fn sizes(&self) -> &[usize] {
        &self.sizes
    }

    /// How many elements apart the neighbours in each dimension lie.
    pub fn strides(&self) -> &[usize] {
        &self.strides
    }

    /// The elements as they lie in memory, with any that the strides skip.
    pub fn elements(&self) -> &[T] {
        &self.elements
    }

    /// The elements as they lie in memory, to change.
    pub fn elements_mut(&mut self) -> &mut [T]
    where
        S: DerefMut,
    {
        &mut self.elements
    }

    /// What holds the elements.
    pub fn into_elements(self) -> S {
        self.elements
    }

    /// The element at a position. `None` outside the buffer, and for another rank.
    pub fn get(&self, position: &[usize]) -> Option<&T> {
        self.elements.get(self.offset(position)?)
    }

    /// The element at a position, to change. `None` outside the buffer, and for another rank.
    pub fn get_mut(&mut self, position: &[usize]) -> Option<&mut T>
    where
        S: DerefMut,
    {
        let offset = self.offset(position)?;
        self.elements.get_mut(offset)
    }

    fn offset(&self, position: &[usize]) -> Option<usize> {
        if position.len() != self.sizes.len() {
            return None;
        }
        let mut dimensions = position.iter().zip(&self.sizes).zip(&self.strides);
        dimensions.try_fold(0_usize, |offset, ((index, size), stride)| {
            (index < size).then(|| offset.checked_add(index.checked_mul(*stride)?))?
        })
    }
}

/// Panics where [`Buffer::get`] gives `None`.
impl<T, S: Deref<Target = [T]>, const RANK: usize> Index<[usize; RANK]> for Buffer<S> {
    type Output = T;

    #[track_caller]
    fn index(&self, position: [usize; RANK]) -> &T {
        match self.get(&position) {
            Some(element) => element,
            None => panic!("the buffer has no element at {position:?}"),
        }
    }
}

/// Panics where [`Buffer::get_mut`] gives `None`.
impl<T, S: DerefMut<Target = [T]>, const RANK: usize> IndexMut<[usize; RANK]> for Buffer<S> {
    #[track_caller]
    fn index_mut(&mut self, position: [usize; RANK]) -> &mut T {
        match self.get_mut(&position) {
            Some(element) => element,
            None => panic!("the buffer has no element at {position:?}"),
        }
    }
}
