// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `DataLayoutTypeInterface`.

use crate::{
    Answer, ErrorKind, Kind, OperationView, Parameters, Result,
    callback::{Model, answer, model},
    ffi::*,
};
use melior::ir::{Type, TypeLike};
use std::{marker::PhantomData, mem::ManuallyDrop};

/// The size and the alignments of a type.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub struct TypeLayout {
    /// The size of a value.
    pub size_in_bits: usize,
    /// The alignment that a value needs: in bytes, and a power of two.
    pub alignment: usize,
    /// The alignment that suits it best: a power of two, and no less than `alignment`.
    pub preferred_alignment: usize,
}

impl TypeLayout {
    /// A layout that prefers the alignment that it needs, in bytes.
    pub const fn new(size_in_bits: usize, alignment: usize) -> Self {
        Self {
            size_in_bits,
            alignment,
            preferred_alignment: alignment,
        }
    }
}

/// The layout rules in force at some op: MLIR's defaults, and the `dlti.dl_spec`
/// of the ops around it. It caches its answers, and stays on its thread.
///
/// ```
/// use mlir_graft::{ContextExt, DataLayout, ModuleExt, TypeLayout, melior::Context};
///
/// let context = Context::new();
/// let module = context.parse_module("")?;
/// let layout = DataLayout::at(module.view());
/// assert_eq!(layout.query(context.parse_type("i16")?)?, Some(TypeLayout::new(16, 2)));
/// assert_eq!(layout.query(context.parse_type("tensor<4xi16>")?)?, None);
/// # Ok::<(), mlir_graft::Error>(())
/// ```
pub struct DataLayout<'a> {
    rules: Owned<GraftDataLayout>,
    _ir: PhantomData<&'a ()>,
}

impl<'a> DataLayout<'a> {
    /// The rules at `op`.
    pub fn at(op: OperationView<'a>) -> Self {
        unsafe { Self::from_raw(graftDataLayoutCreate(op.to_raw())) }
    }

    unsafe fn from_raw(raw: GraftDataLayout) -> Self {
        Self {
            rules: unsafe { Owned::new(raw, graftDataLayoutDestroy) },
            _ir: PhantomData,
        }
    }

    /// The layout of any type, a C++ one too. `None` for a type without a fixed one, such as a
    /// tensor or a scalable vector.
    ///
    /// # Errors
    ///
    /// If a kind's callback fails, or if the type belongs to another context.
    pub fn query(&self, r#type: impl Into<Type<'a>>) -> Result<Option<TypeLayout>> {
        let r#type = r#type.into().to_raw();
        match query((0, 0, 0), |(size, alignment, preferred)| unsafe {
            graftDataLayoutQuery(self.rules.raw, r#type, size, alignment, preferred)
        }) {
            Ok((size, alignment, preferred)) => Ok(Some(TypeLayout {
                size_in_bits: size as usize,
                alignment: alignment as usize,
                preferred_alignment: preferred as usize,
            })),
            Err(error) if error.kind() == ErrorKind::Unsupported => Ok(None),
            Err(error) => Err(error),
        }
    }
}

model!(DataLayoutModel for GraftDataLayoutModel {
    getLayout(instance: MlirType, rules: GraftDataLayout, size: *mut isize, alignment: *mut isize, preferred: *mut isize);
});

impl Kind {
    /// Gives one layout to every type of the kind. `alignment` is in bytes, and a
    /// power of two.
    ///
    /// A buffer of a type without a layout is never moved to the stack. Any other
    /// pass that needs that layout fails with an error.
    ///
    /// ```
    /// use mlir_graft::{Dialect, Kind};
    ///
    /// Dialect::new("calc").type_kind(Kind::new("money").data_layout(64, 8)).verify()?;
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn data_layout(self, size_in_bits: usize, alignment: usize) -> Self {
        self.step(move |kind| unsafe {
            graftKindDefinitionSetDataLayout(kind, signed(size_in_bits), signed(alignment))
        })
    }

    /// Asks a callback for the layout of each type, or `None` if it has none. The
    /// [`DataLayout`] answers for the types that it is made of.
    ///
    /// ```
    /// use mlir_graft::{Dialect, Kind, TypeLayout, types::ANY};
    ///
    /// let pair = Kind::new("pair").type_parameter("half", ANY).data_layout_with(|pair, layout| {
    ///     let Some(half) = layout.query(pair.r#type("half").unwrap())? else { return Ok(None) };
    ///     let stride = half.size_in_bits.next_multiple_of(8 * half.alignment);
    ///     Ok(Some(TypeLayout { size_in_bits: 2 * stride, ..half }))
    /// });
    /// Dialect::new("calc").type_kind(pair).verify()?;
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn data_layout_with<A: Answer<Option<TypeLayout>>>(
        self,
        ask: impl for<'a> Fn(Parameters<'a>, &DataLayout<'a>) -> A + Send + Sync + 'static,
    ) -> Self {
        let model = DataLayoutModel {
            getLayout: Some(Box::new(
                move |instance, rules, size, alignment, preferred| unsafe {
                    let parameters = Parameters::of_type(instance);
                    let rules = ManuallyDrop::new(DataLayout::from_raw(rules));
                    let Some(layout) = ask(parameters, &rules).into_result()? else {
                        return Ok(());
                    };
                    answer(size, signed(layout.size_in_bits))?;
                    answer(alignment, signed(layout.alignment))?;
                    answer(preferred, signed(layout.preferred_alignment))
                },
            )),
        };
        self.step(|kind| unsafe { graftKindDefinitionAddDataLayout(kind, &model.into_raw()) })
    }
}
