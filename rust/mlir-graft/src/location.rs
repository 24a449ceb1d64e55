// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Taking locations apart, and putting them together.

use crate::{
    Error, ErrorKind, Position, Result,
    context::{self, Sealed},
    ffi::*,
};
use melior::{
    Context,
    ir::{Attribute, AttributeLike, Location},
};
use std::borrow::Cow;

/// The outermost layer of a location. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum LocationKind<'c> {
    /// Nothing is known: `unknown`.
    Unknown,
    /// A place in a file: `"a.calc":3:7`.
    File {
        /// The file's name.
        file: Cow<'c, str>,
        /// The line.
        line: u32,
        /// The column.
        column: u32,
    },
    /// A stretch of a file: `"a.calc":3:7 to 4:2`.
    Range {
        /// The file's name.
        file: Cow<'c, str>,
        /// The line and the column where it starts.
        start: (u32, u32),
        /// The line and the column where it ends.
        end: (u32, u32),
    },
    /// A name for a location: `"total"("a.calc":3:7)`.
    Name {
        /// The name.
        name: Cow<'c, str>,
        /// What is named, which may be unknown.
        child: Location<'c>,
    },
    /// Code that has been inlined: `callsite(callee at caller)`.
    CallSite {
        /// Where the code came from.
        callee: Location<'c>,
        /// Where the call was.
        caller: Location<'c>,
    },
    /// Several locations at once: `fused<metadata>[first, second]`.
    Fused {
        /// The parts.
        locations: Vec<Location<'c>>,
        /// What is said about them.
        metadata: Option<Attribute<'c>>,
    },
    /// A location of any other class, such as a dialect's own.
    Other(Location<'c>),
}

impl<'c> LocationKind<'c> {
    /// Makes the location. MLIR simplifies a fused one: it drops unknown and repeated parts.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` if a part belongs to another context.
    pub fn to_location(&self, context: &'c Context) -> Result<Location<'c>> {
        let require_own = |owner: MlirContext| match owner.ptr == context.to_raw().ptr {
            true => Ok(()),
            false => Err(Error::with_kind(
                ErrorKind::InvalidArgument,
                "a part of the location belongs to another context",
            )),
        };
        let own = |part: &Location| {
            require_own(unsafe { mlirLocationGetContext(part.to_raw()) }).map(|()| part.to_raw())
        };
        let context = context.to_raw();
        unsafe {
            Ok(Location::from_raw(match self {
                Self::Unknown => mlirLocationUnknownGet(context),
                Self::File { file, line, column } => {
                    mlirLocationFileLineColGet(context, string(file), *line, *column)
                }
                Self::Range { file, start, end } => {
                    let file = string(file);
                    mlirLocationFileLineColRangeGet(context, file, start.0, start.1, end.0, end.1)
                }
                Self::Name { name, child } => {
                    mlirLocationNameGet(context, string(name), own(child)?)
                }
                Self::CallSite { callee, caller } => {
                    mlirLocationCallSiteGet(own(callee)?, own(caller)?)
                }
                Self::Fused {
                    locations,
                    metadata,
                } => {
                    if let Some(metadata) = metadata {
                        require_own(mlirAttributeGetContext(metadata.to_raw()))?;
                    }
                    let parts = locations.iter().map(own).collect::<Result<Vec<_>>>()?;
                    let metadata = attribute_or_null(*metadata);
                    mlirLocationFusedGet(context, signed(parts.len()), parts.as_ptr(), metadata)
                }
                Self::Other(location) => own(location)?,
            }))
        }
    }
}

impl Sealed for Location<'_> {}

/// Methods for [`melior::ir::Location`]. Unlike melior's accessors, they check its class.
#[expect(private_bounds, reason = "sealed, so that methods can be added")]
pub trait LocationExt<'c>: Sealed {
    /// What the location is made of.
    fn kind(&self) -> LocationKind<'c>;

    /// The first place in a file that the location names, at any depth.
    fn position(&self) -> Option<Position>;
}

impl<'c> LocationExt<'c> for Location<'c> {
    fn kind(&self) -> LocationKind<'c> {
        let raw = self.to_raw();
        unsafe {
            if mlirLocationIsAFileLineColRange(raw) {
                read_range(raw)
            } else if mlirLocationIsAName(raw) {
                LocationKind::Name {
                    name: text(mlirLocationNameGetName(raw)),
                    child: Location::from_raw(mlirLocationNameGetChildLoc(raw)),
                }
            } else if mlirLocationIsACallSite(raw) {
                LocationKind::CallSite {
                    callee: Location::from_raw(mlirLocationCallSiteGetCallee(raw)),
                    caller: Location::from_raw(mlirLocationCallSiteGetCaller(raw)),
                }
            } else if mlirLocationIsAFused(raw) {
                let mut parts = vec![NULL_LOCATION; mlirLocationFusedGetNumLocations(raw) as usize];
                mlirLocationFusedGetLocations(raw, parts.as_mut_ptr());
                let parts = parts.into_iter();
                LocationKind::Fused {
                    locations: parts.map(|part| Location::from_raw(part)).collect(),
                    metadata: Attribute::from_option_raw(mlirLocationFusedGetMetadata(raw)),
                }
            } else if *self == Location::unknown(context::borrow(mlirLocationGetContext(raw))) {
                LocationKind::Unknown
            } else {
                LocationKind::Other(*self)
            }
        }
    }

    fn position(&self) -> Option<Position> {
        let found = unsafe { graftLocationFindPosition(self.to_raw()) };
        if found.ptr.is_null() {
            return None;
        }
        let (file, (line, column)) = unsafe { read_start(found) };
        Some(Position {
            file: file.into_owned(),
            line: line as usize,
            column: column as usize,
        })
    }
}

unsafe fn text<'c>(identifier: MlirIdentifier) -> Cow<'c, str> {
    String::from_utf8_lossy(unsafe { to_bytes(mlirIdentifierStr(identifier)) })
}

unsafe fn read_start<'c>(range: MlirLocation) -> (Cow<'c, str>, (u32, u32)) {
    unsafe {
        let line = mlirLocationFileLineColRangeGetStartLine(range) as u32;
        let column = mlirLocationFileLineColRangeGetStartColumn(range) as u32;
        let file = text(mlirLocationFileLineColRangeGetFilename(range));
        (file, (line, column))
    }
}

unsafe fn read_range<'c>(range: MlirLocation) -> LocationKind<'c> {
    let (file, start @ (line, column)) = unsafe { read_start(range) };
    let end = unsafe {
        (
            mlirLocationFileLineColRangeGetEndLine(range) as u32,
            mlirLocationFileLineColRangeGetEndColumn(range) as u32,
        )
    };
    match start == end {
        true => LocationKind::File { file, line, column },
        false => LocationKind::Range { file, start, end },
    }
}
