"""The names that a statement reads and writes, as far as its code shows."""

import ast
from collections.abc import Iterator

CHANGING_METHODS = ("append", "extend", "insert", "pop", "remove", "reverse")


def names_read(node: ast.AST) -> set[str]:
    names = [name for name in ast.walk(node) if isinstance(name, ast.Name)]
    read = {name.id for name in names if isinstance(name.ctx, ast.Load)}
    if isinstance(node, ast.FunctionDef) and not _declares_a_global(node):
        own_variables = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        arguments = {argument.arg for argument in node.args.args}
        read -= own_variables | arguments
    return read | set(names_updated(node))


def _declares_a_global(function: ast.FunctionDef) -> bool:
    return any(isinstance(line, ast.Global) for line in function.body)


def names_written(node: ast.AST) -> Iterator[str]:
    """The names that it binds, and those whose values it may change."""
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            yield node.name
            return
        case ast.alias():
            yield node.asname or node.name.partition(".")[0]
        case ast.Name(ctx=ast.Store()):
            yield node.id
        case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
            yield from names_read(node.value)
        case ast.Expr(value=ast.Call(func=ast.Attribute(value=owner))):
            yield from names_read(owner)  # such as rows.append(...)
    for child in ast.iter_child_nodes(node):
        yield from names_written(child)


def names_updated(node: ast.AST) -> Iterator[str]:
    """The names whose new values depend on their old ones, so that a second run changes them again."""
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return
        case ast.AugAssign(target=ast.Name(name) | ast.Subscript(ast.Name(name))):
            yield name
        case ast.Assign(targets=targets, value=value):
            assigned = {name for target in targets for name in names_written(target)}
            yield from assigned & names_read(value)
        case ast.Call(func=ast.Attribute(ast.Name(name), method)) if method in CHANGING_METHODS:
            yield name
    for child in ast.iter_child_nodes(node):
        yield from names_updated(child)
