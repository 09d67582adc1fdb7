//! The `index` dialect.

super::dialect! {
    Index = "index" {
        Add = "add",
        And = "and",
        BoolConstant = "bool.constant",
        CastS = "casts",
        CastU = "castu",
        CeilDivS = "ceildivs",
        CeilDivU = "ceildivu",
        Cmp = "cmp",
        Constant = "constant",
        DivS = "divs",
        DivU = "divu",
        FloorDivS = "floordivs",
        MaxS = "maxs",
        MaxU = "maxu",
        MinS = "mins",
        MinU = "minu",
        Mul = "mul",
        Or = "or",
        RemS = "rems",
        RemU = "remu",
        Shl = "shl",
        ShrS = "shrs",
        ShrU = "shru",
        SizeOf = "sizeof",
        Sub = "sub",
        XOr = "xor",
    }
}
