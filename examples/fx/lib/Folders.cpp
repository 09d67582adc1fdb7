// The folders. A constant is its raw bits in an i64 attribute, where no product overflows.

#include "Fx/Fx.h"

#include <algorithm>
#include <optional>

using namespace mlir;
using namespace fx;

int64_t fx::fit(int64_t raw, FixedType type, Overflow overflow) {
  return overflow == Overflow::saturate ? std::clamp(raw, type.getMin(), type.getMax())
                                        : llvm::SignExtend64(raw, type.getWidth());
}

static std::optional<int64_t> rawOf(Attribute constant) {
  auto integer = dyn_cast_if_present<IntegerAttr>(constant);
  return integer ? std::optional(integer.getValue().getSExtValue()) : std::nullopt;
}

static OpFoldResult folded(int64_t raw, FixedType type, Overflow overflow = Overflow::wrap) {
  return Builder(type.getContext()).getI64IntegerAttr(fit(raw, type, overflow));
}

static int64_t dropBits(int64_t raw, unsigned bits, Rounding rounding) {
  int64_t half = rounding == Rounding::nearest ? (int64_t(1) << bits) / 2 : 0;
  return (raw + half) >> bits;
}

OpFoldResult ConstantOp::fold(FoldAdaptor) { return getRawAttr(); }

OpFoldResult AddOp::fold(FoldAdaptor adaptor) {
  auto lhs = rawOf(adaptor.getLhs()), rhs = rawOf(adaptor.getRhs());
  if (rhs == 0)
    return getLhs();
  if (!lhs || !rhs)
    return {};
  return folded(*lhs + *rhs, getType(), mistake("fold-add-wraps") ? Overflow::wrap : getOverflow());
}

OpFoldResult SubOp::fold(FoldAdaptor adaptor) {
  auto lhs = rawOf(adaptor.getLhs()), rhs = rawOf(adaptor.getRhs());
  if (rhs == 0)
    return getLhs();
  if (lhs == 0 && mistake("fold-zero-minus"))
    return getRhs();
  if (getLhs() == getRhs())
    return folded(0, getType());
  return lhs && rhs ? folded(*lhs - *rhs, getType(), getOverflow()) : OpFoldResult();
}

OpFoldResult MulOp::fold(FoldAdaptor adaptor) {
  auto lhs = rawOf(adaptor.getLhs()), rhs = rawOf(adaptor.getRhs());
  unsigned fraction = getType().getFraction();
  if (rhs == 0)
    return getRhs();
  if (rhs == int64_t(1) << fraction || (rhs == 1 && mistake("fold-mul-raw-one")))
    return getLhs();
  if (!lhs || !rhs)
    return {};
  return folded(dropBits(*lhs * *rhs, fraction, getRounding()), getType(), getOverflow());
}

OpFoldResult NegOp::fold(FoldAdaptor adaptor) {
  if (auto raw = rawOf(adaptor.getInput()))
    return folded(-*raw, getType(), getOverflow());
  auto inner = getInput().getDefiningOp<NegOp>();
  if (inner && inner.getOverflow() == getOverflow() &&
      (getOverflow() == Overflow::wrap || mistake("fold-neg-neg-saturating")))
    return inner.getInput();
  return {};
}

OpFoldResult ShlOp::fold(FoldAdaptor adaptor) {
  if (getAmount() == 0)
    return getInput();
  auto raw = rawOf(adaptor.getInput());
  return raw ? folded(*raw * (int64_t(1) << getAmount()), getType()) : OpFoldResult();
}

OpFoldResult ShrOp::fold(FoldAdaptor adaptor) {
  if (getAmount() == 0)
    return getInput();
  auto raw = rawOf(adaptor.getInput());
  if (!raw)
    return {};
  if (getRounding() == Rounding::floor && mistake("fold-shr-divides"))
    return folded(*raw / (int64_t(1) << getAmount()), getType());
  return folded(dropBits(*raw, getAmount(), getRounding()), getType());
}

OpFoldResult ClampOp::fold(FoldAdaptor adaptor) {
  if (!getLowAttr() && !getHighAttr())
    return getInput();
  auto raw = rawOf(adaptor.getInput());
  if (!raw)
    return {};
  int64_t least = mistake("fold-clamp-default-zero") ? getLow().value_or(0) : getLeast();
  return folded(std::min(std::max(*raw, least), getMost()), getType());
}

OpFoldResult SumOp::fold(FoldAdaptor adaptor) {
  if (getTerms().size() == 1)
    return getTerms().front();
  int64_t total = 0;
  for (Attribute term : adaptor.getTerms()) {
    auto raw = rawOf(term);
    if (!raw)
      return {};
    total += *raw;
  }
  return folded(total, getType());
}

static bool compare(Predicate predicate, int64_t lhs, int64_t rhs) {
  switch (predicate) {
  case Predicate::eq:
    return lhs == rhs;
  case Predicate::ne:
    return lhs != rhs;
  case Predicate::lt:
    return lhs < rhs;
  case Predicate::le:
    return lhs <= rhs;
  case Predicate::gt:
    return lhs > rhs;
  case Predicate::ge:
    return lhs >= rhs;
  }
  llvm_unreachable("unknown predicate");
}

OpFoldResult CmpOp::fold(FoldAdaptor adaptor) {
  if (getLhs() == getRhs())
    return BoolAttr::get(getContext(), mistake("fold-cmp-self") ? getPredicate() == Predicate::eq
                                                                : compare(getPredicate(), 0, 0));
  auto lhs = rawOf(adaptor.getLhs()), rhs = rawOf(adaptor.getRhs());
  if (!lhs || !rhs)
    return {};
  return BoolAttr::get(getContext(), compare(getPredicate(), *lhs, *rhs));
}

OpFoldResult SelectOp::fold(FoldAdaptor adaptor) {
  if (getOnTrue() == getOnFalse())
    return getOnTrue();
  auto condition = rawOf(adaptor.getCondition());
  if (!condition)
    return {};
  return *condition ? getOnTrue() : getOnFalse();
}

/// Whether every number of `from` is one of `to`.
static bool includes(FixedType to, FixedType from) {
  if (mistake("fold-convert-round-trip"))
    return to.getWidth() >= from.getWidth();
  return to.getFraction() >= from.getFraction() &&
         to.getWidth() - to.getFraction() >= from.getWidth() - from.getFraction();
}

OpFoldResult ConvertOp::fold(FoldAdaptor adaptor) {
  FixedType from = getInput().getType(), to = getType();
  if (from == to)
    return getInput();
  auto inner = getInput().getDefiningOp<ConvertOp>();
  if (inner && inner.getInput().getType() == to && includes(from, to))
    return inner.getInput();
  auto raw = rawOf(adaptor.getInput());
  if (!raw)
    return {};
  return folded(*raw * (int64_t(1) << to.getFraction()) >> from.getFraction(), to, getOverflow());
}

OpFoldResult FromBitsOp::fold(FoldAdaptor adaptor) {
  auto inner = getInput().getDefiningOp<ToBitsOp>();
  if (inner && (inner.getInput().getType() == getType() || mistake("fold-bits-other-type")))
    return inner.getInput();
  auto raw = rawOf(adaptor.getInput());
  return raw ? folded(*raw, getType()) : OpFoldResult();
}

OpFoldResult ToBitsOp::fold(FoldAdaptor adaptor) {
  if (auto inner = getInput().getDefiningOp<FromBitsOp>())
    return inner.getInput();
  auto raw = rawOf(adaptor.getInput());
  return raw ? IntegerAttr::get(getType(), *raw) : OpFoldResult();
}
