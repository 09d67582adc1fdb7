//! irsmith's pass manager, rewrite drivers and built-in passes.
