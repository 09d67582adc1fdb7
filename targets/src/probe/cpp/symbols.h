// The functions of MLIR that the probe stands in front of.
//
// `hook::f` gets the tool's calls and `real::f` is MLIR's own. Preloaded, a hook has the name of
// its function. Linked, it has the name that `--wrap` gives it, and irsmith reads the list from
// here.

#pragma once

#include "mlir/Pass/PassManager.h"
#include "mlir/Rewrite/PatternApplicator.h"
#include "mlir/Transforms/DialectConversion.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

#include <dlfcn.h>

namespace irsmith_probe {
using namespace mlir;

#ifdef IRSMITH_LINKED
constexpr llvm::StringLiteral way = "linked";
#define HOOK(Result, name, symbol, ...)                                                            \
  namespace real {                                                                                 \
  [[gnu::visibility("default")]] Result name(__VA_ARGS__) asm("__real_" symbol);                   \
  }                                                                                                \
  namespace hook {                                                                                 \
  [[gnu::visibility("default")]] Result name(__VA_ARGS__) asm("__wrap_" symbol);                   \
  }
#else
constexpr llvm::StringLiteral way = "preloaded";

/// The definition that the probe's own one hides.
template <typename Function> struct Next;
template <typename Result, typename... Arguments> struct Next<Result(Arguments...)> {
  const char *symbol;
  void *address = nullptr;

  Result operator()(Arguments... arguments) {
    if (!address)
      address = dlsym(RTLD_NEXT, symbol);
    return reinterpret_cast<Result (*)(Arguments...)>(address)(
        std::forward<Arguments>(arguments)...);
  }
};

#define HOOK(Result, name, symbol, ...)                                                            \
  namespace real {                                                                                 \
  [[maybe_unused]] static Next<Result(__VA_ARGS__)> name{symbol};                                  \
  }                                                                                                \
  namespace hook {                                                                                 \
  [[gnu::visibility("default")]] Result name(__VA_ARGS__) asm(symbol);                             \
  }
#endif

using CanApply = function_ref<bool(const Pattern &)>;
using OnFailure = function_ref<void(const Pattern &)>;
using OnSuccess = function_ref<LogicalResult(const Pattern &)>;
using Patterns = const FrozenRewritePatternSet &;
using Target = const ConversionTarget &;
using Converter = ConversionPatternRewriter;
using Folded = SmallVectorImpl<OpFoldResult> &;

// clang-format off
HOOK(void *, allocate, "malloc", size_t)
HOOK(void, release, "free", void *)
HOOK(LogicalResult, runPasses, "_ZN4mlir11PassManager3runEPNS_9OperationE", PassManager *, Operation *)
HOOK(LogicalResult, matchAndRewrite, "_ZN4mlir17PatternApplicator15matchAndRewriteEPNS_9OperationERNS_15PatternRewriterEN4llvm12function_refIFbRKNS_7PatternEEEENS6_IFvS9_EEENS6_IFNS5_13LogicalResultES9_EEE", PatternApplicator *, Operation *, PatternRewriter &, CanApply, OnFailure, OnSuccess)

HOOK(LogicalResult, greedyRegion, "_ZN4mlir21applyPatternsGreedilyERNS_6RegionERKNS_23FrozenRewritePatternSetENS_19GreedyRewriteConfigEPb", Region &, Patterns, GreedyRewriteConfig, bool *)
HOOK(LogicalResult, greedyOps, "_ZN4mlir23applyOpPatternsGreedilyEN4llvm8ArrayRefIPNS_9OperationEEERKNS_23FrozenRewritePatternSetENS_19GreedyRewriteConfigEPbS9_", ArrayRef<Operation *>, Patterns, GreedyRewriteConfig, bool *, bool *)
HOOK(LogicalResult, partialOps, "_ZN4mlir22applyPartialConversionEN4llvm8ArrayRefIPNS_9OperationEEERKNS_16ConversionTargetERKNS_23FrozenRewritePatternSetENS_16ConversionConfigE", ArrayRef<Operation *>, Target, Patterns, ConversionConfig)
HOOK(LogicalResult, partialOp, "_ZN4mlir22applyPartialConversionEPNS_9OperationERKNS_16ConversionTargetERKNS_23FrozenRewritePatternSetENS_16ConversionConfigE", Operation *, Target, Patterns, ConversionConfig)
HOOK(LogicalResult, fullOps, "_ZN4mlir19applyFullConversionEN4llvm8ArrayRefIPNS_9OperationEEERKNS_16ConversionTargetERKNS_23FrozenRewritePatternSetENS_16ConversionConfigE", ArrayRef<Operation *>, Target, Patterns, ConversionConfig)
HOOK(LogicalResult, fullOp, "_ZN4mlir19applyFullConversionEPNS_9OperationERKNS_16ConversionTargetERKNS_23FrozenRewritePatternSetENS_16ConversionConfigE", Operation *, Target, Patterns, ConversionConfig)

HOOK(Operation *, create, "_ZN4mlir9Operation6createERKNS_14OperationStateE", const OperationState &)
HOOK(void, attach, "_ZN4llvm12ilist_traitsIN4mlir9OperationEE13addNodeToListEPS2_", void *, Operation *)
HOOK(void, erase, "_ZN4mlir9Operation5eraseEv", Operation *)
HOOK(void, destroy, "_ZN4mlir9Operation7destroyEv", Operation *)
HOOK(void, deleteNode, "_ZN4llvm12ilist_traitsIN4mlir9OperationEE10deleteNodeEPS2_", Operation *)
HOOK(LogicalResult, fold, "_ZN4mlir9Operation4foldERN4llvm15SmallVectorImplINS_12OpFoldResultEEE", Operation *, Folded)
HOOK(LogicalResult, foldWith, "_ZN4mlir9Operation4foldEN4llvm8ArrayRefINS_9AttributeEEERNS1_15SmallVectorImplINS_12OpFoldResultEEE", Operation *, ArrayRef<Attribute>, Folded)

HOOK(void, eraseOp, "_ZN4mlir12RewriterBase7eraseOpEPNS_9OperationE", RewriterBase *, Operation *)
HOOK(void, replaceByValues, "_ZN4mlir12RewriterBase9replaceOpEPNS_9OperationENS_10ValueRangeE", RewriterBase *, Operation *, ValueRange)
HOOK(void, replaceByOp, "_ZN4mlir12RewriterBase9replaceOpEPNS_9OperationES2_", RewriterBase *, Operation *, Operation *)
HOOK(void, queueErase, "_ZN4mlir25ConversionPatternRewriter7eraseOpEPNS_9OperationE", Converter *, Operation *)
HOOK(void, queueValues, "_ZN4mlir25ConversionPatternRewriter9replaceOpEPNS_9OperationENS_10ValueRangeE", Converter *, Operation *, ValueRange)
HOOK(void, queueOp, "_ZN4mlir25ConversionPatternRewriter9replaceOpEPNS_9OperationES2_", Converter *, Operation *, Operation *)
HOOK(void, queueRanges, "_ZN4mlir25ConversionPatternRewriter21replaceOpWithMultipleEPNS_9OperationEON4llvm11SmallVectorINS4_INS_5ValueELj6EEELj1EEE", Converter *, Operation *, SmallVector<SmallVector<Value>> &&)
HOOK(LogicalResult, legalizeOp, "_ZN4mlir25ConversionPatternRewriter8legalizeEPNS_9OperationE", Converter *, Operation *)
HOOK(LogicalResult, legalizeRegion, "_ZN4mlir25ConversionPatternRewriter8legalizeEPNS_6RegionE", Converter *, Region *)

// The conversion driver exports these, but no header declares them.
[[gnu::visibility("default")]] bool wasReplaced(const detail::ConversionPatternRewriterImpl &, Operation *) asm("_ZNK4mlir6detail29ConversionPatternRewriterImpl13wasOpReplacedEPNS_9OperationE");
[[gnu::visibility("default")]] bool isIgnored(const detail::ConversionPatternRewriterImpl &, Operation *) asm("_ZNK4mlir6detail29ConversionPatternRewriterImpl11isOpIgnoredEPNS_9OperationE");
// clang-format on

} // namespace irsmith_probe
