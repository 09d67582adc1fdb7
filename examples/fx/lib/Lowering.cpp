// convert-fx-to-arith. A number becomes an integer of its width, and is worked on as an i64.

#include "Fx/Fx.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Func/Transforms/FuncConversions.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/SCF/Transforms/Patterns.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Transforms/DialectConversion.h"

using namespace mlir;
using namespace fx;

namespace {

IntegerType bitsOf(FixedType type) { return IntegerType::get(type.getContext(), type.getWidth()); }

/// Builds arith ops at one location.
struct Emitter {
  OpBuilder &builder;
  Location loc;

  template <typename Op, typename... Arguments> Value make(Arguments... arguments) {
    return Op::create(builder, loc, arguments...);
  }

  Value constant(Type type, int64_t value) {
    return make<arith::ConstantOp>(builder.getIntegerAttr(type, value));
  }

  Value wide(int64_t value) { return constant(builder.getI64Type(), value); }

  Value widen(Value value) { return make<arith::ExtSIOp>(builder.getI64Type(), value); }

  Value narrow(Value value, FixedType type, Overflow overflow) {
    if (overflow == Overflow::saturate) {
      int64_t least = mistake("lower-symmetric-range") ? -type.getMax() : type.getMin();
      value = make<arith::MaxSIOp>(value, wide(least));
      value = make<arith::MinSIOp>(value, wide(type.getMax()));
    }
    return make<arith::TruncIOp>(bitsOf(type), value);
  }

  Value dropBits(Value value, unsigned bits, Rounding rounding) {
    int64_t half = (int64_t(1) << bits) / 2;
    if (mistake("lower-half-of-nothing"))
      half = int64_t(1) << (std::max(bits, 1u) - 1);
    if (rounding == Rounding::nearest)
      value = make<arith::AddIOp>(value, wide(half));
    return make<arith::ShRSIOp>(value, wide(bits));
  }
};

/// A pattern that replaces an op by the one value that `Self::lower` builds.
template <typename Self, typename Op> struct Lowering : OpConversionPattern<Op> {
  using OpConversionPattern<Op>::OpConversionPattern;
  using Adaptor = typename Op::Adaptor;
  LogicalResult matchAndRewrite(Op op, Adaptor adaptor,
                                ConversionPatternRewriter &rewriter) const override {
    Value lowered = static_cast<const Self *>(this)->lower(op, adaptor, {rewriter, op.getLoc()});
    if (!lowered)
      return failure();
    rewriter.replaceOp(op, lowered);
    return success();
  }
};

struct ConstantLowering : Lowering<ConstantLowering, ConstantOp> {
  using Lowering::Lowering;
  Value lower(ConstantOp op, Adaptor, Emitter emit) const {
    return emit.constant(bitsOf(op.getType()), op.getRawAttr().getInt());
  }
};

struct AddLowering : Lowering<AddLowering, AddOp> {
  using Lowering::Lowering;
  Value lower(AddOp op, Adaptor adaptor, Emitter emit) const {
    Value lhs = emit.widen(adaptor.getLhs()), rhs = emit.widen(adaptor.getRhs());
    return emit.narrow(emit.make<arith::AddIOp>(lhs, rhs), op.getType(), op.getOverflow());
  }
};

/// A sum that wraps needs no wider type.
struct WrappingAddLowering : Lowering<WrappingAddLowering, AddOp> {
  using Lowering::Lowering;
  Value lower(AddOp op, Adaptor adaptor, Emitter emit) const {
    if (op.getOverflow() != Overflow::wrap && !mistake("rely-on-rollback"))
      return {};
    Value sum = emit.make<arith::AddIOp>(adaptor.getLhs(), adaptor.getRhs());
    return op.getOverflow() == Overflow::wrap ? sum : Value();
  }
};

struct SubLowering : Lowering<SubLowering, SubOp> {
  using Lowering::Lowering;
  Value lower(SubOp op, Adaptor adaptor, Emitter emit) const {
    Value lhs = emit.widen(adaptor.getLhs()), rhs = emit.widen(adaptor.getRhs());
    return emit.narrow(emit.make<arith::SubIOp>(lhs, rhs), op.getType(), op.getOverflow());
  }
};

struct MulLowering : Lowering<MulLowering, MulOp> {
  using Lowering::Lowering;
  Value lower(MulOp op, Adaptor adaptor, Emitter emit) const {
    Value lhs = emit.widen(adaptor.getLhs()), rhs = emit.widen(adaptor.getRhs());
    Value product = emit.make<arith::MulIOp>(lhs, rhs);
    if (mistake("lower-product-in-32-bits"))
      product = emit.widen(emit.make<arith::TruncIOp>(emit.builder.getI32Type(), product));
    product = emit.dropBits(product, op.getType().getFraction(), op.getRounding());
    return emit.narrow(product, op.getType(), op.getOverflow());
  }
};

/// -x is 0 - x, which other patterns lower.
struct NegLowering : Lowering<NegLowering, NegOp> {
  using Lowering::Lowering;
  Value lower(NegOp op, Adaptor, Emitter emit) const {
    Overflow overflow = mistake("lower-neg-wraps") ? Overflow::wrap : op.getOverflow();
    if (mistake("mark-behind-back"))
      op->setDiscardableAttr("fx.expanded", emit.builder.getUnitAttr());
    return emit.make<SubOp>(emit.make<ConstantOp>(op.getType(), uint64_t(0)), op.getInput(),
                            overflow);
  }
};

struct ShlLowering : Lowering<ShlLowering, ShlOp> {
  using Lowering::Lowering;
  Value lower(ShlOp op, Adaptor adaptor, Emitter emit) const {
    Value &amount = amounts[{op->getBlock(), op.getType(), op.getAmount()}];
    if (!amount || !mistake("cache-across-rollback"))
      amount = emit.constant(bitsOf(op.getType()), op.getAmount());
    return emit.make<arith::ShLIOp>(adaptor.getInput(), amount);
  }

  mutable DenseMap<std::tuple<Block *, Type, unsigned>, Value> amounts;
};

struct ShrLowering : Lowering<ShrLowering, ShrOp> {
  using Lowering::Lowering;
  Value lower(ShrOp op, Adaptor adaptor, Emitter emit) const {
    Value shifted = emit.dropBits(emit.widen(adaptor.getInput()), op.getAmount(), op.getRounding());
    return emit.narrow(shifted, op.getType(), Overflow::wrap);
  }
};

struct ClampLowering : Lowering<ClampLowering, ClampOp> {
  using Lowering::Lowering;
  Value lower(ClampOp op, Adaptor adaptor, Emitter emit) const {
    OpBuilder own(op);
    Emitter bounds{mistake("own-builder") ? own : emit.builder, emit.loc};
    Value value = adaptor.getInput();
    if (op.getLowAttr())
      value = emit.make<arith::MaxSIOp>(value, bounds.constant(value.getType(), op.getLeast()));
    if (op.getHighAttr() && (op.getLowAttr() || !mistake("lower-lone-upper-bound")))
      value = emit.make<arith::MinSIOp>(value, bounds.constant(value.getType(), op.getMost()));
    return value;
  }
};

/// Adds in pairs, to keep the chain short.
struct SumLowering : Lowering<SumLowering, SumOp> {
  using Lowering::Lowering;
  Value lower(SumOp, Adaptor adaptor, Emitter emit) const {
    SmallVector<Value> terms = adaptor.getTerms();
    while (terms.size() > 1) {
      SmallVector<Value> sums;
      for (size_t i = 0; i + 1 < terms.size(); i += 2)
        sums.push_back(emit.make<arith::AddIOp>(terms[i], terms[i + 1]));
      if (terms.size() % 2 && !mistake("lower-odd-sum"))
        sums.push_back(terms.back());
      terms = sums;
    }
    return terms.front();
  }
};

struct CmpLowering : Lowering<CmpLowering, CmpOp> {
  using Lowering::Lowering;
  Value lower(CmpOp op, Adaptor adaptor, Emitter emit) const {
    using P = arith::CmpIPredicate;
    P ge = mistake("lower-ge-unsigned") ? P::uge : P::sge;
    P predicates[] = {P::eq, P::ne, P::slt, P::sle, P::sgt, ge};
    return emit.make<arith::CmpIOp>(predicates[int(op.getPredicate())], adaptor.getLhs(),
                                    adaptor.getRhs());
  }
};

struct SelectLowering : OpConversionPattern<SelectOp> {
  using OpConversionPattern::OpConversionPattern;
  LogicalResult matchAndRewrite(SelectOp op, OpAdaptor adaptor,
                                ConversionPatternRewriter &rewriter) const override {
    rewriter.replaceOpWithNewOp<arith::SelectOp>(op, adaptor.getCondition(), adaptor.getOnTrue(),
                                                 adaptor.getOnFalse());
    if (mistake("replace-and-erase"))
      rewriter.eraseOp(op);
    return success();
  }
};

struct ConvertLowering : Lowering<ConvertLowering, ConvertOp> {
  using Lowering::Lowering;
  Value lower(ConvertOp op, Adaptor adaptor, Emitter emit) const {
    unsigned from = op.getInput().getType().getFraction(), to = op.getType().getFraction();
    Value value = emit.widen(adaptor.getInput());
    if (to >= from)
      value = emit.make<arith::ShLIOp>(value, emit.wide(to - from));
    else if (mistake("lower-convert-divides"))
      value = emit.make<arith::DivSIOp>(value, emit.wide(int64_t(1) << (from - to)));
    else
      value = emit.dropBits(value, from - to, Rounding::floor);
    return emit.narrow(value, op.getType(), op.getOverflow());
  }
};

struct FromBitsLowering : Lowering<FromBitsLowering, FromBitsOp> {
  using Lowering::Lowering;
  Value lower(FromBitsOp, Adaptor adaptor, Emitter) const { return adaptor.getInput(); }
};

struct ToBitsLowering : OpConversionPattern<ToBitsOp> {
  using OpConversionPattern::OpConversionPattern;
  LogicalResult matchAndRewrite(ToBitsOp op, OpAdaptor adaptor,
                                ConversionPatternRewriter &rewriter) const override {
    if (mistake("leave-root"))
      rewriter.replaceAllUsesWith(op.getResult(), adaptor.getInput());
    else
      rewriter.replaceOp(op, adaptor.getInput());
    return success();
  }
};

struct RepeatLowering : OpConversionPattern<RepeatOp> {
  using OpConversionPattern::OpConversionPattern;
  LogicalResult matchAndRewrite(RepeatOp op, OpAdaptor adaptor,
                                ConversionPatternRewriter &rewriter) const override {
    Emitter emit{rewriter, op.getLoc()};
    Type index = rewriter.getIndexType();
    Value zero = emit.constant(index, 0), one = emit.constant(index, 1);
    Value count = emit.constant(index, op.getCount());
    auto loop = scf::ForOp::create(rewriter, op.getLoc(), zero, count, one, adaptor.getInit());
    if (mistake("number-loops"))
      loop->setDiscardableAttr("fx.loop", rewriter.getIndexAttr(loops++));
    rewriter.mergeBlocks(op.getBody(), loop.getBody(), loop.getRegionIterArgs());
    rewriter.replaceOp(op, loop);
    return success();
  }

  mutable unsigned loops = 0;
};

struct YieldLowering : OpConversionPattern<YieldOp> {
  using OpConversionPattern::OpConversionPattern;
  LogicalResult matchAndRewrite(YieldOp op, OpAdaptor adaptor,
                                ConversionPatternRewriter &rewriter) const override {
    rewriter.replaceOpWithNewOp<scf::YieldOp>(op, adaptor.getValue());
    return success();
  }
};

struct ConvertFxToArith : PassWrapper<ConvertFxToArith, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ConvertFxToArith)

  StringRef getArgument() const override { return "convert-fx-to-arith"; }
  StringRef getDescription() const override { return "Lower fx to arith and scf"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect, scf::SCFDialect>();
  }

  void runOnOperation() override {
    MLIRContext *context = &getContext();
    TypeConverter types;
    types.addConversion([](Type type) { return type; });
    types.addConversion([](FixedType type) { return bitsOf(type); });

    ConversionTarget target(*context);
    target.addIllegalDialect<FxDialect>();
    target.addDynamicallyLegalOp<func::FuncOp>([&](func::FuncOp op) {
      return types.isSignatureLegal(op.getFunctionType()) && types.isLegal(&op.getBody());
    });
    target.markUnknownOpDynamicallyLegal([&](Operation *op) { return types.isLegal(op); });

    RewritePatternSet patterns(context);
    patterns.add<ConstantLowering, AddLowering, SubLowering, MulLowering, NegLowering, ShlLowering,
                 ShrLowering, ClampLowering, SumLowering, CmpLowering, SelectLowering,
                 ConvertLowering, FromBitsLowering, ToBitsLowering, RepeatLowering, YieldLowering>(
        types, context);
    patterns.add<WrappingAddLowering>(types, context, /*benefit=*/2);
    populateFunctionOpInterfaceTypeConversionPattern<func::FuncOp>(patterns, types);
    populateCallOpTypeConversionPattern(patterns, types);
    populateReturnOpTypeConversionPattern(patterns, types);
    scf::populateSCFStructuralTypeConversionsAndLegality(types, patterns, target);
    if (failed(applyPartialConversion(getOperation(), target, std::move(patterns))))
      signalPassFailure();
  }
};

} // namespace

void fx::registerLowering() { PassRegistration<ConvertFxToArith>(); }
