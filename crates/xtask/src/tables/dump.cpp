// Asks the installed LLVM for the tables in crates/ir/data, whose README defines their formats.
// Usage: dump OUTPUT_DIRECTORY

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include <map>

using namespace llvm;
using Descriptor = Intrinsic::IITDescriptor;
using Strings = std::vector<std::string>;

static std::string Directory;

static void writeTable(StringRef Name, const Strings &Lines) {
  ExitOnError Exit;
  Exit(writeToOutput(Directory + "/" + Name.str(), [&](raw_ostream &Out) {
    Out << join(Lines, "\n") << "\n";
    return Error::success();
  }));
}

static std::string encode(const Descriptor &D) {
  auto Slot = [&](char Letter) { return Letter + utostr(D.getArgumentNumber()); };
  switch (D.Kind) {
  case Descriptor::Void: return "v";
  case Descriptor::VarArg: return ".";
  case Descriptor::MMX: return "x1i64";
  case Descriptor::Token: return "t";
  case Descriptor::Metadata: return "m";
  case Descriptor::Half: return "h";
  case Descriptor::BFloat: return "b";
  case Descriptor::Float: return "f";
  case Descriptor::Double: return "d";
  case Descriptor::Quad: return "q";
  case Descriptor::PPCQuad: return "r";
  case Descriptor::AMX: return "a";
  case Descriptor::AArch64Svcount: return "c";
  case Descriptor::Integer: return "i" + utostr(D.Integer_Width);
  case Descriptor::Pointer: return "p" + utostr(D.Pointer_AddressSpace);
  case Descriptor::Struct: return "s" + utostr(D.Struct_NumElements);
  case Descriptor::Vector:
    return (D.Vector_Width.isScalable() ? "n" : "x") + utostr(D.Vector_Width.getKnownMinValue());
  case Descriptor::Argument: return Slot("AIFVP__="[D.getArgumentKind()]);
  case Descriptor::ExtendArgument: return Slot('W');
  case Descriptor::TruncArgument: return Slot('N');
  case Descriptor::SameVecWidthArgument: return Slot('L');
  case Descriptor::VecElementArgument: return Slot('E');
  case Descriptor::VecOfBitcastsToInt: return Slot('B');
  case Descriptor::Subdivide2Argument: return Slot('S') + ":2";
  case Descriptor::Subdivide4Argument: return Slot('S') + ":4";
  case Descriptor::OneNthEltsVecArgument:
    return formatv("D{0}:{1}", D.getRefArgNumber(), D.getVectorDivisor());
  case Descriptor::VecOfAnyPtrsToElt:
    return formatv("G{0}:{1}", D.getOverloadArgNumber(), D.getRefArgNumber());
  }
  reportFatalInternalError("a kind of type that irlens does not know");
}

static std::string encode(const Attribute &A) {
  std::string Name = Attribute::getNameFromAttrKind(A.getKindAsEnum()).str();
  if (A.isConstantRangeAttribute())
    return formatv("{0}={1}:{2}", Name, A.getRange().getLower().getSExtValue(),
                   A.getRange().getUpper().getSExtValue());
  return A.isIntAttribute() ? Name + "=" + utostr(A.getValueAsInt()) : Name;
}

static std::string encode(AttributeSet Set) {
  return join(map_range(Set, [](const Attribute &A) { return encode(A); }), " ");
}

/// One instance of the intrinsic, on a vector that can be divided in every way signatures ask.
static Function *declare(Module &M, Intrinsic::ID ID, ArrayRef<Descriptor> Signature) {
  IRBuilder<> B(M.getContext());
  Type *Vector = FixedVectorType::get(B.getInt64Ty(), 840);
  SmallVector<Type *> Overloads;
  for (const Descriptor &D : Signature) {
    if (D.Kind == Descriptor::VecOfAnyPtrsToElt)
      Overloads.push_back(Vector->getWithNewType(B.getPtrTy()));
    else if (D.Kind == Descriptor::Argument && D.getArgumentKind() != Descriptor::AK_MatchType)
      Overloads.push_back(D.getArgumentKind() == Descriptor::AK_AnyPointer ? B.getPtrTy() : Vector);
  }
  Function *F = Intrinsic::getOrInsertDeclaration(&M, ID, Overloads);
  // LLVM leaves them off where the vector is not of the class that an overload asks for.
  F->setAttributes(Intrinsic::getAttributes(M.getContext(), ID, F->getFunctionType()));
  return F;
}

/// What AMDGPU's cost model says of a call whose operands are all poison.
static StringRef uniformity(const TargetTransformInfo &TTI, Function &Caller, Function &Callee) {
  if (!Callee.getName().starts_with("llvm.amdgcn.") && !Callee.getName().starts_with("llvm.r600."))
    return "";
  SmallVector<Value *> Arguments;
  for (Type *Parameter : Callee.getFunctionType()->params())
    Arguments.push_back(PoisonValue::get(Parameter));
  switch (TTI.getInstructionUniformity(CallInst::Create(&Callee, Arguments, "", &Caller.front()))) {
  case InstructionUniformity::NeverUniform: return " D";
  case InstructionUniformity::AlwaysUniform: return " U";
  default: return "";
  }
}

static void addComments(Function &F, Strings &Comments) {
  Intrinsic::ID ID = F.getIntrinsicID();
  for (Argument &Arg : F.args()) {
    std::optional<ConstantRange> Range = Arg.getRange();
    if (!Range || !Arg.hasAttribute(Attribute::ImmArg))
      continue;
    for (APInt Value = Range->getLower(); Value != Range->getUpper(); ++Value) {
      std::string Text;
      raw_string_ostream Out(Text);
      Intrinsic::printImmArg(ID, Arg.getArgNo(), Out, ConstantInt::get(Arg.getType(), Value));
      Comments.push_back(formatv("{0} {1} {2} {3}", Intrinsic::getBaseName(ID), Arg.getArgNo(),
                                 Value.getZExtValue(), Text));
    }
  }
}

/// Numbers distinct lines in order of first use.
struct Dictionary {
  Strings Lines;
  size_t index(const std::string &Line) {
    if (!is_contained(Lines, Line))
      Lines.push_back(Line);
    return find(Lines, Line) - Lines.begin();
  }
};

static void writeIntrinsics() {
  InitializeAllTargetInfos();
  InitializeAllTargets();
  InitializeAllTargetMCs();
  Triple Gpu("amdgcn-amd-amdhsa");
  std::string Problem;
  const Target *Backend = TargetRegistry::lookupTarget(Gpu, Problem);
  if (!Backend)
    reportFatalUsageError(Twine(Problem));
  std::unique_ptr<TargetMachine> Machine(Backend->createTargetMachine(Gpu, "", "", {}, {}));
  LLVMContext Context;
  Module M("tables", Context);
  Function *Caller = Function::Create(FunctionType::get(Type::getVoidTy(Context), false),
                                      Function::ExternalLinkage, "caller", M);
  BasicBlock::Create(Context, "", Caller);
  TargetTransformInfo TTI = Machine->getTargetTransformInfo(*Caller);

  std::map<StringRef, Intrinsic::ID> ByName;
  for (Intrinsic::ID ID = 1; ID < Intrinsic::num_intrinsics; ++ID)
    ByName[Intrinsic::getBaseName(ID)] = ID;
  Strings Common, OfCpus, CpuTargets, Comments;
  Dictionary OnFunction, OnValues;
  for (auto [Name, ID] : ByName) {
    SmallVector<Descriptor> Signature;
    Intrinsic::getIntrinsicInfoTableEntries(ID, Signature);
    Function *F = declare(M, ID, Signature);
    AttributeList List = F->getAttributes();
    std::string Values = encode(List.getRetAttrs());
    for (Argument &Arg : F->args())
      Values += "," + encode(Arg.getAttributes());
    StringRef Target = Name.split('.').second.split('.').first;
    bool IsOfCpu = Intrinsic::isTargetIntrinsic(ID) && Target != "amdgcn" && Target != "nvvm" &&
                   Target != "r600";
    if (IsOfCpu && !is_contained(CpuTargets, Target))
      CpuTargets.push_back(Target.str());
    (IsOfCpu ? OfCpus : Common).push_back(formatv(
        "{0} {1} {2} {3}{4}", Name,
        join(map_range(Signature, [](const Descriptor &D) { return encode(D); }), ""),
        OnFunction.index(encode(List.getFnAttrs())),
        OnValues.index(StringRef(Values).rtrim(',').str()), uniformity(TTI, *Caller, *F)));
    if (Intrinsic::hasPrettyPrintedArgs(ID))
      addComments(*F, Comments);
  }
  writeTable("intrinsics.txt", Common);
  writeTable("cpu-intrinsics.txt", OfCpus);
  writeTable("cpu-targets.txt", CpuTargets);
  writeTable("function-attributes.txt", OnFunction.Lines);
  writeTable("value-attributes.txt", OnValues.Lines);
  writeTable("argument-comments.txt", Comments);
}

/// The canonical names of one part of a triple. The first, "", stands for any unknown name.
template <typename Kind> static Strings names(Kind Last, StringRef (*Name)(Kind)) {
  Strings Names{""};
  for (int K = 1; K <= Last; ++K)
    Names.push_back(Name(static_cast<Kind>(K)).str());
  return Names;
}

/// Appends first-match rules for a grid of answers with one axis per part of a triple. Names
/// that behave alike share a rule, and those that behave like an unknown name fall to a last `*`.
static void addRules(ArrayRef<Strings> Axes, ArrayRef<unsigned> Grid, const std::string &Prefix,
                     Strings &Rules) {
  if (Axes.empty()) {
    Rules.push_back(Prefix + utostr(Grid.front()));
    return;
  }
  size_t Stride = Grid.size() / Axes.front().size();
  MapVector<ArrayRef<unsigned>, Strings> Groups;
  for (auto [Index, Name] : enumerate(Axes.front()))
    Groups[Grid.slice(Index * Stride, Stride)].push_back(Name);
  for (auto &[Slice, Names] : reverse(Groups))
    addRules(Axes.drop_front(), Slice,
             Prefix + (Names.front().empty() ? "*" : join(Names, ",")) + " ", Rules);
}

static void writeTriples() {
  Strings Archs = names(Triple::LastArchType, Triple::getArchTypeName);
  Strings Vendors = names(Triple::LastVendorType, Triple::getVendorTypeName);
  Strings Systems = names(Triple::LastOSType, Triple::getOSTypeName);
  Strings Environments = names(Triple::LastEnvironmentType, Triple::getEnvironmentTypeName);
  Strings Formats = names(Triple::XCOFF, Triple::getObjectFormatTypeName);
  // Variants whose layout differs from that of their kind.
  for (StringRef Arch : {"arm", "armeb", "thumb", "thumbeb"})
    append_values(Archs, Arch.str() + "v7m", Arch.str() + "v7k");
  append_values(Systems, "freebsd10", "freebsd11", "freebsd12");

  auto Parts = [](StringRef Kind, ArrayRef<std::string> Names) {
    return Kind.str() + " " + join(Names.drop_front(), " ");
  };
  writeTable("triple-parts.txt",
             {Parts("arch", Archs), Parts("vendor", Vendors), Parts("os", Systems),
              Parts("environment", Environments), Parts("format", Formats)});

  Dictionary Layouts;
  StringMap<unsigned> Known;
  std::vector<unsigned> Grid;
  for (const std::string &Arch : Archs)
    for (const std::string &Format : Formats)
      for (const std::string &System : Systems)
        for (const std::string &Environment : Environments)
          for (const std::string &Vendor : Vendors) {
            std::string Layout =
                Triple(Arch + "-" + Vendor + "-" + System + "-" + Environment + "-" + Format)
                    .computeDataLayout();
            auto [Entry, IsNew] = Known.try_emplace(Layout);
            if (IsNew)
              Entry->second = Layouts.index(Layout);
            Grid.push_back(Entry->second);
          }
  Strings Rules;
  addRules({Archs, Formats, Systems, Environments, Vendors}, Grid, "", Rules);
  writeTable("layout-rules.txt", Rules);
  writeTable("layouts.txt", Layouts.Lines);
}

static void writeDwarf() {
  using namespace dwarf;
  Strings Lines;
  auto Add = [&](function_ref<StringRef(unsigned)> Name) {
    for (unsigned Number = 0; Number <= UINT16_MAX; ++Number)
      if (!Name(Number).empty())
        Lines.push_back(Name(Number).str() + " " + utostr(Number));
  };
  for (auto *Name : {TagString, AttributeEncodingString, LanguageString, ConventionString,
                     VirtualityString, EnumKindString, OperationEncodingString, MacinfoString})
    Add(Name);
  Add([](unsigned Number) { return SourceLanguageNameString(SourceLanguageName(Number)); });
  writeTable("dwarf.txt", Lines);
}

int main(int Count, char **Arguments) {
  if (Count != 2)
    reportFatalUsageError("usage: dump OUTPUT_DIRECTORY");
  Directory = Arguments[1];
  writeIntrinsics();
  writeTriples();
  writeDwarf();
}
