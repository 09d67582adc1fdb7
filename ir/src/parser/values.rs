//! The names of values and blocks, and the regions that scope them.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Parser;
use super::cursor::{Lists, Parsed, Reader, fail};
use super::ops::Trailing;
use crate::limits::MAX_REGION_NESTING;
use crate::{Block, InsertPoint, Region, Type, Value};

/// A name with its sigil, and a position among the results that share it.
type Key<'a> = (&'a str, u32);

/// A value as written, before its type is known.
#[derive(Clone, Copy)]
pub(crate) struct Operand<'a> {
    pub(super) key: Key<'a>,
    pub(super) at: usize,
}

/// An argument of a block, as declared.
pub(crate) struct Argument<'a> {
    name: Operand<'a>,
    pub ty: Type,
    location: Option<Trailing<'a>>,
}

impl<'a> Argument<'a> {
    pub fn new(name: Operand<'a>, ty: Type) -> Self {
        Self { name, ty, location: None }
    }
}

/// What a name stands for, and where it was first used if it is not defined yet.
struct Binding<T> {
    target: T,
    pending: Option<usize>,
}

/// Names are mostly used soon after they are defined, so a table in that order stays in the cache.
type Names<K, V> = IndexMap<K, V, FxBuildHasher>;

fn first_pending<K, T>(names: &Names<K, Binding<T>>) -> Option<(usize, &K)> {
    let pending = names.iter().filter_map(|(key, binding)| Some((binding.pending?, key)));
    pending.min_by_key(|&(at, _)| at)
}

#[derive(Default)]
struct Values<'a> {
    /// Those of the open regions, outermost first.
    defined: Names<Key<'a>, Value>,
    /// Those that are used but not defined yet.
    awaited: Names<Key<'a>, Binding<Value>>,
}

#[derive(Default)]
pub(super) struct Scopes<'a> {
    values: Values<'a>,
    /// The emptied tables of isolated regions, kept for their capacity.
    spare: Vec<Values<'a>>,
    blocks: Names<&'a str, Binding<Block>>,
    /// Its arguments stand in for values that are used before they are defined.
    placeholders: Option<Block>,
    depth: usize,
}

impl<'a> Reader<'a> {
    /// `%name` or `%name#1`
    pub fn operand(&mut self) -> Parsed<Operand<'a>> {
        let mut operand = self.value_name()?;
        if self.peek() == b'#' && self.byte(self.at + 1).is_ascii_digit() {
            self.at += 1;
            operand.key.1 = self.unsigned()?;
        }
        Ok(operand)
    }

    /// The name of a value that is being defined.
    pub fn value_name(&mut self) -> Parsed<Operand<'a>> {
        let at = self.at;
        Ok(Operand { key: (self.prefixed(b'%', "a value")?, 0), at })
    }

    /// Any number of operands between commas.
    pub fn operands(&mut self) -> Parsed<Vec<Operand<'a>>> {
        if self.peek() == b'%' { self.separated(Self::operand) } else { Ok(Vec::new()) }
    }

    /// Any number of operands inside `brackets`.
    pub fn operands_in(&mut self, brackets: &str) -> Parsed<Vec<Operand<'a>>> {
        self.list(brackets, Self::operand)
    }

    /// `%name: type`
    pub fn argument(&mut self) -> Parsed<Argument<'a>> {
        Ok(Argument::new(self.value_name()?, self.colon_type()?))
    }

    /// Reads the location that may follow an argument.
    pub fn located(&mut self, argument: Argument<'a>) -> Parsed<Argument<'a>> {
        Ok(Argument { location: self.trailing_location()?, ..argument })
    }
}

impl<'a> Parser<'a> {
    pub fn resolve(&mut self, operand: Operand<'a>, ty: Type) -> Parsed<Value> {
        let Values { defined, awaited } = &mut self.scopes.values;
        let value = defined.get(&operand.key).copied().unwrap_or_else(|| {
            let stand_in = || {
                let block =
                    *self.scopes.placeholders.get_or_insert_with(|| self.ir.create_block(&[]));
                Binding { target: self.ir.add_argument(block, ty), pending: Some(operand.at) }
            };
            awaited.entry(operand.key).or_insert_with(stand_in).target
        });
        self.expect_type(operand, value, self.ir.type_of(value), ty).map(|()| value)
    }

    /// Two mentions of `value` must agree. What one leaves to a placeholder, the other may say.
    fn expect_type(&mut self, name: Operand, value: Value, before: Type, now: Type) -> Parsed {
        if before == now {
            return Ok(());
        }
        if let Some(ty) = self.cx.unify(before, now) {
            self.ir.set_type(value, ty);
            return Ok(());
        }
        let (before, now) = (self.cx.type_to_string(before), self.cx.type_to_string(now));
        fail(name.at, format!("'{}' has the type {now} here, but {before} before", name.key.0))
    }

    pub(super) fn define(&mut self, name: Operand<'a>, value: Value) -> Parsed {
        let Values { defined, awaited } = &mut self.scopes.values;
        if defined.insert(name.key, value).is_some() {
            return fail(name.at, format!("'{}' is already defined", name.key.0));
        }
        match if awaited.is_empty() { None } else { awaited.swap_remove(&name.key) } {
            None => Ok(()),
            Some(Binding { target, .. }) => {
                self.ir.replace_all_uses(target, value);
                self.expect_type(name, value, self.ir.type_of(target), self.ir.type_of(value))
            }
        }
    }

    fn all_values_defined(&self) -> Parsed {
        match first_pending(&self.scopes.values.awaited) {
            Some((at, (name, 0))) => fail(at, format!("'{name}' is not defined here")),
            Some((at, (name, number))) => {
                fail(at, format!("'{name}#{number}' is not defined here"))
            }
            None => Ok(()),
        }
    }

    fn all_blocks_defined(&self) -> Parsed {
        match first_pending(&self.scopes.blocks) {
            Some((at, name)) => {
                fail(at, format!("the block '{name}' is not defined in this region"))
            }
            None => Ok(()),
        }
    }

    pub(super) fn close_file_scope(&mut self) -> Parsed {
        if let Some(block) = self.scopes.placeholders {
            self.ir.free_block(block);
        }
        self.all_blocks_defined().and_then(|()| self.all_values_defined())
    }

    /// `^name`
    pub fn successor(&mut self) -> Parsed<Block> {
        let (at, name) = (self.position(), self.prefixed(b'^', "a block")?);
        let new = || Binding { target: self.ir.create_block(&[]), pending: Some(at) };
        Ok(self.scopes.blocks.entry(name).or_insert_with(new).target)
    }

    /// A region that sees no names from outside, and so may reuse them.
    pub fn isolated_region(&mut self, arguments: Vec<Argument<'a>>) -> Parsed<Region> {
        let inner = self.scopes.spare.pop().unwrap_or_default();
        let outer = std::mem::replace(&mut self.scopes.values, inner);
        let region = self.region(arguments)?;
        self.all_values_defined()?;
        self.scopes.spare.push(std::mem::replace(&mut self.scopes.values, outer));
        Ok(region)
    }

    /// `{ blocks }`, whose entry block has `arguments` if the op's own syntax declared any.
    pub fn region(&mut self, arguments: Vec<Argument<'a>>) -> Parsed<Region> {
        if self.scopes.depth >= MAX_REGION_NESTING {
            return fail(
                self.position(),
                format!("regions nest deeper than the limit of {MAX_REGION_NESTING}"),
            );
        }
        self.expect("{")?;
        let region = self.ir.create_region();
        let outer_blocks = std::mem::take(&mut self.scopes.blocks);
        let outer_values = self.scopes.values.defined.len();
        self.scopes.depth += 1;

        let mut block = self.unlabelled_entry(region, arguments)?;
        while !self.eat("}") {
            match block {
                Some(block) if self.peek() != b'^' => {
                    let op = self.op()?;
                    for &op in self.preceding.iter().chain([&op]) {
                        self.ir.insert(op, InsertPoint::End(block));
                    }
                    self.preceding.clear();
                }
                _ => block = Some(self.block_label(region)?),
            }
        }

        self.all_blocks_defined()?;
        self.scopes.depth -= 1;
        self.scopes.blocks = outer_blocks;
        self.scopes.values.defined.truncate(outer_values);
        Ok(region)
    }

    #[inline(never)]
    fn unlabelled_entry(
        &mut self,
        region: Region,
        arguments: Vec<Argument<'a>>,
    ) -> Parsed<Option<Block>> {
        match self.peek() {
            b'^' | b'}' if arguments.is_empty() => return Ok(None),
            b'^' => {
                return fail(
                    self.position(),
                    "an entry block whose arguments are named takes no label",
                );
            }
            _ => {}
        }
        let block = self.ir.append_block(region, &[]);
        for argument in arguments {
            let Values { defined, awaited } = &self.scopes.values;
            if defined.contains_key(&argument.name.key) || awaited.contains_key(&argument.name.key)
            {
                return fail(
                    argument.name.at,
                    format!("'{}' is already in use", argument.name.key.0),
                );
            }
            self.add_argument(block, argument)?;
        }
        Ok(Some(block))
    }

    fn add_argument(&mut self, block: Block, argument: Argument<'a>) -> Parsed {
        let value = self.ir.add_argument(block, argument.ty);
        if let Some(location) = argument.location {
            self.place(crate::Entity::Value(value), location);
        }
        self.define(argument.name, value)
    }

    #[inline(never)]
    fn block_label(&mut self, region: Region) -> Parsed<Block> {
        let at = self.position();
        let block = self.successor()?;
        let name = &self.source[at..self.previous_end];
        if self.scopes.blocks.get_mut(name).and_then(|binding| binding.pending.take()).is_none() {
            return fail(at, format!("the block '{name}' is already defined"));
        }
        self.ir.insert_block(block, region, self.ir.blocks(region).len());
        if self.sees("(") {
            self.list("()", |this| {
                let argument = this.argument()?;
                let argument = this.located(argument)?;
                this.add_argument(block, argument)
            })?;
        }
        self.expect(":").map(|()| block)
    }
}
