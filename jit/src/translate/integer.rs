//! Integer arithmetic on values that are zero-extended into machine integers.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I64, I128};
use cranelift_codegen::ir::{InstBuilder, Value};
use irsmith_ir::{Arith, Fault};

use super::{Emitted, Translator};
use crate::Trap;
use crate::repr::Repr;

/// In the order of the predicates of `arith.cmpi`.
pub(super) const PREDICATES: [(&str, IntCC); 10] = [
    ("eq", IntCC::Equal),
    ("ne", IntCC::NotEqual),
    ("slt", IntCC::SignedLessThan),
    ("sle", IntCC::SignedLessThanOrEqual),
    ("sgt", IntCC::SignedGreaterThan),
    ("sge", IntCC::SignedGreaterThanOrEqual),
    ("ult", IntCC::UnsignedLessThan),
    ("ule", IntCC::UnsignedLessThanOrEqual),
    ("ugt", IntCC::UnsignedGreaterThan),
    ("uge", IntCC::UnsignedGreaterThanOrEqual),
];

/// How many bits of the register lie above the value.
fn spare_bits(repr: Repr) -> i64 {
    (repr.clif().bits() - repr.width()).into()
}

/// The whole register.
fn container(repr: Repr) -> Repr {
    Repr::Int(repr.clif().bits())
}

impl Translator<'_, '_> {
    /// Clears the bits above the value.
    pub(super) fn wrap(&mut self, repr: Repr, value: Value) -> Value {
        if spare_bits(repr) == 0 {
            return value;
        }
        let mask = self.constant(repr, u128::MAX);
        self.ins().band(value, mask)
    }

    /// Copies the sign into the bits above the value.
    pub(super) fn spread_sign(&mut self, repr: Repr, value: Value) -> Value {
        if spare_bits(repr) == 0 {
            return value;
        }
        let amount = self.index(spare_bits(repr));
        let raised = self.ins().ishl(value, amount);
        self.ins().sshr(raised, amount)
    }

    pub(super) fn compare(&mut self, condition: IntCC, repr: Repr, a: Value, b: Value) -> Value {
        let is_signed = condition.unsigned() != condition;
        let [a, b] =
            [a, b].map(|value| if is_signed { self.spread_sign(repr, value) } else { value });
        self.ins().icmp(condition, a, b)
    }

    fn is_negative(&mut self, repr: Repr, value: Value) -> Value {
        let zero = self.constant(repr, 0);
        self.compare(IntCC::SignedLessThan, repr, value, zero)
    }

    pub(super) fn resize(
        &mut self,
        is_signed: bool,
        from: Repr,
        to: Repr,
        mut value: Value,
    ) -> Value {
        if is_signed && to.width() > from.width() {
            value = self.spread_sign(from, value);
            if to.bytes() > from.bytes() {
                value = self.ins().sextend(to.clif(), value);
            }
        }
        let value = self.fit(value, to.clif());
        self.wrap(to, value)
    }

    /// An op of `arith` with two integer operands and one result of their type.
    pub(super) fn integer_binary(
        &mut self,
        kind: Arith,
        repr: Repr,
        a: Value,
        b: Value,
    ) -> Emitted<Value> {
        let pick = |this: &mut Self, condition| {
            let is_first = this.compare(condition, repr, a, b);
            Some(this.ins().select(is_first, a, b))
        };
        let value = match kind {
            Arith::AddI => self.ins().iadd(a, b),
            Arith::SubI => self.ins().isub(a, b),
            Arith::MulI => self.ins().imul(a, b),
            Arith::AndI => return Some(self.ins().band(a, b)),
            Arith::OrI => return Some(self.ins().bor(a, b)),
            Arith::XOrI => return Some(self.ins().bxor(a, b)),
            Arith::MinSI => return pick(self, IntCC::SignedLessThan),
            Arith::MinUI => return pick(self, IntCC::UnsignedLessThan),
            Arith::MaxSI => return pick(self, IntCC::SignedGreaterThan),
            Arith::MaxUI => return pick(self, IntCC::UnsignedGreaterThan),
            Arith::ShLI | Arith::ShRUI | Arith::ShRSI => {
                let amount = self.fit(b, I64);
                match kind {
                    Arith::ShLI => self.ins().ishl(a, amount),
                    Arith::ShRUI => self.ins().ushr(a, amount),
                    _ => {
                        let a = if Fault::JitShiftWithoutSign.is_on() {
                            a
                        } else {
                            self.spread_sign(repr, a)
                        };
                        self.ins().sshr(a, amount)
                    }
                }
            }
            Arith::DivUI | Arith::RemUI | Arith::CeilDivUI => {
                self.guard(b, Trap::DivisionByZero);
                match kind {
                    Arith::CeilDivUI => self.ceiling_unsigned(repr, a, b),
                    _ => self.machine_divide(repr, false, kind == Arith::RemUI, a, b),
                }
            }
            Arith::DivSI | Arith::RemSI | Arith::CeilDivSI | Arith::FloorDivSI => {
                self.divide_signed(kind, repr, a, b)
            }
            _ => return None,
        };
        Some(self.wrap(repr, value))
    }

    /// Divides whole registers. The divisor is not zero, and a signed quotient does not overflow.
    fn machine_divide(
        &mut self,
        repr: Repr,
        is_signed: bool,
        is_remainder: bool,
        a: Value,
        b: Value,
    ) -> Value {
        let repr = container(repr);
        match (is_signed, is_remainder) {
            _ if repr.clif() == I128 => self.scalar_helper(repr, &[a, b], move |_, words| {
                let (a, b) = (words.bits(repr), words.bits(repr));
                Ok(match (is_signed, is_remainder) {
                    (false, false) => a / b,
                    (false, true) => a % b,
                    (true, false) => (a as i128).wrapping_div(b as i128) as u128,
                    (true, true) => (a as i128).wrapping_rem(b as i128) as u128,
                })
            }),
            (false, false) => self.ins().udiv(a, b),
            (false, true) => self.ins().urem(a, b),
            (true, false) => self.ins().sdiv(a, b),
            (true, true) => self.ins().srem(a, b),
        }
    }

    /// The divisor is not zero.
    pub(super) fn ceiling_unsigned(&mut self, repr: Repr, a: Value, b: Value) -> Value {
        let one = self.constant(repr, 1);
        let less = self.ins().isub(a, one);
        let quotient = self.machine_divide(repr, false, false, less, b);
        let more = self.ins().iadd(quotient, one);
        self.ins().select(a, more, a)
    }

    fn divide_signed(&mut self, kind: Arith, repr: Repr, a: Value, b: Value) -> Value {
        let (a, b, whole) = (self.spread_sign(repr, a), self.spread_sign(repr, b), container(repr));
        self.guard(b, Trap::DivisionByZero);
        if kind == Arith::RemSI {
            return self.machine_divide(repr, true, true, a, b);
        }
        let (minimum, minus_one) = (
            self.constant(whole, u128::MAX << (repr.width() - 1)),
            self.constant(whole, u128::MAX),
        );
        let (not_minimum, not_minus_one) =
            (self.ins().bxor(a, minimum), self.ins().bxor(b, minus_one));
        let is_safe = self.ins().bor(not_minimum, not_minus_one);
        self.guard(is_safe, Trap::DivisionOverflow);
        let quotient = self.machine_divide(repr, true, false, a, b);
        if kind == Arith::DivSI {
            return quotient;
        }
        let (product, signs) = (self.ins().imul(quotient, b), self.ins().bxor(a, b));
        let (is_exact, is_negative) =
            (self.ins().icmp(IntCC::Equal, product, a), self.is_negative(whole, signs));
        let (below, above) = match kind {
            Arith::FloorDivSI => (self.ins().iadd(quotient, minus_one), quotient),
            _ => (quotient, self.ins().isub(quotient, minus_one)),
        };
        let rounded = self.ins().select(is_negative, below, above);
        self.ins().select(is_exact, quotient, rounded)
    }

    /// The upper half of the full product.
    pub(super) fn multiply_high(
        &mut self,
        is_signed: bool,
        repr: Repr,
        a: Value,
        b: Value,
    ) -> Value {
        let (wide, width) = (Repr::Int(128), self.index(repr.width().into()));
        let [a, b] = [a, b].map(|value| self.resize(is_signed, repr, wide, value));
        let low = self.ins().imul(a, b);
        if repr.width() <= 64 {
            let high = self.ins().ushr(low, width);
            return self.resize(false, wide, repr, high);
        }
        let mut high = self.multiply_high_128(a, b);
        for (factor, other) in [(a, b), (b, a)].into_iter().filter(|_| is_signed) {
            let (is_negative, corrected) =
                (self.is_negative(wide, factor), self.ins().isub(high, other));
            high = self.ins().select(is_negative, corrected, high);
        }
        if repr.width() < 128 {
            let spare = self.index(spare_bits(repr));
            let (upper, lower) = (self.ins().ishl(high, spare), self.ins().ushr(low, width));
            high = self.ins().bor(upper, lower);
        }
        self.wrap(repr, high)
    }

    /// Long multiplication with 64-bit digits.
    fn multiply_high_128(&mut self, a: Value, b: Value) -> Value {
        let digits = |this: &mut Self, value| {
            let (low, high) = this.ins().isplit(value);
            (this.fit(low, I128), this.fit(high, I128))
        };
        let multiply_add = |this: &mut Self, x, y, addend| {
            let product = this.ins().imul(x, y);
            this.ins().iadd(product, addend)
        };
        let ((a0, a1), (b0, b1)) = (digits(self, a), digits(self, b));
        let lowest = self.ins().imul(a0, b0);
        let (_, carry) = digits(self, lowest);
        let first = multiply_add(self, a1, b0, carry);
        let (middle, first_carry) = digits(self, first);
        let second = multiply_add(self, a0, b1, middle);
        let (_, second_carry) = digits(self, second);
        let carries = self.ins().iadd(first_carry, second_carry);
        multiply_add(self, a1, b1, carries)
    }

    pub(super) fn absolute(&mut self, repr: Repr, value: Value) -> Value {
        let (is_negative, negated) = (self.is_negative(repr, value), self.ins().ineg(value));
        let magnitude = self.ins().select(is_negative, negated, value);
        self.wrap(repr, magnitude)
    }

    pub(super) fn leading_zeros(&mut self, repr: Repr, value: Value) -> Value {
        let (zeros, spare) =
            (self.ins().clz(value), self.constant(container(repr), spare_bits(repr) as u128));
        self.ins().isub(zeros, spare)
    }

    pub(super) fn trailing_zeros(&mut self, repr: Repr, value: Value) -> Value {
        let stop = self.constant(container(repr), !repr.mask());
        let stopped = self.ins().bor(value, stop);
        self.ins().ctz(stopped)
    }

    /// By repeated squaring. Under a negative exponent only 1 and -1 give anything but zero.
    pub(super) fn integer_power(
        &mut self,
        repr: Repr,
        base: Value,
        exponent: Value,
    ) -> Emitted<Value> {
        let (zero, one, shift) = (self.constant(repr, 0), self.constant(repr, 1), self.index(1));
        let state = self.repeat(
            &[one, base, exponent],
            |_, state| Some(state[2]),
            |this, state| {
                let (is_odd, product) =
                    (this.ins().band(state[2], one), this.ins().imul(state[0], state[1]));
                let total = this.ins().select(is_odd, product, state[0]);
                Some(vec![
                    total,
                    this.ins().imul(state[1], state[1]),
                    this.ins().ushr(state[2], shift),
                ])
            },
        )?;
        let (power, magnitude) = (self.wrap(repr, state[0]), self.absolute(repr, base));
        let is_unit = self.ins().icmp(IntCC::Equal, magnitude, one);
        let (is_inverse, inverse) =
            (self.is_negative(repr, exponent), self.ins().select(is_unit, power, zero));
        Some(self.ins().select(is_inverse, inverse, power))
    }
}
