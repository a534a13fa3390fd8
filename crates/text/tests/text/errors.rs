//! Faults in the text: each is named, placed, and refused by LLVM too.

use irlens_text::{MAX_ERRORS, MAX_NESTING, Options, Parsed, parse};

/// A rule, and a module in which `«…»` marks the place.
const MODULES: &[(&str, &str)] = &[
    ("syntax", "@g = global i32 «oops»"),
    ("syntax", "@g = global [2 x i8] c«\"»ab"),
    ("syntax", "@g = global i8 0\n«target» triple = \"x86_64\""),
    ("syntax", "define void @f() {«}»"),
    ("data-layout", "target datalayout = «\"e-p:0\"»"),
    ("undefined", "@g = global ptr «@nowhere»"),
    ("undefined", "@g = external global «%missing»"),
    ("undefined", "!n = !{«!3»}"),
    ("undefined", "@g = global i8 0, «comdat»"),
    ("redefined", "@g = global i8 0\ndeclare void «@g»()"),
    ("redefined", "!0 = !{}\n«!0» = !{}"),
    ("numbering", "@1 = global i8 0\n«@0» = global i8 0"),
    ("type", "@g = external global «ptr*»"),
    ("type", "@g = external global <«0» x i8>"),
    ("type", "@g = external global «i0»"),
    ("type", "«%a» = type { %b }\n%b = type { [1 x %a] }"),
    ("type", "declare void @f(«void»)"),
    ("type-mismatch", "@g = global float «1»"),
    ("type-mismatch", "@g = global [2 x i8] «[i8 1]»"),
    ("type-mismatch", "@g = global { i8 } { «i16 1» }"),
    ("constant", "@g = global float «0.1»"),
    ("removed-syntax", "@g = global i8 «mul» (i8 2, i8 3)"),
    ("operand-type", "@g = global i8 «trunc (i8 1 to i8)»"),
    ("alignment", "@g = global i8 0, align «3»"),
    ("linkage", "@g = «internal hidden» global i8 0"),
    ("attribute-place", "declare void @f(i8 «nounwind»)"),
    ("attribute", "declare void @f() memory(argmem: read, «none»)"),
    ("attribute", "declare void @f(ptr initializes((0, 4), «(2, 8)»))"),
    ("out-of-range", "declare void @f(i8 range(i8 0, «300»))"),
    ("out-of-range", "!0 = !DILocation(scope: !0, column: «65536»)"),
    ("metadata-field", "!0 = «!DILocation(line: 1)»"),
    ("metadata-field", "!0 = !DIFile(filename: \"\", «filename:» \"\")"),
    ("metadata-field", "!0 = !DISubrange(«count: null»)"),
    ("metadata-field", "!0 = «!DISubprogram(isDefinition: true)»"),
    ("block-address", "declare void @f()\n@g = global ptr blockaddress(«@f», %b)"),
];

/// The same for the body of a function with the parameters `i32 %i, ptr %p`.
const BODIES: &[(&str, &str)] = &[
    ("syntax", "«jump» label %b"),
    ("syntax", "%x = load ptr «%p»\nret void"),
    ("undefined", "br label «%nowhere»"),
    ("redefined", "«%i» = add i32 1, 1\nret void"),
    ("numbering", "«%0» = add i32 1, 1\nret void"),
    ("missing-terminator", "%x = add i32 1, 1\n«next:»\nret void"),
    ("void-name", "«%x» = store i32 1, ptr %p\nret void"),
    ("type-mismatch", "%x = add i64 «%i», 1\nret void"),
    ("type-mismatch", "%x = add i32 %y, 1\n«%y» = add i8 1, 1\nret void"),
    ("operand-type", "«ret i32 %i»"),
    ("operand-type", "«%x = fadd i32 %i, %i»\nret void"),
    ("operand-type", "«%x = getelementptr { i8 }, ptr %p, i32 0, i32 %i»\nret void"),
    ("operand-type", "«%x = extractvalue { i8 } undef, 1»\nret void"),
    ("operand-type", "«call void (i8) %p()»\nret void"),
    ("fast-math", "%x = «select» nnan i1 true, i32 1, i32 2\nret void"),
    ("atomic", "%x = load atomic i32, ptr %p «release», align 4\nret void"),
    ("duplicate-case", "switch i8 0, label %b [ i8 -1, label %b «i8 255», label %b ]\nb: ret void"),
    ("asm-constraints", "call void «asm \"\", \"r\"»()\nret void"),
    ("metadata", "ret void, !note !{i32 «%i»}"),
    ("use-list-order", "%x = add i32 %i, %i\nret void\n«uselistorder i32 %i, { 2, 0, 1 }»"),
];

fn parsed(text: &str) -> Parsed {
    parse(text.as_bytes(), &Options::default())
}

fn faults(text: &str) -> Vec<(&'static str, &str)> {
    parsed(text).errors.iter().map(|error| (error.rule, &text[error.span.range()])).collect()
}

#[test]
fn each_fault_is_named_and_placed() {
    let llvm = irlens_oracle::for_test();
    let in_function = |&(rule, body): &(_, &str)| {
        (rule, format!("define void @f(i32 %i, ptr %p) {{\n{body}\n}}"))
    };
    let modules = MODULES.iter().map(|&(rule, text)| (rule, text.to_owned()));
    for (rule, marked) in modules.chain(BODIES.iter().map(in_function)) {
        let text = marked.replace(['«', '»'], "");
        let place = marked.split(['«', '»']).nth(1).unwrap();
        assert_eq!(faults(&text), [(rule, place)], "{marked}");
        if let Some(llvm) = llvm {
            assert!(
                llvm.opt(&["-S"], &text).unwrap().into_stdout().is_err(),
                "LLVM accepts {text}"
            );
        }
    }
}

#[test]
fn reading_goes_on_after_a_fault() {
    let text = "
@broken = global i32 oops
define void @header(i32 %x %y) {
entry:
  ret void
}
define void @body() {
  %a = add i32 1
  %b = add i32 %a, 1
  switch i32 %b, lable %x [
    i32 1, label %x
  ]
x:
  %c = mul i8 %b, 2
  ret void
}
define void @unclosed() {
  ret void
define void @whole() {
  call void @header(ptr @broken)
  ret void
}";
    let expected = [
        ("syntax", "oops"),
        ("syntax", "%y"),
        ("syntax", "%b"),
        ("syntax", "lable"),
        ("type-mismatch", "%b"),
        ("syntax", "define"),
    ];
    assert_eq!(faults(text), expected);
    let module = parsed(text).module;
    let names: Vec<_> = module
        .functions
        .values()
        .map(|body| module.context.name(module.context[body.global].name))
        .collect();
    assert_eq!(names, [b"whole"]);
}

#[test]
fn bitcode_gets_a_message_that_names_the_tool() {
    let errors = parse(b"BC\xC0\xDE\x35\x14", &Options::default()).errors;
    assert!(errors[0].message.contains("llvm-dis"), "{errors:?}");
}

#[test]
fn nesting_and_errors_have_limits() {
    let deep = 100 * MAX_NESTING as usize;
    let aliases: String =
        (1..deep).map(|at| format!("%t{at} = type [1 x %t{}]\n", at - 1)).collect();
    let doubling: String =
        (1..40).map(|at| format!("%t{at} = type [1 x {{ %t{0}, %t{0} }}]\n", at - 1)).collect();
    let texts = [
        format!("@g = external global {}", "[1 x ".repeat(deep)),
        format!("@g = external global i8{}", "(i8".repeat(deep)),
        format!("@g = global i8 {}", "add (i8 ".repeat(deep)),
        format!("!0 = {}", "!{".repeat(deep)),
        format!("%t0 = type i8\n{aliases}"),
        format!("%t0 = type i8\n{doubling}"),
    ];
    for text in texts {
        assert_eq!(parsed(&text).errors[0].rule, "limit", "{}", &text[..60]);
    }
    assert_eq!(parsed(&"@g = oops\n".repeat(1000)).errors.len(), MAX_ERRORS);
}
