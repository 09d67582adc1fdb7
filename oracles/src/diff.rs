//! How a failure shows the difference between two texts.

use itertools::Itertools;

/// How many lines of each text are compared, from the first that differs. The time grows with the
/// square of this, and an unrolled loop has thousands.
const MAX_LINES: usize = 500;

/// A unified diff of two texts, or of the start of a long stretch in which they differ.
pub fn diff(expected: &str, actual: &str) -> String {
    let [old, new] = [expected, actual].map(|text| text.split_inclusive('\n').collect_vec());
    let same_start = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let same_end =
        old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
    let end = same_start + MAX_LINES;
    let is_long = old.len().max(new.len()) > end + same_end;
    let [old, new] = [old, new].map(|mut lines| {
        lines.truncate(if is_long { end } else { usize::MAX });
        lines.concat()
    });
    let diff = similar::TextDiff::from_lines(&old, &new);
    let rest = if is_long { "(the lines after these are not compared)\n" } else { "" };
    format!("{}{rest}", diff.unified_diff().header("expected", "actual"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(word: &str, count: usize) -> String {
        (0..count).map(|at| format!("{word} {at}\n")).collect()
    }

    #[test]
    fn a_small_difference_in_long_texts_is_shown_whole() {
        let (start, end) = (lines("start", 2000), lines("end", 2000));
        let shown = diff(&format!("{start}old\n{end}"), &format!("{start}new\nmore\n{end}"));
        assert!(shown.contains("@@ -1998,7 +1998,8 @@") && shown.contains("-old\n+new\n+more\n"));
        assert!(shown.ends_with(" end 2\n"));
    }

    #[test]
    fn a_long_difference_is_cut_and_says_so() {
        let shown = diff(&lines("old", 50_000), &lines("new", 50_000));
        assert!(shown.contains("-old 499\n") && !shown.contains("-old 500\n"));
        assert!(shown.ends_with("+new 499\n(the lines after these are not compared)\n"));
    }
}
