// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `MemoryEffectOpInterface`, and the traits that stand for it.

use crate::{
    Answer, Interface, Op, OpView, OperationView, Result, ValueView,
    callback::{model, view_of},
    ffi::*,
};
use melior::ir::{Attribute, AttributeLike};
use std::{borrow::Cow, fmt, marker::PhantomData};

c_enum! {
    /// What an op does to memory.
    #[allow(missing_docs)]
    EffectKind {
        Allocate = GraftEffectAllocate,
        Free = GraftEffectFree,
        Read = GraftEffectRead,
        Write = GraftEffectWrite,
    }
}

/// What an effect acts on.
#[derive(Clone, Copy)]
pub struct Resource(GraftResource);

// A resource is immutable and lives as long as the process.
unsafe impl Send for Resource {}
unsafe impl Sync for Resource {}

impl Resource {
    /// The custom resource of this name, the same for every caller. This takes
    /// a lock: keep the result.
    ///
    /// # Panics
    ///
    /// If `name` is empty.
    pub fn named(name: &str) -> Self {
        let raw = unsafe { graftResourceGet(string(name)) };
        assert!(!raw.ptr.is_null(), "a resource needs a name");
        Self(raw)
    }

    /// What is freed when the enclosing `AutomaticAllocationScope` ends.
    pub fn automatic_allocation_scope() -> Self {
        Self(unsafe { graftResourceGetAutomaticAllocationScope() })
    }

    /// The resource's name.
    pub fn name(self) -> Cow<'static, str> {
        String::from_utf8_lossy(unsafe { to_bytes(graftResourceGetName(self.0)) })
    }

    fn to_raw(self) -> GraftResource {
        self.0
    }
}

impl Default for Resource {
    fn default() -> Self {
        Self(unsafe { graftResourceGetDefault() })
    }
}

impl PartialEq for Resource {
    fn eq(&self, other: &Self) -> bool {
        self.0.ptr == other.0.ptr
    }
}

impl Eq for Resource {}

impl fmt::Debug for Resource {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.name())
    }
}

/// One memory effect of an op.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Effect<'a> {
    kind: EffectKind,
    target: Target<'a>,
    resource: Resource,
    stage: i32,
    full_region: bool,
}

#[derive(Clone, Copy, Debug)]
enum Target<'a> {
    None,
    Value(ValueView<'a>),
    Operand(usize),
    Symbol(Attribute<'a>),
}

impl<'a> Effect<'a> {
    /// An effect on no value in particular, on the default resource, at stage 0.
    pub fn new(kind: EffectKind) -> Self {
        Self {
            kind,
            target: Target::None,
            resource: Resource::default(),
            stage: 0,
            full_region: false,
        }
    }

    /// On an operand or a result of the op, or on an argument in its regions.
    pub fn on(self, value: ValueView<'a>) -> Self {
        Self {
            target: Target::Value(value),
            ..self
        }
    }

    /// On an operand by position, which matters if a value is passed twice.
    pub fn on_operand(self, index: usize) -> Self {
        Self {
            target: Target::Operand(index),
            ..self
        }
    }

    /// On what a symbol reference names.
    pub fn on_symbol(self, symbol: impl Into<Attribute<'a>>) -> Self {
        Self {
            target: Target::Symbol(symbol.into()),
            ..self
        }
    }

    /// On another resource.
    pub fn in_resource(self, resource: Resource) -> Self {
        Self { resource, ..self }
    }

    /// At another stage. An op's effects happen in the order of their stages.
    pub fn at_stage(self, stage: i32) -> Self {
        Self { stage, ..self }
    }

    /// Covering the whole of its value.
    pub fn on_full_region(self) -> Self {
        Self {
            full_region: true,
            ..self
        }
    }

    /// What the effect does.
    pub fn kind(self) -> EffectKind {
        self.kind
    }

    /// The value that it is on, in the answer of a query.
    pub fn value(self) -> Option<ValueView<'a>> {
        match self.target {
            Target::Value(value) => Some(value),
            _ => None,
        }
    }

    /// The symbol that it is on.
    pub fn symbol(self) -> Option<Attribute<'a>> {
        match self.target {
            Target::Symbol(symbol) => Some(symbol),
            _ => None,
        }
    }

    /// The resource that it is on.
    pub fn resource(self) -> Resource {
        self.resource
    }

    /// Its stage.
    pub fn stage(self) -> i32 {
        self.stage
    }

    /// Whether it covers the whole of its value.
    pub fn is_on_full_region(self) -> bool {
        self.full_region
    }

    unsafe fn from_raw(raw: GraftEffect) -> Result<Self> {
        unsafe {
            let value = ValueView::from_option_raw(graftEffectGetValue(raw)).map(Target::Value);
            let symbol = Attribute::from_option_raw(graftEffectGetSymbol(raw)).map(Target::Symbol);
            Ok(Self {
                kind: graftEffectGetKind(raw).try_into()?,
                target: value.or(symbol).unwrap_or(Target::None),
                resource: Resource(graftEffectGetResource(raw)),
                stage: graftEffectGetStage(raw),
                full_region: graftEffectIsOnFullRegion(raw),
            })
        }
    }
}

/// Where an effects callback puts its answer.
pub struct Effects<'a> {
    raw: GraftEffectList,
    _scope: Invariant<'a>,
}

impl<'a> Effects<'a> {
    /// Adds an effect.
    pub fn push(&mut self, effect: Effect<'a>) {
        unsafe {
            let raw = graftEffectListAdd(self.raw, effect.kind as i32);
            match effect.target {
                Target::None => {}
                Target::Value(value) => graftEffectSetValue(raw, value.to_raw()),
                Target::Operand(index) => graftEffectSetOperand(raw, signed(index)),
                Target::Symbol(symbol) => graftEffectSetSymbol(raw, symbol.to_raw()),
            }
            graftEffectSetResource(raw, effect.resource.0);
            graftEffectSetStage(raw, effect.stage);
            graftEffectSetOnFullRegion(raw, effect.full_region);
        }
    }
}

impl Interface {
    /// `MemoryEffectOpInterface`.
    pub const MEMORY_EFFECTS: Self = Self::stock(graftInterfaceGetMemoryEffects);
}

model!(MemoryEffectsModel for GraftMemoryEffectsModel {
    getEffects(op: MlirOperation, effects: GraftEffectList);
});

impl<V: OpView + 'static> Op<V> {
    /// `Pure`: no memory effect, and always speculatable.
    pub fn pure(self) -> Self {
        self.step(|op| unsafe { graftOpDefinitionAddPure(op) })
    }

    /// `NoMemoryEffect`.
    pub fn no_memory_effect(self) -> Self {
        self.step(|op| unsafe { graftOpDefinitionAddNoMemoryEffect(op) })
    }

    /// `RecursiveMemoryEffects`: the op has the effects of the ops in its regions.
    pub fn recursive_memory_effects(self) -> Self {
        self.step(|op| unsafe { graftOpDefinitionAddRecursiveMemoryEffects(op) })
    }

    /// Declares an effect that every instance has, on the default resource.
    /// `target` names an operand, a result or a symbol attribute.
    ///
    /// ```
    /// # use mlir_graft::melior::{Context, dialect::DialectRegistry, utility::register_all_dialects};
    /// # let registry = DialectRegistry::new();
    /// # register_all_dialects(&registry);
    /// # let context = Context::new_with_registry(&registry, true);
    /// use mlir_graft::{ContextExt, Dialect, EffectKind, ModuleExt, Op, types};
    ///
    /// let peek = Op::new("peek").operand("buffer", types::ANY).effect(EffectKind::Read, "buffer");
    /// Dialect::new("calc").op(peek).load(&context)?;
    ///
    /// let module = context.parse_module(
    ///     r#"func.func @f(%m: memref<i8>) { "calc.peek"(%m) : (memref<i8>) -> () return }"#,
    /// )?;
    /// let peek = module.view().walk().find(|op| op.is("calc.peek")).unwrap();
    /// assert_eq!(peek.effects()?[0].value(), Some(peek.operand(0)));
    /// assert!(peek.would_be_trivially_dead()?);
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn effect(self, kind: EffectKind, target: &str) -> Self {
        self.resource_effect(kind, Some(target), Resource::default())
    }

    /// Declares an effect on any resource, and perhaps on no target. An extension can
    /// name none.
    pub fn resource_effect(
        self,
        kind: EffectKind,
        target: Option<&str>,
        resource: Resource,
    ) -> Self {
        self.named_step(target.unwrap_or_default(), move |op, target| unsafe {
            graftOpDefinitionAddEffect(op, kind as i32, target, resource.to_raw());
        })
    }

    /// Asks a callback for each instance's effects. Adding none says it has none.
    pub fn effects_with<A: Answer<()>>(
        self,
        collect: impl for<'a> Fn(V::At<'a>, &mut Effects<'a>) -> A + Send + Sync + 'static,
    ) -> Self {
        let model = MemoryEffectsModel {
            getEffects: Some(Box::new(move |op, raw| {
                collect(
                    unsafe { view_of::<V>(op) },
                    &mut Effects {
                        raw,
                        _scope: PhantomData,
                    },
                )
                .into_result()
            })),
        };
        self.model(graftOpDefinitionAddMemoryEffects, model)
    }
}

impl<'a> OperationView<'a> {
    /// The op's own effects.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the op lacks the interface, and `InvalidIr` if it was left malformed. A
    /// callback's failure is returned.
    pub fn effects(self) -> Result<Vec<Effect<'a>>> {
        query_effects(|list| unsafe { graftOperationGetEffects(self.to_raw(), list) })
    }

    /// The op's effects, with those of nested ops where it has recursive effects.
    /// `None` if some are unknown.
    ///
    /// # Errors
    ///
    /// `InvalidIr` if the op was left malformed. A callback's failure is returned.
    pub fn effects_recursively(self) -> Result<Option<Vec<Effect<'a>>>> {
        let mut known = false;
        let effects = query_effects(|list| unsafe {
            graftOperationGetEffectsRecursively(self.to_raw(), list, &mut known)
        })?;
        Ok(known.then_some(effects))
    }

    /// Whether the op and its nested ops are known to have no effect.
    ///
    /// # Errors
    ///
    /// `InvalidIr` if the op was left malformed. A callback's failure is returned.
    pub fn is_memory_effect_free(self) -> Result<bool> {
        query(false, |answer| unsafe {
            graftOperationIsMemoryEffectFree(self.to_raw(), answer)
        })
    }

    /// Whether passes would erase the op if its results were unused.
    ///
    /// # Errors
    ///
    /// `InvalidIr` if the op was left malformed. A callback's failure is returned.
    pub fn would_be_trivially_dead(self) -> Result<bool> {
        query(false, |answer| unsafe {
            graftOperationWouldBeTriviallyDead(self.to_raw(), answer)
        })
    }
}

fn query_effects<'a>(call: impl FnOnce(GraftEffectList) -> GraftError) -> Result<Vec<Effect<'a>>> {
    unsafe {
        let list = query(
            Owned::new(graftEffectListCreate(), graftEffectListDestroy),
            |list| call(list.raw),
        )?;
        (0..graftEffectListGetSize(list.raw))
            .map(|index| Effect::from_raw(graftEffectListGet(list.raw, index)))
            .collect()
    }
}
