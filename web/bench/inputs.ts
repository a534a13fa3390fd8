// Generated functions, shaped like optimised C++: loops of branches and calls that may throw.

/** The benchmark types at the end of this instruction, which is in the entry block. */
export const EDITED = "%seed = add i64 %n, 1";

/** A module whose one function, `@measured`, has at least `blocks` blocks of about five instructions. */
export function cppLike(blocks: number): string {
  const BLOCKS_IN_A_LOOP = 6;
  const loops = Math.ceil(blocks / BLOCKS_IN_A_LOOP);
  return `
declare void @_ZN5bench5Table6insertEPKcm(ptr, ptr, i64)
declare void @_ZN5bench5TableD2Ev(ptr)
declare i32 @bench.personality(...)

define i64 @measured(ptr %table, ptr %items, i64 %n) personality ptr @bench.personality {
entry:
  ${EDITED}
  br label %before0
${Array.from({ length: loops }, (_, index) => loop(String(index), String(index + 1))).join("")}
before${String(loops)}:
  ret i64 %seed
}
`;
}

function loop(n: string, next: string): string {
  return `
before${n}:
  %field${n} = getelementptr inbounds i64, ptr %table, i64 ${n}
  %count${n} = load i64, ptr %field${n}, align 8
  %empty${n} = icmp eq i64 %count${n}, 0
  br i1 %empty${n}, label %before${next}, label %head${n}
head${n}:
  %i${n} = phi i64 [ 0, %before${n} ], [ %step${n}, %latch${n} ]
  %slot${n} = getelementptr inbounds ptr, ptr %items, i64 %i${n}
  %item${n} = load ptr, ptr %slot${n}, align 8
  %size${n} = load i64, ptr %item${n}, align 8
  %small${n} = icmp ult i64 %size${n}, 16
  br i1 %small${n}, label %inline${n}, label %call${n}
inline${n}:
  %scaled${n} = shl nuw i64 %size${n}, 3
  %mixed${n} = xor i64 %scaled${n}, %seed
  store i64 %mixed${n}, ptr %field${n}, align 8
  br label %latch${n}
call${n}:
  %data${n} = getelementptr inbounds i8, ptr %item${n}, i64 8
  %bytes${n} = load ptr, ptr %data${n}, align 8
  invoke void @_ZN5bench5Table6insertEPKcm(ptr noundef nonnull %table, ptr noundef %bytes${n}, i64 noundef %size${n})
          to label %latch${n} unwind label %pad${n}
latch${n}:
  %weight${n} = phi i64 [ %scaled${n}, %inline${n} ], [ %size${n}, %call${n} ]
  store i64 %weight${n}, ptr %item${n}, align 8
  %step${n} = add nuw i64 %i${n}, 1
  %more${n} = icmp ult i64 %step${n}, %count${n}
  br i1 %more${n}, label %head${n}, label %before${next}
pad${n}:
  %thrown${n} = landingpad { ptr, i32 } cleanup
  call void @_ZN5bench5TableD2Ev(ptr noundef nonnull %table)
  resume { ptr, i32 } %thrown${n}
`;
}
