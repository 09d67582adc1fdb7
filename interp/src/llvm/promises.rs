//! What the attributes of arguments, results and functions promise.

use irsmith_ir::{Attr, AttrKind, Ir, Op, Value};

use crate::arithmetic::truncate;
use crate::machine::Machine;
use crate::memory::{Owner, Rights};
use crate::stop::{Reason, Step, require};
use crate::value::Val;

/// Those that say nothing of behaviour, or that are dealt with elsewhere.
#[rustfmt::skip]
const HANDLED: [&str; 16] = [
    "byval", "elementtype", "immarg", "inreg", "nest", "noalias", "nocapture", "nofree", "noundef",
    "readnone", "readonly", "signext", "sret", "writable", "writeonly", "zeroext",
];

/// The attributes of one argument or result, without their `llvm.`.
pub(super) struct Promises<'m>(Vec<(&'m str, Attr)>);

impl<'m> Promises<'m> {
    /// Those at `position` in the list called `list`.
    pub fn at(ir: &'m Ir, op: Op, list: &str, position: usize) -> Self {
        let list = ir.inherent(op, list).and_then(|it| ir.as_array(it)).unwrap_or_default();
        let fields = match list.get(position).map(|&it| ir.attr_kind(it)) {
            Some(AttrKind::Dictionary(fields)) => fields.entries(),
            _ => &[],
        };
        let own = |&(name, attr)| Some((ir.text(name).strip_prefix("llvm.")?, attr));
        Self(fields.iter().filter_map(own).collect())
    }

    pub fn get(&self, name: &str) -> Option<Attr> {
        self.0.iter().find(|it| it.0 == name).map(|it| it.1)
    }

    pub fn can_poison(&self) -> bool {
        self.0.iter().any(|it| !HANDLED.contains(&it.0))
    }

    fn rights(&self) -> Rights {
        let lacks = |names: [&str; 2]| names.iter().all(|name| self.get(name).is_none());
        Rights { reads: lacks(["readnone", "writeonly"]), writes: lacks(["readnone", "readonly"]) }
    }
}

/// What a buffer allowed before a function that is still running promised to do less with it.
pub(crate) struct Pledge {
    call_depth: usize,
    buffer: usize,
    before: Rights,
}

fn body(ir: &Ir, attr: Attr) -> &str {
    if let AttrKind::Dialect { body: Some(body), .. } = ir.attr_kind(attr) { body } else { "" }
}

/// What `function` says that it does to one `kind` of memory.
fn declared_rights(ir: &Ir, function: Op, kind: &str) -> Rights {
    let effects = ir.inherent(function, "memory_effects").or(ir.inherent(function, "memory"));
    let mut fields = effects.map_or("", |it| body(ir, it)).split(',');
    let effect = fields.find_map(|field| field.trim().strip_prefix(kind)?.strip_prefix(" = "));
    let has = |word| effect.is_none_or(|it| it.contains(word));
    Rights { reads: has("read"), writes: has("write") }
}

/// Whether `bits` are in the half-open and perhaps wrapping range `iN, LOW, HIGH`.
fn is_in_range(range: &str, bits: u128) -> Option<bool> {
    let mut numbers = range.trim_start_matches('i').split(',').map(|it| it.trim().parse::<i128>());
    let [width, low, high] = [(); 3].map(|()| numbers.next()?.ok());
    let (width, low) = (u32::try_from(width?).ok().filter(|it| (1..=128).contains(it))?, low?);
    let from_low = |number: u128| truncate(number.wrapping_sub(low as u128), width);
    Some(from_low(bits) < from_low(high? as u128))
}

fn has_poison(val: &Val) -> bool {
    match val {
        Val::Aggregate(members) => members.iter().any(has_poison),
        _ => val.lanes().iter().any(Val::is_poison),
    }
}

impl Machine<'_> {
    /// `val`, or poison if it is not what was promised.
    pub(super) fn promised(&self, mut val: Val, promises: &Promises) -> Step<Val> {
        for &(name, attr) in &promises.0 {
            let number = self.ir.as_bits(attr).unwrap_or(1) as u64;
            let holds = match (name, &val) {
                _ if HANDLED.contains(&name) || val.is_poison() => Some(true),
                ("nonnull", &Val::Pointer(pointer)) => Some(self.address(pointer) != 0),
                ("align", &Val::Pointer(pointer)) => Some(self.is_aligned(pointer, number)),
                ("dereferenceable", &Val::Pointer(pointer)) => {
                    self.check_extent(pointer, number).map(|()| Some(true))?
                }
                ("range", Val::Bits(word)) => is_in_range(body(self.ir, attr), word.0),
                _ => None,
            };
            match holds {
                Some(true) => {}
                Some(false) => val = Val::Poison,
                None => self.doubt("an attribute of an argument or a result is not checked"),
            }
        }
        let must_be_defined = promises.get("noundef").is_some();
        require(!(must_be_defined && has_poison(&val)), Reason::BrokenPromise).map(|()| val)
    }

    /// The operand at `position` of a call or an intrinsic, as its argument number `argument`.
    pub(super) fn promised_operand(&self, position: usize, argument: usize) -> Step<Val> {
        let promises = Promises::at(self.ir, self.current, "arg_attrs", argument);
        self.promised(self.operand(position)?.clone(), &promises)
    }

    /// Holds `function`, which has just been entered, to what it says that it leaves alone. We do
    /// not follow which pointer an access comes from, so each promise covers a whole buffer.
    pub(super) fn make_pledges(&mut self, function: Op, parameters: &[Value]) {
        let ir = self.ir;
        let buffer_of = |val: &Val| val.as_pointer().and_then(|it| it.target()).ok();
        let mut pledges = Vec::new();
        for (position, &parameter) in parameters.iter().enumerate() {
            let promises = Promises::at(ir, function, "arg_attrs", position);
            let Some(buffer) = buffer_of(self.get(parameter)) else { continue };
            let is_used = |value| !ir.uses(value).is_empty();
            let shares = |&other: &Value| {
                other != parameter && is_used(other) && buffer_of(self.get(other)) == Some(buffer)
            };
            let is_shared = parameters.iter().any(shares);
            let is_global = self.memory.buffers[buffer].owner == Owner::Global;
            let rights = promises.rights().and(declared_rights(ir, function, "argMem"));
            let is_exclusive = promises.get("noalias").is_some() && is_used(parameter);
            match () {
                () if promises.get("byval").is_some() => {}
                () if is_exclusive && is_shared => pledges.push((buffer, Rights::READ)),
                () if !is_shared && !is_global => pledges.push((buffer, rights)),
                () if is_exclusive || rights != Rights::ALL => {
                    self.doubt("an argument with a promise can be reached in another way");
                }
                () => {}
            }
        }
        let other = declared_rights(ir, function, "other");
        if other != Rights::ALL {
            let is_passed = |buffer| parameters.iter().any(|&it| buffer_of(self.get(it)) == buffer);
            let globals = self.memory.globals.values().map(buffer_of).filter(|&it| !is_passed(it));
            let is_variable = |&it: &usize| self.memory.buffers[it].owner == Owner::Global;
            pledges.extend(globals.flatten().filter(is_variable).map(|buffer| (buffer, other)));
        }
        for (buffer, rights) in pledges.into_iter().filter(|it| it.1 != Rights::ALL) {
            let before = self.memory.buffers[buffer].rights;
            self.memory.buffers[buffer].rights = before.and(rights);
            self.pledges.push(Pledge { call_depth: self.call_depth, buffer, before });
        }
    }

    /// Ends the pledges of the function that is returning.
    pub(super) fn end_pledges(&mut self) {
        while let Some(pledge) = self.pledges.pop_if(|it| it.call_depth >= self.call_depth) {
            self.memory.buffers[pledge.buffer].rights = pledge.before;
        }
    }
}
