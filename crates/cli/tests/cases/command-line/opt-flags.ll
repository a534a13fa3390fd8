; `irlens opt` takes opt's flags, with one dash or two.
; SAME: opt -S == opt-22 -S
; SAME: opt --S --passes=verify -o - == opt-22 --S --passes=verify -o -
; SAME: opt -S -mtriple amdgcn-amd-amdhsa == opt-22 -S -mtriple amdgcn-amd-amdhsa
; SAME: opt -S -mtriple=amdgcn -mcpu=gfx1010 -mattr=xnack,-dpp == opt-22 -S -mtriple=amdgcn -mcpu=gfx1010 -mattr=xnack,-dpp
; SAME: print | opt -S == opt-22 -S | opt-22 -S
; SAME: opt -disable-output '-passes=function(print<cycles>,print<domtree>)' == opt-22 -disable-output '-passes=function(print<cycles>,print<domtree>)'

define void @f() "target-cpu"="gfx900" "target-features"="+wavefrontsize64" {
  ret void
}

define void @g() {
  br label %loop
loop:
  br label %loop
}
