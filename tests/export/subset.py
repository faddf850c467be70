"""Finding what the exports could not translate, or would translate wrongly, in the kernel."""

import ast
from itertools import permutations

from hangtime.export.braces.declared import Type, fields_of
from hangtime.export.braces.infer import Types, parameters_of, result_of
from hangtime.kernel import constants
from hangtime.specialise.fold import CONTEXT, calls_in
from hangtime.specialise.simplify import ARITHMETIC, BUILTINS, COMPARISONS
from hangtime.specialise.source import kernel_functions

RECORDS = ("body", "rules", "terrain", "shape", "leg")
ANNOTATIONS = {"Rules", "Terrain", "None", "int", "bool", *(each.name.title() for each in Type)}


def faults(function, path):
    """A line of `file:line: why` for each."""
    found = list(_in_heading(function)) or list(_Checker(function).block(function.body))
    return [f"{path}:{node.lineno}: {why}" for node, why in found]


def _in_heading(function):
    arguments = function.args
    if function.decorator_list or ast.dump(arguments) != ast.dump(
        ast.arguments(args=arguments.args)
    ):
        yield function, "a function takes plain parameters, with no defaults or decorators"
    for annotation in (*(each.annotation for each in arguments.args), function.returns):
        if not annotation or ast.unparse(annotation) not in ANNOTATIONS:
            yield function, "every parameter and result needs one of the kernel's types"


def _reached_from(node):
    """The node, and the functions that it calls at any depth."""
    reached = {}
    waiting = [node]
    while waiting:
        for name in _callees(waiting.pop()):
            if name not in reached:
                reached[name] = kernel_functions()[name].tree
                waiting.append(reached[name])
    return [node, *reached.values()]


def _callees(node):
    return (name for name in calls_in(node) if name in kernel_functions())


def _body_fields(node, *contexts):
    return {
        each.attr
        for tree in _reached_from(node)
        for each in ast.walk(tree)
        if isinstance(each, ast.Attribute)
        and ast.unparse(each.value) == "body"
        and isinstance(each.ctx, contexts)
    }


class _Checker:
    def __init__(self, function):
        self.function = function
        self.names = {each.arg for each in function.args.args}
        self.names |= {
            each.id
            for each in ast.walk(function)
            if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)
        }

    def block(self, statements):
        """Syntax first, as types can be worked out only for what is in the subset."""
        wrong = [fault for node in statements for fault in self._statement(node, in_loop=False)]
        if wrong:
            return wrong
        self.types = Types(self.function)
        return [
            (node, why)
            for statement in statements
            for node in ast.walk(statement)
            for why in (*self._in_types(node), *self._in_order(node))
        ]

    def _statement(self, node, in_loop):
        match node:
            case ast.If(test, body, orelse) | ast.While(test, body, [] as orelse):
                yield from self._expression(test)
                for inner in body + orelse:
                    yield from self._statement(inner, in_loop or isinstance(node, ast.While))
            case ast.Assign([target], value) | ast.AugAssign(target, value=value):
                if isinstance(node, ast.AugAssign) and type(node.op) not in ARITHMETIC:
                    yield node, "this operator is not in the subset"
                match target:
                    case ast.Name() | ast.Attribute(ast.Name("body")):
                        yield from self._expression(target)
                    case _:
                        yield node, "only a local or a field of the body can be assigned"
                yield from self._expression(value)
            case ast.Return() if in_loop:
                yield node, "a return inside a loop cannot be inlined; use break"
            case ast.Return(ast.expr() as value) | ast.Expr(ast.Call() as value):
                yield from self._expression(value)
            case ast.Return() | ast.Break() | ast.Expr(ast.Constant(str())):
                pass
            case _:
                yield (
                    node,
                    f"a statement like `{ast.unparse(node).splitlines()[0]}` is not in the subset",
                )

    def _expression(self, node):
        operands = []
        match node:
            case ast.Constant(int()):
                pass
            case ast.Name(name) if name in self.names or (
                name.isupper() and name in vars(constants)
            ):
                pass
            case ast.Attribute(owner, name) if any(name in fields_of(each) for each in RECORDS):
                operands = [owner]
            case ast.Subscript(ast.Attribute() as table, index):
                operands = [table, index]
            case ast.UnaryOp(ast.USub() | ast.Not(), operand):
                operands = [operand]
            case ast.BinOp(left, op, right) if type(op) in ARITHMETIC:
                operands = [left, right]
            case ast.Compare(left, ops, others) if all(type(op) in COMPARISONS for op in ops):
                operands = [left, *others]
            case ast.BoolOp(values=operands):
                pass
            case ast.IfExp(test, body, orelse):
                operands = [test, body, orelse]
            case ast.Call(ast.Name(name), operands, []) if name in (*BUILTINS, *kernel_functions()):
                yield from ((node, why) for why in self._in_call(node, name, operands))
            case _:
                yield node, f"`{ast.unparse(node)}` is not in the subset"
        for operand in operands:
            yield from self._expression(operand)

    def _in_call(self, node, name, arguments):
        if name in BUILTINS:
            if len(arguments) != (1 if name == "abs" else 2):
                yield "abs takes one number, and min and max take two"
            return
        parameters = [each.arg for each in kernel_functions()[name].tree.args.args]
        if len(arguments) != len(parameters):
            yield f"{name} takes {len(parameters)} arguments"
        elif any(
            p in CONTEXT and ast.unparse(a) != p for p, a in zip(parameters, arguments, strict=True)
        ):
            yield "rules and world are passed on as they are"
        if self.function.name in (tree.name for tree in _reached_from(node)[1:]):
            yield "a function may not call itself, even through others"

    def _in_types(self, node):
        of = self.types.of
        match node:
            case ast.BinOp(left, op, right) | ast.AugAssign(left, op, right):
                narrow, wide = sorted((of(left), of(right)))
                if narrow is Type.BOOL:
                    yield "a truth is no number"
                elif isinstance(op, ast.BitAnd | ast.BitOr) and wide > Type.FLAGS:
                    yield "JavaScript's & and | have only 32 bits, so they are for flags"
                elif isinstance(op, ast.Mult) and narrow > Type.INDEX and not wide.is_wide:
                    yield "this product can overflow 32 bits"
            case ast.Compare(left, _, others):
                if len({of(each) is Type.BOOL for each in (left, *others)}) > 1:
                    yield "JavaScript tells a truth from a number"
                if any(_body_fields(middle, ast.Store) for middle in others[:-1]):
                    yield "the middle of a chained comparison is worked out twice"
        for value, wanted in self._deliveries(node):
            if of(value) is Type.BOOL and wanted is not Type.BOOL:
                yield "and, or and comparisons give a truth, not a number"

    def _deliveries(self, node):
        """Each value that the node stores, returns or passes, and the type that takes it."""
        match node:
            case ast.Assign([target], value):
                yield value, self.types.of(target)
            case ast.Return(ast.expr() as value):
                yield value, result_of(self.function.name)
            case ast.Call(ast.Name(name), arguments) if name not in BUILTINS:
                passed = [each for each in arguments if ast.unparse(each) not in CONTEXT]
                wanted = parameters_of(kernel_functions()[name].tree).values()
                yield from zip(passed, wanted, strict=True)

    def _in_order(self, node):
        match node:
            case ast.BinOp(left, _, right) | ast.AugAssign(left, _, right):
                operands = [left, right]
            case ast.Compare(left, _, others):
                operands = [left, *others]
            case ast.Call(args=operands):
                pass
            case _:
                return
        for call, other in permutations(operands, 2):
            written = _body_fields(call, ast.Store) if any(_callees(call)) else set()
            if shared := written and written & _body_fields(other, ast.Load, ast.Store):
                yield f"C takes operands in any order, and one writes body.{min(shared)}"
