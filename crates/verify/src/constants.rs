//! Constants, wherever they are used, and the globals whose address may not be taken.

use foldhash::HashSet;
use irlens_ir::{CastOp, ConstId, ConstKind, GlobalId, Op, TypeId};

use crate::error::{Check, Place};
use crate::globals::SpecialVariable;
use crate::scope::Scope;

/// The constants with operands that have been checked.
#[derive(Default)]
pub(crate) struct Constants {
    seen: HashSet<ConstId>,
    stack: Vec<ConstId>,
}

impl Constants {
    /// Checks `root` and all that it is built from, and reports at `place`.
    #[inline]
    pub fn check(&mut self, scope: &Scope, place: Place, root: ConstId) {
        self.visit(scope, place, root);
        while let Some(constant) = self.stack.pop() {
            scope.note(place, check_operation(scope, constant));
            for &operand in scope.context[constant].operands() {
                self.visit(scope, place, operand);
            }
        }
    }

    #[inline]
    fn visit(&mut self, scope: &Scope, place: Place, constant: ConstId) {
        match scope.context[constant].kind {
            ConstKind::Global(global)
            | ConstKind::DsoLocalEquivalent(global)
            | ConstKind::NoCfi(global)
                if scope.is_reserved(global) =>
            {
                scope.note(place, check_reserved_address(scope, global));
            }
            ConstKind::BlockAddress(..) => {
                scope.note(place, check_operation(scope, constant));
            }
            ConstKind::Aggregate(_)
            | ConstKind::Splat(_)
            | ConstKind::PtrAuth(_)
            | ConstKind::Expr(_)
                if self.seen.insert(constant) =>
            {
                self.stack.push(constant);
            }
            _ => {}
        }
    }
}

fn check_reserved_address(scope: &Scope, id: GlobalId) -> Check {
    let global = &scope.context[id];
    ensure!(scope, global.prototype().is_none(), "intrinsic-address",
        "{} is an intrinsic, so it can be called but has no address", id;
        hint("wrap the call in a function of your own, and use that function's address"));
    ensure!(
        scope,
        SpecialVariable::of(scope, global).is_none(),
        "special-variable-use",
        "{} is a list for the compiler alone, and nothing may refer to it",
        id
    );
    Ok(())
}

fn check_operation(scope: &Scope, id: ConstId) -> Check {
    let context = scope.context;
    match &context[id].kind {
        ConstKind::Expr(expr) if expr.op == Op::Cast(CastOp::PtrToAddr) => {
            check_address_width(scope, context[expr.operands[0]].ty, context[id].ty)?;
        }
        ConstKind::PtrAuth(operands) => {
            let symbol = &context[operands[4]];
            ensure!(
                scope,
                symbol.is_zero() || symbol.as_global().is_some(),
                "ptrauth-symbol",
                "the deactivation symbol of `ptrauth` must be a global or `null`, not {}",
                operands[4]
            );
        }
        &ConstKind::BlockAddress(global, block) if let Some(function) = scope.body_of(global) => {
            ensure!(
                scope,
                function.has_block(block),
                "use-of-deleted",
                "this is the address of a block that is no longer in {}",
                global
            );
            ensure!(scope, block != function.entry(), "entry-address",
                "this is the address of the entry block of {}, which nothing may branch to", global;
                related(Place::Block(global, block), "the entry block"));
        }
        _ => {}
    }
    Ok(())
}

/// Checks the result of a `ptrtoaddr`.
pub(crate) fn check_address_width(scope: &Scope, pointer: TypeId, result: TypeId) -> Check {
    let types = &scope.context.types;
    let space = types.address_space(types.scalar(pointer)).unwrap_or_default();
    let bits = scope.context.layout.index_bits(space);
    ensure!(
        scope,
        types.int_bits(types.scalar(result)) == Some(bits),
        "ptrtoaddr-width",
        "the address in a {} has {bits} bits, so `ptrtoaddr` cannot give {}",
        pointer,
        result
    );
    Ok(())
}
