use irlens_ir::target::{Triple, normalize_triple};

/// Each kind of spelling, misplaced part and variant of a layout.
const TRIPLES: &str = "x86_64-linux x86_64-unknown-linux-gnux32 i686-pc-win32 i386-pc-mingw32 \
    i686-cygwin x86_64-pc-windows-elf x86_64-pc-windows-msvc-elf i386-pc-elfiamcu x86_64h-apple-macos14 \
    linux-x86_64 x86_64-gnu-linux pc-a-b-i386 arm-none-eabi armv7-linux-androideabi21 \
    armv7-suse-linux-gnueabi thumbv7em-apple-ios thumbv8m.base-apple-darwin armv7k-apple-watchos \
    armv7-apple-ios armebv7-unknown-netbsd armv7eb-unknown-linux-gnueabihf arm64_32-apple-watchos \
    arm64ec-pc-windows-msvc aarch64-linux-gnu_ilp32 amdgcn-- r600 nvptx64-nvidia-cuda \
    powerpc64-unknown-freebsd12.1 ppc64-unknown-freebsd13 powerpc64-ibm-aix7.2 s390x-ibm-zos \
    mips64el-linux-gnuabin32 mipsn32 wasm32-unknown-emscripten spirv64-amd-amdhsa spirv1.5-vulkan \
    dxil-pc-shadermodel6.3-library riscv32 bpf unknown--b";

fn quoted<'a>(printed: &'a str, what: &str) -> &'a str {
    let line = printed.lines().find_map(|line| line.strip_prefix(what));
    line.and_then(|line| line.split('"').nth(1)).unwrap_or_default()
}

#[test]
fn normal_forms_and_default_layouts_are_those_of_opt() {
    let Some(llvm) = irlens_oracle::for_test() else { return };
    let opt = |args: &[&str], text: &str| llvm.opt(args, text).unwrap().into_stdout().unwrap();
    for triple in TRIPLES.split_whitespace() {
        let printed = opt(&["-S", "-mtriple", triple], "");
        let normal = normalize_triple(triple);
        assert_eq!(normal, quoted(&printed, "target triple"), "{triple}");
        let layout = Triple::new(&normal).default_layout();
        assert_eq!(layout, quoted(&printed, "target datalayout"), "{normal}");
    }
    for triple in ["x86_64-windows", "x86_64-pc-mingw32", "mipsn32", "arm-none-eabi"] {
        let printed = opt(&["-S"], &format!("target triple = \"{triple}\""));
        let layout = Triple::new(triple).default_layout();
        assert_eq!(layout, quoted(&printed, "target datalayout"), "{triple} as written");
    }
}

#[test]
fn parts_have_no_versions() {
    assert_eq!(Triple::new("thumbv7m-none-eabi").arch(), "thumb");
    assert_eq!(Triple::new("arm64e-apple-ios17").arch(), "aarch64");
    assert_eq!(Triple::new("vax").arch(), "");
}
