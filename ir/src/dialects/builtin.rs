//! The `builtin` dialect.

super::dialect! {
    Builtin = "builtin" {
        Module = "module",
        UnrealizedConversionCast = "unrealized_conversion_cast",
    }
}
