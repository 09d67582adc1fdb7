#ifndef FX_OPS
#define FX_OPS

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Fx_Dialect : Dialect {
  let name = "fx";
  let summary = "Signed fixed-point arithmetic";
  let cppNamespace = "::fx";
  let useDefaultTypePrinterParser = 1;
  let hasConstantMaterializer = 1;
}

def Fx_Fixed : TypeDef<Fx_Dialect, "Fixed"> {
  let mnemonic = "fixed";
  let summary = "a signed number of 2 to 32 bits, of which `fraction` follow the point";
  let parameters = (ins "unsigned":$width, "unsigned":$fraction);
  let assemblyFormat = "`<` $width `,` $fraction `>`";
  let genVerifyDecl = 1;
  let extraClassDeclaration = [{
    /// The least and the greatest raw value.
    int64_t getMin() const { return -(int64_t(1) << (getWidth() - 1)); }
    int64_t getMax() const { return -(getMin() + 1); }
    bool holds(int64_t raw) const { return getMin() <= raw && raw <= getMax(); }
  }];
}

let cppNamespace = "::fx" in {
  def Fx_Overflow : I32EnumAttr<"Overflow", "what becomes of a result that does not fit", [
    I32EnumAttrCase<"wrap", 0>, I32EnumAttrCase<"saturate", 1>]>;

  def Fx_Rounding : I32EnumAttr<"Rounding", "how bits are dropped; a tie is rounded up", [
    I32EnumAttrCase<"floor", 0>, I32EnumAttrCase<"nearest", 1>]>;

  def Fx_Predicate : I32EnumAttr<"Predicate", "a comparison", [
    I32EnumAttrCase<"eq", 0>, I32EnumAttrCase<"ne", 1>, I32EnumAttrCase<"lt", 2>,
    I32EnumAttrCase<"le", 3>, I32EnumAttrCase<"gt", 4>, I32EnumAttrCase<"ge", 5>]>;
}

class Fx_Op<string mnemonic, list<Trait> traits = []> : Op<Fx_Dialect, mnemonic, traits>;

class Fx_Arithmetic<string mnemonic, list<Trait> traits = []>
    : Fx_Op<mnemonic, traits # [Pure, SameOperandsAndResultType]> {
  let results = (outs Fx_Fixed:$result);
  let hasFolder = 1;
}

def Fx_ConstantOp : Fx_Op<"constant", [Pure, ConstantLike]> {
  let summary = "the number with these raw bits";
  let arguments = (ins I64Attr:$raw);
  let results = (outs Fx_Fixed:$result);
  let assemblyFormat = "$raw attr-dict `:` qualified(type($result))";
  let hasFolder = 1;
  let hasVerifier = 1;
}

class Fx_Additive<string mnemonic, list<Trait> traits = []> : Fx_Arithmetic<mnemonic, traits> {
  let arguments = (ins Fx_Fixed:$lhs, Fx_Fixed:$rhs, Fx_Overflow:$overflow);
  let assemblyFormat = "$overflow $lhs `,` $rhs attr-dict `:` qualified(type($result))";
  let hasCanonicalizer = 1;
}

def Fx_AddOp : Fx_Additive<"add", [Commutative]>;
def Fx_SubOp : Fx_Additive<"sub">;

def Fx_MulOp : Fx_Arithmetic<"mul", [Commutative]> {
  let arguments = (ins Fx_Fixed:$lhs, Fx_Fixed:$rhs, Fx_Overflow:$overflow, Fx_Rounding:$rounding);
  let assemblyFormat = "$overflow $rounding $lhs `,` $rhs attr-dict `:` qualified(type($result))";
  let hasCanonicalizer = 1;
}

def Fx_NegOp : Fx_Arithmetic<"neg"> {
  let arguments = (ins Fx_Fixed:$input, Fx_Overflow:$overflow);
  let assemblyFormat = "$overflow $input attr-dict `:` qualified(type($result))";
  let hasCanonicalizer = 1;
}

def Fx_ShlOp : Fx_Arithmetic<"shl"> {
  let summary = "multiplies by a power of two, and wraps";
  let arguments = (ins Fx_Fixed:$input, ConfinedAttr<I32Attr, [IntNonNegative]>:$amount);
  let assemblyFormat = "$input `by` $amount attr-dict `:` qualified(type($result))";
  let hasCanonicalizer = 1;
  let hasVerifier = 1;
}

def Fx_ShrOp : Fx_Arithmetic<"shr"> {
  let summary = "divides by a power of two";
  let arguments = (ins Fx_Fixed:$input, ConfinedAttr<I32Attr, [IntNonNegative]>:$amount,
                       Fx_Rounding:$rounding);
  let assemblyFormat = "$rounding $input `by` $amount attr-dict `:` qualified(type($result))";
  let hasCanonicalizer = 1;
  let hasVerifier = 1;
}

def Fx_ClampOp : Fx_Arithmetic<"clamp"> {
  let summary = "keeps a number between two raw bounds, of which either may be absent";
  let arguments = (ins Fx_Fixed:$input, OptionalAttr<I64Attr>:$low, OptionalAttr<I64Attr>:$high);
  let assemblyFormat = [{
    $input (`from` $low^)? (`to` $high^)? attr-dict `:` qualified(type($result))
  }];
  let hasCanonicalizer = 1;
  let hasVerifier = 1;
  let extraClassDeclaration = [{
    /// The bounds, or the type's own where there is none.
    int64_t getLeast() { return getLowAttr() ? getLowAttr().getInt() : getType().getMin(); }
    int64_t getMost() { return getHighAttr() ? getHighAttr().getInt() : getType().getMax(); }
  }];
}

def Fx_SumOp : Fx_Arithmetic<"sum"> {
  let summary = "adds one or more numbers, and wraps";
  let arguments = (ins Variadic<Fx_Fixed>:$terms);
  let assemblyFormat = "$terms attr-dict `:` qualified(type($result))";
  let hasCanonicalizer = 1;
}

def Fx_CmpOp : Fx_Op<"cmp", [Pure, SameTypeOperands]> {
  let arguments = (ins Fx_Predicate:$predicate, Fx_Fixed:$lhs, Fx_Fixed:$rhs);
  let results = (outs I1:$result);
  let assemblyFormat = "$predicate $lhs `,` $rhs attr-dict `:` qualified(type($lhs))";
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Fx_SelectOp : Fx_Op<"select", [Pure, AllTypesMatch<["onTrue", "onFalse", "result"]>]> {
  let arguments = (ins I1:$condition, Fx_Fixed:$onTrue, Fx_Fixed:$onFalse);
  let results = (outs Fx_Fixed:$result);
  let assemblyFormat = "operands attr-dict `:` qualified(type($result))";
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Fx_ConvertOp : Fx_Op<"convert", [Pure]> {
  let summary = "the same number in another format, rounded down";
  let arguments = (ins Fx_Fixed:$input, Fx_Overflow:$overflow);
  let results = (outs Fx_Fixed:$result);
  let assemblyFormat = [{
    $overflow $input attr-dict `:` qualified(type($input)) `to` qualified(type($result))
  }];
  let hasFolder = 1;
}

def Fx_FromBitsOp : Fx_Op<"from_bits", [Pure]> {
  let arguments = (ins AnySignlessInteger:$input);
  let results = (outs Fx_Fixed:$result);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` qualified(type($result))";
  let hasFolder = 1;
  let hasVerifier = 1;
}

def Fx_ToBitsOp : Fx_Op<"to_bits", [Pure]> {
  let arguments = (ins Fx_Fixed:$input);
  let results = (outs AnySignlessInteger:$result);
  let assemblyFormat = "$input attr-dict `:` qualified(type($input)) `to` type($result)";
  let hasFolder = 1;
  let hasVerifier = 1;
}

def Fx_RepeatOp : Fx_Op<"repeat", [RecursiveMemoryEffects, RecursivelySpeculatable, SingleBlock,
                                   AllTypesMatch<["init", "result"]>]> {
  let summary = "applies its body to a number `count` times";
  let arguments = (ins Fx_Fixed:$init,
                       ConfinedAttr<I32Attr, [IntNonNegative, IntMaxValue<64>]>:$count);
  let results = (outs Fx_Fixed:$result);
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = "$count `from` $init attr-dict `:` qualified(type($result)) $region";
  let hasCanonicalizer = 1;
  let hasRegionVerifier = 1;
}

def Fx_YieldOp : Fx_Op<"yield", [Pure, Terminator, HasParent<"RepeatOp">]> {
  let arguments = (ins Fx_Fixed:$value);
  let assemblyFormat = "$value attr-dict `:` qualified(type($value))";
}

#endif
