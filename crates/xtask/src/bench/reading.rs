//! Reading, verifying and printing.

use std::path::PathBuf;

use super::row::Row;

const OURS: &str = "irlens opt -S %s";

pub fn rows(modules: &[PathBuf]) -> Vec<Row> {
    let real =
        modules.iter().map(|module| Row::on_module("opt -S", module, OURS, &["opt-22 -S %s"]));
    real.chain([
        Row::scaling("opt -S: N functions with debug info", functions, 4_000, OURS),
        Row::scaling("opt -S: one function of N diamonds", diamonds, 10_000, OURS),
    ])
    .collect()
}

/// Small loops that call one another, each with a type, a global and metadata of its own.
fn functions(count: usize) -> String {
    let mut text = String::from(
        r#"!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "sum.c", directory: "src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
"#,
    );
    for n in 0..count {
        let (callee, scope, location) = (n / 2, 4 + 2 * n, 5 + 2 * n);
        text += &format!(
            r#"%pair{n} = type {{ i32, i64 }}
@table{n} = internal global [8 x %pair{n}] zeroinitializer, align 16
define i32 @sum{n}(i32 noundef %limit) nounwind !dbg !{scope} {{
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %slot = getelementptr inbounds %pair{n}, ptr @table{n}, i32 %i, i32 0
  %value = load i32, ptr %slot, align 4, !dbg !{location}
  %step = call i32 @sum{callee}(i32 noundef %value), !dbg !{location}
  %next = add nsw i32 %i, %step
  %again = icmp slt i32 %next, %limit
  br i1 %again, label %loop, label %done
done:
  ret i32 %next
}}
!{scope} = distinct !DISubprogram(name: "sum{n}", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!{location} = !DILocation(line: {n}, column: 3, scope: !{scope})
"#
        );
    }
    text
}

/// One long function, in which each join feeds the next branch.
pub(super) fn diamonds(count: usize) -> String {
    let mut text = String::from("define i32 @diamonds(i32 %x0) {\n");
    for (n, next) in (0..count).zip(1..) {
        text += &format!(
            "  %small{n} = icmp ult i32 %x{n}, {n}
  br i1 %small{n}, label %then{n}, label %else{n}
then{n}:
  %up{n} = add i32 %x{n}, 3
  br label %join{n}
else{n}:
  %down{n} = lshr i32 %x{n}, 1
  br label %join{n}
join{n}:
  %x{next} = phi i32 [ %up{n}, %then{n} ], [ %down{n}, %else{n} ]
"
        );
    }
    text + &format!("  ret i32 %x{count}\n}}\n")
}
