//! Stack slots and globals, pointers into them, and accesses of the right type or of another.

use std::fmt::Write;

use irsmith_ir::Scalar;
use itertools::Itertools;

use super::values::{NO_FAST_MATH, path_into};
use super::{Production, Ty, Value, Writer};
use crate::choices::Choices;

pub(super) const PRODUCTIONS: &[Production] = &[
    slot,
    load,
    load,
    store,
    store,
    field,
    field,
    pun,
    fill,
    copy,
    pick_pointer,
    stash_pointer,
    update,
];

const PLAIN: &str = "ordering = 0 : i64";
const UNALIGNED: &str = "alignment = 1 : i64, ordering = 0 : i64";
const DYNAMIC_INDEX: i32 = i32::MIN;
/// How many scalars of its memory a program returns at most.
const READ_BACK: usize = 10;

impl Writer<'_, '_> {
    pub(super) fn global(&mut self) {
        let (name, ty) = (self.name("g"), self.scalar_type());
        let (value, linkage) =
            (self.literal(&ty).unwrap_or_default(), self.u.one_of(&["internal", "external"]));
        let _ = writeln!(
            self.module,
            "\"llvm.mlir.global\"() <{{addr_space = 0 : i32, global_type = {ty}, linkage = #llvm.linkage<{linkage}>, \
             sym_name = \"{name}\", value = {value}, visibility_ = 0 : i64}}> ({{}}) : () -> ()"
        );
        self.globals.push((name, ty));
    }

    fn offer(&mut self, pointer: Value, pointee: Ty) -> Value {
        self.scope.push(Value { pointee: Some(pointee), ..pointer });
        self.scope[self.scope.len() - 1].clone()
    }

    fn alloca(&mut self, ty: &Ty) -> Value {
        let one = self.integer(&Ty::int(32), 1);
        self.hidden("alloca", &[one], &format!("elem_type = {ty}"), &Ty::Pointer)
    }

    /// A new slot, which most often has been written.
    fn new_slot(&mut self, ty: &Ty) -> Value {
        let slot = self.alloca(ty);
        if self.u.chance(10) {
            self.effect("intr.lifetime.start", std::slice::from_ref(&slot), "");
        }
        if !self.u.chance(10) {
            self.initialize(&slot, ty);
        }
        self.offer(slot, ty.clone())
    }

    fn initialize(&mut self, pointer: &Value, ty: &Ty) {
        if ty.members().is_empty() || self.u.chance(20) {
            let value = self.operand(ty);
            return self.effect("store", &[value, pointer.clone()], PLAIN);
        }
        for (index, member) in ty.members().iter().enumerate() {
            let field = self.gep(std::slice::from_ref(pointer), ty, &[0, index as i32]);
            self.initialize(&field, member);
        }
    }

    fn gep(&mut self, operands: &[Value], ty: &Ty, indices: &[i32]) -> Value {
        let (flags, indices) = (self.u.one_of(&[0, 3, 7]), indices.iter().join(", "));
        let properties = format!(
            "elem_type = {ty}, noWrapFlags = {flags} : i32, rawConstantIndices = array<i32: {indices}>"
        );
        self.hidden("getelementptr", operands, &properties, &Ty::Pointer)
    }

    /// A pointer to `ty`.
    pub(super) fn pointer_to(&mut self, ty: &Ty) -> Value {
        let found =
            self.find(|value| value.pointee.as_ref() == Some(ty)).filter(|_| !self.u.chance(20));
        found.unwrap_or_else(|| self.new_slot(ty))
    }

    /// Any pointer, and what it points to.
    fn pointer(&mut self) -> Option<(Value, Ty)> {
        if self.u.chance(12) && !self.globals.is_empty() {
            let (name, ty) = self.globals[self.u.below(self.globals.len())].clone();
            let address =
                self.hidden("mlir.addressof", &[], &format!("global_name = @{name}"), &Ty::Pointer);
            return Some((self.offer(address, ty.clone()), ty));
        }
        let pointer = self.find(|value| value.pointee.is_some()).unwrap_or_else(|| {
            let ty = self.any_type(2);
            self.new_slot(&ty)
        });
        pointer.pointee.clone().map(|ty| (pointer, ty))
    }

    /// Loads some of the numbers that the pointers in scope lead to.
    pub(super) fn read_back(&mut self) -> Vec<Value> {
        let pointers = self.scope.iter().filter_map(|it| Some((it.clone(), it.pointee.clone()?)));
        let (mut pending, mut numbers) = (pointers.collect_vec(), Vec::new());
        while numbers.len() < READ_BACK && !pending.is_empty() {
            let (pointer, ty) = pending.swap_remove(self.u.below(pending.len()));
            if ty.is_number() {
                numbers.push(self.hidden("load", std::slice::from_ref(&pointer), PLAIN, &ty));
            }
            for (index, member) in ty.members().into_iter().enumerate() {
                pending.push((
                    self.gep(std::slice::from_ref(&pointer), &ty, &[0, index as i32]),
                    member,
                ));
            }
        }
        numbers
    }

    /// All of `size` bytes, or fewer.
    fn length(&mut self, size: usize) -> Value {
        let length = if self.u.chance(30) { self.u.below(size + 1) } else { size };
        self.integer(&Ty::int(32), length)
    }
}

fn slot(w: &mut Writer) -> Option<()> {
    let ty = w.any_type(2);
    w.new_slot(&ty);
    Some(())
}

fn load(w: &mut Writer) -> Option<()> {
    let (pointer, ty) = w.pointer()?;
    let properties = if w.u.chance(4) { "ordering = 0 : i64, volatile_" } else { PLAIN };
    w.op("load", &[pointer], properties, &ty);
    Some(())
}

fn store(w: &mut Writer) -> Option<()> {
    let (pointer, ty) = w.pointer()?;
    let value = w.operand(&ty);
    w.effect("store", &[value, pointer], PLAIN);
    Some(())
}

fn field(w: &mut Writer) -> Option<()> {
    let (pointer, ty) = w.pointer()?;
    let (field, member) = match &ty {
        Ty::Array(length, element) if w.u.chance(25) => {
            let operands = [pointer, w.index_below(&Ty::int(32), *length)];
            (w.gep(&operands, &ty, &[0, DYNAMIC_INDEX]), Ty::clone(element))
        }
        Ty::Array(length, element) if w.u.chance(25) => {
            let index = w.u.below(*length) as i32;
            (w.gep(&[pointer], element, &[index]), Ty::clone(element))
        }
        _ => {
            let (path, member) = path_into(w, &ty)?;
            let indices = [0].into_iter().chain(path.iter().map(|&it| it as i32)).collect_vec();
            (w.gep(&[pointer], &ty, &indices), member)
        }
    };
    w.offer(field, member);
    Some(())
}

/// An access of another type than the slot has, perhaps some bytes into it.
fn pun(w: &mut Writer) -> Option<()> {
    let ((mut pointer, ty), other) =
        (w.pointer()?, if w.u.chance(15) { w.vector_type() } else { w.scalar_type() });
    let room = ty.dense_size()?.checked_sub(other.dense_size()?)?;
    if room > 0 && w.u.chance(50) {
        let offset = w.u.below(room + 1) as i32;
        pointer = w.gep(&[pointer], &Ty::int(8), &[offset]);
    }
    if w.u.chance(50) {
        let value = w.operand(&other);
        w.effect("store", &[value, pointer], UNALIGNED);
    } else {
        w.op("load", &[pointer], UNALIGNED, &other);
    }
    Some(())
}

fn fill(w: &mut Writer) -> Option<()> {
    let (pointer, ty) = w.pointer()?;
    let operands = [pointer, w.operand(&Ty::int(8)), w.length(ty.dense_size()?)];
    w.effect("intr.memset", &operands, "isVolatile = false");
    Some(())
}

/// Two pointers to one type are equal or far enough apart.
fn copy(w: &mut Writer) -> Option<()> {
    let (pointer, ty) = w.pointer()?;
    let size = ty.dense_size()?;
    let mut operands = [pointer, w.pointer_to(&ty), w.length(size)];
    w.u.shuffle(&mut operands[..2]);
    let name = w.u.one_of(&["intr.memcpy", "intr.memmove"]);
    w.effect(name, &operands, "isVolatile = false");
    Some(())
}

fn pick_pointer(w: &mut Writer) -> Option<()> {
    let (pointer, ty) = w.pointer()?;
    let operands = [w.condition(), pointer, w.pointer_to(&ty)];
    let picked = w.hidden("select", &operands, NO_FAST_MATH, &Ty::Pointer);
    w.offer(picked, ty);
    Some(())
}

/// A pointer that has been through memory.
fn stash_pointer(w: &mut Writer) -> Option<()> {
    let ((pointer, ty), stash) = (w.pointer()?, w.alloca(&Ty::Pointer));
    w.effect("store", &[pointer, stash.clone()], PLAIN);
    let loaded = w.hidden("load", &[stash], PLAIN, &Ty::Pointer);
    w.offer(loaded, ty);
    Some(())
}

fn update(w: &mut Writer) -> Option<()> {
    let (pointer, ty @ Ty::Scalar(Scalar::Int(_))) = w.pointer()? else { return None };
    let (operands, kind) = ([pointer, w.operand(&ty)], w.u.below(11));
    w.op("atomicrmw", &operands, &format!("bin_op = {kind} : i64, ordering = 2 : i64"), &ty);
    Some(())
}
