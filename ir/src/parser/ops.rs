//! Ops: what surrounds their custom syntax, and the generic form.

use smallvec::SmallVec;

use super::cursor::{Lists, Parsed, Reader, fail, foreign};
use super::values::{Argument, Operand};
use super::{Parser, legacy};
use crate::dialects::{Presence, Syntax};
use crate::{
    Attr, AttrKind, Block, Context, Dictionary, Entity, InsertPoint, Kind, Location, NewOp, Op,
    Region, SEGMENT_SIZES, Scf, Traits, Type, Value, syntax,
};

/// The parts of an op that is being read.
pub(crate) struct Draft<'a> {
    cx: &'a Context,
    pub kind: Kind,
    /// Where its name is.
    pub at: usize,
    pub location: Location,
    pub operands: SmallVec<[Value; 4]>,
    /// Where each group of operands ends.
    group_ends: SmallVec<[u32; 4]>,
    pub results: SmallVec<[Type; 4]>,
    pub successors: SmallVec<[Block; 4]>,
    pub regions: SmallVec<[Region; 4]>,
    pub attributes: Dictionary,
    pub(super) properties: Option<Attr>,
}

impl Draft<'_> {
    pub fn set(&mut self, name: &str, attr: Attr) {
        self.attributes.insert(self.cx, name, attr);
    }

    pub fn set_flag(&mut self, name: &str, is_on: bool) {
        if is_on {
            self.set(name, self.cx.attr(AttrKind::Unit));
        }
    }

    pub fn set_array(&mut self, name: &str, element: Type, values: impl IntoIterator<Item = i64>) {
        self.set(name, self.cx.dense_array_attr(element, values));
    }

    pub fn get(&self, name: &str) -> Option<Attr> {
        self.attributes.get(self.cx, name)
    }

    pub fn take(&mut self, name: &str) -> Option<Attr> {
        self.attributes.remove(self.cx, name)
    }

    /// Ends a group of operands, for `operandSegmentSizes`.
    pub fn end_group(&mut self) {
        self.group_ends.push(self.operands.len() as u32);
    }
}

/// The location after an op or argument. Only here may an alias be used before it is defined.
pub(super) enum Trailing<'a> {
    Known(Location),
    Alias(&'a str, usize),
}

impl<'a> Reader<'a> {
    pub(super) fn trailing_location(&mut self) -> Parsed<Option<Trailing<'a>>> {
        self.after("loc", |this| {
            this.enclosed("()", |this| {
                let at = this.at;
                if this.peek() == b'#' && this.is_alias(at) {
                    Ok(Trailing::Alias(this.prefixed(b'#', "an alias")?, at))
                } else {
                    this.location().map(Trailing::Known)
                }
            })
        })
    }

    /// Reads a location that has nothing to belong to.
    pub fn skip_location(&mut self) -> Parsed {
        self.trailing_location().map(drop)
    }

    /// `{attributes}`, if they come next.
    pub fn attributes(&mut self, draft: &mut Draft) -> Parsed {
        if self.peek() == b'{' && !self.sees("{-#") {
            self.entries_into(&mut draft.attributes)
        } else {
            Ok(())
        }
    }

    /// `attributes {...}`, if that comes next.
    pub fn keyword_attributes(&mut self, draft: &mut Draft) -> Parsed {
        self.after("attributes", |this| this.entries_into(&mut draft.attributes)).map(drop)
    }
}

/// Each name before the `=` of an op, and how many results it stands for.
type ResultNames<'a> = SmallVec<[(Operand<'a>, u32); 1]>;

impl<'a> Parser<'a> {
    // Regions recurse through this function, so what needs much stack is kept out of line.
    pub(super) fn op(&mut self) -> Parsed<Op> {
        let names = self.result_names()?;
        let is_generic = self.peek() == b'"';
        let mut draft = self.op_name()?;
        match draft.kind.row().map(|row| row.syntax) {
            Some(Syntax::Format(_)) if !is_generic => syntax::format::parse(self, &mut draft)?,
            Some(Syntax::Hooks(hooks)) if !is_generic => (hooks.parse)(self, &mut draft)?,
            _ => self.generic_op(&mut draft)?,
        }
        self.finish_op(&mut draft, &names)
    }

    #[inline(never)]
    fn result_names(&mut self) -> Parsed<ResultNames<'a>> {
        let mut names = ResultNames::new();
        if self.peek() == b'%' {
            self.separated(|this| {
                let name = this.value_name()?;
                match this.after(":", |this| this.unsigned())?.unwrap_or(1) {
                    0 => return fail(name.at, "a name stands for one result or more"),
                    count => names.push((name, count)),
                }
                Ok(())
            })?;
            self.expect("=")?;
        }
        Ok(names)
    }

    #[inline(never)]
    fn op_name(&mut self) -> Parsed<Draft<'a>> {
        let at = self.position();
        let kind = if self.peek() == b'"' { self.generic_name()? } else { self.custom_name()? };
        Ok(self.draft(kind, at))
    }

    pub fn draft(&mut self, kind: Kind, at: usize) -> Draft<'a> {
        let (line, column) = self.lines.locate(at);
        Draft {
            cx: self.cx,
            kind,
            at,
            location: Location::File { file: self.file, line, column },
            operands: SmallVec::new(),
            group_ends: SmallVec::new(),
            results: SmallVec::new(),
            successors: SmallVec::new(),
            regions: SmallVec::new(),
            attributes: Dictionary::default(),
            properties: None,
        }
    }

    fn generic_name(&mut self) -> Parsed<Kind> {
        let (at, name) = (self.position(), self.utf8_string()?);
        match Kind::from_name(&name).or_else(|| legacy::renamed(&name).or(legacy::replaced(&name)))
        {
            Some(kind) => Ok(kind),
            None if name.is_empty() || name.contains('\0') => fail(at, "this is no name for an op"),
            None if self.options.allow_unregistered => Ok(Kind::Unknown(self.cx.name(&name))),
            None => fail(
                at,
                format!(
                    "the op '{name}' is not registered; allow unregistered dialects to read it"
                ),
            ),
        }
    }

    pub fn custom_name(&mut self) -> Parsed<Kind> {
        let (at, name) = (self.position(), self.identifier("an op")?);
        let kind = match name {
            "module" | "unrealized_conversion_cast" => Kind::from_name(&format!("builtin.{name}")),
            "return" | "call" if self.in_async_function => {
                Kind::from_name(&format!("async.{name}"))
            }
            "return" => Some(crate::Func::Return.into()),
            "call" | "call_indirect" | "constant" => Kind::from_name(&format!("func.{name}")),
            _ => Kind::from_name(name).or_else(|| legacy::renamed(name)),
        };
        match kind.and_then(|kind| Some((kind, kind.row()?.syntax))) {
            Some((kind, Syntax::Format(_) | Syntax::Hooks(_))) => Ok(kind),
            _ if !name.contains('.') => fail(at, format!("there is no op called '{name}'")),
            _ => foreign(at, name),
        }
    }

    #[inline(never)]
    fn generic_op(&mut self, draft: &mut Draft<'a>) -> Parsed {
        let operands = self.operands_in("()")?;
        if self.eat("[") {
            draft.successors.extend(self.separated(Self::successor)?);
            self.expect("]")?;
        }
        if self.sees("<") {
            draft.properties = Some(self.enclosed("<>", |this| this.attr())?);
        }
        if self.eat("(") {
            draft.regions.push(self.region(Vec::new())?);
            while self.eat(",") {
                draft.regions.push(self.region(Vec::new())?);
            }
            self.expect(")")?;
        }
        self.generic_tail(draft, &operands)
    }

    #[inline(never)]
    fn generic_tail(&mut self, draft: &mut Draft<'a>, operands: &[Operand<'a>]) -> Parsed {
        self.attributes(draft)?;
        self.expect(":")?;
        self.signature(draft, operands)?;
        let Some(row) = draft.kind.row() else { return Ok(()) };
        let properties = match draft.properties.take().map(|attr| self.cx.attr_kind(attr)) {
            None => &[],
            Some(AttrKind::Dictionary(fields)) if draft.attributes.is_empty() => {
                draft.attributes = fields.clone();
                fields.entries()
            }
            Some(AttrKind::Dictionary(fields)) => {
                fields
                    .entries()
                    .iter()
                    .for_each(|&(name, attr)| draft.set(self.cx.text(name), attr));
                fields.entries()
            }
            Some(_) => return fail(draft.at, "the properties of this op must be a dictionary"),
        };
        legacy::upgrade(self, draft);
        // What another release adds to an op may change its meaning, so it must not pass for a
        // discardable attribute.
        let mut unknown = Dictionary::default();
        for name in properties.iter().map(|&(name, _)| self.cx.text(name)) {
            if !row.is_inherent(name)
                && let Some(attr) = draft.take(name)
            {
                unknown.insert(self.cx, name, attr);
            }
        }
        if !unknown.is_empty() {
            draft.properties = Some(self.cx.attr(AttrKind::Dictionary(unknown)));
        }
        Ok(())
    }

    /// `(operand types) -> result types`
    pub fn signature(&mut self, draft: &mut Draft, operands: &[Operand<'a>]) -> Parsed {
        let (inputs, results) = self.any_function_type()?;
        draft.results.extend(results);
        self.add_typed(draft, operands, &inputs)
    }

    /// Appends operands, each with its type.
    pub fn add_typed(
        &mut self,
        draft: &mut Draft,
        operands: &[Operand<'a>],
        types: &[Type],
    ) -> Parsed {
        if operands.len() != types.len() {
            let at = operands.first().map_or(draft.at, |first| first.at);
            return fail(
                at,
                format!("there are {} operands but {} types", operands.len(), types.len()),
            );
        }
        operands.iter().zip(types).try_for_each(|(&operand, &ty)| self.add(draft, &[operand], ty))
    }

    /// Appends operands of one type.
    pub fn add(&mut self, draft: &mut Draft, operands: &[Operand<'a>], ty: Type) -> Parsed {
        for &operand in operands {
            draft.operands.push(self.resolve(operand, ty)?);
        }
        Ok(())
    }

    /// Appends a whole group of operands of one type.
    pub fn add_group(&mut self, draft: &mut Draft, operands: &[Operand<'a>], ty: Type) -> Parsed {
        self.add(draft, operands, ty).map(|()| draft.end_group())
    }

    /// Reads and appends `%a, %b : type, type`, or nothing.
    pub fn typed_operands(&mut self, draft: &mut Draft) -> Parsed {
        let operands = self.operands()?;
        let types = self.after(":", |this| this.types())?.unwrap_or_default();
        self.add_typed(draft, &operands, &types)
    }

    /// Reads the next region of `draft`, and supplies the terminator if that was left out.
    pub fn body(&mut self, draft: &mut Draft, arguments: Vec<Argument<'a>>) -> Parsed {
        let region = self.region(arguments)?;
        draft.regions.push(region);
        self.terminate(draft, region);
        Ok(())
    }

    #[inline(never)]
    fn terminate(&mut self, draft: &Draft, region: Region) {
        let Some(row) = draft.kind.row() else { return };
        if self.ir.blocks(region).is_empty() && row.traits.contains(Traits::SINGLE_BLOCK) {
            self.ir.append_block(region, &[]);
        }
        let (Some(kind), Some(&block)) = (row.terminator, self.ir.blocks(region).last()) else {
            return;
        };
        if self
            .ir
            .last_op(block)
            .is_some_and(|last| self.ir.traits(last).contains(Traits::TERMINATOR))
        {
            return;
        }
        let regions = usize::from(kind == Scf::InParallel);
        let new = NewOp::new(kind).regions(regions).location(draft.location.clone());
        let terminator = self.ir.build(InsertPoint::End(block), new);
        if let Some(&region) = self.ir.regions(terminator).first() {
            self.ir.append_block(region, &[]);
        }
    }

    /// Creates the op, in no block.
    pub fn create(&mut self, draft: &mut Draft) -> Op {
        if let Some(row) = draft.kind.row() {
            if row.has_segments && !draft.group_ends.is_empty() {
                let (ends, mut start) = (std::mem::take(&mut draft.group_ends), 0);
                let sizes =
                    ends.into_iter().map(|end| i64::from(end - std::mem::replace(&mut start, end)));
                draft.set_array(SEGMENT_SIZES, Type::I32, sizes);
            }
            let present = if draft.attributes.is_empty() { &[] } else { row.attributes };
            for inherent in present.iter().filter(|it| it.presence == Presence::Defaulted) {
                if draft
                    .get(inherent.name)
                    .is_some_and(|attr| inherent.rule.is_default(self.cx, attr))
                {
                    draft.take(inherent.name);
                }
            }
        }
        let (attributes, location) =
            (std::mem::take(&mut draft.attributes), draft.location.clone());
        let op =
            self.ir.create_plain(draft.kind, &draft.operands, &draft.results, attributes, location);
        self.ir.set_properties(op, draft.properties);
        self.ir.set_successors(op, &draft.successors);
        draft.regions.iter().for_each(|&region| self.ir.attach_region(op, region));
        op
    }

    #[inline(never)]
    fn finish_op(&mut self, draft: &mut Draft<'a>, names: &ResultNames<'a>) -> Parsed<Op> {
        let op = self.create(draft);
        if let Some(location) = self.trailing_location()? {
            self.place(Entity::Op(op), location);
        }
        let named: u64 = names.iter().map(|&(_, count)| u64::from(count)).sum();
        if named != 0 && named != draft.results.len() as u64 {
            let results = draft.results.len();
            return fail(
                names[0].0.at,
                format!("the op has {results} results, but {named} are named"),
            );
        }
        let mut index = 0;
        for &(name, count) in names {
            for number in 0..count {
                self.define(
                    Operand { key: (name.key.0, number), ..name },
                    self.ir.results(op)[index],
                )?;
                index += 1;
            }
        }
        Ok(op)
    }

    pub(super) fn place(&mut self, entity: Entity, location: Trailing<'a>) {
        match (entity, location) {
            (_, Trailing::Alias(name, at)) => self.aliased_locations.push((entity, name, at)),
            (Entity::Op(op), Trailing::Known(location)) => self.ir.set_location(op, location),
            (Entity::Value(argument), Trailing::Known(location)) => {
                self.ir.set_argument_location(
                    argument,
                    Some(self.reader.cx.attr(AttrKind::Location(location))),
                );
            }
            (Entity::Region(_) | Entity::Block(_), _) => {}
        }
    }
}
