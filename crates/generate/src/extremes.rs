//! Modules that are long or deep in one way, by as much as their argument says.

const GPU: &str = "target triple = \"amdgcn-amd-amdhsa\"\n";

/// Writes a module whose length is proportional to the argument.
pub type Extreme = fn(usize) -> String;

/// Each kind, with its name.
pub const ALL: [(&str, Extreme); 6] = [
    ("chained blocks", blocks),
    ("chained values", values),
    ("chained nodes", nodes),
    ("switch cases", switch),
    ("nested cycles", cycles),
    ("quoted calls", quoted_calls),
];

fn repeat(count: usize, part: impl Fn(usize, usize) -> String) -> String {
    (0..count).map(|this| part(this, this + 1)).collect()
}

fn blocks(count: usize) -> String {
    let chain = repeat(count, |this, next| {
        format!("  br label %b{next}\nb{next}:\n  %v{next} = phi i8 [ %v{this}, %b{this} ]\n")
    });
    format!(
        "{GPU}define i1 @f(i8 %v0) {{\nb0:\n{chain}  %c = icmp ult i8 %v{count}, 7\n  ret i1 %c\n}}\n"
    )
}

fn values(count: usize) -> String {
    let chain = repeat(count, |this, next| format!("  %v{next} = add i32 %v{this}, 1\n"));
    let end = format!("  %c = icmp ult i32 %v{count}, 7\n  ret i1 %c\n");
    format!("{GPU}define i1 @f(i8 %x) {{\n  %v0 = zext i8 %x to i32\n{chain}{end}}}\n")
}

/// With a constant of a billion times as many bytes.
fn nodes(count: usize) -> String {
    let chain = repeat(count, |this, next| format!("!{this} = !{{!{next}}}\n"));
    let store = format!("store [{count} x [1000000000 x i8]] zeroinitializer, ptr %p, !first !0");
    format!("define void @f(ptr %p) {{\n  {store}\n  ret void\n}}\n{chain}!{count} = !{{}}\n")
}

fn switch(count: usize) -> String {
    let cases = repeat(count, |this, _| format!("    i32 {this}, label %c{this}\n"));
    let arms =
        repeat(count, |this, _| format!("c{this}:\n  store i32 %x, ptr %p\n  br label %end\n"));
    let switch = format!("  switch i32 %x, label %end [\n{cases}  ]\n");
    format!("{GPU}define void @f(i32 %x, ptr %p) {{\n{switch}{arms}end:\n  ret void\n}}\n")
}

fn cycles(depth: usize) -> String {
    let headers = repeat(depth, |this, next| format!("h{this}:\n  br label %h{next}\n"));
    let latches = repeat(depth, |this, next| {
        format!("l{this}:\n  br i1 %c, label %h{}, label %l{next}\n", depth - next)
    });
    let body = format!("  br label %h0\n{headers}h{depth}:\n  br label %l0\n{latches}l{depth}:\n");
    format!("{GPU}define void @f(i1 %c) {{\n{body}  ret void\n}}\n")
}

/// Bare instructions in a mail, each with something missing. This one is not valid until repaired.
fn quoted_calls(count: usize) -> String {
    repeat(count, |this, next| {
        format!(">   %{next} = call ptr @f{this}(ptr byval(%T{this}) %{this}) #1, !dbg !{this}\n")
    })
}
