//! The shape on which LLVM's uniformity analysis is cubic.

/// A kernel of `depth` nested cycles, at least 1. Each has a divergent latch, and a divergent exit
/// that leaves all cycles around it, so the exit lists are quadratic in all.
pub fn divergent_nest(depth: usize) -> String {
    let cycle = |k: usize| {
        let inward = if k + 1 < depth { format!("head{}", k + 1) } else { format!("latch{k}") };
        let outward = k.checked_sub(1).map_or("done".to_owned(), |outer| format!("latch{outer}"));
        format!(
            "head{k}:
  br i1 %leave, label %exit{k}, label %{inward}
latch{k}:
  br i1 %again, label %head{k}, label %{outward}
exit{k}:
  br label %done
"
        )
    };
    format!(
        "{}define amdgpu_kernel void @nest(i32 %n) {{
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %leave = icmp eq i32 %tid, %n
  %again = icmp ugt i32 %tid, %n
  br label %head0
{}done:
  ret void
}}
",
        crate::kernels::PRELUDE,
        (0..depth).map(cycle).collect::<String>()
    )
}
