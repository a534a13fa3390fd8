@g = global i8 0
@table = global [2 x i64] [i64 undef, i64 ptrtoint (ptr @g to i64)]
